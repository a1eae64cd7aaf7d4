"""The project's own checks pass a sound tree, and fail on each kind of fault."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "tools"


def check(tool, argument, files):
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        return subprocess.run([sys.executable, TOOLS / tool, argument], cwd=root, text=True,
                              env={**os.environ, "FIELDWORK_DUMP_SHADERS": "dumps"},
                              capture_output=True)


class ModuleOrder(unittest.TestCase):
    SOUND = {
        "src/app/view.c": '#include "app/orbit.h"\n#include "fieldwork/fieldwork.h"\n'
                          "#include <GLFW/glfw3.h>\nint a = glfwInit();\n",
        "src/gpu/pass.c": '#include "base/text.h"\n#include <glad/gl.h>\nint a = glGetError();\n',
        "src/field/query.c": '#include "fieldwork/query.h"\n/* Not\n glFinish() */\n',
        "shaders/render/march.frag": '#include "field/field.glsl"\n',
    }
    FAULTS = [
        ("src/io/png.c", '#include "gpu/pass.h"', "io uses gpu"),
        ("src/io/png.c", "#include <gpu/pass.h>", "io uses gpu"),
        ("src/io/png.c", '#include "io/../gpu/pass.h"', "no module"),
        ("src/gpu/egl.c", '#include "fieldwork/query.h"', "gpu uses field"),
        ("src/script/lua.c", '#include "fieldwork/input.h"', "script uses input"),
        ("include/fieldwork/data.h", '#include "fieldwork/io.h"', "data uses io"),
        ("include/fieldwork/io.h", '#include "base/text.h"', "private"),
        ("shaders/field/blobs.glsl", '#include "render/sky.glsl"', "field uses render"),
        ("src/app/main.c", '#include "base/memory.h"', "private"),
        ("src/render/show.c", "#include <glad/gl.h>", "OpenGL"),
        ("src/render/show.c", '#include "gpu/context.h"', "OpenGL"),
        ("src/app/main.c", "glClear(0);", "OpenGL"),
        ("src/render/show.c", "#include <GLFW/glfw3.h>", "GLFW"),
    ]

    def test_a_sound_tree_passes(self):
        result = check("check_modules.py", ".", self.SOUND)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_each_fault_is_named_at_its_line(self):
        for name, line, words in self.FAULTS:
            with self.subTest(name=name, line=line):
                result = check("check_modules.py", ".", {**self.SOUND, name: "/*\n*/\n" + line})
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, f"^{name}:3: .*{words}")

    def test_a_folder_that_is_no_module_fails(self):
        result = check("check_modules.py", ".", {**self.SOUND, "src/utils/a.c": ""})
        self.assertEqual(result.returncode, 1)
        self.assertIn("src/utils/a.c", result.stderr)


class Shaders(unittest.TestCase):
    PROGRAM = "#version 430 core\nvoid main() { %s }\n// source 0: gpu/a.vert\n"

    def check(self, body, *shaders):
        files = {f"shaders/{name}": "" for name in shaders}
        files["dumps/0-a.vert"] = self.PROGRAM % body
        return check("check_shaders.py", "shaders", files)

    def test_a_valid_program_covers_its_files(self):
        self.assertEqual(self.check("", "gpu/a.vert").returncode, 0)

    def test_an_invalid_program_fails(self):
        result = self.check("int a = 1.5;", "gpu/a.vert")
        self.assertEqual(result.returncode, 1)
        self.assertIn("not valid GLSL", result.stderr)

    def test_a_program_past_the_least_limits_fails(self):
        forms = {"images": ("layout(r32f) uniform image1D a%d;", "imageLoad(a%d, 0).x"),
                 "storage blocks": ("buffer B%d { float b[]; } a%d;", "a%d.b[0]")}
        for what, (declaration, use) in forms.items():
            for count in 7, 8:
                text = "".join(declaration.replace("%d", str(i)) for i in range(count))
                total = "+".join(use % i for i in range(count))
                program = f"#version 430\n{text} out float x; void main() {{ x = {total}; }}"
                files = {"shaders/a": "", "dumps/0-a.frag": f"{program}\n// source 1: a\n"}
                result = check("check_shaders.py", "shaders", files)
                self.assertEqual(f"uses 8 {what}, 1 targets" in result.stderr, count == 8)
                self.assertEqual(result.returncode, count - 7)

    def test_a_file_in_no_program_fails(self):
        result = self.check("", "gpu/a.vert", "gpu/b.glsl")
        self.assertEqual(result.returncode, 1)
        self.assertIn("gpu/b.glsl: no test compiled it", result.stderr)


if __name__ == "__main__":
    unittest.main()
