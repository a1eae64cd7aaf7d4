"""A picture of a million instances on a terrain, beside the same picture of a thousand."""

from collections.abc import Iterator
from pathlib import Path

from harness import BENCH, Job, Row, require, run_fieldwork, take_turns

SCENE = BENCH / "forest.lua"
SAMPLES = 4096
MANY, FEW = 1_000_000, 1000
TURNS = 2


def render(build: Path, folder: Path, count: int, view: str, samples: int) -> Job:
    job = run_fieldwork(build, folder, "render", SCENE, "-o", "forest.png", "--size", "640x360",
                        "--samples", "1", f"-Dcount={count}", f"-Dsamples={samples}", view)
    counts = job.stats["counts"]
    require(counts["hits"] > counts["rays"] / 10 and counts["rays_out_of_steps"] == 0,
            f"the picture has holes: {counts}")
    return job


def rows(build: Path, folder: Path) -> Iterator[Row]:
    render(build, folder, FEW, "-Dnear=false", 256)  # Fills the driver's cache of shaders.
    peaks = []
    for name, view in (("to the horizon", "-Dnear=false"), ("from near", "-Dnear=true")):
        many, few = take_turns(TURNS, lambda: render(build, folder, MANY, view, SAMPLES),
                               lambda: render(build, folder, FEW, view, SAMPLES))
        peaks += [job.mebibytes for job in many]
        yield Row(f"{MANY:,} trees on a terrain, {name}", [job.seconds for job in many],
                  f"{FEW:,} trees", [job.seconds for job in few], 4, at_most=True)
    yield Row("Their peak memory", peaks, "2 GiB", 2048, 0.5, True, "MiB")
