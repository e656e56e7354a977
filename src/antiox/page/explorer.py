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

from antiox.chemistry.structures import standardize
from antiox.files.writing import as_text
from antiox.page.drawing import structure_image
from antiox.paths import BUNDLE

MAX_DRAWINGS = 1200  # beyond, the page would pass 8 MB, and the hover gives the name alone
MISSING = "#d9d9d9"
CARD = '<div class="antiox-card" style="width:200px;overflow-wrap:anywhere">@card{safe}</div>'


def explorer_page(
    points: pd.DataFrame, targets: list[str], features: list[str], colours: list[str]
) -> str:
    """`points` has `x`, `y`, `name`, `smiles`, `set`, `class` and the `targets` and `features`."""
    standard = points["smiles"].map(lambda smiles: standardize(smiles).smiles)
    drawings = {
        smiles: structure_image(smiles, (200, 140), compact=True)
        for smiles in standard.unique()[-MAX_DRAWINGS:]  # a user's own come last
    }
    groups = points.groupby(standard)
    measured = groups[targets].median()

    def card(index: int, smiles: str) -> str:
        values = [f"{name}: {value:.3g}" for name, value in measured.loc[smiles].dropna().items()]
        sets = ", ".join(groups.get_group(smiles)["set"].unique())
        text = "<br>".join(map(escape, [points["name"].iloc[index][:80], sets, *values]))
        return f'<img alt="" src="{drawings[smiles]}"><br>{text}' if smiles in drawings else text

    # Columns go by number, so that no name of a user's ever becomes a field or a script.
    numeric = [*targets, *features]
    source = ColumnDataSource(
        {
            "x": points["x"],
            "y": points["y"],
            "colour": [MISSING] * len(points),
            "card": [card(index, smiles) for index, smiles in enumerate(standard)],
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
    plot.add_tools(HoverTool(tooltips=CARD, limit=1))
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
        Div(name="legend", disable_math=True, sizing_mode="stretch_width"),
        Div(name="status", disable_math=True, align="end"),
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
    resources = Resources("inline", log_level="error")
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
