"""New starts made from those already under way, with as much carried over as can be."""

from contextlib import suppress

import numpy as np

from antiox.pm7 import conformers
from antiox.pm7.coordinates import Coordinates
from antiox.pm7.engine import CalculationError, SelfConsistentField
from antiox.pm7.relaxation import Frame, Relaxation, race

FAIR_GAIN = 1.5  # kcal/mol


def add(
    starts: list[Relaxation], model: Relaxation, whole: np.ndarray, since: np.ndarray | None = None
) -> None:
    """Start the model's species at a new shape. `since` is the model under the force field."""
    xyz = _less_site(model, whole)
    if is_new(xyz, model, starts) and not conformers.clashes(xyz):
        if since is not None:
            xyz = reshaped(model, xyz, _less_site(model, since))
        starts.append(model.sibling(xyz))


def _less_site(start: Relaxation, whole: np.ndarray) -> np.ndarray:
    return whole if start.site < 0 else np.delete(whole, start.site, 0)


def fairly_estimated(start: Relaxation) -> Relaxation:
    """The start, stepped until its estimate is a fair one: even a losing site is reported."""
    while not start.failure and start.gain > FAIR_GAIN:
        start.step()
    return start


def settle(starts: list[Relaxation]) -> None:
    """Race the starts, of which all may fail."""
    with suppress(CalculationError):
        race(starts)


def ionised(closed_shell: SelfConsistentField) -> SelfConsistentField:
    """One electron fewer, taken from the HOMO. MOPAC's own guess often ends in an excited state."""
    guess = closed_shell.density * 2 if closed_shell.state.mpack else []
    return SelfConsistentField(closed_shell.system.atom, closed_shell.charge + 1, guess)


def reshaped(model: Relaxation, xyz: np.ndarray, since: np.ndarray | None = None) -> np.ndarray:
    """`xyz`, its bonds and angles changed as the model's have since `since`, or its start."""
    if model.failure:
        return xyz
    coordinates = Coordinates(model.topology, xyz)
    before = model.start if since is None else since
    change = coordinates.values(model.xyz) - coordinates.values(before)
    change[coordinates.local :] = 0
    return Frame(coordinates, xyz).moved(change)


def is_new(xyz: np.ndarray, like: Relaxation, starts: list[Relaxation]) -> bool:
    """Whether no start at this site has been at this conformer or its mirror image."""
    shape = like.topology.shape
    angles = shape(xyz)
    return not any(
        (np.cos(angles - sign * known) > 0.8).all()
        for start in starts
        if start.site == like.site
        for known in (shape(start.start), shape(start.xyz))
        for sign in (1, -1)
    )
