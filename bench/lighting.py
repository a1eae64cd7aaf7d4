"""What light costs: beside the normal pass, and for glass beside POV-Ray."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import povray
from clouds import Spheres, blend_for, make_scene, write_csv
from harness import (BENCH, NOT_INSTALLED, ROOT, Row, extra_seconds, median, on_card, require,
                     run_json, take_turns)
from marching import HEIGHT, WIDTH

COUNT = 1000
BOUNCES = 8
IOR = 1.45
CAMERA = f"camera = {{ eye = {{0, 0, 3.6}}, target = {{0, 0, 0}}, fov = {povray.FOV_DEGREES} }}"
BEHIND_THE_CAMERA = np.array([[0, 0, 9, 0.1]])
EDGE_PIXELS = 4
"""Wider than the filter blurs an edge."""
LEAST_CONTRAST = 20


def read_pass(folder: Path, name: str) -> NDArray[np.float32]:
    """The last picture that bench_render timed."""
    return np.fromfile(folder / name, np.float32).reshape(HEIGHT, WIDTH, 3)


def require_lit(name: str, beauty: NDArray[np.float32], normals: NDArray[np.float32]) -> None:
    """The background is lit too. So the normals' outline must stand out from it in the beauty."""
    covered = normals.any(axis=2)
    require(covered.mean() > 0.05, f"{name} is empty")
    require(np.isfinite(beauty).all() and beauty[covered].any(axis=1).mean() > 0.99,
            f"{name} is partly unlit")
    left, right = covered[:, :-EDGE_PIXELS], covered[:, EDGE_PIXELS:]
    steps = np.abs(beauty[:, EDGE_PIXELS:] - beauty[:, :-EDGE_PIXELS]).max(axis=2)
    outline, background = np.median(steps[left ^ right]), np.median(steps[~(left | right)])
    require(outline > LEAST_CONTRAST * background,
            f"{name} does not show: its light steps by {outline:.2g} at its outline, and by "
            f"{background:.2g} in the background")


def time_render(build: Path, folder: Path, scene: Path, samples: int, turns: int,
                *settings: str) -> Any:
    """What bench_render prints. Mesa's cache is off, so a first picture includes its compiling."""
    times = run_json(["env", "MESA_SHADER_CACHE_DISABLE=true", build / "bench/bench_render", scene,
                      folder, str(samples), str(turns), *settings])
    require_lit(scene.name, read_pass(folder, "beauty"), read_pass(folder, "normal"))
    return times


def write_blobs(folder: Path) -> Path:
    write_csv(make_scene(COUNT), folder / "spheres.csv")
    points = 'read_points("spheres.csv")'
    blobs = f'blobs{{ points = {points}, blend = {blend_for(COUNT)}, colour = "#ffffff" }}'
    path = folder / "blobs.lua"
    path.write_text(f"return scene{{ {blobs}, {CAMERA} }}\n")
    return path


def trace_glass(folder: Path, spheres: Spheres) -> tuple[float, NDArray[np.uint8]]:
    """POV-Ray's seconds and picture. Its first level is the camera's ray, which is no bounce."""
    scene, size = folder / "glass.pov", (WIDTH, HEIGHT)
    glass = (f"pigment{{rgbf 1}} interior{{ior {IOR}}} "
             "finish{ambient 0 diffuse 0 reflection{0, 1 fresnel} conserve_energy}")
    povray.write_scene(scene, spheres, size, glass, around="sky_sphere{pigment{gradient y}}",
                       settings=f"max_trace_level {BOUNCES + 1}")
    return povray.trace_seconds(scene, size, "+FP"), povray.read_reds(scene, size)


def require_glass(picture: NDArray[np.uint8], sky: NDArray[np.uint8],
                  covered: NDArray[np.bool_]) -> None:
    """It must change the sky where our glass is, and let most of the sky's light through."""
    changed = picture != sky
    overlap = (changed & covered).sum() / (changed | covered).sum()
    light = picture[covered].mean() / sky[covered].mean()
    require(overlap > 0.9 and light > 0.5,
            f"POV-Ray's glass overlaps ours by {overlap:.0%}, and has {light:.0%} of the light")


def povray_glass_seconds(folder: Path) -> float:
    """Follows our own picture of the glass."""
    seconds, picture = trace_glass(folder, make_scene(COUNT))
    _, sky = trace_glass(folder, BEHIND_THE_CAMERA)
    require_glass(picture, sky, read_pass(folder, "normal").any(axis=2))
    return seconds


def beside_normals(work: str, times: Any) -> Row:
    return Row(work, times["beauty"]["later"], "its normals", times["normal"]["later"], 4, True)


def compile_seconds(times: Any) -> float:
    return extra_seconds(times["beauty"]["first"], median(times["beauty"]["later"]), "compiling")


def rows(build: Path, folder: Path) -> Iterator[Row]:
    render = partial(time_render, build, folder)
    blobs = write_blobs(folder)
    nodes = BENCH / "ten_nodes.lua"
    yield beside_normals("Light ten nodes", render(nodes, 4, 7, "material=solid"))
    yield beside_normals("Light 1,000 spheres", render(blobs, 4, 5, "material=solid"))
    yield beside_normals("The quick look, 1,000 spheres", render(blobs, 4, 3))
    yield beside_normals("Light an island", render(ROOT / "assets/scenes/island.lua", 1, 2))
    glass = render(blobs, 1, 3, "material=clear", "floor=false", f"bounces={BOUNCES}")
    yield Row("Glass, 1,000 spheres", glass["beauty"]["later"], "POV-Ray blob",
              povray_glass_seconds(folder) if shutil.which("povray") else NOT_INSTALLED, 3)
    if not on_card():
        plain, rich = take_turns(
            3, lambda: compile_seconds(render(nodes, 1, 1, "material=solid")),
            lambda: compile_seconds(render(nodes, 1, 1, "material=clear", "fog=20")))
        yield Row("Compile a solid", plain, "glass in fog", rich, 0.75, at_most=True)
