#include "render/print.h"

#include "base/memory.h"
#include "data/image.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CHANNELS = 4 * FW_PASS_COUNT
};

/** Compositors take R, G, B and A as the picture, and what comes before a dot as a layer's name.
 *  Blender wants one letter after it. */
static const char *const channel_names[FW_PASS_COUNT][4] = {
    [FW_PASS_BEAUTY] = {"R", "G", "B", "A"},
    [FW_PASS_DEPTH] = {"depth.Z"},
    [FW_PASS_NORMAL] = {"normal.X", "normal.Y", "normal.Z"},
    [FW_PASS_ACCUMULATION] = {"accumulation.Y"},
    [FW_PASS_STEPS] = {"steps.Y"},
    [FW_PASS_ALBEDO] = {"albedo.R", "albedo.G", "albedo.B"},
    [FW_PASS_POSITION] = {"position.X", "position.Y", "position.Z"},
    [FW_PASS_MATERIAL_ID] = {"material_id.Y"},
};

int fw_print_image_channels(const fw_print *print, size_t index) {
    fw_pass pass = print->passes[index];
    return print->raw ? print->raw
                      : fw_pass_channels(pass) + (pass == FW_PASS_BEAUTY && print->alpha);
}

int fw_print_channels(const fw_print *print) {
    int channels = 0;
    for (size_t i = 0; i < print->count; i++) {
        channels += fw_print_image_channels(print, i);
    }
    return channels;
}

bool fw_print_is_colour(const fw_print *print) {
    return !print->raw && fw_pass_is_colour(print->passes[0]);
}

void fw_print_clear(fw_print *print) {
    for (size_t i = 0; i < FW_PASS_COUNT; i++) {
        fw_image_destroy(print->images[i]);
        print->images[i] = NULL;
    }
    fw_image_destroy(print->developed);
    print->developed = NULL;
}

bool fw_print_render(fw_print *print, fw_renderer *renderer, const fw_render_params *params,
                     fw_error *error) {
    fw_print_clear(print);
    return fw_renderer_render_passes(renderer, params, print->passes, print->count, print->images,
                                     error);
}

static fw_image *interleave(const fw_print *print, fw_error *error) {
    const fw_image *first = print->images[0];
    int channels = fw_print_channels(print);
    // fw_image_create() gives at most four channels.
    fw_image *all = fw_image_create(first->width * channels, first->height, 1, error);
    if (!all) {
        return NULL;
    }
    all->width = first->width;
    all->channels = channels;
    float *out = all->pixels;
    for (size_t pixel = 0; pixel < fw_image_pixel_count(all); pixel++) {
        for (size_t i = 0; i < print->count; i++) {
            size_t parts = (size_t)print->images[i]->channels;
            for (size_t part = 0; part < parts; part++) {
                *out++ = print->images[i]->pixels[pixel * parts + part];
            }
        }
    }
    return all;
}

const fw_image *fw_print_develop(fw_print *print, fw_error *error) {
    if (print->raw || (print->floats && print->count == 1)) {
        return print->images[0];
    }
    fw_image_destroy(print->developed);
    if (print->floats) {
        return print->developed = interleave(print, error);
    }
    fw_pass_range_include(&print->range, print->images[0], print->passes[0]);
    return print->developed = fw_look_display_part(&print->look, print->images[0], print->passes[0],
                                                   &print->range, error);
}

static bool write_bands(const fw_print *print, fw_image_bands bands, const char *path,
                        fw_error *error) {
    const char *names[MAX_CHANNELS] = {0};
    size_t named = 0;
    for (size_t i = 0; print->count > 1 && i < print->count; i++) {
        for (int part = 0; part < fw_print_image_channels(print, i); part++) {
            names[named++] = channel_names[print->passes[i]][part];
        }
    }
    bool beauty = !print->raw && print->passes[0] == FW_PASS_BEAUTY;
    bands.encoding = (fw_image_write_params){print->png_bits, fw_print_is_colour(print)};
    bands.dither = beauty && print->dither;
    bands.premultiplied = beauty;
    bands.channel_names = named ? names : NULL;
    return fw_image_write_bands(&bands, path, error);
}

typedef struct slices {
    const fw_image *whole;
    int rows;
    fw_image band;
} slices;

static const fw_image *next_slice(void *user, int y, fw_error *error) {
    (void)error;
    slices *cut = user;
    const fw_image *whole = cut->whole;
    cut->band = (fw_image){whole->width, FW_MIN(cut->rows, whole->height - y), whole->channels,
                           fw_image_at(whole, 0, y)};
    return &cut->band;
}

bool fw_print_write(fw_print *print, int rows, const char *path, fw_error *error) {
    slices cut = {fw_print_develop(print, error), .rows = rows};
    return cut.whole && write_bands(print,
                                    (fw_image_bands){cut.whole->width, cut.whole->height,
                                                     cut.whole->channels, next_slice, .user = &cut},
                                    path, error);
}

typedef struct share {
    const fw_progress *whole;
    const double *span;
} share;

static bool advance(void *user, double fraction, fw_error *error) {
    const share *part = user;
    return fw_progress_report(part->whole,
                              part->span[0] + fraction * (part->span[1] - part->span[0]), error);
}

bool fw_print_fill(fw_print *print, const fw_band_source *source, fw_band band,
                   const double span[2], fw_error *error) {
    share part = {&source->progress, span};
    band.rows = FW_MIN(band.rows, source->height - band.y);
    band.progress = (fw_progress){advance, &part};
    fw_print_clear(print);
    return source->fill(source->user, &band, print, error);
}

typedef struct stream {
    fw_print *print;
    const fw_band_source *source;
    int rows;
    double rows_done, rows_in_all;
} stream;

static bool fill_band(stream *bands, int y, bool trial, fw_error *error) {
    double from = bands->rows_done / bands->rows_in_all;
    bands->rows_done += FW_MIN(bands->rows, bands->source->height - y);
    return fw_print_fill(bands->print, bands->source, (fw_band){y, bands->rows, .trial = trial},
                         (const double[]){from, bands->rows_done / bands->rows_in_all}, error);
}

static const fw_image *next_band(void *user, int y, fw_error *error) {
    stream *bands = user;
    return fill_band(bands, y, false, error) ? fw_print_develop(bands->print, error) : NULL;
}

bool fw_print_stream(fw_print *print, const fw_band_source *source, int rows, const char *path,
                     fw_error *error) {
    // What is black and what is white in such a pass is only known once all of it has been seen.
    bool twice = !print->floats && !print->raw && rows < source->height &&
                 fw_pass_is_stretched(print->passes[0]);
    stream bands = {print, source, rows, 0, (1.0 + twice) * source->height};
    for (int y = 0; twice && y < source->height; y += rows) {
        if (!fill_band(&bands, y, true, error)) {
            return false;
        }
        fw_pass_range_include(&print->range, print->images[0], print->passes[0]);
    }
    const fw_image_bands whole = {.width = source->width,
                                  .height = source->height,
                                  .channels = fw_print_channels(print),
                                  .next = next_band,
                                  .user = &bands};
    return write_bands(print, whole, path, error);
}
