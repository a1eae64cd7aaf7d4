/** The distance transform along one axis: each texel is the site of a parabola,
 *  square + (x - site)^2, and gets the lowest of those on its line. */
#ifndef FW_COMPUTE_LOWER_ENVELOPE_H
#define FW_COMPUTE_LOWER_ENVELOPE_H

#include "compute/grid_lines.h"

bool fw_lower_envelopes_on_gpu(fw_gpu *gpu, const fw_grid_lines *along, fw_error *error);
bool fw_lower_envelopes_on_threads(const fw_grid_lines *along, fw_error *error);

#endif
