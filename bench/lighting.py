"""What light costs: beside the normal pass, and for glass beside POV-Ray."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import povray
from clouds import blend_for, make_scene, write_csv
from harness import BENCH, NOT_INSTALLED, ROOT, Row, median, on_card, require, run_json, take_turns
from marching import HEIGHT, WIDTH

COUNT = 1000
BOUNCES = 8
IOR = 1.45
CAMERA = f"camera = {{ eye = {{0, 0, 3.6}}, target = {{0, 0, 0}}, fov = {povray.FOV_DEGREES} }}"


def time_render(build: Path, scene: Path, samples: int, turns: int, *settings: str) -> Any:
    """What bench_render prints. Mesa's cache is off, so a first picture includes its compiling."""
    times = run_json(["env", "MESA_SHADER_CACHE_DISABLE=true", build / "bench/bench_render", scene,
                      str(samples), str(turns), *settings])
    require(times["beauty"]["covered"] >= times["normal"]["covered"] > WIDTH * HEIGHT / 20,
            f"{scene.name} is empty, or partly unlit")
    return times


def write_blobs(folder: Path) -> Path:
    write_csv(make_scene(COUNT), folder / "spheres.csv")
    points = 'read_points("spheres.csv")'
    blobs = f'blobs{{ points = {points}, blend = {blend_for(COUNT)}, colour = "#ffffff" }}'
    path = folder / "blobs.lua"
    path.write_text(f"return scene{{ {blobs}, {CAMERA} }}\n")
    return path


def povray_glass_seconds(folder: Path) -> float:
    """Its first level is the camera's ray, which is no bounce."""
    scene, size = folder / "glass.pov", (WIDTH, HEIGHT)
    glass = (f"pigment{{rgbf 1}} interior{{ior {IOR}}} "
             "finish{ambient 0 diffuse 0 reflection{0, 1 fresnel} conserve_energy}")
    povray.write_scene(scene, make_scene(COUNT), size, glass,
                       around="sky_sphere{pigment{gradient y}}",
                       settings=f"max_trace_level {BOUNCES + 1}")
    return povray.trace_seconds(scene, size)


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
