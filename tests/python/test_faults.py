"""Bad arguments, and what programs do around the package: threads, forks and Ctrl-C."""

import copy
import os
import subprocess
import sys
import textwrap
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import fieldwork as fw

ORIGIN = [[0, 0, 0]]


def run(code, **environment):
    whole = "import fieldwork as fw\n" + textwrap.dedent(code)
    return subprocess.run([sys.executable, "-c", whole], env=os.environ | environment,
                          capture_output=True, text=True, timeout=300)


class Faults(unittest.TestCase):
    def test_each_is_an_exception_that_names_its_cause(self):
        ball = fw.spheres(ORIGIN, 1)
        cases = [
            (fw.InputError, "missing.csv", lambda: fw.load("missing.csv")),
            (fw.UsageError, "blend", lambda: fw.load("a.csv", {"blnd": 1})),
            (fw.UsageError, "NUL", lambda: fw.load("a.csv\0.png")),
            (fw.UsageError, "seed", lambda: fw.load("a.csv", seed=-1)),
            (fw.UsageError, "sphere", lambda: fw.node("spere", radius=1)),
            (fw.UsageError, "radius", lambda: fw.node("sphere", radius=-1)),
            (fw.UsageError, "points", lambda: fw.node("blobs", points=ORIGIN)),
            (fw.UsageError, r"\(n, 3\)", lambda: fw.spheres([0, 0, 0])),
            (fw.UsageError, "centres", lambda: fw.spheres([[0, 0, 0], [1]])),
            (fw.UsageError, "real numbers", lambda: fw.spheres([["a", "b", "c"]])),
            (fw.UsageError, "radius", lambda: fw.spheres(ORIGIN, [1, 2])),
            (fw.InputError, "nan", lambda: fw.spheres([[0, np.nan, 0]], 1)),
            (fw.Error, "no ", lambda: fw.spheres(np.empty((0, 3)), 1)),
            (fw.Error, "0", lambda: fw.heightmap(np.empty((0, 4)))),
            (fw.Error, "cells", lambda: fw.heightmap(np.zeros((4, 4)), cell=0)),
            (fw.UsageError, "0 to 2", lambda: fw.mesh(np.eye(3), [[0, 1, 2**32]])),
            (fw.UsageError, "0 to 2", lambda: fw.mesh(np.eye(3), [[0, 1, 1.5]])),
            (fw.UsageError, "width", lambda: fw.render(ball, (0, 4))),
            (fw.UsageError, "width", lambda: fw.render(ball, (2**32 + 4, 4))),
            (fw.UsageError, "depth", lambda: fw.render(ball, pass_="z")),
            (fw.UsageError, "eye", lambda: fw.render(ball, camera=fw.Camera((0, 0, 0)))),
            (fw.UsageError, "exposure", lambda: fw.render(ball, look={"exposre": 1})),
            (fw.UsageError, "bounds", lambda: fw.bake_mesh(ball, bounds=np.zeros((2, 3)))),
            (fw.UsageError, "4096", lambda: fw.bake_volume(ball, 10**6)),
            (fw.UsageError, "mask", lambda: fw.bake_signed(np.zeros((4, 4, 3)))),
            (fw.UsageError, "holds 500", lambda: fw.bake_relief([[0.5, 500], [0, 1]])),
            (fw.UsageError, "direction", lambda: fw.query(ball, ORIGIN, "ray")),
            (fw.InputError, "inf", lambda: fw.query(ball, [[0, 0, np.inf]])),
            (fw.UsageError, "copied", lambda: copy.copy(ball)),
        ]
        for number, (kind, message, act) in enumerate(cases):
            with self.subTest(number), self.assertRaisesRegex(kind, message):
                act()

    def test_a_missing_library_is_named(self):
        result = run("fw.node('sphere')", FIELDWORK_LIBRARY="/no/such/libfieldwork.so")
        self.assertRegex(result.stderr, "ResourceError: cannot load the C library .*/no/such")

    def test_notes_go_to_the_log(self):
        with self.assertLogs("fieldwork") as heard:
            fw.bake_signed(np.zeros((4, 4)))
        self.assertEqual(len(heard.output), 1)


class Hosts(unittest.TestCase):
    def test_threads_share_a_field(self):
        ball = fw.spheres(ORIGIN, 1)
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda x: fw.query(ball, [[x, 0, 0]]).distance[0], range(2, 10)))
        np.testing.assert_allclose(found, range(1, 9), atol=1e-4)

    def test_a_fork_fails_and_does_not_hang(self):
        result = run("""
            import os
            ball = fw.node("sphere")
            if os.fork() == 0:
                ball.bounds
            os.wait()""")
        self.assertEqual(result.returncode, 0)
        self.assertIn("does not survive a fork", result.stderr)

    def test_ctrl_c_stops_hours_of_work_and_the_package_goes_on(self):
        result = run("""
            import os, signal, threading
            signal.signal(signal.SIGINT, signal.default_int_handler)
            ball = fw.spheres([[0, 0, 0]], 1)
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            try:
                fw.render(ball, (4096, 4096), pass_="depth", samples=4096)
            except KeyboardInterrupt:
                print(ball.bounds[1, 0] >= 1)""")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "True\n", ""))
