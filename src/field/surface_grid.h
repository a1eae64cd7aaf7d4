/** The lattice that a surface is extracted on. Extraction works in its coordinates, in which a cell
 *  has a side of one. */
#ifndef FW_FIELD_SURFACE_GRID_H
#define FW_FIELD_SURFACE_GRID_H

#include "fieldwork/surface.h"

typedef struct fw_surface_grid {
    double origin[3], cell; /**< In metres. */
    /** Points 1 to `last` are in the box. One more at each end counts as outside the solid. */
    int last[3];
    fw_box walls; /**< The box. */
    fw_box solid; /**< The field's own bounds. */
    bool open;
} fw_surface_grid;

bool fw_surface_grid_plan(const fw_field *field, const fw_extract_params *params,
                          fw_surface_grid *grid, fw_error *error);

static inline double fw_surface_grid_world(const fw_surface_grid *grid, int axis, double place) {
    return grid->origin[axis] + place * grid->cell;
}

#endif
