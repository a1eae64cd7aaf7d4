/** Attributes as plain arrays, for operators that work row by row. */
#ifndef FW_POINTS_PARTS_H
#define FW_POINTS_PARTS_H

#include "base/vector.h"
#include "points/attribute.h"

typedef struct fw_parts {
    const double *at[4];
} fw_parts;

/** As fw_table_get_as(). The values last as long as the arena. */
bool fw_parts_read(const fw_table *table, const char *name, fw_kind kind, fw_arena *arena,
                   fw_parts *parts, fw_error *error);

static inline fw_vec fw_parts_vector(const fw_parts *parts, size_t row) {
    return (fw_vec){{parts->at[0][row], parts->at[1][row], parts->at[2][row]}};
}

static inline void fw_parts_rotation(const fw_parts *parts, size_t row, double rotation[4]) {
    for (int part = 0; part < 4; part++) {
        rotation[part] = parts->at[part][row];
    }
}

/** Writes one row. Adding zero turns -0 into 0. */
static inline void fw_parts_write(double *const *parts, size_t row, const double *values,
                                  int count) {
    for (int part = 0; part < count; part++) {
        parts[part][row] = values[part] + 0.0;
    }
}

#endif
