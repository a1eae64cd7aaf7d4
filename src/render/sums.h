/** A tile's samples, added up. */
#ifndef FW_RENDER_SUMS_H
#define FW_RENDER_SUMS_H

#include "render/tile.h"

typedef struct fw_sums {
    const fw_view *view;
    float ceiling;                      /**< See render/highlights.h. */
    bool on_gpu;                        /**< See render/gpu_sums.h. */
    float (*layers[FW_LAYER_COUNT])[4]; /**< Of those that the wanted passes need. */
    float (*read)[4];                   /**< Room for one sample, with statistics or several. */
    float (*shadowed)[4], (*unshadowed)[4], (*scratch)[4]; /**< For the filter. */
} fw_sums;

fw_layer fw_layer_of_pass(fw_pass pass);

/** For tiles of up to so many pixels. */
bool fw_sums_start(fw_sums *sums, const fw_view *view, size_t pixels, fw_arena *arena,
                   fw_error *error);

/** Adds the sample that the view's layers hold. `layers` is whole after the last. */
bool fw_sums_add(const fw_sums *sums, const fw_tile *tile, fw_error *error);

#endif
