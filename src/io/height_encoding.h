/** The ways in which a pixel's channels stand for a height. */
#ifndef FW_IO_HEIGHT_ENCODING_H
#define FW_IO_HEIGHT_ENCODING_H

#include "io/raster.h"

typedef struct fw_height_encoding {
    const char *name;  /**< As `encoding` gives it. */
    double weights[3]; /**< Of red, green and blue. */
    /** The weighted sum is a code, and metres are code * scale + offset. Zero for brightness. */
    double scale, offset;
} fw_height_encoding;

/** The encoding called `name`, if the raster can have it; or with no name, the one that its pixels
 *  show, of which `notes` hears. `row` has room for one row of samples. */
const fw_height_encoding *fw_height_encoding_choose(const fw_raster *raster, const char *name,
                                                    const char *path, double *row,
                                                    const fw_notes *notes, fw_error *error);

/** The weighted sum. That of a grey pixel is exactly its grey. */
static inline double fw_height_encoding_sum(const fw_height_encoding *encoding, const double *rgb) {
    const double *weights = encoding->weights;
    if (encoding->scale == 0 && rgb[0] == rgb[1] && rgb[1] == rgb[2]) {
        return rgb[0];
    }
    return weights[0] * rgb[0] + weights[1] * rgb[1] + weights[2] * rgb[2];
}

#endif
