/** Passes, as the eye can read them. */
#include "render/display.h"

#include "data/image.h"
#include "gpu/pass.h"
#include "render/look.h"
#include "render/tone_map.h"

#include <math.h>
#include <string.h>

/** The grey of the furthest hit, so that it stands out from a miss. */
#define FURTHEST_GREY 0.15F

bool fw_pass_is_stretched(fw_pass pass) {
    return !fw_pass_is_colour(pass) && pass != FW_PASS_NORMAL && pass != FW_PASS_MATERIAL_ID;
}

static bool is_zero(const float vector[3]) {
    return vector[0] == 0 && vector[1] == 0 && vector[2] == 0;
}

void fw_pass_range_include(fw_pass_range *range, const fw_image *image, fw_pass pass) {
    if (!fw_pass_is_stretched(pass) || image->channels != fw_pass_channels(pass)) {
        return;
    }
    size_t channels = (size_t)image->channels;
    for (size_t i = 0; i < fw_image_pixel_count(image); i++) {
        const float *pixel = image->pixels + i * channels;
        bool hit = channels == 3 ? !is_zero(pixel) : isfinite(*pixel);
        for (size_t part = 0; hit && part < channels; part++) {
            range->low[part] = range->any ? FW_MIN(range->low[part], pixel[part]) : pixel[part];
            range->high[part] = range->any ? FW_MAX(range->high[part], pixel[part]) : pixel[part];
        }
        range->any |= hit;
    }
}

/** Near is white, and a miss is black. */
static void map_depth(const fw_image *image, float nearest, float furthest, fw_image *mapped) {
    float scale = furthest > nearest ? (1 - FURTHEST_GREY) / (furthest - nearest) : 0;
    for (size_t i = 0; i < fw_image_pixel_count(image); i++) {
        float depth = image->pixels[i];
        mapped->pixels[i] = isfinite(depth) ? 1 - (depth - nearest) * scale : 0;
    }
}

/** -1..1 becomes 0..1, and a miss is black. */
static void map_normals(const fw_image *image, fw_image *mapped) {
    for (size_t i = 0; i < 3 * fw_image_pixel_count(image); i += 3) {
        const float *normal = image->pixels + i;
        for (size_t axis = 0; !is_zero(normal) && axis < 3; axis++) {
            mapped->pixels[i + axis] = 0.5F + 0.5F * normal[axis];
        }
    }
}

/** The greatest is white. */
static void map_amounts(const fw_image *image, float highest, fw_image *mapped) {
    for (size_t i = 0; highest > 0 && i < fw_image_pixel_count(image); i++) {
        mapped->pixels[i] = image->pixels[i] / highest;
    }
}

/** Each axis runs from black to white over the hits, and a miss is black. */
static void map_positions(const fw_image *image, const fw_pass_range *range, fw_image *mapped) {
    for (size_t i = 0; i < 3 * fw_image_pixel_count(image); i += 3) {
        const float *place = image->pixels + i;
        for (size_t axis = 0; !is_zero(place) && axis < 3; axis++) {
            float span = range->high[axis] - range->low[axis];
            mapped->pixels[i + axis] = span > 0 ? (place[axis] - range->low[axis]) / span : 0.5F;
        }
    }
}

/** Greys that are far apart for ids that are close, and a miss is black. */
static void map_ids(const fw_image *image, fw_image *mapped) {
    for (size_t i = 0; i < fw_image_pixel_count(image); i++) {
        double id = image->pixels[i];
        mapped->pixels[i] = id < 0 ? 0 : (float)(1 - (1 - FURTHEST_GREY) * fmod(id * 0.618034, 1));
    }
}

bool fw_pass_is_colour(fw_pass pass) {
    return pass == FW_PASS_BEAUTY || pass == FW_PASS_ALBEDO;
}

fw_image *fw_look_display(const fw_look *look, const fw_image *image, fw_pass pass,
                          fw_error *error) {
    fw_pass_range range = {0};
    fw_pass_range_include(&range, image, pass);
    return fw_look_display_part(look, image, pass, &range, error);
}

fw_image *fw_look_display_part(const fw_look *look, const fw_image *image, fw_pass pass,
                               const fw_pass_range *range, fw_error *error) {
    int channels = fw_pass_channels(pass);
    if (image->channels != channels && !(pass == FW_PASS_BEAUTY && image->channels == 4)) {
        fw_error_set(error, FW_ERROR_USAGE, "the image has %d channels; this pass has %d",
                     image->channels, channels);
        return NULL;
    }
    fw_image *mapped = fw_image_create(image->width, image->height, image->channels, error);
    if (!mapped) {
        return NULL;
    }
    if (pass == FW_PASS_BEAUTY) {
        const fw_look shown = look ? *look : (fw_look){0};
        fw_tone_map_apply(fw_look_tone_map(&shown), exp2f((float)shown.exposure), image, mapped);
    } else if (pass == FW_PASS_ALBEDO) {
        memcpy(mapped->pixels, image->pixels, fw_image_pixel_count(image) * 3 * sizeof(float));
    } else if (pass == FW_PASS_DEPTH) {
        map_depth(image, range->low[0], range->high[0], mapped);
    } else if (pass == FW_PASS_NORMAL) {
        map_normals(image, mapped);
    } else if (pass == FW_PASS_POSITION) {
        map_positions(image, range, mapped);
    } else if (pass == FW_PASS_MATERIAL_ID) {
        map_ids(image, mapped);
    } else {
        map_amounts(image, range->high[0], mapped);
    }
    return mapped;
}

fw_image *fw_pass_for_display(const fw_image *image, fw_pass pass, fw_error *error) {
    return fw_look_display(NULL, image, pass, error);
}

bool fw_pass_show(fw_gpu *gpu, const fw_image *display, fw_pass pass, int width, int height,
                  fw_error *error) {
    fw_arena arena = {0};
    fw_texture_params shape = {
        .width = display->width, .height = display->height, .texel = FW_TEXEL_RGBA32F};
    fw_texture *picture = fw_texture_create(gpu, &arena, &shape, error);
    fw_texel_block whole = {
        .width = display->width, .height = display->height, .channels = display->channels};
    const fw_binding bindings[] = {
        {"picture", .texture = picture},
        {"window_size", .value = {width, height}},
        {"grey", .value = {display->channels == 1}},
        {"linear_light", .value = {fw_pass_is_colour(pass)}},
        {0},
    };
    fw_gpu_pass show = {
        .shader = "render/show.frag", .bindings = bindings, .width = width, .height = height};
    bool shown = picture && fw_texture_write(picture, &whole, display->pixels, error) &&
                 fw_gpu_run(gpu, &show, error);
    fw_arena_clear(&arena);
    return shown;
}
