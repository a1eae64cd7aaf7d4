/** The part of a picture where a field can show. A software rasteriser skips no branch, so a pixel
 *  that sees nothing costs it a third as much as one that does, unless it is never drawn. */
#ifndef FW_RENDER_COVER_H
#define FW_RENDER_COVER_H

#include "render/view.h"

/** Every camera ray outside it misses. It may be empty, and its sides lie on multiples of four, so
 *  that a pixel has the same company in every region. */
fw_region fw_view_cover(const fw_view *view);

#endif
