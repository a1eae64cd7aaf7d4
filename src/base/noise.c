/** shaders/field/noise.glsl must give the same values. */
#include "fieldwork/noise.h"

#include "base/memory.h"

#include <math.h>

/** Odd numbers that set the lattice's axes, and the seeds, far apart before they are mixed. */
static const uint32_t axis_keys[3] = {0x8DA6B343, 0xD8163841, 0xCB1AB31F};
#define SEED_KEY 0x9E3779B9U
#define OCTAVE_KEY 0x632BE5ABU

/** Each octave is turned and shifted from the one before, so that their lattices never line up. */
static const double octave_turns[2][3][3] = {
    {{0.8, -0.6, 0}, {0.6, 0.8, 0}},
    {{0.6, 0, 0.8}, {0.64, 0.6, -0.48}, {-0.48, 0.8, 0.36}},
};
static const double octave_shift[3] = {0.37, 0.61, 0.83};

/** The steepest that one octave can be, in 2 and 3 dimensions, whatever its random numbers. */
static const double steepest[][2] = {
    [FW_NOISE_GRADIENT] = {2.93, 3.23},
    [FW_NOISE_VALUE] = {3.75, 3.75},
    [FW_NOISE_CELLULAR] = {2, 2},
};

static fw_noise_params with_defaults(const fw_noise_params *given) {
    fw_noise_params params = given ? *given : (fw_noise_params){0};
    params.octaves = params.octaves > 0 ? FW_MIN(params.octaves, FW_MAX_OCTAVES) : 4;
    params.persistence = params.persistence > 0 ? params.persistence : 0.5;
    params.lacunarity = params.lacunarity > 0 ? params.lacunarity : 2;
    return params;
}

/** A whole number, wrapped to 32 bits. */
static uint32_t wrapped(double whole) {
    return (uint32_t)(int64_t)(fabs(whole) < 0x1p62 ? whole : 0);
}

static double line_value(uint32_t n) {
    n = (n << 13) ^ n;
    return 1 - ((n * (n * n * 15731 + 789221) + 1376312589) & 0x7fffffff) * 0x1p-30;
}

static double smoothed_line_value(uint32_t n) {
    return 0.25 * line_value(n - 1) + 0.5 * line_value(n) + 0.25 * line_value(n + 1);
}

double fw_noise1(double x, const fw_noise_params *params) {
    fw_noise_params how = with_defaults(params);
    double sum = 0;
    double amplitude = 1;
    for (int octave = 0; octave < how.octaves; octave++) {
        uint32_t n = wrapped(floor(x)) + how.seed * SEED_KEY;
        double share = (1 - cos(M_PI * (x - floor(x)))) / 2;
        sum +=
            amplitude * ((1 - share) * smoothed_line_value(n) + share * smoothed_line_value(n + 1));
        amplitude *= how.persistence;
        x *= 2;
    }
    return sum;
}

static uint32_t mixed(uint32_t key) {
    key = (key ^ key >> 16) * 0x7FEB352D;
    key = (key ^ key >> 15) * 0x846CA68B;
    return key ^ key >> 16;
}

/** One of three numbers in a hash, within 1 of zero and never zero. */
static double part_of(uint32_t hash, int axis) {
    return ((hash >> 10 * axis & 1023) - 511.5) / 512;
}

/** A point's place in the lattice. */
typedef struct place {
    int dimensions;
    uint32_t key; /**< Of its cell's lowest corner. */
    double within[3];
} place;

/** What the corners of the cell say, weighted by a quintic that is flat at both ends. */
static inline double blend_corners(const place *at, bool sloped) {
    double fades[3];
    for (int axis = 0; axis < at->dimensions; axis++) {
        double t = at->within[axis];
        fades[axis] = t * t * t * (t * (6 * t - 15) + 10);
    }
    double sum = 0;
    for (int corner = 0; corner < 1 << at->dimensions; corner++) {
        uint32_t key = at->key;
        double weight = 1;
        for (int axis = 0; axis < at->dimensions; axis++) {
            key += corner >> axis & 1 ? axis_keys[axis] : 0;
            weight *= corner >> axis & 1 ? fades[axis] : 1 - fades[axis];
        }
        uint32_t hash = mixed(key);
        double rise = 0;
        double squared = 0;
        for (int axis = 0; axis < at->dimensions; axis++) {
            double part = part_of(hash, axis);
            rise += part * (at->within[axis] - (corner >> axis & 1));
            squared += part * part;
        }
        // Unit slopes reach at most half the cell's diagonal.
        sum += weight * (sloped ? 2 * rise / sqrt(squared * at->dimensions) : part_of(hash, 0));
    }
    return sum;
}

/** Each cell has one point. Those beyond the neighbours are over 1 away, where the value stops. */
static inline double nearest_point(const place *at) {
    double nearest = 1;
    for (int cell = 0; cell < (at->dimensions == 2 ? 9 : 27); cell++) {
        const int steps[3] = {cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
        uint32_t key = at->key;
        for (int axis = 0; axis < at->dimensions; axis++) {
            key += (uint32_t)steps[axis] * axis_keys[axis];
        }
        uint32_t hash = mixed(key);
        double squared = 0;
        for (int axis = 0; axis < at->dimensions; axis++) {
            double gap = steps[axis] + 0.5 + 0.5 * part_of(hash, axis) - at->within[axis];
            squared += gap * gap;
        }
        nearest = FW_MIN(nearest, squared);
    }
    return 2 * sqrt(nearest) - 1;
}

static inline double one_octave(int dimensions, const double p[3], const fw_noise_params *how,
                                int octave) {
    place at = {dimensions, mixed(how->seed * SEED_KEY + (uint32_t)octave * OCTAVE_KEY), {0}};
    for (int axis = 0; axis < dimensions; axis++) {
        at.key += wrapped(floor(p[axis])) * axis_keys[axis];
        at.within[axis] = p[axis] - floor(p[axis]);
    }
    return how->kind == FW_NOISE_CELLULAR ? nearest_point(&at)
                                          : blend_corners(&at, how->kind == FW_NOISE_GRADIENT);
}

static inline double sum_octaves(int dimensions, const double start[3],
                                 const fw_noise_params *params) {
    fw_noise_params how = with_defaults(params);
    double p[3] = {start[0], start[1], start[2]};
    for (int axis = 0; axis < dimensions && how.warp != 0; axis++) {
        p[axis] += how.warp * one_octave(dimensions, start, &how, -1 - axis);
    }
    double sum = 0;
    double amplitudes = 0;
    double amplitude = 1;
    for (int octave = 0; octave < how.octaves; octave++) {
        double value = one_octave(dimensions, p, &how, octave);
        sum += amplitude * (how.ridged ? 1 - 2 * fabs(value) : value);
        amplitudes += amplitude;
        amplitude *= how.persistence;
        const double before[3] = {p[0], p[1], p[2]};
        for (int axis = 0; axis < dimensions; axis++) {
            const double *row = octave_turns[dimensions - 2][axis];
            p[axis] =
                how.lacunarity * (row[0] * before[0] + row[1] * before[1] + row[2] * before[2]) +
                octave_shift[axis];
        }
    }
    return sum / amplitudes;
}

double fw_noise2(double x, double y, const fw_noise_params *params) {
    return sum_octaves(2, (const double[3]){x, y, 0}, params);
}

double fw_noise3(double x, double y, double z, const fw_noise_params *params) {
    return sum_octaves(3, (const double[3]){x, y, z}, params);
}

double fw_noise_slope(int dimensions, const fw_noise_params *params) {
    fw_noise_params how = with_defaults(params);
    double slopes = 0;
    double amplitudes = 0;
    for (int octave = 0; octave < how.octaves; octave++) {
        slopes += pow(how.persistence * (dimensions == 1 ? 2 : how.lacunarity), octave);
        amplitudes += pow(how.persistence, octave);
    }
    if (dimensions == 1) {
        // Neighbours differ by at most 1.5 once they are smoothed.
        return 1.5 * M_PI / 2 * slopes;
    }
    double octave = steepest[how.kind][dimensions > 2];
    double warped = 1 + fabs(how.warp) * sqrt(dimensions) * octave;
    return octave * (how.ridged ? 2 : 1) * warped * slopes / amplitudes;
}
