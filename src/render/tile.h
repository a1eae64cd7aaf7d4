/** The passes that give one sample of each pixel in a tile. */
#ifndef FW_RENDER_TILE_H
#define FW_RENDER_TILE_H

#include "field/gpu_field.h"
#include "render/camera.h"

/** What the passes write, and later ones read. */
typedef enum fw_layer {
    FW_LAYER_MARCHED, /**< Depth in field space, steps, primitives evaluated, status. */
    FW_LAYER_NORMALS,
    FW_LAYER_SHADING_NORMALS,
    FW_LAYER_COLOURS,
    FW_LAYER_ACCUMULATED, /**< In field space. */
    FW_LAYER_SUN_MARCHED,
    FW_LAYER_SPARE, /**< Takes turns with a layer whose pass has to go on; then holds the beauty. */
    FW_LAYER_COUNT,
} fw_layer;

/** Textures for tiles up to one size, each made when first needed. Zero with a size set is empty.
 */
typedef struct fw_layers {
    fw_arena arena;
    int width, height;
    fw_texture *textures[FW_LAYER_COUNT];
    fw_buffer *progress;
} fw_layers;

/** One picture's settings, with every default filled in. */
typedef struct fw_view {
    fw_render_params params;
    fw_look look;
    fw_camera_axes axes;
    const fw_field *field;
    fw_gpu_field *gpu_field;
    fw_layers *layers;
    fw_seconds stage_start;
    size_t rays_given_up; /**< Counts those that passed the step limit. */
    size_t extra_passes;  /**< Counts those that went on from one that ran out of loops. */
} fw_view;

typedef struct fw_tile {
    int x, y, width, height;
    double offset[2]; /**< Where in each pixel the sample lies, from 0 to 1. */
} fw_tile;

/** Returns the texture whose first channels hold the view's pass; steps are in the second. */
fw_texture *fw_tile_render(fw_view *view, const fw_tile *tile, fw_error *error);

#endif
