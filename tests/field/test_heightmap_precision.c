/** A tenth of a millimetre, at the far end of maps where floats are centimetres apart. */
#include "base/memory.h"
#include "field/made_fields.h"
#include "field/terrain_checks.h"
#include "fieldwork/gauge.h"
#include "fieldwork/space.h"
#include "support/testing.h"

enum {
    ROWS = 48
};

#define PRECISION 1e-4

/** Hills of 3 km with a few holes, on cells that no float holds. */
static fw_heightmap *vast_hills(int columns, int rows, double kilometres) {
    fw_heightmap *map = terrain_hills(columns, rows, 3000, 1);
    map->cell_x = 1000.1 * kilometres / FW_MAX(columns, rows);
    map->cell_z = 0.9 * map->cell_x;
    uint64_t seed = 2;
    for (int i = 0; i < columns * rows; i++) {
        map->heights[i] += (float)test_random(&seed, 0, fmin(map->cell_x, 500));
        map->heights[i] = i % 41 == 7 ? NAN : map->heights[i];
    }
    return map;
}

/** Round the south-east corner, from underground to well above it. Rays go down. */
static void scatter_at_far_corner(const fw_heightmap *map, query_row rows[ROWS]) {
    double x = (map->columns - 1) * map->cell_x;
    double z = (map->rows - 1) * map->cell_z;
    double y = map->heights[map->columns * map->rows - 1];
    double cell = map->cell_x;
    fw_box box = {{x - 2.5 * cell, y - fmin(cell, 1000), z - 2.5 * cell},
                  {x + cell / 4, y + fmin(3 * cell, 2000), z + cell / 4}};
    query_rows_scatter(rows, ROWS, box, 3);
    for (int i = 0; i < ROWS; i++) {
        rows[i].direction[1] = -fabs(rows[i].direction[1]);
    }
}

static void every_op_matches_brute_force_at_the_far_corner(void **state) {
    (void)state;
    static const int maps[][3] = {{3601, 3, 110}, {3, 1201, 1000}, {40, 40, 1000}};
    for (size_t i = 0; i < 2 * FW_COUNT_OF(maps); i++) {
        const int *size = maps[i / 2];
        fw_heightmap *map = vast_hills(size[0], size[1], size[2]);
        terrain_subject s = terrain_open(map, i % 2);
        assert_true(s.rounding <= PRECISION);
        query_row rows[ROWS];
        scatter_at_far_corner(map, rows);
        assert_rays_match(&s, FW_QUERY_RAY, rows, ROWS / 2);
        assert_rays_match(&s, FW_QUERY_DROP, rows + ROWS / 2, ROWS / 4);
        assert_distances_match(&s, rows, ROWS / 6);
        assert_projections_match(&s, rows + ROWS / 4, ROWS / 4);
        terrain_close(&s);
        fw_heightmap_destroy(map);
    }
}

static void a_ray_across_the_whole_map_ends_where_it_was_aimed(void **state) {
    (void)state;
    fw_heightmap *map = vast_hills(40, 40, 1000);
    terrain_subject s = terrain_open(map, false);
    query_row rows[ROWS];
    scatter_at_far_corner(map, rows);
    for (query_row *row = rows; row < rows + ROWS; row++) {
        const double mast[] = {-1234.5, 9000, 678.9};
        for (int axis = 0; axis < 3; axis++) {
            row->direction[axis] = (axis == 1 ? 0 : row->given[axis]) - mast[axis];
            row->given[axis] = mast[axis];
        }
    }
    assert_rays_match(&s, FW_QUERY_RAY, rows, ROWS);
    assert_true(rows[0].hit == 1 && distance_between(rows[0].ended, rows[0].given) > 5e5);
    terrain_close(&s);
    fw_heightmap_destroy(map);
}

/** 999 km long, and level at 1,000 m. */
static fw_heightmap *vast_plain(void) {
    fw_heightmap *map = terrain_hills(1000, 3, 0, 0);
    map->cell_x = map->cell_z = 1000;
    for (int i = 0; i < 3000; i++) {
        map->heights[i] = 1000;
    }
    return map;
}

/** From 3 km up, a float's square cannot tell a triangle's face from its neighbour's edge. */
static void a_projection_beside_an_edge_stays_off_it(void **state) {
    (void)state;
    fw_heightmap *map = vast_plain();
    for (int i = 0; i < 3000; i++) {
        map->heights[i] -= (float)(i % 1000 * 8);
    }
    terrain_subject s = terrain_open(map, false);
    query_row rows[ROWS];
    for (int i = 0; i < ROWS; i++) {
        double x = 990000 + (i % 2 ? 1e-3 : -1e-3) * i * i;
        rows[i] = (query_row){.given = {x + 24, 1000 - 0.008 * x + 3000, 300}};
    }
    assert_projections_match(&s, rows, ROWS);
    terrain_close(&s);
    fw_heightmap_destroy(map);
}

static void half_a_millimetre_decides_a_hit_and_a_fit(void **state) {
    (void)state;
    fw_heightmap *map = vast_plain();
    for (int solid = 0; solid < 2; solid++) {
        fw_field *field = terrain_field(map, solid);
        query_row rows[] = {{.given = {998999.9995, 1002.0005, 500}},
                            {.given = {998999.9995, 1001.9995, 500}},
                            {.given = {998999.9995, 1000.0005, 500}},
                            {.given = {999000.0005, 1005, 500}}};
        query_rows(field, (fw_query_params){.test_clearance = true, .clearance = 2}, rows, 2);
        assert_true(rows[0].fits == 1 && rows[1].fits == 0);
        query_rows(field, (fw_query_params){.op = FW_QUERY_DROP}, rows, 4);
        assert_true(rows[2].hit == 1 && rows[2].ended[1] == 1000 && rows[3].hit == 0);
        fw_field_destroy(field);
    }
    fw_heightmap_destroy(map);
}

static void a_gauge_answers_as_a_query_does(void **state) {
    (void)state;
    fw_error error;
    fw_heightmap *map = vast_hills(40, 40, 1000);
    fw_field *field = terrain_field(map, true);
    fw_gauge *gauge = fw_gauge_create(test_gpu(), field, &error);
    assert_ok(gauge, error);
    query_row rows[ROWS];
    scatter_at_far_corner(map, rows);
    query_rows(field, (fw_query_params){.op = FW_QUERY_RAY}, rows, ROWS);
    for (const query_row *row = rows; row < rows + ROWS; row++) {
        fw_touch_params ray = {0};
        memcpy(ray.origin, row->given, sizeof ray.origin);
        memcpy(ray.direction, row->direction, sizeof ray.direction);
        fw_touch touch;
        assert_ok(fw_gauge_touch(gauge, &ray, &touch, &error), error);
        assert_true(touch.hit == (row->hit == 1));
        if (touch.hit) {
            assert_near(distance_between(touch.surface.position, row->ended), 0, PRECISION);
            assert_near(touch.surface.slope, 1, 1e-6);
        }
    }
    fw_gauge_destroy(gauge);
    fw_field_destroy(field);
    fw_heightmap_destroy(map);
}

/** Twice the size, turned by 30 degrees, and moved to a northing of 5,000,000. */
static void to_world(const double leaf[3], bool is_point, double world[3]) {
    double cosine = cos(M_PI / 6);
    world[0] = 2 * (cosine * leaf[0] + leaf[2] / 2) + is_point * 500000.25;
    world[1] = 2 * leaf[1] + is_point * 7;
    world[2] = 2 * (cosine * leaf[2] - leaf[0] / 2) - is_point * 5000000.75;
}

static void a_moved_map_gives_the_moved_answers(void **state) {
    (void)state;
    fw_heightmap *map = vast_hills(40, 40, 500);
    fw_field *plain = terrain_field(map, true);
    fw_field *moved = field_over("scale", fw_field_retain(plain), NULL, ARGS(NUMBER_ARG("by", 2)));
    moved = field_over("rotate", moved, NULL, ARGS(NUMBER_ARG("angle", 30)));
    moved = field_over("translate", moved, NULL, ARGS(VECTOR_ARG("by", 500000.25, 7, -5000000.75)));
    query_row here[ROWS];
    query_row there[ROWS];
    scatter_at_far_corner(map, here);
    for (int i = 0; i < ROWS; i++) {
        to_world(here[i].given, true, there[i].given);
        to_world(here[i].direction, false, there[i].direction);
    }
    for (int op = FW_QUERY_DISTANCE; op <= FW_QUERY_RAY; op++) {
        query_rows(plain, (fw_query_params){.op = (fw_query_op)op}, here, ROWS);
        query_rows(moved, (fw_query_params){.op = (fw_query_op)op}, there, ROWS);
        for (int i = 0; i < ROWS; i++) {
            double expected[3];
            to_world(here[i].ended, true, expected);
            assert_near(distance_between(there[i].ended, expected), 0, PRECISION);
            assert_near(there[i].distance, 2 * here[i].distance, PRECISION);
            to_world(here[i].normal, false, expected);
            // On an edge it is either triangle's.
            for (int axis = 0; axis < 3 && op != FW_QUERY_PROJECT; axis++) {
                assert_near(there[i].normal[axis], expected[axis] / 2, 1e-6);
            }
        }
    }
    fw_field_destroy(moved);
    fw_field_destroy(plain);
    fw_heightmap_destroy(map);
}

/** The origin is 1e20 cells from the further one, and the square of that is no float. */
static void a_map_too_far_off_for_its_cells_is_refused(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(3, 3, 0, 0);
    map->cell_x = map->cell_z = 1e-9;
    for (int far = 0; far < 2; far++) {
        fw_error error;
        fw_field *field = field_over("translate", terrain_field(map, true), NULL,
                                     ARGS(VECTOR_ARG("by", far ? -1e11 : -1e5, 0, 0)));
        fw_gauge *gauge = fw_gauge_create(test_gpu(), field, &error);
        if (far) {
            assert_true(!gauge && strstr(error.message, "reaches 1e+11 m from the origin"));
        } else {
            fw_reading reading = {0};
            assert_ok(gauge && fw_gauge_read(gauge, &reading, 1, NULL, &error), error);
            assert_near(reading.distance, 1e5, PRECISION);
        }
        fw_gauge_destroy(gauge);
        fw_field_destroy(field);
    }
    fw_heightmap_destroy(map);
}

/** The region is a metre wide, so many points fall near its sides. */
static void scattered_points_are_on_the_ground_up_to_their_region(void **state) {
    (void)state;
    fw_error error;
    fw_heightmap *map = vast_hills(3, 101, 1000);
    terrain_subject s = terrain_open(map, false);
    const fw_scatter_params how = {.count = ROWS, .bounds = {{900, -1e4, 0}, {901, 1e4, 1e6}}};
    fw_table *table = fw_scatter(NULL, s.field, &how, &error);
    assert_ok(table, error);
    const double *at[3];
    assert_ok(fw_table_vectors(table, FW_ROLE_X, at, &error), error);
    assert_int_equal(fw_table_rows(table), ROWS);
    for (int i = 0; i < ROWS; i++) {
        const double point[] = {at[0][i], at[1][i], at[2][i]};
        assert_true(point[0] >= 900 && point[0] <= 901);
        assert_near(terrain_reference_distance(s.reference, point, NULL), 0, PRECISION);
    }
    fw_table_destroy(table);
    terrain_close(&s);
    fw_heightmap_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_op_matches_brute_force_at_the_far_corner),
        cmocka_unit_test(a_ray_across_the_whole_map_ends_where_it_was_aimed),
        cmocka_unit_test(a_projection_beside_an_edge_stays_off_it),
        cmocka_unit_test(half_a_millimetre_decides_a_hit_and_a_fit),
        cmocka_unit_test(a_gauge_answers_as_a_query_does),
        cmocka_unit_test(a_moved_map_gives_the_moved_answers),
        cmocka_unit_test(a_map_too_far_off_for_its_cells_is_refused),
        cmocka_unit_test(scattered_points_are_on_the_ground_up_to_their_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
