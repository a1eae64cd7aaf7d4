/** How a mesh's faces join up. A patch is what can be reached across edges that have just two
 *  faces, so that one way round for any of its faces settles the way round of them all. */
#ifndef FW_DATA_PATCHES_H
#define FW_DATA_PATCHES_H

#include "base/memory.h"
#include "fieldwork/mesh.h"

typedef struct fw_patch {
    size_t first, end; /**< Its triangles. */
    bool closed;
    bool mixed;   /**< Its faces were wound both ways, and now follow the greater area. */
    bool outward; /**< The volume that it holds is positive. */
    bool cancels; /**< It holds nothing, as it has each face both ways round. */
} fw_patch;

typedef struct fw_patches {
    /** Patch by patch, with no face that is repeated or has no area. It has the source's vertices,
     *  in order, and its colours. */
    fw_mesh *mesh;
    uint32_t *welds; /**< For each vertex, the first that lies in the same place. */
    fw_patch *items;
    size_t count;
    size_t repeated_faces, empty_faces, open_edges;
} fw_patches;

/** The arena owns the results. The source's positions are finite, and its indices in range. */
bool fw_patches_find(const fw_mesh *source, fw_arena *arena, fw_patches *patches, fw_error *error);

void fw_patch_turn_over(fw_mesh *mesh, fw_patch *patch);

#endif
