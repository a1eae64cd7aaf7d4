/** The mask that a script returns. */
#include "script/masks.h"

#include "script/failure.h"
#include "script/keys.h"

#include <stdio.h>
#include <string.h>

typedef struct request {
    const char *name;
    fw_mask *mask;
    fw_terrain *terrain;
} request;

/** Pops a table of masks, and pushes the one that is wanted; or any, for its terrain, if the name
 *  is that of a built-in mask. Returns whether it was the one. */
static bool choose_from_table(lua_State *lua, const char *name) {
    int table = lua_gettop(lua);
    char names[512] = "";
    size_t count = fw_push_sorted_keys(lua, table, true);
    lua_pushnil(lua);
    for (size_t i = 0; i < count; i++) {
        bool is_text = lua_rawgeti(lua, table + 1, (lua_Integer)i + 1) == LUA_TSTRING;
        const char *key = is_text ? lua_tostring(lua, -1) : NULL;
        lua_rawget(lua, table);
        if (key && fw_test_mask(lua, -1)) {
            if (name && strcmp(key, name) == 0) {
                return true;
            }
            size_t length = strlen(names);
            snprintf(names + length, sizeof names - length, "%s%s", length ? ", " : "", key);
            lua_copy(lua, -1, table + 2);
        }
        lua_pop(lua, 1);
    }
    if (*names && !(name && fw_mask_find(name, NULL))) {
        fw_script_stop(lua, FW_ERROR_USAGE, "it has %s%.80s; give --mask and one of %s",
                       name ? "no mask called " : "several masks", name ? name : "", names);
    }
    return false;
}

static void read_result(lua_State *lua, void *user) {
    request *wanted = user;
    const char *given = lua_isnil(lua, -1) ? "nothing" : fw_script_describe(lua, -1);
    if (lua_isuserdata(lua, -1) && luaL_getmetafield(lua, -1, "__masks") != LUA_TNIL) {
        lua_pushvalue(lua, -2);
        lua_pushstring(lua, wanted->name);
        lua_call(lua, 2, 1);
    }
    bool chosen = lua_istable(lua, -1) ? choose_from_table(lua, wanted->name) : !wanted->name;
    fw_terrain *terrain = fw_test_terrain(lua, -1);
    if (!terrain) {
        fw_script_stop(lua, FW_ERROR_INPUT,
                       "it returns %s; end it with `return` and a mask, a table of masks by "
                       "name, or a heightmap",
                       given);
    }
    if (chosen && fw_test_mask(lua, -1)) {
        wanted->mask = fw_mask_retain(fw_test_mask(lua, -1));
    } else {
        wanted->terrain = fw_terrain_retain(terrain);
    }
}

bool fw_script_mask(fw_script *script, const char *name, fw_mask **mask, fw_terrain **terrain,
                    fw_error *error) {
    request wanted = {.name = name};
    bool read = fw_script_use_frame(script, 0, read_result, &wanted, error);
    if (!read) {
        fw_mask_destroy(wanted.mask);
        fw_terrain_destroy(wanted.terrain);
    }
    *mask = read ? wanted.mask : NULL;
    *terrain = read ? wanted.terrain : NULL;
    return read;
}
