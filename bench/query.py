"""Distance queries on a terrain: beside libigl's tree over the same triangles, and a large map
beside a small one. query.c says how the terrain and the points are made.

Between maps, "near" is read both ways. At a few cells, each point has the same amount of detail
round it on both. At a fixed height in metres, it is eight times as many cells from the large one.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Union

import numpy as np

from harness import (NOT_INSTALLED, Figure, Plot, Result, Row, data_file, on_card, run_fieldwork,
                     run_json, run_peer)

SIDES = (256, 1024, 2048)
BESIDE_IGL = 512
RUNS = 3
HEIGHTS = {"3 cells": 3, "200 cells": 200}
IGL_SCRIPT = """
import json, sys, time, igl, numpy as np
job = json.loads(sys.argv[1])
clock = time.perf_counter if job["wall"] else time.process_time
(columns, rows), cell = job["size"], job["cell"]
heights = np.fromfile(job["folders"][0] + "/heights", np.float32)
z, x = np.divmod(np.arange(rows * columns), columns)
v = np.column_stack([x * cell[0], heights, z * cell[1]])
nw = np.flatnonzero((x < columns - 1) & (z < rows - 1))
se = nw + columns + 1
f = np.column_stack([nw, se, nw + 1, nw, nw + columns, se]).reshape(-1, 3)
f = np.ascontiguousarray(f[np.isfinite(heights)[f].all(axis=1)])
start = clock()
tree = igl.AABB()
tree.init(v, f)
found = {"build": clock() - start, "queries": [], "errors": []}
for folder, share in zip(job["folders"], job["shares"]):
    p = np.column_stack([np.fromfile(f"{folder}/{axis}") for axis in "xyz"])
    cubes = ((p - p.min(axis=0)) * (1023 / np.ptp(p, axis=0).max())).astype(np.int64)
    morton = sum((cubes[:, i % 3] >> i // 3 & 1) << i for i in range(30))
    runs = np.argsort(morton).reshape(-1, 250)
    ours = np.abs(np.fromfile(folder + "/distance"))
    seconds = []
    for turn in range(job["runs"]):
        chosen = runs[turn::share].ravel()
        points = p[chosen]
        start = clock()
        squares = tree.squared_distance(v, f, points)[0]
        seconds.append((clock() - start) * len(p) / len(chosen))
        gap = np.abs(np.sqrt(squares) - ours[chosen]) / (ours[chosen] + cell[0])
        found["errors"].append(float(gap.max()))
    found["queries"].append(seconds)
print(json.dumps(found))
"""
IGL_SHARES = (10, 100)
"""For each height, libigl takes one in so many runs of neighbouring points in a turn."""
MOST_ERROR = 5e-6
"""Of the distance plus a cell."""


def measure(build: Path, terrain: Union[int, Path], cells: float, *folder: Path) -> Any:
    return run_json([build / "bench" / "bench_query", str(terrain), str(cells), str(RUNS), *folder])


def each(measured: Any, figure: str = "seconds") -> list[float]:
    return [run[figure] for run in measured["runs"]]


def beside_igl(build: Path, folder: Path, terrain: Union[int, Path], name: str) -> Iterator[Result]:
    folders = [folder / str(cells) for cells in HEIGHTS.values()]
    for made in folders:
        made.mkdir(exist_ok=True)
    ours = [measure(build, terrain, cells, to) for cells, to in zip(HEIGHTS.values(), folders)]
    job = {**ours[0], "folders": list(map(str, folders)), "shares": IGL_SHARES, "runs": RUNS,
           "wall": on_card()}
    igl = run_peer(build, "igl", IGL_SCRIPT, json.dumps(job))
    if igl and not all(error <= MOST_ERROR for error in igl["errors"]):
        raise RuntimeError(f"on {name}, libigl's distances differ by {igl['errors']} of their size")
    for i, height in enumerate(HEIGHTS):
        yield Row(f"1,000,000 distances within {height} of {name}", each(ours[i]),
                  "libigl AABB, queries alone", igl["queries"][i] if igl else NOT_INSTALLED, 5)
    yield Row(f"Of which the hierarchy of {name}", each(ours[0], "build"), "libigl AABB, its build",
              igl["build"] if igl else NOT_INSTALLED, None)


def whole_process(build: Path, folder: Path, terrain: Path) -> Figure:
    """For the near points that beside_igl() left."""
    points = np.column_stack([np.fromfile(folder / "3" / axis) for axis in "xyz"])
    text = "x,y,z\n" + "%.3f,%.3f,%.3f\n" * len(points) % tuple(points.ravel().tolist())
    (folder / "points.csv").write_text(text)
    words = ["query", str(terrain), "--points", "points.csv", "-o", "answers.csv"]
    return Figure("The near ones there, CSV to CSV, whole process",
                  [run_fieldwork(build, folder, *words).seconds for _ in range(RUNS)], "s")


def rows(build: Path, folder: Path) -> Iterator[Result]:
    yield from beside_igl(build, folder, BESIDE_IGL, f"a {BESIDE_IGL}^2 fractal")
    real = data_file("terrain/white_mountains_utm.tif")
    if real:
        yield from beside_igl(build, folder, real, "the White Mountains")
        yield whole_process(build, folder, real)
    series = {
        "3 cells": {side: each(measure(build, side, 3)) for side in SIDES},
        "100 m": {side: each(measure(build, side, side / 100)) for side in SIDES},
    }
    for near, line in series.items():
        yield Row(f"1,000,000 distances within {near} of a {SIDES[-1]}^2 fractal", line[SIDES[-1]],
                  f"the same on {SIDES[0]}^2", line[SIDES[0]], 3, at_most=True)
    yield Plot("query", "1,000,000 distances to a terrain", "samples a side", "seconds",
               {f"within {near}": line for near, line in series.items()})
