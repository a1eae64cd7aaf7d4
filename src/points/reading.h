/** The choices that users have in reading a file of points, as an input or from a script. */
#ifndef FW_POINTS_READING_H
#define FW_POINTS_READING_H

#include "fieldwork/cache.h"
#include "fieldwork/data.h"
#include "fieldwork/param.h"

enum {
    FW_READING_UP,
    FW_READING_MODEL,
    FW_READING_ALTLOC,
    FW_READING_PARAMS,
};

extern const fw_param fw_reading_params[];

/** `values` has one for each parameter, with no type where it is not given. `cache` may be NULL. */
fw_table *fw_points_read(fw_cache *cache, const char *path, const fw_value *values,
                         const fw_notes *notes, fw_error *error);

#endif
