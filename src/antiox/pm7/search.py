"""The search for the lowest heat of the parent, cation, radical and anion of one compound."""

from contextlib import suppress

import numpy as np
from rdkit import Chem

from antiox.chemistry.enthalpies import HYDROGEN_ATOM
from antiox.chemistry.sites import hydroxyl_sites
from antiox.pm7 import conformers
from antiox.pm7.annealing import ConformerAnnealer
from antiox.pm7.conformers import Rotor
from antiox.pm7.coordinates import Topology
from antiox.pm7.density import with_broken_bond, with_hole_in_lone_pair
from antiox.pm7.engine import CalculationError, SelfConsistentField
from antiox.pm7.relaxation import Relaxation, race
from antiox.pm7.starts import add, fairly_estimated, ionised, is_new, reshaped, settle
from antiox.pm7.stripping import Stripper

SHAPE_WINDOW = {"cation": 4.0, "radical": 3.0, "anion": 4.0}  # kcal/mol above the best parent
SITE_WINDOW = 2.0  # kcal/mol above the best site
CARBON_DOUBT = 9.0  # kcal/mol that a carbon site may gain by twisting into conjugation
STRONGEST_PHENOL, STRONGEST = 103.0, 140.0  # kcal/mol; a higher BDE marks an excited state
FLIP_ROUNDS = 2
LARGE = 80  # atoms
SHORTLIST = 6
BREADTH = 8
ANNEALING_MARGIN = 3.0  # kcal/mol by which an annealed shape may score worse than the leader
RUNS_PER_PUCKER = 2


class Search:
    """Relaxes the parent on creation; its conformers then seed the other three species."""

    def __init__(self, smiles: str) -> None:
        self.mol = conformers.one_isomer(Chem.AddHs(Chem.MolFromSmiles(smiles)))
        self.charge = Chem.GetFormalCharge(self.mol)
        minima = conformers.force_field_minima(self.mol)
        first, *others = conformers.lowest(minima)
        self.topology = Topology.of(self.mol, first)
        self.numbers = self.topology.numbers
        # How many conformers or flips to try at each stage: fewer where each costs more.
        self.breadth = round(max(2, BREADTH * min(1, (50 / len(self.numbers)) ** 2)))
        self.rotors = sorted(conformers.rotors(self.mol), key=lambda rotor: rotor.moving.sum())
        self.hydroxyls = [r for r in self.rotors if sorted(self.numbers[r.moving]) == [1, 8]]
        self.stripper = Stripper(self.topology, self.hydroxyls)
        self.puckers = self._puckers(list(minima.values()))
        self.shapes = [
            Relaxation(self.topology, SelfConsistentField(self.numbers, self.charge), first)
        ]
        settle(self.shapes)
        for xyz in others[: 3 * self.breadth // 2]:
            start = reshaped(self.shapes[0], xyz)
            self.shapes.append(
                Relaxation(self.topology, SelfConsistentField(self.numbers, self.charge), start)
            )
        self._anneal(self.shapes)
        self._flip(self.shapes)
        self.parent = race(self.shapes, finish=True)

    def cation(self) -> Relaxation:
        """The lowest geometry with one electron fewer."""
        parent = self.parent
        first = Relaxation(self.topology, ionised(parent.field), parent.xyz)
        # MOPAC's own guess sometimes puts the hole on another ring, which may relax further.
        second = Relaxation(
            self.topology, SelfConsistentField(self.numbers, self.charge + 1), parent.xyz
        )
        starts = [first, second] if abs(first.point.heat - second.point.heat) > 0.5 else [first]
        with suppress(CalculationError):
            leader = race(starts)
            for shape in self._other_shapes("cation"):
                xyz = reshaped(leader, shape.xyz)
                starts.append(Relaxation(self.topology, ionised(shape.field), xyz))
            self._anneal(starts)
            self._flip(starts)
            return race(starts, finish=True)
        # The ion gave a proton away or fell apart. With that hydroxyl turned, it may hold.
        turned = [rotor.turned(parent.xyz, rotor.angles[0]) for rotor in self.hydroxyls]
        for xyz in turned + [shape.xyz for shape in self._other_shapes("cation")]:
            if not (shape := parent.sibling(xyz)).failure:
                starts.append(Relaxation(self.topology, ionised(shape.field), xyz))
        return race(starts, finish=True)

    def stripped(self, atoms: list[int]) -> dict[str, list[Relaxation]]:
        """Starts for the radical and the anion at `atoms`, each relaxed as far as it can win."""
        found: dict[str, list[Relaxation]] = {"radical": [], "anion": []}
        xyz, facing = self.parent.xyz, self.stripper.facing
        for hydrogen in (self.stripper.loosest_hydrogen(xyz, atom) for atom in atoms):
            for species, start in self._strip(facing(xyz, hydrogen), hydrogen):
                found[species].append(start)
        for species, everyone in found.items():
            # In a large molecule only the most promising sites go beyond their first estimate.
            everyone.sort(key=lambda start: start.best_case if len(self.numbers) > LARGE else 0)
            shortlist = SHORTLIST if len(self.numbers) > LARGE else len(everyone)
            starts, rest = everyone[:shortlist], everyone[shortlist:]
            settle(starts)
            for site in [start.site for start in starts if start.failure]:
                # The proton of a neighbour that faced the site has crossed over: turn it away.
                away = facing(xyz, site, towards=False)
                if not np.allclose(away, facing(xyz, site)):
                    starts.append(dict(self._strip(away, site))[species])
            with suppress(CalculationError):
                self._widen(species, starts)
            found[species] = starts + rest
        self._leave_excited_states(found["radical"])
        return found

    def _leave_excited_states(self, radicals: list[Relaxation]) -> None:
        """Start again where a radical came out too high, or a phenoxyl radical not at all."""
        phenolic, holder = hydroxyl_sites(self.mol), self.stripper.holder
        zero, alive = self.parent.point.heat - HYDROGEN_ATOM, [s for s in radicals if not s.failure]
        again = []
        for hydrogen in sorted({start.site for start in radicals}):
            bde = min((s.estimate - zero for s in alive if s.site == hydrogen), default=np.inf)
            if STRONGEST < bde < np.inf or (
                holder(hydrogen) in phenolic and bde > STRONGEST_PHENOL
            ):
                with suppress(CalculationError):
                    again.append(self._radical_with_hole_at_site(hydrogen))
        radicals += again
        limit = min((start.estimate for start in alive), default=np.inf) + SITE_WINDOW
        if any(start.best_case < limit for start in again):
            with suppress(CalculationError):
                self._widen("radical", radicals)

    def _radical_with_hole_at_site(self, hydrogen: int) -> Relaxation:
        """The radical with its odd electron put at the site, wherever the anion's HOMO is."""
        whole = self.stripper.facing(self.parent.xyz, hydrogen)
        topology = self.topology.without(hydrogen, whole)
        xyz, numbers = self.stripper.without(whole, hydrogen), topology.numbers
        anion = SelfConsistentField(numbers, self.charge - 1)
        anion(xyz, tolerance=1)
        atom, axis = self.stripper.holder(hydrogen), self.stripper.lone_pair(whole, hydrogen)
        field = SelfConsistentField(
            numbers, self.charge, with_hole_in_lone_pair(anion.density[0], numbers, atom, axis)
        )
        return fairly_estimated(Relaxation(topology, field, xyz, hydrogen))

    def _strip(self, xyz: np.ndarray, hydrogen: int) -> list[tuple[str, Relaxation]]:
        """The radical and the anion that one hydrogen leaves behind."""
        on_carbon = self.numbers[self.stripper.holder(hydrogen)] == 6
        topology = self.topology.without(hydrogen, xyz)
        xyz = self.stripper.without(xyz, hydrogen)
        # A carbon keeps the odd electron where the bond was; other atoms move it to a lone pair.
        guess = (
            with_broken_bond(self.parent.field.density[0], self.numbers, hydrogen)
            if on_carbon
            else []
        )
        field = SelfConsistentField(topology.numbers, self.charge - 1, guess[:1])
        anion = Relaxation(topology, field, xyz, hydrogen)
        field = (
            SelfConsistentField(topology.numbers, self.charge, guess)
            if on_carbon
            else ionised(anion.field)
        )
        radical = Relaxation(topology, field, xyz, hydrogen)
        for start in (radical, anion):
            if on_carbon:
                start.doubt = CARBON_DOUBT
            else:
                fairly_estimated(start)
        return [("radical", radical), ("anion", anion)]

    def _widen(self, species: str, starts: list[Relaxation]) -> None:
        """Try the two best sites in the parent's other conformers, then finish the winner."""
        limit = race(starts).estimate + SITE_WINDOW
        close = sorted((s for s in starts if not s.failure), key=lambda start: start.estimate)
        for model in (start for start in close[: 1 + (self.breadth > 3)] if start.estimate < limit):
            for shape in self._other_shapes(species):
                xyz = self.stripper.without(self.stripper.facing(shape.xyz, model.site), model.site)
                if is_new(xyz, model, starts):
                    starts.append(model.sibling(reshaped(model, xyz)))
        if species == "anion" or len(self.puckers) > 1:
            self._anneal(starts)
        self._flip(starts)
        race(starts, finish=True)

    def _other_shapes(self, species: str) -> list[Relaxation]:
        limit, distinct = self.parent.point.heat + SHAPE_WINDOW[species], [self.parent]
        for shape in sorted((s for s in self.shapes if not s.failure), key=lambda s: s.estimate):
            if shape.estimate < limit and is_new(shape.xyz, shape, distinct):
                distinct.append(shape)
        return distinct[1 : self.breadth]

    def _free(self, start: Relaxation) -> list[Rotor]:
        """The rotors that move more than the lost hydrogen."""
        present = np.arange(len(self.numbers)) != start.site
        return [rotor for rotor in self.rotors if (rotor.moving & present).sum() > 1]

    def _puckers(self, minima: list[np.ndarray]) -> list[np.ndarray]:
        """The lowest minimum of each ring form, however high: PM7 finds boats far less strained."""
        found: list[np.ndarray] = []
        for xyz in minima if len(self.numbers) <= LARGE else []:
            if not any(self.topology.same_pucker(xyz, known) for known in found):
                found.append(xyz)
        return found[: self.breadth]

    def _whole(self, start: Relaxation) -> np.ndarray:
        return self.stripper.with_stand_in(start.xyz, start.site)

    def _anneal(self, starts: list[Relaxation]) -> None:
        """Add shapes that suit the leader's charges: in each other pucker, then in the best."""
        leader = race(starts)
        rotors, charges = self._free(leader), leader.point.charges
        floppy = any(not rotor.planar for rotor in rotors)
        if not floppy and len(self.puckers) < 2:
            return
        charges = charges if leader.site < 0 else np.insert(charges, leader.site, 0)
        annealer = ConformerAnnealer(self.mol, self.topology, self._whole(leader), charges)
        own = annealer.relaxed(self._whole(leader))
        for pucker in (xyz for xyz in self.puckers if not self.topology.same_pucker(xyz, own)):
            for run in range(RUNS_PER_PUCKER if floppy else 1):
                add(starts, leader, annealer.annealed(pucker, rotors, run), since=own)
        if floppy:
            winner = race(starts)
            best = own if winner is leader else annealer.relaxed(self._whole(winner))
            for run in range(max(1, self.breadth // 2)):
                xyz = annealer.annealed(best, rotors, run)
                if annealer.score(xyz) < annealer.score(best) + ANNEALING_MARGIN:
                    add(starts, leader, xyz, since=own)

    def _flip(self, starts: list[Relaxation]) -> None:
        """Add the leader's neighbours, one flat bond flipped in each, while that finds a lower."""
        leader = race(starts)
        for _ in range(FLIP_ROUNDS):
            for rotor in [r for r in self._free(leader) if r.planar][: self.breadth]:
                add(starts, leader, rotor.turned(self._whole(leader), 180))
            previous, leader = leader, race(starts)
            if leader.point.heat > previous.point.heat - 0.3:
                break
