/** One picture in the making. */
#ifndef FW_RENDER_VIEW_H
#define FW_RENDER_VIEW_H

#include "field/gpu_field.h"
#include "render/camera.h"

/** What the passes write, and later ones read. Lengths are in field space. */
typedef enum fw_layer {
    FW_LAYER_MARCHED, /**< Depth, steps, primitives evaluated, status. */
    FW_LAYER_NORMALS,
    FW_LAYER_SHADING_NORMALS,
    FW_LAYER_COLOURS,   /**< Then the material's id. */
    FW_LAYER_POSITIONS, /**< Then 1 for a hit. */
    FW_LAYER_ACCUMULATED,
    FW_LAYER_BEAUTY, /**< Light that needs no filter, then coverage. */
    /* See render/shadow_filter.h. */
    FW_LAYER_SHADOWED,
    FW_LAYER_UNSHADOWED,
    FW_LAYER_SPARE, /**< A copy of a layer whose pass has to go on. */
    FW_LAYER_COUNT,
} fw_layer;

/** Textures for tiles up to one size, each made when first needed. Zero with a size set is empty.
 */
typedef struct fw_layers {
    fw_arena arena;
    int width, height;
    fw_texture *textures[FW_LAYER_COUNT];
    fw_buffer *progress, *journal;
    fw_buffer *sums[FW_LAYER_COUNT], *blurred; /**< See render/gpu_sums.h. */
} fw_layers;

/** What shaders/render/light.frag needs. */
typedef struct fw_lighting {
    const char *defines;
    fw_buffer *stage, *environment, *reflectance;
    int journal_rays; /**< How many of a pixel's rays are kept from one pass to the next. */
    bool filtered;    /**< It writes shadows for the filter. */
} fw_lighting;

/** Its settings have every default filled in. */
typedef struct fw_view {
    fw_render_params params;
    unsigned wanted; /**< A bit for each fw_pass. */
    fw_look look;
    bool quick; /**< See fw_look_is_quick(). Otherwise the beauty has `lighting`. */
    fw_lighting lighting;
    fw_camera_axes axes;
    const fw_field *field;
    fw_gpu_field *gpu_field;
    fw_layers *layers;
    fw_seconds stage_start;
    size_t rays_given_up;   /**< Counts those that passed the step limit. */
    size_t paths_cut_short; /**< Counts those whose surfaces alone took all the loops. */
    size_t extra_passes;    /**< Counts those that went on from one that ran out of loops. */
} fw_view;

static inline bool fw_view_wants(const fw_view *view, fw_pass pass) {
    return view->wanted >> pass & 1;
}

/** The size of the detail that tolerances follow, in field space. */
double fw_view_feature_size(const fw_view *view);

#endif
