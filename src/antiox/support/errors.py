"""The errors that a user can act on. The command line prints them without a traceback."""


class AntioxError(Exception):
    """Something that the user can put right; the message says how."""


class InputError(AntioxError, ValueError):
    """A file, parameter or option that cannot be used as given."""


class RefusedStructureError(InputError):
    """A structure for which no descriptor would mean anything."""


class MissingDataError(AntioxError):
    """A published file that is neither at hand nor downloadable."""


class DownloadsDownError(MissingDataError):
    """A download failed for a reason that would stop the next one too."""
