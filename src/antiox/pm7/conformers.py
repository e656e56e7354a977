"""Starting geometries from a force field, and the bond rotations that lead to others."""

import math
from dataclasses import dataclass

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdDistGeom, rdForceFieldHelpers
from rdkit.ForceField.rdForceField import ForceField

from antiox.support.errors import RefusedStructureError

SEED = 7
POOL = 12
WINDOW = 6.0  # kcal/mol above the force field's best
TRIALS_PER_ROTOR = 8
MAX_TRIALS = 80
_ROTATABLE = Chem.MolFromSmarts("[!D1;!$(*#*)]-&!@[!D1;!$(*#*)]")
_THREEFOLD = Chem.MolFromSmarts(
    "[$([X4]([#1])([#1])[#1]),$([CX4](F)(F)F),$([X4]([CH3])([CH3])[CH3])]"
)


@dataclass(frozen=True)
class Rotor:
    """A single bond from `anchor` to `pivot`, and the atoms that turn with the pivot."""

    anchor: int
    pivot: int
    moving: np.ndarray
    planar: bool

    @property
    def angles(self) -> tuple[int, ...]:
        """The turns, in degrees, that lead to the other minima."""
        return (180,) if self.planar else (120, 240)

    def turned(self, xyz: np.ndarray, degrees: float) -> np.ndarray:
        """A copy of the geometry, turned about this bond."""
        axis = xyz[self.pivot] - xyz[self.anchor]
        x, y, z = axis / math.sqrt(axis @ axis)
        cross, angle = np.array([[0, z, -y], [-z, 0, x], [y, -x, 0]]), math.radians(degrees)
        # Rodrigues' formula. SciPy's Rotation would triple the time of an annealing move.
        shift = math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
        return np.where(self.moving[:, None], xyz + (xyz - xyz[self.pivot]) @ shift, xyz)


def rotors(mol: Chem.Mol) -> list[Rotor]:
    """The bonds whose rotation gives a new conformer: not those of methyl or tert-butyl groups."""
    symmetric = {atom for (atom,) in mol.GetSubstructMatches(_THREEFOLD)}
    steps = Chem.GetDistanceMatrix(mol)
    found = []
    for ends in mol.GetSubstructMatches(_ROTATABLE):
        if symmetric.isdisjoint(ends):
            anchor, pivot = sorted(ends, key=lambda atom: steps[atom].sum())
            degrees = {mol.GetAtomWithIdx(atom).GetDegree() for atom in ends}
            planar = 4 not in degrees and mol.GetBondBetweenAtoms(*ends).GetIsConjugated()
            found.append(Rotor(anchor, pivot, steps[pivot] < steps[anchor], planar))
    return found


def force_field_minima(mol: Chem.Mol) -> dict[float, np.ndarray]:
    """Distinct minima by rising energy: a few embeddings, then turns of the best so far."""
    mol = Chem.Mol(mol)
    turnable = rotors(mol)
    saturated = sum(a.IsInRing() and a.GetDegree() == 4 for a in mol.GetAtoms())
    # A minimisation costs about the cube of the size, so large molecules get fewer.
    affordable = MAX_TRIALS * min(1, (45 / mol.GetNumAtoms()) ** 3)
    trials = round(max(6, min(affordable, TRIALS_PER_ROTOR * len(turnable) + saturated)))
    embedded = _embed(mol, max(2, trials // 2) if turnable else trials)
    field = force_field(mol)
    minima: dict[float, np.ndarray] = {}

    def minimise(xyz: np.ndarray) -> None:
        conformer = mol.GetConformer()
        conformer.SetPositions(xyz)
        field.Initialize()
        field.Minimize(maxIts=600, forceTol=1e-2)
        energy = field.CalcEnergy()
        if all(abs(energy - known) > 0.02 for known in minima):
            minima[energy] = conformer.GetPositions()

    for xyz in embedded:
        minimise(xyz)
    hydroxyls = [index for index, rotor in enumerate(turnable) if rotor.moving.sum() == 2]
    random = np.random.default_rng(SEED)
    for trial in range(trials - len(embedded) if turnable else 0):
        ranked = sorted(minima)
        xyz = minima[ranked[min(random.geometric(0.6), len(ranked)) - 1]]
        chosen = {trial % len(turnable), *random.integers(len(turnable), size=random.integers(2))}
        if trial % 3 == 2:  # a chain of hydrogen bonds only reverses if its links turn together
            chosen = {i for i in hydroxyls if random.random() < 0.7} or chosen
        for rotor in (turnable[index] for index in sorted(chosen)):
            xyz = rotor.turned(xyz, random.choice(rotor.angles))
        if not clashes(xyz):
            minimise(xyz)
    return {energy: minima[energy] for energy in sorted(minima)}


def lowest(minima: dict[float, np.ndarray]) -> list[np.ndarray]:
    """The few minima that the force field puts near its best."""
    return [xyz for energy, xyz in minima.items() if energy < min(minima) + WINDOW][:POOL]


def one_isomer(mol: Chem.Mol) -> Chem.Mol:
    """Any open stereochemistry set to the force field's best, so that all species share it."""
    elements = Chem.FindPotentialStereo(Chem.Mol(mol))
    if all(element.specified == Chem.StereoSpecified.Specified for element in elements):
        return mol
    mol = with_geometry(mol, lowest(force_field_minima(mol))[0])
    Chem.AssignStereochemistryFrom3D(mol)
    mol.RemoveAllConformers()
    return mol


def with_geometry(mol: Chem.Mol, xyz: np.ndarray) -> Chem.Mol:
    """A copy of a molecule that has no conformer, with this one."""
    placed, conformer = Chem.Mol(mol), Chem.Conformer(len(xyz))
    conformer.SetPositions(np.ascontiguousarray(xyz))
    placed.AddConformer(conformer)
    return placed


def force_field(mol: Chem.Mol, charges: bool = True) -> ForceField:
    """MMFF94 on the molecule's first conformer; UFF for elements that MMFF lacks."""
    properties = rdForceFieldHelpers.MMFFGetMoleculeProperties(mol)
    if properties is None:
        return rdForceFieldHelpers.UFFGetMoleculeForceField(mol)
    properties.SetMMFFEleTerm(charges)
    return rdForceFieldHelpers.MMFFGetMoleculeForceField(mol, properties)


def clashes(xyz: np.ndarray) -> bool:
    """Whether two atoms are closer than any bond."""
    return bool((np.linalg.norm(xyz[:, None] - xyz, axis=2) < 0.85).sum() > len(xyz))


def _embed(mol: Chem.Mol, count: int) -> list[np.ndarray]:
    settings = rdDistGeom.ETKDGv3()
    settings.randomSeed, settings.maxIterations = SEED, 30
    for settings.useRandomCoords in (False, True):
        if rdDistGeom.EmbedMultipleConfs(mol, count, settings):
            return [conformer.GetPositions() for conformer in mol.GetConformers()]
    raise RefusedStructureError("no 3D shape with this stereochemistry was found")
