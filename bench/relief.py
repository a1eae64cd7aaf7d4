"""The relief bake beside SciPy's exact distance transform, on as many pixels."""

import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from harness import Row, run_json

SIDE = 2048
RATIOS = (0.001, 0.1, 10)
RUNS = 3
TARGET = 1.5


def reliefs() -> dict[str, NDArray[np.float64]]:
    """Values from 0 to 1. Noise hides most parabolas of the envelope, and hills keep most."""
    u = np.arange(SIDE) / SIDE
    v = u[:, np.newaxis]
    return {
        "rough": np.random.default_rng(1).random((SIDE, SIDE)),
        "smooth": 0.5 + 0.25 * np.sin(19 * u) * np.cos(13 * v) + 0.25 * np.sin(7 * u + 5 * v),
    }


def scipy_seconds(values: NDArray[np.float64]) -> float:
    """SciPy takes a mask, so it gets the relief cut at two heights, and keeps its best time."""
    seconds = []
    for share in (0.5, 0.999):
        mask = values < np.quantile(values, share)
        for _ in range(RUNS):
            start = time.process_time()
            ndimage.distance_transform_edt(mask)
            seconds.append(time.process_time() - start)
    return min(seconds)


def rows(build: Path, folder: Path) -> list[Row]:
    found = []
    for name, values in reliefs().items():
        path = folder / f"{name}.r16"
        np.rint(values * 65535).astype("<u2").tofile(path)
        peer = scipy_seconds(values)
        for ratio in RATIOS:
            timed = run_json([build / "bench" / "bench_relief", path, str(ratio)])
            ours = timed["cpu_seconds" if timed["software"] else "seconds"]
            work = f"Relief bake, {SIDE}^2, {name}, ratio {ratio}"
            found.append(Row(work, ours, "SciPy distance_transform_edt", peer, TARGET))
    return found
