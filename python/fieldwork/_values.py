"""Python's values as the library's arguments."""

import ctypes
import os
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _c
from ._arrays import shaped
from ._errors import UsageError
from ._library import call

Path = str | os.PathLike[str]
Value = ArrayLike | os.PathLike[str]
Params = Mapping[str, Value]

SEQUENCES = (list, tuple, np.ndarray)


def encode(text: Path) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise UsageError(f"{text!r} holds a NUL; remove it")
    return encoded


def choose(name: str, word: str, choices: Mapping[str, int]) -> int:
    if word not in choices:
        raise UsageError(f"{name} is {word!r}; give one of {', '.join(choices)}")
    return choices[word]


def positive(name: str, number: float | None) -> Any:
    """None becomes zero, which C takes for the default."""
    if number is not None and not 0 < number < 2**31:
        raise UsageError(f"{name} is {number}; give a number above 0 and below 2^31")
    return number or 0


def vector(name: str, given: ArrayLike) -> Any:
    return _c.Vector(*shaped(name, given, 3).tolist())


def box(bounds: ArrayLike) -> _c.fw_box:
    low, high = shaped("bounds", bounds, 2, 3).tolist()
    if not np.less(low, high).all():
        raise UsageError(f"bounds are {low} to {high}; give the least corner, then the greatest")
    return _c.fw_box(_c.Vector(*low), _c.Vector(*high))


def spell(value: Value) -> bytes:
    """As it would follow `-D name=`."""
    if isinstance(value, (str, os.PathLike)):
        return encode(value)
    return ",".join(str(part) for part in np.ravel(value).tolist()).encode()


def _list(values: Any, keep: list[object]) -> _c.fw_value:
    keep.append(items := (_c.fw_value * len(values))(*(_item(each, keep) for each in values)))
    return _c.fw_value(_c.FW_TYPE["list"], list=_c.ValueList(ctypes.addressof(items), len(items)))


def _item(value: Any, keep: list[object]) -> _c.fw_value:
    """As in a script, two or three numbers are a vector."""
    if isinstance(value, str):
        keep.append(text := encode(value))
        return _c.fw_value(_c.FW_TYPE["text"], text=text)
    if not isinstance(value, SEQUENCES):
        return _c.fw_value(_c.FW_TYPE["number"], number=float(value))
    if len(value) in (2, 3) and all(isinstance(part, Real) for part in value):
        return _c.fw_value(_c.FW_TYPE["vector"], vector=_c.Vector(*value))
    return _list(value, keep)


def convert(params: int, name: str, value: Value, keep: list[object]) -> _c.fw_value:
    """A value for one of the declared `params`. It points into what `keep` is given."""
    param = call("fw_params_find", params, encode(name))
    if param[0].type == _c.FW_TYPE["list"] and isinstance(value, SEQUENCES):
        return _list(value, keep)
    keep.append(text := spell(value))
    parsed = _c.fw_value()
    call("fw_param_parse", param, text, ctypes.byref(parsed))
    return parsed
