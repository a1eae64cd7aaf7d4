"""The marcher that the program picks for this driver, beside the other."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from harness import Result, Row, on_card, run_json
from moving import COLUMNS, PLY_HEADER, milliseconds
from spheres import blend_for, make_scene

MOST_UNLIKE = 0.002


def write_spheres(count: int, folder: Path) -> list[str]:
    """Gives the file and its setting."""
    header = PLY_HEADER.format(count, "".join(f"property float {name}\n" for name in COLUMNS))
    path = folder / f"{count}.ply"
    path.write_bytes(header.encode() + make_scene(count).astype(np.dtype("<f4")).tobytes())
    return [str(path), f"blend={blend_for(count)}"]


def rows(build: Path, folder: Path) -> Iterator[Result]:
    picked, other = ("compute", "fragment") if on_card() else ("fragment", "compute")
    size = ("1920", "1080") if on_card() else ("640", "360")
    count = 1_000_000 if on_card() else 1000
    spheres = write_spheres(count, folder)
    works = [(f"Normals of {count:,} spheres", "normal", spheres),
             (f"The look of {count:,} spheres", "beauty", spheres),
             ("Light ten nodes", "beauty", [str(Path(__file__).with_name("ten_nodes.lua"))])]
    for work, shown, (scene, *settings) in works:
        times = run_json([build / "bench" / "bench_marchers", scene, shown, *size, *settings])
        if times["unlike"] > MOST_UNLIKE:
            raise RuntimeError(f"{work}: the marchers differ in {times['unlike']:.2%} of values")
        parts = {"shaders": "shaders alone"} if on_card() else {}
        for part, words in (parts | {"call": "to host memory"}).items():
            yield Row(f"{work}, {'x'.join(size)}, {words}", milliseconds(times[picked][part]),
                      f"the {other} marcher", milliseconds(times[other][part]), 1, unit="ms")
