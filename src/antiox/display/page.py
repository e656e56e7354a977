"""What a chapter shows: prose with computed numbers, tables, figures and structures.

It looks the same in JupyterLab and in the book. Whatever may come from a user is escaped.
"""

import inspect
import io
import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import HTML, Markdown, display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from antiox import downloads, settings, user_study
from antiox.datasets import DataSet, book_sets
from antiox.display.drawing import data_uri, structure_image
from antiox.files.writing import write_table
from antiox.notices import notices

# Okabe and Ito's colours, which stay apart under colour blindness, and two more.
COLOURS = [
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#999999",
    "#000000",
    "#F0E442",
    "#882255",
]
TABLES, ASSETS = Path("tables"), Path("assets")
MAX_ROWS_SHOWN = 120
_STYLE: Any = {
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10.5,
    "figure.constrained_layout.use": True,
    "font.size": 9.5,
    "legend.frameon": False,
    "text.parse_math": False,  # a compound may be called $x$
}


def begin(namespace: dict[str, Any]) -> str:
    """Check the notebook's parameters and set the style. Returns those not at their default."""
    given = {name: namespace[name] for name in settings.DEFAULTS if name in namespace}
    namespace.update(settings.check(given))
    plt.rcParams.update(_STYLE)
    if not given.get("study"):
        for notice in notices(given, offline=bool(downloads.missing(*downloads.PAPER_FILES))):
            display(HTML(f'<p class="antiox-notice"><strong>{escape(notice)}</strong></p>'))
    return settings.changed(given)


def data_sets(descriptors: str = "published", study: str = "") -> list[DataSet]:
    """A study's data if one is named; else the paper's seven sets; else the bundled example."""
    return [user_study.load(Path(study)).data()] if study else book_sets(descriptors)


def plain(text: object) -> str:
    """Any text, made safe to put inside Markdown."""
    return re.sub(r"[^\w ,]|_", lambda match: f"&#{ord(match[0])};", " ".join(str(text).split()))


def listed(items: Iterable[object], none: str = "none") -> str:
    """`a, b and c`, safe inside Markdown."""
    *most, last = [plain(item) for item in items] or [none]
    return f"{', '.join(most)} and {last}" if most else last


def say(markdown: str) -> None:
    """Prose that holds computed numbers. Pass names through `plain` or `listed`."""
    display(Markdown(inspect.cleandoc(markdown)))


def skip(panel: str, needs: str) -> None:
    """Name a panel that these data cannot fill."""
    say(f"*Skipped: {panel}. It needs {needs}.*")


def provenance(*results: pd.DataFrame) -> None:
    """Say whether results were recorded or computed for this build."""
    recorded = pd.concat([rows["recorded"] for rows in results])
    live = f"{(~recorded).sum():,} ran live for this book" if not recorded.all() else ""
    stored = f"{recorded.sum():,} are **recorded** for exactly these data and settings" * bool(
        recorded.any()
    )
    say(f"*Of the {len(recorded):,} runs here, {' and '.join(filter(None, [stored, live]))}.*")


def source(*functions: Any) -> None:
    """Show the source of helpers that the chapter teaches."""
    code = "\n\n".join(inspect.cleandoc("\n" + inspect.getsource(f)) for f in functions)
    display(Markdown(f"```python\n{code}\n```"))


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
    _framed(
        f'<div class="antiox-table" tabindex="0">{html}</div>', f"{escape(caption)}{more} {link}"
    )


def _formatted(column: pd.Series, digits: int) -> pd.Series:
    floats = [abs(value) for value in column if isinstance(value, float) and not np.isnan(value)]
    style = f"z.{digits}f" if not floats or 0.005 < max(floats) < 1e6 else "z.3g"
    texts = [format(v, style) if isinstance(v, float) else str(v) for v in column]
    return pd.Series(texts, column.index).where(column.notna(), "")


def panels(count: int, columns: int = 3, height: float = 2.7, **options: Any) -> list[Axes]:
    """A new figure with this many axes."""
    columns = min(count, columns)
    rows = -(-count // columns)
    size = (8.4 if columns > 1 else 6.4, max(3.2, rows * height))
    axes = list(plt.subplots(rows, columns, figsize=size, squeeze=False, **options)[1].flat)
    for unused in axes[count:]:
        unused.remove()
    return axes[:count]


def figure(caption: str, alt: str, keep_as: str = "") -> None:
    """Show the current figure. `keep_as` also writes it to `assets/`."""
    current: Figure = plt.gcf()
    current.savefig(image := io.BytesIO(), format="png", dpi=120, facecolor="white")
    plt.close(current)
    if keep_as:
        asset(keep_as).write_bytes(image.getvalue())
    _framed(f'<img src="{data_uri(image.getvalue())}" alt="{escape(alt)}">', escape(caption))


def asset(name: str) -> Path:
    """The path of a file that the book keeps beside the page."""
    ASSETS.mkdir(exist_ok=True)
    return ASSETS / name


def structures(
    smiles: Iterable[str],
    legends: Iterable[str],
    caption: str,
    notes: Mapping[int, str] | None = None,
) -> None:
    """Draw compounds side by side. `notes` labels atoms, and makes the drawing large."""
    size = (520, 340) if notes else (220, 160)
    cells = "".join(
        f'<div style="display:inline-block;vertical-align:top;max-width:{size[0]}px">'
        f'<img src="{structure_image(text, size, notes)}" alt="Structure of {escape(legend)}">'
        f"<br>{escape(legend)}</div>"
        for text, legend in zip(smiles, legends, strict=True)
    )
    _framed(f'<div class="antiox-structures">{cells}</div>', escape(caption))


def _framed(body: str, caption: str) -> None:
    caption = f"<figcaption><p>{caption}</p></figcaption>"
    display(HTML(f'<figure class="antiox-figure mathjax_ignore">{body}{caption}</figure>'))
