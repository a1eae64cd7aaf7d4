/** Searches of the tree, against every triangle. */
#include "compute/triangle_tree.h"
#include "field/made_meshes.h"
#include "field/mesh_reference.h"
#include "field/query_rows.h"

/** Large and small triangles, needles, caps, lines and points, a long way from the origin. */
static fw_mesh *jumble(size_t count, uint64_t *seed) {
    fw_mesh *mesh = made_mesh();
    while (mesh->triangle_count < count) {
        size_t kind = mesh->triangle_count % 7;
        double size = pow(10, test_random(seed, -2, 0));
        double corners[3][3];
        for (int axis = 0; axis < 3; axis++) {
            double a = corners[0][axis] = 4e6 + test_random(seed, -1, 1);
            double b = corners[1][axis] = kind == 6 ? a : a + test_random(seed, -size, size);
            double noise = test_random(seed, -size, size);
            corners[2][axis] = kind < 3    ? a + noise
                               : kind == 3 ? b + 1e-5 * noise
                                           : (a + b) / 2 + (kind == 4) * 1e-5 * noise;
        }
        made_triangle(mesh, corners[0], corners[1], corners[2]);
    }
    return mesh;
}

static void the_nearest_point_is_that_of_every_triangle(void **state) {
    (void)state;
    static const size_t counts[] = {1, 2, 6, 7, 13, 100, 3500};
    uint64_t seed = 1;
    for (size_t i = 0; i < FW_COUNT_OF(counts); i++) {
        fw_mesh *mesh = jumble(counts[i], &seed);
        fw_arena arena = {0};
        fw_error error;
        const fw_triangle_tree *tree = fw_triangle_tree_create(&arena, mesh, &error);
        assert_ok(tree, error);
        for (int trial = 0; trial < 200; trial++) {
            double point[3];
            for (int axis = 0; axis < 3; axis++) {
                point[axis] = 4e6 + test_random(&seed, -1.5, 1.5) * (trial % 10 ? 1 : 1000);
            }
            fw_nearest_point found = fw_triangle_tree_nearest(tree, point);
            assert_near(found.distance, mesh_reference_distance(mesh, point), 5e-7);
            assert_near(distance_between(point, found.position), found.distance, 1e-8);
            fw_mesh one = *mesh;
            one.triangles += found.triangle;
            one.triangle_count = 1;
            assert_near(mesh_reference_distance(&one, found.position), 0, 5e-7);
        }
        fw_arena_clear(&arena);
        fw_mesh_destroy(mesh);
    }
}

static void the_extent_is_that_of_every_corner(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (size_t count = 1; count < 5000; count = 3 * count + 4) {
        fw_mesh *mesh = jumble(count, &seed);
        fw_arena arena = {0};
        fw_error error;
        const fw_triangle_tree *tree = fw_triangle_tree_create(&arena, mesh, &error);
        assert_ok(tree, error);
        for (int trial = 0; trial < 50; trial++) {
            double way[3];
            for (int axis = 0; axis < 3; axis++) {
                way[axis] = trial < 3 ? trial == axis : test_random(&seed, -2, 2);
            }
            double furthest = -INFINITY;
            for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
                const double *p = mesh->positions[mesh->triangles[i / 3][i % 3]];
                furthest = fmax(furthest, p[0] * way[0] + p[1] * way[1] + p[2] * way[2]);
            }
            assert_near(fw_triangle_tree_extent(tree, mesh, way), furthest, 1e-8);
        }
        fw_arena_clear(&arena);
        fw_mesh_destroy(mesh);
    }
}

static void the_winding_number_is_closest_where_it_is_near_a_half(void **state) {
    (void)state;
    fw_mesh *bowl = made_mesh();
    made_ball(bowl, (double[]){0, 0, 0}, 1, 24);
    bowl->triangle_count = bowl->triangle_count * 2 / 3;
    fw_arena arena = {0};
    fw_error error;
    const fw_triangle_tree *tree = fw_triangle_tree_create(&arena, bowl, &error);
    assert_ok(tree, error);
    uint64_t seed = 2;
    int doubtful = 0;
    for (int trial = 0; trial < 600; trial++) {
        const double point[3] = {test_random(&seed, -1, 1), test_random(&seed, -1, 1),
                                 test_random(&seed, -1, 1)};
        double exact = mesh_reference_winding(bowl, point);
        bool near_a_half = fabs(exact - 0.5) < 0.1;
        assert_near(fw_triangle_tree_winding(tree, point), exact, near_a_half ? 0.01 : 0.1);
        doubtful += near_a_half;
    }
    assert_in_range(doubtful, 20, 300);
    fw_arena_clear(&arena);
    fw_mesh_destroy(bowl);
}

static void the_winding_number_keeps_its_digits_beside_slivers(void **state) {
    (void)state;
    fw_mesh *wire = made_mesh();
    made_box(wire, (fw_box){{-1, -1e-4, -1e-4}, {1, 1e-4, 1e-4}});
    fw_arena arena = {0};
    fw_error error;
    const fw_triangle_tree *tree = fw_triangle_tree_create(&arena, wire, &error);
    assert_ok(tree, error);
    uint64_t seed = 3;
    for (int trial = 0; trial < 500; trial++) {
        const double point[3] = {test_random(&seed, -1, 1), test_random(&seed, -2e-4, 2e-4),
                                 test_random(&seed, -2e-4, 2e-4)};
        assert_near(fw_triangle_tree_winding(tree, point),
                    fmax(fabs(point[1]), fabs(point[2])) < 1e-4, 0.05);
    }
    fw_arena_clear(&arena);
    fw_mesh_destroy(wire);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_point_is_that_of_every_triangle),
        cmocka_unit_test(the_extent_is_that_of_every_corner),
        cmocka_unit_test(the_winding_number_is_closest_where_it_is_near_a_half),
        cmocka_unit_test(the_winding_number_keeps_its_digits_beside_slivers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
