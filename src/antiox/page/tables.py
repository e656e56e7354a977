"""Tables: rounded on the page, and whole in `tables/`."""

import re
from html import escape
from pathlib import Path

import numpy as np
import pandas as pd

from antiox.datasets.naming import UNNAMED
from antiox.files.writing import write_table
from antiox.page.drawing import structure_image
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


def table(
    frame: pd.DataFrame, name: str, caption: str, digits: int = 3, named: pd.DataFrame | None = None
) -> None:
    """Show a table, rounded, and offer it unrounded for download.

    Given `datasets.names` as `named`, a compound that has only a label is drawn beside it.
    """
    frame = save(frame, name)
    if frame.empty:
        return say(f"*{plain(caption)} There are none.*")
    cells = frame.head(MAX_ROWS_SHOWN).astype(object).apply(_formatted, digits=digits)
    html = cells.rename_axis(columns=None).to_html(
        index=False, border=0, classes=["mathjax_ignore"]
    )
    if named is not None:
        unnamed = named[named["matched"] == UNNAMED].set_index("name")["smiles"].to_dict()
        html = re.sub(r"(?<=<td>)[^<]+", lambda cell: _drawn(cell[0], unnamed), html)
    more = f" The first {MAX_ROWS_SHOWN} of {len(frame):,} rows." * (len(frame) > MAX_ROWS_SHOWN)
    link = f'<a href="tables/{name}.csv" download>Download {name}.csv</a>'
    framed(
        f'<div class="antiox-table" tabindex="0">{html}</div>', f"{escape(caption)}{more} {link}"
    )


def _drawn(text: str, unnamed: dict[str, str]) -> str:
    if text not in unnamed:
        return text
    image = structure_image(unnamed[text], (200, 140), compact=True)
    return f'{text}<br><img src="{image}" alt="Structure of {text}" style="max-width:none">'


def _formatted(column: pd.Series, digits: int) -> pd.Series:
    floats = [abs(value) for value in column if isinstance(value, float) and not np.isnan(value)]
    style = f"z.{digits}f" if not floats or 0.005 < max(floats) < 1e6 else "z.3g"
    texts = [format(v, style) if isinstance(v, float) else str(v) for v in column]
    return pd.Series(texts, column.index).where(column.notna(), "")
