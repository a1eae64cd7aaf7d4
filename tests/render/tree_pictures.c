#include "render/tree_pictures.h"

#include "render/cloud.h"
#include "render/pictures.h"
#include "support/testing.h"

const fw_render_params tree_front = {
    .width = 40, .height = 30, .pass = FW_PASS_DEPTH, .camera = {{0.5, 0.8, 3}, {0}, 24}};

static double value_along(const random_tree *tree, const double p[3], const double way[3],
                          double t) {
    return random_tree_value(tree,
                             (double[]){p[0] + t * way[0], p[1] + t * way[1], p[2] + t * way[2]});
}

static true_pixel march(const random_tree *tree, const fw_render_params *params, int at) {
    int row = at / params->width;
    double way[3];
    camera_ray(params, at % params->width + 0.5, row + 0.5, way);
    true_pixel pixel = {0};
    double gap = 1;
    while (gap > 1e-7) {
        if (pixel.depth > 8) {
            return (true_pixel){.depth = INFINITY};
        }
        gap = fabs(value_along(tree, params->camera.eye, way, pixel.depth));
        pixel.depth += gap;
    }
    for (int axis = 0; axis < 3; axis++) {
        pixel.point[axis] = params->camera.eye[axis] + pixel.depth * way[axis];
    }
    for (int axis = 0; axis < 3; axis++) {
        const double along[3] = {axis == 0, axis == 1, axis == 2};
        pixel.normal[axis] = value_along(tree, pixel.point, along, 1e-6) -
                             value_along(tree, pixel.point, along, -1e-6);
    }
    double length = hypot(hypot(pixel.normal[0], pixel.normal[1]), pixel.normal[2]);
    for (int axis = 0; axis < 3; axis++) {
        pixel.normal[axis] /= length;
        way[axis] += params->look->refraction * (-pixel.normal[axis] - way[axis]);
    }
    for (int i = 0; i < 16; i++) {
        double value = value_along(tree, pixel.point, way, i * params->look->shadow_step);
        pixel.accumulation += fmax(params->look->shadow - fmax(value, 0), 0);
    }
    return pixel;
}

int assert_picture_matches(const random_tree *tree, fw_render_params params) {
    static const fw_look look = {.refraction = 0.3, .shadow = 0.05, .shadow_step = 0.04};
    params.look = &look;
    fw_field *field = random_tree_field(tree);
    fw_image *depth = render_field(field, &params);
    params.pass = FW_PASS_NORMAL;
    fw_image *normals = render_field(field, &params);
    params.pass = FW_PASS_ACCUMULATION;
    fw_image *sums = render_field(field, &params);
    int hits = 0;
    int wrong_depths = 0;
    int wrong_surfaces = 0;
    for (int at = 0; at < params.width * params.height; at++) {
        true_pixel truth = march(tree, &params, at);
        const float *normal = normals->pixels + 3 * (size_t)at;
        hits += isfinite(truth.depth);
        wrong_depths +=
            depth->pixels[at] != truth.depth && !(fabs(depth->pixels[at] / truth.depth - 1) < 5e-4);
        wrong_surfaces += !(hypot(hypot(normal[0] - truth.normal[0], normal[1] - truth.normal[1]),
                                  normal[2] - truth.normal[2]) < 0.02) ||
                          !(fabs(sums->pixels[at] - truth.accumulation) < 0.005);
    }
    fw_image_destroy(depth);
    fw_image_destroy(normals);
    fw_image_destroy(sums);
    fw_field_destroy(field);
    // Rays may graze within the tolerance, and hits may lie on a crease.
    assert_that(wrong_depths <= 3 && wrong_surfaces <= 12, "%d depths and %d surfaces are wrong",
                wrong_depths, wrong_surfaces);
    return hits;
}
