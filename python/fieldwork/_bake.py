"""Distance textures, volumes and meshes."""

import os
from ctypes import byref
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._arrays import Doubles, Floats, from_zero_to_one, make_image, numbers, take_image, view
from ._errors import UsageError
from ._field import Input, as_field, input_params
from ._library import call, library, owned
from ._thread import NOTES, PROGRESS, gpu, on_worker
from ._values import Path, box, choose, encode, positive

Channel = Literal["auto", "alpha", "brightness", "red", "green", "blue"]
ROUNDING = 1e-6


@dataclass(frozen=True)
class Volume:
    """values[k, j, i] is the distance at corner + (i + 0.5, j + 0.5, k + 0.5) * voxel."""

    values: Floats
    corner: Doubles
    voxel: float


@dataclass(frozen=True)
class Mesh:
    """Each array is (n, 3). Colours are linear light, and None for a field that has none."""

    vertices: Doubles
    triangles: NDArray[np.uint32]
    normals: Floats
    colours: Floats | None


@on_worker
def bake_signed(mask: ArrayLike | Path, *, threshold: float = 0.5, invert: bool = False,
                wrap: bool = False, padding: int = 0, size: int | None = None,
                channel: Channel = "auto") -> Floats:
    """The distance in texels to the edge of a (rows, columns) mask, or of a `channel` of an image
    file. Above `threshold` is inside. `size` is the result's longer side, padding included."""
    level = _c.fw_threshold(True, threshold)
    params = _c.fw_signed_params(level, invert, wrap, padding=padding, size=positive("size", size),
                                 notes=NOTES, progress=PROGRESS)
    how = _c.fw_mask_read_params(choose("channel", channel, _c.FW_CHANNEL), level, NOTES)
    image = (call("fw_mask_read", encode(mask), byref(how), None)
             if isinstance(mask, (str, os.PathLike)) else make_image("mask", mask))
    with owned("image", image):
        return take_image(call("fw_bake_signed", gpu(), image, byref(params)))


def _unit(heights: ArrayLike) -> NDArray[Any]:
    values = from_zero_to_one(numbers("heights", heights))
    beyond = values[np.abs(values - 0.5) > 0.5 + ROUNDING]
    if beyond.size:
        raise UsageError(f"heights holds {beyond[0]}; scale them to run from 0 to 1")
    return values


@on_worker
def bake_relief(heights: ArrayLike | Path, *, ratio: float = 0.1, depth: bool = False,
                wrap: bool = False) -> Floats:
    """The distance from the top plane to a relief, in units of its height. `heights` is (rows,
    columns) from 0 to 1, or a file. `ratio` is the relief's height over its longer side."""
    params = _c.fw_relief_params(positive("ratio", ratio), depth, wrap, notes=NOTES)
    image = (call("fw_input_read_values", encode(heights), byref(input_params(None)))
             if isinstance(heights, (str, os.PathLike)) else make_image("heights", _unit(heights)))
    with owned("image", image):
        return take_image(call("fw_bake_relief", gpu(), image, byref(params)))


@on_worker
def bake_volume(source: Input, size: int = 128, *, bounds: ArrayLike | None = None,
                raw: bool = False) -> Volume:
    """Euclidean distances on a grid with `size` voxels along its longest side, or with `raw` the
    field's own values. `bounds` is the least and the greatest corner."""
    field = as_field(source, top_only=True)
    params = _c.fw_volume_params(raw=raw, notes=NOTES, progress=PROGRESS)
    grid = params.grid
    call("fw_bake_grid", field._pointer(), positive("size", size),
         None if bounds is None else byref(box(bounds)), byref(grid))
    values = np.empty(grid.size[::-1], np.float32)
    volume = _c.fw_volume(grid, np.ctypeslib.as_ctypes(values.ravel()))
    call("fw_bake_volume", gpu(), field._pointer(), byref(params),
         library().fw_volume_sink(byref(volume)))
    return Volume(values, np.array(grid.corner), grid.voxel)


@on_worker
def bake_mesh(source: Input, size: int | None = None, *, voxel: float | None = None,
              bounds: ArrayLike | None = None, open: bool = False) -> Mesh:
    """The surface, with `size` cells along the longest side (128), or with cells of `voxel` metres.
    It is closed and manifold, unless `open` leaves holes where `bounds` crop it."""
    if size is not None and voxel is not None:
        raise UsageError("size and voxel both set the detail; leave one out")
    field = as_field(source, top_only=bounds is not None)
    params = _c.fw_extract_params(_c.fw_box() if bounds is None else box(bounds),
                                  positive("size", size), positive("voxel", voxel), open,
                                  progress=PROGRESS)
    with owned("mesh", call("fw_field_extract", gpu(), field._pointer(), byref(params))) as made:
        mesh, count = made[0], made[0].vertex_count
        return Mesh(view(mesh.positions, count, 3).copy(),
                    view(mesh.triangles, mesh.triangle_count, 3).copy(),
                    view(mesh.normals, count, 3).copy(),
                    view(mesh.colours, count, 3).copy() if mesh.colours else None)
