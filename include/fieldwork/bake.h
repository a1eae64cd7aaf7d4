/** Distance textures. */
#ifndef FIELDWORK_BAKE_H
#define FIELDWORK_BAKE_H

#include "fieldwork/data.h"
#include "fieldwork/gpu.h"
#include "fieldwork/io.h"

#define FW_DEFAULT_RELIEF_RATIO 0.1

typedef struct fw_relief_params {
    double ratio; /**< Height of the relief over the image's longer side. Default 0.1. */
    bool depth;   /**< White is deep rather than high. */
    bool wrap;    /**< The image tiles. */
    fw_stats *stats;
} fw_relief_params;

/** Distance from the top plane to the relief, in units of its height: for each texel, the least
 *  sqrt(|delta uv|^2 + (ratio * depth)^2) / ratio over all texels, with uv in units of the longer
 *  side. `values` has one channel, from 0 to 1; a NaN is no part of the relief. The caller destroys
 *  the result. */
FW_API fw_image *fw_bake_relief(fw_gpu *gpu, const fw_image *values, const fw_relief_params *params,
                                fw_error *error);

/** Writes a result of fw_bake_relief() as EXR, TIFF or 16-bit PNG, and a sidecar that gives its
 *  size, its parameters and how to decode it. A failure never leaves a new image beside an old
 *  sidecar. */
FW_API bool fw_relief_write(const fw_image *relief, const char *path,
                            const fw_relief_params *params, fw_error *error);

#endif
