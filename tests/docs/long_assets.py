"""Runs the commands with which the bundled scripts and shaders start."""

import re
import shutil
import unittest

from pages import ROOT, Command
from reader import Reader


class Assets(Reader):
    def test_each_command_in_a_comment_works(self):
        count = 0
        for path in sorted(ROOT.glob("assets/**/*.*")):
            for line in re.findall(r"^(?:--|//) +(fieldwork \w+ .*)", path.read_text(), re.M):
                count += 1
                with self.subTest(line):
                    self.enter_folder(line)
                    shutil.copytree(path.parent, self.folder, dirs_exist_ok=True)
                    self.follow(Command(line))
        self.assertGreater(count, 25)


if __name__ == "__main__":
    unittest.main()
