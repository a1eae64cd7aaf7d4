/** Gathers a picture, tile by tile and sample by sample. */
#ifndef FW_RENDER_FILM_H
#define FW_RENDER_FILM_H

#include "render/tile.h"

/** Fills `image`, which starts as zeros, with the view's pass in world units. */
bool fw_film_expose(fw_view *view, fw_image *image, fw_error *error);

#endif
