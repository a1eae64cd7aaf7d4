"""Follows CONTRIBUTING.md in a copy of the tree: adds its node, its format and its command."""

import math
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import ROOT, blocks_of
from reader import ENVIRONMENT

PAGE = ROOT / "CONTRIBUTING.md"

# The edits that the page gives in words: the file, the text that goes in, and what it goes before.
EDITS = [
    ("src/field/registry.c", "X(dome)", " X(cone)"),
    ("tests/field/shape_reference.c", '{"dome", dome}', ', {"torus", torus}'),
    ("src/io/format.c", "extern const fw_format fw_off_format;", " extern const fw_format"),
    ("src/io/format.c", "&fw_off_format", ", &fw_stl_read_format"),
    ("src/app/command.h", "extern const command weigh_command;", " extern const command"),
    ("src/app/command.c", "&weigh_command", ", &query_command"),
]


class Contributing(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.tree = Path(scratch.name) / "fieldwork"
        shutil.copytree(ROOT, self.tree, ignore=lambda folder, names: [
            name for name in names if Path(folder) == ROOT and name.startswith(("build", ".git"))])

    def insert(self, name, text, before):
        """Any separator with which `before` starts goes between the two."""
        old = (self.tree / name).read_text()
        place = old.index(before.lstrip(", \n"))
        separator = before[:len(before) - len(before.lstrip(", \n"))]
        (self.tree / name).write_text(old[:place] + text + separator + old[place:])

    def test_the_walks_give_a_dome_of_the_right_weight(self):
        lines = PAGE.read_text().splitlines()
        blocks = blocks_of(PAGE)
        for block in blocks:
            if named := re.fullmatch(r"`(\S+)`:", lines[block.line - 3]):
                (self.tree / named[1]).write_text(block.text)
            elif block.language != "sh":
                self.insert("tests/field/shape_reference.c", block.text, "\nstatic double torus(")
        for name, text, before in EDITS:
            self.assertIn(f"`{name}`", PAGE.read_text())
            self.assertIn(f"`{text}`", PAGE.read_text())
            self.insert(name, text, before)

        script = "".join(block.text for block in blocks if block.language == "sh")
        # The copy's programs have to find their own library.
        environment = {name: value for name, value in ENVIRONMENT.items()
                       if name not in ("LD_LIBRARY_PATH", "FIELDWORK_LIBRARY")}
        result = subprocess.run(["bash", "-ec", script.replace(" && ", "; ")], cwd=self.tree,
                                env=environment, text=True, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode, 0, result.stdout[-4000:])
        self.assertRegex((self.tree / "docs/nodes.md").read_text() +
                         (self.tree / "docs/shapes.md").read_text(), "upper half of a ball")
        self.assertRegex(result.stdout, r"Faces: +[1-9]\d{3}")
        kilograms = float(re.search(r"(?m)^(\S+) kg$", result.stdout)[1])
        self.assertAlmostEqual(kilograms, 2 / 3 * math.pi * 2**3, delta=0.05)


if __name__ == "__main__":
    unittest.main()
