/** Placement queries: where points stand in relation to any field. */
#ifndef FIELDWORK_QUERY_H
#define FIELDWORK_QUERY_H

#include "fieldwork/field.h"
#include "fieldwork/gpu.h"
#include "fieldwork/mesh.h"

typedef enum fw_query_op {
    FW_QUERY_DISTANCE, /**< Leave the point where it is. */
    FW_QUERY_PROJECT,  /**< Move it to the nearest surface. */
    FW_QUERY_DROP,     /**< Move it straight down onto the surface; from inside, straight up. */
    FW_QUERY_RAY,      /**< Move it along its `dx,dy,dz` to the first surface. */
} fw_query_op;

typedef struct fw_query_params {
    fw_query_op op;
    /** Measure and project to the nearest point of the surface, also for blends and warps, whose
     *  values understate. It costs an extraction of the surface. */
    bool exact;
    bool test_clearance; /**< Add the column `fits`. */
    double clearance;    /**< The radius of the ball that has to fit, in metres. */
    fw_stats *stats;
    fw_notes notes;
} fw_query_params;

/** Returns every row and column of `points`, with `distance,nx,ny,nz` added. The distance is that
 *  of the point as given, and the normal is taken where it ends. A move adds `hit`, and leaves a
 *  miss where it was. `fits` says whether a ball centred on the point is wholly outside; after a
 *  move, whether nothing else enters the ball that rests on the surface there. */
FW_API fw_table *fw_query(fw_gpu *gpu, const fw_field *field, const fw_table *points,
                          const fw_query_params *params, fw_error *error);

typedef struct fw_wrap_params {
    double offset; /**< How far above the surface the vertices end, in metres. */
    bool exact;    /**< As for a query. */
    fw_stats *stats;
    fw_notes notes;
} fw_wrap_params;

/** Projects each vertex onto the surface, and gives it the normal there. All else is kept. */
FW_API bool fw_mesh_shrink_wrap(fw_gpu *gpu, fw_mesh *mesh, const fw_field *field,
                                const fw_wrap_params *params, fw_error *error);

#endif
