"""Frames of moving spheres beside the same at rest, by each way that spheres come to move."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Union

import numpy as np

from clouds import blend_for, make_scene, write_csv, write_ply
from harness import BENCH, Figure, Plot, Result, Row, milliseconds, on_card, run_json

SCRIPT = BENCH / "moving.lua"
COUNT, MILLION = 100_000, 1_000_000
FRAMES, WARM_UP_FRAMES, FPS = 7, 2, 24


def write_sequences(folder: Path) -> None:
    """The swirl of moving.lua, as text and as floats."""
    x, y, z, radius = make_scene(COUNT).T
    for frame in range(WARM_UP_FRAMES + FRAMES):
        turned = (x + 1j * z) * np.exp(1j * (1.5 - np.hypot(x, z)) * frame / FPS)
        balls = np.column_stack([turned.real, y, turned.imag, radius])
        write_csv(balls, folder / f"{frame:04}.csv")
        write_ply(balls, folder / f"{frame:04}.ply")


def time_frames(build: Path, size: tuple[int, int], *source: Union[str, Path]) -> Any:
    return run_json([build / "bench" / "bench_moving", *map(str, (*size, FRAMES)), *source])


def updates(frames: Any) -> list[float]:
    """From new positions to a tree that is ready."""
    return [field + tree for field, tree in zip(frames["field"], frames["build"])]


def card_rows(build: Path) -> Iterator[Result]:
    """A frame here ends on the card, as it would for a game: no pixels are read back."""
    ways = {"moved on the GPU": [str(SCRIPT), f"count={MILLION}", "simulated=true"],
            "from the host": [str(MILLION)]}
    for way, source in ways.items():
        frames = time_frames(build, (1920, 1080), *source)
        whole = [update + march for update, march in zip(updates(frames), frames["march"])]
        yield Row(f"Update and march 1,000,000 {way}, 1920x1080", milliseconds(whole),
                  "60 frames a second", 1000 / 60, 1, unit="ms")
        for part in ("field", "build", "march"):
            yield Figure(f"Of that, {part}", milliseconds(frames[part]), "ms")


def rows(build: Path, folder: Path) -> Iterator[Result]:
    write_sequences(folder)
    blend = f"blend={blend_for(COUNT)}"
    ways = {
        "the C API": [str(COUNT)],
        "a script": [str(SCRIPT)],
        "a simulation": [str(SCRIPT), "simulated=true"],
        "PLY files": [str(folder / "####.ply"), blend],
        "CSV files": [str(folder / "####.csv"), blend],
        "a drag of one": [str(COUNT), "drag"],
    }
    for way, source in ways.items():
        frames = time_frames(build, (1280, 720), *source)
        yield Row(f"A frame of 100,000 moving by {way}", frames["moving"], "the same at rest",
                  frames["rest"], None if on_card() else 1.5, at_most=True)
    costs = {count: updates(time_frames(build, (160, 90), str(count)))
             for count in (1000, 10_000, COUNT, MILLION)}
    for count in (COUNT, MILLION):
        yield Figure(f"From {count:,} new positions to their tree", costs[count], "s")
    yield Plot("moving", "From new positions to their tree", "spheres", "seconds",
               {"fieldwork": costs})
    if on_card():
        yield from card_rows(build)
