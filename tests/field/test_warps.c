/** Warps and displacements, against formulae in doubles that try every instance. */
#include "field/field_samples.h"
#include "field/made_fields.h"
#include "field/shape_reference.h"
#include "field/true_field.h"
#include "fieldwork/noise.h"
#include "support/testing.h"

static const fw_vec up = {{0, 1, 0}};

static double box_at(fw_vec p, fw_vec centre, fw_vec half) {
    return box_distance(fw_vec_sub(p, centre).at, half.at);
}

static double ball_at(fw_vec p, fw_vec centre, double radius) {
    return fw_vec_length(fw_vec_sub(p, centre)) - radius;
}

/** A bar with a knob at one end, from -0.9 to 1.5 in x, which has no symmetry. */
static fw_field *club(void) {
    fw_field *parts[] = {
        test_node(
            "box", NULL, 0,
            (fw_arg[]){VECTOR_ARG("size", 2, 0.3, 0.5), VECTOR_ARG("center", 0.1, 0, 0.8), {0}}),
        ball_field(1.1, 0.2, 0.9, 0.4)};
    return test_node("union", parts, 2, NULL);
}

static double club_at(fw_vec p) {
    return fmin(box_at(p, (fw_vec){{0.1, 0, 0.8}}, (fw_vec){{1, 0.15, 0.25}}),
                ball_at(p, (fw_vec){{1.1, 0.2, 0.9}}, 0.4));
}

/** A parent that reads values away from the surface too. */
static fw_field *blended(fw_field *field) {
    return test_node("smooth_union", (fw_field *[]){field, ball_field(0, 0.9, 0, 0.5)}, 2,
                     (fw_arg[]){NUMBER_ARG("blend", 0.5), {0}});
}

static double blended_at(fw_vec p, double value) {
    double other = ball_at(p, (fw_vec){{0, 0.9, 0}}, 0.5);
    double overlap = fmax(0.5 - fabs(value - other), 0);
    return fmin(value, other) - overlap * overlap / 2;
}

static fw_vec turned(fw_vec p, fw_vec axis, double angle) {
    fw_vec along = fw_vec_scale(axis, fw_vec_dot(p, axis));
    return fw_vec_add(along, fw_vec_add(fw_vec_scale(fw_vec_sub(p, along), cos(angle)),
                                        fw_vec_scale(fw_vec_cross(axis, p), sin(angle))));
}

static double mirrored_at(fw_vec p) {
    fw_vec normal = {{0.6, 0, 0.8}};
    fw_vec image = fw_vec_sub(p, fw_vec_scale(normal, 2 * (fw_vec_dot(p, normal) - 0.3)));
    return blended_at(p, fmin(club_at(p), club_at(image)));
}

static void a_mirror_keeps_both_sides_of_its_plane(void **state) {
    (void)state;
    const fw_arg args[] = {VECTOR_ARG("normal", 3, 0, 4), VECTOR_ARG("center", 0.5, 7, 0), {0}};
    assert_field_is(blended(field_over("mirror", club(), NULL, args)),
                    (true_field){mirrored_at, .slope = 1});
}

static double grid_at(fw_vec p) {
    double least = INFINITY;
    for (int x = (int)(p.at[0] / 1.1) - 4; x <= (int)(p.at[0] / 1.1) + 4; x++) {
        for (int z = 0; z < 5; z++) {
            least = fmin(least, club_at(fw_vec_sub(p, (fw_vec){{1.1 * x, 0, -0.7 * z}})));
        }
    }
    return blended_at(p, least);
}

static void repeats_are_right_where_shapes_cross_their_cells(void **state) {
    (void)state;
    const fw_arg args[] = {VECTOR_ARG("spacing", 1.1, 0, -0.7), VECTOR_ARG("count", 0, 0, 5), {0}};
    fw_field *grid = field_over("repeated", club(), NULL, args);
    fw_box bounds = fw_field_bounds(grid);
    assert_true(bounds.min[0] == -INFINITY && bounds.max[0] == INFINITY);
    assert_near(bounds.min[2], 0.5 - 4 * 0.7, 1e-12);
    assert_near(fw_field_subject(grid).max[0], 1.5 + 2 * 1.1, 1e-12);
    assert_field_is(blended(grid), (true_field){grid_at, .slope = 1});
}

static double ring_at(fw_vec p) {
    fw_vec centre = {{0, 0, -0.6}};
    double least = INFINITY;
    for (int i = 0; i < 11; i++) {
        fw_vec q =
            turned(fw_vec_sub(p, centre), fw_vec_unit((fw_vec){{0.2, 1, 0}}), 2 * M_PI * i / 11);
        least = fmin(least, club_at(fw_vec_add(q, centre)));
    }
    return blended_at(p, least);
}

static void a_ring_is_right_where_shapes_cross_their_sectors(void **state) {
    (void)state;
    const fw_arg args[] = {NUMBER_ARG("count", 11),
                           VECTOR_ARG("axis", 0.2, 1, 0),
                           VECTOR_ARG("center", 0, 0, -0.6),
                           {0}};
    assert_field_is(blended(field_over("around", club(), NULL, args)),
                    (true_field){ring_at, .slope = 1});
}

static double pillow_at(fw_vec p) {
    return blended_at(p, box_at(p, (fw_vec){{0.3, 0, 0}}, (fw_vec){{1, 0, 0.5}}) - 0.4);
}

static void an_elongated_ball_is_a_rounded_plate(void **state) {
    (void)state;
    fw_field *pillow = field_over("elongate", ball_field(0.3, 0, 0, 0.4), NULL,
                                  (fw_arg[]){VECTOR_ARG("by", 2, 0, 1), {0}});
    assert_near(fw_field_bounds(pillow).max[0], 1.7, 1e-12);
    assert_field_is(blended(pillow), (true_field){pillow_at, .slope = 1});
}

static double twisted_at(fw_vec p) {
    // 200 degrees over the club's length.
    return club_at(turned(p, (fw_vec){{1, 0, 0}}, -p.at[0] * 200 / 2.4 * M_PI / 180));
}

static void a_twist_turns_each_slice_by_its_height(void **state) {
    (void)state;
    const fw_arg args[] = {
        NUMBER_ARG("angle", 200), VECTOR_ARG("axis", 1, 0, 0), VECTOR_ARG("center", 0, 0, 0), {0}};
    assert_field_is(field_over("twist", club(), NULL, args), (true_field){twisted_at, 8, 0.5});
}

/** 150 degrees over a length of 2, curling down. */
static double bent_at(fw_vec p) {
    double half_angle = 75 * M_PI / 180;
    double radius = 1 / half_angle;
    fw_vec from_centre = fw_vec_add(p, fw_vec_scale(up, radius));
    double angle = fmin(fmax(atan2(from_centre.at[0], from_centre.at[1]), -half_angle), half_angle);
    fw_vec q = turned(from_centre, (fw_vec){{0, 0, 1}}, angle);
    return club_at(fw_vec_add(q, (fw_vec){{radius * angle, -radius, 0}}));
}

static void a_bend_is_an_arc_with_straight_ends(void **state) {
    (void)state;
    const fw_arg args[] = {
        NUMBER_ARG("angle", -150), NUMBER_ARG("length", 2), VECTOR_ARG("center", 0, 0, 0), {0}};
    assert_field_is(field_over("bend", club(), NULL, args), (true_field){bent_at, 3, 0.1});
}

/** Its radius is a million times its length. */
static void a_slight_bend_is_all_but_straight(void **state) {
    (void)state;
    const fw_arg args[] = {NUMBER_ARG("angle", 5e-5), {0}};
    assert_field_is(field_over("bend", club(), NULL, args), (true_field){club_at, 3, 0.1});
}

static void twists_and_bends_tell_the_distance_from_afar(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        fw_field *field = field_over(i % 2 ? "twist" : "bend", club(), NULL,
                                     (fw_arg[]){NUMBER_ARG("angle", i < 2 ? 120 : 0), {0}});
        field_sample samples[2];
        sample_field(field, &(fw_gpu_field_params){.searched = true},
                     (double[2][3]){{0, 1000, 0}, {-0.5, -0.25, 0.8}}, 2, samples);
        assert_in_range(samples[0].distance, 50, 1000);
        assert_true(i < 2 || fabs(samples[1].distance - 0.1) < 1e-5);
        fw_field_destroy(field);
    }
}

static double rippled_at(fw_vec p) {
    fw_vec from_centre = fw_vec_scale(fw_vec_sub(p, (fw_vec){{0.2, 0.1, 0}}), 30);
    double radius = fw_vec_length(from_centre);
    double a = fw_vec_dot(fw_vec_unit(from_centre), (fw_vec){{0.707, 0.707, 0}}) - 1;
    double waves = 1.5 * sin(2 * a + 2 * 1000.3) + 0.07 * sin(24 * a + 8 * 1000.3);
    return blended_at(p, (radius - 30 - waves * fmin(radius / 3.14, 1)) / 30);
}

static void ripples_run_from_the_middle_of_the_shape(void **state) {
    (void)state;
    fw_field *field = field_over("ripple", ball_field(6, 3, 0, 30), NULL,
                                 (fw_arg[]){NUMBER_ARG("time", 1000.3), {0}});
    field = field_over("scale", field, NULL, (fw_arg[]){NUMBER_ARG("by", 1.0 / 30), {0}});
    assert_field_is(blended(field), (true_field){rippled_at, .slope = 3});
}

static const fw_noise_params rough = {3, 0.4, 0xFEDCBA98, FW_NOISE_VALUE, 2.2, true, 0.1};

static double rough_pair_at(fw_vec p) {
    double least = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        fw_vec q = {{side * p.at[0], p.at[1], p.at[2]}};
        least = fmin(least, club_at(q) - 0.1 * fw_noise3(q.at[0] / 0.9, (q.at[1] - 1) / 0.9,
                                                         q.at[2] / 0.9, &rough));
    }
    return least;
}

static void noise_displaces_a_shape_under_a_warp(void **state) {
    (void)state;
    const fw_arg args[] = {NUMBER_ARG("amplitude", 0.1),
                           NUMBER_ARG("size", 0.9),
                           VECTOR_ARG("center", 0, 1, 0),
                           NUMBER_ARG("octaves", 3),
                           NUMBER_ARG("persistence", 0.4),
                           NUMBER_ARG("seed", rough.seed),
                           {"kind", {FW_TYPE_CHOICE, .text = "value"}},
                           NUMBER_ARG("lacunarity", 2.2),
                           {"ridged", {FW_TYPE_BOOLEAN, .number = 1}},
                           NUMBER_ARG("warp", 0.1),
                           {0}};
    assert_field_is(field_over("mirror", field_over("displace", club(), NULL, args), NULL, NULL),
                    (true_field){rough_pair_at, .slope = 4});
}

static void a_terrain_spans_its_size_and_height(void **state) {
    (void)state;
    float heights[2];
    for (int seed = 0; seed < 2; seed++) {
        fw_field *land = test_node("terrain", NULL, 0,
                                   (fw_arg[]){NUMBER_ARG("size", 64),
                                              NUMBER_ARG("height", 9),
                                              NUMBER_ARG("samples", 33),
                                              NUMBER_ARG("seed", seed),
                                              {0}});
        fw_box bounds = fw_field_bounds(land);
        assert_true(bounds.min[0] == 0 && bounds.max[2] == 64 && bounds.max[1] == 9);
        field_sample sample;
        sample_field(land, &(fw_gpu_field_params){.searched = true}, (double[1][3]){{20, 10, 30}},
                     1, &sample);
        heights[seed] = sample.distance;
        assert_true(sample.distance >= 1 && sample.distance <= 10);
        fw_field_destroy(land);
    }
    assert_true(heights[0] != heights[1]);
}

static void impossible_warps_say_why(void **state) {
    (void)state;
    const struct {
        const char *node;
        fw_arg args[2];
        const char *message;
    } cases[] = {
        {"repeated", {VECTOR_ARG("spacing", 1, 0, 0)}, "already has no end along x"},
        {"repeated", {VECTOR_ARG("spacing", 0, 1e-3, 1e-3)}, "over 4096 instances"},
        {"repeated", {VECTOR_ARG("count", 2.5, 1, 1)}, "whole numbers"},
        {"around", {VECTOR_ARG("axis", 0, 0, 0)}, "axis is 0,0,0"},
        {"twist", {VECTOR_ARG("axis", 0, 0, 0)}, "twist: axis is 0,0,0"},
        {"bend", {NUMBER_ARG("length", 0.3)}, "would fold through itself"},
        {"bend", {VECTOR_ARG("towards", -2, 0, 0)}, "in line with"},
    };
    fw_field *row =
        field_over("repeated", club(), NULL, (fw_arg[]){VECTOR_ARG("spacing", 3, 0, 0), {0}});
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_error error;
        assert_null(fw_field_combine(cases[i].node, &row, 1, cases[i].args, NULL, &error));
        assert_contains(error.message, cases[i].message);
    }
    fw_field_destroy(row);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirror_keeps_both_sides_of_its_plane),
        cmocka_unit_test(repeats_are_right_where_shapes_cross_their_cells),
        cmocka_unit_test(a_ring_is_right_where_shapes_cross_their_sectors),
        cmocka_unit_test(an_elongated_ball_is_a_rounded_plate),
        cmocka_unit_test(a_twist_turns_each_slice_by_its_height),
        cmocka_unit_test(a_bend_is_an_arc_with_straight_ends),
        cmocka_unit_test(a_slight_bend_is_all_but_straight),
        cmocka_unit_test(twists_and_bends_tell_the_distance_from_afar),
        cmocka_unit_test(ripples_run_from_the_middle_of_the_shape),
        cmocka_unit_test(noise_displaces_a_shape_under_a_warp),
        cmocka_unit_test(a_terrain_spans_its_size_and_height),
        cmocka_unit_test(impossible_warps_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
