"""The signed bake beside OpenCV's and SciPy's exact transforms, each run twice, and edt's sdf."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from harness import (NOT_INSTALLED, Plot, Result, Row, clock, data_file, on_card, peer_threads,
                     require, run_fieldwork, run_json, run_peer, take_turns)

Greys = NDArray[np.uint16]
SIDE = 4096
SMALLER_SIDES = (512, 1024, 2048)
TURNS = 3
WHITE = 65535
RANGE_TEXELS = 16
OPENCV = "OpenCV distanceTransform, precise, twice"
EDT_SCRIPT = """
import sys, time, edt, numpy
inside = numpy.fromfile(sys.argv[1], "<u2").reshape(int(sys.argv[2]), -1) > 32767
clock = getattr(time, sys.argv[3])
start = clock()
distances = edt.sdf(inside, parallel=int(sys.argv[4]))
print(clock() - start)
numpy.save(sys.argv[5], distances)
"""
cv2: Any = import_module("cv2") if find_spec("cv2") else None


def to_greys(coverage: Any) -> Greys:
    greys: Greys = np.rint(np.clip(coverage, 0, 1) * np.float32(WHITE)).astype("<u2")
    return greys


def waves(side: int) -> Any:
    u = (np.arange(side, dtype=np.float32) + 0.5) / side
    v = u[:, np.newaxis]
    return np.sin(41 * u + 3 * np.sin(17 * v)) * np.cos(37 * v) + 0.6 * np.sin(23 * u - 29 * v) - .2


def made_masks() -> Iterator[tuple[str, Greys]]:
    u = (np.arange(SIDE, dtype=np.float32) + 0.5) / SIDE - 0.5
    land = waves(SIDE)
    yield "a disc", to_greys(np.hypot(u, u[:, np.newaxis]) < 0.35)
    yield "islands", to_greys(land > 0)
    yield "noise", to_greys(np.random.default_rng(1).random((SIDE, SIDE), np.float32) < 0.5)
    yield "anti-aliased islands", to_greys(0.5 + land / np.hypot(*np.gradient(land)))


def real_masks() -> Iterator[tuple[str, Greys]]:
    """Enlarged. The horse is then cut to two values, and the icon keeps its greys."""
    horse, icon = data_file("masks/horse.png"), data_file("masks/aperture.png")
    if horse:
        greys = cv2.imread(str(horse), cv2.IMREAD_GRAYSCALE)
        yield "a horse", to_greys(cv2.resize(greys, (SIDE, SIDE)) < 128)
    if icon:
        alpha = cv2.imread(str(icon), cv2.IMREAD_UNCHANGED)[..., 3] / np.float32(255)
        yield "an icon's greys", to_greys(cv2.resize(alpha, (SIDE, SIDE)))


def transform_twice(kinds: list[Any], results: list[Any]) -> None:
    for kind, result in zip(kinds, results):
        cv2.distanceTransform(kind, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, result)


def greys_allow(greys: Greys) -> float:
    """In texels. The peers ignore greys, which move the edge by under one."""
    return 1 if ((greys > 0) & (greys < WHITE)).any() else 1e-3


def check(name: str, greys: Greys, folder: Path, within: Any, without: Any) -> None:
    ours = np.fromfile(folder / "distances", np.float32).reshape(greys.shape)
    theirs = np.where(within > 0, 0.5 - within, without - 0.5)
    gap = float(np.abs(ours - theirs).max())
    require(gap <= greys_allow(greys), f"for {name}, the peer differs by {gap} texels")


def check_files(name: str, greys: Greys, folder: Path) -> None:
    """OpenCV measures to the centres of texels, half a texel past the edge, so it clamps sooner."""
    ours, theirs = ((0.5 - cv2.imread(str(folder / file), cv2.IMREAD_UNCHANGED) / np.float32(WHITE))
                    * (2 * RANGE_TEXELS) for file in ("ours.png", "theirs.png"))
    reach = RANGE_TEXELS - 0.5
    gap = float(np.abs(ours.clip(-reach, reach) - (theirs - 0.5 * np.sign(theirs))).max())
    require(gap <= greys_allow(greys), f"for {name}, the two PNGs differ by {gap} texels")


def bake(build: Path, folder: Path) -> float:
    command = [build / "bench" / "bench_signed", folder / "mask.r16", folder]
    return float(run_json(command)["seconds"])


def beside_opencv(build: Path, folder: Path, name: str, greys: Greys) -> list[list[float]]:
    """OpenCV is given its inverted mask, and results whose pages are already in memory."""
    greys.tofile(folder / "mask.r16")
    if not cv2:
        return [[bake(build, folder) for _ in range(TURNS)], [NOT_INSTALLED]]
    kinds = [(greys > WHITE // 2).view(np.uint8), (greys <= WHITE // 2).view(np.uint8)]
    results = [np.ones(greys.shape, np.float32) for _ in kinds]

    def peer() -> float:
        start = clock()
        transform_twice(kinds, results)
        return clock() - start

    times = take_turns(TURNS, lambda: bake(build, folder), peer)
    check(name, greys, folder, *results)
    return times


def scipy_seconds(name: str, greys: Greys, folder: Path) -> float:
    kinds = [greys > WHITE // 2, greys <= WHITE // 2]
    start = clock()
    results = [ndimage.distance_transform_edt(kind) for kind in kinds]
    seconds = clock() - start
    check(name, greys, folder, *results)
    return seconds


def edt_seconds(build: Path, folder: Path, name: str, greys: Greys) -> float:
    seconds = run_peer(build, "edt", EDT_SCRIPT, folder / "mask.r16", str(len(greys)),
                       "perf_counter" if on_card() else "process_time", str(peer_threads()),
                       folder / "edt.npy")
    if seconds is None:
        return NOT_INSTALLED
    depths = np.load(folder / "edt.npy")
    check(name, greys, folder, depths, -depths)
    return float(seconds)


def file_to_file(build: Path, folder: Path, name: str, greys: Greys) -> Row:
    """OpenCV runs in this process, so it is spared its start."""
    cv2.imwrite(str(folder / "mask.png"), (greys >> 8).astype(np.uint8))

    def peer() -> float:
        start = clock()
        mask = cv2.imread(str(folder / "mask.png"), cv2.IMREAD_GRAYSCALE)
        results = [np.empty(mask.shape, np.float32) for _ in range(2)]
        transform_twice([(mask > 127).view(np.uint8), (mask <= 127).view(np.uint8)], results)
        scale = WHITE / (2 * RANGE_TEXELS)
        stored = cv2.addWeighted(results[0], scale, results[1], -scale, WHITE / 2, dtype=cv2.CV_16U)
        cv2.imwrite(str(folder / "theirs.png"), stored)
        return clock() - start

    words = ["bake", "mask.png", "--mode", "signed", "--range", str(RANGE_TEXELS), "-o", "ours.png"]
    ours, theirs = take_turns(TURNS, lambda: run_fieldwork(build, folder, *words).seconds, peer)
    check_files(name, greys, folder)
    return Row(f"Signed bake, {SIDE}^2, {name}, PNG to PNG, whole process", ours,
               "OpenCV, once loaded", theirs, None)


def rows(build: Path, folder: Path) -> Iterator[Result]:
    if cv2 and not on_card():
        cv2.setNumThreads(1)
    sizes = {side: beside_opencv(build, folder, "islands", to_greys(waves(side) > 0))
             for side in SMALLER_SIDES}
    for name, greys in made_masks():
        work = f"Signed bake, {SIDE}^2, {name}"
        ours, opencv = times = beside_opencv(build, folder, name, greys)
        yield Row(work, ours, OPENCV, opencv, 1.5)
        yield Row(work, ours, "SciPy distance_transform_edt, twice",
                  scipy_seconds(name, greys, folder), 4)
        yield Row(work, ours, "edt.sdf", edt_seconds(build, folder, name, greys), 1)
        if name == "islands":
            sizes[SIDE] = times
    for name, greys in real_masks() if cv2 else ():
        ours, opencv = beside_opencv(build, folder, name, greys)
        yield Row(f"Signed bake, {SIDE}^2, {name}", ours, OPENCV, opencv, 1.5)
        yield file_to_file(build, folder, name, greys)
    yield Plot("signed", "The signed bake of islands", "texels a side", "seconds",
               {name: {side: times[i] for side, times in sizes.items()}
                for i, name in enumerate(["fieldwork", "OpenCV, twice"])})
