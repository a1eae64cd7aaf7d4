#include "field/texture.h"

#include "base/colour.h"
#include "base/error.h"
#include "io/raster.h"

#include <math.h>

enum {
    WHITE = 1023,
    CURVE_STEPS = 65535, /**< Every value of 8 or 16 bits has an entry of its own. */
};

static uint32_t encode(double linear) {
    return (uint32_t)(sqrt(linear) * WHITE + 0.5);
}

/** NaN becomes zero. */
static double held_to_unit(double value) {
    return value > 0 ? FW_MIN(value, 1) : 0;
}

static bool fill_first_level(fw_raster *raster, bool is_colour, uint32_t *texels, fw_error *error) {
    size_t channels = (size_t)raster->channels;
    double *row =
        fw_arena_alloc(&raster->arena, (size_t)raster->width * channels, sizeof *row, error);
    uint16_t *curve = fw_arena_alloc(&raster->arena, CURVE_STEPS + 1, sizeof *curve, error);
    if (!row || !curve) {
        return false;
    }
    bool floats = raster->kind == FW_SAMPLE_FLOAT;
    double black = 0;
    double white = 1;
    if (!floats) {
        fw_raster_range(raster, &black, &white);
        for (int step = 0; step <= CURVE_STEPS; step++) {
            double value = (double)step / CURVE_STEPS;
            curve[step] = (uint16_t)encode(is_colour ? fw_linear_from_srgb(value) : value);
        }
    }
    for (int y = 0; y < raster->height; y++) {
        fw_raster_row(raster, y, row);
        for (size_t x = 0; x < (size_t)raster->width; x++, texels++) {
            for (size_t part = 0; part < 3; part++) {
                double sample = row[x * channels + (raster->colour ? part : 0)];
                double value = held_to_unit((sample - black) / (white - black));
                uint32_t bits = floats ? encode(value) : curve[(int)(value * CURVE_STEPS + 0.5)];
                *texels |= bits << 10 * part;
            }
        }
    }
    return true;
}

/** How much of texel `index` lies between two places. */
static float overlap(int index, float from, float to) {
    return FW_MIN((float)index + 1, to) - FW_MAX((float)index, from);
}

/** The mean, in linear light, over a box whose sides need not lie between texels. */
static uint32_t mean_within(const uint32_t *texels, const int size[2], const float low[2],
                            const float high[2]) {
    float sums[3] = {0};
    float area = 0;
    for (int y = (int)low[1]; y < size[1] && (float)y < high[1]; y++) {
        for (int x = (int)low[0]; x < size[0] && (float)x < high[0]; x++) {
            float weight = overlap(x, low[0], high[0]) * overlap(y, low[1], high[1]);
            uint32_t texel = texels[(size_t)y * (size_t)size[0] + (size_t)x];
            for (int part = 0; part < 3; part++) {
                float root = (float)(texel >> 10 * part & WHITE);
                sums[part] += weight * root * root;
            }
            area += weight;
        }
    }
    uint32_t mean = 0;
    for (int part = 0; part < 3; part++) {
        mean |= (uint32_t)(sqrtf(sums[part] / area) + 0.5F) << 10 * part;
    }
    return mean;
}

static int halved(int side) {
    return FW_MAX(side / 2, 1);
}

static void fill_other_levels(const fw_texture_image *image) {
    uint32_t *level = image->texels;
    int size[2] = {image->width, image->height};
    while (size[0] > 1 || size[1] > 1) {
        const int next[2] = {halved(size[0]), halved(size[1])};
        const float step[2] = {(float)size[0] / (float)next[0], (float)size[1] / (float)next[1]};
        uint32_t *first = level + (size_t)size[0] * (size_t)size[1];
        uint32_t *texel = first;
        for (int y = 0; y < next[1]; y++) {
            for (int x = 0; x < next[0]; x++) {
                const float low[2] = {(float)x * step[0], (float)y * step[1]};
                const float high[2] = {low[0] + step[0], low[1] + step[1]};
                *texel++ = mean_within(level, size, low, high);
            }
        }
        level = first;
        size[0] = next[0];
        size[1] = next[1];
    }
}

static size_t count_texels(int width, int height) {
    size_t count = 1;
    for (; width > 1 || height > 1; width = halved(width), height = halved(height)) {
        count += (size_t)width * (size_t)height;
    }
    return count;
}

const fw_texture_image *fw_texture_image_read(const char *path, bool is_colour, fw_arena *arena,
                                              fw_error *error) {
    fw_raster raster;
    bool read = fw_raster_read_within(&raster, path, FW_READS_IMAGE, FW_MAX_TEXTURE_SIDE, error);
    fw_texture_image *image = read ? fw_arena_alloc(arena, 1, sizeof *image, error) : NULL;
    if (image) {
        size_t count = count_texels(raster.width, raster.height);
        *image = (fw_texture_image){raster.width, raster.height,
                                    fw_arena_alloc(arena, count, sizeof(uint32_t), error), count};
    }
    read = image && image->texels && fill_first_level(&raster, is_colour, image->texels, error);
    fw_arena_clear(&raster.arena);
    if (!read) {
        return NULL;
    }
    fill_other_levels(image);
    return image;
}

const fw_texture_image *fw_texture_image_of_colours(const fw_image *colours, fw_arena *arena,
                                                    fw_error *error) {
    int stride = (FW_MAX(colours->width, colours->height) - 1) / FW_MAX_TEXTURE_SIDE + 1;
    int width = FW_MAX(colours->width / stride, 1);
    int height = FW_MAX(colours->height / stride, 1);
    size_t count = count_texels(width, height);
    fw_texture_image *image = fw_arena_alloc(arena, 1, sizeof *image, error);
    uint32_t *texel = image ? fw_arena_alloc(arena, count, sizeof *texel, error) : NULL;
    if (!texel) {
        return NULL;
    }
    *image = (fw_texture_image){width, height, texel, count};
    uint32_t curve[WHITE + 1];
    for (int step = 0; step <= WHITE; step++) {
        curve[step] = encode(fw_linear_from_srgb((double)step / WHITE));
    }
    for (int y = 0; y < height; y++) {
        const float *row =
            colours->pixels + (size_t)y * (size_t)stride * (size_t)colours->width * 3;
        for (size_t x = 0; x < (size_t)width; x++, texel++) {
            for (size_t part = 0; part < 3; part++) {
                double value = held_to_unit(row[x * (size_t)stride * 3 + part]);
                *texel |= curve[(int)(value * WHITE + 0.5)] << 10 * part;
            }
        }
    }
    fill_other_levels(image);
    return image;
}
