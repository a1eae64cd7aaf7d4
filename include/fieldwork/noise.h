/** Smooth random functions of position. Each is a pure function of its arguments, and
 *  shaders/field/noise.glsl has the same ones. */
#ifndef FIELDWORK_NOISE_H
#define FIELDWORK_NOISE_H

#include "fieldwork/param.h"

enum {
    FW_MAX_OCTAVES = 16
};

typedef enum fw_noise_kind {
    FW_NOISE_GRADIENT, /**< A random slope at each lattice point: rolling, with little grain. */
    FW_NOISE_VALUE,    /**< A random value at each lattice point: blockier, with more contrast. */
    FW_NOISE_CELLULAR, /**< The distance to the nearest of some random points: pits or scales. */
} fw_noise_kind;

/** Zero means default, as does a NULL pointer. fw_noise1() reads only the first three. */
typedef struct fw_noise_params {
    int octaves;        /**< Layers of finer and finer detail, up to FW_MAX_OCTAVES. Default 4. */
    double persistence; /**< Each octave's amplitude over that of the one before. Default 0.5. */
    uint32_t seed;
    fw_noise_kind kind;
    double lacunarity; /**< Each octave's frequency over that of the one before. Default 2. */
    bool ridged;       /**< Fold each octave's value v to 1 - 2 |v|, which makes sharp crests. */
    double warp;       /**< The most that more noise first moves the point along each axis. */
} fw_noise_params;

/** Smoothed lattice values at the integers, joined by half cosines. The octaves double in frequency
 *  and are not normalised, so by default it lies within 1.875 of zero. */
FW_API double fw_noise1(double x, const fw_noise_params *params);

/** From -1 to 1. The first octave's lattice is the integers. */
FW_API double fw_noise2(double x, double y, const fw_noise_params *params);
FW_API double fw_noise3(double x, double y, double z, const fw_noise_params *params);

/** A bound on the slope of the noise of 1, 2 or 3 dimensions. */
FW_API double fw_noise_slope(int dimensions, const fw_noise_params *params);

/** The declarations of what the noise of 1, 2 or 3 dimensions reads of fw_noise_params. */
FW_API const fw_param *fw_noise_declarations(int dimensions);

/** Checks `args` against those declarations, and fills `params` from them. */
FW_API bool fw_noise_resolve(int dimensions, const fw_arg *args, fw_noise_params *params,
                             fw_error *error);

#endif
