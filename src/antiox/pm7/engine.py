"""The two calls into MOPAC. The library is not thread-safe and can crash: see `worker`."""

import ctypes
import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from mopactools import api, binding


class CalculationError(Exception):
    """A calculation that gave no usable result."""


@dataclass(frozen=True)
class Point:
    """One self-consistent field: kcal/mol, kcal/(mol Å) and debye."""

    heat: float
    gradient: np.ndarray
    dipole: float
    charges: np.ndarray


class SelfConsistentField:
    """PM7 for one species. It keeps its density, so each call starts from the last one's answer."""

    def __init__(self, numbers: np.ndarray, charge: int, guess: Sequence[np.ndarray] = ()) -> None:
        """`guess` is one packed density for a closed shell, or one a spin for an open shell."""
        self.charge = charge
        self.system, self.state = api.MopacSystem(), api.MopacState()
        self.system.natom = self.system.natom_move = len(numbers)
        self.system.atom, self.system.charge = numbers.astype(np.int32), charge
        if guess:
            # MopacState.attach would allocate before it knows of the second spin.
            memory = binding.c_mopac_state(mpack=len(guess[0]), uhf=len(guess) - 1)
            binding.libmopac.create_mopac_state(ctypes.byref(memory))
            self.state = api.MopacState(memory)
            for spin, density in zip(self.density, guess, strict=True):
                spin[:] = density

    @property
    def density(self) -> list[np.ndarray]:
        """Views of the packed density of each spin, valid until the next call."""
        return [self.state.pa, self.state.pb][: 1 + self.state.uhf]

    def __call__(self, xyz: np.ndarray, tolerance: float) -> Point:
        """`tolerance` multiplies MOPAC's default criterion for self-consistency."""
        self.system.coord, self.system.tolerance = xyz.ravel().copy(), tolerance
        result = api.from_data(self.system, self.state)
        if result.error_msg or not np.isfinite([result.heat, *result.coord_deriv]).all():
            raise CalculationError("; ".join(result.error_msg) or "MOPAC returned no number")
        dipole = float(np.linalg.norm(result.dipole))
        gradient = _without_torque(result.coord_deriv, xyz)
        return Point(result.heat, gradient, dipole, result.charge.copy())


def _without_torque(gradient: np.ndarray, xyz: np.ndarray) -> np.ndarray:
    # A loosely converged field leaves a little, which an optimiser would chase for ever.
    rigid = np.cross(np.eye(3)[:, None], xyz - xyz.mean(axis=0)).reshape(3, -1).T
    return np.asarray(gradient - rigid @ np.linalg.lstsq(rigid, gradient)[0])


def frontier_orbitals(numbers: np.ndarray, xyz: np.ndarray, charge: int) -> tuple[float, float]:
    """HOMO and LUMO of a closed shell in eV, which only an input-file run reports."""
    # A fresh name, or MOPAC keeps the last job's output; relative, as its path holds 240 bytes.
    job = Path(f"{uuid.uuid4().hex}.mop")
    atoms = (f"{n} {x:.6f} {y:.6f} {z:.6f}\n" for n, (x, y, z) in zip(numbers, xyz, strict=True))
    job.write_text(f"PM7 1SCF NOSYM THREADS=1 CHARGE={charge}\n\n\n{''.join(atoms)}", "utf-8")
    api.from_file(str(job))
    output = job.with_suffix(".out").read_text("utf-8", errors="replace")
    found = re.search(r"HOMO LUMO ENERGIES \(EV\)\s*=\s*(-?\d+\.\d+)\s*(-?\d+\.\d+)", output)
    if not found and "MOPAC DONE" not in output:  # a fault of the disk, and not of the structure
        raise OSError("MOPAC's output was cut short")
    if not found:
        raise CalculationError("MOPAC gave no orbital energies")
    return float(found[1]), float(found[2])
