/** Lua's values as columns, and back. */
#ifndef FW_SCRIPT_COLUMNS_H
#define FW_SCRIPT_COLUMNS_H

#include "script/tables.h"

/** Reads a column, a constant or a list of values, and puts a column in its place on the stack. A
 *  list of numbers is a row for each, unless `name` is a point's vector, such as "position". */
const fw_columns *fw_check_columns(lua_State *lua, int index, const char *function,
                                   const char *name);

/** The same for maths, where two to four numbers are a vector and "#rrggbb" is text. */
const fw_columns *fw_check_operand(lua_State *lua, int index, const char *function);

/** The same, where a string names an attribute of `tables`, and nil the one written last. */
const fw_columns *fw_check_named(lua_State *lua, int index, const char *function, fw_tables tables);

/** Makes one attribute from one of each of the paired inputs. It must not call Lua. */
typedef fw_attribute *fw_column_operator(void *user, const fw_attribute *const *inputs,
                                         size_t index, fw_error *error);

/** Pushes what an operator makes of the `count` columns on top of the stack, in their place. */
const fw_columns *fw_map_columns(lua_State *lua, const char *function, int count,
                                 fw_column_operator *apply, void *user);

/** The same for one of fw_attribute_compute()'s operations, and any operands. */
const fw_columns *fw_operate(lua_State *lua, const char *function, const char *operation,
                             int count);

/** Pushes a number, a boolean, a string, a vec, or a list of two or four parts that also has x, y,
 *  z and w. */
void fw_push_cell(lua_State *lua, const fw_attribute *values, size_t row);

/** The row that the argument at `index` names, of `count`. Negative numbers count from the end. */
size_t fw_check_row(lua_State *lua, int index, const char *function, const char *noun,
                    size_t count);

/** A string with no zero byte. */
const char *fw_check_text(lua_State *lua, int index, const char *function, const char *name);

/** Refuses keys of the table at `index` other than `names`, which ends with NULL. Nil passes, and
 *  becomes an empty table. */
void fw_check_options(lua_State *lua, int index, const char *function, const char *const *names);

/** Pushes an option of the table at `index`, and returns whether it was given. */
bool fw_push_option(lua_State *lua, int index, const char *name);

/** The name of the running function, less any "Points:" or "Column:". */
const char *fw_own_name(lua_State *lua);

/** The tables as they pair with a column's: one goes with each of a group's. */
fw_tables fw_pair_tables(fw_reader *reader, fw_tables tables, const fw_columns *columns);

/** Replaces a function at `index` with what it gives for the first argument. */
void fw_call_with_self(lua_State *lua, int index);

/** If the last argument is at `index` and is a list, puts its items in its place. Returns how many
 *  arguments there are from `index` on. */
int fw_spread_list(lua_State *lua, int index);

/** Gives columns their operators, and lets mix(), vec(), math.sin() and their kin take them. */
void fw_define_column_maths(lua_State *lua);

/** Indexing a column: by a part's letters, or as a list. */
int fw_index_column(lua_State *lua);

/** noise1(), noise2() and noise3() of a column, and Column:noise(). */
int fw_column_noise(lua_State *lua);

/** Pushes a column, as remapped by the options at `options`. */
void fw_remap_column(lua_State *lua, int column, int options);

/** Pushes a column of the least or the greatest value that the one at `column` has in each table.
 */
void fw_push_extreme(lua_State *lua, int column, const char *function, bool greatest);

/** Replaces the column on top with its reduction: a value, or for a group a column. */
int fw_reduce_column(lua_State *lua, const char *how, const char *separator);

#endif
