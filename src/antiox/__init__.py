"""Antioxidant activity from structure: the helper package of the antiox book."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from antiox.description import describe
    from antiox.models.estimators import ActivityClassifier, ActivityRegressor
    from antiox.prediction import predict

__version__ = "1.0.0"
__all__ = ["ActivityClassifier", "ActivityRegressor", "describe", "predict"]
_HOMES = {
    "ActivityClassifier": "models.estimators",
    "ActivityRegressor": "models.estimators",
    "describe": "description",
    "predict": "prediction",
}


def __getattr__(name: str) -> Any:
    # Imported on demand, so that the command line and the PM7 workers start at once.
    if name not in _HOMES:
        raise AttributeError(f"module 'antiox' has no attribute {name!r}")
    return getattr(import_module(f"antiox.{_HOMES[name]}"), name)
