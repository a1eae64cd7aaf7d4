/** What a `glsl` node needs of its script: its lines, its include paths and a GPU. */
#include "script/node_call.h"

#include "field/nodes/glsl.h"
#include "script/budget.h"
#include "script/call_site.h"
#include "script/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static fw_value *value_of(fw_node_call *call, const char *name) {
    const fw_param *param = fw_params_find(call->node->params, name, NULL);
    return param ? &call->values[param - call->node->params] : NULL;
}

/** Lets the compiler of a user's GLSL name the line in their file. */
static void locate_code(fw_node_call *call) {
    lua_State *lua = call->reader.lua;
    const fw_value *code = value_of(call, "code");
    fw_value *source = code ? value_of(call, "source") : NULL;
    fw_value *line = source ? value_of(call, "line") : NULL;
    if (!line || code->type != FW_TYPE_TEXT || source->type != FW_TYPE_NONE) {
        return;
    }
    fw_place place = fw_script_place_of_code(lua, call->node->name, code->text);
    *source = (fw_value){FW_TYPE_TEXT, .text = place.path};
    *line = (fw_value){FW_TYPE_INTEGER, .number = place.line};
}

/** The node takes several folders as the lines of one. */
static void add_include_paths(fw_node_call *call) {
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

void fw_node_call_place_code(fw_node_call *call) {
    locate_code(call);
    add_include_paths(call);
}

bool fw_survey_shader(lua_State *lua, fw_field *field, fw_error *error) {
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
