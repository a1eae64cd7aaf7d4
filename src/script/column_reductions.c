/** A column's rows as one value. */
#include "script/columns.h"

#include "points/attribute.h"
#include "script/failure.h"
#include "script/functions.h"

#include <string.h>

typedef struct reduction {
    fw_reduction how;
    const char *separator;
} reduction;

static fw_attribute *reduce(void *user, const fw_attribute *const *inputs, size_t index,
                            fw_error *error) {
    (void)index;
    const reduction *asked = user;
    return fw_attribute_reduce(inputs[0], asked->how, asked->separator, error);
}

void fw_push_extreme(lua_State *lua, int column, const char *function, bool greatest) {
    lua_pushvalue(lua, column);
    fw_map_columns(lua, function, 1, reduce,
                   &(reduction){greatest ? FW_REDUCE_MAX : FW_REDUCE_MIN, NULL});
}

int fw_reduce_column(lua_State *lua, const char *how, const char *separator) {
    static const char *const names[] = {"sum", "average", "min", "max", "join"};
    how = strcmp(how, "mean") == 0 ? "average" : how;
    size_t index = 0;
    while (index < FW_COUNT_OF(names) && strcmp(names[index], how) != 0) {
        index++;
    }
    if (index == FW_COUNT_OF(names)) {
        fw_script_raise(
            lua, "reduce: \"%.60s\" is no reduction; give sum, average, min, max or join", how);
    }
    const fw_columns *result =
        fw_map_columns(lua, "reduce", 1, reduce, &(reduction){(fw_reduction)index, separator});
    if (!result->grouped && result->at[0]->rows == 0) {
        lua_pushnil(lua);
    } else if (!result->grouped) {
        fw_push_cell(lua, result->at[0], 0);
    }
    return 1;
}

static const char *read_separator(lua_State *lua, int index) {
    return lua_isnoneornil(lua, index) ? NULL
                                       : fw_check_text(lua, index, "reduce", "the separator");
}

static int table_reduce(lua_State *lua) {
    fw_tables self = fw_check_tables(lua, 1, "reduce", NULL);
    lua_settop(lua, 4);
    const char *how = fw_check_text(lua, 3, "reduce", "the reduction, such as \"sum\",");
    lua_pushvalue(lua, 2);
    fw_check_named(lua, -1, "reduce", self);
    return fw_reduce_column(lua, how, read_separator(lua, 4));
}

static int column_reduce(lua_State *lua) {
    fw_check_self(lua, FW_LUA_COLUMN);
    lua_settop(lua, 2);
    lua_pushvalue(lua, 1);
    return fw_reduce_column(lua, fw_own_name(lua), read_separator(lua, 2));
}

const fw_script_function fw_reduction_functions[] = {
    {{"Points:reduce", "column: string|Column, how: string, separator?: string", "any",
      "A column's \"sum\", \"average\", \"min\", \"max\" or \"join\". For a group, a column with "
      "one value for each table."},
     table_reduce},
    {{"Column:sum", "", "any", "The sum of its values."}, column_reduce},
    {{"Column:average", "", "any", "Their mean."}, column_reduce},
    {{"Column:join", "separator?: string", "any", "They all, in one string."}, column_reduce},
    {{0}, NULL},
};
