/** The `volume` leaf, against closed forms. */
#include "base/memory.h"
#include "field/field_samples.h"
#include "field/hull.h"
#include "field/query_rows.h"
#include "field/shape_reference.h"
#include "io/volume_samples.h"

enum {
    POINTS = 4000
};

#define VOXEL 0.125

static const fw_grid cube = {{24, 24, 24}, {-1.47, -1.52, -1.5}, VOXEL};

static double brick_distance(const double p[3]) {
    return box_distance(p, (double[]){0.97, 0.7, 0.45});
}

/** Its faces meet no cell squarely. */
static double tilted_brick_distance(const double p[3]) {
    double x = 0.8 * p[0] + 0.6 * p[1];
    return brick_distance(
        (double[]){0.96 * x + 0.28 * p[2], 0.8 * p[1] - 0.6 * p[0], 0.96 * p[2] - 0.28 * x});
}

/** A room in a solid, whose edges are concave. */
static double room_distance(const double p[3]) {
    return -tilted_brick_distance(p);
}

/** As a terrain bakes: below y = 0 is inside, but only where |x| < 1. */
static double ground_distance(const double p[3]) {
    return fabs(p[0]) < 1 ? p[1] : hypot(fabs(p[0]) - 1, p[1]);
}

/** Destroys the volume, of which the field has a copy. */
static fw_field *field_of(fw_volume *volume, bool solid) {
    fw_error error;
    fw_field *field = fw_field_create("volume",
                                      (fw_arg[]){{"volume", {FW_TYPE_VOLUME, .volume = volume}},
                                                 {"solid", {FW_TYPE_BOOLEAN, .number = solid}},
                                                 {0}},
                                      NULL, &error);
    fw_volume_destroy(volume);
    assert_ok(field, error);
    return field;
}

static fw_box grown(fw_box box, double by) {
    return fw_box_grow(&box, by);
}

static query_row rows[POINTS];
static double points[POINTS][3];
static field_sample samples[POINTS];

static void sample_in(const fw_field *field, fw_box box, double band) {
    query_rows_scatter(rows, POINTS, box, 5);
    for (size_t i = 0; i < POINTS; i++) {
        memcpy(points[i], rows[i].given, sizeof points[i]);
    }
    sample_field(field, &(fw_gpu_field_params){.band = band}, points, POINTS, samples);
}

static void queries_match_the_shape_in_and_around_the_box(void **state) {
    (void)state;
    fw_field *field = field_of(lopsided_volume(4), true);
    query_rows_scatter(rows, POINTS, grown(fw_field_bounds(field), 10 * VOXEL), 1);
    query_rows(field, (fw_query_params){.op = FW_QUERY_PROJECT}, rows, POINTS);
    for (query_row *row = rows; row < rows + POINTS; row++) {
        assert_near(row->distance, lopsided_distance(row->given), 0.5 * VOXEL);
        assert_near(row->hit, 1, 0);
        assert_near(lopsided_distance(row->ended), 0, 0.07 * VOXEL);
        double above[3];
        for (int axis = 0; axis < 3; axis++) {
            above[axis] = row->ended[axis] + 0.2 * row->normal[axis];
        }
        assert_near(lopsided_distance(above) - lopsided_distance(row->ended), 0.2, 1e-3);
    }
    fw_field_destroy(field);
}

static void far_from_the_box_the_value_is_a_close_lower_bound(void **state) {
    (void)state;
    fw_field *field = field_of(lopsided_volume(4), true);
    for (int band = 0; band < 2; band++) {
        sample_in(field, grown(fw_field_bounds(field), 6), band);
        for (size_t i = 0; i < POINTS; i++) {
            double exact = lopsided_distance(points[i]);
            assert_that(samples[i].value <= exact + 0.07 * VOXEL || exact < 0, "%g is over %g",
                        samples[i].value, exact);
            assert_that(samples[i].value >= 0.7 * exact - 0.1 * VOXEL || exact < 0,
                        "%g is far under %g", samples[i].value, exact);
        }
    }
    fw_field_destroy(field);
}

/** Moves each point by its value, down its gradient: a step that is too long crosses the surface.
 *  Returns how many steps would if they were the interpolated distance. */
static size_t assert_steps_are_safe(double (*distance)(const double p[3])) {
    fw_field *field = field_of(sampled_volume(cube, distance), false);
    sample_in(field, grown(fw_field_bounds(field), -2 * VOXEL), 0);
    for (size_t i = 0; i < POINTS; i++) {
        for (int axis = 0; axis < 3; axis++) {
            rows[i].direction[axis] =
                -copysign(1, samples[i].value) * samples[i].gradient[axis] + 1e-9;
        }
        assert_true(samples[i].value * samples[i].distance >= 0);
    }
    query_rows(field, (fw_query_params){.op = FW_QUERY_RAY}, rows, POINTS);
    size_t unsafe = 0;
    for (size_t i = 0; i < POINTS; i++) {
        double room = rows[i].hit == 1 ? distance_between(rows[i].given, rows[i].ended) : INFINITY;
        assert_that(fabsf(samples[i].value) <= room + 0.01 * VOXEL, "a step of %g has %g of room",
                    samples[i].value, room);
        unsafe += fabsf(samples[i].distance) > room + 0.01 * VOXEL;
    }
    fw_field_destroy(field);
    return unsafe;
}

static void a_value_is_a_safe_step_beside_sharp_edges(void **state) {
    (void)state;
    size_t unsafe = assert_steps_are_safe(brick_distance);
    unsafe += assert_steps_are_safe(tilted_brick_distance);
    unsafe += assert_steps_are_safe(room_distance);
    assert_in_range(unsafe, 1, POINTS);
}

/** How far a ray goes before the closed form changes sign. `nearest` is its nearest miss on the
 * way, or zero if it hits at a glancing angle. */
static double trace(const query_row *row, double *nearest) {
    double length = distance_between(row->direction, (double[3]){0});
    double first = lopsided_distance(row->given);
    double last = fabs(first);
    *nearest = INFINITY;
    for (int step = 0; step < 3000; step++) {
        double t = step * 0.004;
        double p[3];
        for (int axis = 0; axis < 3; axis++) {
            p[axis] = row->given[axis] + t * row->direction[axis] / length;
        }
        double value = lopsided_distance(p);
        if (value * first < 0) {
            *nearest = last + fabs(value) < 0.002 ? 0 : *nearest;
            return t;
        }
        *nearest = fabs(value) >= last ? fmin(*nearest, fabs(value)) : *nearest;
        last = fabs(value);
    }
    return INFINITY;
}

static void rays_from_inside_and_outside_end_at_the_first_surface(void **state) {
    (void)state;
    fw_field *field = field_of(lopsided_volume(4), true);
    query_rows_scatter(rows, 1000, grown(fw_field_bounds(field), 0.3), 2);
    query_rows(field, (fw_query_params){.op = FW_QUERY_RAY}, rows, 1000);
    size_t hits = 0;
    for (query_row *row = rows; row < rows + 1000; row++) {
        double nearest;
        double t = trace(row, &nearest);
        if (nearest > 0.1 * VOXEL && fabs(row->distance) > 0.1 * VOXEL) {
            assert_near(row->hit, isfinite(t), 0);
            assert_near(distance_between(row->given, row->ended), isfinite(t) ? t : 0, 0.2 * VOXEL);
            hits += isfinite(t) != 0;
        }
    }
    assert_in_range(hits, 50, 1000);
    fw_field_destroy(field);
}

static void a_solid_is_closed_at_its_box_and_where_its_sign_jumps(void **state) {
    (void)state;
    for (int solid = 0; solid < 2; solid++) {
        fw_field *field = field_of(sampled_volume(cube, ground_distance), solid);
        query_row asked[] = {{{1.4, -0.9, 0}, .direction = {-1, 0, 0}},
                             {{0, -1.4, 0}, .direction = {0, 1, 0}},
                             {{0, -0.5, 9}, .direction = {0, 0, -1}}};
        query_rows(field, (fw_query_params){.op = FW_QUERY_RAY}, asked, FW_COUNT_OF(asked));
        assert_near(asked[0].distance, solid ? 0.4 : hypot(0.4, 0.9), 0.6 * VOXEL);
        assert_near(asked[0].ended[0], solid ? 1 : 1 + VOXEL, 0.6 * VOXEL);
        assert_near(asked[1].distance, solid ? -0.12 : -1.4, 1e-4);
        assert_near(asked[1].ended[1], 0, 1e-3);
        assert_near(asked[2].distance, 7.5, 1e-4);
        assert_near(asked[2].ended[2], 1.5, 1e-3);
        fw_field_destroy(field);
    }
}

static void an_offset_that_reaches_past_the_box_keeps_its_shape(void **state) {
    (void)state;
    fw_field *leaf = field_of(lopsided_volume(4), true);
    fw_error error;
    fw_field *round =
        fw_field_combine("round", &leaf, 1,
                         (fw_arg[]){{"radius", {FW_TYPE_NUMBER, .number = 1}}, {0}}, NULL, &error);
    assert_ok(round, error);
    sample_in(round, fw_field_bounds(round), 0.1);
    size_t near = 0;
    for (size_t i = 0; i < POINTS; i++) {
        double exact = lopsided_distance(points[i]) - 1;
        if (fabs(exact) < 0.1) {
            assert_near(samples[i].value, exact, 0.5 * VOXEL);
            near++;
        }
    }
    assert_in_range(near, 100, POINTS);
    fw_field_destroy(round);
    fw_field_destroy(leaf);
}

static void wrong_arguments_are_refused(void **state) {
    (void)state;
    fw_error error;
    assert_null(fw_field_create("volume", NULL, NULL, &error));
    assert_contains(error.message, "give either `file`");
    fw_volume volume = {{{1, 1, 1}, .voxel = 1}, (float[]){NAN}};
    const fw_arg args[] = {{"volume", {FW_TYPE_VOLUME, .volume = &volume}}, {0}};
    assert_null(fw_field_create("volume", args, NULL, &error));
    assert_contains(error.message, "voxel 0,0,0 is nan");
    volume.values[0] = 1;
    test_notes heard = {0};
    const fw_notes notes = test_listen(&heard);
    fw_field_destroy(fw_field_create("volume", args, &notes, &error));
    assert_contains(heard.text, "no voxel is inside");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_match_the_shape_in_and_around_the_box),
        cmocka_unit_test(far_from_the_box_the_value_is_a_close_lower_bound),
        cmocka_unit_test(a_value_is_a_safe_step_beside_sharp_edges),
        cmocka_unit_test(rays_from_inside_and_outside_end_at_the_first_surface),
        cmocka_unit_test(a_solid_is_closed_at_its_box_and_where_its_sign_jumps),
        cmocka_unit_test(an_offset_that_reaches_past_the_box_keeps_its_shape),
        cmocka_unit_test(wrong_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
