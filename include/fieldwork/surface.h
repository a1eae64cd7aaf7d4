/** The surface of any field, as triangles. */
#ifndef FIELDWORK_SURFACE_H
#define FIELDWORK_SURFACE_H

#include "fieldwork/field.h"
#include "fieldwork/gpu.h"
#include "fieldwork/mesh.h"

enum {
    FW_DEFAULT_EXTRACT_SIZE = 128,
    FW_MAX_EXTRACT_SIZE = 65536,
};

/** How to extract a surface. Time and memory follow its area in cells, not the box's volume. */
typedef struct fw_extract_params {
    fw_box bounds; /**< What to keep. Default: fw_field_subject(), padded by three cells. */
    int size;      /**< Cells along the longest side of the bounds. Default 128. */
    /** The side of a cell in metres, in place of `size`. Default bounds then grow to whole cells
     *  from the world's origin, so what stands still in a sequence keeps its vertices. */
    double cell;
    /** Where the bounds crop the solid, leave a hole and not a cap. The mesh then reaches a cell or
     *  so past them, and is all the field's own surface. */
    bool open;
    bool bare; /**< Leave out normals and colours. */
    fw_stats *stats;
    fw_progress progress;
} fw_extract_params;

/** The side of a cell that `params` come to, in metres. */
FW_API double fw_extract_cell(const fw_field *field, const fw_extract_params *params);

/** A manifold mesh that keeps sharp edges and corners, and is closed unless `open` is set. What is
 *  thinner than a cell may be lost. With no surface in the bounds, it has no triangles. The caller
 *  destroys it. */
FW_API fw_mesh *fw_field_extract(fw_gpu *gpu, const fw_field *field,
                                 const fw_extract_params *params, fw_error *error);

#endif
