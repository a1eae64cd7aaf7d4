/** The part of Lua's standard library that a script has. It reaches no file or program, stays
 *  within the budget, and gives the same results on every run. */
#ifndef FW_SCRIPT_SANDBOX_H
#define FW_SCRIPT_SANDBOX_H

#include "script/state.h"

void fw_sandbox_open(lua_State *lua);

/** Starts math.random() afresh from the script's seed and `stream`. */
void fw_sandbox_seed(lua_State *lua, lua_Integer stream);

#endif
