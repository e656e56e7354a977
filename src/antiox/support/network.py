"""Trying a request again after a fault that may pass."""

from collections.abc import Callable
from typing import TypeVar

from antiox.support.progress import tell

PAUSES = (1, 2, 4, 8)  # seconds before each further try
Result = TypeVar("Result")


def patiently(request: Callable[[], Result], what: str) -> Result:
    """The request's result, or its last error."""
    import tenacity

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(may_pass),
        wait=tenacity.wait_chain(*map(tenacity.wait_fixed, PAUSES)),
        stop=tenacity.stop_after_attempt(1 + len(PAUSES)),
        before_sleep=lambda _: tell(f"{what} failed. Trying again."),
        reraise=True,
    )
    return retrying(request)


def may_pass(error: BaseException) -> bool:
    """A busy server, or a connection that broke. With no network at all, no one need wait."""
    import requests
    from urllib3.exceptions import MaxRetryError

    if not isinstance(error, requests.RequestException):
        return False
    if error.response is not None:
        return error.response.status_code >= 500 or error.response.status_code in (408, 429)
    return not any(isinstance(cause, MaxRetryError) for cause in error.args)


def cause_of(error: OSError) -> str:
    """A failed request's status code, or else its kind."""
    response = getattr(error, "response", None)
    return type(error).__name__ if response is None else str(response.status_code)
