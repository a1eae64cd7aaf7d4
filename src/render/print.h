/** A picture's passes, as one file holds them. */
#ifndef FW_RENDER_PRINT_H
#define FW_RENDER_PRINT_H

#include "fieldwork/film.h"
#include "render/display.h"

typedef struct fw_print {
    fw_pass passes[FW_PASS_COUNT];
    size_t count;
    int raw; /**< The channels of one image that is no pass, and is written as it is. Or zero. */
    bool floats; /**< The file holds true values. */
    bool alpha, dither;
    int png_bits;
    fw_look look; /**< Only for its exposure and tone map. */
    fw_pass_range range;
    fw_image *images[FW_PASS_COUNT]; /**< One band, or the whole picture. */
    fw_image *developed;
} fw_print;

int fw_print_image_channels(const fw_print *print, size_t index);
int fw_print_channels(const fw_print *print);

/** Whether what fw_print_develop() gives is linear light. */
bool fw_print_is_colour(const fw_print *print);

/** Replaces the images. */
bool fw_print_render(fw_print *print, fw_renderer *renderer, const fw_render_params *params,
                     fw_error *error);

/** The file's pixels for the images, which the print owns. They widen its range. */
const fw_image *fw_print_develop(fw_print *print, fw_error *error);

/** Writes images that are the whole picture. A PNG's bytes depend on the `rows` in each band. */
bool fw_print_write(fw_print *print, int rows, const char *path, fw_error *error);

typedef struct fw_band {
    int y, rows;
    bool trial; /**< It will be asked for again, so nothing is to be noted or counted. */
    fw_progress progress;
} fw_band;

/** A picture that is made a band at a time. */
typedef struct fw_band_source {
    int width, height;
    bool (*fill)(const void *user, const fw_band *band, fw_print *print, fw_error *error);
    const void *user;
    fw_progress progress;
} fw_band_source;

/** Replaces the images with a band. `span` is its share of the source's progress. */
bool fw_print_fill(fw_print *print, const fw_band_source *source, fw_band band,
                   const double span[2], fw_error *error);

/** Makes and writes the picture, `rows` at a time. */
bool fw_print_stream(fw_print *print, const fw_band_source *source, int rows, const char *path,
                     fw_error *error);

/** Destroys the images. */
void fw_print_clear(fw_print *print);

#endif
