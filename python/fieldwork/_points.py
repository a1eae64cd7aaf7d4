"""Points against a field, and the points that a script places."""

from ctypes import byref
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._arrays import Doubles, Table, as_table, for_each_row, numbers, read_table, shaped, split
from ._coordinates import Coordinates, coordinates_of
from ._errors import UsageError
from ._field import Input, as_field, input_params
from ._library import call, library, owned
from ._thread import NOTES, gpu, on_worker
from ._values import Params, Path, choose, encode

Target = Literal["none", "unity", "unreal", "godot", "blender"]


@dataclass(frozen=True)
class Answers:
    """A row for each point. `distance` is that of the point as given; `position` and `normal` are
    where it ends. `hit` is None unless the points move, and `fits` unless there is a clearance."""

    distance: Doubles
    position: Doubles
    normal: Doubles
    hit: NDArray[np.bool_] | None
    fits: NDArray[np.bool_] | None


@on_worker
def query(source: Input, points: ArrayLike,
          op: Literal["distance", "project", "drop", "ray"] = "distance", *,
          direction: ArrayLike | None = None, clearance: float | None = None,
          exact: bool = False, coordinates: Coordinates | None = None,
          map: Path | None = None) -> Answers:
    """Measures (n, 3) points, or moves them to the nearest surface, straight down onto it, or along
    a `direction`, which is one for all or one for each. A miss stays where it was.

    `clearance` is the radius of a ball that has to fit. `exact` finds Euclidean distances also in
    blends and warps, whose values understate.

    With `coordinates` other than the scene's, x is east, y north and z up, and a drop may be given
    (n, 2) points. `map` names the heightmap that they are on, by default the source's own."""
    params = _c.fw_query_params(choose("op", op, _c.FW_QUERY), exact, clearance is not None,
                                clearance or 0, notes=NOTES)
    if (op == "ray") != (direction is not None):
        raise UsageError('op="ray" and direction go together; give both or neither')
    field = as_field(source, top_only=True)
    with coordinates_of(field._input, coordinates, map) as system:
        positions = numbers("points", points)
        flat = op == "drop" and system.kind != 0 and positions.shape[-1:] == (2,)
        columns = split("x y z", shaped("points", positions, "n", 2 if flat else 3))
        if direction is not None:
            columns |= split("dx dy dz", for_each_row("direction", direction, len(positions), 3))
        with as_table(columns) as table:
            answers = call("fw_query_in", gpu(), field._pointer(), table, system, byref(params))
    with owned("table", answers):
        found = read_table(answers)
    hit, fits = (found[key].astype(np.bool_) if key in found else None for key in ("hit", "fits"))
    return Answers(found["distance"], np.column_stack([found[axis] for axis in "xyz"]),
                   np.column_stack([found["n" + axis] for axis in "xyz"]), hit, fits)


@on_worker
def place(recipe: Path, params: Params | None = None, *, time: float = 0, seed: int = 0,
          target: Target = "none", coordinates: Coordinates | None = None,
          map: Path | None = None) -> Table:
    """The points or the biome that a script returns, or those of a file, as an array for each
    column. `params` are what `-D` sets, and `target` gives an engine's axes and units.
    `coordinates` and `map` are as for query()."""
    engine = choose("target", target, _c.FW_TARGET)
    how = input_params(params, time=time, seed=seed, tables=_c.FW_TABLES["only"])
    with owned("input", call("fw_input_open", encode(recipe), byref(how))) as opened:
        whole = call("fw_input_table", opened)
        with coordinates_of(opened, coordinates, map) as system:
            if engine and system.kind:
                raise UsageError("target and coordinates each set the axes; give one")
            table = (call("fw_table_from_scene", whole, system) if system.kind
                     else call("fw_table_to_target", whole, engine))
        with owned("table", table):
            columns = read_table(table)
        if group := library().fw_input_group(opened):
            rows = [library().fw_table_rows(each) for each in group[0].tables[:group[0].count]]
            columns.setdefault("part", np.repeat(np.arange(len(rows)), rows))
    return columns
