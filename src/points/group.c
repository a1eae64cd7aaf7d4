#include "points/attribute.h"

#include <stdlib.h>
#include <string.h>

fw_group *fw_group_create(size_t count, fw_error *error) {
    if (count > FW_MAX_GROUP_TABLES) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%zu tables are past a group's limit of %zu; keep them as rows of one table",
                     count, FW_MAX_GROUP_TABLES);
        return NULL;
    }
    fw_group *group = fw_alloc(1, sizeof *group, error);
    if (!group) {
        return NULL;
    }
    group->tables = fw_alloc(count, sizeof(fw_table *), error);
    group->names = fw_alloc(count, sizeof(char *), error);
    if (!group->tables || !group->names) {
        free(group->tables);
        free(group->names);
        free(group);
        return NULL;
    }
    group->count = count;
    return group;
}

bool fw_group_put(fw_group *group, size_t index, const fw_table *table, const char *name,
                  fw_error *error) {
    if (name) {
        group->names[index] = fw_alloc(strlen(name) + 1, 1, error);
        if (!group->names[index]) {
            return false;
        }
        memcpy(group->names[index], name, strlen(name) + 1);
    }
    group->tables[index] = fw_table_copy(table, error);
    return group->tables[index] != NULL;
}

void fw_group_destroy(fw_group *group) {
    if (!group) {
        return;
    }
    for (size_t i = 0; i < group->count; i++) {
        fw_table_destroy(group->tables[i]);
        free(group->names[i]);
    }
    free(group->tables);
    free(group->names);
    free(group);
}

fw_table *fw_table_merge_numbered(const fw_table *const *tables, size_t count,
                                  const char *index_name, fw_error *error) {
    fw_table *merged = fw_table_merge(tables, count, error);
    double *indices[4] = {0};
    if (merged && index_name &&
        !fw_table_set_new(merged, index_name, FW_KIND_INTEGER, indices, error)) {
        fw_table_destroy(merged);
        return NULL;
    }
    size_t row = 0;
    for (size_t i = 0; indices[0] && i < count; i++) {
        for (size_t end = row + fw_table_rows(tables[i]); row < end; row++) {
            indices[0][row] = (double)i;
        }
    }
    return merged;
}

fw_table *fw_group_merge(const fw_group *group, const char *index_name, fw_error *error) {
    const void *tables = group->tables;
    return fw_table_merge_numbered(tables, group->count, index_name, error);
}
