"""Marching spheres, beside a shader that visits them all and POV-Ray's `blob`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt

import clouds
import povray
from clouds import Cloud, Spheres
from harness import (BENCH, NOT_INSTALLED, Figure, Plot, Result, Row, data_file, installed, on_card,
                     require, run_fieldwork)
from marching import HEIGHT, WIDTH, Picture, require_same, time_march

SIZES = (3, 30, 300, 1000, 10_000, 100_000, 1_000_000)
# No lighting and large blocks: the fastest of those tried. But many threads need many blocks.
POVRAY_OPTIONS = ("+Q0", "+BS32" if on_card() else "+BS128", "+FP")
EVERY_SPHERE = BENCH / "every_sphere.glsl"
FLUID_RADIUS = 0.025

Mask = npt.NDArray[np.bool_]


@dataclass(frozen=True)
class Contest:
    ours: Picture
    povray: list[float]


def save(spheres: Spheres, folder: Path) -> Path:
    return clouds.write_ply(spheres, folder / "spheres.ply")


def march(build: Path, folder: Path, cloud: Cloud, how: str = "auto") -> Picture:
    return time_march(build, folder, save(cloud.spheres, folder), how, f"blend={cloud.blend}")


def hard_outline(build: Path, folder: Path, spheres: Spheres, swell: float) -> Mask:
    """The pixels that the spheres cover with no blend, once their radii are multiplied."""
    options = f"-D blend=0 --pass depth --size {WIDTH}x{HEIGHT} --camera 0,0,3.6,0,0,0 -o depth.npy"
    scene = save(spheres * [1, 1, 1, swell], folder)
    run_fieldwork(build, folder, "render", scene, *options.split())
    covered: Mask = np.isfinite(np.load(folder / "depth.npy")).ravel()
    return covered


def require_like_povray(build: Path, folder: Path, cloud: Cloud, ours: Picture) -> None:
    """The formulas differ, but each surface holds every sphere, and POV-Ray's lies within its
    components. One pixel in two hundred may graze. Between those, they must be much alike."""
    theirs = povray.read_reds(folder / "blob.pov", (WIDTH, HEIGHT)).ravel() > 0
    blended = ours.normals.any(axis=1)
    least, most = (hard_outline(build, folder, cloud.spheres, swell) for swell in (1, povray.REACH))
    stray = np.count_nonzero(least & ~(theirs & blended) | theirs & ~most)
    unlike, hits = np.count_nonzero(theirs ^ blended), np.count_nonzero(blended)
    require(stray <= hits / 200 and unlike <= hits / 20,
            f"{cloud.name}: of {hits} hits, POV-Ray's outline differs at {unlike} pixels, and at "
            f"{stray} by more than its formula allows")


def contest(build: Path, folder: Path, cloud: Cloud, has_povray: bool) -> Contest:
    """The two take turns, but POV-Ray needs long to read many spheres."""
    count = len(cloud.spheres)
    turns = 3 if count <= 10_000 else 2 if count <= 100_000 else 1
    scene, size = folder / "blob.pov", (WIDTH, HEIGHT)
    povray.write_scene(scene, cloud.spheres, size, "pigment{rgb 1} finish{emission 1 diffuse 0}")
    pictures, theirs = [], []
    for _ in range(turns):
        theirs.append(povray.trace_seconds(scene, size, *POVRAY_OPTIONS) if has_povray
                      else NOT_INSTALLED)
        pictures.append(march(build, folder, cloud))
    last = pictures[-1]
    if has_povray:
        require_like_povray(build, folder, cloud, last)
    samples = [sample for picture in pictures for sample in picture.samples]
    return Contest(Picture(samples, last.normals, last.steps, last.primitives), theirs)


def work_of_rays(name: str, ours: Picture) -> Iterator[Result]:
    yield Figure(f"Steps for each ray, {name}", ours.steps)
    yield Figure(f"Spheres read for each ray, {name}", ours.primitives)


def even_rows(build: Path, folder: Path, has_povray: bool) -> Iterator[Result]:
    results = {}
    for count in SIZES:
        cloud = clouds.even(count)
        result = results[count] = contest(build, folder, cloud, has_povray)
        if count >= 1000:
            yield Row(f"March {cloud.name}", result.ours.samples, "POV-Ray blob", result.povray,
                      15 if count >= 100_000 else 6)
    for count, most in ((100_000, 6), (1_000_000, 5)):
        yield Row(f"March {count:,} spheres", results[count].ours.samples, "3 spheres",
                  results[3].ours.samples, most, at_most=True)
    some = results[1000].ours
    every = march(build, folder, clouds.even(1000), str(EVERY_SPHERE))
    require_same(some, every)
    yield Row("March 1,000 spheres", some.samples, "every sphere at every step", every.samples, 300)
    for count in (1000, 1_000_000):
        yield from work_of_rays(f"{count:,} spheres", results[count].ours)
    yield Plot("spheres", "Marching metaballs at 640x360", "spheres", "seconds", {
        "fieldwork": {count: result.ours.samples for count, result in results.items()},
        "POV-Ray blob": {count: result.povray for count, result in results.items()},
    })


def other_clouds() -> Iterator[Cloud]:
    yield clouds.splash()
    if path := data_file("spheres/4hhb.pdb"):
        yield clouds.protein(path)
    if path := data_file("spheres/double_dam_break_frame_26_4732_particles.csv"):
        yield clouds.fluid(path, FLUID_RADIUS)


def rows(build: Path, folder: Path) -> Iterator[Result]:
    has_povray = installed("povray")
    yield from even_rows(build, folder, has_povray)
    for cloud in other_clouds():
        result = contest(build, folder, cloud, has_povray)
        yield Row(f"March {cloud.name}", result.ours.samples, "POV-Ray blob", result.povray, 6)
        yield from work_of_rays(cloud.name, result.ours)
    million = clouds.even(1_000_000)
    job = run_fieldwork(build, folder, "render", save(million.spheres, folder), "-o", "million.png",
                        "-D", f"blend={million.blend}")
    yield Row("Render 1,000,000 spheres", job.mebibytes, "1 GiB", 1024, 1, at_most=True, unit="MiB")
