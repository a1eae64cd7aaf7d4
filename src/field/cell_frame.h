/** Where a tree's cells lie in space, and the grid that finds them quickly. */
#ifndef FW_FIELD_CELL_FRAME_H
#define FW_FIELD_CELL_FRAME_H

#include "field/cells.h"

/** Chooses the finest cell, and a root that holds the tree's reach and its band. */
void fw_cells_lay_out(fw_cells *cells, const fw_tree *tree);

/** How far outside a cell of this height its formula must hold, rounding aside. In metres. */
double fw_cell_margin(const fw_cells *cells, int height);

/** A cell's box with its margin, in metres from the origin. */
void fw_cell_box(const fw_cells *cells, const int corner[3], int height, float min[3],
                 float max[3]);

/** `subject` is in metres from the origin. */
bool fw_cells_add_shortcuts(fw_cells *cells, const fw_box *subject, fw_error *error);

#endif
