"""tools/run, in a copy of the scripts with a stand-in for CMake and for the program."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "tools"

STAND_INS = {
    "dpkg-query": 'shift 2; for p; do echo "$p=installed"; done',
    "apt-get": "exit 1",
    # The program that it builds prints its arguments, copies its input, and ends with $STATUS.
    "cmake": """echo chatter; cat >/dev/null
[ "$1" = --build ] || exit 0
[ -z "$BROKEN" ] || exit 1
echo '#!/bin/sh
printf "[%s]" "$@"; cat; exit $STATUS' >"$2/fieldwork"
chmod +x "$2/fieldwork" """,
}


class Run(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.root = self.folder / "my projects"
        shutil.copytree(TOOLS, self.root / "tools")
        for name, text in STAND_INS.items():
            (self.folder / name).write_text(f"#!/bin/sh\n{text}\n")
            (self.folder / name).chmod(0o755)

    def run_with(self, *args, text="", status=0, broken=""):
        environment = {"PATH": f"{self.folder}:{os.environ['PATH']}", "STATUS": str(status),
                       "BROKEN": broken}
        return subprocess.run([self.root / "tools" / "run", *args], cwd=self.folder, input=text,
                              env=environment, capture_output=True, text=True)

    def test_arguments_streams_and_status_are_the_programs_own(self):
        result = self.run_with("query", "a b.tif", "-o", "-", text="x,y,z\n", status=2)
        self.assertEqual((result.returncode, result.stdout), (2, "[query][a b.tif][-o][-]x,y,z\n"))

    def test_alone_it_renders_the_bundled_scene_and_names_the_picture(self):
        result = self.run_with()
        self.assertEqual(result.stdout,
                         f"[render][{self.root}/assets/scenes/metaballs.lua][-o][fieldwork.png]"
                         f"Wrote {self.folder}/fieldwork.png\n")

    def test_a_failed_render_names_no_picture(self):
        result = self.run_with(status=1)
        self.assertEqual(result.returncode, 1)
        self.assertNotIn("Wrote", result.stdout)

    def test_a_failed_build_is_shown_and_the_old_program_is_not_run(self):
        self.assertEqual(self.run_with("info").stdout, "[info]")
        result = self.run_with("info", broken="yes")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("chatter", result.stderr)


if __name__ == "__main__":
    unittest.main()
