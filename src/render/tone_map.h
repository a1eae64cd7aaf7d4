/** Light of any strength, fitted to 0..1. */
#ifndef FW_RENDER_TONE_MAP_H
#define FW_RENDER_TONE_MAP_H

#include "fieldwork/render.h"

/** Fills `mapped`, which is the shape of `light`, and takes any alpha out of its colours. The
 * result is still linear light. What is negative or no number becomes black. */
void fw_tone_map_apply(fw_tone_map curve, float gain, const fw_image *light, fw_image *mapped);

#endif
