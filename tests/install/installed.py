"""What the tests of an installed copy share. FIELDWORK_PREFIX names the copy."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PREFIX = Path(os.environ["FIELDWORK_PREFIX"]).resolve()
PROGRAM = PREFIX / "bin" / "fieldwork"
SHARE = PREFIX / "share"
LIBRARY = next(PREFIX.glob("lib*/**/libfieldwork.so"))


class InEmptyFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def output_of(self, *words, **environment):
        result = subprocess.run(words, cwd=self.folder, env=os.environ | environment, text=True,
                                stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
        self.assertEqual(result.returncode, 0, f"{words}\n{result.stdout}{result.stderr}")
        return result.stdout
