/** `bake --mode mesh` as a user runs it. assimp's own tool reads what it writes. */
#include "app/program.h"
#include "base/memory.h"
#include "field/mesh_facts.h"
#include "field/query_rows.h"
#include "fieldwork/io.h"

#include <jansson.h>
#include <stdio.h>
#include <unistd.h>

#define BAKE(...) FIELDWORK("bake", __VA_ARGS__)

static fw_mesh *read_mesh(const char *name) {
    fw_error error;
    fw_mesh *mesh = fw_mesh_read(test_path(name), NULL, &error);
    assert_ok(mesh, error);
    return mesh;
}

static mesh_facts facts_of_file(const char *name) {
    fw_mesh *mesh = read_mesh(name);
    mesh_facts facts = assert_closed(mesh);
    fw_mesh_destroy(mesh);
    return facts;
}

static double sidecar_number(const char *name, const char *key) {
    json_t *sidecar = json_load_file(test_path(name), 0, NULL);
    assert_true(json_is_number(json_object_get(sidecar, key)));
    double number = json_number_value(json_object_get(sidecar, key));
    json_decref(sidecar);
    return number;
}

static void assimp_finds_the_same_solid_in_every_format(void **state) {
    (void)state;
    static const char *const names[] = {"egg.obj", "egg.ply", "egg.STL", "egg.glb"};
    test_write("egg.csv", "x,y,z,radius,colour\n1,2,3,1,#ff8000\n");
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        test_run_ok(BAKE("egg.csv", "-o", names[i], "--size", "30"));
        test_run_ok(TEST_WORDS("assimp", "export", names[i], "seen.ply", "-fply", "-jiv"));
        fw_mesh *seen = read_mesh("seen.ply");
        mesh_facts facts = mesh_facts_of(seen);
        assert_int_equal(seen->triangle_count, sidecar_number("egg.obj.json", "triangles"));
        assert_near(facts.volume, 4 * M_PI / 3, 0.02);
        for (size_t v = 0; v < seen->vertex_count; v++) {
            assert_near(distance_between(seen->positions[v], (double[3]){1, 2, 3}), 1, 1e-3);
        }
        if (i != 2) {
            assert_int_equal(assert_closed(seen).euler, 2);
            // assimp copies glTF's linear colours into the PLY, where they are taken for sRGB.
            assert_near(seen->colours[0][0], 1, 0.01);
            assert_near(seen->colours[0][1], i == 3 ? 0.038 : 0.216, 0.005);
        }
        fw_mesh_destroy(seen);
    }
    assert_near(sidecar_number("egg.glb.json", "voxel_size"), 2.0 / 24, 1e-9);
}

static void assimp_finds_outward_normals(void **state) {
    (void)state;
    static const char *const names[] = {"n.obj", "n.ply", "n.stl", "n.glb"};
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        test_run_ok(BAKE("ball.csv", "-o", names[i], "--size", "20"));
        test_run_ok(TEST_WORDS("assimp", "export", names[i], "seen.ply", "-fply"));
        const char *text = test_read(test_path("seen.ply"), NULL);
        assert_contains(text, "float z\nproperty float nx");
        char *at = strstr(text, "end_header") + strlen("end_header");
        for (int vertex = 0; vertex < 100; vertex++, at = strchr(at, '\n')) {
            double parts[6];
            for (int part = 0; part < 6; part++) {
                parts[part] = strtod(at, &at);
            }
            assert_near(distance_between(parts, parts + 3), 0, i == 2 ? 0.2 : 0.05);
        }
    }
}

static void a_mesh_at_map_coordinates_keeps_its_detail(void **state) {
    (void)state;
    static const char *const names[] = {"far.obj", "far.ply", "far.glb"};
    static const double centre[3] = {500000.125, 10, 4000000.375};
    test_write("far.csv", "x,y,z,radius\n500000.125,10,4000000.375,1\n");
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        test_run_ok(BAKE("far.csv", "-o", names[i], "--size", "24"));
        fw_mesh *mesh = read_mesh(names[i]);
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            assert_near(distance_between(mesh->positions[v], centre), 1, 1e-3);
        }
        fw_mesh_destroy(mesh);
    }
    assert_contains(test_run_ok(BAKE("far.csv", "-o", "far.stl", "--size", "24")).err,
                    "far from the origin");
}

static void a_target_changes_the_axes_and_keeps_the_outside_out(void **state) {
    (void)state;
    test_write("off.csv", "x,y,z,radius\n2,4,8,1\n");
    const struct {
        const char *name;
        double centre[3], scale;
    } targets[] = {{"unity", {-2, 4, 8}, 1}, {"unreal", {2, 8, 4}, 100}, {"godot", {2, 4, 8}, 1}};
    for (size_t i = 0; i < FW_COUNT_OF(targets); i++) {
        test_run_ok(BAKE("off.csv", "-o", "off.ply", "--size", "30", "--target", targets[i].name));
        mesh_facts facts = facts_of_file("off.ply");
        assert_near(facts.volume / pow(targets[i].scale, 3), 4 * M_PI / 3, 0.02);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(facts.bounds.min[axis] / targets[i].scale, targets[i].centre[axis] - 1,
                        0.01);
        }
    }
}

static void numbered_inputs_make_a_sequence_past_a_missing_frame(void **state) {
    (void)state;
    test_write("drop_008.csv", "x,y,z,radius\n0,0,0,1\n5,0,0,0.5\n");
    test_write("drop_010.csv", "x,y,z,radius\n0,0,0,1\n-4.03,0.77,0,0.5\n");
    test_outcome outcome =
        test_run(&(test_command){.words = BAKE("drop_###.csv", "-o", "drop.##.ply", "--frames",
                                               "8:11", "--voxel", "0.125")});
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "drop_009.csv");
    assert_contains(outcome.err, "1 of 3");
    assert_near(sidecar_number("drop.10.ply.json", "time"), 10.0 / 24, 1e-12);
    assert_int_equal(access(test_path("drop.11.ply"), F_OK), -1);
    // What stands still keeps its vertices, though the bounds change.
    fw_mesh *first = read_mesh("drop.08.ply");
    fw_mesh *last = read_mesh("drop.10.ply");
    for (size_t v = 0; v < first->vertex_count; v += 7) {
        const double *p = first->positions[v];
        assert_near(p[0] > 2 ? 0 : mesh_gap_to_vertex(last, p), 0, 1e-4);
    }
    assert_near(mesh_facts_of(last).bounds.min[0], -4.53, 0.02);
    fw_mesh_destroy(first);
    fw_mesh_destroy(last);
}

static void a_script_is_surfaced_at_the_time_of_each_frame(void **state) {
    (void)state;
    test_write("grow.lua", "return function(time) return sphere{ radius = 1 + time } end");
    test_run_ok(BAKE("grow.lua", "-o", "grow##.ply", "--frames", "1:3", "--fps", "2", "--size=30"));
    test_run_ok(BAKE("grow.lua", "-o", "grow##.ply", "--time", "2", "--size=30"));
    assert_near(facts_of_file("grow01.ply").bounds.max[0], 1.5, 0.01);
    assert_near(facts_of_file("grow02.ply").bounds.max[0], 2, 0.01);
    assert_near(facts_of_file("grow48.ply").bounds.max[0], 3, 0.02);
}

static void an_empty_frame_is_written_but_an_empty_bake_fails(void **state) {
    (void)state;
    static const char *const names[] = {"none_##.obj", "none_##.ply", "none_##.stl", "none_##.glb"};
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        assert_contains(test_run_ok(BAKE("ball.csv", "-o", names[i], "--bounds", "5,5,5,6,6,6",
                                         "--frames", "3:4"))
                            .err,
                        "no surface was found");
    }
    assert_int_equal(sidecar_number("none_03.glb.json", "triangles"), 0);
    assert_refused(
        &(test_command){.words = BAKE("ball.csv", "-o", "none.obj", "--bounds", "5,5,5,6,6,6")}, 1,
        "meet the input's, -1,-1,-1,1,1,1");
}

static void a_shrink_wrap_keeps_faces_and_uvs(void **state) {
    (void)state;
    // A pyramid on a quad, whose apex has two UVs.
    test_write("cage.obj", "v 3 0 0\nv 0 0 -3\nv -3 0 0\nv 0 0 3\nv 0 0.5 0\n"
                           "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvt 0.5 0.25\nvt 0.5 0.75\n"
                           "f 4/4 3/3 2/2 1/1\nf 1/1 2/2 5/5\nf 2/2 3/3 5/5\n"
                           "f 3/3 4/4 5/6\nf 4/4 1/1 5/6\n");
    static const char *const names[] = {"tight.obj", "tight.ply", "tight.glb"};
    fw_mesh *cage = read_mesh("cage.obj");
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        test_run_ok(
            BAKE("ball.csv", "--shrink-wrap", "cage.obj", "--offset", "0.25", "-o", names[i]));
        fw_mesh *tight = read_mesh(names[i]);
        assert_int_equal(tight->triangle_count, cage->triangle_count);
        for (size_t corner = 0; corner < 3 * cage->triangle_count; corner++) {
            uint32_t before = cage->triangles[corner / 3][corner % 3];
            uint32_t after = tight->triangles[corner / 3][corner % 3];
            double length = distance_between(cage->positions[before], (double[3]){0});
            for (int axis = 0; axis < 3; axis++) {
                assert_near(tight->positions[after][axis],
                            1.25 * cage->positions[before][axis] / length, 1e-5);
                assert_near(tight->uvs[after][axis % 2], cage->uvs[before][axis % 2], 1e-6);
            }
        }
        fw_mesh_destroy(tight);
    }
    assert_contains(test_read(test_path("tight.obj"), NULL),
                    "\nf 4/4/4 3/3/3 2/2/2 1/1/1\nf 1/1/1 2/2/2 5/5/5\n");
    fw_mesh_destroy(cage);
}

static void wrong_options_are_refused_before_any_work(void **state) {
    (void)state;
    const char *const cases[][5] = {
        {"--mode", "mesh", "-o", "a.png", "names no format"},
        {"--frames", "0:4", "-o", "a.obj", "put #### in it"},
        {"--frames", "4:4", "--fps", "30", "with B above A"},
        {"--frames", "0.5:4", "--fps", "30", "give whole numbers"},
        {"--frames", "1-4", "--fps", "30", "give whole numbers"},
        {"--frames", "0:9999999", "--fps", "30", "at most 100000"},
        {"--frames", "0:4", "--time", "1", "are both given"},
        {"--voxel", "1", "--size", "8", "both set the detail"},
        {"--shrink-wrap", "b.obj", "--size", "8", "--shrink-wrap has none"},
        {"--offset", "1", "--size", "8", "is for --shrink-wrap"},
        {"--shrink-wrap", "a.obj", "-o", "a.obj", "it is also an input"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        const char *const *c = cases[i];
        assert_refused(
            &(test_command){.words = BAKE("absent.csv", "-o", "a##.obj", c[0], c[1], c[2], c[3])},
            2, c[4]);
    }
}

static void a_full_disk_leaves_the_earlier_mesh(void **state) {
    (void)state;
    static const char *const names[] = {"old.obj", "old.ply", "old.stl", "old.glb"};
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        const char *path = test_write(names[i], "earlier");
        assert_refused(&(test_command){.words = BAKE("ball.csv", "-o", names[i], "--size", "80"),
                                       .max_file_bytes = 1 << 19},
                       1, names[i]);
        assert_string_equal(test_read(path, NULL), "earlier");
    }
}

static void the_number_of_threads_changes_no_byte(void **state) {
    (void)state;
    static const char *const threads[] = {"1", "4"};
    const char *texts[2];
    for (int i = 0; i < 2; i++) {
        test_command command = {.words = BAKE("trio.csv", "-o", "same.obj", "--size", "40"),
                                .environment = TEST_WORDS("LP_NUM_THREADS", threads[i],
                                                          "FIELDWORK_THREADS", threads[i])};
        assert_int_equal(test_run(&command).status, 0);
        texts[i] = test_read(test_path("same.obj"), NULL);
    }
    assert_int_equal(strcmp(texts[0], texts[1]), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(assimp_finds_the_same_solid_in_every_format),
        cmocka_unit_test(assimp_finds_outward_normals),
        cmocka_unit_test(a_mesh_at_map_coordinates_keeps_its_detail),
        cmocka_unit_test(a_target_changes_the_axes_and_keeps_the_outside_out),
        cmocka_unit_test(numbered_inputs_make_a_sequence_past_a_missing_frame),
        cmocka_unit_test(a_script_is_surfaced_at_the_time_of_each_frame),
        cmocka_unit_test(an_empty_frame_is_written_but_an_empty_bake_fails),
        cmocka_unit_test(a_shrink_wrap_keeps_faces_and_uvs),
        cmocka_unit_test(wrong_options_are_refused_before_any_work),
        cmocka_unit_test(a_full_disk_leaves_the_earlier_mesh),
        cmocka_unit_test(the_number_of_threads_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
