"""A reader of the manual, at a shell in a new folder. FIELDWORK_BUILD names the program's build."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import stand_ins
from pages import ROOT

BUILD = Path(os.environ.get("FIELDWORK_BUILD", ROOT / "build-release")).resolve()
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if name not in ("DISPLAY", "WAYLAND_DISPLAY", "FIELDWORK_DUMP_SHADERS")} | {
    # Debian's NumPy is only in Debian's Python.
    "PATH": f"{BUILD}:/usr/bin:{os.environ['PATH']}",
    "PYTHONPATH": str(ROOT / "python"),
    "PYTHONDONTWRITEBYTECODE": "1",
    "FIELDWORK_LIBRARY": str(BUILD / "libfieldwork.so"),
    "LD_LIBRARY_PATH": str(BUILD),
}


class Reader(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        cls.stand_ins = Path(tempfile.mkdtemp(dir=cls.scratch))
        stand_ins.make_all(cls.stand_ins)
        cls.files_left_by = {}

    def enter_folder(self, text):
        """Makes a folder with the bundled assets, and the stand-ins that the text names."""
        self.folder = Path(tempfile.mkdtemp(dir=self.scratch))
        shutil.copytree(ROOT / "assets", self.folder / "assets")
        for path in self.stand_ins.iterdir():
            name = re.sub(r"\d{4}", "####", path.name)
            if re.search(rf"(?<![\w/]){re.escape(name)}(?![\w.])", text):
                (shutil.copytree if path.is_dir() else shutil.copy)(path, self.folder / path.name)

    def shell(self, line, status=0):
        result = subprocess.run(["bash", "-c", line], cwd=self.folder, env=ENVIRONMENT, text=True,
                                stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
        self.assertEqual(result.returncode, status, f"{line}\n{result.stdout}{result.stderr}")
        # A script that reads a name that was never set goes on, with a note.
        self.assertNotIn("never set", result.stderr)
        return result

    def files(self):
        return {path: (status.st_ino, status.st_mtime_ns) for path in self.folder.rglob("*")
                if path.is_file() and (status := path.stat()).st_size > 0}

    def follow(self, command):
        if command.name == "view":
            # With no display it gets as far as the window, once its options have been checked.
            self.assertIn("cannot open a display", self.shell(command.line, status=1).stderr)
            if command.input:
                self.shell(command.opening())
            return
        before = self.files()
        self.run_once(command, before)
        written = {path for path, stamp in self.files().items() if before.get(path) != stamp}
        for pattern in command.outputs():
            self.assertTrue(written & set(self.folder.glob(pattern)),
                            f"{command.line} left no {pattern}")

    def run_once(self, command, before):
        """A command that an earlier page has run, on the same stand-in, gets that page's files."""
        line = " ".join([command.line, *command.shrinking()])
        key = tuple(command.words)
        if key in self.files_left_by:
            folder, paths = self.files_left_by[key]
            for path in paths:
                target = self.folder / path.relative_to(folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, target)
            return
        self.shell(line)
        if (self.stand_ins / command.input).is_file() and command.input.rpartition(".")[2] != "lua":
            self.files_left_by[key] = self.folder, self.files().keys() - before.keys()
