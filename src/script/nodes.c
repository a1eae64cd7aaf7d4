/** Each node of the registry as a Lua function, and as a method of fields. */
#include "script/node_call.h"

#include "field/cached.h"
#include "field/material.h"
#include "field/node.h"
#include "script/budget.h"
#include "script/call_site.h"
#include "script/maps.h"
#include "script/masks.h"

#include <string.h>

#define BYTES_PER_NODE 768
#define INSTRUCTIONS_PER_NODE 200

bool fw_script_can_set(const fw_node_info *node, const fw_param *param) {
    bool is_place = strcmp(param->name, "source") == 0 || strcmp(param->name, "line") == 0;
    return param->type != FW_TYPE_HEIGHTMAP && param->type != FW_TYPE_MESH &&
           param->type != FW_TYPE_VOLUME && !(is_place && strncmp(node->name, "glsl", 4) == 0);
}

static void make_field(fw_node_call *call, fw_lua_field *made, fw_error *error) {
    lua_State *lua = call->reader.lua;
    size_t count = (size_t)call->child_count;
    fw_field **children = count ? fw_reader_alloc(&call->reader, count, sizeof(fw_field *)) : NULL;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, call->children, (lua_Integer)i + 1);
        children[i] = ((const fw_lua_field *)lua_touserdata(lua, -1))->field;
        lua_pop(lua, 1);
    }
    fw_arg args[FW_MAX_PARAMS + 1] = {0};
    for (size_t i = 0, given = 0; i < call->param_count; i++) {
        if (call->values[i].type != FW_TYPE_NONE) {
            args[given++] = (fw_arg){call->params[i].name, call->values[i]};
        }
    }
    const fw_notes *notes = &fw_script_of(lua)->notes;
    bool reads = call->reader.names_file || strcmp(call->node->name, "instances") == 0;
    double began = reads ? fw_budget_begin_reading() : 0;
    fw_cache *cache = fw_script_of(lua)->given.cache;
    made->field = call->reader.particles
                      ? fw_particles_blobs(call->reader.particles, args, notes, error)
                  : count == 0 && call->reader.names_file
                      ? fw_field_create_cached(cache, call->node->name, args, notes, error)
                      : fw_field_combine(call->node->name, children, count, args, notes, error);
    if (reads) {
        fw_budget_end_reading(lua, began);
    }
    if (made->field) {
        fw_script_watch_maps(fw_script_of(lua), made->field);
    }
    if (made->field && count == 0 && !fw_survey_shader(lua, made->field, error)) {
        fw_field_destroy(made->field);
        made->field = NULL;
    }
    const fw_value *colour = &call->values[call->param_count];
    if (made->field && colour->type != FW_TYPE_NONE) {
        fw_field *bare = made->field;
        made->field =
            fw_field_combine("paint", &bare, 1, (fw_arg[]){{"colour", *colour}, {0}}, notes, error);
        fw_field_destroy(bare);
        call->reader.bytes += BYTES_PER_NODE;
    }
}

/** Pushes the table of fields that were read from files, and the call's key in it; or nil, for a
 *  call that reads none. A file that is asked for in a loop, or in every frame, is then one leaf.
 */
static void push_file_key(const fw_node_call *call) {
    lua_State *lua = call->reader.lua;
    fw_push_weak_table(lua, "fields of files", "v");
    bool plain = call->reader.names_file && call->child_count == 0;
    lua_pushstring(lua, call->node->name);
    for (const fw_value *value = call->values; plain && value <= call->values + call->param_count;
         value++) {
        char text[4 * FW_NUMBER_TEXT_SIZE];
        bool is_text = value->type == FW_TYPE_PATH || value->type == FW_TYPE_TEXT;
        plain = value->type != FW_TYPE_LIST && value->type != FW_TYPE_RECORD &&
                value->type != FW_TYPE_TABLE;
        fw_value_format(value, text, sizeof text);
        const char *part = is_text ? value->text : text;
        lua_pushfstring(lua, " %d %d %s", (int)value->type, (int)strlen(part), part);
        lua_concat(lua, 2);
    }
    if (!plain) {
        lua_pop(lua, 1);
        lua_pushnil(lua);
    }
}

static void push_field(fw_node_call *call) {
    lua_State *lua = call->reader.lua;
    push_file_key(call);
    int key = lua_gettop(lua);
    lua_pushvalue(lua, key);
    if (lua_rawget(lua, key - 1) != LUA_TNIL) {
        return;
    }

    fw_lua_field *made = fw_push_object(lua, FW_LUA_FIELD, sizeof *made);
    fw_error error;
    make_field(call, made, &error);
    if (!made->field) {
        // A fault in a user's GLSL has its file and line already.
        if (error.status == FW_ERROR_INPUT && strcmp(call->node->name, "glsl") == 0) {
            lua_pushstring(lua, error.message);
            lua_error(lua);
        }
        fw_script_raise_in_call(lua, call->node->name, NULL, &error);
    }
    if (call->child_count > 0) {
        lua_pushvalue(lua, call->children);
        lua_setiuservalue(lua, -2, 1);
    }
    if (!lua_isnil(lua, key)) {
        lua_pushvalue(lua, key);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, key - 1);
    }
    fw_budget_hold(lua, &made->bytes, BYTES_PER_NODE + call->reader.bytes);
    fw_budget_spend(lua, INSTRUCTIONS_PER_NODE);
}

static bool has_model(const fw_node_call *call) {
    lua_State *lua = call->reader.lua;
    bool found = false;
    for (lua_Integer i = 1; i <= call->child_count; i++) {
        lua_rawgeti(lua, call->children, i);
        found |= fw_field_is_material(((const fw_lua_field *)lua_touserdata(lua, -1))->field);
        lua_pop(lua, 1);
    }
    return found || call->child_count > 1;
}

/** Moves a material's images to a material of their own, which it then starts from. So they are
 *  read once, however many fields and frames have them. */
static void share_images(fw_node_call *call) {
    lua_State *lua = call->reader.lua;
    fw_node_call images = *call;
    images.child_count = 0;
    for (size_t i = 0; i < call->param_count; i++) {
        (call->values[i].type == FW_TYPE_PATH ? call : &images)->values[i] = (fw_value){0};
    }
    push_field(&images);
    lua_rawseti(lua, call->children, ++call->child_count);
    call->reader.names_file = false;
}

static int call_node(lua_State *lua) {
    fw_node_call call;
    fw_node_call_read(&call, lua, fw_node_at((size_t)lua_tointeger(lua, lua_upvalueindex(1))));
    if (call.reader.names_file && strcmp(call.node->name, "material") == 0 && !has_model(&call)) {
        share_images(&call);
    }
    push_field(&call);
    return 1;
}

static int collect_field(lua_State *lua) {
    fw_lua_field *self = lua_touserdata(lua, 1);
    fw_field_destroy(self->field);
    self->field = NULL;
    fw_budget_release(lua, &self->bytes);
    return 0;
}

static int get_bounds(lua_State *lua) {
    const fw_lua_field *self = fw_check_self(lua, FW_LUA_FIELD);
    fw_box box = fw_field_bounds(self->field);
    if (self->field->flat) {
        box.min[2] = box.max[2] = 0;
    }
    fw_push_vector(lua, box.min);
    fw_push_vector(lua, box.max);
    return 2;
}

/** A method called with a dot would otherwise complain of a missing child. */
static int call_method(lua_State *lua) {
    fw_check_self(lua, FW_LUA_FIELD);
    return call_node(lua);
}

static int call_operator(lua_State *lua) {
    for (int side = 1; side <= 2; side++) {
        if (!luaL_testudata(lua, side, FW_LUA_FIELD)) {
            fw_script_raise(lua, "+, - and * combine two fields, and one side is %s; use a method",
                            fw_script_describe(lua, side));
        }
    }
    return call_node(lua);
}

void fw_push_node(lua_State *lua, const char *name) {
    size_t node = 0;
    while (strcmp(fw_node_at(node)->name, name) != 0) {
        node++;
    }
    lua_pushinteger(lua, (lua_Integer)node);
    lua_pushcclosure(lua, call_node, 1);
}

static void set_node(lua_State *lua, size_t node, lua_CFunction call, const char *name) {
    lua_pushinteger(lua, (lua_Integer)node);
    lua_pushcclosure(lua, call, 1);
    lua_setfield(lua, -2, name);
}

void fw_define_fields(lua_State *lua) {
    static const char *const operators[][2] = {
        {"union", "__add"}, {"difference", "__sub"}, {"intersection", "__mul"}};
    fw_define_object(lua, FW_LUA_FIELD, (const luaL_Reg[]){{"__gc", collect_field}, {0}},
                     (const luaL_Reg[]){{"bounds", get_bounds}, {"mask", fw_call_mask_source}, {0}},
                     NULL);
    for (size_t i = 0; fw_node_at(i); i++) {
        const fw_node_info *node = fw_node_at(i);
        if (node->max_children > 0) {
            set_node(lua, i, call_method, node->name);
        }
        lua_pushglobaltable(lua);
        set_node(lua, i, call_node, node->name);
        luaL_getmetatable(lua, FW_LUA_FIELD);
        for (size_t each = 0; each < FW_COUNT_OF(operators); each++) {
            if (strcmp(node->name, operators[each][0]) == 0) {
                set_node(lua, i, call_operator, operators[each][1]);
            }
        }
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
}
