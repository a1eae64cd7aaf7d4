/** Spheres made for a test, and their pictures beside the brute-force ones. */
#ifndef FW_TESTS_CLOUD_H
#define FW_TESTS_CLOUD_H

#include "fieldwork/render.h"

typedef struct cloud {
    size_t count;
    double (*spheres)[4];
    double (*colours)[3]; /**< From 0 to 1 in sRGB, or NULL. */
    double blend;
} cloud;

/** The benchmark's scene: centres in the unit ball, with a blend and radii that follow `count`. */
cloud cloud_in_ball(size_t count, uint64_t seed);
void cloud_free(cloud *spheres);

/** Scales the cloud about the origin, then moves it. */
void cloud_transform(cloud *spheres, double scale, const double offset[3]);

fw_field *cloud_field(const cloud *spheres);
fw_image *cloud_render(const cloud *spheres, const fw_render_params *params);

/** The unit direction through a point of the picture, in pixels from its top left corner. */
void camera_ray(const fw_render_params *params, double x, double y, double direction[3]);

/** What brute force gives for a pixel's centre. On a miss all but the depth are zero. */
typedef struct true_pixel {
    double depth, point[3], normal[3], accumulation;
} true_pixel;

/** The accumulation is worked out only if `params` has a look. */
true_pixel cloud_true_pixel(const cloud *spheres, const fw_render_params *params, int x, int y);

/** Renders depth and normals, and with a look the accumulation, and compares every `stride`th pixel
 *  with brute force. `least_hits` is the share of those that must hit something. Returns how many
 *  did. */
int assert_matches_brute_force(const cloud *spheres, fw_render_params params, int stride,
                               double least_hits);

#endif
