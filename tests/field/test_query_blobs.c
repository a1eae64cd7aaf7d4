/** Queries on blended spheres, against closed forms and brute force. */
#include "base/memory.h"
#include "field/blobs_reference.h"
#include "field/made_fields.h"
#include "field/query_rows.h"
#include "support/testing.h"

enum {
    ROWS = 160,
    MOST_SPHERES = 60
};

typedef struct cloud {
    double spheres[MOST_SPHERES][4];
    size_t count;
    double blend;
} cloud;

static void query_cloud(const cloud *c, fw_query_params params, query_row *rows, size_t count) {
    fw_field *field = spheres_field((const double(*)[4])c->spheres, c->count, c->blend);
    query_rows(field, params, rows, count);
    fw_field_destroy(field);
}

static double value_at(const cloud *c, const double p[3], double gradient[3]) {
    return blobs_reference_value((const double(*)[4])c->spheres, c->count, c->blend, p, gradient);
}

static fw_box cube(const double centre[3], double radius) {
    return (fw_box){{centre[0] - radius, centre[1] - radius, centre[2] - radius},
                    {centre[0] + radius, centre[1] + radius, centre[2] + radius}};
}

/** Spheres within a metre of `centre`, and points round them, some very far away. */
static cloud scatter(const double centre[3], double blend, query_row rows[ROWS]) {
    cloud c = {.count = MOST_SPHERES, .blend = blend};
    uint64_t seed = 1;
    for (size_t i = 0; i < c.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            c.spheres[i][axis] = centre[axis] + test_random(&seed, -1, 1);
        }
        c.spheres[i][3] = test_random(&seed, 0.05, 0.35);
    }
    query_rows_scatter(rows, ROWS, cube(centre, 1.3), 2);
    query_rows_scatter(rows, ROWS / 10, cube(centre, 100), 3);
    return c;
}

static void check_value_and_normal(const cloud *c, fw_query_op op, const query_row *row) {
    double expected = value_at(c, row->given, NULL);
    assert_near(row->distance, expected, 1e-5 * (1 + fabs(expected)));
    // From inside a hard union, the nearest point is often on a crease, which has two normals.
    if (c->blend == 0 && expected < 0 && op == FW_QUERY_PROJECT) {
        return;
    }
    double gradient[3];
    value_at(c, row->ended, gradient);
    double length = distance_between(gradient, (double[3]){0});
    for (int axis = 0; axis < 3; axis++) {
        assert_near(row->normal[axis] * length, gradient[axis], 1e-3);
    }
}

static void check_cloud(const double centre[3], double blend) {
    static query_row rows[ROWS];
    cloud c = scatter(centre, blend, rows);
    for (int op = FW_QUERY_DISTANCE; op <= FW_QUERY_RAY; op++) {
        query_cloud(&c, (fw_query_params){.op = (fw_query_op)op}, rows, ROWS);
        for (const query_row *row = rows; row < rows + ROWS; row++) {
            check_value_and_normal(&c, (fw_query_op)op, row);
            assert_true(op != FW_QUERY_PROJECT || row->hit == 1);
            assert_near(row->hit == 1 ? value_at(&c, row->ended, NULL) : 0, 0, 1e-4);
            if (op < FW_QUERY_DROP) {
                continue;
            }
            double d[3] = {0, row->distance < 0 ? 1 : -1, 0};
            for (int axis = 0; op == FW_QUERY_RAY && axis < 3; axis++) {
                d[axis] = row->direction[axis] / distance_between(row->direction, (double[3]){0});
            }
            double t =
                blobs_reference_march((const double(*)[4])c.spheres, c.count, blend, row->given, d);
            assert_that(row->hit == isfinite(t), "row %td has hit=%g", row - rows, row->hit);
            assert_near(distance_between(row->ended, row->given), isfinite(t) ? t : 0, 1e-3);
        }
    }
}

static void a_blend_matches_brute_force(void **state) {
    (void)state;
    check_cloud((double[3]){0}, 0.3);
}

static void a_hard_union_matches_brute_force(void **state) {
    (void)state;
    check_cloud((double[3]){0}, 0);
}

static void map_coordinates_in_the_millions_lose_nothing(void **state) {
    (void)state;
    check_cloud((double[]){512345.678, 1900, -4920720.125}, 0.2);
}

static void one_sphere_gives_the_closed_form(void **state) {
    (void)state;
    const cloud c = {{{1, 2, 3, 5}}, 1, 0.5};
    query_row rows[] = {{.given = {4, 20, 3}, .direction = {0, -1e-300, 0}},
                        {.given = {4, 2, 3}, .direction = {0, 0, 1e300}},
                        {.given = {1, 2, 3}, .direction = {-1, 0, 0}},
                        {.given = {7, 2, 3}, .direction = {1, 0, 0}}};
    const double ends[][4][3] = {
        [FW_QUERY_DROP] = {{4, 6, 3}, {4, 6, 3}, {1, 7, 3}, {7, 2, 3}},
        [FW_QUERY_RAY] = {{4, 6, 3}, {4, 2, 7}, {-4, 2, 3}, {7, 2, 3}},
    };
    for (int op = FW_QUERY_PROJECT; op <= FW_QUERY_RAY; op++) {
        query_cloud(&c, (fw_query_params){.op = (fw_query_op)op}, rows, 4);
        for (size_t i = 0; i < 4; i++) {
            double distance = distance_between(rows[i].given, c.spheres[0]) - 5;
            assert_near(rows[i].distance, distance, 1e-5);
            assert_true(rows[i].hit == (op == FW_QUERY_PROJECT || i < 3));
            if (op == FW_QUERY_PROJECT) {
                assert_near(distance_between(rows[i].ended, c.spheres[0]), 5, 1e-5);
                assert_near(distance_between(rows[i].ended, rows[i].given), fabs(distance), 1e-5);
            } else {
                assert_near(distance_between(rows[i].ended, ends[op][i]), 0, 1e-4);
            }
        }
    }
}

static void a_projection_onto_a_blend_is_as_short_as_the_shortest_ray(void **state) {
    (void)state;
    enum {
        POINTS = 60,
        RAYS = 400
    };
    static query_row rows[ROWS];
    static query_row rays[POINTS * RAYS];
    cloud c = scatter((double[3]){0}, 0.3, rows);
    query_rows_scatter(rows, POINTS, cube((double[3]){0}, 1.3), 4);
    query_rows_scatter(rays, FW_COUNT_OF(rays), cube((double[3]){0}, 1), 5);
    for (size_t i = 0; i < FW_COUNT_OF(rays); i++) {
        memcpy(rays[i].given, rows[i / RAYS].given, sizeof rays[i].given);
    }
    query_cloud(&c, (fw_query_params){.op = FW_QUERY_PROJECT}, rows, POINTS);
    query_cloud(&c, (fw_query_params){.op = FW_QUERY_RAY}, rays, FW_COUNT_OF(rays));
    int beaten = 0;
    for (size_t i = 0; i < POINTS; i++) {
        double shortest = INFINITY;
        for (const query_row *ray = rays + i * RAYS; ray < rays + (i + 1) * RAYS; ray++) {
            shortest = fmin(shortest, ray->hit == 1 ? distance_between(ray->ended, ray->given) : 9);
        }
        double ratio = distance_between(rows[i].ended, rows[i].given) / shortest;
        beaten += ratio > 1.01;
    }
    // The search is local, so now and then another sphere is a little nearer.
    assert_in_range(beaten, 0, POINTS / 20);
}

static void a_point_between_two_spheres_is_projected_onto_one(void **state) {
    (void)state;
    const cloud c = {{{-2, 0, 0, 1}, {2, 0, 0, 1}}, 2, 1};
    query_row row = {.given = {0, 0, 0}};
    query_cloud(&c, (fw_query_params){.op = FW_QUERY_PROJECT}, &row, 1);
    assert_near(row.distance, 0.75, 1e-6);
    assert_true(row.hit == 1);
    assert_near(distance_between(row.ended, row.given), 1, 1e-3);
}

static void a_ball_rests_on_a_blend_unless_something_is_in_its_way(void **state) {
    (void)state;
    // The third sphere is 4 above the first, and the blend makes the value understate the room.
    const cloud c = {{{0, 0, 0, 1}, {0, -0.5, 0, 1}, {0, 6, 0, 1}}, 3, 0.8};
    static const double radii[] = {0.1, 1.9, 2.1};
    for (size_t i = 0; i < FW_COUNT_OF(radii); i++) {
        query_row row = {.given = {0, 2, 0}};
        fw_query_params params = {FW_QUERY_DROP, .test_clearance = true, .clearance = radii[i]};
        query_cloud(&c, params, &row, 1);
        assert_that(row.fits == (radii[i] < 2), "fits is %g for radius %g", row.fits, radii[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blend_matches_brute_force),
        cmocka_unit_test(a_hard_union_matches_brute_force),
        cmocka_unit_test(map_coordinates_in_the_millions_lose_nothing),
        cmocka_unit_test(one_sphere_gives_the_closed_form),
        cmocka_unit_test(a_projection_onto_a_blend_is_as_short_as_the_shortest_ray),
        cmocka_unit_test(a_point_between_two_spheres_is_projected_onto_one),
        cmocka_unit_test(a_ball_rests_on_a_blend_unless_something_is_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
