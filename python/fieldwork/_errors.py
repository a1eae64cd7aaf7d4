"""One exception for each fw_status."""


class Error(Exception):
    """Any failure of the library. The message says what is wrong, and what to do."""


class InputError(Error):
    """A file or its data is wrong, or past a limit."""


class UsageError(Error, ValueError):
    """A name or a value that the caller chose is wrong."""


class ResourceError(Error):
    """Memory, the disk or the OpenGL driver failed, or the C library is missing."""
