/** The signed distance from each texel of a mask to its edge. */
#ifndef FW_COMPUTE_EDGE_DISTANCE_H
#define FW_COMPUTE_EDGE_DISTANCE_H

#include "compute/contour.h"
#include "compute/distance_transform.h"

typedef struct fw_edge_distance_params {
    fw_distance_engine engine;
    fw_progress progress;
} fw_edge_distance_params;

/** In texels, negative inside. For a two-valued mask it is the distance to the nearest texel of the
 *  other kind, less a half; for any other, the distance to the contour. With no edge it is
 *  infinite. `gpu` may be NULL. The caller destroys the result. */
fw_image *fw_edge_distance(fw_gpu *gpu, const fw_contour *contour,
                           const fw_edge_distance_params *params, fw_error *error);

#endif
