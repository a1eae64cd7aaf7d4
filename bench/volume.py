"""The bunny's whole volume, from triangles in memory, beside libigl and OpenVDB."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness import (NOT_INSTALLED, Figure, Plot, Result, Row, clock, data_file, on_card,
                     program_seconds, require, run_fieldwork, run_json, run_peer)

SIZE = 128
RUNS = {32: 3, 64: 3, 2 * SIZE: 1, SIZE: 5}
"""The peers take what the last size leaves."""
OPENVDB_RUNS = 2
MOST_ERROR_VOXELS = 0.021
IGL_STRIDE = 4
IGL_SCRIPT = """
import json, sys, time, igl, numpy
positions, triangles, points = (numpy.load(sys.argv[1] + "/igl.npz")[name] for name in "vfp")
clock = getattr(time, sys.argv[2])
seconds = []
for asked in points[:1], points:
    start = clock()
    found = igl.signed_distance(asked, positions, triangles,
                                igl.SIGNED_DISTANCE_TYPE_FAST_WINDING_NUMBER)
    seconds.append(clock() - start)
size = numpy.linalg.norm(points - found[2], axis=1)
numpy.save(sys.argv[1] + "/igl.npy", numpy.copysign(size, found[0]))
print(json.dumps(seconds))
"""


def igl_seconds(build: Path, folder: Path, mesh: Any, grid: Any, values: Any) -> float:
    """It takes every few layers. Its trees' build, timed on one point, is then counted once."""
    indices = np.indices(values.shape)[::-1, ::IGL_STRIDE].reshape(3, -1).T
    points = np.ascontiguousarray(grid["corner"] + (indices + 0.5) * grid["voxel"])
    np.savez(folder / "igl.npz", v=mesh[0], f=mesh[1].astype(np.int64), p=points)
    seconds = run_peer(build, "igl", IGL_SCRIPT, folder,
                       "perf_counter" if on_card() else "process_time")
    if not seconds:
        return NOT_INSTALLED
    ours, theirs = values[::IGL_STRIDE].ravel(), np.load(folder / "igl.npy") / grid["voxel"]
    gap = np.abs(np.abs(ours) - np.abs(theirs)).max()
    # Across the holes in the bunny's base, both sides' winding numbers are estimates near a half.
    opposed = np.mean((ours * theirs < 0) & (np.abs(ours) > MOST_ERROR_VOXELS))
    require(gap <= MOST_ERROR_VOXELS and opposed <= 1e-4,
            f"libigl differs by {gap} voxels, and in the sign of {opposed} of them")
    return float(seconds[0] + (seconds[1] - seconds[0]) * values.size / len(points))


def openvdb_seconds(mesh: Any, grid: Any, values: NDArray[np.float32]) -> list[float]:
    """Its band is the narrowest that fills the grid."""
    if not find_spec("pyopenvdb"):
        return [NOT_INSTALLED]
    vdb = import_module("pyopenvdb")
    points = ((mesh[0] - grid["corner"]) / grid["voxel"] - 0.5).astype(np.float32)
    dense = np.empty(grid["size"], np.float32)
    reach = float(np.abs(values).max())
    seconds = []
    for _ in range(OPENVDB_RUNS):
        start = clock()
        level_set = vdb.FloatGrid.createLevelSetFromPolygons(points, triangles=mesh[1],
                                                             halfWidth=reach)
        level_set.copyToArray(dense)
        seconds.append(clock() - start)
    # Its outside floods in through the holes, and it only estimates far distances.
    gaps = np.abs(np.abs(values) - np.abs(dense.T))
    require(gaps.mean() < 0.05 and gaps.max() < 2,
            f"OpenVDB differs by {gaps.mean()} voxels on average, and by up to {gaps.max()}")
    return seconds


def rows(build: Path, folder: Path) -> Iterator[Result]:
    bunny = data_file("meshes/stanford-bunny.obj")
    if not bunny:
        return
    ours = {}
    for size, runs in RUNS.items():
        grid = run_json([build / "bench" / "bench_volume", bunny, str(size), str(runs), folder])
        ours[size] = [program_seconds(run) for run in grid["runs"]]
    mesh = (np.fromfile(folder / "positions").reshape(-1, 3),
            np.fromfile(folder / "triangles", np.uint32).reshape(-1, 3))
    values = np.fromfile(folder / "values", np.float32).reshape(grid["size"][::-1]) / grid["voxel"]
    work = f"Volume bake, the bunny, {SIZE}^3"
    yield Row(work, ours[SIZE], "libigl signed_distance, fast winding number",
              igl_seconds(build, folder, mesh, grid, values), 30)
    yield Row(work, ours[SIZE], "OpenVDB, with a band that fills the grid",
              openvdb_seconds(mesh, grid, values), 10)
    yield Row(f"Volume bake, the bunny, {2 * SIZE}^3", ours[2 * SIZE], f"the same at {SIZE}^3",
              ours[SIZE], 9, at_most=True)
    words = ["bake", str(bunny), "--mode", "volume", "--size", str(SIZE), "-o", "bunny.npy"]
    yield Figure(f"{work}, OBJ to NPY, whole process",
                 [run_fieldwork(build, folder, *words).seconds for _ in range(3)], "s")
    yield Plot("volume", "The bunny's whole volume", "voxels on the longest side", "seconds",
               {"fieldwork": dict(sorted(ours.items()))})
