/** An outline as a 2D shape: a grid over the whole plane, whose cells each list the edges that can
 *  be nearest there. shaders/field/nodes/polygon.glsl reads it. */
#ifndef FW_FIELD_OUTLINE_GRID_H
#define FW_FIELD_OUTLINE_GRID_H

#include "data/outline.h"
#include "field/node.h"

/** Makes `field` the shape within `outline`, times `scale` and moved by `shift`. The rings must not
 *  cross, and must have the inside on their left. They may be simplified. */
bool fw_outline_place(fw_field *field, fw_outline *outline, double scale, const double shift[2],
                      fw_error *error);

#endif
