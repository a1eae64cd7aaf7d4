/** Tables of points: written in a script, laid out in a grid, or read from a file. */
#include "script/columns.h"

#include "data/role.h"
#include "fieldwork/frames.h"
#include "points/attribute.h"
#include "points/reading.h"
#include "script/budget.h"
#include "script/call_site.h"
#include "script/functions.h"
#include "script/keys.h"

#include <math.h>
#include <string.h>

typedef struct named_column {
    const char *name;
    const fw_attribute *values;
} named_column;

/** The position comes first, and the rest by their names. */
static size_t read_named_columns(fw_reader *reader, named_column **columns) {
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, 1) || fw_last_index(lua, 1) > 0) {
        fw_reader_refuse(reader, NULL,
                         "its columns have no names; write position = {{x, y, z}, ...}");
    }
    size_t count = fw_push_sorted_keys(lua, 1, true);
    int keys = lua_gettop(lua);
    *columns = fw_reader_alloc(reader, count, sizeof **columns);
    lua_newtable(lua);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(lua, keys, (lua_Integer)i + 1) != LUA_TSTRING) {
            fw_reader_refuse(reader, NULL, "a key is %s; give names", fw_script_describe(lua, -1));
        }
        const char *name = fw_check_text(lua, -1, "points", "a name");
        lua_rawget(lua, 1);
        const fw_columns *read = fw_check_columns(lua, -1, "points", name);
        if (read->count != 1) {
            fw_reader_refuse(reader, name, "%s is a group's column; merge the group first", name);
        }
        lua_rawseti(lua, keys + 1, (lua_Integer)i + 1);
        size_t place = strcmp(name, "position") == 0 ? 0 : i;
        memmove(&(*columns)[place + 1], &(*columns)[place], (i - place) * sizeof **columns);
        (*columns)[place] = (named_column){name, read->at[0]};
    }
    return count;
}

static int make_points(lua_State *lua) {
    bool counted = lua_type(lua, 1) == LUA_TNUMBER;
    lua_Integer given = counted ? luaL_checkinteger(lua, 1) : 0;
    if (given < 0) {
        fw_script_raise(lua, "points: the count is %lld; give 0 or more", given);
    }
    if (counted) {
        lua_newtable(lua);
        lua_remove(lua, 1);
    }
    lua_settop(lua, 1);
    fw_reader reader = fw_reader_start(lua, "points");
    named_column *columns;
    size_t count = read_named_columns(&reader, &columns);
    size_t rows = counted || count == 0 ? (size_t)given : 1;
    for (size_t i = 0; !counted && i < count; i++) {
        size_t own = columns[i].values->rows;
        rows = rows == 1 ? own : own == 1 ? rows : FW_MAX(rows, own);
    }
    fw_group *held = fw_push_tables(lua, 1);
    fw_error error;
    fw_table *table = held->tables[0] = fw_table_create_for("points", rows, &error);
    if (!table) {
        fw_script_raise_in_call(lua, "points", NULL, &error);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = columns[i].name;
        if (fw_table_find(table, name) != FW_NO_COLUMN ||
            (strcmp(name, "colour") == 0 && fw_table_has(table, name))) {
            fw_reader_refuse(&reader, name, "%s is given twice; give it once", name);
        }
        fw_expect_cells(lua, (double)rows * (double)(fw_table_columns(table) + 1));
        if (!fw_table_set(table, name, columns[i].values, &error)) {
            fw_script_raise_in_call(lua, "points", name, &error);
        }
    }
    fw_finish_tables(lua, -1, false);
    return 1;
}

/** Settles now whether colours run to 255, so that a dark row means the same when it is alone. */
static void settle_white(fw_table *table) {
    size_t columns[3];
    if (!fw_role_find_three(table, FW_ROLE_RED, columns, NULL) ||
        fw_table_white(table, columns[0]) > 0) {
        return;
    }
    double highest = 0;
    for (int part = 0; part < 3; part++) {
        const double *values = fw_table_any_numbers(table, columns[part]);
        for (size_t row = 0; row < fw_table_rows(table); row++) {
            if (!values || !(values[row] >= 0) || values[row] != floor(values[row])) {
                return;
            }
            highest = fmax(highest, values[row]);
        }
    }
    for (int part = 0; highest >= 2 && highest <= UINT8_MAX && part < 3; part++) {
        fw_table_set_white(table, columns[part], UINT8_MAX);
    }
}

static int read_points(lua_State *lua) {
    lua_settop(lua, 2);
    fw_check_options(lua, 2, "read_points", (const char *[]){"up", "model", "altloc", NULL});
    fw_reader reader = fw_reader_start(lua, "read_points");
    fw_value choices[FW_READING_PARAMS + 1] = {0};
    fw_read_named(&reader, 2, fw_reading_params, choices);
    fw_reader_resolve(&reader, fw_reading_params, choices);
    fw_value path = fw_read_value(&reader, 1, &(fw_param){.name = "path", .type = FW_TYPE_PATH});
    if (fw_path_is_sequence(path.text)) {
        fw_reader_refuse(
            &reader, NULL,
            "%s is a sequence, and there is no time here; read it within `return function(time)`",
            path.text);
    }
    fw_error error;
    double began = fw_budget_begin_reading();
    fw_table *table = fw_points_read(fw_script_of(lua)->given.cache, path.text, choices,
                                     &fw_script_of(lua)->notes, &error);
    if (table) {
        settle_white(table);
    }
    fw_budget_end_reading(lua, began);
    fw_push_table(lua, table, "read_points", &error);
    return 1;
}

enum {
    COUNT,
    SIZE,
    SPACING,
    CENTRE
};

static const fw_param grid_params[] = {
    [COUNT] = {"count", FW_TYPE_VECTOR, .max = 1e15},
    [SIZE] = {"size", FW_TYPE_VECTOR, .max = 1e30},
    [SPACING] = {"spacing", FW_TYPE_VECTOR, .max = 1e30},
    [CENTRE] = {"center", FW_TYPE_VECTOR, {FW_TYPE_VECTOR, .vector = {0}}, -1e30, 1e30},
    {0},
};

/** Two numbers are x and z, since the ground is what people cover. */
static void lay_flat(lua_State *lua, fw_value *values, int which, double y) {
    if (fw_push_option(lua, 1, grid_params[which].name) && lua_istable(lua, -1) &&
        lua_rawlen(lua, -1) == 2) {
        values[which].vector[2] = values[which].vector[1];
        values[which].vector[1] = y;
    }
    lua_pop(lua, 1);
}

static int make_grid(lua_State *lua) {
    lua_settop(lua, 1);
    fw_check_options(lua, 1, "grid", (const char *[]){"count", "size", "spacing", "center", NULL});
    fw_reader reader = fw_reader_start(lua, "grid");
    fw_value values[FW_COUNT_OF(grid_params)] = {0};
    fw_read_named(&reader, 1, grid_params, values);
    fw_reader_resolve(&reader, grid_params, values);
    lay_flat(lua, values, COUNT, 1);
    lay_flat(lua, values, SIZE, 0);
    lay_flat(lua, values, SPACING, 1);
    bool counted = values[COUNT].type != FW_TYPE_NONE;
    bool sized = values[SIZE].type != FW_TYPE_NONE;
    if (counted == sized && (!counted || values[SPACING].type)) {
        fw_reader_refuse(&reader, NULL,
                         "give count or size, and at most two of count, size and spacing");
    }
    size_t counts[3];
    double spacing[3];
    double total = 1;
    for (int axis = 0; axis < 3; axis++) {
        double size = values[SIZE].vector[axis];
        spacing[axis] = values[SPACING].type ? values[SPACING].vector[axis] : 1;
        // A size that is a whole number of steps keeps its last one, however the division rounds.
        double count = counted     ? values[COUNT].vector[axis]
                       : size == 0 ? 1
                                   : floor(size / spacing[axis] * (1 + 1e-12)) + 1;
        if (count != floor(count)) {
            fw_reader_refuse(&reader, "count", "count has %g; give whole numbers", count);
        }
        spacing[axis] = counted && sized ? size / fmax(count - 1, 1) : spacing[axis];
        counts[axis] = (size_t)fmin(count, 1e15);
        total *= count;
    }
    fw_expect_cells(lua, total <= (double)FW_MAX_TABLE_ROWS ? 3 * total : 0);
    fw_error error;
    fw_push_table(lua, fw_table_grid(counts, spacing, values[CENTRE].vector, &error), "grid",
                  &error);
    return 1;
}

const fw_script_function fw_points_functions[] = {
    {{"points", "columns: table|integer, more?: table", "Points",
      "A table of points, from named columns such as `position`, `radius` and `colour`. Each is a "
      "list, a column, or one value for all. A number in front gives the count of rows."},
     make_points},
    {{"grid", "options: table", "Points",
      "A lattice of points about a `center`, from its `count` or its `size`, and its `spacing`. "
      "Two numbers are x and z."},
     make_grid},
    {{"read_points", "path: string, options?: table", "Points",
      "The table in a CSV, TSV, JSON, PLY, XYZ, PDB or VTK file. Options: `up`, `model` and "
      "`altloc`."},
     read_points},
    {{0}, NULL},
};
