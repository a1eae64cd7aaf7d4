/** From a tile's sums to the pixels of each pass. */
#ifndef FW_RENDER_DEVELOP_H
#define FW_RENDER_DEVELOP_H

#include "render/sums.h"

/** Fills the `kept` part of each image that is not NULL. The sums are spent. */
void fw_develop(const fw_sums *sums, const fw_tile *tile, const fw_region *kept,
                fw_image *const images[FW_PASS_COUNT]);

#endif
