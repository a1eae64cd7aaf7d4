#include "render/cloud.h"

#include "base/memory.h"
#include "field/blobs_reference.h"
#include "render/pictures.h"
#include "support/testing.h"

/** The most pixels in a thousand that may differ: rays that graze a surface within tolerance. */
#define GRAZING_PER_THOUSAND 3

cloud cloud_in_ball(size_t count, uint64_t seed) {
    cloud made = {count, malloc(count * sizeof *made.spheres), NULL, 0.45 / cbrt((double)count)};
    assert_that(made.spheres, "out of memory");
    for (size_t i = 0; i < count; i++) {
        double *sphere = made.spheres[i];
        do {
            for (int axis = 0; axis < 3; axis++) {
                sphere[axis] = test_random(&seed, -1, 1);
            }
        } while (hypot(hypot(sphere[0], sphere[1]), sphere[2]) > 1);
        sphere[3] = made.blend * test_random(&seed, 0.7, 1.3);
    }
    return made;
}

void cloud_free(cloud *spheres) {
    free(spheres->spheres);
    free(spheres->colours);
}

void cloud_transform(cloud *spheres, double scale, const double offset[3]) {
    spheres->blend *= scale;
    for (size_t i = 0; i < spheres->count; i++) {
        for (int part = 0; part < 4; part++) {
            spheres->spheres[i][part] *= scale;
            spheres->spheres[i][part] += part < 3 ? offset[part] : 0;
        }
    }
}

fw_field *cloud_field(const cloud *spheres) {
    static const char *const names[] = {"x", "y", "z", "radius", "red", "green", "blue"};
    fw_error error;
    fw_table *table = fw_table_create(spheres->count, &error);
    assert_ok(table, error);
    for (int part = 0; part < (spheres->colours ? 7 : 4); part++) {
        double *column = fw_table_set_numbers(table, names[part], FW_COLUMN_FLOAT64, &error);
        assert_ok(column, error);
        for (size_t i = 0; i < spheres->count; i++) {
            column[i] = part < 4 ? spheres->spheres[i][part] : spheres->colours[i][part - 4];
        }
    }
    const fw_arg args[] = {{"points", {FW_TYPE_TABLE, .table = table}},
                           {"blend", {FW_TYPE_NUMBER, .number = spheres->blend}},
                           {0}};
    fw_field *field = fw_field_create("blobs", args, NULL, &error);
    fw_table_destroy(table);
    assert_ok(field, error);
    return field;
}

fw_image *cloud_render(const cloud *spheres, const fw_render_params *params) {
    fw_field *field = cloud_field(spheres);
    fw_image *image = render_field(field, params);
    fw_field_destroy(field);
    return image;
}

static void normalise(double v[3]) {
    double length = hypot(hypot(v[0], v[1]), v[2]);
    for (int axis = 0; axis < 3; axis++) {
        v[axis] /= length;
    }
}

void camera_ray(const fw_render_params *params, double x, double y, double direction[3]) {
    const fw_camera *camera = &params->camera;
    double f[3];
    for (int axis = 0; axis < 3; axis++) {
        f[axis] = camera->target[axis] - camera->eye[axis];
    }
    normalise(f);
    double right[3] = {-f[2], 0, f[0]};
    normalise(right);
    const double up[3] = {-right[2] * f[1], right[2] * f[0] - right[0] * f[2], right[0] * f[1]};
    double pixel = 2 * tan(camera->fov_degrees * M_PI / 360) / params->height;
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] = f[axis] + (x - 0.5 * params->width) * pixel * right[axis] +
                          (0.5 * params->height - y) * pixel * up[axis];
    }
    normalise(direction);
}

static double value_at(const cloud *spheres, const double p[3], double gradient[3]) {
    return blobs_reference_value((const double(*)[4])spheres->spheres, spheres->count,
                                 spheres->blend, p, gradient);
}

true_pixel cloud_true_pixel(const cloud *spheres, const fw_render_params *params, int x, int y) {
    double direction[3];
    camera_ray(params, x + 0.5, y + 0.5, direction);
    true_pixel pixel = {.depth = blobs_reference_march((const double(*)[4])spheres->spheres,
                                                       spheres->count, spheres->blend,
                                                       params->camera.eye, direction)};
    if (isinf(pixel.depth)) {
        return pixel;
    }
    for (int axis = 0; axis < 3; axis++) {
        pixel.point[axis] = params->camera.eye[axis] + pixel.depth * direction[axis];
    }
    value_at(spheres, pixel.point, pixel.normal);
    normalise(pixel.normal);
    const fw_look *look = params->look;
    for (int i = 0; look && i < 16; i++) {
        double p[3];
        for (int axis = 0; axis < 3; axis++) {
            double bent =
                (1 - look->refraction) * direction[axis] - look->refraction * pixel.normal[axis];
            p[axis] = pixel.point[axis] + i * look->shadow_step * bent;
        }
        double value = value_at(spheres, p, NULL);
        pixel.accumulation += value < look->shadow ? look->shadow - fmax(0, value) : 0;
    }
    return pixel;
}

static fw_image *render_pass(const cloud *spheres, fw_render_params params, fw_pass pass) {
    params.pass = pass;
    return cloud_render(spheres, &params);
}

int assert_matches_brute_force(const cloud *spheres, fw_render_params params, int stride,
                               double least_hits) {
    // However near the eye is, a hit is only promised within the tolerance.
    double slack = 0;
    for (size_t i = 0; i < spheres->count; i++) {
        slack += 1e-4 * spheres->spheres[i][3] / (double)spheres->count;
    }
    fw_image *depth = render_pass(spheres, params, FW_PASS_DEPTH);
    fw_image *normals = render_pass(spheres, params, FW_PASS_NORMAL);
    fw_image *sums = params.look ? render_pass(spheres, params, FW_PASS_ACCUMULATION) : NULL;
    int compared = 0;
    int hits = 0;
    int wrong_depths = 0;
    int wrong_normals = 0;
    int wrong_sums = 0;
    for (int at = 0; at < params.width * params.height; at += stride, compared++) {
        true_pixel truth = cloud_true_pixel(spheres, &params, at % params.width, at / params.width);
        hits += isfinite(truth.depth);
        wrong_depths +=
            isinf(truth.depth)
                ? depth->pixels[at] != INFINITY
                : !(fabs(depth->pixels[at] - truth.depth) <= 2e-4 * truth.depth + slack);
        const float *normal = normals->pixels + 3 * (size_t)at;
        wrong_normals += !(hypot(hypot(normal[0] - truth.normal[0], normal[1] - truth.normal[1]),
                                 normal[2] - truth.normal[2]) <= 0.02);
        wrong_sums += sums && !(fabs(sums->pixels[at] - truth.accumulation) <=
                                0.005 * 16 * params.look->shadow);
    }
    fw_image_destroy(depth);
    fw_image_destroy(normals);
    fw_image_destroy(sums);
    assert_that(hits >= least_hits * compared, "only %d of %d rays hit", hits, compared);
    assert_that(FW_MAX(FW_MAX(wrong_depths, wrong_normals), wrong_sums) <=
                    compared * GRAZING_PER_THOUSAND / 1000,
                "of %d pixels, %d depths, %d normals and %d accumulations are wrong", compared,
                wrong_depths, wrong_normals, wrong_sums);
    return hits;
}
