"""Other coordinates than the scene's: with z up, or on a heightmap's map."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from . import _c
from ._errors import InputError, UsageError
from ._library import call, owned
from ._values import Path, choose, encode

Coordinates = Literal["scene", "z_up", "map", "degrees"]


def _map_of(opened: int) -> object:
    try:
        if opened:
            return call("fw_input_map", opened)
        cause = "only a file has a place on a map"
    except InputError as failure:
        # The library's remedies are options of the program.
        cause = str(failure).partition(";")[0]
    raise UsageError(f"{cause}; give a heightmap's file as `map`")


@contextmanager
def coordinates_of(opened: int, kind: Coordinates | None,
                   map: Path | None) -> Iterator[_c.fw_coordinates]:
    """`opened` is the fw_input whose map serves by default, or zero."""
    if kind is None:
        kind = "scene" if map is None else "map"
    number = choose("coordinates", kind, _c.FW_COORDINATES)
    on_a_map = kind in ("map", "degrees")
    if map is None:
        yield _c.fw_coordinates(number, _map_of(opened) if on_a_map else None)
    elif on_a_map:
        with owned("heightmap", call("fw_heightmap_read", encode(map), None)) as named:
            yield _c.fw_coordinates(number, named)
    else:
        raise UsageError('map is for coordinates="map" or "degrees"; leave it out')
