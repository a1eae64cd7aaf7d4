"""Particles that collide with each other: how the cost grows with their number and their sizes."""

from collections.abc import Iterator
from pathlib import Path

from harness import BENCH, Row, require, run_fieldwork, stage_seconds, take_turns
from ply import read_positions

SCRIPT = BENCH / "crowd.lua"
COUNT = 100_000
STEPS = 4
TURNS = 2


def step_seconds(build: Path, folder: Path, count: int, *settings: str) -> float:
    stats = run_fieldwork(build, folder, "sim", SCRIPT, "--frames", f"{STEPS}:{STEPS + 1}", "-o",
                          "last.ply", f"-Dcount={count}", *settings).stats
    heights = read_positions(folder / "last.ply")[:, 1]
    require(stats["counts"]["particle_steps"] == count * STEPS, "some steps are missing")
    require(stats["counts"]["pairs_tested"] > 10 * count * STEPS, "the balls hardly met")
    require(len(heights) == count and heights.min() > 0, "some were lost, or fell through")
    return stage_seconds(stats, "step") / STEPS


def rows(build: Path, folder: Path) -> Iterator[Row]:
    step_seconds(build, folder, 30_000)  # The driver compiles the shaders.
    even, uneven = take_turns(TURNS, lambda: step_seconds(build, folder, COUNT),
                              lambda: step_seconds(build, folder, COUNT, "-Dboulders=true"))
    yield Row(f"A step of {10 * COUNT:,} particles that collide",
              step_seconds(build, folder, 10 * COUNT), f"{COUNT:,}", even, 12, at_most=True)
    yield Row(f"A step of {COUNT:,} with radii of 100 to 1", uneven, "one radius", even, 3, True)
