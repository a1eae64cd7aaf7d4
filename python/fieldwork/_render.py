"""Pictures."""

from ctypes import byref, pointer
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._arrays import Floats, take_image
from ._errors import UsageError
from ._field import Field, Input, as_field
from ._library import call, library, owned
from ._thread import NOTES, PROGRESS, gpu, on_worker
from ._values import Params, choose, convert, encode, positive, vector

Pass = Literal["beauty", "depth", "normal", "accumulation", "steps", "albedo", "position",
               "material_id"]


@dataclass(frozen=True)
class Camera:
    """Up is +Y, and `fov` is vertical. `aperture` is the lens's diameter, and `focus` the distance
    that is sharp, by default the target's."""

    eye: ArrayLike
    target: ArrayLike = (0, 0, 0)
    fov: float = 40
    orthographic: bool = False
    aperture: float = 0
    focus: float | None = None


def _camera_of(field: Field, given: Camera | None) -> Any:
    if given is None:
        return library().fw_input_camera(field._input)[0] if field._input else _c.fw_camera()
    eye, target = vector("eye", given.eye), vector("target", given.target)
    if list(eye) == list(target):
        raise UsageError("the camera's eye is at its target; move it away")
    return _c.fw_camera(eye, target, positive("fov", given.fov), given.orthographic,
                        aperture=given.aperture, focus=positive("focus", given.focus))


def _look_of(field: Field, settings: Params) -> _c.fw_look:
    c = library()
    own = c.fw_input_look(field._input)[0] if field._input else c.fw_look_default(field._pointer())
    look = _c.fw_look.from_buffer_copy(own)
    for name, value in settings.items():
        if name == "panorama":
            raise UsageError("a panorama is read with its scene; give it in the params of load()")
        keep: list[object] = []
        call("fw_look_set", byref(look), encode(name),
             convert(c.fw_look_params(), name, value, keep))
    return look


def _as_bytes(shown: Floats, is_colour: bool) -> NDArray[np.uint8]:
    shown = np.clip(shown, 0, 1)
    if is_colour:
        light = shown[..., :3]
        light[:] = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light**(1 / 2.4) - 0.055)
    return np.asarray(np.rint(shown * 255), np.uint8)


@on_worker
def render(source: Input, size: tuple[int, int] = (1280, 720), *, camera: Camera | None = None,
           pass_: Pass = "beauty", samples: int | None = None, look: Params | None = None,
           seed: int = 0, display: bool = False) -> NDArray[Any]:
    """A picture of (width, height) pixels, as (height, width) or (height, width, channels).

    It holds true values as float32, top row first; or with `display`, bytes as a PNG would. `look`
    changes the lighting, as in {"mode": "path", "transparent": True}. With no `camera` the view is
    the script's own, or frames the field."""
    number = choose("pass_", pass_, _c.FW_PASS)
    field = as_field(source, guess_cell=True)
    lit = _look_of(field, look or {})
    alpha = library().fw_look_get(byref(lit), field._pointer(), b"transparent").number != 0
    width, height = size
    params = _c.fw_render_params(
        width=positive("width", width), height=positive("height", height),
        samples=positive("samples", samples), camera=_camera_of(field, camera), look=pointer(lit),
        seed=seed, notes=NOTES, progress=PROGRESS, alpha=alpha, for_display=display,
        **{"pass": number})
    with owned("renderer", call("fw_renderer_create", gpu(), field._pointer())) as renderer:
        image = call("fw_renderer_render", renderer, byref(params))
    if not display:
        return take_image(image)
    with owned("image", image):
        shown = take_image(call("fw_look_display", byref(lit), image, number))
    return _as_bytes(shown, library().fw_pass_is_colour(number))
