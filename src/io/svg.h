/** What an SVG file paints. */
#ifndef FW_IO_SVG_H
#define FW_IO_SVG_H

#include "fieldwork/data.h"

/** How much of each texel is painted, over about four million texels that fit the drawing, with an
 *  empty border. White counts as paper, unless `keep_white` is set or there is nothing else. */
fw_image *fw_svg_coverage(const char *path, bool keep_white, fw_error *error);

#endif
