"""Times pictures with bench_march, and checks that a peer drew the same one."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt

from harness import median, require, run_json

WIDTH, HEIGHT = 640, 360
"""Of the pictures of bench_march and bench_render."""


@dataclass(frozen=True)
class Picture:
    samples: list[float]
    normals: npt.NDArray[np.float32]
    steps: float
    """For each pixel's ray, as the primitives are."""
    primitives: float

    @property
    def seconds(self) -> float:
        return median(self.samples)


def time_march(build: Path, folder: Path, scene: Path, how: str, *settings: str) -> Picture:
    raw = folder / "normals.raw"
    told = run_json([build / "bench/bench_march", scene, raw, how, *settings])
    normals = np.fromfile(raw, np.float32).reshape(-1, 3)
    return Picture(told["seconds"], normals, told["steps"], told["primitives"])


def require_same(ours: Picture, peer: Picture) -> None:
    """All but one hit in two hundred must agree. Those graze a surface, or lie on a crease."""
    hits = np.count_nonzero(ours.normals.any(axis=1))
    unlike = np.count_nonzero(np.linalg.norm(ours.normals - peer.normals, axis=1) > 0.05)
    require(hits > 0 and unlike <= hits / 200,
            f"the peer's picture differs at {unlike} pixels, of {hits} hits")
