#include "field/true_field.h"

#include "field/field_samples.h"
#include "render/cloud.h"
#include "render/pictures.h"
#include "support/testing.h"

enum {
    PAIRS = 3000,
    POINTS = 2 * PAIRS
};

static double points[POINTS][3];
static field_sample samples[POINTS];

/** The second of each pair lies within `radius` of the first. */
static void scatter_pairs(double radius) {
    uint64_t seed = 7;
    for (size_t i = 0; i < POINTS; i += 2) {
        double reach = i % 10 ? 2 : 8;
        for (int axis = 0; axis < 3; axis++) {
            points[i][axis] = test_random(&seed, -reach, reach);
            points[i + 1][axis] = points[i][axis] + test_random(&seed, -radius, radius) / sqrt(3);
        }
    }
}

static void assert_values(const fw_field *field, true_field truth, fw_evaluator evaluator,
                          double radius) {
    scatter_pairs(radius);
    sample_field_in_balls(
        field, &(fw_gpu_field_params){{0.1, 0.2, 0.3}, .searched = true, .evaluator = evaluator},
        points, radius, POINTS, samples);
    fw_box bounds = fw_field_bounds(field);
    int inside = 0;
    for (size_t i = 0; i < POINTS; i++) {
        const double *p = points[i];
        double value = truth.value(fw_vec_of(p));
        bool whole = truth.band == 0 || fabs(value) < truth.band;
        assert_that(whole ? fabs(samples[i].value - value) < 3e-5 : samples[i].value * value > 0,
                    "evaluator %d gives %g at %g,%g,%g, not %g", evaluator, samples[i].value, p[0],
                    p[1], p[2], value);
        for (int axis = 0; axis < 3 && value < 0; axis++) {
            assert_true(p[axis] >= bounds.min[axis] && p[axis] <= bounds.max[axis]);
        }
        inside += value < 0;
        // A cell's formula, and so its spread, holds only within the cell.
        double apart = fw_vec_length(fw_vec_sub(fw_vec_of(p), fw_vec_of(points[i ^ 1])));
        double change = fabs((double)samples[i].value - samples[i ^ 1].value);
        assert_that(evaluator == FW_EVALUATOR_PRUNED ||
                        change <= samples[i].spread * apart / radius + 1e-4,
                    "at %g,%g,%g the slope is %g, past %g", p[0], p[1], p[2], change / apart,
                    samples[i].spread / radius);
    }
    assert_true(inside > 10);
}

static double value_along(true_field truth, const fw_render_params *params, int at, double t) {
    fw_vec way;
    int row = at / params->width;
    camera_ray(params, at % params->width + 0.5, row + 0.5, way.at);
    return truth.value(fw_vec_add(fw_vec_of(params->camera.eye), fw_vec_scale(way, t)));
}

static double march(true_field truth, const fw_render_params *params, int at, double furthest) {
    double t = 0;
    for (double gap = 1; gap > 1e-6 && t < furthest; t += gap / truth.slope) {
        gap = fabs(value_along(truth, params, at, t));
    }
    return fmin(t, furthest);
}

static void assert_depths(fw_field *field, true_field truth) {
    const double furthest = 9;
    fw_render_params params = {28, 21, .pass = FW_PASS_DEPTH, .camera = {{1.1, 3, 4}, {0}, 36}};

    fw_image *images[2];
    for (int i = 0; i < 2; i++) {
        params.evaluator = i ? FW_EVALUATOR_PRUNED : FW_EVALUATOR_COMPILED;
        images[i] = render_field(field, &params);
    }
    int hits = 0;
    for (int at = 0; at < params.width * params.height; at++) {
        double depth = march(truth, &params, at, furthest);
        hits += depth < furthest;
        for (int i = 0; i < 2; i++) {
            // A ray that grazes the surface may stop short, but none may go through it.
            double found = fmin(images[i]->pixels[at], furthest);
            assert_that(fabs(found - depth) < 2e-3 ||
                            (found < depth &&
                             fabs(value_along(truth, &params, at, found)) < 1e-3 * truth.slope),
                        "pixel %d of picture %d is at %g, not %g", at, i, found, depth);
        }
    }
    assert_true(hits > 20);
    fw_image_destroy(images[0]);
    fw_image_destroy(images[1]);
}

void assert_field_is(fw_field *field, true_field truth) {
    assert_values(field, truth, FW_EVALUATOR_COMPILED, 0.05);
    assert_values(field, truth, FW_EVALUATOR_COMPILED, 0.8);
    assert_values(field, truth, FW_EVALUATOR_PRUNED, 0.05);
    assert_depths(field, truth);
    fw_field_destroy(field);
}
