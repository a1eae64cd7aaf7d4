/** Signed distances from the voxels of a grid to triangles, on the host's threads. */
#ifndef FW_COMPUTE_TRIANGLE_VOLUME_H
#define FW_COMPUTE_TRIANGLE_VOLUME_H

#include "compute/triangle_tree.h"
#include "fieldwork/volume.h"

/** The most by which a distance is overstated, in voxels. */
#define FW_TRIANGLE_VOLUME_TOLERANCE 0.02

typedef struct fw_triangle_slab {
    const fw_triangle_tree *tree;
    const fw_triangle_tree *skin; /**< Optional: measured to in place of `tree`. */
    const fw_triangle_tree *more; /**< Optional: also measured to, but it encloses nothing. */
    /** Give distances the signs that the values already have, and not the winding number's. */
    bool keep_signs;
    const fw_grid *grid;
    int first_z, layers;
    float *values; /**< In metres. */
} fw_triangle_slab;

/** A voxel is inside if it is within the tree's bounds, and its winding number is over a half. */
void fw_triangle_slab_fill(const fw_triangle_slab *slab);

#endif
