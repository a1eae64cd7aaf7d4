"""Clouds of spheres to march, each about the size of the unit ball, and their files."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt

Spheres = npt.NDArray[np.float64]
"""A row for each: the centre and the radius."""
COLUMNS = ("x", "y", "z", "radius")
VAN_DER_WAALS_ANGSTROMS = {"C": 1.7, "N": 1.55, "O": 1.52}
OTHER_ANGSTROMS = 1.8


@dataclass(frozen=True)
class Cloud:
    name: str
    spheres: Spheres
    blend: float


def blend_for(count: int) -> float:
    return 0.45 * math.pow(count, -1 / 3)


def make_scene(count: int) -> Spheres:
    """Centres spread evenly through the unit ball, and radii of 0.7 to 1.3 blends."""
    random = np.random.default_rng(count)
    centres = random.normal(size=(count, 3))
    centres *= (np.cbrt(random.random(count)) / np.linalg.norm(centres, axis=1))[:, None]
    return np.column_stack([centres, blend_for(count) * random.uniform(0.7, 1.3, count)])


def write_csv(spheres: Spheres, path: Path) -> Path:
    np.savetxt(path, spheres, "%.7g", ",", header=",".join(COLUMNS), comments="")
    return path


def write_ply(spheres: Spheres, path: Path) -> Path:
    properties = "".join(f"property float {name}\n" for name in COLUMNS)
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex {len(spheres)}\n{properties}"
    path.write_bytes(f"{header}end_header\n".encode() + spheres.astype("<f4").tobytes())
    return path


def even(count: int) -> Cloud:
    return Cloud(f"{count:,} spheres", make_scene(count), blend_for(count))


def splash() -> Cloud:
    """A packed crown on a pool, under droplets that fly far, with radii from 0.001 to 0.1."""
    random = np.random.default_rng(1)
    pool, crown, droplets = 30_000, 18_000, 2000
    rise = random.random(crown) ** 2
    flight = random.random(droplets)
    out = np.concatenate([0.6 * np.sqrt(random.random(pool)),
                          0.3 + 0.2 * rise**2 + 0.01 * random.normal(size=crown),
                          0.4 + 1.5 * flight])
    height = np.concatenate([0.05 * random.random(pool), 0.5 * rise,
                             (0.4 + 1.2 * flight) * random.uniform(0.3, 1.1, droplets)]) - 0.7
    turn = random.uniform(0, 2 * math.pi, len(out))
    radii = np.concatenate([random.uniform(0.005, 0.007, pool + crown),
                            0.001 * 100 ** (np.linspace(0, 1, droplets) ** 6)])
    return Cloud("a splash of 50,000, radii 100:1",
                 np.column_stack([out * np.cos(turn), height, out * np.sin(turn), radii]), 0.006)


def fitted(name: str, centres: Spheres, radii: Spheres) -> Cloud:
    """The blend is the median radius, as it is by default."""
    centres = centres - (centres.min(axis=0) + centres.max(axis=0)) / 2
    spheres = np.column_stack([centres, radii]) / np.linalg.norm(centres, axis=1).max()
    return Cloud(f"{name} of {len(spheres):,}", spheres, float(np.median(spheres[:, 3])))


def protein(path: Path) -> Cloud:
    atoms = [line for line in path.read_text().splitlines() if line.startswith("ATOM")]
    centres = [[float(line[at:at + 8]) for at in (30, 38, 46)] for line in atoms]
    radii = [VAN_DER_WAALS_ANGSTROMS.get(line[76:78].strip(), OTHER_ANGSTROMS) for line in atoms]
    return fitted("a protein", np.array(centres), np.array(radii))


def fluid(path: Path, radius: float) -> Cloud:
    centres = np.loadtxt(path, delimiter=",", skiprows=1)
    return fitted("a fluid", centres, np.full(len(centres), radius))
