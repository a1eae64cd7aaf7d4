/** A tile's samples, filtered and added up by shaders. On a card a sample takes less time to draw
 *  than to read back, so only the sums come to the host. */
#ifndef FW_RENDER_GPU_SUMS_H
#define FW_RENDER_GPU_SUMS_H

#include "render/tile.h"

/** `ceiling` is that of render/highlights.h, and is for the beauty alone. */
bool fw_gpu_sums_add(const fw_view *view, const fw_tile *tile, fw_layer layer, float ceiling,
                     fw_error *error);

bool fw_gpu_sums_read(const fw_view *view, const fw_tile *tile, fw_layer layer, float (*sums)[4],
                      fw_error *error);

#endif
