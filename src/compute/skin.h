/** The part of a mesh that is truly surface, where its parts overlap or touch. */
#ifndef FW_COMPUTE_SKIN_H
#define FW_COMPUTE_SKIN_H

#include "compute/triangle_tree.h"

typedef struct fw_skin_params {
    const fw_triangle_tree *tree; /**< Its winding number says what is inside. */
    bool has_holes;
    double gap_metres; /**< Faces that are further apart than this never bury each other. */
    fw_notes notes;
} fw_skin_params;

/** Cuts the triangles where they cross, and keeps the pieces that have the outside in front of
 *  them. They enclose nothing, and serve only for distances. The arena owns `*skin`, which is NULL
 *  if nothing is buried, or, with a note, if the triangles cross too often. */
bool fw_skin_find(const fw_skin_params *params, fw_arena *arena, const fw_triangle_tree **skin,
                  fw_error *error);

#endif
