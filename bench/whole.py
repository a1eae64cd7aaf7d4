"""Whole processes: a file of spheres to a PNG beside POV-Ray, and a small scene beside a program
that only opens a context."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import numpy.typing as npt

import povray
from clouds import blend_for, make_scene, write_csv
from harness import (ROOT, Command, Figure, Result, Row, installed, require, run_fieldwork,
                     run_measured, stage_seconds, take_turns)

WIDTH, HEIGHT = 1920, 1080
LEAST_OVERLAP = 0.9
SHADOWS = ["-D", "material=solid", "-D", "floor=false", "-D", "occlusion=0"]
DRAWING_STAGES = ("march", "surface", "accumulate", "shade", "light", "count")


def seconds_of(command: Command, folder: Path) -> float:
    return run_measured(command, folder).seconds


def povray_command(folder: Path, count: int, shadows: bool) -> Command:
    scene, size = folder / "peer.pov", (WIDTH, HEIGHT)
    lamp = f"light_source{{<-59,72,37> rgb 1 {'' if shadows else 'shadowless'}}}"
    povray.write_scene(scene, make_scene(count), size,
                       "pigment{rgb <0.05,0.45,0.9>} finish{ambient 0.2 diffuse 0.8 specular 0.4}",
                       around="background{rgb 0.3} " + lamp)
    return povray.command(scene, size)


def blue_pixels(folder: Path, name: str) -> npt.NDArray[np.bool_]:
    """Both draw blue spheres before grey."""
    run_measured(["oiiotool", f"{name}.png", "-d", "uint8", "-o", "seen.ppm"], folder)
    codes = np.fromfile(folder / "seen.ppm", np.uint8)[-3 * WIDTH * HEIGHT:].reshape(-1, 3)
    return np.array(codes[:, 2] > 1.25 * codes[:, 0])


def file_to_picture(build: Path, folder: Path, count: int, shadows: bool) -> Iterator[Result]:
    write_csv(make_scene(count), folder / "spheres.csv")
    words = ["render", "spheres.csv", "-o", "ours.png", "--samples", "1", "--size",
             f"{WIDTH}x{HEIGHT}", "--camera", "0,0,3.6,0,0,0", "--fov", str(povray.FOV_DEGREES),
             "-D", f"blend={blend_for(count)}", *(SHADOWS if shadows else [])]
    run_fieldwork(build, folder, *words)
    ours = [seconds_of([build / "fieldwork", *words], folder) for _ in range(3)]
    peer = seconds_of(povray_command(folder, count, shadows), folder)
    one, other = blue_pixels(folder, "ours"), blue_pixels(folder, "peer")
    overlap = (one & other).sum() / max((one | other).sum(), 1)
    require(overlap >= LEAST_OVERLAP,
            f"the pictures of {count} spheres overlap by only {overlap:.0%}")
    work = f"File to picture, {count:,} spheres, {'with shadows' if shadows else 'the quick look'}"
    yield Row(work, ours, "POV-Ray" if shadows else "POV-Ray, with no shadows", peer, 6)
    if not shadows:
        stats = run_fieldwork(build, folder, *words).stats
        drawing = sum(stage_seconds(stats, stage) for stage in DRAWING_STAGES
                      if stage in stats["seconds"])
        yield Figure("Of that, outside the shaders", stage_seconds(stats, "total") - drawing, "s")


def small_scenes(build: Path, folder: Path) -> Iterator[Result]:
    three = folder / "three.csv"
    three.write_text("x,y,z,radius\n0,0,0,1\n1.5,0,0,0.8\n-1,1,0,0.6\n")
    metaballs, mug = (ROOT / "assets" / "scenes" / name for name in ("metaballs.lua", "mug.lua"))
    shader = ROOT / "assets" / "shaders" / "1_sphere.glsl"
    thumbnail = ["--size", "160x90"]
    runs: list[tuple[Path, str, list[str]]] = [
        *((scene, "160x90", thumbnail) for scene in (three, metaballs, mug, shader)),
        (metaballs, "640x360, one sample", ["--size", "640x360", "--samples", "1"]),
        (metaballs, "every default: 1280x720, four samples", []),
    ]
    peer = partial(seconds_of, [build / "bench" / "bench_context"], folder)
    for scene, how, options in runs:
        command = [str(build / "fieldwork"), "render", str(scene), "-o", "small.png", *options]
        seconds_of(command, folder)
        ours, context = take_turns(7 if options else 3, partial(seconds_of, command, folder), peer)
        yield Row(f"Render {scene.name}, {how}", ours, "opening a context", context, 4,
                  at_most=True)


def rows(build: Path, folder: Path) -> Iterator[Result]:
    yield from small_scenes(build, folder)
    if installed("povray", "oiiotool"):
        for count, shadows in ((100_000, False), (100_000, True), (povray.MOST_COMPONENTS, False)):
            yield from file_to_picture(build, folder, count, shadows)
