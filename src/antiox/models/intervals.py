"""Conformal intervals, from errors that were made out of fold."""

import math

import numpy as np

PERCENT = 90


def conformal_margin(errors: np.ndarray) -> float:
    """The half-width that covers `PERCENT` of new compounds like those behind the errors.

    A new error is as likely to fall in any of the n + 1 gaps between the n known ones. With too
    few of those to reach the percentage, the largest is taken.
    """
    rank = math.ceil((len(errors) + 1) * PERCENT / 100)
    return float(np.sort(errors)[min(rank, len(errors)) - 1])
