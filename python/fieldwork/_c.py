"""The part of include/fieldwork that the package uses, under its C names. A test compares each
declaration here with what the compiler makes of the headers."""

from ctypes import (CFUNCTYPE, POINTER, Structure, Union, c_bool, c_char, c_char_p, c_double,
                    c_float, c_int, c_size_t, c_uint32, c_void_p)
from numbers import Integral
from typing import Any

from ._errors import UsageError

Vector = c_double * 3

# C only ever appends to a `_params` struct, and zero means default. So such a struct lists its
# members up to the last that is used here, and then has zeros to stand for the rest.
REST = ("rest", c_char * 256)


class Struct(Structure):
    def __init__(self, *args: Any, **members: Any) -> None:
        super().__init__(*args, **members)
        for name, value in members.items():
            # ctypes keeps the low bits of what does not fit.
            if isinstance(value, Integral) and getattr(self, name) != value:
                raise UsageError(f"{name} is {value}, which is out of range; give another")


class fw_error(Struct):
    _fields_ = [("status", c_int), ("message", c_char * 1024)]


ErrorPointer = POINTER(fw_error)
Say = CFUNCTYPE(None, c_void_p, c_char_p)
Advance = CFUNCTYPE(c_bool, c_void_p, c_double, ErrorPointer)
Lend = CFUNCTYPE(c_void_p, c_void_p, ErrorPointer)


class fw_notes(Struct):
    _fields_ = [("say", Say), ("user", c_void_p)]


class fw_progress(Struct):
    _fields_ = [("advance", Advance), ("user", c_void_p)]


class fw_gpu_source(Struct):
    _fields_ = [("get", Lend), ("user", c_void_p)]


class fw_slab_sink(Struct):
    _fields_ = [("take", c_void_p), ("user", c_void_p)]


class fw_box(Struct):
    _fields_ = [("min", Vector), ("max", Vector)]


class ValueList(Struct):
    _fields_ = [("items", c_void_p), ("count", c_size_t)]


class ValueUnion(Union):
    _fields_ = [("number", c_double), ("vector", Vector), ("text", c_char_p), ("table", c_void_p),
                ("list", ValueList)]


class fw_value(Struct):
    _anonymous_ = ["union"]
    _fields_ = [("type", c_int), ("union", ValueUnion)]


class fw_arg(Struct):
    _fields_ = [("name", c_char_p), ("value", fw_value)]


class fw_param(Struct):
    _fields_ = [("name", c_char_p), ("type", c_int), REST]


class fw_node_info(Struct):
    _fields_ = [("name", c_char_p), ("help", c_char_p), ("params", c_void_p), REST]


class fw_image(Struct):
    _fields_ = [("width", c_int), ("height", c_int), ("channels", c_int),
                ("pixels", POINTER(c_float))]


class fw_heightmap(Struct):
    _fields_ = [("columns", c_int), ("rows", c_int), ("cell_x", c_double), ("cell_z", c_double),
                ("heights", POINTER(c_float)), REST]


class fw_mesh(Struct):
    _fields_ = [("vertex_count", c_size_t), ("triangle_count", c_size_t),
                ("positions", POINTER(c_double)), ("triangles", POINTER(c_uint32)),
                ("normals", POINTER(c_float)), ("colours", POINTER(c_float)), REST]


class fw_grid(Struct):
    _fields_ = [("size", c_int * 3), ("corner", Vector), ("voxel", c_double)]


class fw_volume(Struct):
    _fields_ = [("grid", fw_grid), ("values", POINTER(c_float)), REST]


class fw_group(Struct):
    _fields_ = [("count", c_size_t), ("tables", POINTER(c_void_p)), REST]


class fw_camera(Struct):
    _fields_ = [("eye", Vector), ("target", Vector), ("fov_degrees", c_double),
                ("orthographic", c_bool), ("height", c_double), ("aperture", c_double),
                ("focus", c_double), ("shutter", c_double)]


class fw_look(Struct):
    """It is only copied, and changed through fw_look_set()."""
    _fields_ = [("opaque", c_double * 266)]


class fw_threshold(Struct):
    _fields_ = [("given", c_bool), ("value", c_double)]


class fw_coordinates(Struct):
    _fields_ = [("kind", c_int), ("map", POINTER(fw_heightmap))]


class fw_region(Struct):
    _fields_ = [("x", c_int), ("y", c_int), ("width", c_int), ("height", c_int)]


class fw_motion(Struct):
    _fields_ = [("at", c_void_p), ("user", c_void_p)]


class fw_input_params(Struct):
    _fields_ = [("settings", POINTER(c_char_p)), ("top_only", c_bool), ("guess_cell", c_bool),
                ("time", c_double), ("seed", c_uint32), ("limit_scale", c_double),
                ("notes", fw_notes), ("prints", fw_notes), ("gpu", fw_gpu_source),
                ("stats", c_void_p), ("include_paths", c_void_p), ("field_name", c_char_p),
                ("bounds", fw_box), ("unclipped", c_bool), ("tables", c_int), ("toys", c_bool),
                ("media_folder", c_char_p), ("for_masks", c_bool), ("cache", c_void_p),
                ("reads", fw_notes), ("progress", fw_progress), ("fps", c_double), REST]


class fw_render_params(Struct):
    _fields_ = [("width", c_int), ("height", c_int), ("samples", c_int), ("pass", c_int),
                ("camera", fw_camera), ("look", POINTER(fw_look)), ("max_steps", c_int),
                ("tolerance", c_double), ("seed", c_uint32), ("evaluator", c_int),
                ("stats", c_void_p), ("notes", fw_notes), ("progress", fw_progress),
                ("first_sample", c_int), ("total_samples", c_int), ("region", fw_region),
                ("alpha", c_bool), ("motion", fw_motion), ("for_display", c_bool), REST]


class fw_signed_params(Struct):
    _fields_ = [("threshold", fw_threshold), ("invert", c_bool), ("wrap", c_bool),
                ("padding", c_int), ("size", c_int), ("range", c_double), ("png_bits", c_int),
                ("stats", c_void_p), ("notes", fw_notes), ("progress", fw_progress), REST]


class fw_relief_params(Struct):
    _fields_ = [("ratio", c_double), ("depth", c_bool), ("wrap", c_bool), ("stats", c_void_p),
                ("notes", fw_notes), REST]


class fw_volume_params(Struct):
    _fields_ = [("grid", fw_grid), ("raw", c_bool), ("stats", c_void_p), ("notes", fw_notes),
                ("progress", fw_progress), REST]


class fw_extract_params(Struct):
    _fields_ = [("bounds", fw_box), ("size", c_int), ("cell", c_double), ("open", c_bool),
                ("bare", c_bool), ("stats", c_void_p), ("progress", fw_progress), REST]


class fw_query_params(Struct):
    _fields_ = [("op", c_int), ("exact", c_bool), ("test_clearance", c_bool),
                ("clearance", c_double), ("stats", c_void_p), ("notes", fw_notes), REST]


class fw_mask_read_params(Struct):
    _fields_ = [("channel", c_int), ("threshold", fw_threshold), ("notes", fw_notes), REST]


def _numbered(names: str) -> dict[str, int]:
    return {name: number for number, name in enumerate(names.split())}


FW_ERROR = {"input": 1, "usage": 2, "system": 3}
FW_TYPE = _numbered("none number integer boolean colour choice path table heightmap vector text "
                    "list record mesh volume")
FW_COLUMN = _numbered("float64 float32 text integer boolean")
FW_PASS = _numbered("beauty depth normal accumulation steps albedo position material_id")
FW_QUERY = _numbered("distance project drop ray")
FW_COORDINATES = _numbered("scene z_up map degrees")
FW_CHANNEL = _numbered("auto alpha brightness red green blue")
FW_TARGET = _numbered("none unity unreal godot blender")
FW_TABLES = _numbered("as_field described only")

_P = c_void_p
_E = ErrorPointer
_Image = POINTER(fw_image)

# The result, and then the arguments.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "fw_version": (c_char_p,),
    "fw_gpu_create": (_P, _P, _E),
    "fw_params_find": (POINTER(fw_param), _P, c_char_p, _E),
    "fw_param_parse": (c_bool, _P, c_char_p, _P, _E),
    "fw_table_create": (_P, c_size_t, _E),
    "fw_table_destroy": (None, _P),
    "fw_table_rows": (c_size_t, _P),
    "fw_table_columns": (c_size_t, _P),
    "fw_table_column_name": (c_char_p, _P, c_size_t),
    "fw_table_column_type": (c_int, _P, c_size_t),
    "fw_table_set_numbers": (POINTER(c_double), _P, c_char_p, c_int, _E),
    "fw_table_numbers": (POINTER(c_double), _P, c_size_t, _E),
    "fw_table_text": (c_char_p, _P, c_size_t, c_size_t),
    "fw_table_get": (_P, _P, c_char_p, _E),
    "fw_table_to_target": (_P, _P, c_int, _E),
    "fw_table_from_scene": (_P, _P, fw_coordinates, _E),
    "fw_attribute_values": (POINTER(c_double), _P, c_int),
    "fw_attribute_destroy": (None, _P),
    "fw_image_create": (_Image, c_int, c_int, c_int, _E),
    "fw_image_destroy": (None, _P),
    "fw_mask_read": (_Image, c_char_p, _P, _P, _E),
    "fw_heightmap_create": (POINTER(fw_heightmap), c_int, c_int, _E),
    "fw_heightmap_read": (POINTER(fw_heightmap), c_char_p, _P, _E),
    "fw_heightmap_destroy": (None, _P),
    "fw_mesh_create": (POINTER(fw_mesh), c_size_t, c_size_t, _E),
    "fw_mesh_destroy": (None, _P),
    "fw_volume_sink": (fw_slab_sink, _P),
    "fw_node_at": (POINTER(fw_node_info), c_size_t),
    "fw_field_combine": (_P, c_char_p, _P, c_size_t, _P, _P, _E),
    "fw_field_destroy": (None, _P),
    "fw_field_bounds": (fw_box, _P),
    "fw_input_open": (_P, c_char_p, _P, _E),
    "fw_input_destroy": (None, _P),
    "fw_input_field": (_P, _P),
    "fw_input_look": (POINTER(fw_look), _P),
    "fw_input_camera": (POINTER(fw_camera), _P),
    "fw_input_table": (_P, _P, _E),
    "fw_input_group": (POINTER(fw_group), _P),
    "fw_input_map": (POINTER(fw_heightmap), _P, _E),
    "fw_input_set_time": (c_bool, _P, c_double, _E),
    "fw_input_read_values": (_Image, c_char_p, _P, _E),
    "fw_look_default": (fw_look, _P),
    "fw_look_params": (_P,),
    "fw_look_set": (c_bool, _P, c_char_p, fw_value, _E),
    "fw_look_get": (fw_value, _P, _P, c_char_p),
    "fw_look_display": (_Image, _P, _P, c_int, _E),
    "fw_pass_is_colour": (c_bool, c_int),
    "fw_renderer_create": (_P, _P, _P, _E),
    "fw_renderer_destroy": (None, _P),
    "fw_renderer_render": (_Image, _P, _P, _E),
    "fw_bake_signed": (_Image, _P, _P, _P, _E),
    "fw_bake_relief": (_Image, _P, _P, _P, _E),
    "fw_bake_grid": (c_bool, _P, c_int, _P, _P, _E),
    "fw_bake_volume": (c_bool, _P, _P, _P, fw_slab_sink, _E),
    "fw_field_extract": (POINTER(fw_mesh), _P, _P, _P, _E),
    "fw_query_in": (_P, _P, _P, _P, fw_coordinates, _P, _E),
}
