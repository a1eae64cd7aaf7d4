"""Marching spheres, beside a shader that visits them all and POV-Ray's `blob`."""

import json
import math
import re
from pathlib import Path

import numpy as np
import numpy.typing as npt

from harness import Row, run_measured
from marching import Picture, require_same, time_march

WIDTH, HEIGHT, FOV_DEGREES = 640, 360, 40
# A lone component of strength 1 crosses the threshold 0.5 at its radius over this.
POVRAY_REACH = 1.848
POVRAY_RUNS = 3
MEBIBYTE = 1 << 20


def blend_for(count: int) -> float:
    return 0.45 * math.pow(count, -1 / 3)


def make_scene(count: int) -> npt.NDArray[np.float64]:
    """Centres spread evenly through the unit ball, and radii of 0.7 to 1.3 blends."""
    random = np.random.default_rng(count)
    centres = random.normal(size=(count, 3))
    centres *= (np.cbrt(random.random(count)) / np.linalg.norm(centres, axis=1))[:, None]
    return np.column_stack([centres, blend_for(count) * random.uniform(0.7, 1.3, count)])


def write_csv(count: int, folder: Path) -> Path:
    path = folder / f"{count}.csv"
    np.savetxt(path, make_scene(count), "%.7g", ",", header="x,y,z,radius", comments="")
    return path


def march(build: Path, folder: Path, count: int, how: str = "auto") -> Picture:
    return time_march(build, folder, write_csv(count, folder), how, f"blend={blend_for(count)}")


def povray_seconds(folder: Path, count: int) -> float:
    """The CPU seconds of its trace alone: no parsing, bounding, lights or shading."""
    angle = 2 * math.degrees(math.atan(math.tan(math.radians(FOV_DEGREES / 2)) * WIDTH / HEIGHT))
    components = "".join(
        f"sphere{{<{x:.7g},{y:.7g},{z:.7g}>,{radius * POVRAY_REACH:.7g},1}}\n"
        for x, y, z, radius in make_scene(count)
    )
    (folder / "blob.pov").write_text(
        "#version 3.7;\nglobal_settings{assumed_gamma 1}\n"
        f"camera{{location <0,0,3.6> right -x*{WIDTH / HEIGHT} angle {angle} look_at 0}}\n"
        f"blob{{threshold 0.5\n{components}pigment{{rgb 1}} finish{{emission 1 diffuse 0}}}}\n"
    )
    command = ["povray", "-D", "-A", f"+W{WIDTH}", f"+H{HEIGHT}", "+WT1", "blob.pov"]
    times = []
    for _ in range(POVRAY_RUNS):
        printed = run_measured(command, folder).output
        found = re.search(r"Trace Time:.*?with ([\d.]+) CPU-seconds", printed, re.DOTALL)
        if not found:
            raise RuntimeError(f"POV-Ray gave no trace time:\n{printed}")
        times.append(float(found[1]))
    return min(times)


def million_mebibytes(build: Path, folder: Path) -> float:
    """The whole program's peak, for a picture with every default but the blend."""
    count = 1_000_000
    options = ["-o", "million.png", "--stats", "million.json", "-D", f"blend={blend_for(count)}"]
    scene = write_csv(count, folder)
    run_measured([build / "fieldwork", "render", scene, *options], folder)
    return float(json.loads((folder / "million.json").read_text())["peak_memory_bytes"]) / MEBIBYTE


def rows(build: Path, folder: Path) -> list[Row]:
    few, some, many = (march(build, folder, count) for count in (3, 1000, 100_000))
    every = march(build, folder, 1000, str(Path(__file__).with_name("every_sphere.glsl")))
    require_same(some, every)
    memory = million_mebibytes(build, folder)
    povray_some, povray_many = (povray_seconds(folder, count) for count in (1000, 100_000))
    return [
        Row("March 1,000 spheres", some.seconds, "every sphere at every step", every.seconds, 100),
        Row("March 1,000 spheres", some.seconds, "POV-Ray blob", povray_some, 2.5),
        Row("March 100,000 spheres", many.seconds, "POV-Ray blob", povray_many, 6),
        Row("March 100,000 spheres", many.seconds, "3 spheres", few.seconds, 6, at_most=True),
        Row("Render 1,000,000 spheres", memory, "1 GiB", 1024, 1, at_most=True, unit="MiB"),
    ]
