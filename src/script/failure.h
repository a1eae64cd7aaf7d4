/** Errors that name the script's file and line. */
#ifndef FW_SCRIPT_FAILURE_H
#define FW_SCRIPT_FAILURE_H

#include "script/state.h"

typedef struct fw_place {
    const char *path;
    int line; /**< Zero if no Lua code is running. */
} fw_place;

/** The innermost line of Lua that is running. */
fw_place fw_script_place(lua_State *lua);

/** Raises a Lua error at that line, or at another. */
_Noreturn void fw_script_raise(lua_State *lua, const char *format, ...) FW_PRINTF(2);
_Noreturn void fw_script_raise_at(lua_State *lua, fw_place place, const char *message);

/** Raises an error that outlasts pcall(): from now on every instruction raises it again. */
_Noreturn void fw_script_stop(lua_State *lua, fw_status status, const char *format, ...)
    FW_PRINTF(3);

/** What a value is, for a message: "a number", "a field", "nil". */
const char *fw_script_describe(lua_State *lua, int index);

/** Offers the text keys of a table. */
void fw_script_offer_keys(lua_State *lua, int index, fw_spelling *spelling);

/** The global, or the local of the running function, that `name` was meant to be, or NULL. */
const char *fw_script_nearest_variable(lua_State *lua, const char *name);

/** Explains the failure of a coroutine, from its status and the stack that it left. */
void fw_script_explain(lua_State *failed, int status, fw_error *error);

#endif
