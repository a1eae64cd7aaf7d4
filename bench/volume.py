"""The bunny's whole volume, from triangles in memory, beside libigl and OpenVDB. The bunny is not
in the repository: it is read from FIELDWORK_DATA, or else from ../shared/data."""

import os
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness import NOT_INSTALLED, Row, run_json, run_peer

SIZE = 128
OPENVDB_RUNS = 3
IGL_SCRIPT = """
import sys, time, igl, numpy
positions, triangles, points = (numpy.load(sys.argv[1])[name] for name in "vfp")
kind = igl.SIGNED_DISTANCE_TYPE_FAST_WINDING_NUMBER
start = time.process_time()
igl.signed_distance(points, positions, triangles, kind)
print(time.process_time() - start)
"""


def voxel_centres(grid: dict[str, Any]) -> NDArray[np.float64]:
    indices = np.indices(grid["size"][::-1]).reshape(3, -1)[::-1].T
    centres: NDArray[np.float64] = grid["corner"] + (indices + 0.5) * grid["voxel"]
    return np.ascontiguousarray(centres)


def openvdb_seconds(positions: NDArray[np.float64], triangles: NDArray[np.uint32],
                    grid: dict[str, Any], reach: float) -> float:
    """`reach` is the greatest distance in the grid, so the band is the narrowest that fills it."""
    vdb = import_module("pyopenvdb")
    points = ((positions - grid["corner"]) / grid["voxel"] - 0.5).astype(np.float32)
    dense = np.empty(grid["size"], np.float32)
    seconds = []
    for _ in range(OPENVDB_RUNS):
        start = time.process_time()
        level_set = vdb.FloatGrid.createLevelSetFromPolygons(
            points, triangles=triangles, halfWidth=reach / grid["voxel"])
        level_set.copyToArray(dense)
        seconds.append(time.process_time() - start)
    return min(seconds)


def rows(build: Path, folder: Path) -> list[Row]:
    data = os.environ.get("FIELDWORK_DATA", Path(__file__).resolve().parents[2] / "shared" / "data")
    bunny = Path(data) / "meshes" / "stanford-bunny.obj"
    if not bunny.exists():
        print(f"{bunny} is absent, so the volume bake is not timed", file=sys.stderr)
        return []
    doubled = run_json([build / "bench" / "bench_volume", bunny, str(2 * SIZE), folder])
    ours = run_json([build / "bench" / "bench_volume", bunny, str(SIZE), folder])
    positions = np.fromfile(folder / "positions").reshape(-1, 3)
    triangles = np.fromfile(folder / "triangles", np.uint32).reshape(-1, 3)
    reach = float(np.abs(np.fromfile(folder / "values", np.float32)).max())
    np.savez(folder / "igl.npz", v=positions, f=triangles.astype(np.int64), p=voxel_centres(ours))
    igl = run_peer(build, "igl", IGL_SCRIPT, folder / "igl.npz") or NOT_INSTALLED
    work = f"Volume bake, the bunny, {SIZE}^3"
    return [
        Row(work, ours["seconds"], "libigl signed_distance, fast winding number", igl, 10),
        Row(work, ours["seconds"], "OpenVDB, with a band that fills the grid",
            openvdb_seconds(positions, triangles, ours, reach), 3),
        Row(f"Volume bake, the bunny, {2 * SIZE}^3", doubled["seconds"], f"The same at {SIZE}^3",
            ours["seconds"], 9, at_most=True),
    ]
