/** The pixels that layers and pictures of the ground are drawn on. */
#ifndef FW_BIOME_CANVAS_H
#define FW_BIOME_CANVAS_H

#include "biome/planting.h"

/** Pixels over the terrain. As in a GIS each sample is the middle of a cell, and `detail` pixels
 *  lie along that. */
typedef struct fw_canvas {
    double cell[2]; /**< The terrain's. */
    int detail;
    int first[2], size[2]; /**< In pixels. */
} fw_canvas;

/** Over the corners of the terrain's cells that the planting's region touches. */
fw_canvas fw_canvas_of(const fw_planting *planting, int detail);

/** The x or the z of a pixel, counted from the canvas's first. */
static inline double fw_canvas_place(const fw_canvas *canvas, int axis, int pixel) {
    return ((canvas->first[axis] + pixel + 0.5) / canvas->detail - 0.5) * canvas->cell[axis];
}

static inline size_t fw_canvas_pixels(const fw_canvas *canvas) {
    return (size_t)canvas->size[0] * (size_t)canvas->size[1];
}

/** Fills `values` with a mask at each pixel. */
bool fw_canvas_fill(const fw_mask_reader *reader, const fw_canvas *canvas, float *values,
                    fw_error *error);
bool fw_canvas_read(const fw_planting *planting, fw_mask *mask, const fw_canvas *canvas,
                    float *values, fw_error *error);

#endif
