"""How large an input may be."""

from antiox.support.errors import InputError

MAX_BYTES = 500_000_000  # once unpacked
MAX_ROWS = 1_000_000
MAX_COLUMNS = 10_000
HEADER_WITHIN = 50  # rows


def refuse_over(count: int, limit: int, what: str) -> None:
    """Refuse a file that has more than `limit` of something."""
    if count > limit:
        raise InputError(f"The file is over the limit of {limit:,} {what}. Split it.")
