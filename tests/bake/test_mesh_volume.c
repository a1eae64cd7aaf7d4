/** Volumes baked from messy meshes, against every triangle of the mesh that was meant. */
#include "bake/volume_checks.h"
#include "base/memory.h"
#include "field/made_fields.h"
#include "field/made_meshes.h"
#include "field/mesh.h"
#include "fieldwork/io.h"

static const fw_box cube = {{-2, -2, -2}, {2, 2, 2}};
static const fw_box core = {{-1, -1, -1}, {1, 1, 1}};
static const double origin[3] = {0};

/** Its voxels' centres lie on whole and half numbers: in the faces, edges and diagonals of the
 *  boxes, and in line with their corners. */
static const fw_grid aligned = {{13, 13, 13}, {-3.25, -3.25, -3.25}, 0.5};

static fw_mesh *boxes(const fw_box *first, const fw_box *second) {
    fw_mesh *mesh = made_mesh();
    made_box(mesh, *first);
    if (second) {
        made_box(mesh, *second);
    }
    return mesh;
}

/** `note` is part of what is said, or NULL if nothing is. Destroys both meshes. */
static void check_repair(fw_mesh *given, fw_mesh *meant, const char *note) {
    test_notes heard = {0};
    fw_field *field = mesh_field(given, &heard);
    assert_true(check_bake_against_mesh(field, aligned, meant, SIZE_MAX) > 0.01);
    assert_that(note ? strstr(heard.text, note) != NULL : !*heard.text, "it said \"%s\"",
                heard.text);
    fw_field_destroy(field);
    fw_mesh_destroy(given);
    if (meant != given) {
        fw_mesh_destroy(meant);
    }
}

static void points_in_line_with_edges_and_vertices_get_their_signs(void **state) {
    (void)state;
    fw_mesh *mesh = boxes(&cube, NULL);
    check_repair(mesh, mesh, NULL);
    mesh = made_mesh();
    made_ball(mesh, origin, 2.5, 2);
    check_repair(mesh, mesh, NULL);
}

static void a_hole_does_not_leak(void **state) {
    (void)state;
    fw_mesh *mesh = boxes(&cube, NULL);
    mesh->triangle_count -= 2;
    check_repair(mesh, mesh, "4 open edges");
    mesh = made_mesh();
    made_ball(mesh, origin, 2.7, 8);
    mesh->triangle_count -= 70;
    check_repair(mesh, mesh, "open edges");
}

static void overlapping_parts_are_measured_to_their_outer_skin(void **state) {
    (void)state;
    const fw_box left = {{-2, -2, -2}, {1, 2, 2}};
    const fw_box right = {{-0.5, -2, -2}, {2, 2, 2}};
    check_repair(boxes(&left, &right), boxes(&cube, NULL), "parts overlap");
    check_repair(boxes(&cube, &core), boxes(&cube, NULL), "parts overlap");
    fw_mesh *mesh = boxes(&left, &right);
    made_turn(mesh, 12, 24);
    check_repair(mesh, boxes(&cube, NULL), "inside out in 1 of its 2 parts");
}

enum {
    CELLS = 4
};

/** To the nearest unit cell of the other kind. Those round the edge are empty. */
static double distance_to_cells(bool full[CELLS + 2][CELLS + 2][CELLS + 2], const double p[3]) {
    double nearest[2] = {INFINITY, INFINITY};
    for (int i = 0; i < (CELLS + 2) * (CELLS + 2) * (CELLS + 2); i++) {
        const int at[3] = {i % (CELLS + 2), i / (CELLS + 2) % (CELLS + 2),
                           i / (CELLS + 2) / (CELLS + 2)};
        double square = 0;
        for (int axis = 0; axis < 3; axis++) {
            double gap = fmax(fabs(p[axis] - at[axis] - 0.5) - 0.5, 0);
            square += gap * gap;
        }
        double *kind = &nearest[full[at[0]][at[1]][at[2]]];
        *kind = fmin(*kind, square);
    }
    return sqrt(nearest[true]) - sqrt(nearest[false]);
}

/** The boxes cross, touch and share planes, and many voxels lie in their buried faces. */
static void a_heap_of_boxes_is_measured_as_the_cells_that_it_fills(void **state) {
    (void)state;
    const fw_grid grid = {{11, 11, 11}, {0.25, 0.25, 0.25}, 0.5};
    uint64_t seed = 5;
    for (int heap = 0; heap < 4; heap++) {
        bool full[CELLS + 2][CELLS + 2][CELLS + 2] = {0};
        fw_mesh *mesh = made_mesh();
        for (int i = 0; i < 4 + 3 * heap; i++) {
            fw_box box;
            for (int axis = 0; axis < 3; axis++) {
                box.min[axis] = floor(test_random(&seed, 1, CELLS));
                box.max[axis] = floor(test_random(&seed, box.min[axis] + 1, CELLS + 2));
            }
            made_box(mesh, box);
            for (int x = (int)box.min[0]; x < box.max[0]; x++) {
                for (int y = (int)box.min[1]; y < box.max[1]; y++) {
                    memset(&full[x][y][(int)box.min[2]], true, (size_t)(box.max[2] - box.min[2]));
                }
            }
        }
        fw_field *field = mesh_field(mesh, NULL);
        fw_volume *volume = baked_volume(field, (fw_volume_params){.grid = grid});
        for (size_t i = 0; i < fw_grid_voxel_count(&grid); i++) {
            double centre[3];
            voxel_centre(&grid, i, centre);
            assert_near(volume->values[i], distance_to_cells(full, centre), 0.05 * grid.voxel);
        }
        fw_volume_destroy(volume);
        fw_field_destroy(field);
        fw_mesh_destroy(mesh);
    }
}

static void in_a_union_buried_faces_do_not_count(void **state) {
    (void)state;
    fw_mesh *given = boxes(&cube, &core);
    fw_mesh *skin = boxes(&cube, NULL);
    fw_field *field = field_over("union", mesh_field(given, NULL), NULL, NULL);
    assert_true(check_bake_against_mesh(field, aligned, skin, SIZE_MAX) > 0);
    fw_field_destroy(field);
    fw_mesh_destroy(given);
    fw_mesh_destroy(skin);
}

static void a_wall_that_boxes_share_is_no_surface(void **state) {
    (void)state;
    check_repair(boxes(&(fw_box){{-2, -2, -2}, {0, 2, 2}}, &(fw_box){{0, -2, -2}, {2, 2, 2}}),
                 boxes(&cube, NULL), "parts overlap");
}

static fw_mesh *hollow_cube(void) {
    fw_mesh *mesh = boxes(&cube, &core);
    made_turn(mesh, 12, 24);
    made_box(mesh, (fw_box){{-0.3, -0.3, -0.3}, {0.3, 0.3, 0.3}});
    return mesh;
}

static void a_nested_shell_that_faces_inward_is_a_cavity(void **state) {
    (void)state;
    fw_mesh *mesh = hollow_cube();
    assert_near(mesh_reference_winding(mesh, (double[]){0.5, 0.5, 0.5}), 0, 1e-9);
    check_repair(mesh, mesh, NULL);
}

static void a_mesh_that_is_inside_out_is_repaired_with_its_cavities(void **state) {
    (void)state;
    fw_mesh *mesh = hollow_cube();
    made_turn(mesh, 0, mesh->triangle_count);
    check_repair(mesh, hollow_cube(), "it is inside out;");

    fw_mesh *open[2] = {boxes(&cube, NULL), boxes(&cube, NULL)};
    open[0]->triangle_count = open[1]->triangle_count = 10;
    made_turn(open[0], 0, 10);
    check_repair(open[0], open[1], "it is inside out;");
}

static void faces_wound_both_ways_are_repaired(void **state) {
    (void)state;
    // However many of the outer shell's faces are wrong, and a few of the cavity's.
    for (size_t wrong = 1; wrong < 12; wrong += 2) {
        fw_mesh *mesh = hollow_cube();
        made_turn(mesh, 0, wrong);
        made_turn(mesh, 12, 12 + wrong / 3);
        check_repair(mesh, hollow_cube(), "wound both ways");
    }
}

static void repeated_and_degenerate_faces_change_nothing(void **state) {
    (void)state;
    fw_mesh *mesh = boxes(&cube, &cube);
    mesh->triangle_count -= 5;
    made_triangle(mesh, origin, origin, core.max);
    made_triangle(mesh, core.min, origin, core.max);
    made_triangle(mesh, (double[]){3, 3, 3}, (double[]){3, 3, 3}, (double[]){3, 3, 3});
    check_repair(mesh, boxes(&cube, NULL),
                 "7 repeated faces; each counts once\nmesh: it has 3 faces with no area");
}

static void a_double_sided_skin_is_solid_and_a_double_sided_leaf_is_not(void **state) {
    (void)state;
    fw_mesh *given = boxes(&cube, &cube);
    made_turn(given, 0, 12);
    fw_mesh *meant = boxes(&cube, NULL);
    const double leaf[3][3] = {{-1.9, 2.6, -1.9}, {2.9, 2.6, -1.9}, {0, 2.6, 2.9}};
    for (int side = 0; side < 2; side++) {
        made_triangle(given, leaf[0], leaf[1 + side], leaf[2 - side]);
        made_triangle(meant, leaf[0], leaf[1 + side], leaf[2 - side]);
    }
    check_repair(given, meant, "12 repeated faces");
}

static void a_box_may_crop_the_mesh_or_miss_it(void **state) {
    (void)state;
    fw_mesh *mesh = made_mesh();
    made_ball(mesh, (double[]){5e6, 0, 0}, 1, 8);
    fw_field *field = mesh_field(mesh, NULL);
    static const struct {
        fw_box bounds;
        double least_inside, most_inside;
    } cases[] = {{{{5e6, 0, 0}, {5e6 + 1.2, 1.2, 0.5}}, 0.2, 0.8},
                 {{{5e6, 0, 0}, {5e6 + 0.01, 0.01, 0.01}}, 1, 1},
                 {{{5e6 + 30, 0, 0}, {5e6 + 31, 1, 1}}, 0, 0}};
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        double inside =
            check_bake_against_mesh(field, baked_grid(field, 19, &cases[i].bounds), mesh, 1000);
        assert_true(inside >= cases[i].least_inside && inside <= cases[i].most_inside);
    }
    fw_field_destroy(field);
    fw_mesh_destroy(mesh);
}

static void a_stretched_mesh_is_measured_by_its_triangles(void **state) {
    (void)state;
    fw_mesh *given = boxes(&core, NULL);
    fw_mesh *meant = boxes(&(fw_box){{-2.2, -0.3, -1}, {2.2, 0.3, 1}}, NULL);
    fw_field *field =
        field_over("scale", mesh_field(given, NULL), NULL,
                   (fw_arg[]){{"by", {FW_TYPE_VECTOR, .vector = {2.2, 0.3, 1}}}, {0}});
    assert_true(check_bake_against_mesh(field, aligned, meant, SIZE_MAX) > 0);
    fw_field_destroy(field);
    fw_mesh_destroy(given);
    fw_mesh_destroy(meant);
}

static void the_number_of_threads_changes_no_byte(void **state) {
    (void)state;
    fw_mesh *mesh = made_mesh();
    made_ball(mesh, origin, 2, 32);
    fw_volume *volumes[2];
    for (int i = 0; i < 2; i++) {
        setenv("FIELDWORK_THREADS", i ? "5" : "1", 1);
        fw_field *field = mesh_field(mesh, NULL);
        volumes[i] = baked_volume(field, (fw_volume_params){.grid = aligned});
        fw_field_destroy(field);
    }
    unsetenv("FIELDWORK_THREADS");
    assert_memory_equal(volumes[0]->values, volumes[1]->values,
                        fw_grid_voxel_count(&aligned) * sizeof(float));
    fw_volume_destroy(volumes[0]);
    fw_volume_destroy(volumes[1]);
    fw_mesh_destroy(mesh);
}

/** The counts and volumes are those that come with the files. */
static void real_meshes_keep_their_volumes_and_bake_true(void **state) {
    (void)state;
    static const struct {
        const char *name;
        size_t triangles, open_edges;
        double volume;
    } files[] = {
        {"meshes/spot.obj", 5856, 0, 0.7182588},
        {"meshes/stanford-bunny.obj", 69451, 223, NAN},
        {"meshes/featuretype.STL", 3476, 0, 11.62773},
        {"meshes/plate_holes.STL", 1252, 0, 767362.1},
        {"meshes/20mm-xyz-cube.stl", 260, 0, 7938.682},
        {"meshes/multibody.stl", 32, 0, 0.007423221},
        {"meshes/cycloidal.ply", 43368, 0, 1.865641},
        {"meshes/CesiumMilkTruck.glb", 3624, 8, NAN},
    };
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        fw_error error;
        fw_mesh *mesh = fw_mesh_read(test_data(files[i].name), NULL, &error);
        assert_ok(mesh, error);
        assert_int_equal(mesh->triangle_count, files[i].triangles);
        fw_field *field = mesh_field(mesh, NULL);
        const fw_solid *solid = fw_field_solid(field);
        assert_int_equal(solid->patches.open_edges, files[i].open_edges);
        assert_int_equal(solid->turned_patches, 0);
        if (!isnan(files[i].volume)) {
            assert_near(mesh_reference_volume(solid->patches.mesh) / files[i].volume, 1, 1e-6);
        }
        const fw_mesh *truth = strstr(files[i].name, "multibody") ? solid->patches.mesh : mesh;
        fw_box bounds = fw_field_bounds(field);
        fw_grid grid = baked_grid(field, 12, &bounds);
        size_t most = 500000 / files[i].triangles;
        if (strstr(files[i].name, "cycloidal") || strstr(files[i].name, "Truck")) {
            // Their parts overlap, and only a raw bake measures to every face.
            check_raw_bake_against_mesh(field, grid, truth, most);
        } else {
            check_bake_against_mesh(field, grid, truth, most);
        }
        fw_field_destroy(field);
        fw_mesh_destroy(mesh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_in_line_with_edges_and_vertices_get_their_signs),
        cmocka_unit_test(a_hole_does_not_leak),
        cmocka_unit_test(overlapping_parts_are_measured_to_their_outer_skin),
        cmocka_unit_test(a_heap_of_boxes_is_measured_as_the_cells_that_it_fills),
        cmocka_unit_test(in_a_union_buried_faces_do_not_count),
        cmocka_unit_test(a_wall_that_boxes_share_is_no_surface),
        cmocka_unit_test(a_nested_shell_that_faces_inward_is_a_cavity),
        cmocka_unit_test(a_mesh_that_is_inside_out_is_repaired_with_its_cavities),
        cmocka_unit_test(faces_wound_both_ways_are_repaired),
        cmocka_unit_test(repeated_and_degenerate_faces_change_nothing),
        cmocka_unit_test(a_double_sided_skin_is_solid_and_a_double_sided_leaf_is_not),
        cmocka_unit_test(a_box_may_crop_the_mesh_or_miss_it),
        cmocka_unit_test(a_stretched_mesh_is_measured_by_its_triangles),
        cmocka_unit_test(the_number_of_threads_changes_no_byte),
        cmocka_unit_test(real_meshes_keep_their_volumes_and_bake_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
