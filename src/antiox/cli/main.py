"""The entry point: one command, and its errors as messages and exit codes."""

import os
import signal
import sys

from antiox.cli.parser import parser
from antiox.support.errors import AntioxError


def main(arguments: list[str] | None = None) -> int:
    """Run one command and return its exit code."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    try:
        options = parser().parse_args(arguments)
        from antiox.cli import commands

        return int(getattr(commands, options.command)(options) or 0)
    except BrokenPipeError:  # as in `antiox … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (AntioxError, OSError) as error:
        print(f"antiox: error: {error}", file=sys.stderr)
        return 2 if isinstance(error, ValueError) else 1
    except KeyboardInterrupt:
        print("antiox: interrupted", file=sys.stderr)
        return 130
