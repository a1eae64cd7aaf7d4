"""The installed headers, shared library and package files, as a C or C++ caller meets them."""

import re
import shlex
import sys
from pathlib import Path
from shutil import copytree

from installed import LIBRARY, PREFIX, PROGRAM, SHARE, InEmptyFolder

INCLUDE = PREFIX / "include"
HEADERS = sorted(INCLUDE.glob("fieldwork/*.h"))
EXAMPLES = SHARE / "fieldwork" / "examples"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{INCLUDE}"]


class Names(InEmptyFolder):
    def declared(self):
        """The compiler lists the functions, so one that lacks FW_API is among them."""
        (self.folder / "all.c").write_text("".join(f'#include "{each}"\n' for each in HEADERS))
        self.output_of("gcc", f"-I{INCLUDE}", "-fsyntax-only", "-aux-info", "functions", "all.c")
        functions = re.findall(r"/fieldwork/\w+\.h:.*?\*/ extern .*?(\w+) \([^*]",
                               (self.folder / "functions").read_text())
        data = re.findall(r"^(?:FW_API_DATA|(?:FW_API )?extern) [^;(]*?(\w+)(?:\[\w*\])?;",
                          "".join(each.read_text() for each in HEADERS), re.MULTILINE)
        return {*functions, *data}

    def test_the_library_exports_what_the_headers_declare_and_no_more(self):
        exported = set(self.output_of("nm", "-D", "--defined-only", "-j", LIBRARY).split())
        self.assertEqual(exported, self.declared())
        self.assertEqual({name[:3] for name in exported}, {"fw_"})

    def test_each_header_compiles_alone_as_c_and_as_cpp(self):
        self.output_of("gcc", "-std=c11", *STRICT, "-fsyntax-only", "-x", "c", *HEADERS)
        self.output_of("g++", "-std=c++11", *STRICT, "-fsyntax-only", "-x", "c++", *HEADERS)

    def test_cpp_links_every_name_through_the_one_header(self):
        addresses = "".join(f"(const void *)&{name},\n" for name in self.declared())
        code = f"const void *all[] = {{{addresses}}};\nint main() {{}}"
        (self.folder / "all.cpp").write_text("#include <fieldwork/fieldwork.h>\n" + code)
        self.output_of("g++", f"-I{INCLUDE}", "all.cpp", LIBRARY)

    def test_the_soname_has_the_minor_version_and_the_program_does_not_need_it(self):
        series = self.output_of(PROGRAM, "--version").split()[1].rpartition(".")[0]
        self.assertIn(f"[libfieldwork.so.{series}]", self.output_of("readelf", "-d", LIBRARY))
        self.assertNotRegex(self.output_of("readelf", "-d", PROGRAM), "libfieldwork|RUNPATH|RPATH")


class Examples(InEmptyFolder):
    def check_basics(self, program, **environment):
        (self.folder / "ball.csv").write_text("x,y,z,radius\n0,0,0,2\n")
        (self.folder / "at.csv").write_text("x,y,z\n0,5,0\n")
        rows = self.output_of(program, "ball.csv", "at.csv", **environment).split()
        self.assertAlmostEqual(float(rows[1].split(",")[3]), 3, delta=1e-4)
        self.assertEqual((self.folder / "depth.exr").read_bytes()[:4], b"v/1\x01")
        self.assertEqual((self.folder / "volume.vdb").read_bytes()[:4], b" BDV")

    def test_pkg_config_builds_the_first(self):
        flags = self.output_of("pkg-config", "--cflags", "--libs", "fieldwork",
                               PKG_CONFIG_PATH=str(LIBRARY.parent / "pkgconfig"))
        self.output_of("cc", EXAMPLES / "basics.c", *shlex.split(flags), "-o", "basics")
        self.check_basics("./basics", LD_LIBRARY_PATH=str(LIBRARY.parent))

    def test_cmake_builds_both(self):
        self.output_of("cmake", "-S", EXAMPLES, "-B", "build", f"-DCMAKE_PREFIX_PATH={PREFIX}",
                       "-DCMAKE_C_FLAGS=-Wall -Wextra -Werror")
        self.output_of("cmake", "--build", "build")
        self.check_basics("build/basics")
        self.assertLess(float(self.output_of("build/own_context").split()[-1]), 1e-3)


class Pip(InEmptyFolder):
    def test_its_copy_has_types_and_finds_the_library_by_the_program(self):
        copytree(Path(__file__).resolve().parents[2] / "python", self.folder / "source")
        self.output_of(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps",
                       "--no-build-isolation", "--no-cache-dir", "--no-compile", "--target",
                       "site", "./source", PIP_BREAK_SYSTEM_PACKAGES="1")
        self.assertTrue((self.folder / "site/fieldwork/py.typed").exists())
        code = "import fieldwork as f; print(f.node('sphere', radius=3).bounds[1, 0], f.__file__)"
        printed = self.output_of(sys.executable, "-c", code, PYTHONPATH="site",
                                 FIELDWORK_LIBRARY="", PATH=str(PROGRAM.parent))
        self.assertRegex(printed, r"^3\.0 .*site/fieldwork/__init__\.py")
