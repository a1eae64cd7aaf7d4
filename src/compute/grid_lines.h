/** The lines of a grid along one axis, taken a batch at a time. In a batch they lie end to end. */
#ifndef FW_COMPUTE_GRID_LINES_H
#define FW_COMPUTE_GRID_LINES_H

#include "compute/distance_transform.h"

typedef struct fw_grid_lines {
    float *squares;
    bool wrap;
    size_t count, length;
    size_t stride; /**< In the grid, from one texel of a line to the next. */
    size_t batch;  /**< Lines in a full batch. */
} fw_grid_lines;

/** A batch has at most `batch_texels`, or else one line. */
fw_grid_lines fw_grid_lines_along(const fw_distance_grid *grid, int axis, size_t batch_texels);

/** The batch that starts at line `first`: in the grid itself if it lies so there, or else copied to
 *  `staging`, which has room for a full batch. */
float *fw_grid_lines_take(const fw_grid_lines *along, size_t first, float *staging);

/** Ends what fw_grid_lines_take() began, so that the grid has the batch's new values. */
void fw_grid_lines_return(const fw_grid_lines *along, size_t first, float *staging);

#endif
