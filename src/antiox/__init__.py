"""Antioxidant activity from structure: the helper package of the antiox book.

Each folder imports only from those before it: support, chemistry, files, pm7, properties,
datasets, models, prediction, experiments, page, build, cli.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from antiox.models.estimators import ActivityClassifier, ActivityRegressor
    from antiox.prediction.prediction_table import predict
    from antiox.properties.descriptor_table import describe

__version__ = "2.0.0.dev0"
__all__ = ["ActivityClassifier", "ActivityRegressor", "describe", "predict"]
_HOMES = {
    "ActivityClassifier": "models.estimators",
    "ActivityRegressor": "models.estimators",
    "describe": "properties.descriptor_table",
    "predict": "prediction.prediction_table",
}


def __getattr__(name: str) -> Any:
    # Imported on demand, so that the command line and the PM7 workers start at once.
    if name not in _HOMES:
        raise AttributeError(f"module 'antiox' has no attribute {name!r}")
    return getattr(import_module(f"antiox.{_HOMES[name]}"), name)
