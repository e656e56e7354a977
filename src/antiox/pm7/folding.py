"""Conformers in which an ion's side chains reach for its charge. The neutral parent has none."""

import numpy as np
from rdkit import Chem

from antiox.pm7.conformers import SEED, Rotor, force_field

COULOMB = 332.06  # kcal Å/mol between two unit charges
MOVES_PER_ROTOR = 60
MAX_MOVES = 600
# Fixed charges miss polarisation, so the runs weight them differently.
PULLS = (1.5, 1.0, 2.5, 2.0)
MARGIN = 3.0  # kcal/mol by which a proposal may score worse than the start


def folded(
    mol: Chem.Mol, rotors: list[Rotor], xyz: np.ndarray, charges: np.ndarray, runs: int
) -> list[np.ndarray]:
    """Anneal the torsions under the force field, with the ion's PM7 charges in place of its own."""
    if not rotors:
        return []
    mol = Chem.Mol(mol)
    mol.AddConformer(Chem.Conformer(len(xyz)))
    mol.GetConformer().SetPositions(xyz)
    field = force_field(mol, charges=False)
    first, second = np.nonzero(np.triu(Chem.GetDistanceMatrix(mol) > 2))
    products = COULOMB * charges[first] * charges[second]

    def score(geometry: np.ndarray, pull: float) -> float:
        gaps = geometry[first] - geometry[second]
        coulomb = products @ (np.einsum("ij,ij->i", gaps, gaps) + 0.5) ** -0.5
        return float(field.CalcEnergy(geometry.ravel().tolist()) + pull * coulomb)

    random = np.random.default_rng(SEED)
    moves = min(MAX_MOVES, MOVES_PER_ROTOR * len(rotors))
    proposals = []
    for run, pull in enumerate(PULLS[:runs]):
        current, energy = xyz, score(xyz, pull)
        limit = energy + MARGIN
        if run % 2:  # from scrambled hydroxyls, a chain of hydrogen bonds may form the other way
            for rotor in (rotor for rotor in rotors if rotor.moving.sum() == 2):
                current = rotor.turned(current, random.choice(rotor.angles))
            energy = score(current, pull)
        for temperature in np.geomspace(3 * pull, 0.1, moves):
            turn = random.normal() * (120 if random.random() < 0.5 else 15)
            trial = rotors[random.integers(len(rotors))].turned(current, turn)
            trial_energy = score(trial, pull)
            if trial_energy < energy - temperature * np.log(random.random()):
                current, energy = trial, trial_energy
        if energy < limit:
            proposals.append(current)
    return proposals
