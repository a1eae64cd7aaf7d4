#include "script/keys.h"

#include "script/budget.h"

#include <stdlib.h>
#include <string.h>

#define INSTRUCTIONS_PER_KEY 10

typedef struct key {
    int type;
    double number; /**< Of a number or a boolean. */
    const char *text;
    lua_Integer place;
} key;

static int compare_keys(const void *first, const void *second) {
    const key *a = first;
    const key *b = second;
    if (a->type != b->type) {
        return a->type - b->type;
    }
    int order =
        a->text ? strcmp(a->text, b->text) : (a->number > b->number) - (a->number < b->number);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

static bool is_index(lua_State *lua, int index) {
    return lua_isinteger(lua, index) && lua_tointeger(lua, index) > 0;
}

size_t fw_push_sorted_keys(lua_State *lua, int index, bool names_only) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 6, NULL);
    lua_newtable(lua);
    int found = lua_gettop(lua);
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (!names_only || !is_index(lua, -2)) {
            lua_pushvalue(lua, -2);
            lua_rawseti(lua, found, (lua_Integer)++count);
        }
    }
    fw_budget_spend(lua, INSTRUCTIONS_PER_KEY * (double)count);
    if (count < 2) {
        return count;
    }
    key *keys = lua_newuserdatauv(lua, count * sizeof *keys, 0);
    for (size_t i = 0; i < count; i++) {
        int type = lua_rawgeti(lua, found, (lua_Integer)i + 1);
        keys[i] = (key){type, type == LUA_TNUMBER ? lua_tonumber(lua, -1) : lua_toboolean(lua, -1),
                        type == LUA_TSTRING ? lua_tostring(lua, -1) : NULL, (lua_Integer)i + 1};
        lua_pop(lua, 1);
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, found, keys[i].place);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_replace(lua, found);
    lua_pop(lua, 1);
    return count;
}

lua_Integer fw_last_index(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    lua_Integer last = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (is_index(lua, -2)) {
            last = FW_MAX(last, lua_tointeger(lua, -2));
        }
    }
    return last;
}
