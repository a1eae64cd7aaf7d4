/** What the bindings of fieldwork/space.h share. */
#ifndef FW_SCRIPT_SPACE_H
#define FW_SCRIPT_SPACE_H

#include "fieldwork/space.h"
#include "script/options.h"

#define FW_LUA_SPLINE "a spline"

/** As fw_map_tables(), for an operator that treats each row by itself, keeps their order and
 *  ignores its `index`. If the tables have the same columns, it builds its tree or its field only
 *  once. */
int fw_map_rows(lua_State *lua, const char *function, fw_tables tables, int results,
                fw_table_operator *apply, void *user);

extern const fw_script_function fw_scatter_functions[], fw_spline_functions[], fw_pair_functions[],
    fw_overlap_functions[], fw_query_functions[], fw_kernel_functions[];

void fw_define_splines(lua_State *lua);

/** The spline at `index`, or NULL. */
const fw_spline *fw_test_spline(lua_State *lua, int index);

/** The corners of straight pieces that stray from a spline by at most `tolerance`. */
fw_table *fw_table_of_spline(const fw_spline *spline, double tolerance, fw_error *error);

/** Lets `difference` and `intersection` take points as well as fields. */
void fw_define_overlaps(lua_State *lua);

#endif
