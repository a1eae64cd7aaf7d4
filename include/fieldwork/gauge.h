/** Queries for a program that asks again and again, as under a cursor. fw_query() prepares its
 * field at each call; a gauge keeps it ready. */
#ifndef FIELDWORK_GAUGE_H
#define FIELDWORK_GAUGE_H

#include "fieldwork/field.h"
#include "fieldwork/gpu.h"

typedef struct fw_gauge fw_gauge;

/** It becomes one more owner of `field`. */
FW_API fw_gauge *fw_gauge_create(fw_gpu *gpu, fw_field *field, fw_error *error);
FW_API void fw_gauge_destroy(fw_gauge *gauge);

/** What a field is at a point. */
typedef struct fw_reading {
    double position[3];
    double distance;  /**< As fw_query() gives it. */
    double normal[3]; /**< Of unit length. */
    /** How fast `distance` changes. It is 1 for a true distance, and less in a blend. Above 1 the
     *  field is steeper than it declares, and rays may pass through its surface. */
    double slope;
} fw_reading;

/** Fills in each reading from its `position`. One that is not finite, or is too far away for the
 *  GPU's numbers, gets NaN. `progress` may be NULL. */
FW_API bool fw_gauge_read(fw_gauge *gauge, fw_reading *readings, size_t count,
                          const fw_progress *progress, fw_error *error);

typedef struct fw_touch_params {
    double origin[3], direction[3]; /**< Of a ray. The direction has any length but zero. */
    double radius;                  /**< Of a ball to rest where it lands. Default: none. */
} fw_touch_params;

typedef struct fw_touch {
    bool hit;
    bool fits; /**< Nothing else enters the ball, whose centre is one radius along the normal. */
    fw_reading surface;
} fw_touch;

/** Follows a ray to the first surface, as FW_QUERY_RAY does. */
FW_API bool fw_gauge_touch(fw_gauge *gauge, const fw_touch_params *params, fw_touch *touch,
                           fw_error *error);

#endif
