/** The keys of a table, in an order that is the same on every run. Lua's own order follows a hash
 *  that it seeds from the clock. */
#ifndef FW_SCRIPT_KEYS_H
#define FW_SCRIPT_KEYS_H

#include "script/state.h"

/** Pushes a list of the keys, and returns their number. Numbers come first, rising, and then
 *  strings, by their bytes. With `names_only`, whole numbers from 1 up are left out. */
size_t fw_push_sorted_keys(lua_State *lua, int index, bool names_only);

/** The greatest key that is a whole number from 1 up, or zero. Unlike `#`, it sees past a nil. */
lua_Integer fw_last_index(lua_State *lua, int index);

#endif
