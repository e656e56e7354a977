"""What a book must say at the top when it is not a reproduction of the paper."""

from collections.abc import Mapping

from antiox.experiments.settings import changed
from antiox.support.downloads import HOW_TO_GET


def notices(parameters: Mapping[str, object], offline: bool) -> list[str]:
    """Nothing for the paper's data under the default parameters."""
    found = []
    if offline:
        found.append(
            "Not a reproduction: the paper's data could not be had, so this book ran on the"
            f" bundled singlet-oxygen example. {HOW_TO_GET}"
        )
    if differences := changed(parameters):
        found.append(f"This is no longer the paper's set-up: {differences}.")
    return found
