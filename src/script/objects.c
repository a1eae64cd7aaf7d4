#include "script/objects.h"

#include "script/call_site.h"

#include <string.h>

static int index_object(lua_State *lua) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }
    lua_CFunction index = lua_tocfunction(lua, lua_upvalueindex(2));
    if (index && index(lua)) {
        return 1;
    }
    // ipairs() reads until it meets a nil.
    if (lua_type(lua, 2) != LUA_TSTRING) {
        return 0;
    }
    fw_spelling spelling = {.wrong = lua_tostring(lua, 2)};
    fw_script_offer_keys(lua, lua_upvalueindex(1), &spelling);
    fw_error error;
    if (spelling.nearest) {
        fw_error_set(&error, FW_ERROR_INPUT, "%s has no \"%.80s\"; did you mean \"%s\"?",
                     fw_script_describe(lua, 1), spelling.wrong, spelling.nearest);
    } else {
        fw_error_set(&error, FW_ERROR_INPUT,
                     "%s has no \"%.80s\"; `fieldwork help --as markdown` lists what it has",
                     fw_script_describe(lua, 1), spelling.wrong);
    }
    fw_script_raise_at(lua, fw_script_place_of_key(lua, spelling.wrong, NULL), error.message);
}

static int refuse_change(lua_State *lua) {
    fw_script_raise(lua, "%s cannot be changed; make another", fw_script_describe(lua, 1));
}

void fw_define_object(lua_State *lua, const char *kind, const luaL_Reg *metamethods,
                      const luaL_Reg *methods, lua_CFunction index) {
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    luaL_newmetatable(lua, kind);
    luaL_setfuncs(lua, metamethods, 0);
    lua_pushstring(lua, kind);
    lua_setfield(lua, -2, "__metatable");
    // Lua's own messages supply the article.
    lua_pushstring(lua, kind + strlen("a "));
    lua_setfield(lua, -2, "__name");
    lua_pushcfunction(lua, refuse_change);
    lua_setfield(lua, -2, "__newindex");
    lua_pushvalue(lua, -2);
    if (index) {
        lua_pushcfunction(lua, index);
    }
    lua_pushcclosure(lua, index_object, index ? 2 : 1);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

void *fw_push_object(lua_State *lua, const char *kind, size_t size) {
    void *object = memset(lua_newuserdatauv(lua, size, 1), 0, size);
    luaL_setmetatable(lua, kind);
    return object;
}

void *fw_check_self(lua_State *lua, const char *kind) {
    void *self = luaL_testudata(lua, 1, kind);
    if (!self) {
        fw_script_raise(lua, "a method of %s was called on %s; call it with a colon", kind,
                        lua_isnone(lua, 1) ? "nothing" : fw_script_describe(lua, 1));
    }
    return self;
}

void fw_push_weak_table(lua_State *lua, const char *name, const char *mode) {
    if (!luaL_getsubtable(lua, LUA_REGISTRYINDEX, name)) {
        lua_createtable(lua, 0, 1);
        lua_pushstring(lua, mode);
        lua_setfield(lua, -2, "__mode");
        lua_setmetatable(lua, -2);
    }
}
