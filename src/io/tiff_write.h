/** The writing half of the TIFF format. */
#ifndef FW_IO_TIFF_WRITE_H
#define FW_IO_TIFF_WRITE_H

#include "io/output.h"

bool fw_tiff_write(const fw_image *image, const fw_image_write_params *params, fw_output *output,
                   fw_error *error);

#endif
