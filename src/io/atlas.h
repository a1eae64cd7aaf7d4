/** A volume's layers as the tiles of one image, row by row from the top left. */
#ifndef FW_IO_ATLAS_H
#define FW_IO_ATLAS_H

#include "io/volume_codec.h"

/** An image format that takes one channel, some rows at a time, from the top. */
typedef struct fw_atlas_image {
    /** Writes the header. Returns the format's state, which the stream's arena holds. */
    void *(*begin)(fw_volume_stream *stream, int width, int height, fw_error *error);
    /** The rows that complete the image end the file. */
    bool (*write_rows)(void *state, const float *stored, int count, fw_error *error);
} fw_atlas_image;

extern const fw_atlas_image fw_png_atlas_image, fw_exr_atlas_image;

extern const fw_volume_codec fw_png_atlas, fw_exr_atlas;

#endif
