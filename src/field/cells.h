/** An octree whose cells each hold a tree's formula, pruned to what matters there. The GPU gives
 * the range of each term in each cell, and the host shortens the formulas.
 *  shaders/field/tree/interpreted.glsl gives the layout. */
#ifndef FW_FIELD_CELLS_H
#define FW_FIELD_CELLS_H

#include "field/tape.h"

/** In place of a count. */
#define FW_CELL_BRANCH UINT32_MAX

typedef struct fw_cell_node {
    uint32_t first, count, height;
    float bound; /**< See Cell in shaders/field/tree/cell.glsl. */
} fw_cell_node;

/** Places are whole numbers of the finest cell. */
typedef struct fw_cells {
    fw_cell_node *nodes; /**< The nodes, then the shortcuts. */
    size_t node_count, capacity;
    fw_tape tape; /**< The whole formula, then those of the cells. */
    size_t whole_count;
    size_t whole_stack, cell_stack; /**< How deep a stack the whole needs, and any cell. */

    double size;   /**< Of the finest cell, in metres. */
    double margin; /**< How far outside a cell its formula still holds, in metres. */
    int origin[3]; /**< The place of field space's origin. */
    int height;    /**< Of the root. */

    size_t first_shortcut;
    int shortcut_height;
    int shortcut_corner[3], shortcut_size[3];
} fw_cells;

/** Unless it is `pruned`, the root is the only cell. The tree's GLSL must define the tape's calls,
 *  and its bindings give what they read. Clear `cells` afterwards, even on failure. */
bool fw_cells_build(fw_cells *cells, fw_tree *tree, bool pruned, fw_error *error);
void fw_cells_clear(fw_cells *cells);

#endif
