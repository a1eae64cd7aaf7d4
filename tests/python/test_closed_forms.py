"""Each function of the package, against a closed form or brute force."""

import tempfile
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import fieldwork as fw

CENTRE = np.array([1.0, 2.0, -3.0])
OCTAHEDRON = (np.vstack([np.eye(3), -np.eye(3)]),
              [[0, 1, 2], [1, 3, 2], [3, 4, 2], [4, 0, 2],
               [1, 0, 5], [3, 1, 5], [4, 3, 5], [0, 4, 5]])


def ball():
    return fw.spheres([CENTRE], radius=2, colour=(1, 0, 0))


def slope():
    """y = x / 2 + z / 4, on oblong cells, from an array that is not contiguous."""
    x, z = np.meshgrid(np.arange(20) * 2.0, np.arange(10) * 4.0, indexing="ij")
    return (x / 2 + z / 4).T


class WithFiles(unittest.TestCase):
    def write(self, name, text):
        folder = tempfile.TemporaryDirectory(suffix=" é")
        self.addCleanup(folder.cleanup)
        path = Path(folder.name, name)
        path.write_text(text)
        return path


class Render(WithFiles):
    def test_depth_and_normals_are_those_of_a_ball_off_centre(self):
        eye = CENTRE + [0.5, -1, 8]
        camera = fw.Camera(eye, eye - [0, 0, 1], fov=60)
        x, y = np.meshgrid(np.arange(48) - 23.5, 15.5 - np.arange(32))
        rays = np.dstack([x, y, np.full(x.shape, -16 / np.tan(np.pi / 6))])
        rays /= np.linalg.norm(rays, axis=2, keepdims=True)
        along = rays @ (CENTRE - eye)
        chord = along**2 - np.sum((CENTRE - eye)**2) + 4
        expected = np.where(chord > 0, along - np.sqrt(np.abs(chord)), np.inf)
        depth = fw.render(ball(), (48, 32), camera=camera, pass_="depth")
        self.assertEqual(depth.dtype, np.float32)
        assert_allclose(depth, expected, atol=2e-3)
        hit = chord > 0
        normal = fw.render(ball(), (48, 32), camera=camera, pass_="normal")
        outward = eye + expected[hit, None] * rays[hit] - CENTRE
        assert_allclose(normal[hit], outward / 2, atol=2e-3)

    def test_the_look_and_the_display_follow_their_formulas(self):
        look = {"material": "solid", "environment_colour": (0.2, 0.4, 0.6), "tone_map": "none"}
        away = fw.Camera(CENTRE + [0, 0, 8], CENTRE + [0, 0, 9])
        shown = fw.render(ball(), (4, 4), camera=away, look=look, samples=1, display=True)
        self.assertEqual(shown.dtype, np.uint8)
        assert_allclose(shown, np.broadcast_to([51, 102, 153], (4, 4, 3)), atol=1)
        cut_out = fw.render(ball(), (31, 15), look=look | {"transparent": True}, samples=1)
        self.assertEqual((cut_out[7, 15, 3], cut_out[0, 0, 3]), (1, 0))

    def test_a_script_gives_its_camera_its_parameters_and_its_time(self):
        script = self.write("grow.lua", """
            local start = param("start", 1)
            return function(time)
              return scene{ sphere{ radius = start + time },
                            camera = { eye = {0, 0, 10}, target = {0, 0, 0} } }
            end""")
        field = fw.load(script, {"start": 2}, time=1)
        assert_allclose(fw.render(field, (3, 3), pass_="depth")[1, 1], 7, atol=1e-3)
        field.set_time(3)
        assert_allclose(field.bounds, [[-5] * 3, [5] * 3], atol=1e-6)


class Bake(WithFiles):
    def test_a_signed_bake_is_brute_force(self):
        mask = np.random.default_rng(1).random((13, 21)) < 0.1
        texels = np.argwhere(np.ones_like(mask))
        apart = np.linalg.norm(texels[:, None] - texels, axis=2)
        other = mask.ravel()[:, None] != mask.ravel()
        expected = (np.where(other, apart, np.inf).min(axis=1) - 0.5).reshape(mask.shape)
        expected[mask] *= -1
        for given in mask, mask.astype(np.uint8), mask * np.uint8(255), mask.tolist():
            assert_allclose(fw.bake_signed(given), expected, atol=1e-5)
        assert_allclose(fw.bake_signed(mask, invert=True), -expected, atol=1e-5)
        self.assertEqual(fw.bake_signed(mask, padding=2).shape, (17, 25))
        path = self.write("mask.npy", "")
        np.save(path, mask.astype(np.float32))
        assert_allclose(fw.bake_signed(path), expected, atol=1e-5)

    def test_a_relief_is_brute_force(self):
        heights = np.random.default_rng(2).random((9, 16))
        uv = np.argwhere(np.ones_like(heights)) / 16
        across = np.linalg.norm(uv[:, None] - uv, axis=2)
        expected = (np.hypot(across, 0.3 * (1 - heights.ravel())).min(axis=1) / 0.3).reshape(9, 16)
        assert_allclose(fw.bake_relief(heights, ratio=0.3), expected, atol=1e-4)
        assert_allclose(fw.bake_relief(1 - heights, ratio=0.3, depth=True), expected, atol=1e-4)

    def test_a_volume_has_x_fastest_and_values_at_centres(self):
        volume = fw.bake_volume(ball(), 20, bounds=[CENTRE - [3, 2.4, 2.4], CENTRE + [3, 3, 2.4]])
        self.assertEqual(volume.values.shape, (16, 18, 20))
        centres = volume.corner + (np.indices((20, 18, 16)).T + 0.5) * volume.voxel
        assert_allclose(volume.values, np.linalg.norm(centres - CENTRE, axis=3) - 2,
                        atol=volume.voxel / 2)

    def test_a_mesh_lies_on_the_ball_and_holds_its_volume(self):
        made = fw.bake_mesh(ball(), 32)
        outward = made.vertices - CENTRE
        assert_allclose(np.linalg.norm(outward, axis=1), 2, atol=0.02)
        assert_allclose(made.normals, outward / 2, atol=0.05)
        assert_allclose(made.colours, np.broadcast_to([1, 0, 0], outward.shape), atol=1e-3)
        assert_allclose(np.linalg.det(outward[made.triangles]).sum() / 6, 32 * np.pi / 3, rtol=0.01)

    def test_bounds_that_miss_give_an_empty_mesh(self):
        made = fw.bake_mesh(ball(), 8, bounds=[[10, 10, 10], [11, 11, 11]])
        self.assertEqual((made.vertices.shape, made.triangles.shape), ((0, 3), (0, 3)))


class Query(WithFiles):
    def test_spheres_have_their_own_radii_also_at_map_coordinates(self):
        random = np.random.default_rng(3)
        centres = np.arange(5)[:, None] * [10, 0, 0] + [500000, 0, 5000000]
        radii = random.uniform(1, 3, 5)
        points = centres[random.integers(5, size=50)] + random.uniform(-3, 3, (50, 3))
        answers = fw.query(fw.spheres(centres, radii, blend=0.01), points)
        expected = (np.linalg.norm(points[:, None] - centres, axis=2) - radii).min(axis=1)
        assert_allclose(answers.distance, expected, atol=1e-3)
        assert_array_equal(answers.position, points)
        self.assertEqual((answers.hit, answers.fits), (None, None))

    def test_rays_hit_and_miss(self):
        starts = CENTRE + [[0, 0, 5], [3, 0, 5]]
        answers = fw.query(ball(), starts, "ray", direction=(0, 0, -1))
        assert_array_equal(answers.hit, [True, False])
        assert_allclose(answers.position, [CENTRE + [0, 0, 2], starts[1]], atol=1e-3)
        assert_array_equal(fw.query(ball(), starts, clearance=3.5).fits, [False, True])

    def test_points_drop_onto_a_slope_but_not_into_a_hole(self):
        heights = np.ma.masked_array(slope())
        heights[1, 1] = np.ma.masked
        land = fw.heightmap(heights, cell=(2, 4), solid=False)
        answers = fw.query(land, [[21, 100, 13], [2, 100, 4]], "drop")
        assert_array_equal(answers.hit, [True, False])
        assert_allclose(answers.position[0], [21, 13.75, 13], atol=1e-3)
        assert_allclose(answers.normal[0], np.array([-2, 4, -1]) / 21**0.5, atol=1e-3)

    def test_a_mesh_from_arrays_has_its_faces_distance(self):
        answers = fw.query(fw.mesh(*OCTAHEDRON), [[0, 0, 0], [1, 1, 1], [0, -3, 0]])
        assert_allclose(answers.distance, [-3**-0.5, 2 * 3**-0.5, 2], atol=1e-4)

    def test_nodes_take_children_vectors_and_lists(self):
        outline = fw.node("polygon", points=np.array([[0, 0], [4, 0], [0, 2]]))
        assert_allclose(outline.bounds[:, :2], [[0, 0], [4, 2]], atol=1e-6)
        pair = fw.node("smooth_union", *(fw.node("sphere", center=(x, 0, 0), radius=1)
                                         for x in (-2, 2)), blend=0.4)
        assert_allclose(fw.query(pair, [[0, 0, 0]]).distance, [1 - 0.4 / 4], atol=1e-4)

    def test_no_points_give_no_rows(self):
        self.assertEqual(fw.query(ball(), np.empty((0, 3))).position.shape, (0, 3))


class Place(WithFiles):
    def test_columns_keep_their_types_and_a_group_numbers_its_parts(self):
        recipe = self.write("trees.lua", """
            local t = points{ position = {{1, 2, 3}, {4, 5, param("z", 0)}},
                              kind = {"oak", "épicéa"} }
            return t:partition("kind")""")
        table = fw.place(recipe, {"z": 6})
        assert_array_equal([table[axis] for axis in "xyz"], [[1, 4], [2, 5], [3, 6]])
        self.assertEqual(table["kind"].tolist(), ["oak", "épicéa"])
        assert_array_equal(table["part"], [0, 1])
        assert_array_equal(fw.place(recipe, target="unreal")["y"], [300, 0])
        assert_array_equal(fw.place(recipe, target="blender")["y"], [-3, 0])

    def test_a_scatter_keeps_its_spacing_lies_on_the_ground_and_follows_the_seed(self):
        header = "ncols 11\nnrows 11\nxllcorner 0\nyllcorner 0\ncellsize 4\n"
        land = self.write("hill.asc", header + "0 1 2 3 4 5 6 7 8 9 10\n" * 11)
        recipe = land.with_name("rocks.lua")
        recipe.write_text('return scatter{ on = heightmap{ file = "hill.asc" }, spacing = 4 }')
        table = fw.place(recipe, seed=1)
        points = np.column_stack([table[axis] for axis in "xyz"])
        self.assertGreater(len(points), 40)
        assert_allclose(table["y"], table["x"] / 4, atol=1e-3)
        apart = np.linalg.norm(points[:, None] - points, axis=2) + 9 * np.eye(len(points))
        self.assertGreaterEqual(apart.min(), 4 - 1e-3)
        assert_array_equal(fw.place(recipe, seed=1)["x"], table["x"])
        self.assertFalse(np.array_equal(fw.place(recipe, seed=2)["x"], table["x"]))

    def test_numbers_that_are_not_finite_come_through(self):
        table = fw.place(self.write("a.csv", "x,y,z,age\n0,0,0,inf\n1,0,0,nan\n2,0,0,3\n"))
        assert_array_equal(table["age"], [np.inf, np.nan, 3])


class Maps(WithFiles):
    def setUp(self):
        """The height is a quarter of the way east of 500,000, plus half of that north of 5e6."""
        self.heights = np.arange(11) + 2 * np.arange(6, -1, -1)[:, None]
        rows = "".join(" ".join(map(str, row)) + "\n" for row in self.heights)
        self.land = self.write("hill.asc", "ncols 11\nnrows 7\nxllcenter 500000\n"
                               "yllcenter 5000000\ncellsize 4\n" + rows)

    def test_a_drop_on_a_map_keeps_its_millimetres_and_needs_no_heights(self):
        points = [[500010.001, 5000020.002], [400000, 5000000]]
        unplaced = fw.heightmap(self.heights, cell=4, solid=False)
        for source, how in (self.land, {"coordinates": "map"}), (unplaced, {"map": self.land}):
            answers = fw.query(source, points, "drop", **how)
            assert_array_equal(answers.hit, [True, False])
            assert_array_equal(answers.position[:, :2], points)
            assert_allclose(answers.position[:, 2], [12.50125, np.nan], atol=1e-4)
            assert_allclose(answers.normal[0], np.array([-1, -2, 4]) / 21**0.5, atol=1e-3)

    def test_rays_with_z_up_go_north_along_y(self):
        answers = fw.query(ball(), [[1, -5, 2]], "ray", direction=(0, 1, 0), coordinates="z_up")
        assert_allclose(answers.position, [[1, 1, 2]], atol=1e-3)

    def test_a_scatter_lies_on_the_maps_ground(self):
        recipe = self.land.with_name("rocks.lua")
        recipe.write_text('return scatter{ on = heightmap{ file = "hill.asc" }, spacing = 4 }')
        table = fw.place(recipe, coordinates="map")
        self.assertGreater(len(table["x"]), 20)
        assert_allclose(table["z"], (table["x"] - 5e5) / 4 + (table["y"] - 5e6) / 2, atol=1e-3)

    def test_what_has_no_map_says_so(self):
        for source in ball(), self.write("a.csv", "x,y,z,radius\n0,0,0,1\n"):
            with self.assertRaisesRegex(fw.UsageError, "as `map`"):
                fw.query(source, [[0, 0, 0]], coordinates="map")
        with self.assertRaisesRegex(fw.UsageError, "leave it out"):
            fw.query(self.land, [[0, 0, 0]], coordinates="z_up", map=self.land)
