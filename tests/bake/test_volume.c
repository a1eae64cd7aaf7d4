/** The volume bake's grid and slabs, and its distances for fields that are not meshes. */
#include "bake/volume_checks.h"
#include "base/memory.h"
#include "field/made_fields.h"
#include "field/made_meshes.h"
#include "field/query_rows.h"
#include "field/shape_reference.h"
#include "field/terrain_reference.h"

#define PAIR_OFFSET 0.4

static void the_default_grid_pads_the_field_by_three_voxels(void **state) {
    (void)state;
    fw_mesh *mesh = made_mesh();
    made_box(mesh, (fw_box){{0, 10, -5}, {61, 20, 5.2}});
    fw_field *field = mesh_field(mesh, NULL);
    fw_grid grid = baked_grid(field, 0, NULL);
    assert_memory_equal(grid.size, ((int[]){128, 26, 27}), sizeof grid.size);
    assert_near(grid.voxel, 0.5, 1e-12);
    assert_near(grid.corner[0], -1.5, 1e-12);
    assert_near(grid.corner[2], 0.1 - 6.75, 1e-12);

    grid = baked_grid(field, 30, &(fw_box){{0, 0, 0}, {0.1, 0.3, 0.2}});
    assert_memory_equal(grid.size, ((int[]){10, 30, 20}), sizeof grid.size);
    assert_near(grid.corner[0], 0, 1e-12);

    fw_error error;
    assert_false(fw_bake_grid(field, 6, NULL, &grid, &error));
    assert_contains(error.message, "give from 7 to 4096");
    assert_false(fw_bake_grid(field, 4097, NULL, &grid, &error));
    assert_false(fw_bake_grid(field, 8, &(fw_box){{0, 1, 0}, {1, 0, 1}}, &grid, &error));
    assert_contains(error.message, "from 1 to 0 in y");
    fw_volume_params far = {.grid = {{2, 2, 2}, {1e30, 0, 0}, 1}};
    assert_false(fw_bake_volume(NULL, field, &far, (fw_slab_sink){0}, &error));
    assert_contains(error.message, "give nearer ones");
    fw_field_destroy(field);
    fw_mesh_destroy(mesh);
}

typedef struct listener {
    int next_z, slabs;
    double done, stop_at;
} listener;

static bool take_slab(void *user, int first_z, int layers, const float *values, fw_error *error) {
    (void)error;
    listener *heard = user;
    assert_int_equal(first_z, heard->next_z);
    assert_near(values[0], first_z + 0.5, 0.05);
    heard->next_z += layers;
    heard->slabs++;
    return true;
}

static bool advance(void *user, double fraction, fw_error *error) {
    listener *heard = user;
    assert_true(fraction >= heard->done);
    heard->done = fraction;
    fw_error_set(error, FW_ERROR_SYSTEM, "stopped");
    return fraction < heard->stop_at;
}

static void slabs_come_in_order_until_the_bake_is_stopped(void **state) {
    (void)state;
    fw_mesh *floor = made_mesh();
    made_triangle(floor, (double[]){-9, -9, 0}, (double[]){999, 0, 0}, (double[]){0, 999, 0});
    fw_field *field = mesh_field(floor, NULL);
    for (int stops = 0; stops < 2; stops++) {
        listener heard = {.stop_at = stops ? 0.1 : 2};
        fw_volume_params params = {.grid = {{370, 360, 5}, .voxel = 1},
                                   .progress = {advance, &heard}};
        fw_error error;
        assert_int_equal(
            fw_bake_volume(NULL, field, &params, (fw_slab_sink){take_slab, &heard}, &error),
            !stops);
        assert_int_equal(heard.slabs, stops ? 1 : 2);
        assert_near(heard.done, stops ? 0.8 : 1, 1e-12);
    }
    fw_field_destroy(field);
    fw_mesh_destroy(floor);
}

/** Two unit balls, one each side of the origin along x. */
static fw_field *ball_pair(void) {
    return field_over("union", ball_field(-PAIR_OFFSET, 0, 0, 1), ball_field(PAIR_OFFSET, 0, 0, 1),
                      NULL);
}

static double pair_value(const double p[3]) {
    return hypot(fabs(p[0]) - PAIR_OFFSET, hypot(p[1], p[2])) - 1;
}

/** Where the nearest point of the nearer ball is buried in the other, the crease is nearest. */
static double pair_distance(const double p[3]) {
    double value = pair_value(p);
    bool buried = PAIR_OFFSET + (fabs(p[0]) - PAIR_OFFSET) / (value + 1) < 0;
    double crease = sqrt(1 - PAIR_OFFSET * PAIR_OFFSET);
    return value < 0 && buried ? -hypot(p[0], crease - hypot(p[1], p[2])) : value;
}

static void check_volume(const fw_field *field, fw_volume_params params,
                         double (*truth)(const double p[3]), double voxels) {
    fw_volume *volume = baked_volume(field, params);
    for (size_t i = 0; i < fw_grid_voxel_count(&params.grid); i++) {
        double p[3];
        voxel_centre(&params.grid, i, p);
        assert_near(volume->values[i], truth(p), voxels * params.grid.voxel);
    }
    fw_volume_destroy(volume);
}

static void distances_are_euclidean_deep_inside_an_overlap_unless_raw(void **state) {
    (void)state;
    fw_field *field = ball_pair();
    fw_grid grid = baked_grid(field, 26, NULL);
    assert_true(pair_value((double[3]){0}) - pair_distance((double[3]){0}) > 2 * grid.voxel);
    check_volume(field, (fw_volume_params){.grid = grid}, pair_distance, 0.1);
    check_volume(field, (fw_volume_params){.grid = grid, .raw = true}, pair_value, 1e-4);
    fw_field_destroy(field);
}

static void a_cropped_field_is_measured_to_its_surface_outside_the_box(void **state) {
    (void)state;
    static const fw_box crops[] = {{{-0.45, -0.3, -0.3}, {0.45, 0.3, 0.3}},
                                   {{-0.3, 0, 0}, {0.5, 1.2, 0.5}},
                                   {{3, 0, 0}, {5, 1, 1}}};
    fw_field *field = ball_pair();
    for (size_t i = 0; i < FW_COUNT_OF(crops); i++) {
        check_volume(field, (fw_volume_params){.grid = baked_grid(field, 8, &crops[i])},
                     pair_distance, 0.25);
    }
    fw_field_destroy(field);
}

static double thin_distance(const double p[3]) {
    double to_drop = distance_between(p, (double[]){2, 0.77, 0.31}) - 0.002;
    double to_skin = fabs(distance_between(p, (double[]){0, 0, 0}) - 1) - 0.001;
    return fmin(fmin(to_drop, to_skin), distance_between(p, (double[]){2.2, -0.5, 0}) - 0.4);
}

static void parts_far_thinner_than_a_voxel_are_not_lost(void **state) {
    (void)state;
    fw_field *skin =
        field_over("difference", ball_field(0, 0, 0, 1.001), ball_field(0, 0, 0, 0.999), NULL);
    fw_field *balls =
        field_over("union", ball_field(2, 0.77, 0.31, 0.002), ball_field(2.2, -0.5, 0, 0.4), NULL);
    fw_field *field = field_over("union", skin, balls, NULL);
    check_volume(field, (fw_volume_params){.grid = baked_grid(field, 26, NULL)}, thin_distance,
                 0.5);
    fw_field_destroy(field);
}

static fw_field *block(double x) {
    fw_error error;
    const fw_arg args[] = {{"center", {FW_TYPE_VECTOR, .vector = {x, 0, 0}}},
                           {"size", {FW_TYPE_VECTOR, .vector = {fabs(2 * x), 2, 2}}},
                           {0}};
    fw_field *field = fw_field_create("box", args, NULL, &error);
    assert_ok(field, error);
    return field;
}

static double blocks_distance(const double p[3]) {
    return box_distance(p, (double[]){1, 1, 1});
}

static void the_wall_between_two_boxes_that_touch_is_no_surface(void **state) {
    (void)state;
    fw_field *field = field_over("union", block(-0.5), block(0.5), NULL);
    for (int size = 15; size <= 16; size++) {
        check_volume(field, (fw_volume_params){.grid = baked_grid(field, size, NULL)},
                     blocks_distance, 0.1);
    }
    const fw_box crop = {{-0.5, 0, 0}, {0.5, 1, 1}};
    check_volume(field, (fw_volume_params){.grid = baked_grid(field, 5, &crop)}, blocks_distance,
                 0.1);
    fw_field_destroy(field);
}

static void an_empty_field_keeps_its_own_values_and_says_so(void **state) {
    (void)state;
    fw_field *field =
        field_over("difference", ball_field(0, 0, 0, 1), ball_field(0, 0, 0, 2), NULL);
    test_notes heard = {0};
    fw_volume_params params = {.grid = baked_grid(field, 8, NULL), .notes = test_listen(&heard)};
    fw_volume *volume = baked_volume(field, params);
    assert_contains(heard.text, "no surface");
    for (size_t i = 0; i < fw_grid_voxel_count(&params.grid); i++) {
        assert_true(volume->values[i] > 0 && isfinite(volume->values[i]));
    }
    fw_volume_destroy(volume);
    fw_field_destroy(field);
}

static void a_terrain_is_measured_to_its_top_alone(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(12, 9, 5, 1);
    fw_field *field = terrain_field(map, false);
    terrain_reference *truth = terrain_reference_create(map, NAN);
    fw_grid grid = baked_grid(field, 17, NULL);
    fw_volume *volume = baked_volume(field, (fw_volume_params){.grid = grid});
    for (size_t i = 0; i < fw_grid_voxel_count(&grid); i++) {
        double p[3];
        voxel_centre(&grid, i, p);
        assert_near(volume->values[i], terrain_reference_distance(truth, p, NULL),
                    0.01 * grid.voxel);
    }
    fw_volume_destroy(volume);
    terrain_reference_destroy(truth);
    fw_field_destroy(field);
    fw_heightmap_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_grid_pads_the_field_by_three_voxels),
        cmocka_unit_test(slabs_come_in_order_until_the_bake_is_stopped),
        cmocka_unit_test(distances_are_euclidean_deep_inside_an_overlap_unless_raw),
        cmocka_unit_test(a_cropped_field_is_measured_to_its_surface_outside_the_box),
        cmocka_unit_test(parts_far_thinner_than_a_voxel_are_not_lost),
        cmocka_unit_test(the_wall_between_two_boxes_that_touch_is_no_surface),
        cmocka_unit_test(an_empty_field_keeps_its_own_values_and_says_so),
        cmocka_unit_test(a_terrain_is_measured_to_its_top_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
