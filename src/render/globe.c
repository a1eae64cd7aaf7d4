#include "render/globe.h"

#include "base/memory.h"
#include "base/wide.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_BLURRED = 64
};

/** A peak is light beyond this many times the mean, and peaks count if they are this share of all.
 */
#define PEAK_MEANS 2.0
#define LEAST_PEAK_SHARE 0.04

fw_vec fw_compass_direction(double azimuth, double elevation) {
    return (fw_vec){
        {sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation)}};
}

fw_vec fw_globe_direction(const fw_globe *globe, int x, int y) {
    return fw_compass_direction(2 * M_PI * ((x + 0.5) / globe->width - 0.5),
                                M_PI * (0.5 - (y + 0.5) / globe->height));
}

void fw_globe_row_directions(const fw_globe *globe, const fw_vec *level, int y,
                             fw_vec *directions) {
    double elevation = M_PI * (0.5 - (y + 0.5) / globe->height);
    double rise = sin(elevation);
    double run = cos(elevation);
    for (int x = 0; x < globe->width; x++) {
        directions[x] = (fw_vec){{level[x].at[0] * run, rise, level[x].at[2] * run}};
    }
}

void fw_globe_level_directions(const fw_globe *globe, fw_vec *level) {
    for (int x = 0; x < globe->width; x++) {
        level[x] = fw_compass_direction(2 * M_PI * ((x + 0.5) / globe->width - 0.5), 0);
    }
}

double fw_globe_solid_angle(const fw_globe *globe, int y) {
    return (cos(M_PI * y / globe->height) - cos(M_PI * (y + 1) / globe->height)) * 2 * M_PI /
           globe->width;
}

/** Adds row `y` of `from`, between two places along it, to a sum whose last part is its weight. */
static void add_stretch(const fw_globe *from, int y, double left, double right, double sum[4]) {
    for (int x = (int)left; x < right && x < from->width; x++) {
        double share = FW_MIN(x + 1, right) - FW_MAX(x, left);
        const float *light = fw_globe_at(from, x, y);
        for (int part = 0; part < 3; part++) {
            sum[part] += share * light[part];
        }
        sum[3] += share;
    }
}

void fw_globe_resample(const fw_globe *from, const fw_globe *to) {
    double across = (double)from->width / to->width;
    double down = (double)from->height / to->height;
    for (int y = 0; y < to->height; y++) {
        double top = y * down;
        double bottom = (y + 1) * down;
        memset(fw_globe_at(to, 0, y), 0, (size_t)to->width * sizeof *to->texels);
        double whole = cos(M_PI * top / from->height) - cos(M_PI * bottom / from->height);
        for (int row = (int)top; row < bottom && row < from->height; row++) {
            double band = cos(M_PI * FW_MAX(row, top) / from->height) -
                          cos(M_PI * FW_MIN(row + 1, bottom) / from->height);
            for (int x = 0; x < to->width; x++) {
                double sum[4] = {0};
                add_stretch(from, row, x * across, (x + 1) * across, sum);
                for (int part = 0; part < 3; part++) {
                    fw_globe_at(to, x, y)[part] += (float)(sum[part] / sum[3] * band / whole);
                }
            }
        }
    }
}

/** The weights of one row of `from` as the first texel of a row of `to` sees them. Every other
 *  texel sees the same, turned. Returns their sum. */
static float weigh_row(const fw_globe *from, const fw_vec *level, int row, fw_vec facing,
                       double alpha, float *weights) {
    float total = 0;
    double solid_angle = fw_globe_solid_angle(from, row);
    fw_vec directions[WIDEST_BLURRED];
    fw_globe_row_directions(from, level, row, directions);
    for (int x = 0; x < from->width; x++) {
        double cosine = fw_vec_dot(facing, directions[x]);
        double spread = 0.5 * (1 + cosine) * (alpha * alpha - 1) + 1;
        weights[x] = cosine > 0 ? (float)(cosine * solid_angle / (spread * spread)) : 0;
        total += weights[x];
    }
    return total;
}

/** Adds a row of `from` to every sum. Its texels are first laid out twice over, in the order that
 *  the sums meet them, so that each weight is one run of vectors. */
FW_WIDE static void add_row(const fw_globe *from, int row, const float *weights, int width,
                            float *restrict sums) {
    int stride = from->width / width;
    float turned[2][8 * WIDEST_BLURRED];
    for (int x = 0; x < from->width; x++) {
        float *first = turned[x % stride] + 4 * (size_t)(x / stride);
        memcpy(first, fw_globe_at(from, x, row), sizeof(float[4]));
        memcpy(first + 4 * (size_t)width, fw_globe_at(from, x, row), sizeof(float[4]));
    }
    for (int offset = 0; offset < from->width; offset++) {
        const float *light = turned[offset % stride] + 4 * (size_t)(offset / stride);
        float weight = weights[offset];
        for (int i = 0; weight > 0 && i < 4 * width; i++) {
            sums[i] += weight * light[i];
        }
    }
}

void fw_globe_blur(const fw_globe *from, double alpha, const fw_globe *to) {
    fw_vec level[WIDEST_BLURRED];
    fw_globe_level_directions(from, level);
    for (int y = 0; y < to->height; y++) {
        float sums[4 * WIDEST_BLURRED] = {0};
        fw_vec facing =
            fw_compass_direction(M_PI / to->width - M_PI, M_PI * (0.5 - y / (to->height - 1.0)));
        float total = 0;
        for (int row = 0; row < from->height; row++) {
            float weights[WIDEST_BLURRED] = {0};
            total += weigh_row(from, level, row, facing, alpha, weights);
            add_row(from, row, weights, to->width, sums);
        }
        for (int x = 0; x < to->width; x++) {
            for (int part = 0; part < 3; part++) {
                fw_globe_at(to, x, y)[part] = sums[4 * x + part] / total;
            }
        }
    }
}

/** In luminance times steradians. */
static double light_above(const fw_globe *globe, double level) {
    double total = 0;
    for (int y = 0; y < globe->height; y++) {
        double solid_angle = fw_globe_solid_angle(globe, y);
        for (int x = 0; x < globe->width; x++) {
            total += fmax(fw_luminance(fw_globe_at(globe, x, y)) - level, 0) * solid_angle;
        }
    }
    return total;
}

bool fw_globe_tabulate(const fw_globe *from, const fw_globe *to, bool *has_peaks, fw_error *error) {
    double all = light_above(from, 0);
    double level = PEAK_MEANS * all / (4 * M_PI);
    double total = light_above(from, level);
    *has_peaks = total > LEAST_PEAK_SHARE * all;
    if (!*has_peaks) {
        return true;
    }
    int count = from->width * from->height;
    // The poor fill it from the front, and the rich from the back.
    int *queue = fw_alloc((size_t)count, sizeof *queue, error);
    if (!queue) {
        return false;
    }
    int poor = 0;
    int rich = count;
    for (int i = 0; i < count; i++) {
        double density = fmax(fw_luminance(from->texels[i]) - level, 0) / total;
        float *entry = to->texels[i];
        entry[0] = (float)(density * fw_globe_solid_angle(from, i / from->width) * count);
        entry[1] = (float)i;
        entry[2] = (float)density;
        queue[entry[0] < 1 ? poor++ : --rich] = i;
    }
    for (int next = 0; next < rich && rich < count; next++) {
        float *taker = to->texels[queue[next]];
        float *giver = to->texels[queue[rich]];
        taker[1] = (float)queue[rich];
        giver[0] -= 1 - taker[0];
        rich += giver[0] < 1;
    }
    free(queue);
    return true;
}
