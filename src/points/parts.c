#include "points/parts.h"

bool fw_parts_read(const fw_table *table, const char *name, fw_kind kind, fw_arena *arena,
                   fw_parts *parts, fw_error *error) {
    const fw_attribute *values =
        fw_attribute_in(arena, fw_table_get_as(table, name, kind, error), error);
    for (int part = 0; values && part < fw_kind_parts(kind); part++) {
        parts->at[part] = fw_attribute_values(values, part);
    }
    return values != NULL;
}
