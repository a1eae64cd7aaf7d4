#include "io/format.h"
#include "io/tiff_write.h"

const fw_format fw_tiff_format = {
    .extensions = ".tif .tiff", .write_image = fw_tiff_write, .holds_floats = true};
