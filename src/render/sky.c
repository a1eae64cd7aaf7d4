#include "render/sky.h"

#include "base/memory.h"

#define RADIANS (M_PI / 180)

const double fw_studio_backdrop[3] = {0.33, 0.34, 0.365};

static double smooth(double from, double to, double value) {
    double share = (value - from) / (to - from);
    share = share > 0 ? FW_MIN(share, 1) : 0;
    return share * share * (3 - 2 * share);
}

static double blend(double from, double to, double share) {
    return from + (to - from) * share;
}

/** A lit panel. Angles are degrees, and its size is the tangents of half of what it spans. */
typedef struct softbox {
    double azimuth, elevation, size[2], light[3];
} softbox;

/** A strip behind to the right for a rim, a fill beside the camera, one overhead, and a warm one.
 */
static const softbox softboxes[] = {
    {62, 30, {0.13, 0.42}, {4.6, 5.0, 5.8}},
    {135, 24, {0.30, 0.30}, {1.5, 1.6, 1.8}},
    {0, 72, {0.55, 0.22}, {1.7, 1.7, 1.7}},
    {-75, 22, {0.09, 0.32}, {2.6, 2.3, 1.9}},
};

static void add_softbox(const fw_globe *globe, const softbox *box) {
    fw_vec toward = fw_compass_direction(box->azimuth * RADIANS, box->elevation * RADIANS);
    fw_vec side = fw_vec_unit(fw_vec_cross(toward, (fw_vec){{0, 1, 0}}));
    fw_vec up = fw_vec_cross(side, toward);
    fw_vec level[FW_PAINTED_WIDTH];
    fw_globe_level_directions(globe, level);
    for (int y = 0; y < globe->height / 2; y++) {
        fw_vec directions[FW_PAINTED_WIDTH];
        fw_globe_row_directions(globe, level, y, directions);
        for (int x = 0; x < globe->width; x++) {
            fw_vec direction = directions[x];
            double ahead = fw_vec_dot(direction, toward);
            if (ahead < 0.7) {
                continue;
            }
            double across = fabs(fw_vec_dot(direction, side)) / ahead;
            double along = fabs(fw_vec_dot(direction, up)) / ahead;
            double cover = smooth(0.03, -0.03, across - box->size[0]) *
                           smooth(0.03, -0.03, along - box->size[1]);
            for (int part = 0; part < 3; part++) {
                fw_globe_at(globe, x, y)[part] += (float)(cover * box->light[part]);
            }
        }
    }
}

/** Metal and glass show by what they reflect, so the room is dark where the camera does not look.
 */
void fw_paint_studio(const fw_globe *globe) {
    fw_vec pool = fw_compass_direction(0, -22 * RADIANS);
    fw_vec level[FW_PAINTED_WIDTH];
    fw_globe_level_directions(globe, level);
    for (int y = 0; y < globe->height; y++) {
        fw_vec directions[FW_PAINTED_WIDTH];
        fw_globe_row_directions(globe, level, y, directions);
        for (int x = 0; x < globe->width; x++) {
            fw_vec direction = directions[x];
            double ahead = smooth(0.25, 0.97, fw_vec_dot(direction, pool));
            double below = smooth(0.15, 0.75, -direction.at[1]);
            double lit = blend(0.11, 1, 1 - (1 - ahead) * (1 - 0.85 * below));
            for (int part = 0; part < 3; part++) {
                fw_globe_at(globe, x, y)[part] = (float)(lit * fw_studio_backdrop[part]);
            }
        }
    }
    for (size_t i = 0; i < FW_COUNT_OF(softboxes); i++) {
        add_softbox(globe, &softboxes[i]);
    }
}

void fw_sunlight_colour(double elevation_degrees, double colour[3]) {
    static const double thickness[3] = {0.035, 0.10, 0.225};
    double air = 1 / (sin(fmax(elevation_degrees, 0) * RADIANS) + 0.06);
    for (int part = 0; part < 3; part++) {
        colour[part] = exp(-thickness[part] * (air - 0.6)) * smooth(-2, 1, elevation_degrees);
    }
}

/** Not a model of the air, but its main effects: a deep zenith, a pale horizon, a glow round the
 * sun, and warmth low on the sun's side as it sets. */
void fw_paint_sky(const fw_globe *globe, double sun_elevation_degrees) {
    static const double zenith[3] = {0.06, 0.19, 0.56};
    static const double haze[3] = {0.52, 0.69, 0.92};
    static const double dusk[3] = {2.3, 1.05, 0.42};
    static const double land[3] = {0.20, 0.23, 0.27};
    fw_vec sun = fw_compass_direction(0, sun_elevation_degrees * RADIANS);
    double sunlight[3];
    fw_sunlight_colour(fmax(sun_elevation_degrees, 2), sunlight);
    double day = 0.02 + 0.3 * smooth(-12, 2, sun_elevation_degrees) +
                 0.68 * smooth(-4, 28, sun_elevation_degrees);
    double evening = smooth(22, 1, sun_elevation_degrees) * smooth(-12, -2, sun_elevation_degrees);
    fw_vec level[FW_PAINTED_WIDTH];
    fw_globe_level_directions(globe, level);
    for (int y = 0; y < globe->height; y++) {
        fw_vec directions[FW_PAINTED_WIDTH];
        fw_globe_row_directions(globe, level, y, directions);
        for (int x = 0; x < globe->width; x++) {
            fw_vec direction = directions[x];
            double height = direction.at[1];
            double low = exp(-5.5 * fmax(height, 0));
            double nearness = fw_vec_dot(direction, sun) - 1;
            double glow = 0.35 * exp(5 * nearness) + 1.2 * exp(45 * nearness);
            double warmth = evening * low * (0.2 + 0.8 * exp(1.6 * nearness));
            for (int part = 0; part < 3; part++) {
                double sky = blend(zenith[part], blend(haze[part], dusk[part], warmth), low) +
                             glow * sunlight[part] * smooth(-12, 0, sun_elevation_degrees);
                fw_globe_at(globe, x, y)[part] =
                    (float)(day * blend(sky, land[part], smooth(0, 0.55, -height)));
            }
        }
    }
}
