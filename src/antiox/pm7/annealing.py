"""Conformers in which a species' side chains reach for its charges, for any pucker of its rings."""

import numpy as np
from rdkit import Chem

from antiox.pm7.conformers import SEED, Rotor, force_field, with_geometry
from antiox.pm7.coordinates import Topology
from antiox.pm7.engine import Point
from antiox.pm7.relaxation import Descent

COULOMB = 332.06  # kcal Å/mol between two unit charges
SOFTENING = 0.5  # Å², which keeps opposite charges from collapsing onto each other
MOVES_PER_ROTOR = 60
MAX_MOVES = 600
# Fixed charges miss polarisation, so the runs weight them differently.
PULLS = (1.5, 1.0, 2.5, 2.0)


class ConformerAnnealer:
    """The force field with one species' PM7 charges in place of its own."""

    def __init__(
        self, mol: Chem.Mol, topology: Topology, xyz: np.ndarray, charges: np.ndarray
    ) -> None:
        self._mol, self._topology = with_geometry(mol, xyz), topology
        self._field = force_field(self._mol, charges=False)
        self._charges = charges
        self._products = COULOMB * np.outer(charges, charges) * (Chem.GetDistanceMatrix(mol) > 2)
        self._random = np.random.default_rng(SEED)

    def score(self, xyz: np.ndarray, pull: float = PULLS[0]) -> float:
        """The energy in kcal/mol, with the charges' part multiplied by `pull`."""
        coulomb = (self._products / _softened_distances(xyz)).sum() / 2
        return float(self._field.CalcEnergy(xyz.ravel().tolist()) + pull * coulomb)

    def __call__(self, xyz: np.ndarray, tolerance: float) -> Point:
        """The score and its gradient, as `Descent` asks of a surface."""
        springs = self._products / _softened_distances(xyz) ** 3
        # RDKit's gradient reuses the distances of its last energy, so that comes first.
        score, gradient = self.score(xyz), np.array(self._field.CalcGrad(xyz.ravel().tolist()))
        gradient -= PULLS[0] * (springs.sum(axis=1)[:, None] * xyz - springs @ xyz).ravel()
        return Point(score, gradient, 0.0, self._charges)

    def relaxed(self, xyz: np.ndarray) -> np.ndarray:
        """The nearest minimum."""
        start = Descent(self._topology, self, xyz)
        while not (start.failure or start.settled):
            start.step()
        return start.xyz

    def annealed(self, xyz: np.ndarray, rotors: list[Rotor], run: int) -> np.ndarray:
        """The minimum that annealing the torsions leads to. Rings keep their pucker."""
        random, pull = self._random, PULLS[run % len(PULLS)]
        if run % 2:  # from scrambled hydroxyls, a chain of hydrogen bonds may form the other way
            for rotor in (rotor for rotor in rotors if rotor.moving.sum() == 2):
                xyz = rotor.turned(xyz, random.choice(rotor.angles))
        moves, energy = min(MAX_MOVES, MOVES_PER_ROTOR * len(rotors)), self.score(xyz, pull)
        turns = random.normal(size=moves) * random.choice([120, 15], moves)
        allowances = -np.geomspace(3 * pull, 0.1, moves) * np.log(random.random(moves))
        chosen = random.integers(max(1, len(rotors)), size=moves)
        for index, turn, allowance in zip(chosen, turns, allowances, strict=True):
            trial = rotors[index].turned(xyz, turn)
            if (trial_energy := self.score(trial, pull)) < energy + allowance:
                xyz, energy = trial, trial_energy
        return self.relaxed(xyz)


def _softened_distances(xyz: np.ndarray) -> np.ndarray:
    # From dot products: at these sizes SciPy's pdist spends most of its time on its arguments.
    dots = xyz @ xyz.T
    halves = dots.diagonal()[:, None] + SOFTENING / 2 - dots
    return np.asarray(np.sqrt(halves + halves.T))
