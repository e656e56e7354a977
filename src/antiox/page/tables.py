"""Tables: rounded on the page, and whole in `tables/`."""

from html import escape
from pathlib import Path

import numpy as np
import pandas as pd

from antiox.files.writing import write_table
from antiox.page.figures import framed
from antiox.page.prose import plain, say

TABLES = Path("tables")
MAX_ROWS_SHOWN = 120


def save(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """Write `tables/NAME.csv`, with a named index as its first columns."""
    frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
    TABLES.mkdir(exist_ok=True)
    write_table(frame, TABLES / f"{name}.csv")
    return frame


def table(frame: pd.DataFrame, name: str, caption: str, digits: int = 3) -> None:
    """Show a table, rounded, and offer it unrounded for download."""
    frame = save(frame, name)
    if frame.empty:
        return say(f"*{plain(caption)} There are none.*")
    cells = frame.head(MAX_ROWS_SHOWN).astype(object).apply(_formatted, digits=digits)
    html = cells.rename_axis(columns=None).to_html(
        index=False, border=0, classes=["mathjax_ignore"]
    )
    more = f" The first {MAX_ROWS_SHOWN} of {len(frame):,} rows." * (len(frame) > MAX_ROWS_SHOWN)
    link = f'<a href="tables/{name}.csv" download>Download {name}.csv</a>'
    framed(
        f'<div class="antiox-table" tabindex="0">{html}</div>', f"{escape(caption)}{more} {link}"
    )


def _formatted(column: pd.Series, digits: int) -> pd.Series:
    floats = [abs(value) for value in column if isinstance(value, float) and not np.isnan(value)]
    style = f"z.{digits}f" if not floats or 0.005 < max(floats) < 1e6 else "z.3g"
    texts = [format(v, style) if isinstance(v, float) else str(v) for v in column]
    return pd.Series(texts, column.index).where(column.notna(), "")
