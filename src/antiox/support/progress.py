"""Messages and progress on standard error: a bar on a terminal, a few lines anywhere else."""

import sys
import time
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")
PREFIX = "antiox: "  # the builder passes such lines from a notebook on to the terminal
LOG_INTERVAL = 10  # seconds


def tell(message: str) -> None:
    """Tell the person who is waiting. A book's pages never show it."""
    sys.stderr.write(f"{PREFIX}{message}\n")
    sys.stderr.flush()


@cache
def tell_once(message: str) -> None:
    """Tell of a fault that may come up again and again."""
    tell(message)


def track(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Pass the items on, counting them."""
    if sys.stderr.isatty():
        from tqdm import tqdm

        yield from tqdm(items, total=total, desc=label, leave=False, smoothing=0)
        return
    last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last > LOG_INTERVAL:
            tell(f"{label}: {done} of {total}")
            last = time.monotonic()
