"""What every chapter does first: check its parameters, and get its data."""

from html import escape
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import HTML, display

from antiox.datasets.assays import chapter_set_names, missing_sets
from antiox.datasets.dataset import DataSet
from antiox.datasets.published import book_sets
from antiox.datasets.study import study_data
from antiox.experiments import settings
from antiox.page.figures import STYLE
from antiox.page.notices import notices


def begin(namespace: dict[str, Any]) -> str:
    """Check the notebook's parameters and set the style. Returns those not at their default."""
    given = {name: namespace[name] for name in settings.DEFAULTS if name in namespace}
    namespace.update(settings.check(given))
    plt.rcParams.update(STYLE)
    if not given.get("study"):
        for notice in notices(given, offline=bool(missing_sets(*chapter_set_names()))):
            display(HTML(f'<p class="antiox-notice"><strong>{escape(notice)}</strong></p>'))
    return settings.changed(given)


def data_sets(descriptors: str = "published", study: str = "") -> list[DataSet]:
    """A study's data if one is named; else the paper's seven sets; else the bundled example."""
    return [study_data(Path(study))] if study else book_sets(descriptors)
