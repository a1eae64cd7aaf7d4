"""Marching scripts: large trees beside the same unpruned, and a small one beside a shader."""

from collections.abc import Iterator
from pathlib import Path

from harness import (BENCH, ROOT, Figure, Plot, Result, Row, run_fieldwork, run_measured,
                     stage_seconds, take_turns)
from marching import Picture, require_same, time_march

RANDOM_TREE = BENCH / "random_tree.lua"
COUNTS = (30, 100, 300, 1000, 3000, 10_000)
UNPRUNED_COUNTS = (30, 100, 1000)
VIEW = "--pass normal --camera 0,0,3.6,0,0,0 -o tree.png".split()
TURNS = 3


def first_picture_seconds(build: Path, folder: Path) -> float:
    """The whole program, with Mesa's cache of compiled shaders off."""
    return run_measured(["env", "MESA_SHADER_CACHE_DISABLE=true", build / "fieldwork", "render",
                         RANDOM_TREE, "-Dcount=10000", "--size", "640x360", *VIEW], folder).seconds


def pruning_seconds(build: Path, folder: Path, count: int) -> float:
    job = run_fieldwork(build, folder, "render", RANDOM_TREE, f"-Dcount={count}", "--size", "16x9",
                        *VIEW)
    return stage_seconds(job.stats, "build")


def programs_compiled(build: Path, folder: Path, frames: int) -> float:
    job = run_fieldwork(build, folder, "render", ROOT / "assets/scenes/metaballs.lua", "--frames",
                        f"0:{frames}", "--size", "160x90", "-o", "frame_####.png")
    return float(job.stats["counts"]["programs_compiled"])


def large_trees(build: Path, folder: Path) -> Iterator[Result]:
    def march(how: str, count: int) -> Picture:
        return time_march(build, folder, RANDOM_TREE, how, f"count={count}")

    ours = {count: march("auto", count) for count in COUNTS}
    whole = {count: march("unpruned", count) for count in UNPRUNED_COUNTS}
    for count in whole:
        require_same(ours[count], whole[count])
    pruning = {count: [pruning_seconds(build, folder, count) for _ in range(2)] for count in COUNTS}
    yield Row("March a tree of 1,000 shapes", ours[1000].samples, "the same unpruned",
              whole[1000].samples, 100)
    yield Row("Its steps for each ray", ours[1000].steps, "the same unpruned", whole[1000].steps,
              None, at_most=True, unit="")
    yield Row("Its shapes for each ray", ours[1000].primitives, "the same unpruned",
              whole[1000].primitives, None, unit="")
    yield Row("March a tree of 10,000 shapes", ours[10_000].samples, "100 shapes",
              ours[100].samples, 4, at_most=True)
    yield Figure("Its steps for each ray", ours[10_000].steps)
    yield Figure("Its shapes for each ray", ours[10_000].primitives)
    yield Row("Prune it for a new frame", pruning[10_000], "marching it", ours[10_000].samples,
              None, at_most=True)
    yield Plot("trees", "A random tree at 640x360", "shapes", "seconds", {
        "marching, unpruned": {count: picture.samples for count, picture in whole.items()},
        "marching": {count: picture.samples for count, picture in ours.items()},
        "pruning": pruning})
    yield Plot("tree_work", "Work for each ray", "shapes", "count", {
        "shapes, unpruned": {count: picture.primitives for count, picture in whole.items()},
        "shapes": {count: picture.primitives for count, picture in ours.items()},
        "steps": {count: picture.steps for count, picture in ours.items()}})


def arrangements(build: Path, folder: Path) -> Iterator[Row]:
    for scene, work, peer in (("moved", "March 1,728 spheres under a transform", "with none"),
                              ("grid", "March 40 shapes, repeated 36 times", "each placed alone")):
        ours, plain = (time_march(build, folder, BENCH / "arranged.lua", "auto", f"scene={scene}",
                                  f"plain={choice}") for choice in ("false", "true"))
        require_same(ours, plain)
        yield Row(work, ours.samples, peer, plain.samples, 1.5, at_most=True)


def ten_nodes(build: Path, folder: Path) -> Row:
    scene = BENCH / "ten_nodes.lua"
    ours, by_hand = take_turns(
        5, lambda: time_march(build, folder, scene, "auto"),
        lambda: time_march(build, folder, scene, str(scene.with_suffix(".glsl"))))
    require_same(ours[0], by_hand[0])
    return Row("March ten nodes", [picture.seconds for picture in ours], "a shader by hand",
               [picture.seconds for picture in by_hand], 1.2, at_most=True)


def rows(build: Path, folder: Path) -> Iterator[Result]:
    yield from large_trees(build, folder)
    yield Row("First picture of 10,000 shapes",
              [first_picture_seconds(build, folder) for _ in range(TURNS)], "5 s", 5, 1, True)
    yield from arrangements(build, folder)
    yield ten_nodes(build, folder)
    one, many = (programs_compiled(build, folder, frames) for frames in (1, 48))
    yield Row("Shaders compiled for 48 frames", many, "1 frame", one, 1, True, "programs")
