"""Marching scripts: large trees beside the same unpruned, and a small one beside a shader."""

import json
from pathlib import Path

from harness import Row, run_measured
from marching import Picture, require_same, time_march

HERE = Path(__file__).parent
RANDOM_TREE = HERE / "random_tree.lua"
TURNS = 5


def first_picture_seconds(build: Path, folder: Path) -> float:
    """The whole program, with Mesa's cache of compiled shaders off."""
    command = ["env", "MESA_SHADER_CACHE_DISABLE=true", str(build / "fieldwork"), "render"]
    options = "-D count=10000 --size 640x360 --pass normal --camera 0,0,3.6,0,0,0 -o first.png"
    return run_measured([*command, RANDOM_TREE, *options.split()], folder).cpu_seconds


def programs_compiled(build: Path, folder: Path, frames: int) -> float:
    scene = HERE.parent / "assets/scenes/metaballs.lua"
    options = f"--frames 0:{frames} --size 160x90 -o frame_####.png --stats stats.json"
    run_measured([build / "fieldwork", "render", scene, *options.split()], folder)
    return float(json.loads((folder / "stats.json").read_text())["counts"]["programs_compiled"])


def ten_nodes(build: Path, folder: Path) -> tuple[Picture, Picture]:
    """The two are close, so they take turns, and a busy moment of the machine falls on both."""
    ways = ["auto", str(HERE / "ten_nodes.glsl")] * TURNS
    pictures = [time_march(build, folder, HERE / "ten_nodes.lua", way) for way in ways]
    ours, by_hand = (min(pictures[side::2], key=lambda each: each.seconds) for side in (0, 1))
    return ours, by_hand


def rows(build: Path, folder: Path) -> list[Row]:
    few, some, many = (
        time_march(build, folder, RANDOM_TREE, "auto", f"count={count}")
        for count in (100, 1000, 10_000)
    )
    whole = time_march(build, folder, RANDOM_TREE, "unpruned", "count=1000")
    require_same(some, whole)
    small, by_hand = ten_nodes(build, folder)
    require_same(small, by_hand)
    first = first_picture_seconds(build, folder)
    one, all_frames = (programs_compiled(build, folder, frames) for frames in (1, 48))
    return [
        Row("March a tree of 1,000 shapes", some.seconds, "the same unpruned", whole.seconds, 30),
        Row("March a tree of 10,000 shapes", many.seconds, "100 shapes", few.seconds, 4, True),
        Row("First picture of 10,000 shapes", first, "5 s", 5, 1, at_most=True),
        Row("Shaders compiled for 48 frames", all_frames, "1 frame", one, 1, True, "programs"),
        Row("March ten nodes", small.seconds, "a shader by hand", by_hand.seconds, 1.2, True),
    ]
