"""Arrays to and from the library's tables and images. Each way is one copy."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._errors import UsageError
from ._library import call, library, owned

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Table = dict[str, NDArray[Any]]

DTYPES = {_c.FW_COLUMN["integer"]: np.int64, _c.FW_COLUMN["boolean"]: np.bool_}


def numbers(name: str, given: ArrayLike) -> NDArray[Any]:
    """What is masked becomes NaN, which is no data."""
    try:
        array = np.asanyarray(given)
    except ValueError as cause:
        raise UsageError(f"{name} is not an array ({cause}); give rows of one length") from None
    if array.dtype.kind not in "biuf":
        raise UsageError(f"{name} holds {array.dtype}; give real numbers")
    if isinstance(array, np.ma.MaskedArray) and array.mask.any():
        return np.where(array.mask, np.nan, np.asarray(array))
    return np.asarray(array)


def shaped(name: str, given: ArrayLike, *shape: int | str) -> NDArray[Any]:
    """A side that is a word may have any length."""
    array = numbers(name, given)
    if array.ndim != len(shape) or any(
            isinstance(side, int) and side != length for side, length in zip(shape, array.shape)):
        raise UsageError(f"{name} has the shape {array.shape}; give one of "
                         f"({', '.join(map(str, shape))})")
    if array.ndim > 0 and max(array.shape) >= 2**31:
        raise UsageError(f"{name} has the shape {array.shape}; give a smaller one")
    return array


def for_each_row(name: str, given: ArrayLike, rows: int, *parts: int) -> NDArray[Any]:
    """One value serves every row."""
    array = numbers(name, given)
    if array.shape == parts:
        return np.broadcast_to(array, (rows, *parts))
    return shaped(name, array, rows, *parts)


def from_zero_to_one(array: NDArray[Any]) -> NDArray[Any]:
    """Bytes and 16-bit words span their range as in a PNG, unless they are only 0 and 1."""
    if array.dtype.kind == "u" and array.itemsize <= 2 and array.max(initial=0) > 1:
        return array / np.float32(np.iinfo(array.dtype).max)
    return array


def view(pointer: Any, *shape: int) -> NDArray[Any]:
    """The library's own memory, which must outlive the result."""
    if 0 in shape:
        return np.empty(shape, pointer._type_)
    return np.ctypeslib.as_array(pointer, shape)


def split(names: str, vectors: NDArray[Any]) -> Table:
    return dict(zip(names.split(), vectors.T))


@contextmanager
def as_table(columns: Mapping[str, NDArray[Any]]) -> Iterator[int]:
    rows = len(next(iter(columns.values())))
    with owned("table", call("fw_table_create", rows)) as table:
        for name, values in columns.items():
            room = call("fw_table_set_numbers", table, name.encode(), _c.FW_COLUMN["float64"])
            view(room, rows)[:] = values
        yield table


def _read_column(table: int, index: int, name: bytes) -> NDArray[Any]:
    c = library()
    rows = c.fw_table_rows(table)
    kind = c.fw_table_column_type(table, index)
    if kind == _c.FW_COLUMN["text"]:
        return np.array([c.fw_table_text(table, index, row).decode(errors="replace")
                         for row in range(rows)], dtype=np.str_)
    finite = c.fw_table_numbers(table, index, None)
    if finite or rows == 0:
        return view(finite, rows).astype(DTYPES.get(kind, np.float64))
    with owned("attribute", call("fw_table_get", table, name)) as attribute:
        return view(c.fw_attribute_values(attribute, 0), rows).copy()


def read_table(table: int) -> Table:
    c = library()
    names = [c.fw_table_column_name(table, index) for index in range(c.fw_table_columns(table))]
    return {name.decode(errors="replace"): _read_column(table, index, name)
            for index, name in enumerate(names)}


def make_image(name: str, given: ArrayLike) -> Any:
    """One channel, which the caller destroys."""
    values = from_zero_to_one(shaped(name, given, "rows", "columns"))
    image = call("fw_image_create", values.shape[1], values.shape[0], 1)
    view(image[0].pixels, *values.shape)[:] = values
    return image


def take_image(pointer: Any) -> Floats:
    """Destroys the image. One channel gets no axis of its own."""
    with owned("image", pointer):
        image = pointer[0]
        channels = [image.channels] if image.channels > 1 else []
        return view(image.pixels, image.height, image.width, *channels).copy()
