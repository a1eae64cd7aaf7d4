#include "render/develop.h"

#include "data/image.h"
#include "render/highlights.h"

#include <math.h>
#include <string.h>

/** Depth and position are the means of the samples that hit. The normal is of unit length again. */
static void develop_row(const fw_view *view, fw_pass pass, float (*sums)[4], size_t width,
                        size_t channels, float *pixels) {
    const fw_gpu_field *field = view->gpu_field;
    float share = 1 / (float)view->params.samples;
    float unit = (float)field->unit;
    bool summed = view->params.samples > 1;
    if (channels == 3 && pass != FW_PASS_POSITION && !summed) {
        for (size_t x = 0; x < width; x++) {
            memcpy(pixels + 3 * x, sums[x], 3 * sizeof *pixels);
        }
        return;
    }
    for (size_t x = 0; x < width; x++, pixels += channels) {
        const float *sum = sums[x];
        float scale = share;
        switch (pass) {
        case FW_PASS_DEPTH:
            *pixels = sum[3] > 0 ? sum[0] / sum[3] * unit : INFINITY;
            continue;
        case FW_PASS_ACCUMULATION:
            *pixels = sum[0] * share * unit;
            continue;
        case FW_PASS_STEPS:
            *pixels = sum[1] * share;
            continue;
        case FW_PASS_MATERIAL_ID:
            *pixels = sum[3];
            continue;
        case FW_PASS_POSITION:
            for (int axis = 0; sum[3] > 0 && axis < 3; axis++) {
                pixels[axis] = (float)(field->origin[axis] + field->unit * sum[axis] / sum[3]);
            }
            continue;
        case FW_PASS_NORMAL:
            if (summed) {
                scale =
                    1 / sqrtf(fmaxf(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2], 1e-30F));
            }
            break;
        default:
            break;
        }
        pixels[0] = sum[0] * scale;
        pixels[1] = sum[1] * scale;
        pixels[2] = sum[2] * scale;
        if (channels == 4) {
            pixels[3] = sum[3] * scale;
        }
    }
}

void fw_develop(const fw_sums *sums, const fw_tile *tile, const fw_region *kept,
                fw_image *const images[FW_PASS_COUNT]) {
    const fw_view *view = sums->view;
    if (images[FW_PASS_BEAUTY] && sums->ceiling > 0) {
        fw_highlights_stretch(sums->layers[FW_LAYER_BEAUTY], fw_tile_pixels(tile), sums->ceiling,
                              view->params.alpha ? 0 : view->params.samples);
    }
    const fw_region *region = &view->params.region;
    for (fw_pass pass = 0; pass < FW_PASS_COUNT; pass++) {
        const fw_image *image = images[pass];
        for (int y = kept->y; image && y < kept->y + kept->height; y++) {
            develop_row(view, pass,
                        sums->layers[fw_layer_of_pass(pass)] + fw_tile_index(tile, kept->x, y),
                        (size_t)kept->width, (size_t)image->channels,
                        fw_image_at(image, kept->x - region->x, y - region->y));
        }
    }
}
