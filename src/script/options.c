#include "script/options.h"

#include "base/random.h"
#include "script/call_site.h"
#include "script/keys.h"

#include <string.h>

void fw_options_read(fw_options *options, lua_State *lua, const char *function, int index,
                     const fw_param *params, lua_Integer unnamed) {
    if (lua_gettop(lua) < index) {
        lua_settop(lua, index);
    }
    if (lua_isnil(lua, index)) {
        lua_newtable(lua);
        lua_replace(lua, index);
    }
    *options = (fw_options){fw_reader_start(lua, function), index, .params = params};
    fw_reader *reader = &options->reader;
    if (!lua_istable(lua, index) || fw_last_index(lua, index) > unnamed) {
        fw_reader_refuse(reader, NULL, "%s has no name; write {%s = ..., ...}",
                         lua_istable(lua, index) ? "a value" : fw_script_describe(lua, index),
                         params[0].name);
    }
    size_t count = fw_push_sorted_keys(lua, index, true);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        const fw_param *param = fw_reader_find(reader, -1, params);
        lua_rawget(lua, index);
        if (param->type != FW_TYPE_NONE) {
            options->values[param - params] = fw_read_value(reader, -1, param);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    fw_reader_resolve(reader, params, options->values);
}

int fw_option_push(const fw_options *options, int option, lua_Integer place) {
    lua_State *lua = options->reader.lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_pushstring(lua, options->params[option].name);
    if (lua_rawget(lua, options->index) == LUA_TNIL && place > 0) {
        lua_pop(lua, 1);
        lua_rawgeti(lua, options->index, place);
    }
    return lua_isnil(lua, -1) ? 0 : lua_gettop(lua);
}

fw_tables fw_option_tables(const fw_options *options, int option, lua_Integer place) {
    lua_State *lua = options->reader.lua;
    fw_option_push(options, option, place);
    return fw_check_tables(lua, lua_gettop(lua), options->reader.function,
                           options->params[option].name);
}

const char *fw_option_text(const fw_options *options, int option) {
    return options->values[option].type ? options->values[option].text : NULL;
}

int fw_option_choice(const fw_options *options, int option) {
    const char *text = fw_option_text(options, option);
    int place = 0;
    while (text && strcmp(options->params[option].choices[place], text) != 0) {
        place++;
    }
    return place;
}

uint64_t fw_option_seed(const fw_options *options, int option) {
    uint64_t own = (uint64_t)(int64_t)options->values[option].number;
    return (uint64_t)(fw_random_unit(fw_script_of(options->reader.lua)->given.seed, own) * 0x1p53);
}

const fw_field *fw_option_field(const fw_options *options, int index, const char *name) {
    lua_State *lua = options->reader.lua;
    const fw_lua_field *given = index ? luaL_testudata(lua, index, FW_LUA_FIELD) : NULL;
    if (!given) {
        fw_reader_refuse(&options->reader, name, "%s is %s; give a field", name,
                         index ? fw_script_describe(lua, index) : "missing");
    }
    return given->field;
}
