"""Follows each page of the manual in a folder of its own: every command, and every listing."""

import json
import re
import unittest

from pages import PAGES, ROOT, Command, blocks_of
from reader import BUILD, Reader

# Lines that are not run here: the file that runs them, or else why nothing does.
NOT_RUN = {
    r"tools/run( --version)?$": "tools/check_install",
    r"\(cd build && cpack\)$|sudo apt install \./build/|cmake --install ": "tools/check_install",
    r"sudo apt install dpkg-dev file$": "tools/packages.txt",
    r"tools/test$|cmake --preset sanitize$|ninja -C build-sanitize ": "tools/test",
    r"pip install \./python$|export FIELDWORK_LIBRARY=": "tests/install/test_library.py",
    r"cc basics\.c ": "tests/install/test_library.py",
    r"parallel fieldwork |(\w+=\S+ )*examples/farm/slurm\.sh ": "tests/app/long_farms.c",
    r"bench/run\b": "tests/tools/test_bench.py",
}

# What the pages' pieces of Lua take as given.
LUA_GIVEN = """post, hub, tooth, paddle, rocks, boulder = box{}, box{}, box{}, box{}, box{}, box{}
oak, fir, field, floor = box{}, box{}, box{}, plane{}
land, t = heightmap{ file = "hill.tif" }, grid{ count = {3, 3}, spacing = 2 }
road = spline{ {0, 0, 0}, {20, 0, 0} }
""".replace("\n", " ")

# A listing of parts, one to a statement, goes in a simulation that has the types that they name.
PARTS = re.compile(r"(?:emit_\w+|collide|on_\w+|self_collide|liquid|glsl_force)[{(]")
SIMULATION = """return simulation{
  particles{ name = "drop", emit_point{ count = 4, position = {0, 2, 0} }, %s },
  particles{ name = "splash" }, particles{ name = "ember" } }"""

# Where a piece of GLSL goes, by its first word, and the lines that then try it.
QUERY = "fieldwork query %s --points inside.csv -o -"
GLSL_SETTINGS = {
    "Noise": ("piece.lua", "return glsl{ bounds = {{-1, -1, -1}, {1, 1, 1}}, code = [["
              "float field(vec3 p) { %s return pits; }]] }", QUERY % "piece.lua"),
    "uniform": ("piece.glsl", "%s float field(vec3 p) { return length(p) - blend * speed; }",
                QUERY % "piece.glsl -D tint=#ff8000 -D shift=1,2 -D hollow=false -D count=20"),
    "vec3": ("piece.frag", "#version 430\nuniform vec3 p, bounds_min, bounds_max;"
             "uniform sampler3D field; uniform float scale, offset; void main() { %s }",
             "glslangValidator piece.frag"),
    "//": ("life/image.glsl",
           "%s void mainImage(out vec4 c, in vec2 p) { c = texture(iChannel1, p); }",
           "cp -r textures life && fieldwork info life | grep moss.jpg"),
}

C_SETTING = """#include <fieldwork/fieldwork.h>
#include <GLFW/glfw3.h>
#include <stdio.h>
int main(void) {
    fw_error error = {0};
    int i = 0, n = 1;
    fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){0}, &error);
    fw_input *input = fw_input_open("city.obj", &(fw_input_params){0}, &error);
    const fw_field *field = fw_input_field(input);
    fw_volume_params params = {0};
    { %s }
    fputs(error.message, stderr);
    return error.message[0] != 0;
}
"""


def reason_not_run(line):
    line = re.sub(r"\s+#\s.*", "", line)
    return next((pattern for pattern in NOT_RUN if re.match(pattern, line)), None)


class Manual(Reader):
    def follow_page(self, page):
        blocks = blocks_of(page)
        self.enter_folder("".join(block.text for block in blocks) + " hill.tif inside.csv city.obj")
        self.commands = "".join(block.text for block in blocks if block.language == "sh")
        for block in blocks:
            if block.file_name:
                (self.folder / block.file_name).write_text(block.text)
        for block in blocks:
            with self.subTest(str(block)):
                if block.file_name:
                    self.assertIn(block.file_name, self.commands)
                else:
                    getattr(self, f"try_{block.language or 'text'}")(block)

    def try_sh(self, block):
        for line in block.text.splitlines():
            with self.subTest(line):
                if line.startswith("fieldwork "):
                    self.follow(Command(line))
                elif line.startswith("mkdir "):
                    self.shell(line)
                elif line.startswith("tools/shader_rate.py "):
                    printed = self.shell(f"{ROOT}/" + line.replace("build/", f"{BUILD}/")).stdout
                    self.assertIn("1 of 1 drew", printed)
                else:
                    self.assertTrue(reason_not_run(line), "run it, or list it in NOT_RUN")

    def try_console(self, block):
        for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block.text, re.MULTILINE):
            if line.startswith("cat "):
                (self.folder / line.split()[1]).write_text(shown)
                continue
            printed = self.shell(line).stdout
            for got, wanted in zip(*(re.split("[,\n]", text) for text in (printed, shown)),
                                   strict=True):
                if got != wanted:
                    self.assertAlmostEqual(float(got), float(wanted), delta=0.005, msg=printed)

    def try_text(self, block):
        self.assertNotRegex(block.text, r"(?m)^(fieldwork \w+ +[^A-Z\[ ]|tools/|examples/|pip )",
                            "commands belong in a block of sh")

    def try_lua(self, block):
        if block.page.name == "gallery.md":
            self.assertIn(block.text, [path.read_text() for path in ROOT.glob("assets/gallery/*")])
            return
        text, line = block.text, "fieldwork info piece.lua"
        if PARTS.match(text):
            text = SIMULATION % re.sub(r"([})])\n(?=\w)", r"\1,\n", text)
        if "simulation{" in text:
            line = "fieldwork sim piece.lua --time 0.04 -o piece.csv"
        elif "glsl{" in text:
            line = QUERY % "piece.lua"
        elif not re.search(r"^return ", text, re.MULTILINE):
            text += "return box{}"
        (self.folder / "piece.lua").write_text(LUA_GIVEN + text)
        self.shell(line)

    def try_glsl(self, block):
        if block.page.name == "tutorial.md":
            return  # tests/app/test_tutorial.c finds each in a file that it runs.
        name, setting, line = GLSL_SETTINGS[block.text.split()[0]]
        (self.folder / name).write_text(setting % block.text)
        self.shell(line)

    def try_python(self, block):
        (self.folder / "piece.py").write_text(block.text)
        self.shell("python3 -W error piece.py")

    def try_c(self, block):
        (self.folder / "piece.c").write_text(C_SETTING % block.text)
        compiler = f"cc -Werror -I{ROOT}/include -I{BUILD}/generated piece.c"
        # examples/own_context.c makes the same calls, with a context that needs no display.
        self.shell(f"{compiler} -fsyntax-only" if "glfw" in block.text else
                   f"{compiler} -L{BUILD} -lfieldwork -o piece && ./piece")

    def try_cmake(self, block):
        built = (ROOT / "examples/CMakeLists.txt").read_text().splitlines()
        self.assertLessEqual(set(block.text.splitlines()), set(built))

    def try_json(self, block):
        if "parameters" in json.loads(block.text):
            (self.folder / "piece.json").write_text(block.text)
            (self.folder / "piece.lua").write_text(
                'assert(param("blend", 0) == 12 and param("size", {1, 1, 1}).z == 3)'
                'assert(param("tint", "#fff").x < 0.2 and param("lid", false)) return box{}')
            self.shell("fieldwork info piece.lua --preset piece.json")

    def test_each_line_that_is_not_run_is_in_the_manual_and_names_a_file(self):
        used = {reason_not_run(line) for page in PAGES for block in blocks_of(page)
                for line in block.text.splitlines()}
        self.assertEqual(used - {None}, NOT_RUN.keys())
        self.assertEqual([name for name in NOT_RUN.values() if not (ROOT / name).exists()], [])


for each in PAGES:
    setattr(Manual, f"test_{each.stem.lower()}", lambda self, page=each: self.follow_page(page))

if __name__ == "__main__":
    unittest.main()
