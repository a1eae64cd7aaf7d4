/** How far the parts of a field go between two moments, found by comparing their trees. */
#ifndef FW_PARTICLES_SHAPE_CHANGE_H
#define FW_PARTICLES_SHAPE_CHANGE_H

#include "base/vector.h"
#include "field/affine.h"
#include "fieldwork/field.h"

/** The furthest that any part goes. */
typedef struct fw_shape_change {
    double metres;
    double thicknesses; /**< Its own, along the way that it goes. */
} fw_shape_change;

/** `drift` is a motion of the whole, which is not counted. It sees the parts' boxes, so it is blind
 *  to a change within one, as of a `glsl` node's parameters. */
fw_shape_change fw_shape_change_between(const fw_field *from, const fw_field *to, fw_vec drift);

/** Where the map takes one axis. */
static inline fw_vec fw_affine_column(const fw_affine *map, int column) {
    return (fw_vec){{map->rows[0][column], map->rows[1][column], map->rows[2][column]}};
}

#endif
