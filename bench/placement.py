"""`attract` beside SciPy's cKDTree, and Poisson-disk points beside its PoissonDisk. SciPy also
checks each of our results."""

from collections.abc import Iterator
from pathlib import Path
from typing import Union

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree
from scipy.stats import qmc

from harness import Row, clock, on_card, program_seconds, require, run_json, take_turns

Points = NDArray[np.float64]
SOURCES = 1_000_000
TARGETS = 100_000
RADIUS = 0.05
TURNS = 3
SPACING = 0.00083
"""Gives a million points in a unit square."""
SCIPY_SPACING = 0.01


def clouds() -> dict[str, tuple[Points, Points]]:
    random = np.random.default_rng(1)
    sources, targets = random.random((SOURCES, 3)), random.random((TARGETS, 3))
    level = np.array([1, 0, 1])
    return {"in a cube": (sources, targets), "on level ground": (sources * level, targets * level)}


def our_seconds(*command: Union[str, Path]) -> float:
    return program_seconds(run_json(command))


def scipy_attract(sources: Points, targets: Points, ours: Path) -> float:
    start = clock()
    distances, nearest = cKDTree(targets).query(sources, distance_upper_bound=RADIUS,
                                                workers=-1 if on_card() else 1)
    moved = np.where(np.isfinite(distances)[:, None], targets[nearest % TARGETS], sources)
    seconds = clock() - start
    require(np.array_equal(np.fromfile(ours).reshape(-1, 3), moved), "attract differs from SciPy")
    return seconds


def attract_rows(program: Path, folder: Path) -> Iterator[Row]:
    for name, (sources, targets) in clouds().items():
        sources.tofile(folder / "sources")
        targets.tofile(folder / "targets")
        ours, scipy = take_turns(
            TURNS, lambda: our_seconds(program, "attract", folder, str(RADIUS)),
            lambda: scipy_attract(sources, targets, folder / "out"))
        yield Row(f"Attract {SOURCES:,} points to {TARGETS:,}, {name}", ours, "SciPy cKDTree",
                  scipy, 2)


def check_spacing(points: Points) -> None:
    """Every place is within 0.71 spacings of one of the grid's."""
    tree = cKDTree(points)
    side = np.linspace(0, 1, int(1 / SPACING) + 2)
    grid = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    closest = tree.query(tree.data[tree.indices], k=2)[0][:, 1].min() / SPACING
    gap = tree.query(grid)[0].max() / SPACING + 0.71
    require(closest >= 1 and gap < 2,
            f"the closest pair is {closest} spacings, and a gap may be {gap}")


def poisson_rows(program: Path, folder: Path) -> Iterator[Row]:
    start = clock()
    count = len(qmc.PoissonDisk(2, radius=SCIPY_SPACING, seed=1).fill_space())
    scipy = 1e6 * (clock() - start) / count
    for cells in (1, 1024):
        ours = [our_seconds(program, "poisson", folder, str(cells), str(SPACING))
                for _ in range(2)]
        points = np.fromfile(folder / "out").reshape(-1, 3)[:, ::2]
        check_spacing(points)
        yield Row(f"Each of {len(points):,} Poisson-disk points, {cells}^2 cells",
                  [1e6 * seconds / len(points) for seconds in ours],
                  f"SciPy PoissonDisk, each of {count:,}", scipy, 50, unit="µs")


def rows(build: Path, folder: Path) -> Iterator[Row]:
    program = build / "bench" / "bench_placement"
    yield from attract_rows(program, folder)
    yield from poisson_rows(program, folder)
