/** What instances write around themselves. */
#ifndef FW_BIOME_STAMP_H
#define FW_BIOME_STAMP_H

#include "biome/canvas.h"

#include <math.h>

/** The stamp's strength at a distance from its middle, which is given squared. */
static inline double fw_stamp_fade(const fw_stamp *stamp, double squared, double radius) {
    if (squared >= radius * radius) {
        return 0;
    }
    double inward = 1 - sqrt(squared) / radius;
    double t = inward < stamp->blend ? inward / stamp->blend : 1;
    return stamp->strength * t * t * (3 - 2 * t);
}

/** Fills `cover` with how much of each pixel a stand's stamps hide, from 0 to 1. */
void fw_stamp_cover(const fw_stand *stand, const fw_stamp *stamp, const fw_canvas *canvas,
                    float *cover);

/** The terrain with every mound and hollow. The caller destroys it. */
fw_heightmap *fw_stamp_heights(const fw_planting *planting, fw_error *error);

/** The most that the ground can be raised, or with a `sign` of -1 lowered, in metres. */
double fw_stamp_most_change(const fw_biome *biome, double sign);

/** The layer "ground" at any detail. */
fw_image *fw_paint_ground(const fw_planting *planting, const fw_canvas *canvas, fw_error *error);

#endif
