"""Fields, from files, scripts, arrays and each other."""

import ctypes
import itertools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _c
from ._arrays import Doubles, as_table, for_each_row, from_zero_to_one, shaped, split, view
from ._errors import UsageError
from ._library import call, library, owned
from ._thread import GPU_SOURCE, NOTES, PRINTS, PROGRESS, destroy_with, on_worker
from ._values import Params, Path, Value, convert, encode, positive, spell


class Field:
    """A signed distance field. load(), spheres(), heightmap(), mesh() and node() make one."""

    def __init__(self, *, field: int = 0, input: int = 0, borrowed: object = None) -> None:
        if not field and not input:
            raise UsageError("Field() is not called directly; use load(), spheres() or node()")
        self._field, self._input, self._borrowed = field, input, borrowed
        destroy_with(self, "input" if input else "field", input or field)

    def __reduce__(self) -> Any:
        raise UsageError("a Field cannot be copied or pickled; share it, or make it again")

    def _pointer(self) -> int:
        return self._field or int(library().fw_input_field(self._input))

    @on_worker
    def _box(self) -> Any:
        return library().fw_field_bounds(self._pointer())

    @property
    def bounds(self) -> Doubles:
        """The least and the greatest corner of a box that holds it. Sides may be infinite."""
        box = self._box()
        return np.array([box.min, box.max])

    @on_worker
    def set_time(self, seconds: float) -> None:
        """Moves a script or a sequence to a time. Nodes that were made of it stay as they were."""
        if self._input:
            call("fw_input_set_time", self._input, seconds)


Input = Field | Path


def input_params(params: Params | None, **members: Any) -> _c.fw_input_params:
    words = [encode(name) + b"=" + spell(value) for name, value in (params or {}).items()]
    return _c.fw_input_params(settings=(ctypes.c_char_p * (len(words) + 1))(*words), notes=NOTES,
                              prints=PRINTS, gpu=GPU_SOURCE, progress=PROGRESS, **members)


def _open(path: Path, params: Params | None, **members: Any) -> Field:
    how = input_params(params, **members)
    return Field(input=call("fw_input_open", encode(path), ctypes.byref(how)), borrowed=how)


def as_field(source: Input, **members: Any) -> Field:
    return source if isinstance(source, Field) else _open(source, None, **members)


@on_worker
def load(path: Path, params: Params | None = None, *, time: float = 0, fps: float | None = None,
         seed: int = 0, solid: bool = True) -> Field:
    """Opens any input of the program: a script, a shader, spheres, a heightmap, a mesh or a volume.

    `params` are what `-D` sets. Without `solid`, a heightmap is its top alone, with no sides."""
    return _open(path, params, time=time, fps=positive("fps", fps), seed=seed, top_only=not solid)


def _declared_params(name: str) -> int | None:
    nodes = itertools.takewhile(bool, map(library().fw_node_at, itertools.count()))
    return next((each[0].params for each in nodes if each[0].name == encode(name)), None)


def _make(name: str, children: tuple[Field, ...], params: Params, *data: _c.fw_arg) -> Field:
    keep: list[object] = []
    declared = _declared_params(name)
    # For a name that no node has, the library's own message suggests the nearest.
    args = [*data] + [_c.fw_arg(encode(key), convert(declared, key, value, keep))
                      for key, value in params.items() if declared and value is not None]
    pointers = (ctypes.c_void_p * len(children))(*(child._pointer() for child in children))
    return Field(field=call("fw_field_combine", encode(name), pointers, len(children),
                            (_c.fw_arg * (len(args) + 1))(*args), ctypes.byref(NOTES)))


def _data(name: str, kind: str, pointer: Any) -> _c.fw_arg:
    address = ctypes.cast(pointer, ctypes.c_void_p)
    return _c.fw_arg(name.encode(), _c.fw_value(_c.FW_TYPE[kind], table=address))


@on_worker
def node(name: str, /, *children: Input, **params: Value) -> Field:
    """Any node that `fieldwork help` lists, as in node("smooth_union", a, b, blend=0.2)."""
    return _make(name, tuple(map(as_field, children)), params)


@on_worker
def spheres(centres: ArrayLike, radius: ArrayLike | None = None, colour: ArrayLike | None = None,
            **params: Value) -> Field:
    """Blended spheres at (n, 3) centres. `radius`, and `colour` in sRGB from 0 to 1, are one for
    all or one for each. `params` are those of the node `blobs`, such as `blend`."""
    positions = shaped("centres", centres, "n", 3)
    columns = split("x y z", positions)
    if radius is not None:
        columns["radius"] = for_each_row("radius", radius, len(positions))
    if colour is not None:
        colours = from_zero_to_one(for_each_row("colour", colour, len(positions), 3))
        columns |= split("red green blue", colours)
    with as_table(columns) as table:
        return _make("blobs", (), params, _data("points", "table", table))


@on_worker
def heightmap(heights: ArrayLike, cell: ArrayLike = 1, **params: Value) -> Field:
    """Terrain from (rows, columns) heights in metres, north first, with NaN for no data.

    heights[row, column] lies at x = column * cell, z = row * cell; `cell` may be a pair, for x and
    z. `params` are those of the node `heightmap`: solid=False makes it the top alone."""
    grid = shaped("heights", heights, "rows", "columns")
    cells = for_each_row("cell", cell, 2).tolist()
    with owned("heightmap", call("fw_heightmap_create", grid.shape[1], grid.shape[0])) as made:
        made[0].cell_x, made[0].cell_z = cells
        view(made[0].heights, *grid.shape)[:] = grid
        return _make("heightmap", (), params, _data("map", "heightmap", made))


@on_worker
def mesh(vertices: ArrayLike, triangles: ArrayLike, **params: Value) -> Field:
    """A solid from (n, 3) vertices and (m, 3) indices, anticlockwise as seen from outside."""
    positions = shaped("vertices", vertices, "n", 3)
    corners = shaped("triangles", triangles, "m", 3)
    if corners.dtype.kind not in "iu" or ((corners < 0) | (corners >= len(positions))).any():
        raise UsageError("triangles holds what is no vertex's index; give integers from 0 to "
                         f"{len(positions) - 1}")
    with owned("mesh", call("fw_mesh_create", len(positions), len(corners))) as made:
        view(made[0].positions, *positions.shape)[:] = positions
        view(made[0].triangles, *corners.shape)[:] = corners
        return _make("mesh", (), params, _data("mesh", "mesh", made))
