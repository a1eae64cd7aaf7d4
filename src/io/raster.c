#include "io/raster.h"

#include "base/error.h"
#include "base/plain_locale.h"
#include "data/image.h"
#include "io/header_check.h"
#include "io/world_file.h"

#include <math.h>

/** A little over two arc minutes, the coarsest of the usual elevation grids. */
#define MAX_GUESSED_DEGREES 0.04

bool fw_raster_read(fw_raster *raster, const char *path, unsigned uses, fw_error *error) {
    return fw_raster_read_within(raster, path, uses, 0, error);
}

bool fw_raster_read_within(fw_raster *raster, const char *path, unsigned uses, int most_side,
                           fw_error *error) {
    *raster = (fw_raster){.channels = 1, .scale = 1, .no_data = NAN, .most_side = most_side};
    const fw_format *format = fw_format_find(path, uses, error);
    fw_source source;
    if (!format || !fw_header_check(path, format, FW_READS_IMAGE, error) ||
        !fw_source_read(&source, path, &raster->arena, error)) {
        return false;
    }
    locale_t locale = fw_locale_enter();
    bool read = format->read_raster(&source, raster, error);
    fw_locale_leave(locale);
    if (!read) {
        if (raster->error_line) {
            fw_error_prefix(error, "%s:%zu: ", path, raster->error_line);
        } else {
            fw_error_prefix(error, "%s: ", path);
        }
        return false;
    }
    raster->bits = raster->bits ? raster->bits : 8 * raster->sample_bytes;
    raster->real_heights |= raster->kind == FW_SAMPLE_FLOAT;
    locale = fw_locale_enter();
    read = uses != FW_READS_HEIGHTMAP || fw_world_file_apply(raster, path, error);
    fw_locale_leave(locale);
    return read;
}

bool fw_raster_set_size(fw_raster *raster, int64_t width, int64_t height, fw_error *error) {
    if (!fw_image_check_size(width, height, error)) {
        return false;
    }
    if (raster->most_side > 0 && FW_MAX(width, height) > raster->most_side) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it has %d by %d pixels, past a texture's limit of %d a side; scale it down",
                       (int)width, (int)height, raster->most_side);
    }
    raster->width = (int)width;
    raster->height = (int)height;
    return true;
}

bool fw_raster_check_block(double samples, fw_error *error) {
    return samples <= 4.0 * FW_MAX_IMAGE_PIXELS ||
           fw_fail(error, FW_ERROR_INPUT,
                   "a strip or a tile of it has %.3g samples, past the limit of %zu; export fewer "
                   "channels, or smaller tiles",
                   samples, 4 * FW_MAX_IMAGE_PIXELS);
}

bool fw_raster_fail_damaged(const char *cause, fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT, "it is cut off or damaged (%s); copy or export it again",
                   cause);
}

size_t fw_raster_row_bytes(const fw_raster *raster) {
    return (size_t)raster->width * (size_t)raster->channels * (size_t)raster->sample_bytes;
}

bool fw_raster_allocate(fw_raster *raster, fw_error *error) {
    raster->samples =
        fw_arena_alloc(&raster->arena, (size_t)raster->height, fw_raster_row_bytes(raster), error);
    return raster->samples != NULL;
}

/** IEEE 754 binary16. */
static double from_half(uint16_t bits) {
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double size = exponent == 0   ? ldexp(fraction, -24)
                  : exponent < 31 ? ldexp(fraction + 1024, exponent - 25)
                  : fraction      ? NAN
                                  : INFINITY;
    return bits >> 15 ? -size : size;
}

static void widen(const fw_raster *raster, const void *row, size_t count, double *samples) {
#define WIDEN_IF(sample_kind, type, convert)                                                       \
    if (raster->kind == (sample_kind) && raster->sample_bytes == sizeof(type)) {                   \
        for (size_t i = 0; i < count; i++) {                                                       \
            samples[i] = convert(((const type *)row)[i]);                                          \
        }                                                                                          \
    }
    WIDEN_IF(FW_SAMPLE_UNSIGNED, uint8_t, (double))
    WIDEN_IF(FW_SAMPLE_UNSIGNED, uint16_t, (double))
    WIDEN_IF(FW_SAMPLE_UNSIGNED, uint32_t, (double))
    WIDEN_IF(FW_SAMPLE_UNSIGNED, uint64_t, (double))
    WIDEN_IF(FW_SAMPLE_SIGNED, int8_t, (double))
    WIDEN_IF(FW_SAMPLE_SIGNED, int16_t, (double))
    WIDEN_IF(FW_SAMPLE_SIGNED, int32_t, (double))
    WIDEN_IF(FW_SAMPLE_SIGNED, int64_t, (double))
    WIDEN_IF(FW_SAMPLE_FLOAT, uint16_t, from_half)
    WIDEN_IF(FW_SAMPLE_FLOAT, float, (double))
    WIDEN_IF(FW_SAMPLE_FLOAT, double, (double))
#undef WIDEN_IF
}

void fw_raster_row(const fw_raster *raster, int y, double *samples) {
    size_t stored_y = (size_t)(raster->bottom_first ? raster->height - 1 - y : y);
    size_t channels = (size_t)raster->channels;
    size_t count = (size_t)raster->width * channels;
    widen(raster, (const char *)raster->samples + stored_y * fw_raster_row_bytes(raster), count,
          samples);
    for (size_t left = 0, right = count - channels; raster->right_first && left < right;
         left += channels, right -= channels) {
        for (size_t channel = 0; channel < channels; channel++) {
            double held = samples[left + channel];
            samples[left + channel] = samples[right + channel];
            samples[right + channel] = held;
        }
    }
}

void fw_raster_range(const fw_raster *raster, double *black, double *white) {
    double lowest = raster->kind == FW_SAMPLE_SIGNED ? -ldexp(1, raster->bits - 1) : 0;
    double highest = lowest + ldexp(1, raster->bits) - 1;
    *black = raster->white_is_zero ? highest : lowest;
    *white = raster->white_is_zero ? lowest : highest;
}

void fw_raster_set_place(fw_raster *raster, double x, double y, double step_x, double step_y) {
    fw_map_place *place = &raster->place;
    place->known = isfinite(x + y + step_x + step_y);
    place->x[0] = step_x;
    place->x[2] = x;
    place->y[1] = -step_y;
    place->y[2] = y;
}

void fw_raster_turn_north_up(fw_raster *raster) {
    fw_map_place *place = &raster->place;
    raster->right_first = place->x[0] < 0;
    raster->bottom_first = place->y[1] > 0;
    double first[2] = {raster->right_first ? raster->width - 1 : 0,
                       raster->bottom_first ? raster->height - 1 : 0};
    fw_map_from_sample(place, first);
    for (int axis = 0; axis < 2; axis++) {
        double *steps = axis == 0 ? place->x : place->y;
        steps[0] = raster->right_first ? -steps[0] : steps[0];
        steps[1] = raster->bottom_first ? -steps[1] : steps[1];
        steps[2] = first[axis];
    }
    double area = place->x[0] * place->y[1] - place->x[1] * place->y[0];
    place->known = isnormal(area) && isfinite(place->x[2] + place->y[2]);
    if (place->x[1] != 0 || place->y[0] != 0) {
        raster->sample_caveat = "its grid is turned on the map, so row 0 is not due north";
    }
}

void fw_raster_set_height_unit(fw_raster *raster, double metres) {
    double across = raster->place.metres_per_unit;
    // This takes in the survey foot, which is two millionths longer.
    if (metres == 0 && fabs(across - FOOT_METRES) < 1e-5) {
        metres = across;
        raster->height_caveat =
            "it gives no unit for its heights, which are taken as feet, like its map";
    }
    if (metres > 0) {
        raster->real_heights = true;
        raster->scale *= metres;
        raster->offset *= metres;
        raster->place.metres_per_height = metres;
    }
}

void fw_raster_set_degrees(fw_raster *raster, double step_x, double step_y, double latitude) {
    double metres[2];
    fw_map_degree_metres(latitude, metres);
    raster->cell_x = step_x * metres[0];
    raster->cell_z = step_y * metres[1];
    raster->place.degrees_per_unit = 1;
}

void fw_raster_guess_cell(fw_raster *raster, double step_x, double step_y, double x, double y) {
    // A model's or a scan's grid is also fine, but lies at the origin.
    bool at_origin = fabs(x) <= step_x * raster->width && fabs(y) <= step_y * raster->height;
    if (step_x < MAX_GUESSED_DEGREES && fabs(x) <= 360 && fabs(y) < 90 && !at_origin) {
        fw_raster_set_degrees(raster, step_x, step_y, y);
        raster->cell_caveat = "it gives no unit for its cell, which is taken as degrees";
    } else {
        raster->cell_x = step_x;
        raster->cell_z = step_y;
    }
}
