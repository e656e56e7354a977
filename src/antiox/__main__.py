"""`python -m antiox`."""

import sys

from antiox.cli import main

if __name__ == "__main__":
    sys.exit(main())
