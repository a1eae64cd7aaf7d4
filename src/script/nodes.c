/** Each node of the registry as a Lua function, and as a method of fields. */
#include "field/nodes/glsl.h"
#include "script/files.h"
#include "script/maps.h"
#include "script/masks.h"
#include "script/objects.h"

#include "field/cached.h"
#include "field/material.h"
#include "script/budget.h"
#include "script/call_site.h"
#include "script/keys.h"
#include "script/values.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NESTING 64
#define BYTES_PER_NODE 768
#define INSTRUCTIONS_PER_NODE 200
#define INSTRUCTIONS_PER_ITEM 5

/** One call, as its arguments are read. */
typedef struct node_call {
    fw_reader reader;
    const fw_node_info *node;
    /** The node's, and after them `colour` if it has none of its own. */
    fw_param params[FW_MAX_PARAMS + 2];
    fw_value values[FW_MAX_PARAMS + 1];
    size_t param_count; /**< Of the node's own. */
    /** The indices of two lists: the children, and the values that have no name. */
    int children, unnamed;
    lua_Integer child_count, unnamed_count;
} node_call;

bool fw_script_can_set(const fw_node_info *node, const fw_param *param) {
    bool is_place = strcmp(param->name, "source") == 0 || strcmp(param->name, "line") == 0;
    return param->type != FW_TYPE_HEIGHTMAP && param->type != FW_TYPE_MESH &&
           param->type != FW_TYPE_VOLUME && !(is_place && strncmp(node->name, "glsl", 4) == 0);
}

static void start_call(node_call *call, lua_State *lua, const fw_node_info *node) {
    *call = (node_call){.reader = fw_reader_start(lua, node->name), .node = node};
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

static void take_list(node_call *call, int index, int depth);

/** Pops an argument, or an item of a list. `false` stands for a child that is left out. */
static void take_item(node_call *call, lua_Integer number, int depth) {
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

static void take_list(node_call *call, int index, int depth) {
    lua_State *lua = call->reader.lua;
    for (lua_Integer i = 1, last = fw_last_index(lua, index); i <= last; i++) {
        lua_rawgeti(lua, index, i);
        take_item(call, i, depth);
    }
}

/** One value goes to the first parameter as it is, and several as a vector or a list. */
static void name_the_unnamed(node_call *call) {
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

static fw_value *value_of(node_call *call, const char *name) {
    const fw_param *param = fw_params_find(call->node->params, name, NULL);
    return param ? &call->values[param - call->node->params] : NULL;
}

/** Lets the compiler of a user's GLSL name the line in their file. Code that the script has pieced
 *  together has no such line, so its lines are counted from its own start. */
static void locate_code(node_call *call) {
    lua_State *lua = call->reader.lua;
    const fw_value *code = value_of(call, "code");
    fw_value *source = code ? value_of(call, "source") : NULL;
    fw_value *line = source ? value_of(call, "line") : NULL;
    if (!line || code->type != FW_TYPE_TEXT || source->type != FW_TYPE_NONE) {
        return;
    }
    fw_place place = fw_script_place_of_text(lua, code->text);
    if (place.line == 0) {
        place = fw_script_place_of_key(lua, call->node->name, "code");
        place = (fw_place){lua_pushfstring(lua, "%s:%d: code", place.path, place.line), 1};
    }
    *source = (fw_value){FW_TYPE_TEXT, .text = place.path};
    *line = (fw_value){FW_TYPE_INTEGER, .number = place.line};
}

/** The node takes several folders as the lines of one. */
static void add_include_paths(node_call *call) {
    const char *const *paths = fw_script_of(call->reader.lua)->given.include_paths;
    fw_value *include = value_of(call, "include");
    const fw_value *code = value_of(call, "code");
    bool includes = code->type == FW_TYPE_TEXT && fw_glsl_has_includes(code->text);
    if ((value_of(call, "file")->type == FW_TYPE_NONE && !includes) || !paths || !*paths) {
        return;
    }
    luaL_Buffer lines;
    luaL_buffinit(call->reader.lua, &lines);
    luaL_addstring(&lines, include->type ? include->text : "");
    for (; *paths; paths++) {
        luaL_addchar(&lines, '\n');
        luaL_addstring(&lines, *paths);
    }
    luaL_pushresult(&lines);
    *include = (fw_value){FW_TYPE_PATH, .text = lua_tostring(call->reader.lua, -1)};
}

/** Measures a new field of a shader's file, and records the files that it was made from. */
static bool survey_shader(lua_State *lua, fw_field *field, fw_error *error) {
    const fw_glsl_place *place = field->data;
    if (strcmp(field->node->info.name, "glsl") != 0 || !place->origin) {
        return true;
    }
    const char *path = NULL;
    // The script has already recorded a `file`.
    size_t first = fw_field_param(field, "code").type ? 0 : 1;
    for (size_t i = first; (path = fw_user_shader_path(fw_shader_field_shader(place->origin), i));
         i++) {
        char whole[PATH_MAX];
        if (realpath(path, whole)) {
            fw_script_push_path(lua, whole);
            lua_pop(lua, 1);
        }
    }
    fw_gpu *gpu = fw_script_gpu(lua);
    double began = fw_budget_begin_reading();
    bool done = fw_glsl_survey(field, gpu, FW_GLSL_CUT, &fw_script_of(lua)->notes, error);
    fw_budget_end_reading(lua, began);
    return done;
}

/** Takes the fields of `shape`, on top, as children, and leaves their names or nil in its place. */
static void take_shapes(node_call *call) {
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
static void lift_shapes(node_call *call, int index) {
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

static void read_arguments(node_call *call, int count) {
    lua_State *lua = call->reader.lua;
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
        locate_code(call);
        add_include_paths(call);
    }
}

static void make_field(node_call *call, fw_lua_field *made, fw_error *error) {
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
    if (made->field && count == 0 && !survey_shader(lua, made->field, error)) {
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
static void push_file_key(const node_call *call) {
    lua_State *lua = call->reader.lua;
    if (!luaL_getsubtable(lua, LUA_REGISTRYINDEX, "fields of files")) {
        lua_pushliteral(lua, "v");
        lua_setfield(lua, -2, "__mode");
        lua_pushvalue(lua, -1);
        lua_setmetatable(lua, -2);
    }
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

static void push_field(node_call *call) {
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

static bool has_model(const node_call *call) {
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
static void share_images(node_call *call) {
    lua_State *lua = call->reader.lua;
    node_call images = *call;
    images.child_count = 0;
    for (size_t i = 0; i < call->param_count; i++) {
        (call->values[i].type == FW_TYPE_PATH ? call : &images)->values[i] = (fw_value){0};
    }
    push_field(&images);
    lua_rawseti(lua, call->children, ++call->child_count);
    call->reader.names_file = false;
}

static int call_node(lua_State *lua) {
    int count = lua_gettop(lua);
    node_call call;
    start_call(&call, lua, fw_node_at((size_t)lua_tointeger(lua, lua_upvalueindex(1))));
    read_arguments(&call, count);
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
