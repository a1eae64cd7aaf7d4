"""Slope beside gdaldem, and flow beside GRASS's r.watershed, on one GeoTIFF."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import NOT_INSTALLED, Row, require, run_fieldwork, run_measured, take_turns

SIDE = 4096
TURNS = 3


def write_terrain(build: Path, folder: Path) -> None:
    (folder / "land.lua").write_text(
        f"return terrain{{ samples = {SIDE}, size = {10 * (SIDE - 1)}, octaves = 11 }}\n")
    run_fieldwork(build, folder, "terrain", "land.lua", "--mask", "altitude", "-o", "land.tif")
    if shutil.which("gdal_translate"):
        (folder / "land.tif").rename(folder / "bare.tif")
        corners = [str(number) for number in (0, 10 * SIDE, 10 * SIDE, 0)]
        run_measured(["gdal_translate", "-a_srs", "EPSG:32619", "-a_ullr", *corners, "bare.tif",
                      "land.tif"], folder)


def read_inner(folder: Path, name: str) -> NDArray[np.float32]:
    """gdaldem leaves the edges empty."""
    run_measured(["gdal_translate", "-of", "ENVI", "-ot", "Float32", name, "raw"], folder)
    return np.fromfile(folder / "raw", np.float32).reshape(SIDE, SIDE)[1:-1, 1:-1]


def watershed(folder: Path) -> tuple[float, float]:
    """Its seconds, less the import and the start of a session, and the cells of its largest river.
    Single flow in memory is its fastest setting."""
    grass = ["grass", "maps/PERMANENT", "--exec"]
    run_measured(["grass", "-c", "land.tif", "-e", "maps"], folder)
    run_measured([*grass, "r.in.gdal", "input=land.tif", "output=land"], folder)
    idle = run_measured([*grass, "g.region", "raster=land"], folder)
    work = run_measured([*grass, "r.watershed", "-s", "elevation=land", "accumulation=out"], folder)
    ends = re.findall(r"^m..=(\S+)", run_measured([*grass, "r.info", "-r", "out"], folder).output,
                      re.MULTILINE)
    return work.seconds - idle.seconds, max(abs(float(end)) for end in ends)


def rows(build: Path, folder: Path) -> Iterator[Row]:
    def ours(mask: str) -> float:
        return run_fieldwork(build, folder, "terrain", "land.tif", "--mask", mask, "-o",
                             f"{mask}.tif").seconds

    def gdaldem() -> float:
        command = ["gdaldem", "slope", "land.tif", "peer.tif"]
        return run_measured(command, folder).seconds if has_gdal else NOT_INSTALLED

    has_gdal = shutil.which("gdaldem") and shutil.which("gdal_translate")
    write_terrain(build, folder)
    seconds, peer = take_turns(TURNS, lambda: ours("slope"), gdaldem)
    if has_gdal:
        apart = np.abs(read_inner(folder, "slope.tif") - read_inner(folder, "peer.tif")).max()
        require(apart < 0.05, f"gdaldem's slopes differ by {apart} degrees")
    yield Row(f"Slope, {SIDE}^2, file to file", seconds, "gdaldem", peer, 1)

    seconds = [ours("flow") for _ in range(TURNS)]
    theirs = NOT_INSTALLED
    if has_gdal and shutil.which("grass"):
        theirs, river = watershed(folder)
        # The two cross pits and flats by other ways, but must find the same basin.
        own = read_inner(folder, "flow.tif").max()
        require(abs(own / river - 1) < 0.05, f"the largest river drains {own}, and not {river}")
    yield Row(f"Flow, {SIDE}^2, file to file", seconds, "r.watershed", theirs, 3)
