#include "script/node_call.h"

#include "script/budget.h"
#include "script/failure.h"
#include "script/keys.h"

#include <string.h>

#define MAX_NESTING 64
#define INSTRUCTIONS_PER_ITEM 5

static void start_call(fw_node_call *call, lua_State *lua, const fw_node_info *node) {
    *call = (fw_node_call){.reader = fw_reader_start(lua, node->name), .node = node};
    bool coloured = false;
    for (const fw_param *param = node->params; param->name; param++) {
        call->params[call->param_count++] = *param;
        coloured |= strcmp(param->name, "colour") == 0;
    }
    if (!coloured) {
        call->params[call->param_count] = (fw_param){.name = "colour", .type = FW_TYPE_COLOUR};
    }
    lua_newtable(lua);
    call->children = lua_gettop(lua);
    lua_newtable(lua);
    call->unnamed = lua_gettop(lua);
}

/** Whether the table on top is a list of fields, of any depth, and not a vector or the like. */
static bool lists_fields(lua_State *lua, int depth) {
    int type = lua_rawgeti(lua, -1, 1);
    bool fields = type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TFUNCTION ||
                  luaL_testudata(lua, -1, FW_LUA_FIELD) ||
                  (type == LUA_TTABLE && (depth > MAX_NESTING || lists_fields(lua, depth + 1)));
    lua_pop(lua, 1);
    return fields;
}

static void take_list(fw_node_call *call, int index, int depth);

/** Pops an argument, or an item of a list. `false` stands for a child that is left out. */
static void take_item(fw_node_call *call, lua_Integer number, int depth) {
    lua_State *lua = call->reader.lua;
    bool takes_fields = call->node->max_children > 0;
    int type = lua_type(lua, -1);
    luaL_checkstack(lua, LUA_MINSTACK + MAX_NESTING, NULL);
    fw_budget_spend(lua, INSTRUCTIONS_PER_ITEM);
    if (luaL_testudata(lua, -1, FW_LUA_FIELD)) {
        lua_rawseti(lua, call->children, ++call->child_count);
    } else if (takes_fields && type == LUA_TBOOLEAN && !lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
    } else if (takes_fields && type == LUA_TTABLE && lists_fields(lua, 0)) {
        if (depth > MAX_NESTING || fw_push_sorted_keys(lua, -1, true) > 0) {
            fw_reader_refuse(&call->reader, NULL, "item %lld %s; give a plain list of fields",
                             number,
                             depth > MAX_NESTING ? "holds itself" : "is a table with names");
        }
        take_list(call, lua_gettop(lua) - 1, depth + 1);
        lua_pop(lua, 2);
    } else if (type == LUA_TNIL || type == LUA_TFUNCTION || depth > 0 || !call->param_count) {
        fw_reader_refuse(&call->reader, NULL, "item %lld is %s; give %s", number,
                         fw_script_describe(lua, -1), takes_fields ? "a field" : "a value");
    } else {
        lua_rawseti(lua, call->unnamed, ++call->unnamed_count);
    }
}

static void take_list(fw_node_call *call, int index, int depth) {
    lua_State *lua = call->reader.lua;
    for (lua_Integer i = 1, last = fw_last_index(lua, index); i <= last; i++) {
        lua_rawgeti(lua, index, i);
        take_item(call, i, depth);
    }
}

/** One value goes to the first parameter as it is, and several as a vector or a list. */
static void name_the_unnamed(fw_node_call *call) {
    lua_State *lua = call->reader.lua;
    const fw_param *first = &call->params[0];
    bool several = call->unnamed_count > 1;
    bool takes_several = first->type == FW_TYPE_LIST || first->type == FW_TYPE_VECTOR ||
                         first->type == FW_TYPE_COLOUR;
    if (call->values[0].type != FW_TYPE_NONE || (several && !takes_several)) {
        fw_reader_refuse(&call->reader, NULL,
                         "a value has no name, and only %s may go without; write NAME = VALUE",
                         first->name);
    }
    double vector[3];
    lua_rawgeti(lua, call->unnamed, 1);
    bool whole = several || (first->type == FW_TYPE_LIST &&
                             (!lua_istable(lua, -1) || fw_read_vector(lua, -1, vector)));
    call->values[0] = fw_read_value(&call->reader, whole ? call->unnamed : -1, first);
    lua_pop(lua, 1);
}

/** Takes the fields of `shape`, on top, as children, and leaves their names or nil in its place. */
static void take_shapes(fw_node_call *call) {
    lua_State *lua = call->reader.lua;
    int shape = lua_gettop(lua);
    if (luaL_testudata(lua, shape, FW_LUA_FIELD)) {
        lua_rawseti(lua, call->children, ++call->child_count);
        lua_pushnil(lua);
        return;
    }
    size_t count = lua_istable(lua, shape) ? fw_push_sorted_keys(lua, shape, false) : 0;
    if (count == 0) {
        fw_reader_refuse(&call->reader, "shape", "shape is %s; give a field, or a table of fields",
                         fw_script_describe(lua, shape));
    }
    for (lua_Integer i = 1; i <= (lua_Integer)count; i++) {
        lua_rawgeti(lua, shape + 1, i);
        const char *name = luaL_tolstring(lua, -1, NULL);
        lua_rawseti(lua, shape + 1, i);
        lua_rawget(lua, shape);
        if (!luaL_testudata(lua, -1, FW_LUA_FIELD)) {
            fw_reader_refuse(&call->reader, "shape", "the shape for %.60s is %s; give a field",
                             name, fw_script_describe(lua, -1));
        }
        lua_rawseti(lua, call->children, ++call->child_count);
    }
    lua_remove(lua, shape);
}

/** The library takes shapes as children. This swaps the table at `index` for a copy without them.
 */
static void lift_shapes(fw_node_call *call, int index) {
    lua_State *lua = call->reader.lua;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
    if (lua_getfield(lua, -1, "shape") != LUA_TNIL) {
        take_shapes(call);
    }
    lua_setfield(lua, -2, "shape");
    lua_replace(lua, index);
}

void fw_node_call_read(fw_node_call *call, lua_State *lua, const fw_node_info *node) {
    int count = lua_gettop(lua);
    start_call(call, lua, node);
    for (int i = 1; i <= count; i++) {
        if (lua_istable(lua, i)) {
            if (strcmp(call->node->name, "instances") == 0) {
                lift_shapes(call, i);
            }
            fw_read_named(&call->reader, i, call->params, call->values);
            take_list(call, i, 0);
        } else {
            lua_pushvalue(lua, i);
            take_item(call, i, 0);
        }
    }
    if (call->unnamed_count > 0) {
        name_the_unnamed(call);
    }
    if (strcmp(call->node->name, "glsl") == 0) {
        fw_node_call_place_code(call);
    }
}
