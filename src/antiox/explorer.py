"""The interactive map: one page that needs no server and no network."""

from html import escape

import pandas as pd
from bokeh.document import Document
from bokeh.embed import file_html
from bokeh.layouts import column, row
from bokeh.models import (
    Button,
    ColorBar,
    ColumnDataSource,
    CustomJS,
    CustomJSHover,
    Div,
    HoverTool,
    LinearColorMapper,
    Select,
    TextInput,
)
from bokeh.palettes import Viridis256
from bokeh.plotting import figure
from bokeh.resources import Resources
from rdkit import Chem

from antiox.drawing import structure_image
from antiox.files.writing import as_text
from antiox.paths import BUNDLE
from antiox.structures import standardize

MAX_DRAWINGS = 1200  # beyond, the page would pass 8 MB, and the hover gives the SMILES alone
MISSING = "#d9d9d9"


def explorer_page(
    points: pd.DataFrame, targets: list[str], features: list[str], colours: list[str]
) -> str:
    """`points` has `x`, `y`, `name`, `smiles`, `set`, `class` and the `targets` and `features`."""
    standard = points["smiles"].map(lambda smiles: standardize(smiles).smiles)
    distinct = list(dict.fromkeys(standard))
    groups = points.groupby(standard)
    measured = groups[targets].median()

    def card(index: int, smiles: str) -> str:
        values = [f"{name}: {value:.3g}" for name, value in measured.loc[smiles].dropna().items()]
        sets = ", ".join(groups.get_group(smiles)["set"].unique())
        return "<br>".join(map(escape, [points["name"].iloc[index][:80], sets, *values]))

    # Columns go by number, so that no name of a user's ever becomes a field or a script.
    numeric = [*targets, *features]
    source = ColumnDataSource(
        {
            "x": points["x"],
            "y": points["y"],
            "colour": [MISSING] * len(points),
            "card": [card(index, smiles) for index, smiles in enumerate(standard)],
            "drawing": standard.map({smiles: n for n, smiles in enumerate(distinct)}),
            "name": points["name"].str.lower(),
            "spellings": [
                _spellings(*pair) for pair in zip(points["smiles"], standard, strict=True)
            ],
        }
    )
    plot = figure(
        height=520,
        sizing_mode="stretch_width",
        x_axis_label="UMAP 1 (no unit)",
        y_axis_label="UMAP 2 (no unit)",
        tools="box_select,lasso_select,pan,wheel_zoom,tap,reset",
        active_drag="box_select",
        toolbar_location="above",
        name="plot",
    )
    plot.toolbar.logo = plot.grid.grid_line_color = None
    plot.scatter(
        "x",
        "y",
        source=source,
        color="colour",
        size=7,
        alpha=0.85,
        nonselection_alpha=0.08,
        selection_line_color="black",
        name="points",
    )
    drawings = [structure_image(s, (200, 140), compact=True) for s in distinct[:MAX_DRAWINGS]]
    picture = CustomJSHover(
        args={"drawings": drawings},
        code="return drawings[value] ? `<img alt='' src='${drawings[value]}'><br>` : ''",
    )
    plot.add_tools(
        HoverTool(
            tooltips='<div class="antiox-card">@drawing{custom}@card{safe}</div>',
            formatters={"@drawing": picture},
            limit=1,
        )
    )
    bar = ColorBar(color_mapper=LinearColorMapper(Viridis256, low=0, high=1), visible=False)
    plot.add_layout(bar, "right")

    labels = ["set", "class", *numeric]
    choice = Select(
        title="Colour by",
        value="0",
        options=[(str(i), n) for i, n in enumerate(labels)],
        name="colour",
        width=150,
    )
    search = TextInput(title="Find a name or SMILES", name="search", width=170)
    download = Button(label="Download the selected rows", name="download", align="end")
    legend, status = (
        Div(name="legend", sizing_mode="stretch_width"),
        Div(name="status", align="end"),
    )
    table = points[["name", "smiles", "x", "y", *labels]]
    shared = {
        "source": source,
        "choice": choice,
        "search": search,
        "legend": legend,
        "status": status,
        "bar": bar,
        "columns": [
            points[name].astype(object).where(points[name].notna(), None).tolist()
            for name in labels
        ],
        "colours": colours,
        "missing": MISSING,
        "lines": table.map(as_text)
        .to_csv(index=False, header=list(map(as_text, table.columns)), float_format="%.5g")
        .splitlines(),
    }
    script = (BUNDLE / "book" / "explorer.js").read_text("utf-8")

    def calling(function: str) -> CustomJS:
        return CustomJS(args={"shared": holder}, code=f"{script}\n{function}(shared.args)")

    holder = CustomJS(args=shared, code="")
    choice.js_on_change("value", calling("paint"))
    search.js_on_change("value_input", calling("find"))
    source.selected.js_on_change("indices", calling("count"))
    download.js_on_event("button_click", calling("save"))
    layout = column(
        row(choice, search), plot, legend, row(download, status), sizing_mode="stretch_width"
    )
    document = Document()
    document.add_root(layout)
    document.js_on_event("document_ready", calling("paint"))
    resources = Resources("inline", components=["bokeh", "bokeh-widgets"], log_level="error")
    return str(file_html(document, resources, "Map of the compounds"))


def _spellings(given: str, standard: str) -> list[str]:
    """A browser cannot canonicalise, so it matches the usual ways of writing each structure."""
    mol = Chem.MolFromSmiles(standard)
    forms = (
        Chem.MolToSmiles(mol, stereo, kekule)
        for stereo in (True, False)
        for kekule in (True, False)
    )
    return sorted({given, *forms})
