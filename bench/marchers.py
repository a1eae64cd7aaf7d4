"""The marcher that the program picks for this driver, beside the other."""

from collections.abc import Iterator
from pathlib import Path

from clouds import blend_for, make_scene, write_ply
from harness import BENCH, Result, Row, milliseconds, on_card, require, run_json

MOST_UNLIKE = 0.002


def rows(build: Path, folder: Path) -> Iterator[Result]:
    picked, other = ("compute", "fragment") if on_card() else ("fragment", "compute")
    size = ("1920", "1080") if on_card() else ("640", "360")
    count = 1_000_000 if on_card() else 1000
    spheres = [str(write_ply(make_scene(count), folder / "spheres.ply")),
               f"blend={blend_for(count)}"]
    works = [(f"Normals of {count:,} spheres", "normal", spheres),
             (f"The look of {count:,} spheres", "beauty", spheres),
             ("Light ten nodes", "beauty", [str(BENCH / "ten_nodes.lua")])]
    for work, shown, (scene, *settings) in works:
        times = run_json([build / "bench" / "bench_marchers", scene, shown, *size, *settings])
        require(times["unlike"] <= MOST_UNLIKE,
                f"{work}: the marchers differ in {times['unlike']:.2%} of values")
        parts = {"shaders": "shaders alone"} if on_card() else {}
        for part, words in (parts | {"call": "to host memory"}).items():
            yield Row(f"{work}, {'x'.join(size)}, {words}", milliseconds(times[picked][part]),
                      f"the {other} marcher", milliseconds(times[other][part]), 1, unit="ms")
