"""Every command at a usual size and at ten times that: the whole process's time and memory."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import BENCH, Job, Result, Row, require, run_fieldwork
from ply import read_positions, read_vertices

MOST_TIME = 12
"""Ten times the work, with room for a sort or a tree, whose cost has a logarithm."""
MOST_MEMORY = 10
SHARDS = 4
QUICK_SECONDS = 0.15
"""A job that usually takes less is cheap enough to repeat at its large size too."""
EXPORT_VOXEL = 0.092
"""Of the 20,000 that an exported random tree gets."""

Check = Callable[[Job], bool]
Setup = tuple[list[str], Check]
"""The words of a command, and a test of what it wrote."""


@dataclass(frozen=True)
class Case:
    work: str
    """With {} for the size."""
    usual: int
    set_up: Callable[[Path, Path, int], Setup]


def on_sphere(count: int) -> NDArray[np.float64]:
    ways = np.random.default_rng(count).normal(size=(count, 3))
    return np.asarray(ways / np.linalg.norm(ways, axis=1, keepdims=True))


def write_points(folder: Path, count: int) -> str:
    """Spheres that fill the unit ball."""
    path = folder / f"{count}.csv"
    if not path.exists():
        centres = on_sphere(count) * np.cbrt(np.random.default_rng(1).random((count, 1)))
        table = np.column_stack([centres, np.full(count, 0.45 / np.cbrt(count))])
        np.savetxt(path, table, "%.6g", ",", header="x,y,z,radius", comments="")
    return path.name


def write_ball(folder: Path, triangles: int) -> str:
    """A unit sphere as a binary STL, from a cube's faces, so that its triangles are even."""
    side = round(math.sqrt(triangles / 12))
    u, v = np.meshgrid(*[np.linspace(-1, 1, side + 1)] * 2)
    face = np.stack([u, v, np.ones_like(u)], axis=-1)
    face /= np.linalg.norm(face, axis=-1, keepdims=True)
    a, b, c, d = face[:-1, :-1], face[:-1, 1:], face[1:, 1:], face[1:, :-1]
    front = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)
    sides = np.concatenate([np.roll(front, turn, axis=2) for turn in range(3)])
    records = np.zeros(2 * len(sides), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)),
                                        ("spare", "<u2")])
    records["corners"] = np.concatenate([sides, -sides[:, ::-1]])
    (folder / "ball.stl").write_bytes(bytes(80) + len(records).to_bytes(4, "little")
                                      + records.tobytes())
    return "ball.stl"


def write_hills(folder: Path, cells: int) -> tuple[str, int]:
    """Heights from 0 to 1, with pits and ridges at every scale."""
    side = round(math.sqrt(cells))
    u = np.linspace(0, 1, side, dtype=np.float32)
    waves = [np.abs(np.sin(3 * 2**k * u + k) * np.cos(2.7 * 2**k * u[:, None] - k)) / 2**(k + 1)
             for k in range(8)]
    np.save(folder / "hills.npy", sum(waves))
    return "hills.npy", side


def script(folder: Path, text: str) -> str:
    (folder / "job.lua").write_text(text)
    return "job.lua"


def shows_something(job: Job) -> bool:
    counts = job.stats["counts"]
    return bool(counts["hits"] > counts["rays"] / 20 and counts["rays_out_of_steps"] == 0)


def picture(*words: str) -> Setup:
    size = [] if "--size" in words else ["--size", "640x360"]
    return ["render", *words, *size, "--samples", "1", "-o", "out.png"], shows_something


def render_pixels(build: Path, folder: Path, pixels: int) -> Setup:
    height = round(math.sqrt(pixels * 9 / 16))
    return picture(str(BENCH / "ten_nodes.lua"), "-Dmaterial=solid", "--size",
                   f"{height * 16 // 9}x{height}")


def render_terrain(build: Path, folder: Path, cells: int) -> Setup:
    name, side = write_hills(folder, cells)
    return picture(name, f"-Dcell={5 / side}")


def bake_signed(build: Path, folder: Path, texels: int) -> Setup:
    side = round(math.sqrt(texels))
    u = np.arange(side, dtype=np.float32) + 0.5 - side / 2
    true = np.hypot(u, u[:, None]) - side / 3
    np.save(folder / "disc.npy", (true < 0).astype(np.float32))
    return (["bake", "disc.npy", "--mode", "signed", "-o", "out.npy"],
            lambda _: bool(np.abs(np.load(folder / "out.npy") - true).max() < 1))


def bake_relief(build: Path, folder: Path, texels: int) -> Setup:
    name, _ = write_hills(folder, texels)

    def check(_: Job) -> bool:
        heights, baked = np.load(folder / name), np.load(folder / "out.npy")
        heights = (heights - heights.min()) / np.ptp(heights)
        # The relief is no nearer than its top, and no further than straight down.
        return bool(baked.min() >= 0 and baked.max() > 0.1 and np.all(baked <= 1.001 - heights))

    return ["bake", name, "--mode", "relief", "-o", "out.npy"], check


def bake_ball(folder: Path, source: str, voxels: int) -> Setup:
    side = round(voxels ** (1 / 3))
    u = (np.arange(side, dtype=np.float32) + 0.5) * 2.4 / side - 1.2

    def check(_: Job) -> bool:
        true = np.sqrt(u**2 + u[:, None]**2 + u[:, None, None]**2) - 1
        return bool(np.abs(np.load(folder / "out.npy") - true).max() < 2.4 / side)

    return ["bake", source, "--mode", "volume", "--size", str(side), "-o", "out.npy",
            "--bounds", "-1.2,-1.2,-1.2,1.2,1.2,1.2"], check


def bake_mesh(build: Path, folder: Path, voxels: int) -> Setup:
    def check(_: Job) -> bool:
        return bool(np.abs(read_positions(folder / "out.ply")).max() > 1.69)

    return ["bake", str(BENCH / "ten_nodes.lua"), "--mode", "mesh", "--size",
            str(round(voxels ** (1 / 3))), "-o", "out.ply"], check


def query_ball(folder: Path, points: int, triangles: int) -> Setup:
    """The points lie near the surface. From a ball's middle, every triangle is as near as any."""
    places = on_sphere(points) * np.random.default_rng(2).uniform(0.95, 1.05, (points, 1))
    np.savetxt(folder / "points.csv", places, "%.6g", ",", header="x,y,z", comments="")

    def check(_: Job) -> bool:
        found = read_vertices(folder / "out.ply")["distance"]
        return bool(np.abs(found + 1 - np.linalg.norm(places, axis=1)).max() < 1e-3)

    ball = write_ball(folder, triangles)
    return ["query", ball, "--points", "points.csv", "-o", "out.ply"], check


def terrain(mask: str, least: float, most: float) -> Callable[[Path, Path, int], Setup]:
    def set_up(build: Path, folder: Path, cells: int) -> Setup:
        def check(_: Job) -> bool:
            values = np.load(folder / "out.npy")
            return bool(values.size == side**2 and least <= values.min() < values.max() <= most)

        name, side = write_hills(folder, cells)
        return ["terrain", name, f"-Dcell={5 / side}", "--mask", mask, "-o", "out.npy"], check

    return set_up


def place(build: Path, folder: Path, count: int) -> Setup:
    recipe = script(folder, "return scatter{ on = terrain{ size = 1000, samples = 256 }, "
                            f"count = {count}, spin = true }}")
    return (["place", recipe, "-o", "out.csv"],
            lambda _: (folder / "out.csv").read_bytes().count(b"\n") == count + 1)


def simulate(folder: Path, count: int, frames: int) -> Setup:
    def check(_: Job) -> bool:
        heights = read_positions(folder / f"out_{frames - 1:03}.ply")[:, 1]
        return bool(len(heights) == count and heights.min() > 0)

    return ["sim", str(BENCH / "particles.lua"), f"-Dcount={count}", "--frames", f"0:{frames}",
            "-o", "out_###.ply"], check


def export(build: Path, folder: Path, shapes: int) -> Setup:
    """So many shapes leave as one grid, which the shader must read as the tree's distances."""
    tree = [str(BENCH / "random_tree.lua"), f"-Dcount={shapes}"]
    places = np.random.default_rng(3).uniform(-1, 1, (2000, 3))
    np.savetxt(folder / "points.csv", places, "%.6g", ",", header="x,y,z", comments="")

    def distances(*source: str) -> NDArray[np.float64]:
        run_fieldwork(build, folder, "query", *source, "--points", "points.csv", "-o", "out.ply")
        return np.array(read_vertices(folder / "out.ply")["distance"], float)

    def check(_: Job) -> bool:
        found = distances("out.glsl", "--field", "field", "-Dlipschitz=1")
        gaps = np.abs(found - distances(*tree))
        return bool("mainImage" in (folder / "out.glsl").read_text()
                    and gaps.mean() < EXPORT_VOXEL / 4 and gaps.max() < EXPORT_VOXEL)

    return ["export", *tree, "-o", "out.glsl"], check


def info(name: str, words: str) -> Setup:
    return ["info", name], lambda job: f"{name}: {words}" in job.output.splitlines()


def info_on_ball(build: Path, folder: Path, triangles: int) -> Setup:
    """The ball has only about as many as were asked for, and its header says how many."""
    name = write_ball(folder, triangles)
    count = np.fromfile(folder / name, "<u4", 1, offset=80)[0]
    return info(name, f"a closed mesh of {count} triangles")


def merge(build: Path, folder: Path, pixels: int) -> Setup:
    side = round(math.sqrt(pixels))
    name = f"{side}.npy"
    (folder / "ramp.glsl").write_text(
        "void mainImage(out vec4 colour, in vec2 place) { colour = place.xyxy; }")
    for shard in range(SHARDS):
        run_fieldwork(build, folder, "render", "ramp.glsl", "--size", f"{side}x{side}", "-o", name,
                      "--shard", f"{shard}/{SHARDS}")
    return (["merge", name, "--keep"],
            lambda _: np.array_equal(np.load(folder / name)[::-1, 0, 1], np.arange(side) + 0.5))


CASES = [
    Case("render {} pixels", 230_400, render_pixels),
    Case("render {} spheres", 100_000, lambda _, at, size: picture(write_points(at, size))),
    Case("render {} shapes", 1000,
         lambda _, at, size: picture(str(BENCH / "random_tree.lua"), f"-Dcount={size}",
                                     "-Dmaterial=solid")),
    Case("render {} triangles", 120_000,
         lambda _, at, size: picture(write_ball(at, size), "-Dmaterial=solid")),
    Case("render a terrain of {} cells", 1_000_000, render_terrain),
    Case("bake signed, {} texels", 4_000_000, bake_signed),
    Case("bake relief, {} texels", 4_000_000, bake_relief),
    Case("bake volume, {} voxels", 1_000_000,
         lambda _, at, size: bake_ball(at, script(at, "return sphere{ radius = 1 }"), size)),
    Case("bake volume, {} triangles", 30_000,
         lambda _, at, size: bake_ball(at, write_ball(at, size), 64**3)),
    Case("bake mesh, {} voxels", 16_000_000, bake_mesh),
    Case("query {} points", 30_000, lambda _, at, size: query_ball(at, size, 30_000)),
    Case("query {} triangles", 30_000, lambda _, at, size: query_ball(at, 30_000, size)),
    Case("terrain flow, {} cells", 1_000_000, terrain("flow", 1, math.inf)),
    Case("terrain occlusion, {} cells", 500_000, terrain("occlusion", 0, 1)),
    Case("place {} points", 100_000, place),
    Case("sim {} particles", 100_000, lambda _, at, size: simulate(at, size, 4)),
    Case("sim {} frames", 24, lambda _, at, size: simulate(at, 10_000, size)),
    Case("export {} shapes", 1000, export),
    Case("info on {} spheres", 100_000,
         lambda _, at, size: info(write_points(at, size), f"{size} spheres")),
    Case("info on {} triangles", 120_000, info_on_ball),
    Case("merge {} pixels", 2_000_000, merge),
]


def measure(case: Case, build: Path, folder: Path, size: int, runs: int) -> list[Job]:
    words, check = case.set_up(build, folder, size)
    jobs = [run_fieldwork(build, folder, *words) for _ in range(runs)]
    require(check(jobs[-1]), f"{case.work.format(size)} gave a wrong answer")
    return jobs


def rows(build: Path, folder: Path) -> Iterator[Result]:
    for case in CASES:
        # The first run fills the driver's cache of shaders.
        usual = measure(case, build, folder, case.usual, 4)[1:]
        quick = usual[-1].seconds < QUICK_SECONDS
        large = measure(case, build, folder, 10 * case.usual, 3 if quick else 1)
        command, rest = case.work.format(f"{10 * case.usual:,}").split(" ", 1)
        yield Row(f"`{command}` {rest}", [job.seconds for job in large], "a tenth",
                  [job.seconds for job in usual], MOST_TIME, at_most=True)
        yield Row(f"`{command}` {rest}, memory", large[-1].mebibytes, "a tenth",
                  usual[-1].mebibytes, MOST_MEMORY, at_most=True, unit="MiB")
