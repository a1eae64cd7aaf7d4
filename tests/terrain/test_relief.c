/** The masks that follow from the heights, against closed forms and brute force. */
#include "terrain/lands.h"

#define RADIANS (M_PI / 180)

static const fw_mask_engine engines[] = {FW_MASK_SHADERS, FW_MASK_THREADS};

static void assert_everywhere(fw_heightmap *map, const char *name, const fw_arg *args,
                              double expected, double tolerance) {
    fw_heightmap *wanted = fw_heightmap_create_like(map, NULL);
    for (int i = 0; i < map->columns * map->rows; i++) {
        wanted->heights[i] = isnan(map->heights[i]) ? NAN : (float)expected;
    }
    for (size_t i = 0; i < 2; i++) {
        fw_heightmap *values = compute_mask(map, name, args, engines[i]);
        assert_maps_agree(wanted, values, tolerance, name);
        fw_heightmap_destroy(values);
    }
    fw_heightmap_destroy(wanted);
}

static void a_plane_stays_one_up_to_its_edges_and_holes(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 8; round++) {
        double aspect = 45.0 * round + test_random(&seed, 1, 44);
        double slope = test_random(&seed, 2, 70);
        double fall = tan(slope * RADIANS);
        fw_heightmap *map =
            make_plane(23, 17, 2, 3, -fall * sin(aspect * RADIANS), fall * cos(aspect * RADIANS));
        for (int hole = 0; hole < 4; hole++) {
            *sample_of(map, 3 + 5 * hole, 3 + 3 * hole) = NAN;
            *sample_of(map, 4 + 5 * hole, 3 + 3 * hole) = NAN;
        }
        assert_everywhere(map, "slope", NULL, slope, 2e-3);
        assert_everywhere(map, "aspect", NULL, aspect, 2e-3);
        assert_everywhere(map, "curvature", NULL, 0, 1e-4);
        assert_everywhere(map, "facing", ARGS(NUMBER_ARG("azimuth", aspect)), sin(slope * RADIANS),
                          1e-5);
        assert_everywhere(map, "hillshade",
                          ARGS(NUMBER_ARG("azimuth", aspect), NUMBER_ARG("elevation", 30)),
                          sin((30 + slope) * RADIANS), 1e-5);
        assert_everywhere(map, "occlusion", NULL, (1 - cos(slope * RADIANS)) / 2, 4e-3);
        assert_everywhere(map, "wind",
                          ARGS(NUMBER_ARG("direction", aspect), NUMBER_ARG("spread", 0)),
                          (1 + sin(slope * RADIANS)) / 2, 1e-4);
        fw_heightmap_destroy(map);
    }
}

static void level_ground_has_no_aspect(void **state) {
    (void)state;
    fw_heightmap *map = make_plane(5, 4, 1, 1, 0, 0);
    assert_everywhere(map, "aspect", NULL, NAN, 0);
    assert_everywhere(map, "slope", NULL, 0, 0);
    fw_heightmap_destroy(map);
}

static void a_dome_curves_as_its_formula_says(void **state) {
    (void)state;
    fw_heightmap *map = make_plane(21, 21, 2, 3, 0, 0);
    for (int i = 0; i < 21 * 21; i++) {
        int row = i / 21;
        map->heights[i] =
            (float)(-0.01 * pow(2 * (i % 21 - 10), 2) - 0.03 * pow(3 * (row - 10), 2));
    }
    const char *const kinds[] = {"total", "profile", "plan"};
    const double due_east[] = {0.08, 0.02, 0.06};
    for (size_t i = 0; i < 6; i++) {
        fw_heightmap *values =
            compute_mask(map, "curvature", ARGS({"kind", {FW_TYPE_CHOICE, .text = kinds[i / 2]}}),
                         engines[i % 2]);
        assert_near(*sample_of(values, 15, 10), due_east[i / 2], 1e-5);
        fw_heightmap_destroy(values);
    }
    fw_heightmap_destroy(map);
}

static void open_ground_gets_the_sun_of_its_latitude(void **state) {
    (void)state;
    fw_heightmap *level = make_plane(6, 5, 10, 10, 0, 0);
    const double cases[][2] = {{0, 81}, {50, 172}, {50, 355}, {-35, 355}, {80, 172}, {80, 355}};
    for (size_t i = 0; i < 6; i++) {
        double latitude = cases[i][0] * RADIANS;
        double declination = 23.45 * RADIANS * sin(2 * M_PI * (284 + cases[i][1]) / 365);
        double sunset = acos(fmax(fmin(-tan(latitude) * tan(declination), 1), -1));
        double hours = 24 / M_PI *
                       (cos(latitude) * cos(declination) * sin(sunset) +
                        sunset * sin(latitude) * sin(declination));
        assert_everywhere(level, "illumination",
                          ARGS(NUMBER_ARG("latitude", cases[i][0]), NUMBER_ARG("day", cases[i][1])),
                          hours, 2e-3);
    }
    // At an equinox, a slope that leans south by its latitude lies as the equator does.
    fw_heightmap *leaning = make_plane(6, 5, 10, 10, 0, -tan(40 * RADIANS));
    assert_everywhere(leaning, "illumination",
                      ARGS(NUMBER_ARG("latitude", 40), NUMBER_ARG("day", 81)), 24 / M_PI, 0.02);
    fw_heightmap_destroy(leaning);
    fw_heightmap_destroy(level);
}

static void a_wall_casts_its_shadow_and_its_lee(void **state) {
    (void)state;
    fw_heightmap *map = make_plane(120, 120, 1, 1, 0, 0);
    for (int i = 0; i < 120; i++) {
        *sample_of(map, i, 100) = 20;
    }
    for (size_t i = 0; i < 2; i++) {
        // The noon sun stands 30 degrees high in the south, so the shadow is 34.6 m long.
        fw_heightmap *sun = compute_mask(
            map, "illumination",
            ARGS(NUMBER_ARG("latitude", 60), NUMBER_ARG("day", 81), NUMBER_ARG("hour", 12)),
            engines[i]);
        assert_near(*sample_of(sun, 60, 100 - 34), 0, 1e-6);
        assert_near(*sample_of(sun, 60, 100 - 36), 0.5, 1e-6);
        assert_near(*sample_of(sun, 60, 110), 0.5, 1e-6);
        fw_heightmap *wind = compute_mask(
            map, "wind", ARGS(NUMBER_ARG("direction", 180), NUMBER_ARG("spread", 0)), engines[i]);
        assert_near(*sample_of(wind, 60, 60), 0, 1e-6);
        assert_near(*sample_of(wind, 60, 0), (1 - atan(0.2) / RADIANS / 20) / 2, 1e-4);
        assert_near(*sample_of(wind, 60, 110), 0.5, 1e-6);
        fw_heightmap_destroy(sun);
        fw_heightmap_destroy(wind);
    }
    fw_heightmap_destroy(map);
}

static double height_between(const fw_heightmap *map, double column, double row) {
    if (column < 0 || row < 0 || column >= map->columns - 1 || row >= map->rows - 1) {
        return -INFINITY;
    }
    const float *at = sample_of(map, (int)column, (int)row);
    double u = column - floor(column);
    double v = row - floor(row);
    return (1 - v) * ((1 - u) * at[0] + u * at[1]) +
           v * ((1 - u) * at[map->columns] + u * at[map->columns + 1]);
}

/** Casts rays over the sky, and marches each across the map. */
static double lost_light(const fw_heightmap *map, int column, int row) {
    const float *at = sample_of(map, column, row);
    double east = (at[1] - at[-1]) / (2 * map->cell_x);
    double south = (at[map->columns] - at[-map->columns]) / (2 * map->cell_z);
    double light = 0;
    for (int turn = 0; turn < 48; turn++) {
        double x = sin(turn * M_PI / 24);
        double z = cos(turn * M_PI / 24);
        double horizon = 0;
        for (int metres = 12; metres < 1200; metres += 4) {
            double height = height_between(map, column + metres * x / map->cell_x,
                                           row + metres * z / map->cell_z);
            horizon = fmax(horizon, (height - *at) / metres);
        }
        for (int ring = 0; ring < 180; ring++) {
            double up = (ring + 0.5) * RADIANS / 2;
            double cosine = sin(up) - cos(up) * (east * x + south * z);
            light += tan(up) > horizon ? fmax(cosine, 0) * cos(up) * (RADIANS / 2) / 24 : 0;
        }
    }
    return 1 - light / sqrt(1 + east * east + south * south);
}

static void occlusion_is_the_sky_that_rays_do_not_reach(void **state) {
    (void)state;
    fw_heightmap *map = make_hills(70, 50, 3);
    fw_heightmap *values = compute_mask(map, "occlusion", NULL, FW_MASK_SHADERS);
    double deepest = 0;
    for (int row = 3; row < 48; row += 6) {
        for (int column = 3; column < 68; column += 7) {
            assert_near(*sample_of(values, column, row), lost_light(map, column, row), 0.008);
            deepest = fmax(deepest, *sample_of(values, column, row));
        }
    }
    assert_true(deepest > 0.06);
    fw_heightmap_destroy(values);
    fw_heightmap_destroy(map);
}

static void shaders_and_threads_agree_on_rough_ground_with_holes(void **state) {
    (void)state;
    const char *const names[] = {"slope",     "curvature",    "hillshade",
                                 "occlusion", "illumination", "wind"};
    // The second needs several passes for a line, and a drift past 2^12 steps.
    const int sizes[][2] = {{67, 45}, {9000, 3}, {2, 2}};
    for (uint32_t round = 0; round < 3; round++) {
        fw_heightmap *map = make_hills(sizes[round][0], sizes[round][1], round);
        punch_holes(map, 0.1, round);
        for (size_t i = 0; i < (round == 1 ? 4 : 6); i++) {
            const fw_arg *args = round == 1 && i == 3 ? ARGS(NUMBER_ARG("directions", 5)) : NULL;
            fw_heightmap *shaded = compute_mask(map, names[i], args, FW_MASK_SHADERS);
            fw_heightmap *threaded = compute_mask(map, names[i], args, FW_MASK_THREADS);
            assert_maps_agree(shaded, threaded, i == 0 ? 2e-3 : 1e-4, names[i]);
            fw_heightmap_destroy(shaded);
            fw_heightmap_destroy(threaded);
        }
        fw_heightmap_destroy(map);
    }
}

static void less_detail_keeps_a_plane_and_its_no_data(void **state) {
    (void)state;
    fw_heightmap *map = make_plane(101, 77, 2, 3, 1, 0);
    assert_everywhere(map, "slope", ARGS(NUMBER_ARG("detail", 16)), 45, 2e-3);
    // Too few samples are left for a plane, so any slope will do wherever there is data.
    punch_holes(map, 0.97, 5);
    assert_everywhere(map, "slope", ARGS(NUMBER_ARG("detail", 16)), 45, 45);
    fw_heightmap_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_stays_one_up_to_its_edges_and_holes),
        cmocka_unit_test(level_ground_has_no_aspect),
        cmocka_unit_test(a_dome_curves_as_its_formula_says),
        cmocka_unit_test(open_ground_gets_the_sun_of_its_latitude),
        cmocka_unit_test(a_wall_casts_its_shadow_and_its_lee),
        cmocka_unit_test(occlusion_is_the_sky_that_rays_do_not_reach),
        cmocka_unit_test(shaders_and_threads_agree_on_rough_ground_with_holes),
        cmocka_unit_test(less_detail_keeps_a_plane_and_its_no_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
