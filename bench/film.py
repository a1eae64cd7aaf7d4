"""Animation: what a frame waits for its writer and its compiler, and the memory of a poster."""

from collections.abc import Iterator
from pathlib import Path

from harness import Job, Row, require, run_fieldwork, stage_seconds, take_turns

FRAMES = 12
TURNS = 3
SCENE = """return function(time)
  return smooth_union{ sphere{ center = {math.sin(time), 0, 0} }, box{ center = {1, 0, 0} } }
end"""


def render(build: Path, folder: Path, *args: str) -> Job:
    return run_fieldwork(build, folder, "render", "film.lua", "--samples", "1", *args)


def film(build: Path, folder: Path, frames: int) -> Job:
    job = render(build, folder, "-o", "film_##.png", "--size", "640x360", "--frames", f"0:{frames}")
    pictures = {(folder / f"film_{frame:02}.png").read_bytes() for frame in range(frames)}
    require(len(pictures) == frames, "two frames of a moving scene are the same")
    return job


def rows(build: Path, folder: Path) -> Iterator[Row]:
    (folder / "film.lua").write_text(SCENE)
    film(build, folder, 1)
    one, many = take_turns(TURNS, lambda: film(build, folder, 1),
                           lambda: film(build, folder, FRAMES))
    yield Row(f"{FRAMES} frames, waiting to write", [job.stats["seconds"]["write"] for job in many],
              "the writer's time",
              [job.stats["counts"]["writer_milliseconds"] / 1000 for job in many], 4)
    yield Row(f"{FRAMES} frames, compiling", [stage_seconds(job.stats, "compile") for job in many],
              "one frame", [stage_seconds(job.stats, "compile") for job in one], 2, at_most=True)
    small, large = (render(build, folder, "-o", "film.png", "--pass", "normal", "--size", size)
                    for size in ("4096x3000", "4096x12000"))
    yield Row("A picture of 49M pixels, memory", large.mebibytes, "12M pixels", small.mebibytes,
              1.25, at_most=True, unit="MiB")
