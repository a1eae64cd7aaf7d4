/** Light from every direction, as an equirectangular grid. Row 0 is overhead, and the middle column
 *  is north, -Z. */
#ifndef FW_RENDER_GLOBE_H
#define FW_RENDER_GLOBE_H

#include "base/vector.h"
#include "fieldwork/light.h"

typedef struct fw_globe {
    int width, height;
    float (*texels)[4];
} fw_globe;

static inline float *fw_globe_at(const fw_globe *globe, int x, int y) {
    return globe->texels[(size_t)y * (size_t)globe->width + (size_t)x];
}

static inline double fw_luminance(const float light[3]) {
    return 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2];
}

/** A unit vector, from radians clockwise from north and above the horizon. */
fw_vec fw_compass_direction(double azimuth, double elevation);

/** Through the middle of a texel. */
fw_vec fw_globe_direction(const fw_globe *globe, int x, int y);

/** The same for a whole row, with no sine for each texel. `level` has each column's direction on
 *  the horizon, which is the same for every row. */
void fw_globe_row_directions(const fw_globe *globe, const fw_vec *level, int y, fw_vec *directions);
void fw_globe_level_directions(const fw_globe *globe, fw_vec *level);

/** The steradians of each texel in a row. */
double fw_globe_solid_angle(const fw_globe *globe, int y);

/** Fills `to` with the mean of `from` over each of its texels. Any two sizes work. */
void fw_globe_resample(const fw_globe *from, const fw_globe *to);

/** Fills `to` with what a GGX lobe of width `alpha` reflects head on. At 1 that is the irradiance
 *  over pi. The two are at most 64 wide, and `from` is as wide as `to` or twice that. The
 *  first and last rows of `to` are the poles. */
void fw_globe_blur(const fw_globe *from, double alpha, const fw_globe *to);

/** Fills `to`, which is the size of `from`, for drawing texels by Walker's aliases: the chance of
 *  keeping a texel, its alias, and its density per steradian. Only light well above the mean is
 *  drawn, since a surface's own rays find the rest with less noise (Karlik et al., MIS
 * Compensation, 2019). With too little of that, `*has_peaks` is false and every density is zero. */
bool fw_globe_tabulate(const fw_globe *from, const fw_globe *to, bool *has_peaks, fw_error *error);

/** The panorama's light, less that of any sun in it, which is then `sun`. */
const fw_globe *fw_panorama_globe(const fw_panorama *panorama, const fw_light **sun);

#endif
