/** The inside of an attribute, and how its name maps to columns. */
#ifndef FW_POINTS_ATTRIBUTE_H
#define FW_POINTS_ATTRIBUTE_H

#include "base/memory.h"
#include "data/table.h"
#include "fieldwork/points.h"

struct fw_attribute {
    fw_kind kind;
    size_t rows;
    fw_cells *parts[4];
};

/** The kind of a scalar that is held in these cells. */
fw_kind fw_cells_kind(const fw_cells *cells);
fw_column_type fw_kind_column_type(fw_kind kind);
/** A float, or a vector of that many parts. */
fw_kind fw_kind_of_parts(int parts);

/** It shares the cells. */
fw_attribute *fw_attribute_of_cells(fw_kind kind, fw_cells *const *parts, fw_error *error);

/** A scalar, from cells that it takes over. NULL passes through. */
fw_attribute *fw_attribute_adopt(fw_cells *cells, fw_error *error);

/** Has an arena destroy it. NULL passes through. */
fw_attribute *fw_attribute_in(fw_arena *arena, fw_attribute *attribute, fw_error *error);
fw_table *fw_table_in(fw_arena *arena, fw_table *table, fw_error *error);

/** As fw_group_merge(), for tables that are in no group. */
fw_table *fw_table_merge_numbered(const fw_table *const *tables, size_t count,
                                  const char *index_name, fw_error *error);

/** The part that a letter of xyzw or rgba names, or -1. */
int fw_part_of_letter(char letter);

/** An attribute that every point has. */
typedef struct fw_point_attribute {
    const char *name;
    fw_kind kind;
    const char *columns[4];
    double fallback[4];
} fw_point_attribute;

/** NULL for any other name. */
const fw_point_attribute *fw_point_attribute_named(const char *name);

/** Finds a stored attribute, or a column, by its name. */
bool fw_table_locate(const fw_table *table, const char *name, fw_attribute_info *found);

/** The name of the column that holds a part. */
void fw_name_part(const char *name, fw_kind kind, int part, char column[FW_ATTRIBUTE_NAME_SIZE]);

/** Fails, listing the attributes that there are. */
bool fw_table_reject_name(const fw_table *table, const char *name, fw_error *error);

#endif
