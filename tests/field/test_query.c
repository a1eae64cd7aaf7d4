/** What fw_query() does with tables, and its answers where a closed form gives them. */
#include "base/memory.h"
#include "field/made_fields.h"
#include "field/query_rows.h"
#include "field/terrain_reference.h"
#include "fieldwork/io.h"
#include "support/testing.h"

/** The top of a map of 41 by 41 metres, whose height depends on x alone. */
static fw_field *ground(double (*height)(double x)) {
    fw_heightmap *map = terrain_hills(42, 42, 0, 0);
    for (int i = 0; i < 42 * 42; i++) {
        map->heights[i] = (float)height(i % 42);
    }
    fw_field *field = terrain_field(map, false);
    fw_heightmap_destroy(map);
    return field;
}

static double ramp(double x) {
    return 0.75 * x;
}

/** Level at 10, but for a trench 4 wide at the top, whose floor runs from x = 19 to 21. */
static double trench(double x) {
    return fabs(x - 20) <= 1 ? 0 : 10;
}

/** The result as CSV, or else the message. */
static const char *answer(const char *csv, fw_query_params params) {
    static fw_error error;
    fw_field *field = ground(trench);
    fw_table *points = fw_table_read(test_write("points.csv", csv), NULL, &error);
    assert_ok(points, error);
    fw_table *result = fw_query(test_gpu(), field, points, &params, &error);
    bool written = result && fw_table_write(result, test_path("answers.csv"), &error);
    fw_table_destroy(result);
    fw_table_destroy(points);
    fw_field_destroy(field);
    return written ? test_read(test_path("answers.csv"), NULL) : error.message;
}

static void the_distance_to_a_slope_is_not_the_vertical_gap(void **state) {
    (void)state;
    fw_field *field = ground(ramp);
    query_row rows[] = {{.given = {20, 25, 7.3}}, {.given = {20, 10, 7.3}}};
    query_rows(field, (fw_query_params){.op = FW_QUERY_PROJECT}, rows, 2);
    assert_near(rows[0].distance, 8, 1e-5);
    assert_near(rows[1].distance, -4, 1e-5);
    assert_near(distance_between(rows[0].ended, (double[]){24.8, 18.6, 7.3}), 0, 1e-4);
    assert_near(distance_between(rows[1].ended, (double[]){17.6, 13.2, 7.3}), 0, 1e-4);
    assert_near(distance_between(rows[1].normal, (double[]){-0.6, 0.8, 0}), 0, 1e-6);
    fw_field_destroy(field);
}

static void rows_and_columns_are_kept_in_order(void **state) {
    (void)state;
    const char *csv = "name,X,Y,Z\noak,35,12.5,30\n\"fir, old\",2,7,3\nash,44,14,1\n";
    assert_string_equal(answer(csv, (fw_query_params){0}), "name,X,Y,Z,distance,nx,ny,nz\n"
                                                           "oak,35,12.5,30,2.5,0,1,0\n"
                                                           "\"fir, old\",2,7,3,-3,0,1,0\n"
                                                           "ash,44,14,1,5,0.6,0.8,0\n");
    fw_query_params drop = {FW_QUERY_DROP, .test_clearance = true, .clearance = 1};
    assert_string_equal(answer(csv, drop), "name,X,Y,Z,distance,nx,ny,nz,hit,fits\n"
                                           "oak,35,10,30,2.5,0,1,0,1,1\n"
                                           "\"fir, old\",2,10,3,-3,0,1,0,1,1\n"
                                           "ash,44,14,1,5,0.6,0.8,0,0,0\n");
}

static void a_point_on_the_surface_stays_there(void **state) {
    (void)state;
    for (int op = FW_QUERY_PROJECT; op <= FW_QUERY_RAY; op++) {
        assert_string_equal(
            answer("x,y,z,dx,dy,dz\n5,10,5,0,1,0\n", (fw_query_params){.op = (fw_query_op)op}),
            "x,y,z,dx,dy,dz,distance,nx,ny,nz,hit\n5,10,5,0,1,0,0,0,1,0,1\n");
    }
}

static void a_ball_fits_a_trench_only_if_it_is_narrow_enough(void **state) {
    (void)state;
    // The walls lean back by 1 in 10, so the largest ball on the floor has a radius of 1.105.
    static const double radii[] = {0, 1.1, 1.12, 50};
    fw_field *field = ground(trench);
    for (size_t i = 0; i < FW_COUNT_OF(radii); i++) {
        query_row rows[] = {{.given = {20, 30, 20.5}}, {.given = {8, 30, 20.5}}};
        fw_query_params params = {FW_QUERY_DROP, .test_clearance = true, .clearance = radii[i]};
        query_rows(field, params, rows, 2);
        assert_true(rows[0].fits == (radii[i] < 1.105));
        assert_true(rows[1].fits == 1);
    }
    query_row rows[] = {{.given = {8, 12, 9}}, {.given = {8, 11.99, 9}}, {.given = {8, 5, 9}}};
    query_rows(field, (fw_query_params){.test_clearance = true, .clearance = 2}, rows, 3);
    assert_true(rows[0].fits == 1 && rows[1].fits == 0 && rows[2].fits == 0);
    fw_field_destroy(field);
}

static void no_answer_depends_on_the_other_rows(void **state) {
    (void)state;
    enum {
        MANY = 40000,
        FEW = 50
    };
    static query_row many[MANY];
    fw_heightmap *map = terrain_hills(50, 50, 30, 1);
    fw_field *field = terrain_field(map, false);
    query_rows_scatter(many, MANY, fw_field_bounds(field), 2);
    fw_query_params params = {FW_QUERY_RAY, .test_clearance = true, .clearance = 2};
    query_rows(field, params, many, MANY);
    query_row few[FEW];
    for (size_t i = 0; i < FEW; i++) {
        few[i] = many[MANY - 1 - 797 * i];
    }
    query_rows(field, params, few, FEW);
    for (size_t i = 0; i < FEW; i++) {
        assert_memory_equal(&few[i], &many[MANY - 1 - 797 * i], sizeof few[i]);
    }
    fw_field_destroy(field);
    fw_heightmap_destroy(map);
}

static void no_rows_give_no_rows(void **state) {
    (void)state;
    fw_field *field = ground(ramp);
    query_row unused;
    query_rows(field, (fw_query_params){FW_QUERY_PROJECT, .test_clearance = true}, &unused, 0);
    fw_field_destroy(field);
}

static void a_bad_row_is_named(void **state) {
    (void)state;
    fw_query_params ray = {.op = FW_QUERY_RAY};
    assert_contains(answer("x,y,z\n1,2,3\n1,n/a,3\n", (fw_query_params){0}), "points.csv:3: y");
    assert_contains(answer("x,y,z\n1,2,3\n1,1e30,3\n", (fw_query_params){0}),
                    "points.csv:3: a coordinate is 1e+30");
    assert_contains(answer("x,y,z,dx,dy,dz\n1,2,3,0,0,0\n", ray), "points.csv:2: dx, dy and dz");
    assert_contains(answer("x,y,z\n1,2,3\n", ray), "dx");
    fw_query_params negative = {.test_clearance = true, .clearance = -1};
    assert_contains(answer("x,y,z\n1,2,3\n", negative), "the clearance is -1");
}

static void replaced_columns_and_map_coordinates_are_noted(void **state) {
    (void)state;
    test_notes heard = {0};
    fw_query_params params = {.notes = test_listen(&heard)};
    answer("x,y,z\n1,9000,3\n300000,2,4920720\n", params);
    assert_string_equal(heard.text, "");
    assert_string_equal(answer("x,y,z,distance\n1,12,3,99\n", params),
                        "x,y,z,distance,nx,ny,nz\n1,12,3,2,0,1,0\n");
    assert_contains(heard.text, "column \"distance\"");
    answer("x,y,z\n300000,2,4920720\n", params);
    assert_contains(heard.text, "spans x from 0 to 41");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_distance_to_a_slope_is_not_the_vertical_gap),
        cmocka_unit_test(rows_and_columns_are_kept_in_order),
        cmocka_unit_test(a_point_on_the_surface_stays_there),
        cmocka_unit_test(a_ball_fits_a_trench_only_if_it_is_narrow_enough),
        cmocka_unit_test(no_answer_depends_on_the_other_rows),
        cmocka_unit_test(no_rows_give_no_rows),
        cmocka_unit_test(a_bad_row_is_named),
        cmocka_unit_test(replaced_columns_and_map_coordinates_are_noted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
