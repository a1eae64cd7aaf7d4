/** Lines that Lua does not keep, found in the script's text. Lua gives a whole call, and a chain of
 *  methods, the line on which it starts. */
#ifndef FW_SCRIPT_CALL_SITE_H
#define FW_SCRIPT_CALL_SITE_H

#include "script/failure.h"

/** Where the running call of `function` sets `key`, which may be NULL. Failing that, where the
 *  function is named; and failing that, where the call starts. */
fw_place fw_script_place_of_key(lua_State *lua, const char *function, const char *key);

/** Where `text` stands whole in one of the script's files. Its line is zero if it does not. */
fw_place fw_script_place_of_text(lua_State *lua, const char *text);

/** Where the GLSL that is given to `function` starts. Code that the script has pieced together is
 *  in no file, so its lines count from its own start, under a name that is left on the stack. */
fw_place fw_script_place_of_code(lua_State *lua, const char *function, const char *code);

/** Raises the error of a call of `function`, at the line of the key that it is about. */
_Noreturn void fw_script_raise_in_call(lua_State *lua, const char *function, const char *key,
                                       const fw_error *error);

#endif
