/** The distance transform along one axis: each texel is the site of a parabola,
 *  square + (x - site)^2, and gets the lowest of those on its line. */
#ifndef FW_COMPUTE_LOWER_ENVELOPE_H
#define FW_COMPUTE_LOWER_ENVELOPE_H

#include "compute/grid_lines.h"

bool fw_lower_envelopes_on_gpu(fw_gpu *gpu, const fw_grid_lines *along, fw_error *error);
bool fw_lower_envelopes_on_threads(const fw_grid_lines *along, fw_error *error);

size_t fw_distance_grid_texels(const fw_distance_grid *grid);

/** Whether the shader is to be used, and the grid fits on the GPU at once, as the next two need. */
bool fw_distance_grid_goes_whole(const fw_gpu *gpu, const fw_distance_grid *grid);

/** Transforms along every axis. */
bool fw_whole_grid_on_gpu(fw_gpu *gpu, const fw_distance_grid *grid, fw_error *error);

/** Fills a 2D grid with what fw_edge_distance() gives for a two-valued mask. */
bool fw_two_valued_mask_on_gpu(fw_gpu *gpu, const fw_distance_grid *grid, const uint8_t *inside,
                               fw_error *error);

#endif
