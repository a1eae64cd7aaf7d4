/** The outlines of text, through FreeType. */
#ifndef FW_IO_FONT_H
#define FW_IO_FONT_H

#include "data/outline.h"

typedef struct fw_typeset_params {
    const char *text;    /**< UTF-8. */
    const char *font;    /**< A file. Default: DejaVu Sans Bold. */
    double anchor;       /**< How much of each line lies left of x = 0: from 0 to 1. */
    double spacing;      /**< Added between letters, in ems. */
    double line_spacing; /**< Between baselines, in units of the font's own. */
} fw_typeset_params;

/** Adds the glyphs' rings, in ems, to be filled by the nonzero rule. y = 0 lies midway between the
 *  top of the first line's capitals and the last baseline. */
bool fw_typeset(fw_outline *outline, const fw_typeset_params *params, fw_error *error);

#endif
