/** An image or a grid of heights as its file holds it: the numbers in their own type, and what the
 *  file states about them. Each format fills one in; what it means is decided elsewhere, once. */
#ifndef FW_IO_RASTER_H
#define FW_IO_RASTER_H

#include "fieldwork/map.h"
#include "io/format.h"

#define FOOT_METRES 0.3048
#define SURVEY_FOOT_METRES (1200.0 / 3937)

typedef enum fw_sample_kind {
    FW_SAMPLE_UNSIGNED,
    FW_SAMPLE_SIGNED,
    FW_SAMPLE_FLOAT,
} fw_sample_kind;

struct fw_raster {
    fw_arena arena; /**< Owns the file's bytes and the samples. */

    int width, height, channels;
    bool colour; /**< The first three channels are red, green and blue. Otherwise the first is grey.
                  */
    bool alpha;  /**< The channel after those is opacity. */
    fw_sample_kind kind;
    int sample_bytes; /**< 1, 2, 4 or 8. */
    int bits;         /**< Those that an integer's range takes up. Default: all. */
    void *samples;    /**< In the host's byte order, with each pixel's channels together. */
    bool white_is_zero, bottom_first, right_first;

    bool real_heights;     /**< Metres are sample * scale + offset. True of all floats. */
    double scale, offset;  /**< Default 1 and 0. */
    double no_data;        /**< The sample that stands for none. Default NaN. */
    double cell_x, cell_z; /**< Metres, or zero if the file does not say. */
    fw_map_place place;    /**< Of the samples as fw_raster_row() gives them. */

    /** What the reader had to assume about the samples, the cell and the unit of height. */
    const char *sample_caveat, *cell_caveat, *height_caveat;
    /** A reader's error names no file. If it concerns a line, the reader puts that here. */
    size_t error_line;
    int most_side; /**< That the caller can use, or zero. */
};

/** Reads a file that has any of `uses`. The caller clears `raster->arena`, also on failure. */
bool fw_raster_read(fw_raster *raster, const char *path, unsigned uses, fw_error *error);

/** The same for a texture, which is refused from its header if a side is over `most_side`. */
bool fw_raster_read_within(fw_raster *raster, const char *path, unsigned uses, int most_side,
                           fw_error *error);

/** As fw_mask_read(), and gives the image's place on a map, unless `place` is NULL. */
fw_image *fw_mask_read_placed(const char *path, const fw_mask_read_params *params,
                              fw_channel *chosen, fw_map_place *place, fw_error *error);

/** Takes the size from a header, if it is within the limits. */
bool fw_raster_set_size(fw_raster *raster, int64_t width, int64_t height, fw_error *error);

/** Whether what is decoded at once, with the channels that are not kept, is within the limit. */
bool fw_raster_check_block(double samples, fw_error *error);

/** Makes room for the samples, once their size, channels and type are set. */
bool fw_raster_allocate(fw_raster *raster, fw_error *error);

/** Fails, with a decoder's own word for the `cause`. */
bool fw_raster_fail_damaged(const char *cause, fw_error *error);

size_t fw_raster_row_bytes(const fw_raster *raster);

/** The `width * channels` samples of a row, counted from the top, left to right. */
void fw_raster_row(const fw_raster *raster, int y, double *samples);

/** The samples that an integer format has for black and for white. */
void fw_raster_range(const fw_raster *raster, double *black, double *white);

/** Places a grid that has north up, by its north-west sample. */
void fw_raster_set_place(fw_raster *raster, double x, double y, double step_x, double step_y);

/** Takes `place` as that of the samples in the order of the file, which may have south or east
 *  first, and makes it that of fw_raster_row()'s. */
void fw_raster_turn_north_up(fw_raster *raster);

/** Scales the heights from a unit of so many `metres`. With zero, a map in feet has them in feet.
 */
void fw_raster_set_height_unit(fw_raster *raster, double metres);

/** Sets the cell from one in degrees, as it measures on the WGS 84 ellipsoid at `latitude`. */
void fw_raster_set_degrees(fw_raster *raster, double step_x, double step_y, double latitude);

/** Sets the cell of a grid whose file gives no unit, and whose middle is at (x, y). It is taken as
 *  metres unless both the step and the place look like degrees. */
void fw_raster_guess_cell(fw_raster *raster, double step_x, double step_y, double x, double y);

#endif
