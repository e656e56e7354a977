"""Geometry optimisation one step at a time, so that a start that cannot win is dropped early."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from antiox.pm7.coordinates import Coordinates, Topology
from antiox.pm7.density import with_turned_orbitals
from antiox.pm7.engine import CalculationError, Point, SelfConsistentField

MAX_STEPS = 250
MAX_RESTARTS = 2
MAX_MOVE = 0.5  # Å or rad, in any bonded coordinate
SETTLED_GAIN = 0.08  # kcal/mol still to gain, below which starts can be compared
CONVERGED_GAIN = 0.008  # kcal/mol
CONVERGED_GRADIENT = 0.3  # kcal/(mol Å), root mean square
NOISE = 0.004  # kcal/mol; a smaller step says more about the field's noise than the curvature

Surface = Callable[[np.ndarray, float], Point]  # of a geometry and a tolerance


class Frame:
    """The coordinates linearised at one geometry."""

    def __init__(self, coordinates: Coordinates, xyz: np.ndarray) -> None:
        self.coordinates, self.xyz = coordinates, xyz
        self.values, self.jacobian = coordinates.values(xyz), coordinates.jacobian(xyz)
        self.weighted = self.jacobian * coordinates.stiffness[:, None]
        self.hessian = self.jacobian.T @ self.weighted
        self.factor = cho_factor(self.hessian, check_finite=False)

    def solve(self, vector: np.ndarray) -> np.ndarray:
        """The model Hessian's inverse times a Cartesian vector."""
        return np.asarray(cho_solve(self.factor, vector, check_finite=False))

    def moved(self, change: np.ndarray) -> np.ndarray:
        """The geometry whose coordinates differ by `change`; twisting then stretches no bond."""
        coordinates, xyz = self.coordinates, self.xyz
        target, best, least = self.values + change, xyz, np.inf
        for _ in range(4):
            xyz = xyz + self.solve(change @ self.weighted).reshape(-1, 3)
            change = coordinates.difference(target, coordinates.values(xyz))
            strain = change**2 @ coordinates.stiffness
            if strain < least:
                best, least = xyz, strain
            if strain < 1e-3:
                break
        return best


class Descent:
    """One start on its way downhill, by BFGS in internal coordinates."""

    point: Point
    _trial: np.ndarray
    _reach: float
    _corrections: np.ndarray
    _signs: np.ndarray

    def __init__(self, topology: Topology, surface: Surface, xyz: np.ndarray) -> None:
        self.topology, self._surface = topology, surface
        self.start = self.xyz = xyz
        self.coordinates = Coordinates(topology, xyz)
        self.gain, self.steps, self.failure = np.inf, 0, ""
        self.doubt = 0.0  # kcal/mol of gain that the Hessian may not see yet
        self._restarts = 0
        self._forget()
        self.step()

    @property
    def estimate(self) -> float:
        """The heat of formation that the Hessian foresees at the minimum."""
        return self.point.heat - self.gain

    @property
    def best_case(self) -> float:
        """The lowest heat of formation that this start can plausibly reach."""
        # Soft torsions hide gains from the Hessian, most of all near the end.
        return float(self.point.heat - 1.6 * self.gain - 0.6 * self.gain**0.5 - 0.1 - self.doubt)

    @property
    def settled(self) -> bool:
        """Close enough to its minimum to be ranked."""
        return self.gain < SETTLED_GAIN and self.doubt < 1

    @property
    def converged(self) -> bool:
        """At a minimum, by both the gradient and the heat still to gain."""
        gradient = np.sqrt(np.mean(self.point.gradient**2))
        return bool(self.gain < CONVERGED_GAIN and gradient < CONVERGED_GRADIENT)

    def step(self) -> None:
        """Spend one gradient. A start that goes wrong records why in `failure`."""
        self.steps += 1
        self.doubt *= 0.6
        try:
            if self.steps > MAX_STEPS:
                raise CalculationError("no convergence")
            # Far from the minimum, a rough field points the way as well as a tight one.
            tolerance = min(10 if self._restarts else 300, 1 + 100 * self.gain)
            self._advance(self._surface(self._trial, tolerance))
        except (CalculationError, np.linalg.LinAlgError) as error:
            self.failure = str(error)

    def _advance(self, point: Point) -> None:
        frame = Frame(self.coordinates, self._trial)
        self._learn(frame, point)
        # Even a tiny step can rise a little, as the tighter field corrects the last heat.
        if point.heat < self.point.heat + (0.02 if self._reach > 0.02 else 1):
            self.xyz, self.point = self._trial, point
            self._reach = min(MAX_MOVE, 1.5 * self._reach)
            if not self.topology.holds(self.xyz):
                raise CalculationError("a proton moved or a bond changed")
        else:
            self._reach /= 3
            if self._reach < 0.002:
                self._start_afresh()
                return
            frame = Frame(self.coordinates, self.xyz)
        projected = self._corrections @ frame.jacobian
        hessian = frame.hessian + (projected.T * self._signs) @ projected
        move = -np.linalg.solve(hessian, self.point.gradient)
        self.gain = abs(float(move @ self.point.gradient)) / 2
        change = frame.jacobian @ move
        largest = np.abs(change[: self.coordinates.periodic.stop]).max()
        self._trial = frame.moved(change * min(1, self._reach / (largest + 1e-12)))

    def _forget(self) -> None:
        self.point = Point(np.inf, np.zeros(self.xyz.size), 0.0, np.zeros(len(self.xyz)))
        self._trial, self._reach = self.xyz, MAX_MOVE
        self._last: tuple[np.ndarray, np.ndarray] | None = None
        # The BFGS corrections to the diagonal model, as signed outer products.
        self._corrections = np.empty((0, len(self.coordinates.stiffness)))
        self._signs = np.empty(0)

    def _start_afresh(self) -> None:
        """No step goes down, so the field has left the state of the last heat: follow it."""
        self._restarts += 1
        if self._restarts > MAX_RESTARTS:
            raise CalculationError("no convergence")
        self._forget()
        self._advance(self._surface(self.xyz, 1))

    def _learn(self, frame: Frame, point: Point) -> None:
        values = frame.values
        slope = frame.weighted @ frame.solve(point.gradient)
        if self._last is not None:
            s, y = self.coordinates.difference(values, self._last[0]), slope - self._last[1]
            hs = self.coordinates.stiffness * s
            hs += (self._signs * (self._corrections @ s)) @ self._corrections
            if (shs := s @ hs) > NOISE:
                if s @ y < 0.2 * shs:  # Powell's damping keeps the Hessian positive
                    share = 0.8 * shs / (shs - s @ y)
                    y = share * y + (1 - share) * hs
                new = [y / np.sqrt(s @ y), hs / np.sqrt(shs)]
                self._corrections = np.vstack([self._corrections, *new])
                self._signs = np.append(self._signs, [1, -1])
        self._last = values, slope


class Relaxation(Descent):
    """A descent under PM7. `site` is the parent's hydrogen that the species lacks, if any."""

    def __init__(
        self, topology: Topology, field: SelfConsistentField, xyz: np.ndarray, site: int = -1
    ) -> None:
        self.field, self.site = field, site
        super().__init__(topology, field, xyz)

    def sibling(self, xyz: np.ndarray) -> "Relaxation":
        """The same species in the same electronic state, started at another geometry."""
        numbers, bonded = self.topology.numbers, self.topology.bonded
        guess = with_turned_orbitals(self.field.density, numbers, bonded, self.xyz, xyz)
        return Relaxation(
            self.topology, SelfConsistentField(numbers, self.field.charge, guess), xyz, self.site
        )


def race(starts: list[Relaxation], *, finish: bool = False) -> Relaxation:
    """Step whichever start could end lowest until none can beat the leader, and return that."""
    while alive := [start for start in starts if not start.failure]:
        leader = min(alive, key=lambda start: start.point.heat)
        rivals = [s for s in alive if not s.settled and s.best_case < leader.point.heat]
        if rivals:
            min(rivals, key=lambda start: start.estimate).step()
        elif finish and not leader.converged:
            leader.step()
        else:
            return leader
    raise CalculationError("; ".join(sorted({start.failure for start in starts})))
