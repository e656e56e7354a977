"""Geometries from which one hydrogen is about to leave, or has left."""

import numpy as np

from antiox.pm7.conformers import Rotor
from antiox.pm7.coordinates import Topology

HYDROGEN_BOND_REACH = 3.3  # Å between the two heavy atoms


class Stripper:
    """Takes a hydrogen off the conformers of one parent, and puts a stand-in back."""

    def __init__(self, topology: Topology, hydroxyls: list[Rotor]) -> None:
        self.numbers, self.bonded, self.hydroxyls = topology.numbers, topology.bonded, hydroxyls

    def holder(self, hydrogen: int) -> int:
        """The atom that a hydrogen is bonded to."""
        return int(self.bonded[hydrogen].argmax())

    def loosest_hydrogen(self, xyz: np.ndarray, atom: int) -> int:
        """The atom's longest bond to hydrogen, which overlaps best with a pi system next to it."""
        held = np.flatnonzero(self.bonded[atom] & (self.numbers == 1))
        return int(held[np.linalg.norm(xyz[held] - xyz[atom], axis=1).argmax()])

    def facing(self, xyz: np.ndarray, hydrogen: int, towards: bool = True) -> np.ndarray:
        """Turn nearby hydroxyls towards, or away from, the atom that will lose `hydrogen`."""
        site = self.holder(hydrogen)
        for rotor in self.hydroxyls if self.numbers[site] != 6 else []:
            if 0 < np.linalg.norm(xyz[rotor.pivot] - xyz[site]) < HYDROGEN_BOND_REACH:
                proton = np.flatnonzero(rotor.moving & (self.numbers == 1))[0]
                options = [xyz, *(rotor.turned(xyz, angle) for angle in rotor.angles)]
                gaps = [np.linalg.norm(option[proton] - option[site]) for option in options]
                xyz = options[np.argmin(gaps) if towards else np.argmax(gaps)]
        return xyz

    def without(self, xyz: np.ndarray, hydrogen: int) -> np.ndarray:
        """`xyz` less a hydrogen; a tetrahedral carbon that loses it is made flat."""
        xyz, centre = xyz.copy(), self.holder(hydrogen)
        rest = self._other_neighbours(hydrogen)
        if self.numbers[centre] == 6 and len(rest) == 3:
            heavy, light = ([n for n in rest if (self.numbers[n] == 1) == h] for h in (False, True))
            if len(light) in (1, 2):
                outwards = _unit(np.sum([_unit(xyz[centre] - xyz[n]) for n in heavy], axis=0))
                sideways = 0.866 * _unit(xyz[light[0]] - xyz[light[-1]])
                for sign, atom in zip((1, -1), light, strict=False):
                    xyz[atom] = xyz[centre] + 1.08 * _unit(outwards / 2 + sign * sideways)
            else:  # not quite flat, as a ring may not allow it
                normal = _unit(np.cross(*(xyz[rest[1:]] - xyz[rest[0]])))
                xyz[centre] -= 0.6 * normal * (normal @ (xyz[centre] - xyz[rest[0]]))
        return np.delete(xyz, hydrogen, 0)

    def with_stand_in(self, xyz: np.ndarray, hydrogen: int) -> np.ndarray:
        """`xyz` with its lost hydrogen, if any, so that the parent's rotors and force field fit."""
        if hydrogen < 0:
            return xyz
        xyz, centre = np.insert(xyz, hydrogen, np.nan, axis=0), self.holder(hydrogen)
        arms = np.array([_unit(xyz[centre] - xyz[n]) for n in self._other_neighbours(hydrogen)])
        # Across the other bonds: an angle of 180° has no derivative, and a flat carbon no outside.
        outwards, across = arms.sum(axis=0), np.linalg.svd(arms)[2][-1]
        across *= np.copysign(1, across @ outwards)
        xyz[hydrogen] = xyz[centre] + _unit(outwards / 2 + across)
        return xyz

    def lone_pair(self, xyz: np.ndarray, hydrogen: int) -> np.ndarray:
        """The axis of the p orbital that stands across the bonds of a hydrogen's holder."""
        centre = self.holder(hydrogen)
        return np.asarray(np.linalg.svd(xyz[self.bonded[centre]] - xyz[centre])[2][-1])

    def _other_neighbours(self, hydrogen: int) -> list[int]:
        return [int(n) for n in np.flatnonzero(self.bonded[self.holder(hydrogen)]) if n != hydrogen]


def _unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-12))
