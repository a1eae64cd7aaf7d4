"""What light costs: beside the normal pass, and for glass beside POV-Ray."""

import math
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import (NOT_INSTALLED, ROOT, Row, median, on_card, require, run_json, run_measured,
                     take_turns)
from spheres import FOV_DEGREES, HEIGHT, POVRAY_REACH, WIDTH, blend_for, make_scene, write_csv

BENCH = ROOT / "bench"
COUNT = 1000
BOUNCES = 8
IOR = 1.45
CAMERA = f"camera = {{ eye = {{0, 0, 3.6}}, target = {{0, 0, 0}}, fov = {FOV_DEGREES} }}"


def time_render(build: Path, scene: Path, samples: int, turns: int, *settings: str) -> Any:
    """What bench_render prints. Mesa's cache is off, so a first picture includes its compiling."""
    times = run_json(["env", "MESA_SHADER_CACHE_DISABLE=true", build / "bench/bench_render", scene,
                      str(samples), str(turns), *settings])
    require(times["beauty"]["covered"] >= times["normal"]["covered"] > WIDTH * HEIGHT / 20,
            f"{scene.name} is empty, or partly unlit")
    return times


def write_blobs(folder: Path) -> Path:
    points = f'read_points("{write_csv(COUNT, folder).name}")'
    blobs = f'blobs{{ points = {points}, blend = {blend_for(COUNT)}, colour = "#ffffff" }}'
    path = folder / "blobs.lua"
    path.write_text(f"return scene{{ {blobs}, {CAMERA} }}\n")
    return path


def povray_glass_seconds(folder: Path) -> float:
    """Its trace alone. Its first level is the camera's ray, which is no bounce."""
    angle = 2 * math.degrees(math.atan(math.tan(math.radians(FOV_DEGREES / 2)) * WIDTH / HEIGHT))
    components = "".join(
        f"sphere{{<{x:.7g},{y:.7g},{z:.7g}>,{radius * POVRAY_REACH:.7g},1}}\n"
        for x, y, z, radius in make_scene(COUNT)
    )
    (folder / "glass.pov").write_text(
        f"#version 3.7;\nglobal_settings{{assumed_gamma 1 max_trace_level {BOUNCES + 1}}}\n"
        f"camera{{location <0,0,3.6> right -x*{WIDTH / HEIGHT} angle {angle} look_at 0}}\n"
        "sky_sphere{pigment{gradient y}}\n"
        f"blob{{threshold 0.5\n{components}pigment{{rgbf 1}} interior{{ior {IOR}}}\n"
        "finish{ambient 0 diffuse 0 reflection{0, 1 fresnel} conserve_energy}}\n"
    )
    command = ["povray", "-D", "-A", f"+W{WIDTH}", f"+H{HEIGHT}", "+WT1", "glass.pov"]
    printed = run_measured(command, folder).output
    found = re.search(r"Trace Time:.*?with ([\d.]+) CPU-seconds", printed, re.DOTALL)
    if not found:
        raise RuntimeError(f"POV-Ray gave no trace time:\n{printed}")
    return float(found[1])


def beside_normals(work: str, times: Any) -> Row:
    return Row(work, times["beauty"]["later"], "its normals", times["normal"]["later"], 4, True)


def compile_seconds(times: Any) -> float:
    return max(float(times["beauty"]["first"]) - median(times["beauty"]["later"]), 0)


def rows(build: Path, folder: Path) -> Iterator[Row]:
    blobs = write_blobs(folder)
    nodes = BENCH / "ten_nodes.lua"
    yield beside_normals("Light ten nodes", time_render(build, nodes, 4, 7, "material=solid"))
    yield beside_normals("Light 1,000 spheres", time_render(build, blobs, 4, 5, "material=solid"))
    yield beside_normals("The quick look, 1,000 spheres", time_render(build, blobs, 4, 3))
    yield beside_normals("Light an island",
                         time_render(build, ROOT / "assets/scenes/island.lua", 1, 2))
    glass = time_render(build, blobs, 1, 3, "material=clear", "floor=false", f"bounces={BOUNCES}")
    yield Row("Glass, 1,000 spheres", glass["beauty"]["later"], "POV-Ray blob",
              povray_glass_seconds(folder) if shutil.which("povray") else NOT_INSTALLED, 3)
    if not on_card():
        plain, rich = take_turns(
            3, lambda: compile_seconds(time_render(build, nodes, 1, 1, "material=solid")),
            lambda: compile_seconds(time_render(build, nodes, 1, 1, "material=clear", "fog=20")))
        yield Row("Compile a solid", plain, "glass in fog", rich, 0.75, at_most=True)
