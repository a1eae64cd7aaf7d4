"""The package's ctypes declarations, against what a compiler makes of the headers."""

import ctypes
import os
import subprocess
import tempfile
import typing
import unittest
from pathlib import Path

import fieldwork
from fieldwork import _bake, _c, _coordinates, _library, _points, _render

INCLUDE = Path(__file__).resolve().parents[2] / "include"

PREAMBLE = r"""
#include <fieldwork/fieldwork.h>
#include <string_view>
#include <type_traits>

// How a value is held and passed: its class, and its size.
template <class T> constexpr size_t form() {
    if constexpr (std::is_void_v<T>) return 0;
    else if constexpr (std::is_array_v<T>)
        return 1000000 * std::extent_v<T> + form<std::remove_extent_t<T>>();
    else return sizeof(T) + (std::is_pointer_v<T> ? 100000 : std::is_floating_point_v<T> ? 200000
                             : std::is_class_v<T> ? 300000 : 400000);
}
template <size_t... Forms, class R, class... A> constexpr bool takes(R (*)(A...)) {
    return std::is_same_v<std::index_sequence<Forms...>,
                          std::index_sequence<form<R>(), form<A>()...>>;
}
"""


def form(kind):
    if kind is None:
        return 0
    if issubclass(kind, ctypes.Array):
        return 1000000 * kind._length_ + form(kind._type_)
    pointers = (ctypes._Pointer, ctypes._CFuncPtr, ctypes.c_void_p, ctypes.c_char_p)
    return ctypes.sizeof(kind) + (100000 if issubclass(kind, pointers)
                                  else 200000 if kind in (ctypes.c_float, ctypes.c_double)
                                  else 300000 if issubclass(kind, ctypes.Structure) else 400000)


def struct_claims(name, struct):
    members = dict(struct._fields_)
    yield f"sizeof({name}) {'<=' if 'rest' in members else '=='} {ctypes.sizeof(struct)}"
    yield f"alignof({name}) == {ctypes.alignment(struct)}"
    if "union" in members:
        members |= dict(members["union"]._fields_)
    for member in members.keys() - {"rest", "opaque", "union"}:
        yield f"offsetof({name}, {member}) == {getattr(struct, member).offset}"
        yield f"form<decltype({name}::{member})>() == {form(members[member])}"


def claims():
    for name, declared in vars(_c).items():
        if name.startswith("fw_"):
            yield from struct_claims(name, declared)
        elif name.startswith("FW_"):
            yield from (f"{name}_{word.upper()} == {number}" for word, number in declared.items())
    for name, types in _c.FUNCTIONS.items():
        yield f"takes<{', '.join(str(form(kind)) for kind in types)}>({name})"
    for holder, member, callback in [("fw_notes", "say", _c.Say), ("fw_gpu_source", "get", _c.Lend),
                                     ("fw_progress", "advance", _c.Advance)]:
        forms = ", ".join(str(form(kind)) for kind in (callback._restype_, *callback._argtypes_))
        yield f"takes<{forms}>({holder}{{}}.{member})"
    yield f"FW_PASS_COUNT == {len(_c.FW_PASS)}"
    yield f"FW_TARGET_COUNT == {len(_c.FW_TARGET)}"


def refusals(statements):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "claims.cpp")
        source.write_text(PREAMBLE + "".join(f'static_assert({each}, "{each}");\n'
                                             for each in statements))
        return subprocess.run([os.environ.get("CXX", "c++"), "-std=c++17", "-fsyntax-only",
                               f"-I{INCLUDE}", source], capture_output=True, text=True).stderr


class Layout(unittest.TestCase):
    def test_structs_enums_and_signatures_are_those_of_c(self):
        statements = list(claims())
        self.assertGreater(len(statements), 400)
        self.assertFalse(refused := refusals(statements), refused)

    def test_a_wrong_declaration_would_be_seen(self):
        class Wrong(ctypes.Structure):
            _fields_ = [("given", ctypes.c_bool), ("value", ctypes.c_int64)]
        self.assertIn("fw_threshold::value", refusals(struct_claims("fw_threshold", Wrong)))

    def test_the_version_is_the_librarys(self):
        self.assertEqual(_library.library().fw_version().decode(), fieldwork.__version__)

    def test_the_types_list_every_choice(self):
        self.assertEqual(typing.get_args(_render.Pass), tuple(_c.FW_PASS))
        self.assertEqual(typing.get_args(_bake.Channel), tuple(_c.FW_CHANNEL))
        self.assertEqual(typing.get_args(_coordinates.Coordinates), tuple(_c.FW_COORDINATES))
        self.assertEqual(typing.get_args(_points.Target), tuple(_c.FW_TARGET))
