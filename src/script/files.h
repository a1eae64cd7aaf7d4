/** A script's own files: itself, the modules that it requires, and the paths that it names. */
#ifndef FW_SCRIPT_FILES_H
#define FW_SCRIPT_FILES_H

#include "script/state.h"

#define FW_MAX_SCRIPT_FILE_BYTES ((size_t)256 << 20)

/** Reads a file of Lua's text, which the script then owns. */
const fw_script_file *fw_script_read(fw_script *script, const char *path, fw_error *error);

/** Pushes the file as a function. */
void fw_script_compile(lua_State *lua, const fw_script_file *file);

/** Pushes and returns `path`, taken as relative to the script's folder, and records it as read. */
const char *fw_script_push_path(lua_State *lua, const char *path);

#endif
