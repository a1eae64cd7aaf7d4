/** Each shape's distance, against a search for the nearest point. */
#include "field/field_samples.h"
#include "field/made_fields.h"
#include "field/node.h"
#include "field/random_node.h"
#include "field/shape_reference.h"
#include "support/testing.h"

enum {
    POINTS = 120
};

static double points[POINTS][3];
static field_sample samples[POINTS];

/** Some are far away, and some on planes and axes of symmetry. Returns the size of the field. */
static double sample_around(const fw_field *field, uint64_t seed) {
    fw_box box = fw_field_subject(field);
    double size = fw_hull_of_box(box).radius;
    for (size_t i = 0; i < POINTS; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double half = (box.max[axis] - box.min[axis]) / 2;
            double reach = i % 10 == 0 ? 30 * size : i % 2 ? half : 1.5 * size;
            bool on_plane = i < POINTS / 3 && test_random(&seed, 0, 1) < 0.5;
            points[i][axis] =
                box.min[axis] + half + (on_plane ? 0 : test_random(&seed, -reach, reach));
        }
    }
    sample_field(field, &(fw_gpu_field_params){.band = INFINITY}, points, POINTS, samples);
    return size;
}

static void assert_exact(const char *name, const fw_field *field, const char *text, uint64_t seed) {
    double size = sample_around(field, seed);
    for (size_t i = 0; i < POINTS; i++) {
        const double *p = points[i];
        double truth = shape_reference_distance(name, field, p);
        assert_that(fabs(samples[i].value - truth) <= 2e-5 * (size + fabs(truth)),
                    "%s at %.9g, %.9g, %.9g is %.9g, not %.9g", text, p[0], p[1], p[2],
                    samples[i].value, truth);
    }
}

static void assert_exact_with(const char *name, const fw_arg *args) {
    fw_field *field = test_node(name, NULL, 0, args);
    assert_exact(name, field, name, 1);
    fw_field_destroy(field);
}

static void every_shape_is_the_distance_to_its_nearest_point(void **state) {
    (void)state;
    for (size_t i = 0; fw_node_at(i); i++) {
        const fw_node_info *info = fw_node_at(i);
        bool plain_2d = strcmp(info->name, "circle") == 0 || strcmp(info->name, "rectangle") == 0;
        if (!plain_2d && (strcmp(info->group, "shape") != 0 || strstr("gyroid glsl", info->name))) {
            continue;
        }
        assert_exact_with(info->name, NULL);
        for (uint64_t seed = 0; seed < 8; seed++) {
            random_node node;
            random_node_draw(&node, info, seed);
            assert_exact(info->name, node.field, node.text, seed);
            random_node_clear(&node);
        }
    }
}

static void straight_and_folded_curves_are_exact(void **state) {
    (void)state;
    static const double controls[][3] = {
        {1, 0, 0},   {1, 1e-6, 0}, {1, 9e-4 / 2, 0}, {1, 6e-4, 0}, {1.001, 0, 0}, {1, 0.02, 0},
        {0.3, 0, 0}, {0, 0, 0},    {2, 0, 0},        {5, 0, 0},    {-3, 0.01, 0}, {1, 40, 0}};
    for (size_t i = 0; i < FW_COUNT_OF(controls); i++) {
        // The curve ends where it starts, or further on.
        for (int end = 0; end <= 2; end += 2) {
            assert_exact_with("bezier", (fw_arg[]){VECTOR_ARG("from", 0, 0, 0),
                                                   VECTOR_ARG("to", end, 0, 0),
                                                   VECTOR_ARG("control", controls[i][0],
                                                              controls[i][1], controls[i][2]),
                                                   {0}});
        }
    }
}

static void needles_discs_and_balls_are_exact_ellipsoids(void **state) {
    (void)state;
    static const double radii[][3] = {{1, 1, 1},       {1, 1, 0.999},  {1, 0.01, 1},
                                      {0.01, 1, 0.01}, {1, 0.1, 0.01}, {1e-5, 1, 0.5}};
    for (size_t i = 0; i < FW_COUNT_OF(radii); i++) {
        assert_exact_with(
            "ellipsoid",
            (fw_arg[]){VECTOR_ARG("radius", radii[i][0], radii[i][1], radii[i][2]), {0}});
    }
}

static void shapes_at_their_limits_are_exact(void **state) {
    (void)state;
    assert_exact_with("capsule",
                      (fw_arg[]){VECTOR_ARG("from", 1, 2, 3), VECTOR_ARG("to", 1, 2, 3), {0}});
    assert_exact_with("round_cone", (fw_arg[]){NUMBER_ARG("top_radius", 3), {0}});
    assert_exact_with("round_cone", (fw_arg[]){NUMBER_ARG("radius", 9), {0}});
    assert_exact_with("torus", (fw_arg[]){NUMBER_ARG("angle", 0), {0}});
    assert_exact_with("cylinder", (fw_arg[]){NUMBER_ARG("rounding", 9), {0}});
    assert_exact_with("box", (fw_arg[]){NUMBER_ARG("frame", 0.1), NUMBER_ARG("rounding", 9), {0}});
    assert_exact_with("box",
                      (fw_arg[]){NUMBER_ARG("frame", 0.2), VECTOR_ARG("size", 1, 0.3, 2), {0}});
    assert_exact_with("pyramid", (fw_arg[]){VECTOR_ARG("size", 2e-8, 1e-8, 3e-8), {0}});
    assert_exact_with("pyramid", (fw_arg[]){VECTOR_ARG("size", 2e9, 1e9, 3e9), {0}});
}

static void a_gyroid_follows_its_formula(void **state) {
    (void)state;
    fw_field *field =
        test_node("gyroid", NULL, 0,
                  (fw_arg[]){NUMBER_ARG("size", 2 * M_PI), NUMBER_ARG("thickness", 0.4), {0}});
    sample_around(field, 1);
    for (size_t i = 0; i < POINTS; i++) {
        const double *p = points[i];
        double level = sin(p[0]) * cos(p[1]) + sin(p[1]) * cos(p[2]) + sin(p[2]) * cos(p[0]);
        assert_near(samples[i].value, fabs(level) / sqrt(3) - 0.2, 1e-4);
    }
    fw_field_destroy(field);
}

/** Consumes both. */
static void assert_same(fw_field *field, const char *name, fw_field *twin) {
    for (fw_evaluator evaluator = FW_EVALUATOR_COMPILED; evaluator <= FW_EVALUATOR_PRUNED;
         evaluator++) {
        sample_around(field, 2);
        sample_field(field, &(fw_gpu_field_params){.band = 0.5, .evaluator = evaluator}, points,
                     POINTS, samples);
        for (size_t i = 0; i < POINTS; i++) {
            double truth = shape_reference_distance(name, twin, points[i]);
            assert_near(fmin(samples[i].value, 0.5), fmin(truth, 0.5), 1e-5);
        }
    }
    fw_box bounds = fw_field_bounds(field);
    fw_box expected = fw_field_bounds(twin);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(bounds.min[axis], expected.min[axis], 1e-12);
        assert_near(bounds.max[axis], expected.max[axis], 1e-12);
    }
    fw_field_destroy(field);
    fw_field_destroy(twin);
}

static void an_extruded_circle_is_a_cylinder(void **state) {
    (void)state;
    for (int turn = 0; turn < 3; turn++) {
        double bevel = 0.25 * turn;
        fw_field *circle = test_node("circle", NULL, 0, NULL);
        assert_same(
            test_node("extrude", &circle, 1,
                      (fw_arg[]){NUMBER_ARG("depth", 0.8), NUMBER_ARG("bevel", bevel), {0}}),
            "cylinder",
            test_node("cylinder", NULL, 0,
                      (fw_arg[]){VECTOR_ARG("from", 0, 0, -0.4),
                                 VECTOR_ARG("to", 0, 0, 0.4),
                                 NUMBER_ARG("rounding", bevel),
                                 {0}}));
    }
}

static void a_revolved_circle_is_a_torus(void **state) {
    (void)state;
    fw_field *circle =
        test_node("circle", NULL, 0,
                  (fw_arg[]){NUMBER_ARG("radius", 0.25), VECTOR_ARG("center", 0.3, 1, 5), {0}});
    assert_same(test_node("revolve", &circle, 1, (fw_arg[]){NUMBER_ARG("radius", 0.7), {0}}),
                "torus",
                test_node("torus", NULL, 0, (fw_arg[]){VECTOR_ARG("center", 0, 1, 0), {0}}));
}

static void assert_refused(const char *name, const char *child_name, const fw_arg *args,
                           const char *message) {
    fw_error error;
    fw_field *child = child_name ? test_node(child_name, NULL, 0, NULL) : NULL;
    assert_null(fw_field_combine(name, &child, child != NULL, args, NULL, &error));
    assert_contains(error.message, message);
    fw_field_destroy(child);
}

static void shapes_that_cannot_be_are_refused(void **state) {
    (void)state;
    assert_refused("plane", NULL, (fw_arg[]){VECTOR_ARG("normal", 0, 0, 0), {0}},
                   "give it a direction");
    assert_refused("capsule", NULL, (fw_arg[]){VECTOR_ARG("to", 0, 1, 0), {0}}, "from is missing");
    assert_refused("cone", NULL,
                   (fw_arg[]){VECTOR_ARG("from", 1, 1, 1), VECTOR_ARG("to", 1, 1, 1), {0}},
                   "the same point");
    assert_refused("ellipsoid", NULL, (fw_arg[]){VECTOR_ARG("radius", 1, 1e-7, 1), {0}},
                   "keep them within");
    assert_refused("rectangle", NULL, (fw_arg[]){VECTOR_ARG("size", 1, 0, 1), {0}},
                   "size is 1 by 0");
    assert_refused("extrude", "sphere", NULL, "is not 2D");
    assert_refused("revolve", "box", NULL, "is not 2D");
    assert_refused("revolve", "circle", (fw_arg[]){NUMBER_ARG("radius", -2), {0}},
                   "left of the axis");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_is_the_distance_to_its_nearest_point),
        cmocka_unit_test(straight_and_folded_curves_are_exact),
        cmocka_unit_test(needles_discs_and_balls_are_exact_ellipsoids),
        cmocka_unit_test(shapes_at_their_limits_are_exact),
        cmocka_unit_test(a_gyroid_follows_its_formula),
        cmocka_unit_test(an_extruded_circle_is_a_cylinder),
        cmocka_unit_test(a_revolved_circle_is_a_torus),
        cmocka_unit_test(shapes_that_cannot_be_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
