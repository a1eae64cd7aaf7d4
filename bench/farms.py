"""Many machines: what splitting a job costs, and the memory of a merge."""

from collections.abc import Iterator
from pathlib import Path

from harness import Job, Row, require, run_fieldwork

SHARDS = 4
SCENE = "return smooth_union{ sphere{}, box{ center = {1, 0, 0} } }"
SHADER = "void mainImage(out vec4 o, in vec2 p) { o = vec4(p / iResolution.xy, 0, 1); }"
MEADOW = """return biome{ terrain{ size = param('side', 1), height = 10, samples = 21 },
  species{ 'grass', radius = 0.3 } }"""


def split(build: Path, folder: Path, output: str, *words: str) -> tuple[float, Job]:
    """Returns the seconds of all the shards, and the merge."""
    seconds = sum(run_fieldwork(build, folder, *words, "-o", output, "--parts", "parts", "--shard",
                                f"{shard}/{SHARDS}").seconds for shard in range(SHARDS))
    return seconds, run_fieldwork(build, folder, "merge", "parts", "-o", output)


def rows(build: Path, folder: Path) -> Iterator[Row]:
    (folder / "farm.lua").write_text(SCENE)
    (folder / "farm.glsl").write_text(SHADER)
    (folder / "meadow.lua").write_text(MEADOW)
    run_fieldwork(build, folder, "render", "farm.lua", "--size", "16x16", "-o", "whole.png")
    picture = ("render", "farm.lua", "--size", "1920x1080")
    whole = run_fieldwork(build, folder, *picture, "-o", "whole.png")
    seconds, merge = split(build, folder, "split.png", *picture)
    require((folder / "whole.png").read_bytes() == (folder / "split.png").read_bytes(),
            "the merged picture differs")
    yield Row(f"A lit 1080p picture, {SHARDS} shards and their merge", seconds + merge.seconds,
              "one run", whole.seconds, None, at_most=True)
    small, large = (split(build, folder, "poster.png", "render", "farm.glsl", "--size", size)[1]
                    for size in ("4096x3000", "4096x12000"))
    yield Row("Merging 49M pixels, memory", large.mebibytes, "12M pixels", small.mebibytes, 1.25,
              at_most=True, unit="MiB")
    small, large = (split(build, folder, "meadow.csv", "place", "meadow.lua", "-D", side)[1]
                    for side in ("side=300", "side=950"))
    yield Row("Merging a biome of 90 ha as CSV, memory", large.mebibytes, "9 ha", small.mebibytes,
              1.25, at_most=True, unit="MiB")
