"""An installed program does the main job, and finds what was installed with it."""

import sys

import numpy as np
from installed import PREFIX, PROGRAM, SHARE, InEmptyFolder


class Program(InEmptyFolder):
    def test_it_renders_spheres_at_their_depth(self):
        (self.folder / "drops.csv").write_text("x,y,z,radius\n0,0,0,2\n0,9,0,1\n")
        self.output_of(PROGRAM, "render", "drops.csv", "-o", "depth.npy", "--pass", "depth",
                       "--size", "9x9", "--camera", "0,0,10,0,0,0")
        depth = np.load(self.folder / "depth.npy").reshape(9, 9)
        np.testing.assert_allclose([depth[4, 4], depth[0, 0]], [8, np.inf], atol=1e-3)

    def test_it_names_its_own_examples_and_renders_one(self):
        assets = SHARE / "fieldwork" / "assets"
        self.assertIn(f"The examples are in {assets}\n", self.output_of(PROGRAM, "help"))
        self.output_of(PROGRAM, "render", assets / "scenes" / "metaballs.lua", "-o", "drops.npy",
                       "--pass", "depth", "--size", "32x18")
        self.assertTrue(0.05 < np.isfinite(np.load(self.folder / "drops.npy")).mean() < 0.95)

    def test_through_a_link_it_finds_the_openvdb_module(self):
        (self.folder / "link").symlink_to(PROGRAM)
        (self.folder / "ball.csv").write_text("x,y,z,radius\n0,0,0,2\n")
        self.output_of("./link", "bake", "ball.csv", "-o", "ball.vdb", "--size", "24")
        (self.folder / "at.csv").write_text("x,y,z\n2.2,0,0\n")
        rows = self.output_of("./link", "query", "ball.vdb", "--points", "at.csv", "-o", "-")
        self.assertAlmostEqual(float(rows.split()[1].split(",")[3]), 0.2, delta=0.1)

    def test_the_python_package_finds_the_library_beside_it(self):
        code = "import fieldwork as f; print(f.node('sphere', radius=3).bounds[1, 0]); " \
               "print(open('/proc/self/maps').read())"
        printed = self.output_of(sys.executable, "-c", code, FIELDWORK_LIBRARY="",
                                 PYTHONPATH=str(PREFIX / "lib/python3/dist-packages"))
        self.assertEqual(float(printed.split()[0]), 3)
        self.assertIn(f"{PREFIX}/lib", printed)
