"""The relief bake beside SciPy's exact distance transform, on as many pixels."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from harness import Figure, Result, Row, clock, require, run_fieldwork, run_json

SIDE = 2048
RATIOS = (0.001, 0.1, 10)
RUNS = 2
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
            start = clock()
            ndimage.distance_transform_edt(mask)
            seconds.append(clock() - start)
    return min(seconds)


def check(path: Path, ratio: float, distances: NDArray[np.float32]) -> None:
    """Some texels, each against every texel."""
    baked = distances.reshape(SIDE, SIDE)
    depths = (1 - np.fromfile(path, "<u2").reshape(SIDE, SIDE) / 65535) ** 2
    steps = np.arange(SIDE) / (SIDE * ratio)
    for y, x in np.random.default_rng(2).integers(0, SIDE, (8, 2)):
        across, down = (steps - steps[x]) ** 2, (steps - steps[y]) ** 2
        expected = np.sqrt(((depths + across).min(axis=1) + down).min())
        require(abs(baked[y, x] - expected) < 1e-6,
                f"{path.stem}, ratio {ratio}: ({x}, {y}) is {baked[y, x]}, not {expected}")


def in_memory(build: Path, folder: Path, path: Path, ratio: float) -> list[float]:
    told = run_json([build / "bench" / "bench_relief", path, str(ratio), folder])
    check(path, ratio, np.fromfile(folder / "distances", np.float32))
    return list(told["seconds"])


def whole_process(build: Path, folder: Path, path: Path) -> Figure:
    ratio = RATIOS[1]
    words = ["bake", str(path), "--mode", "relief", "--ratio", str(ratio), "-o", "relief.npy"]
    seconds = [run_fieldwork(build, folder, *words).seconds for _ in range(RUNS)]
    check(path, ratio, np.load(folder / "relief.npy"))
    return Figure(f"Relief bake, {SIDE}^2, {path.stem}, R16 to NPY, whole process", seconds, "s")


def rows(build: Path, folder: Path) -> Iterator[Result]:
    for name, values in reliefs().items():
        path = folder / f"{name}.r16"
        np.rint(values * 65535).astype("<u2").tofile(path)
        peer = scipy_seconds(values)
        for ratio in RATIOS:
            ours = in_memory(build, folder, path, ratio)
            work = f"Relief bake, {SIDE}^2, {name}, ratio {ratio}"
            yield Row(work, ours, "SciPy distance_transform_edt", peer, TARGET)
        yield whole_process(build, folder, path)
