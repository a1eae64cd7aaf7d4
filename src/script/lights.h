/** The lamps and the panorama of a scene. */
#ifndef FW_SCRIPT_LIGHTS_H
#define FW_SCRIPT_LIGHTS_H

#include "script/values.h"

/** Its memory is an fw_light. */
#define FW_LUA_LIGHT "a light"

/** Adds the light at `index` to the look, and returns whether it is one. */
bool fw_take_light(const fw_reader *reader, int index, fw_look *look);

/** The panorama at a path, which the script reads once and keeps until it needs another. */
fw_panorama *fw_script_panorama(lua_State *lua, const char *path);

#endif
