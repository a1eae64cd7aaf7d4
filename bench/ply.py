"""Reads the points of a binary PLY that fieldwork wrote, so that a benchmark can check them."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

TYPES = {"double": "<f8", "float": "<f4", "int": "<i4", "uint": "<u4", "short": "<i2",
         "ushort": "<u2", "char": "i1", "uchar": "u1"}


def read_vertices(path: Path) -> NDArray[Any]:
    """A record for each, with a member for each property."""
    members, count, element = [], 0, ""
    with path.open("rb") as file:
        while (words := file.readline().decode().split()) != ["end_header"]:
            if words[0] == "element":
                element = words[1]
                count = int(words[2]) if element == "vertex" else count
            elif words[0] == "property" and element == "vertex":
                members.append((words[2], TYPES[words[1]]))
        return np.fromfile(file, np.dtype(members), count)


def read_positions(path: Path) -> NDArray[np.float64]:
    vertices = read_vertices(path)
    return np.column_stack([vertices[axis] for axis in "xyz"]).astype(np.float64)
