"""A million instances of the mountain's species, from a TIFF to a PLY, and a tenth of that."""

import math
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Job, Row, require, run_fieldwork, take_turns
from ply import read_positions

RECIPE = ROOT / "assets" / "biomes" / "mountain.lua"
SIDE = 4096
CELL = 2
INSTANCES = 1_000_000
TRIAL_DENSITY = 0.2
BUDGET_SECONDS = 10
BUDGET_MIB = 2048
TURNS = 2


def place(build: Path, folder: Path, side: int, density: float, at_least: int) -> Job:
    job = run_fieldwork(build, folder, "place", RECIPE, f"-Dheightmap={side}.tif", f"-Dcell={CELL}",
                        f"-Ddensity={density}", "-o", "a.ply")
    ground = read_positions(folder / "a.ply")[:, ::2]
    require(len(ground) == job.stats["counts"]["instances"] >= at_least,
            f"it placed {len(ground)}, and not {at_least}")
    require(0 <= ground.min() and ground.max() <= CELL * (side - 1), "some lie off the terrain")
    return job


def prepare(build: Path, folder: Path, side: int, count: int) -> float:
    """Makes the terrain, and returns the density that puts just over `count` on it."""
    size = CELL * (side - 1)
    (folder / "land.lua").write_text(
        f"return terrain{{ samples = {side}, size = {size}, height = {size / 9} }}\n")
    run_fieldwork(build, folder, "terrain", "land.lua", "--mask", "altitude", "-o", f"{side}.tif",
                  "--script-limit", "4")
    trial = place(build, folder, side, TRIAL_DENSITY, 1)
    return TRIAL_DENSITY * 1.02 * count / float(trial.stats["counts"]["instances"])


def rows(build: Path, folder: Path) -> Iterator[Row]:
    small, few = round(SIDE / math.sqrt(10)), INSTANCES // 10
    dense, sparse = prepare(build, folder, SIDE, INSTANCES), prepare(build, folder, small, few)
    whole, tenth = take_turns(TURNS, lambda: place(build, folder, SIDE, dense, INSTANCES),
                              lambda: place(build, folder, small, sparse, few))
    work = f"A million instances on {SIDE}^2"
    seconds = [job.seconds for job in whole]
    yield Row(work, seconds, "budget", BUDGET_SECONDS, 1, at_most=True)
    yield Row(work, [job.mebibytes for job in whole], "budget", BUDGET_MIB, 1, True, "MiB")
    yield Row(work, seconds, "a tenth of both", [job.seconds for job in tenth], 12, at_most=True)
