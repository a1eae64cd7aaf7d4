/** What an extraction lost: drops, sheets, bubbles and cracks that are thinner than its cells. */
#ifndef FW_BAKE_THIN_PARTS_H
#define FW_BAKE_THIN_PARTS_H

#include "compute/triangle_tree.h"
#include "field/query_probe.h"
#include "fieldwork/volume.h"

enum {
    /** The capacity that the probe needs. */
    FW_THIN_PARTS_BATCH = 1 << 15
};

typedef struct fw_thin_parts_params {
    fw_probe *probe;
    const fw_grid *grid;
    const fw_triangle_tree *extracted; /**< NULL if nothing was. */
    fw_stats *stats;
} fw_thin_parts_params;

/** Finds the points of the field's surface that are nearest to voxels, and that the extracted one
 *  does not come close to. `*points` holds them as triangles of no size, or is NULL if there are
 *  none. The arena owns it. */
bool fw_thin_parts_find(const fw_thin_parts_params *params, fw_arena *arena,
                        const fw_triangle_tree **points, fw_error *error);

#endif
