/** Tables, groups and columns as Lua values: what an operator needs to take and give them.
 *
 *  To add a method, name an fw_script_function "Points:NAME" or "Column:NAME". Groups get the
 *  methods of Points. Any other kind of value stands for a table, to `place` and `info`, if it has
 *  the metamethod `__tables`, which is given the value and the time and returns a table or group.
 */
#ifndef FW_SCRIPT_TABLES_H
#define FW_SCRIPT_TABLES_H

#include "fieldwork/points.h"
#include "script/objects.h"
#include "script/values.h"

#define FW_LUA_GROUP "a group of tables"
#define FW_LUA_COLUMN "a column"

/** A table or a group, borrowed for as long as its value stays on the stack. */
typedef struct fw_tables {
    const fw_table *const *at;
    size_t count;
    bool grouped;
    char *const *names; /**< NULL unless it is a group. */
} fw_tables;

/** Reads a table, a group or a list of them. A list is replaced, on the stack, by a group. */
bool fw_test_tables(lua_State *lua, int index, fw_tables *tables);

/** The same, or an error that says `FUNCTION: NAME is ...`. With no name it is a method's self. */
fw_tables fw_check_tables(lua_State *lua, int index, const char *function, const char *name);

/** Reads a table, or a group merged into one, which replaces it on the stack. */
const fw_table *fw_check_merged(lua_State *lua, int index, const char *function, const char *name);

/** Whether any of them has a row. */
bool fw_tables_have_rows(fw_tables tables);

/** Pushes a value that owns a group of empty places. Fill them, then call fw_finish_tables(). */
fw_group *fw_push_tables(lua_State *lua, size_t count);

/** Counts the memory of what fw_push_tables() put at `index`. Unless `grouped`, its one table then
 *  takes its place. */
void fw_finish_tables(lua_State *lua, int index, bool grouped);

/** Pushes a table, which Lua then owns. If it is NULL, raises `error` for `function`. */
void fw_push_table(lua_State *lua, fw_table *table, const char *function, const fw_error *error);

/** Makes `results[0]`, and for a filter `results[1]`, from one table. It must not call Lua. */
typedef bool fw_table_operator(void *user, const fw_table *table, size_t index, fw_table **results,
                               fw_error *error);

/** Pushes what an operator makes of each table: one or two tables, or as many groups. Each call
 *  counts against the limit of seconds as the reading of a file does. Returns `results`. */
int fw_map_tables(lua_State *lua, const char *function, fw_tables tables, int results,
                  fw_table_operator *apply, void *user);

/** Stops the script now if so many more cells would be past its limit of memory. */
void fw_expect_cells(lua_State *lua, double cells);
/** The same for the table that merging these would make. */
void fw_expect_merged_cells(lua_State *lua, fw_tables tables);

/** The values of one table, or of each table of a group. */
typedef struct fw_columns {
    size_t count;
    bool grouped;
    fw_attribute *at[];
} fw_columns;

/** Pushes a column with empty places. Fill them, then call fw_finish_columns(). */
fw_columns *fw_push_columns(lua_State *lua, size_t count, bool grouped);
void fw_finish_columns(lua_State *lua, const fw_columns *columns);

/** Item `index` of a pairing, where one goes with all. */
static inline const fw_attribute *fw_paired_column(const fw_columns *columns, size_t index) {
    return columns->at[columns->count == 1 ? 0 : index];
}

/** Makes the metatables. Call it before the functions are defined. */
void fw_define_tables(lua_State *lua);

/** Registers a function named "Points:NAME" or "Column:NAME". False for any other name. */
bool fw_define_table_method(lua_State *lua, const char *name, lua_CFunction call);

/** If the value on top is or stands for a table or a group, returns a copy, with one table for a
 *  table. Otherwise NULL. */
fw_group *fw_read_tables(lua_State *lua, double time, bool *grouped);

#endif
