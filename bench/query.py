"""Distance queries near a large terrain, beside the same near a small one.

"Near" is read both ways. At a few cells, each point has the same amount of detail round it on both
maps. At a fixed height in metres, it is eight times as many cells from the large one.
query.c says how the terrain and the points are made.
"""

from pathlib import Path

from harness import Row, run_json

SMALL, LARGE = 256, 2048


def cpu_seconds(build: Path, side: int, near_cells: float) -> float:
    command = [str(build / "bench" / "bench_query"), str(side), str(near_cells)]
    return float(run_json(command)["cpu_seconds"])


def rows(build: Path, folder: Path) -> list[Row]:
    readings = [("3 cells", 3.0, 3.0), ("100 m", SMALL / 100, LARGE / 100)]
    return [
        Row(
            f"1,000,000 distances within {near} of a {LARGE}^2 terrain",
            cpu_seconds(build, LARGE, on_large),
            f"the same on {SMALL}^2",
            cpu_seconds(build, SMALL, on_small),
            target=3,
            at_most=True,
        )
        for near, on_small, on_large in readings
    ]
