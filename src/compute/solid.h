/** A mesh, repaired so that its winding number says what is inside. */
#ifndef FW_COMPUTE_SOLID_H
#define FW_COMPUTE_SOLID_H

#include "compute/triangle_tree.h"
#include "data/patches.h"

typedef struct fw_solid {
    fw_patches patches;
    const fw_triangle_tree *tree; /**< Of `patches.mesh`. */
    /** Patches that were inside out, apart from those that were also wound both ways. */
    size_t turned_patches;
} fw_solid;

/** The arena owns the results. Fails if no face has any area; the message names no file. */
bool fw_solid_create(const fw_mesh *mesh, fw_arena *arena, fw_solid *solid, fw_error *error);

/** False if it is one patch, and a sample of its faces shows none that is buried. */
bool fw_solid_may_overlap(const fw_solid *solid);

/** Says what was repaired, and whether there are holes or overlaps, in lines that start with
 * `name`. */
void fw_solid_tell(const fw_solid *solid, const char *name, const fw_notes *notes);

#endif
