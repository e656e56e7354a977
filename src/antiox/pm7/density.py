"""First guesses for a density, made from a converged one. They are packed, one for each spin."""

import numpy as np

WITHOUT_D_SHELL = (5, 6, 7, 8, 9, 32, 34, 52)  # atomic numbers, in PM7


def with_turned_orbitals(
    packed: list[np.ndarray],
    numbers: np.ndarray,
    bonded: np.ndarray,
    before: np.ndarray,
    after: np.ndarray,
) -> list[np.ndarray]:
    """For another conformer: each atom's p orbitals turned as its neighbours have turned."""
    first, heavy = _first_orbitals(numbers), np.flatnonzero(numbers > 1)
    # One bond cannot fix a rotation, so a terminal atom turns with its neighbour.
    frame = np.where(bonded.sum(axis=1) > 1, np.arange(len(numbers)), bonded.argmax(axis=1))[heavy]
    old, new = ((xyz - xyz[frame, None]) * bonded[frame, :, None] for xyz in (before, after))
    u, _, vt = np.linalg.svd(new.transpose(0, 2, 1) @ old)  # Kabsch, for every atom at once
    # Two embeddings may number the hydrogens of a CH2 differently, which takes a reflection.
    flat = bonded[frame].sum(axis=1) < 4
    u[flat, :, 2] *= np.linalg.det(u[flat] @ vt[flat])[:, None]
    p = first[heavy, None] + np.arange(1, 4)
    turn = np.eye(first[-1])
    turn[p[:, :, None], p[:, None, :]] = u @ vt
    return [_pack(turn @ _unpack(triangle) @ turn.T) for triangle in packed]


def with_broken_bond(
    closed_shell: np.ndarray, numbers: np.ndarray, hydrogen: int
) -> list[np.ndarray]:
    """For the radical without a hydrogen: the bond's orbital becomes a lone hybrid in one spin."""
    matrix, orbital = _unpack(closed_shell), _first_orbitals(numbers)[hydrogen]
    rest = np.arange(len(matrix)) != orbital
    bond = matrix[rest, orbital] / np.sqrt(matrix[orbital, orbital])
    others, hybrid = matrix[np.ix_(rest, rest)] - np.outer(bond, bond), bond / np.linalg.norm(bond)
    return [_pack(others + np.outer(hybrid, hybrid)), _pack(others)]


def with_hole_in_lone_pair(
    closed_shell: np.ndarray, numbers: np.ndarray, atom: int, direction: np.ndarray
) -> list[np.ndarray]:
    """For the radical of an anion: one spin loses the atom's lone pair along `direction`."""
    matrix = _unpack(closed_shell)
    lone_pair = matrix[:, _first_orbitals(numbers)[atom] + np.arange(1, 4)] @ direction
    return [closed_shell, _pack(matrix - np.outer(lone_pair, lone_pair) / (lone_pair @ lone_pair))]


def _first_orbitals(numbers: np.ndarray) -> np.ndarray:
    """Where each atom's orbitals begin and, last, how many there are."""
    sizes = np.where(numbers == 1, 1, np.where(np.isin(numbers, WITHOUT_D_SHELL), 4, 9))
    return np.cumsum([0, *sizes])


def _unpack(triangle: np.ndarray) -> np.ndarray:
    size = int((2 * len(triangle)) ** 0.5)
    matrix, lower = np.empty((size, size)), np.tril_indices(size)
    matrix[lower] = matrix[lower[::-1]] = triangle
    return matrix


def _pack(matrix: np.ndarray) -> np.ndarray:
    return np.asarray(matrix[np.tril_indices(len(matrix))])
