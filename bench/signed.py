"""The signed bake, without its files, beside SciPy's two transforms and the edt package's sdf."""

import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from harness import NOT_INSTALLED, Row, run_json, run_peer

SIDE = 4096
SCIPY_RUNS = 2
EDT_SCRIPT = """
import sys, time, edt, numpy
inside = numpy.load(sys.argv[1])
seconds = []
for _ in range(3):
    start = time.process_time()
    edt.sdf(inside)
    seconds.append(time.process_time() - start)
print(min(seconds))
"""


def masks() -> dict[str, NDArray[np.float64]]:
    """Coverage from 0 to 1. The peers ignore the greys, and take what is above a half."""
    u = (np.arange(SIDE) + 0.5) / SIDE
    v = u[:, np.newaxis]
    waves = np.sin(41 * u + 3 * np.sin(17 * v)) * np.cos(37 * v) + 0.6 * np.sin(23 * u - 29 * v)
    slope = np.hypot(*np.gradient(waves))
    return {
        "a disc": 1.0 * (np.hypot(u - 0.5, v - 0.5) < 0.35),
        "islands": 1.0 * (waves > 0.2),
        "noise": np.rint(np.random.default_rng(1).random((SIDE, SIDE))),
        "anti-aliased islands": np.clip(0.5 + (waves - 0.2) / slope, 0, 1),
    }


def scipy_seconds(inside: NDArray[np.bool_]) -> float:
    outside = ~inside
    seconds = []
    for _ in range(SCIPY_RUNS):
        start = time.process_time()
        ndimage.distance_transform_edt(inside)
        ndimage.distance_transform_edt(outside)
        seconds.append(time.process_time() - start)
    return min(seconds)


def rows(build: Path, folder: Path) -> list[Row]:
    found = []
    for name, coverage in masks().items():
        inside = coverage > 0.5
        np.rint(coverage * 65535).astype("<u2").tofile(folder / "mask.r16")
        np.save(folder / "mask.npy", inside)
        ours = run_json([build / "bench" / "bench_signed", folder / "mask.r16"])["seconds"]
        edt = run_peer(build, "edt", EDT_SCRIPT, folder / "mask.npy") or NOT_INSTALLED
        work = f"Signed bake, {SIDE}^2, {name}"
        scipy = scipy_seconds(inside)
        found.append(Row(work, ours, "SciPy distance_transform_edt, twice", scipy, 4))
        found.append(Row(work, ours, "edt.sdf", edt, 1))
    return found
