/** The exact Euclidean distance transform of a grid, with a start value at each texel. */
#ifndef FW_COMPUTE_DISTANCE_TRANSFORM_H
#define FW_COMPUTE_DISTANCE_TRANSFORM_H

#include "fieldwork/gpu.h"

typedef enum fw_distance_engine {
    FW_DISTANCE_FASTEST, /**< The shader where a card would repay the transfers. */
    FW_DISTANCE_SHADER,
    FW_DISTANCE_THREADS,
} fw_distance_engine;

typedef struct fw_distance_grid {
    /** Squared distances in texels, x fastest: from 0 to 1e34, or infinity where nothing starts. */
    float *squares;
    int size[3]; /**< Each up to 2^20. Zero means one. */
    bool wrap;   /**< The grid tiles. */
    fw_distance_engine engine;
    /** How much of the grid is worked on at once. It changes no result. Default: what suits the
     *  engine. */
    size_t batch_texels;
} fw_distance_grid;

/** Replaces each square with the least, over all texels, of that texel's square plus the square of
 *  the distance to it. Takes linear time, and errs by a few of float32's roundings of the result.
 *  With a NULL `gpu` it runs on threads. */
bool fw_distance_transform(fw_gpu *gpu, const fw_distance_grid *grid, fw_error *error);

/** The same over the texels of each line along one axis. */
bool fw_distance_transform_along(fw_gpu *gpu, const fw_distance_grid *grid, int axis,
                                 fw_error *error);

#endif
