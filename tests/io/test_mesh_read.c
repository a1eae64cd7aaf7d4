/** Reading meshes as people's programs save them. */
#include "base/memory.h"
#include "data/mesh_measure.h"
#include "field/mesh_reference.h"
#include "fieldwork/io.h"
#include "io/mesh_samples.h"

#include <stdio.h>
#include <unistd.h>

#define FBX_INTEGER(name, value) "P: \"" name "\", \"int\", \"Integer\", \"\"," #value "\n"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define PLY_START "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
#define PLY_FACES "element face 1\nproperty list uchar int vertex_indices\nend_header\n"

static fw_mesh *read_mesh(const char *path, test_notes *heard) {
    fw_error error;
    fw_notes notes = heard ? test_listen(heard) : (fw_notes){0};
    fw_mesh *mesh = fw_mesh_read(path, &notes, &error);
    assert_ok(mesh, error);
    return mesh;
}

static void assert_solid(const char *path, double volume, fw_box box) {
    fw_mesh *mesh = read_mesh(path, NULL);
    fw_box found = fw_mesh_bounds(mesh);
    double error = fabs(mesh_reference_volume(mesh) / volume - 1);
    for (int axis = 0; axis < 3; axis++) {
        error += fabs(found.min[axis] - box.min[axis]) + fabs(found.max[axis] - box.max[axis]);
    }
    assert_that(error < 1e-5, "%s holds %g, from (%g, %g, %g) to (%g, %g, %g)", path,
                mesh_reference_volume(mesh), found.min[0], found.min[1], found.min[2], found.max[0],
                found.max[1], found.max[2]);
    fw_mesh_destroy(mesh);
}

static void every_format_gives_the_same_solid(void **state) {
    (void)state;
    for (const char *const *name = test_mesh_samples(); *name; name++) {
        assert_solid(test_path(*name), 1, (fw_box){{0, 0, 0}, {1, 2, 3}});
    }
}

static void an_obj_keeps_its_vertices_in_order_and_its_uvs(void **state) {
    (void)state;
    fw_mesh *mesh =
        read_mesh(test_write("seam.obj", "v 9 9 9\n" TRIANGLE "v 5000000.001 1 0 1 0.5 0\n"
                                         "vt 0 0\nvt 1 0\nvt 0 1\nvt 0.5 0.25\nvt 0 1\n"
                                         "f 2/1 3/2 4/3\nf 3/4 5/2 4/5\n"),
                  NULL);
    assert_int_equal(mesh->vertex_count, 6);
    assert_memory_equal(mesh->triangles, ((uint32_t[]){1, 2, 3, 5, 4, 3}), sizeof(uint32_t[6]));
    assert_true(mesh->positions[0][0] == 9 && mesh->positions[4][0] == 5000000.001);
    assert_true(mesh->seam_count == 1 && mesh->seam_sources[0] == 2 && mesh->positions[5][0] == 1);
    assert_true(mesh->uvs[2][0] == 1 && mesh->uvs[5][0] == 0.5f && mesh->uvs[5][1] == 0.25f);
    assert_near(mesh->colours[4][1], 0.214, 1e-3);
    fw_mesh_destroy(mesh);
}

static void text_is_read_however_it_was_saved(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"mark.OBJ", "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\n\r\nv 0 1 0\r\nf 1 2 3"},
        {"mac.obj", "v\t0 0 0 1\r  v +1.0e+000 0 0\rv 0 1 0 # tip\rl 1 2\rf 1 2 3 # one\r"},
        {"joined.obj", "# C:\\models\\\n" TRIANGLE "g caf\xe9\nf 1 \\\r\n 2 \\\n3\n"},
        {"faces_first.obj", "f 1 2 3\n" TRIANGLE},
        {"no_uvs.obj", TRIANGLE "f 1/1 2/2 3/3\n"},
        {"upper.stl",
         "  SOLID vertex 7\r\nFACET NORMAL nan nan nan\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\n"
         "VERTEX 1 0 0\r\nVERTEX 0 1 0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID"},
        {"mark.ply",
         "\xef\xbb\xbf" PLY_START "property float z\n" PLY_FACES "0 0 0\n1 0 0\n\n0 1 0\n3 0 1 2"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        fw_mesh *mesh = read_mesh(test_write(files[i][0], files[i][1]), NULL);
        assert_that(mesh->triangle_count == 1 &&
                        fw_mesh_area(mesh, mesh->triangles[0]).at[2] == 0.5,
                    "%s is misread", files[i][0]);
        fw_mesh_destroy(mesh);
    }
}

static void a_concave_polygon_is_covered_once(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int corners = 4; corners < 60; corners++) {
        char text[8192];
        int length = 0;
        double area = 0;
        double radii[60];
        for (int i = 0; i < corners; i++) {
            radii[i] = test_random(&seed, 0.05, 1);
            double angle = 2 * M_PI * i / corners * (corners % 2 ? 1 : -1);
            length += sprintf(text + length, "v %.17g 7 %.17g\n", radii[i] * cos(angle),
                              radii[i] * sin(angle));
        }
        length += sprintf(text + length, "f");
        for (int i = 0; i < corners; i++) {
            length += sprintf(text + length, " %d", i + 1);
            area += radii[i] * radii[(i + 1) % corners] * sin(2 * M_PI / corners) / 2;
        }
        fw_mesh *mesh = read_mesh(test_write("star.obj", text), NULL);
        assert_int_equal(mesh->triangle_count, corners - 2);
        for (size_t i = 0; i < mesh->triangle_count; i++) {
            area -= fw_vec_length(fw_mesh_area(mesh, mesh->triangles[i]));
        }
        assert_near(area, 0, 1e-12);
        fw_mesh_destroy(mesh);
    }
}

static void gltf_nodes_place_their_meshes(void **state) {
    (void)state;
    // A quarter turn about z takes x to y. The second copy is a mirror image.
    assert_solid(
        test_write_gltf("nested.gltf",
                        "{'translation': [10, 0, 0], 'rotation': [0, 0, 0.70710678, "
                        "0.70710678], 'children': [1, 2]}, {'mesh': 0, 'scale': [2, 2, 2]},"
                        "{'mesh': 0, 'scale': [1, 1, -1]}",
                        ""),
        9, (fw_box){{6, 0, -3}, {10, 2, 6}});
    assert_solid(test_write_gltf("skinned.gltf",
                                 "{'children': [1, 2]}, {'mesh': 1, 'skin': 0, 'scale': [9, 9, 9]},"
                                 "{'name': 'hip', 'translation': [0, 5, 0]}",
                                 "'skins': [{'joints': [2], 'inverseBindMatrices': 4}],"),
                 1, (fw_box){{0, 5, 0}, {1, 7, 3}});
}

static void an_fbx_becomes_metres_with_y_up(void **state) {
    (void)state;
    const char *path = test_write_fbx(
        "z_up.fbx",
        FBX_INTEGER("UpAxis", 2) FBX_INTEGER("FrontAxis", 1) FBX_INTEGER("FrontAxisSign", -1),
        "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",100,0,0\n");
    assert_solid(path, 1e-6, (fw_box){{1, 0, -0.02}, {1.01, 0.03, 0}});
    test_notes heard = {0};
    fw_mesh_destroy(read_mesh(path, &heard));
    assert_contains(heard.text, "its unit is 0.01 m and its Z is up");
}

static void assert_unread(const char *path, const char *words) {
    fw_error error;
    assert_that(!fw_mesh_read(path, NULL, &error), "%s was read", path);
    assert_contains(error.message, words);
}

static void faults_are_named_with_their_lines(void **state) {
    (void)state;
    static const char *const files[][3] = {
        {"a.obj", TRIANGLE "f 1 2 4\n", "a.obj:4: this face uses vertex 4, and there are 3"},
        {"a.obj", TRIANGLE "f 0 1 2\n", "a.obj:4: the corner \"0\" names no vertex"},
        {"a.obj", TRIANGLE "f 1 2 -4\n", "a.obj:4: the corner \"-4\""},
        {"a.obj", TRIANGLE "f 1 2", "a.obj:4: this face has 2 of the 3 corners"},
        {"a.obj", "\nv 0,5 0 0\n", "a.obj:2: \"0,5\" is no number; write decimals with a point"},
        {"a.obj", "v 1 inf 0\n", "a.obj:1: a vertex has y = inf"},
        {"a.obj", "v 1 2\n", "a.obj:1: this line has 2 of its 3 numbers"},
        {"a.obj", TRIANGLE, "a.obj: it has no faces; export them too"},
        {"a.obj", "version https://git-lfs\n", "a.obj: it has no faces; check its extension"},
        {"a.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 x 0", "a.stl:4: y is \"x\""},
        {"a.stl", "solid\nouter loop\nvertex 0 0 0\nendloop", "a.stl:4: this facet has fewer"},
        {"a.ply", PLY_START PLY_FACES "0 0\n1 0\n0 1\n3 0 1 2\n", "its vertices have no z"},
        {"a.ply", PLY_START "property float z\n" PLY_FACES "0 0 0\n1 0 0\n0 1 0\n3 0 1 3\n",
         "a.ply: face 0: it uses vertex 3, and there are 3"},
        {"a.glb", "ply\n", "a.glb: it is no glTF"},
        {"a.glb", "glTF12345678\xf0\xff\xff\xffJSON{}",
         "a.glb: it is cut off, at 22 of its 4294967300"},
        {"a.gltf", "{\n\"asset\": ", "a.gltf:2: it is not JSON"},
        {"a.gltf", "{}", "a.gltf: it cannot be read"},
        {"a.fbx", TRIANGLE, "a.fbx: it is no FBX"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        assert_unread(test_write(files[i][0], files[i][1]), files[i][2]);
    }
}

/** An OBJ that ends between two lines is a whole file to any reader. */
static void a_file_that_is_cut_off_is_refused(void **state) {
    (void)state;
    for (const char *const *name = test_mesh_samples() + 1; *name; name++) {
        size_t size;
        const char *whole = test_read(test_path(*name), &size);
        for (size_t tenths = 1; tenths < 10; tenths++) {
            assert_unread(test_write_bytes(*name, whole, size * tenths / 10), *name);
        }
    }
}

static void the_truck_has_its_wheels_in_their_places(void **state) {
    (void)state;
    fw_mesh *mesh = read_mesh(test_data("meshes/CesiumMilkTruck.glb"), NULL);
    fw_box box = fw_mesh_bounds(mesh);
    const fw_box stated = {{-2.43091, 0.00145189, -1.396}, {2.438, 2.58437, 1.396}};
    for (int axis = 0; axis < 3; axis++) {
        assert_near(box.min[axis], stated.min[axis], 1e-5);
        assert_near(box.max[axis], stated.max[axis], 1e-5);
    }
    assert_non_null(mesh->uvs);
    fw_mesh_destroy(mesh);
}

static void names_and_old_keywords_do_not_hide_faces(void **state) {
    (void)state;
#define FACET                                                                                      \
    "facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet"
    const char *const files[][2] = {
        {"a.stl", "solid Solid 1\n" FACET "\nendsolid Solid 1\n"},
        {"a.stl", "solid normal vertex loop\n" FACET "\nendsolid normal vertex loop\n"},
        {"a.stl", "solid a endsolid a solid b " FACET " endsolid b"},
        {"a.obj", TRIANGLE "fo 1 2 3\n"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        fw_mesh *mesh = read_mesh(test_write(files[i][0], files[i][1]), NULL);
        assert_int_equal(mesh->triangle_count, 1);
        fw_mesh_destroy(mesh);
    }
    assert_unread(test_write("a.stl", "solid a endsolid a solid b " FACET), "no endsolid");
}

static void a_pipe_is_read_in_the_format_that_its_first_bytes_show(void **state) {
    (void)state;
    for (const char *const *name = test_mesh_samples(); *name; name++) {
        size_t size;
        const char *bytes = test_read(test_path(*name), &size);
        int ends[2] = {-1, -1};
        assert_true(size < 65536 && pipe(ends) == 0 &&
                    write(ends[1], bytes, size) == (ssize_t)size);
        close(ends[1]);
        char path[32];
        snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
        assert_solid(path, 1, (fw_box){{0, 0, 0}, {1, 2, 3}});
        close(ends[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_solid),
        cmocka_unit_test(an_obj_keeps_its_vertices_in_order_and_its_uvs),
        cmocka_unit_test(text_is_read_however_it_was_saved),
        cmocka_unit_test(a_concave_polygon_is_covered_once),
        cmocka_unit_test(gltf_nodes_place_their_meshes),
        cmocka_unit_test(an_fbx_becomes_metres_with_y_up),
        cmocka_unit_test(faults_are_named_with_their_lines),
        cmocka_unit_test(a_file_that_is_cut_off_is_refused),
        cmocka_unit_test(the_truck_has_its_wheels_in_their_places),
        cmocka_unit_test(names_and_old_keywords_do_not_hide_faces),
        cmocka_unit_test(a_pipe_is_read_in_the_format_that_its_first_bytes_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
