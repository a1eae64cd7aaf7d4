/** The triangles that a volume's distances are measured to. */
#ifndef FW_BAKE_VOLUME_SURFACE_H
#define FW_BAKE_VOLUME_SURFACE_H

#include "compute/triangle_tree.h"
#include "fieldwork/bake.h"

typedef struct fw_volume_surface {
    const fw_triangle_tree *tree; /**< NULL if there are none, or the field's own values serve. */
    const fw_triangle_tree *skin; /**< If some of a mesh is buried, the rest of it. */
    bool extracted;               /**< The field's thinnest parts may be missing. */
    bool encloses;                /**< The tree's winding number says what is inside. */
} fw_volume_surface;

/** A mesh's own triangles, or those extracted from any other field. The arena owns them. */
bool fw_volume_surface_find(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                            fw_arena *arena, fw_volume_surface *surface, fw_error *error);

#endif
