"""POV-Ray as a peer: spheres as its `blob`, from where the benchmarks' camera stands."""

import math
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clouds import Spheres
from harness import on_card, peer_threads, run_measured

FOV_DEGREES = 40
REACH = 1.848
"""A lone component of strength 1 crosses the threshold 0.5 at its radius over this."""
MOST_COMPONENTS = 999_999

Size = tuple[int, int]


def write_scene(path: Path, spheres: Spheres, size: Size, surface: str, *, around: str = "",
                settings: str = "") -> None:
    """`surface` goes in the blob, `around` beside it, and `settings` in the global ones."""
    width, height = size
    angle = 2 * math.degrees(math.atan(math.tan(math.radians(FOV_DEGREES / 2)) * width / height))
    components = "".join(f"sphere{{<{x:.7g},{y:.7g},{z:.7g}>,{radius * REACH:.7g},1}}\n"
                         for x, y, z, radius in spheres[:MOST_COMPONENTS].tolist())
    path.write_text(
        f"#version 3.7;\nglobal_settings{{assumed_gamma 1 {settings}}}\n"
        f"camera{{location <0,0,3.6> right -x*{width / height} angle {angle} look_at 0}}\n"
        f"{around}\nblob{{threshold 0.5\n{components}{surface}}}\n")


def command(scene: Path, size: Size, *options: str) -> list[str]:
    """To be run in the scene's folder."""
    return ["povray", "-D", "-A", f"+W{size[0]}", f"+H{size[1]}", f"+WT{peer_threads()}", *options,
            scene.name]


def trace_seconds(scene: Path, size: Size, *options: str) -> float:
    """The seconds of its trace alone, with no parsing or bounding."""
    printed = run_measured(command(scene, size, *options), scene.parent).output
    seconds = r"\(([\d.]+) seconds\)" if on_card() else r"with ([\d.]+) CPU-seconds"
    found = re.search(f"Trace Time:.*?{seconds}", printed, re.DOTALL)
    if not found:
        raise RuntimeError(f"POV-Ray gave no trace time:\n{printed}")
    return float(found[1])


def read_reds(scene: Path, size: Size) -> NDArray[np.uint8]:
    """Of the picture that the option +FP left, row by row from the top."""
    codes = np.fromfile(scene.with_suffix(".ppm"), np.uint8)
    return codes[-3 * size[0] * size[1]::3].reshape(size[::-1])
