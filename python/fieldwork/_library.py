"""Finding the C library, and calling it."""

import ctypes
import functools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from . import _c
from ._errors import InputError, ResourceError, UsageError
from ._version import VERSION

SERIES = VERSION.rpartition(".")[0]
SONAME = f"libfieldwork.so.{SERIES}"

EXCEPTIONS = {_c.FW_ERROR["input"]: InputError, _c.FW_ERROR["usage"]: UsageError}


def _under(prefix: Path) -> Iterator[Path]:
    for pattern in ("lib*", "lib/*-linux-*"):
        yield from sorted(prefix.glob(f"{pattern}/{SONAME}"))


def _candidates() -> Iterator[Path | str]:
    if named := os.environ.get("FIELDWORK_LIBRARY"):
        yield named
        return
    package = Path(__file__).resolve().parent
    if (package.parent / "pyproject.toml").exists():
        yield from package.parent.parent.glob(f"build/{SONAME}")
    # This is PREFIX/lib/python3/dist-packages/fieldwork, or the like.
    for prefix in package.parents[3:4]:
        yield from _under(prefix)
    if program := shutil.which("fieldwork"):
        folder = Path(program).resolve().parent
        yield from folder.glob(SONAME)
        yield from _under(folder.parent)
    yield SONAME


@functools.cache
def library() -> ctypes.CDLL:
    try:
        opened = ctypes.CDLL(os.fspath(next(_candidates())))
        for name, (result, *arguments) in _c.FUNCTIONS.items():
            function = getattr(opened, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as cause:
        raise ResourceError(f"cannot load the C library ({cause}); install fieldwork {SERIES}, or "
                            f"set FIELDWORK_LIBRARY to its {SONAME}") from None
    version = opened.fw_version().decode()
    if version.rpartition(".")[0] != SERIES:
        raise ResourceError(f"the C library is version {version} and this package is {VERSION}; "
                            "install both from one release")
    return opened


def call(name: str, *arguments: Any) -> Any:
    """Calls a function that takes an error last, and raises that if it fails."""
    error = _c.fw_error()
    result = getattr(library(), name)(*arguments, error)
    if not result:
        raise EXCEPTIONS.get(error.status, ResourceError)(error.message.decode(errors="replace"))
    return result


@contextmanager
def owned(noun: str, pointer: Any) -> Iterator[Any]:
    """Calls fw_NOUN_destroy() at the end."""
    try:
        yield pointer
    finally:
        getattr(library(), f"fw_{noun}_destroy")(pointer)
