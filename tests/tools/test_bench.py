"""The benchmark's harness, on a copy of it with small benchmarks and a stand-in program."""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
HARNESS = ("harness.py", "machine.py", "page.py", "plot.py", "results.py", "table.py", "worker.py")
PAGE = """Before.
<!-- bench: hardware -->
<!-- end -->
<!-- bench: one -->
old one
<!-- end -->
Between, \\1.
<!-- bench: two -->
old two
<!-- end -->
<!-- bench: one on a card -->
<!-- end -->
<!-- bench: misses -->
<!-- end -->
After.
"""


class Harness(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()), "a project")
        for folder in ("bench", "docs", "build"):
            (self.root / folder).mkdir(parents=True)
        for name in HARNESS:
            shutil.copy(ROOT / "bench" / name, self.root / "bench")
        self.page = self.root / "docs/performance.md"
        self.page.write_text(PAGE)
        self.driver("softpipe", "the CPU")

    def driver(self, name, place):
        program = self.root / "build/fieldwork"
        program.write_text(f"#!/bin/sh\necho 'renderer: {name}\nOpenGL: 4.3\n"
                           f"shaders run on: {place}'\n")
        program.chmod(0o755)

    def benchmark(self, name, body):
        (self.root / f"bench/{name}.py").write_text(
            "import os, time\nfrom harness import *\ndef rows(build, folder):\n"
            + textwrap.indent(textwrap.dedent(body), "    "))

    def run_table(self, *words):
        return subprocess.run(
            [sys.executable, "-B", "bench/table.py", "--build", "build", *words], cwd=self.root,
            env={**os.environ, "FIELDWORK_DATA": str(self.root / "docs")}, text=True,
            capture_output=True, timeout=60)

    def test_a_ratio_is_the_median_of_its_pairs_and_shows_their_spread(self):
        self.benchmark("one", """
            yield Row("pairs", [1, 10, 2], "peer", [4, 30, 10], 4)
            yield Row("unpaired", [2, 4], "peer", 1, 3, at_most=True, unit="MiB")
            yield Row("outlier", [1] * 10, "peer", [2] * 9 + [50], None)
            yield Figure("steps", [7, 9, 8], "a ray")""")
        done = self.run_table()
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("softpipe, OpenGL 4.3; CPU seconds", done.stdout)
        self.assertIn("| pairs | 2 s | peer | 10 s | 4x as fast (3 to 5) | ≥ 4x |", done.stdout)
        self.assertIn("| 3x the cost (2 to 4) | ≤ 3x |", done.stdout)
        self.assertIn("| 2x as fast (2 to 2) |  |", done.stdout)
        self.assertIn("| steps | 8 a ray |", done.stdout)

    def test_sides_take_turns(self):
        self.benchmark("one", """
            tick = iter(range(1, 7)).__next__
            assert take_turns(3, tick, tick) == [[1, 3, 5], [2, 4, 6]]
            return []""")
        self.assertEqual(self.run_table().returncode, 0)

    def test_a_miss_fails_the_run_and_a_skip_does_not(self):
        self.benchmark("one", "yield Row('slow', 2, 'peer', 3, 2)")
        self.benchmark("two", """
            assert data_file("performance.md") and not data_file("bunny.ply")
            assert installed("sh") and not installed("no-such-peer")
            yield Row("alone", 2, "Blender", NOT_INSTALLED, 2)""")
        missed, skipped = self.run_table("one"), self.run_table("two")
        self.assertEqual((missed.returncode, skipped.returncode), (1, 0))
        self.assertIn("≥ 2x, **missed**", missed.stdout)
        for words in ("bunny.ply | skipped", "no-such-peer | skipped", "Blender is not installed"):
            self.assertIn(words, skipped.stdout)

    def test_a_failure_loses_no_other_result(self):
        endings = {"a": "raise ValueError('they disagree')", "b": "os._exit(3)",
                   "c": "yield Row('nothing', float('nan'), 'peer', 1, 1)", "d": "pass"}
        for name, ending in endings.items():
            self.benchmark(name, f"yield Row('{name}', 1, 'peer', 1, 1)\n{ending}")
        done = self.run_table()
        self.assertEqual(done.returncode, 1)
        self.assertIn("| a | **failed** | ValueError: they disagree", done.stdout)
        saved = json.loads((self.root / "build/results/results.json").read_text())
        self.assertEqual([len(saved[name]["results"]) for name in endings], [1] * 4)
        self.assertEqual([bool(saved[name]["failure"]) for name in endings], [1, 1, 1, 0])

    def test_a_benchmark_that_hangs_is_stopped(self):
        self.benchmark("one", "yield run_measured(['sleep', '100'], folder)")
        self.assertIn("it took over 0.5 s", self.run_table("--limit", "0.5").stdout)

    def test_writing_changes_only_the_blocks_that_were_measured(self):
        self.benchmark("one", "yield Row('slow', 2, 'peer', 3, 2)")
        self.benchmark("two", "yield Figure('half done', 1)\nraise ValueError")
        self.run_table("--write")
        page = self.page.read_text()
        self.assertEqual(page.count("| slow | 2 s |"), 2)
        self.assertEqual(page.count("softpipe"), 1)
        self.assertNotIn("old one", page)
        for kept in ("Before.\n", "\nBetween, \\1.\n", "\nold two\n", "\nAfter.\n"):
            self.assertIn(kept, page)
        self.run_table("--write", "--from", "build/results/results.json")
        self.assertEqual(self.page.read_text(), page)

        self.driver("llvmpipe", "the CPU")
        self.benchmark("one", "yield Row('quick', 1, 'peer', 3, 2)")
        self.run_table("one", "--write")
        page = self.page.read_text()
        self.assertNotIn("slow", page)
        self.assertEqual((page.count("softpipe"), page.count("llvmpipe")), (1, 1))

    def test_a_card_is_timed_by_the_wall_and_has_its_own_blocks(self):
        self.driver("A card", "a graphics card")
        self.benchmark("one", """
            yield Row("nap", run_measured(["sleep", "0.2"], folder).seconds, "it", 0.2, 1, True)""")
        self.run_table("--write")
        software, card = self.page.read_text().split("one on a card")
        self.assertIn("old one", software)
        self.assertIn("≤ 1x, **missed**", card)

    def test_a_plot_is_logarithmic_and_keeps_its_text_as_text(self):
        self.benchmark("one", """
            yield Plot("growth", "a < b & c", "size", "seconds", {
                "ours": {10: [0.1, 0.2, 0.4], 1000: 20, 100: 2}, "absent": {10: NOT_INSTALLED}})""")
        self.run_table("--write")
        self.assertIn("(plots/growth.svg)", self.page.read_text())
        picture = ElementTree.parse(self.root / "docs/plots/growth.svg")
        words = [text.text for text in picture.findall(".//{*}text")]
        self.assertTrue("a < b & c" in words and "absent" not in words)
        dots = [(float(dot.get("cx")), float(dot.get("cy")))
                for dot in picture.findall(".//{*}circle")]
        self.assertTrue(dots[0][0] < dots[2][0] and dots[0][1] > dots[2][1])
        self.assertLess(math.dist(dots[1], [(a + b) / 2 for a, b in zip(dots[0], dots[2])]), 0.2)

    def test_an_unknown_name_lists_the_known(self):
        self.benchmark("one", "return []")
        done = self.run_table("three")
        self.assertEqual(done.returncode, 2)
        self.assertIn("no benchmark is called three; give one", done.stderr)


if __name__ == "__main__":
    unittest.main()
