/** The passes that give one sample of each pixel in a tile. */
#ifndef FW_RENDER_TILE_H
#define FW_RENDER_TILE_H

#include "render/view.h"

enum {
    /** See shaders/render/journal.glsl. */
    FW_JOURNAL_HEADER = 3
};

typedef struct fw_tile {
    int x, y, width, height;
    int sample;
    double offset[2]; /**< Where in each pixel the sample lies, from 0 to 1. */
} fw_tile;

static inline size_t fw_tile_pixels(const fw_tile *tile) {
    return (size_t)tile->width * (size_t)tile->height;
}

/** Where a pixel of the picture lies among the tile's. */
static inline size_t fw_tile_index(const fw_tile *tile, int x, int y) {
    return (size_t)(y - tile->y) * (size_t)tile->width + (size_t)(x - tile->x);
}

/** Fills the layers of every wanted pass but the beauty. */
bool fw_tile_march(fw_view *view, const fw_tile *tile, fw_error *error);

/** Then fills those of the beauty. */
bool fw_tile_shade(fw_view *view, const fw_tile *tile, fw_error *error);

bool fw_tile_read(const fw_view *view, const fw_tile *tile, fw_layer layer, float (*texels)[4],
                  fw_error *error);

#endif
