"""Redundant internal coordinates, each with a guessed force constant: the model Hessian.

Stiffness is in kcal/mol per Å² or rad². It steers the optimiser and never enters a result.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from rdkit import Chem

LINEAR_ANGLE = np.radians(160)
SAME_PUCKER = np.cos(np.radians(35))
CONTACT_RANGE = 2.7  # Å; closer unbonded pairs, hydrogen bonds above all, get a spring
CARTESIAN_STIFFNESS = 0.03  # keeps the Hessian invertible
# Rounded from a fit to the PM7 Hessians of seven small molecules. Bends: without and with a
# hydrogen, by the centre's 2, 3 or 4 neighbours. Twists: by the neighbours of the bond's ends.
BEND = np.array([[165, 115, 140], [130, 75, 88]])
CHAIN_TWIST = {(2, 2): 9, (2, 3): 12, (2, 4): 8, (3, 3): 3, (3, 4): 3, (4, 4): 12}
RING_TWIST = {(2, 2): 9, (2, 3): 8, (2, 4): 4, (3, 3): 30, (3, 4): 7, (4, 4): 9}

# Values, and their derivatives by each atom on request: most callers need none.
Measured = tuple[np.ndarray, Callable[[], list[np.ndarray]]]


def _cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    # np.cross spends most of its time checking arguments at these sizes.
    return np.asarray(a[:, [1, 2, 0]] * b[:, [2, 0, 1]] - a[:, [2, 0, 1]] * b[:, [1, 2, 0]])


def _dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.asarray(np.einsum("ij,ij->i", a, b)[:, None])


def _stretches(atoms: np.ndarray) -> Measured:
    arm = atoms[:, 0] - atoms[:, 1]
    length = np.sqrt(_dot(arm, arm))
    return length, lambda: [arm / length, -arm / length]


def _bends(atoms: np.ndarray) -> Measured:
    u, v = atoms[:, 0] - atoms[:, 1], atoms[:, 2] - atoms[:, 1]
    left, right = np.sqrt(_dot(u, u)), np.sqrt(_dot(v, v))
    u, v = u / left, v / right
    cosine = _dot(u, v).clip(-0.9999, 0.9999)

    def derivatives() -> list[np.ndarray]:
        sine = np.sqrt(1 - cosine**2)
        first, last = (cosine * u - v) / (left * sine), (cosine * v - u) / (right * sine)
        return [first, -first - last, last]

    return np.arccos(cosine), derivatives


def _twists(atoms: np.ndarray) -> Measured:
    f, g, h = atoms[:, 0] - atoms[:, 1], atoms[:, 1] - atoms[:, 2], atoms[:, 3] - atoms[:, 2]
    a, b, gg = _cross(f, g), _cross(h, g), _dot(g, g)

    def derivatives() -> list[np.ndarray]:
        first, last = -np.sqrt(gg) * a / (_dot(a, a) + 1e-4), np.sqrt(gg) * b / (_dot(b, b) + 1e-4)
        shared = -(_dot(f, g) * first + _dot(h, g) * last) / gg
        return [first, shared - first, -shared - last, last]

    return np.arctan2(_dot(_cross(b, a), g) / np.sqrt(gg), _dot(a, b)), derivatives


class Topology:
    """The bonds, angles and torsions of one species, which all its conformers share."""

    def __init__(
        self, numbers: np.ndarray, bonded: np.ndarray, cyclic: np.ndarray, xyz: np.ndarray
    ) -> None:
        self.numbers, self.bonded, self.cyclic = numbers, bonded, cyclic
        table = Chem.GetPeriodicTable()
        radii = np.array([table.GetRcovalent(int(number)) for number in numbers])
        self.bond_length = radii[:, None] + radii
        self.bonds = np.argwhere(np.triu(bonded))
        self.far = np.triu(~(bonded | (bonded @ bonded)), 1)
        near = [np.flatnonzero(row).tolist() for row in bonded]
        triples = [(a, b, c) for b, ends in enumerate(near) for a, c in combinations(ends, 2)]
        angles = np.array(triples, int).reshape(-1, 3)
        is_straight = _bends(xyz[angles])[0][:, 0] > LINEAR_ANGLE
        self.angles, self.straight = angles[~is_straight], angles[is_straight]

        # How much shorter than a single bond: about 0.09 if aromatic, 0.12 or more if double.
        shortening = (1 - _distances(xyz) / self.bond_length).clip(0, 0.2)
        light, degree = numbers == 1, bonded.sum(axis=1).clip(2, 4)
        stretch = np.where(light[self.bonds].any(1), 600, 800 + 6000 * shortening[*self.bonds.T])
        bend = BEND[light[self.angles].any(1).astype(int), degree[self.angles[:, 1]] - 2]
        twists = []
        for b, c in self.bonds.tolist():
            degrees = min(degree[b], degree[c]), max(degree[b], degree[c])
            total: float = (RING_TWIST if self.cyclic[b, c] else CHAIN_TWIST)[degrees]
            if degrees == (3, 3):
                total = max(total, 4500 * min(shortening[b, c], 0.13) ** 2)
            quads = self._torsions_about(b, c, near)
            twists += [(quad, total / len(quads)) for quad in quads]
        for atom, ends in enumerate(near):
            if len(ends) == 3:
                twists.append(((ends[0], ends[1], atom, ends[2]), 24 if numbers[atom] == 6 else 8))
        self.torsions = np.array([quad for quad, _ in twists], int).reshape(-1, 4)
        self.stiffness = np.concatenate([stretch, bend, [k for _, k in twists]])
        polar = light & ~bonded[:, numbers == 6].any(axis=1)
        self._shaping = self.torsions[~(light & ~polar)[self.torsions].any(axis=1)]
        self._ring = self.torsions[cyclic[self.torsions[:, :3], self.torsions[:, 1:]].all(axis=1)]
        grip = np.where(polar, 1.3, np.where(light, 0.7, 2.4))
        self.contact_stiffness = 9 * np.outer(grip, grip)

    @classmethod
    def of(cls, mol: Chem.Mol, xyz: np.ndarray) -> "Topology":
        """The topology of a molecule with explicit hydrogens."""
        bonded = Chem.GetAdjacencyMatrix(mol).astype(bool)
        cyclic = np.zeros_like(bonded)
        for bond in mol.GetBonds():
            ends = [bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()]
            cyclic[ends, ends[::-1]] = bond.IsInRing()
        return cls(np.array([atom.GetAtomicNum() for atom in mol.GetAtoms()]), bonded, cyclic, xyz)

    def _torsions_about(self, b: int, c: int, near: list[list[int]]) -> list[tuple[int, ...]]:
        ends = []
        for atom, inner in ((b, c), (c, b)):
            for _ in self.straight:  # walk through allenes and alkynes
                if atom in self.straight[:, 1] and len(near[atom]) == 2:
                    atom, inner = sum(near[atom]) - inner, atom
            ends.append([(outer, atom) for outer in near[atom] if outer != inner])
        return [(a, i, j, d) for a, i in ends[0] for d, j in ends[1] if a != d]

    def without(self, atom: int, xyz: np.ndarray) -> "Topology":
        """The same molecule less one atom."""
        rest = np.arange(len(xyz)) != atom
        pairs = np.ix_(rest, rest)
        return Topology(self.numbers[rest], self.bonded[pairs], self.cyclic[pairs], xyz[rest])

    def shape(self, xyz: np.ndarray) -> np.ndarray:
        """The torsions that tell conformers apart: all but those of a hydrogen on carbon."""
        return _twists(xyz[self._shaping])[0][:, 0]

    def same_pucker(self, xyz: np.ndarray, other: np.ndarray) -> bool:
        """Whether two conformers have their rings in the same chair, boat or other form."""
        first, second = (_twists(each[self._ring])[0] for each in (xyz, other))
        return bool((np.cos(first - second) > SAME_PUCKER).all())

    def holds(self, xyz: np.ndarray) -> bool:
        """Whether a geometry has these bonds and no others."""
        distance = _distances(xyz)
        light = self.numbers == 1
        holder = distance[light][:, ~light].argmin(axis=1)
        heavy = (distance < 1.22 * self.bond_length)[~light][:, ~light]
        np.fill_diagonal(heavy, False)
        return bool(
            (heavy == self.bonded[~light][:, ~light]).all()
            and self.bonded[light][:, ~light][np.arange(light.sum()), holder].all()
            and (distance < 1.45 * self.bond_length)[self.bonded].all()
        )


class Coordinates:
    """A topology's coordinates, then one conformer's close contacts, then linear ones."""

    def __init__(self, topology: Topology, xyz: np.ndarray) -> None:
        distance = _distances(xyz)
        contacts = np.argwhere(topology.far & (distance < CONTACT_RANGE))
        self.kinds = (
            (_stretches, topology.bonds),
            (_bends, topology.angles),
            (_twists, topology.torsions),
            (_stretches, contacts),
        )
        self.local = len(topology.bonds) + len(topology.angles)
        self.periodic = slice(self.local, self.local + len(topology.torsions))
        # An angle has no derivative at 180°, so its centre's offset from the line stands in.
        offsets = np.zeros((len(topology.straight), len(xyz)))
        np.put_along_axis(offsets, topology.straight, np.array([[1.0, -2.0, 1.0]]), axis=1)
        self.offsets = np.kron(offsets, np.eye(3))
        closeness = np.exp(-2 * (distance[*contacts.T].clip(1.6) - 2))
        self.stiffness = np.concatenate(
            [
                topology.stiffness,
                closeness * topology.contact_stiffness[*contacts.T],
                np.full(len(self.offsets), 30.0),
                np.full(xyz.size, CARTESIAN_STIFFNESS),
            ]
        )

    def values(self, xyz: np.ndarray) -> np.ndarray:
        """Every coordinate at a geometry."""
        curved = [measure(xyz[atoms])[0][:, 0] for measure, atoms in self.kinds]
        return np.concatenate([*curved, self.offsets @ xyz.ravel(), xyz.ravel()])

    def jacobian(self, xyz: np.ndarray) -> np.ndarray:
        """Wilson's B matrix: the derivative of each coordinate by each Cartesian."""
        blocks = []
        for measure, atoms in self.kinds:
            block = np.zeros((len(atoms), len(xyz), 3))
            block[np.arange(len(atoms))[:, None], atoms] = np.stack(measure(xyz[atoms])[1](), 1)
            blocks.append(block.reshape(-1, xyz.size))
        return np.vstack([*blocks, self.offsets, np.eye(xyz.size)])

    def difference(self, later: np.ndarray, earlier: np.ndarray) -> np.ndarray:
        """`later - earlier`, with torsions taken the short way round."""
        change = later - earlier
        change[self.periodic] = (change[self.periodic] + np.pi) % (2 * np.pi) - np.pi
        return np.asarray(change)


def _distances(xyz: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.norm(xyz[:, None] - xyz, axis=2))
