#include "io/height_encoding.h"

#include "base/error.h"

#include <math.h>
#include <strings.h>

/** Brightness has the weights of Rec. 709. */
static const fw_height_encoding grey = {"grey", {0.2126, 0.7152, 0.0722}, 0, 0};
static const fw_height_encoding mapbox = {"mapbox", {65536, 256, 1}, 0.1, -10000};
static const fw_height_encoding terrarium = {"terrarium", {65536, 256, 1}, 1.0 / 256, -32768};

/** Bounds on the Earth's heights. Terrain-RGB's tiles leave out the sea floor. */
#define HIGHEST_METRES 9000.0
#define LOWEST_LAND_METRES (-1000.0)
#define LOWEST_SEA_METRES (-11500.0)

/** What the pixels show, leaving out those that are transparent or black. */
typedef struct survey {
    bool coloured;
    double lowest_code, highest_code;
    size_t red_steps; /**< Neighbours whose red differs by one. */
    size_t carries;   /**< Those where green falls as red rises, as the digits of a number do. */
} survey;

static survey survey_pixels(const fw_raster *raster, double *row) {
    survey seen = {.lowest_code = INFINITY, .highest_code = -INFINITY};
    for (int y = 0; y < raster->height; y++) {
        fw_raster_row(raster, y, row);
        const double *before = NULL;
        for (size_t x = 0; x < (size_t)raster->width; x++) {
            const double *pixel = row + x * (size_t)raster->channels;
            double code = fw_height_encoding_sum(&mapbox, pixel);
            if (!isfinite(code) || code == 0) {
                continue;
            }
            seen.coloured |= pixel[0] != pixel[1] || pixel[1] != pixel[2];
            if (raster->alpha && pixel[3] == 0) {
                continue;
            }
            seen.lowest_code = FW_MIN(seen.lowest_code, code);
            seen.highest_code = FW_MAX(seen.highest_code, code);
            if (before && fabs(pixel[0] - before[0]) == 1) {
                seen.red_steps++;
                seen.carries += (pixel[0] - before[0]) * (pixel[1] - before[1]) < 0;
            }
            before = pixel;
        }
    }
    return seen;
}

static bool shows(const survey *seen, const fw_height_encoding *encoding, double lowest_metres) {
    return seen->lowest_code <= seen->highest_code &&
           seen->lowest_code * encoding->scale + encoding->offset >= lowest_metres &&
           seen->highest_code * encoding->scale + encoding->offset <= HIGHEST_METRES &&
           4 * seen->carries >= 3 * seen->red_steps;
}

static bool can_hold_codes(const fw_raster *raster) {
    return raster->colour && raster->kind == FW_SAMPLE_UNSIGNED && raster->bits == 8;
}

static const fw_height_encoding *tell_from_pixels(const fw_raster *raster, const char *path,
                                                  double *row, const fw_notes *notes) {
    survey seen = raster->colour ? survey_pixels(raster, row) : (survey){0};
    if (!seen.coloured) {
        return &grey;
    }
    const fw_height_encoding *found = !can_hold_codes(raster)                       ? NULL
                                      : shows(&seen, &mapbox, LOWEST_LAND_METRES)   ? &mapbox
                                      : shows(&seen, &terrarium, LOWEST_SEA_METRES) ? &terrarium
                                                                                    : NULL;
    if (found) {
        fw_note(notes,
                "%s: its colours are read as %s heights (encoding=%s); if it is a plain "
                "picture, set -D encoding=grey",
                path, found == &mapbox ? "Terrain-RGB" : "Terrarium", found->name);
        return found;
    }
    fw_note(notes, "%s: it is in colour, and is read by brightness%s", path,
            can_hold_codes(raster)
                ? "; if its colours encode heights, set -D encoding=mapbox or terrarium"
                : "");
    return &grey;
}

const fw_height_encoding *fw_height_encoding_choose(const fw_raster *raster, const char *name,
                                                    const char *path, double *row,
                                                    const fw_notes *notes, fw_error *error) {
    if (!name || !*name) {
        return tell_from_pixels(raster, path, row, notes);
    }
    const fw_height_encoding *const all[] = {&grey, &mapbox, &terrarium};
    for (size_t i = 0; i < FW_COUNT_OF(all); i++) {
        if (strcasecmp(name, all[i]->name) != 0) {
            continue;
        }
        if (all[i] == &grey || can_hold_codes(raster)) {
            return all[i];
        }
        fw_error_set(error, FW_ERROR_INPUT,
                     "%s: encoding=%s needs 8-bit RGB, which this is not; leave the encoding out",
                     path, all[i]->name);
        return NULL;
    }
    fw_error_set(error, FW_ERROR_USAGE,
                 "there is no encoding called \"%s\"; give grey, mapbox or terrarium", name);
    return NULL;
}
