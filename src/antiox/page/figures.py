"""Figures and drawings, each with its caption and its text for a screen reader."""

import io
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import HTML, display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from antiox.page.drawing import data_uri, structure_image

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
ASSETS = Path("assets")
STYLE: Any = {
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10.5,
    "figure.constrained_layout.use": True,
    "font.size": 9.5,
    "legend.frameon": False,
    "text.parse_math": False,  # a compound may be called $x$
}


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
    framed(f'<img src="{data_uri(image.getvalue())}" alt="{escape(alt)}">', escape(caption))


def asset(name: str) -> Path:
    """The path of a file that the book puts beside the page."""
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
    framed(f'<div class="antiox-structures">{cells}</div>', escape(caption))


def framed(body: str, caption: str) -> None:
    """Show HTML with its caption, both already escaped."""
    caption = f"<figcaption><p>{caption}</p></figcaption>"
    display(HTML(f'<figure class="antiox-figure mathjax_ignore">{body}{caption}</figure>'))
