"""`python -m antiox`."""

import sys

from antiox.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
