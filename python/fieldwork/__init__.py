"""Render, bake and query distance fields, with NumPy arrays in and out.

Space is right-handed, with +Y up, in metres and degrees. A distance is negative inside."""

from ._bake import Mesh, Volume, bake_mesh, bake_relief, bake_signed, bake_volume
from ._errors import Error, InputError, ResourceError, UsageError
from ._field import Field, heightmap, load, mesh, node, spheres
from ._points import Answers, place, query
from ._render import Camera, render
from ._version import VERSION as __version__

__all__ = [
    "Answers", "Camera", "Error", "Field", "InputError", "Mesh", "ResourceError", "UsageError",
    "Volume", "__version__", "bake_mesh", "bake_relief", "bake_signed", "bake_volume", "heightmap",
    "load", "mesh", "node", "place", "query", "render", "spheres",
]
