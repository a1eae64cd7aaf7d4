#include "render/gpu_sums.h"

static bool provide(const fw_view *view, fw_buffer **buffer, size_t texels_a_pixel,
                    fw_error *error) {
    fw_layers *layers = view->layers;
    if (!*buffer) {
        size_t texels = texels_a_pixel * (size_t)layers->width * (size_t)layers->height;
        *buffer = fw_buffer_create(view->gpu_field->gpu, &layers->arena, texels * sizeof(float[4]),
                                   NULL, error);
    }
    return *buffer != NULL;
}

bool fw_gpu_sums_add(const fw_view *view, const fw_tile *tile, fw_layer layer, float ceiling,
                     fw_error *error) {
    fw_layers *layers = view->layers;
    bool beauty = layer == FW_LAYER_BEAUTY;
    bool filtered = beauty && view->lighting.filtered;
    if (!provide(view, &layers->sums[layer], 1, error) ||
        (filtered && !provide(view, &layers->blurred, 2, error))) {
        return false;
    }
    const fw_binding bindings[] = {
        {"tile_size", .value = {tile->width, tile->height}},
        {"shadowed", .texture = layers->textures[FW_LAYER_SHADOWED]},
        {"unshadowed", .texture = layers->textures[FW_LAYER_UNSHADOWED]},
        {"blurred", .buffer = layers->blurred, .texel = FW_TEXEL_RGBA32F},
        {"layer", .texture = layers->textures[layer]},
        {"sums", .buffer = layers->sums[layer], .texel = FW_TEXEL_RGBA32F},
        {"first", .value = {tile->sample == view->params.first_sample}},
        {"counts_hits", .value = {layer == FW_LAYER_MARCHED}},
        {"keeps_id", .value = {layer == FW_LAYER_COLOURS}},
        {"ceiling", .value = {beauty ? ceiling : 0}},
        {0},
    };
    const fw_gpu_pass blur = {.shader = "render/blur_across.comp",
                              .bindings = bindings,
                              .invocations = {(size_t)tile->width, (size_t)tile->height}};
    fw_gpu_pass add = blur;
    add.shader = "render/add_sample.comp";
    add.prelude = filtered ? "#define FILTERED\n" : NULL;
    fw_gpu *gpu = view->gpu_field->gpu;
    return (!filtered || fw_gpu_run(gpu, &blur, error)) && fw_gpu_run(gpu, &add, error);
}

bool fw_gpu_sums_read(const fw_view *view, const fw_tile *tile, fw_layer layer, float (*sums)[4],
                      fw_error *error) {
    size_t bytes = fw_tile_pixels(tile) * sizeof *sums;
    return fw_buffer_read(view->layers->sums[layer], 0, bytes, sums, error);
}
