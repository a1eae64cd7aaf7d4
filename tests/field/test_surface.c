/** Surfaces of spheres and terrains, against closed forms and brute force. */
#include "base/memory.h"
#include "field/blobs_reference.h"
#include "field/made_fields.h"
#include "field/mesh_facts.h"
#include "field/query_rows.h"
#include "field/terrain_reference.h"
#include "support/testing.h"

static fw_field *unit_ball(void) {
    return spheres_field((const double[1][4]){{0, 0, 0, 1}}, 1, 0);
}

static void a_sphere_is_a_sphere_at_any_scale_and_place(void **state) {
    (void)state;
    static const double spheres[][4] = {{0, 0, 0, 1}, {5e5, 20, 4e6, 3}, {0, 1e-6, 0, 1e-7}};
    for (size_t i = 0; i < FW_COUNT_OF(spheres); i++) {
        double radius = spheres[i][3];
        fw_mesh *mesh =
            surface_of(spheres_field(&spheres[i], 1, 0), (fw_extract_params){.size = 40});
        mesh_facts facts = assert_closed(mesh);
        assert_int_equal(facts.euler, 2);
        assert_near(facts.volume / pow(radius, 3), 4 * M_PI / 3, 0.01);
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            assert_near(distance_between(mesh->positions[v], spheres[i]) / radius, 1, 2e-4);
            for (int axis = 0; axis < 3; axis++) {
                assert_near(mesh->normals[v][axis],
                            (mesh->positions[v][axis] - spheres[i][axis]) / radius, 1e-3);
            }
        }
        fw_mesh_destroy(mesh);
    }
}

static void a_ring_of_spheres_has_one_handle_and_lies_on_the_blend(void **state) {
    (void)state;
    double ring[12][4];
    for (int i = 0; i < 12; i++) {
        memcpy(ring[i], (double[4]){cos(i * M_PI / 6), 0, sin(i * M_PI / 6), 0.4}, sizeof *ring);
    }
    const double(*spheres)[4] = (const double(*)[4])ring;
    for (int hard = 0; hard < 2; hard++) {
        double blend = hard ? 0 : 0.2;
        fw_mesh *mesh =
            surface_of(spheres_field(spheres, 12, blend), (fw_extract_params){.cell = 0.05});
        assert_int_equal(assert_closed(mesh).euler, 0);
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            assert_near(blobs_reference_value(spheres, 12, blend, mesh->positions[v], NULL), 0,
                        0.02 * 0.05);
        }
        fw_mesh_destroy(mesh);
    }
}

static void a_box_that_crops_the_solid_caps_it(void **state) {
    (void)state;
    fw_mesh *mesh = surface_of(
        unit_ball(), (fw_extract_params){.bounds = {{0, 0, 0}, {2, 1.7, 1.3}}, .size = 50});
    mesh_facts facts = assert_closed(mesh);
    assert_int_equal(facts.euler, 2);
    assert_near(facts.volume, M_PI / 6, 1e-3);
    assert_near(facts.area, M_PI / 2 + 3 * M_PI / 4, 0.01);
    assert_near(mesh_gap_to_vertex(mesh, (double[3]){0}), 0, 1e-6);
    assert_near(mesh_gap_to_vertex(mesh, (double[3]){1, 0, 0}), 0, 1e-3);
    fw_mesh_destroy(mesh);
}

static void a_box_within_the_solid_is_that_box(void **state) {
    (void)state;
    static const int sizes[] = {1, 2, 3, 4, 8, 21};
    for (size_t i = 0; i < FW_COUNT_OF(sizes); i++) {
        fw_box box = {{-0.1, 0, -0.3}, {0.1, 0.01, 0.2}};
        fw_mesh *mesh =
            surface_of(unit_ball(), (fw_extract_params){.bounds = box, .size = sizes[i]});
        mesh_facts facts = assert_closed(mesh);
        assert_int_equal(facts.euler, 2);
        assert_near(facts.volume, 0.2 * 0.01 * 0.5, 1e-7);
        fw_mesh_destroy(mesh);
    }
}

static void an_open_mesh_has_no_cap_and_reaches_the_box(void **state) {
    (void)state;
    fw_extract_params params = {
        .bounds = {{-2, 0, -2}, {2, 2, 2}}, .cell = 0.05, .open = true, .bare = true};
    fw_mesh *mesh = surface_of(unit_ball(), params);
    mesh_facts facts = mesh_facts_of(mesh);
    assert_int_equal(facts.euler, 1);
    assert_int_equal(facts.bad_edges, 0);
    assert_null(mesh->normals);
    assert_near(facts.bounds.min[1], -0.05, 0.04);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        assert_near(distance_between(mesh->positions[v], (double[3]){0}), 1, 2e-4);
    }
    fw_mesh_destroy(mesh);
}

static void a_box_with_no_surface_gives_no_triangles(void **state) {
    (void)state;
    const fw_extract_params empty[] = {{.bounds = {{2, 2, 2}, {3, 3, 3}}},
                                       {.bounds = {{0, 0, 0}, {0.1, 0.1, 0.1}}, .open = true}};
    for (size_t i = 0; i < FW_COUNT_OF(empty); i++) {
        fw_mesh *mesh = surface_of(unit_ball(), empty[i]);
        assert_int_equal(mesh->triangle_count + mesh->vertex_count, 0);
        fw_mesh_destroy(mesh);
    }
}

/** Spheres the size of a cell give every pattern of signs. */
static void froth_is_manifold_and_stays_in_its_box(void **state) {
    (void)state;
    static double spheres[1500][4];
    for (uint64_t round = 0; round < 4; round++) {
        uint64_t seed = round;
        for (size_t i = 0; i < FW_COUNT_OF(spheres); i++) {
            for (int part = 0; part < 4; part++) {
                spheres[i][part] = test_random(&seed, part < 3 ? -8 : 0.4, part < 3 ? 8 : 1);
            }
        }
        fw_field *field =
            spheres_field((const double(*)[4])spheres, FW_COUNT_OF(spheres), round % 2 ? 0.3 : 0);
        fw_mesh *mesh =
            surface_of(field, (fw_extract_params){.bounds = {{-7, -7, -7}, {7, 7, 7}}, .size = 15});
        mesh_facts facts = assert_closed(mesh);
        assert_true(facts.euler < -50 && facts.volume > 0);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(facts.bounds.min[axis], -7, 1e-6);
            assert_near(facts.bounds.max[axis], 7, 1e-6);
        }
        fw_mesh_destroy(mesh);
    }
}

static void a_terrain_closes_with_or_without_walls_of_its_own(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(12, 9, 3, 1);
    terrain_reference *reference = terrain_reference_create(map, NAN);
    for (int solid = 0; solid < 2; solid++) {
        fw_field *field = terrain_field(map, solid);
        fw_box bounds = fw_field_bounds(field);
        double cell = fw_extract_cell(field, &(fw_extract_params){.size = 60});
        fw_mesh *mesh = surface_of(field, (fw_extract_params){.size = 60});
        mesh_facts facts = assert_closed(mesh);
        assert_int_equal(facts.euler, 2);
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            const double *p = mesh->positions[v];
            double to_wall = fmin(fmin(p[0] - bounds.min[0], bounds.max[0] - p[0]),
                                  fmin(p[2] - bounds.min[2], bounds.max[2] - p[2]));
            double off = fmin(fabs(to_wall), p[1] - facts.bounds.min[1]);
            assert_near(fmin(off, fabs(terrain_reference_distance(reference, p, NULL))), 0,
                        0.1 * cell);
        }
        fw_mesh_destroy(mesh);
    }
    terrain_reference_destroy(reference);
    fw_heightmap_destroy(map);
}

static void a_terrain_thinner_than_a_cell_stays_in_its_bounds(void **state) {
    (void)state;
    fw_error error;
    fw_heightmap *map = terrain_hills(65, 65, 10, 1);
    for (int i = 0; i < 65 * 65; i++) {
        map->heights[i] = (float)round(700 + 60 * sin(i % 65 / 9.0) * cos(floor(i / 65.0) / 13));
    }
    fw_field *field = terrain_field(map, true);
    fw_box bounds = fw_field_bounds(field);
    for (int size = 10; size <= 20; size++) {
        fw_mesh *mesh =
            fw_field_extract(test_gpu(), field, &(fw_extract_params){.size = size}, &error);
        assert_ok(mesh, error);
        mesh_facts facts = assert_closed(mesh);
        for (int axis = 0; axis < 3; axis++) {
            assert_true(facts.bounds.min[axis] > bounds.min[axis] - 1);
            assert_true(facts.bounds.max[axis] < bounds.max[axis] + 1);
        }
        fw_mesh_destroy(mesh);
    }
    fw_field_destroy(field);
    fw_heightmap_destroy(map);
}

static void work_follows_the_area_and_not_the_box(void **state) {
    (void)state;
    static const double apart[2][4] = {{0, 0, 0, 1}, {900, 900, 900, 1}};
    fw_error error;
    fw_stats *stats = fw_stats_create(&error);
    fw_mesh *mesh =
        surface_of(spheres_field(apart, 2, 0), (fw_extract_params){.cell = 0.1, .stats = stats});
    assert_int_equal(assert_closed(mesh).euler, 4);
    assert_true(fw_stats_count(stats, "evaluations") < 20 * (double)mesh->vertex_count);
    fw_mesh_destroy(mesh);
    fw_stats_destroy(stats);
}

static void bad_grids_are_refused(void **state) {
    (void)state;
    const struct {
        fw_extract_params params;
        const char *says;
    } cases[] = {
        {{.size = -1}, "the size is -1"},
        {{.cell = NAN}, "give a positive size"},
        {{.cell = 1e-9}, "the limit is 65536"},
        {{.bounds = {{0, 1, 0}, {1, 0, 1}}}, "from 1 to 0 in y"},
        {{.bounds = {{0, 0, 0}, {1, 1, INFINITY}}}, "to inf in z"},
        {{.bounds = {{1, 0, 0}, {1 + 1e-7, 1e-7, 1e-7}}}, "finer than this field"},
    };
    fw_field *ball = unit_ball();
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_error error;
        assert_null(fw_field_extract(test_gpu(), ball, &cases[i].params, &error));
        assert_contains(error.message, cases[i].says);
    }
    fw_field_destroy(ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_is_a_sphere_at_any_scale_and_place),
        cmocka_unit_test(a_ring_of_spheres_has_one_handle_and_lies_on_the_blend),
        cmocka_unit_test(a_box_that_crops_the_solid_caps_it),
        cmocka_unit_test(a_box_within_the_solid_is_that_box),
        cmocka_unit_test(an_open_mesh_has_no_cap_and_reaches_the_box),
        cmocka_unit_test(a_box_with_no_surface_gives_no_triangles),
        cmocka_unit_test(froth_is_manifold_and_stays_in_its_box),
        cmocka_unit_test(a_terrain_closes_with_or_without_walls_of_its_own),
        cmocka_unit_test(a_terrain_thinner_than_a_cell_stays_in_its_bounds),
        cmocka_unit_test(work_follows_the_area_and_not_the_box),
        cmocka_unit_test(bad_grids_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
