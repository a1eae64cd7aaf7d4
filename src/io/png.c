#include "io/format.h"
#include "io/png_write.h"

const fw_format fw_png_format = {.extensions = ".png", .write_image = fw_png_write};
