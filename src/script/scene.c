#include "script/scene.h"

#include "script/biomes.h"
#include "script/camera.h"
#include "script/failure.h"
#include "script/functions.h"
#include "script/keys.h"
#include "script/lights.h"
#include "script/objects.h"
#include "script/params.h"
#include "script/particles.h"
#include "script/sandbox.h"
#include "script/tables.h"
#include "script/values.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/** Its user value is its field; or a list of its items, while one of them is a landscape. A second
 *  holds its `points`. */
typedef struct lua_scene {
    fw_camera camera;
    fw_value settings[FW_LOOK_PARAMS];
    char panorama[PATH_MAX];
    fw_look lit; /**< Only for its lights. */
} lua_scene;

/** In the registry: for each scene whose camera is a function of time, that function. */
#define MOVING_CAMERAS "moving cameras"

static size_t setting_index(const char *name) {
    return (size_t)(fw_params_find(fw_look_params(), name, NULL) - fw_look_params());
}

/** Pops a list of items, and pushes their union, or the only one. */
static void unite(lua_State *lua) {
    lua_rawgeti(lua, -1, 1);
    if (lua_rawlen(lua, -2) > 1 || !luaL_testudata(lua, -1, FW_LUA_FIELD)) {
        lua_pop(lua, 1);
        fw_push_node(lua, "union");
        lua_pushvalue(lua, -2);
        lua_call(lua, 1, 1);
    }
    lua_remove(lua, -2);
}

/** Pops a list of items, and pushes their field. */
static void show_items(lua_State *lua) {
    lua_newtable(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, -2, i) != LUA_TNIL; i++) {
        fw_show_landscape(lua);
        lua_rawseti(lua, -2, i);
    }
    lua_pop(lua, 1);
    lua_remove(lua, -2);
    unite(lua);
}

/** Pushes a scene's user value, from the list part of the table at index 1. */
static void push_items(const fw_reader *reader, lua_scene *scene) {
    lua_State *lua = reader->lua;
    lua_newtable(lua);
    lua_Integer count = 0;
    bool has_landscape = false;
    for (lua_Integer i = 1, last = fw_last_index(lua, 1); i <= last; i++) {
        if (lua_rawgeti(lua, 1, i) == LUA_TNIL) {
            fw_reader_refuse(reader, NULL, "item %lld is nil; give a field", i);
        }
        if (fw_take_light(reader, -1, &scene->lit)) {
            lua_pop(lua, 1);
        } else {
            has_landscape |= fw_is_landscape(lua, -1);
            lua_rawseti(lua, -2, ++count);
        }
    }
    if (count == 0) {
        fw_reader_refuse(reader, NULL, "it has no field; write scene{ FIELD, ... }");
    }
    if (!has_landscape) {
        unite(lua);
    }
}

/** From one light or a list of them, on top. `false` stands for one that is switched off. */
static void read_lights(const fw_reader *reader, lua_scene *scene) {
    lua_State *lua = reader->lua;
    if (fw_take_light(reader, -1, &scene->lit)) {
        return;
    }
    int list = lua_gettop(lua);
    bool listed = lua_istable(lua, list) && fw_push_sorted_keys(lua, list, true) == 0;
    for (lua_Integer i = 1, last = listed ? fw_last_index(lua, list) : 0; listed && i <= last;
         i++) {
        bool off = lua_rawgeti(lua, list, i) == LUA_TBOOLEAN && !lua_toboolean(lua, -1);
        listed = off || fw_take_light(reader, -1, &scene->lit);
        lua_pop(lua, 1);
    }
    if (!listed) {
        fw_reader_refuse(reader, "lights",
                         "lights is no list of lights; make each with sun_light{}, point_light{} "
                         "or area_light{}");
    }
    lua_settop(lua, list);
}

/** The setting that the value on top stands for, as an `environment`. */
static size_t environment_setting(lua_State *lua) {
    const char *text = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
    if (text && strcmp(text, "transparent") == 0) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
        return setting_index("transparent");
    }
    return setting_index(!text || text[0] == '#' ? "environment_colour"
                         : strchr(text, '.')     ? "panorama"
                                                 : "environment");
}

/** The scene is on top. */
static void read_settings(fw_reader *reader, lua_scene *scene) {
    enum {
        CAMERA = FW_LOOK_PARAMS,
        LIGHTS,
        POINTS,
        COUNT
    };
    fw_param params[COUNT + 1] = {[CAMERA] = {.name = "camera"},
                                  [LIGHTS] = {.name = "lights"},
                                  [POINTS] = {.name = "points"}};
    memcpy(params, fw_look_params(), FW_LOOK_PARAMS * sizeof *params);
    params[setting_index("refraction")].fallback = (fw_value){0};
    fw_value values[COUNT] = {0};
    lua_State *lua = reader->lua;
    int made = lua_gettop(lua);
    size_t count = fw_push_sorted_keys(lua, 1, true);
    int keys = lua_gettop(lua);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, keys, (lua_Integer)i + 1);
        size_t which = (size_t)(fw_reader_find(reader, -1, params) - params);
        lua_rawget(lua, 1);
        if (which == CAMERA && lua_isfunction(lua, -1)) {
            fw_script_of(lua)->camera_moves = true;
            fw_push_weak_table(lua, MOVING_CAMERAS, "k");
            lua_pushvalue(lua, made);
            lua_pushvalue(lua, -3);
            lua_rawset(lua, -3);
        } else if (which == CAMERA) {
            scene->camera = fw_read_camera(reader, lua_gettop(lua));
        } else if (which == LIGHTS) {
            read_lights(reader, scene);
        } else if (which == POINTS) {
            fw_check_tables(lua, lua_gettop(lua), "scene", "points");
            lua_setiuservalue(lua, made, 2);
        } else {
            which = which == setting_index("environment") ? environment_setting(lua) : which;
            values[which] = fw_read_value(reader, -1, &params[which]);
        }
        lua_settop(lua, keys);
    }
    fw_reader_resolve(reader, params, values);
    memcpy(scene->settings, values, sizeof scene->settings);
}

static int make_scene(lua_State *lua) {
    lua_settop(lua, 1);
    fw_reader reader = fw_reader_start(lua, "scene");
    if (!lua_istable(lua, 1)) {
        fw_reader_refuse(&reader, NULL, "it takes one table; write scene{ FIELD, ... }");
    }
    lua_scene *scene = memset(lua_newuserdatauv(lua, sizeof *scene, 2), 0, sizeof *scene);
    luaL_setmetatable(lua, FW_LUA_SCENE);
    int made = lua_gettop(lua);
    read_settings(&reader, scene);
    fw_value *panorama = &scene->settings[setting_index("panorama")];
    if (panorama->type != FW_TYPE_NONE) {
        // Reading it now gives a failure this line, unless a setting is to take its place.
        if (!fw_script_setting(fw_script_of(lua), "panorama")) {
            fw_script_panorama(lua, panorama->text);
        }
        snprintf(scene->panorama, sizeof scene->panorama, "%s", panorama->text);
        panorama->text = scene->panorama;
    }
    push_items(&reader, scene);
    lua_setiuservalue(lua, made, 1);
    lua_settop(lua, made);
    return 1;
}

/** What `-D` gives, but for the names that the script has taken for itself. */
static void parse_settings(lua_State *lua, fw_value settings[FW_LOOK_PARAMS]) {
    const fw_script *script = fw_script_of(lua);
    for (size_t i = 0; i < FW_LOOK_PARAMS; i++) {
        const fw_param *param = &fw_look_params()[i];
        const char *text = fw_script_setting(script, param->name);
        fw_error error;
        if (text && !fw_script_declared(script, param->name) &&
            !fw_param_parse(param, text, &settings[i], &error)) {
            fw_script_stop(lua, error.status, "%s", error.message);
        }
    }
}

/** The user's settings win over the scene's. */
static fw_look choose_look(lua_State *lua, const lua_scene *given, const fw_field *field,
                           bool outdoors) {
    fw_value own[FW_LOOK_PARAMS] = {0};
    parse_settings(lua, own);
    fw_look look = fw_look_default(field);
    look.material = outdoors ? FW_MATERIAL_GROUND : look.material;
    for (size_t i = 0; i < FW_QUICK_LOOK_PARAMS; i++) {
        look.material = given->settings[i].type || own[i].type ? FW_MATERIAL_GLASS : look.material;
    }
    memcpy(look.lights, given->lit.lights, sizeof look.lights);
    look.light_count = given->lit.light_count;
    const char *panorama = NULL;
    fw_error error;
    bool valid = true;
    for (size_t i = 0; valid && i < 2 * (size_t)FW_LOOK_PARAMS; i++) {
        fw_value value = (i < FW_LOOK_PARAMS ? given->settings : own)[i % FW_LOOK_PARAMS];
        panorama = value.type == FW_TYPE_PATH ? value.text : panorama;
        valid = fw_look_set(&look, fw_look_params()[i % FW_LOOK_PARAMS].name, value, &error);
    }
    look.environment.panorama = panorama ? fw_script_panorama(lua, panorama) : NULL;
    // A floor under the lowest point would bob with it.
    if (fw_script_of(lua)->moves && !look.floor.given) {
        look.floor = (fw_optional){true, 0};
    }
    if (!valid || !fw_look_check(&look, &error)) {
        fw_script_stop(lua, error.status, "%s", error.message);
    }
    return look;
}

/** Of the scene on top, at the frame's time. */
static fw_camera camera_now(lua_State *lua, const lua_scene *given) {
    int top = lua_gettop(lua);
    fw_camera camera = given->camera;
    fw_push_weak_table(lua, MOVING_CAMERAS, "k");
    lua_pushvalue(lua, top);
    if (lua_rawget(lua, -2) == LUA_TFUNCTION) {
        // Every frame draws the same numbers, so that none depends on those before it.
        fw_sandbox_seed(lua, 1);
        lua_pushnumber(lua, fw_script_of(lua)->now.value);
        lua_call(lua, 1, 1);
        int parts = lua_gettop(lua);
        fw_reader reader = fw_reader_start(lua, "scene");
        camera = fw_read_camera(&reader, parts);
    }
    lua_settop(lua, top);
    return camera;
}

void fw_read_scene(lua_State *lua, const char *blame, fw_scene *scene) {
    static const lua_scene plain;
    fw_show_state(lua);
    const lua_scene *given = luaL_testudata(lua, -1, FW_LUA_SCENE);
    fw_camera camera = given ? camera_now(lua, given) : plain.camera;
    bool outdoors = fw_show_landscape(lua);
    if (given) {
        outdoors = lua_getiuservalue(lua, -1, 1) == LUA_TTABLE;
        if (outdoors) {
            show_items(lua);
        }
    } else if (luaL_testudata(lua, -1, FW_LUA_POINTS) || luaL_testudata(lua, -1, FW_LUA_GROUP)) {
        fw_push_node(lua, "blobs");
        lua_insert(lua, -2);
        lua_call(lua, 1, 1);
    }
    const fw_lua_field *held = luaL_testudata(lua, -1, FW_LUA_FIELD);
    if (!held) {
        lua_pushfstring(lua, "%s returns %s; %s", blame,
                        lua_isnil(lua, -1) ? "nothing" : fw_script_describe(lua, -1),
                        lua_istable(lua, -1) ? "return union(LIST), or a scene"
                                             : "end it with `return` and a field or a scene");
        lua_error(lua);
        return;
    }
    given = given ? given : &plain;
    fw_look look = choose_look(lua, given, held->field, outdoors);
    *scene = (fw_scene){fw_field_retain(held->field), look, camera};
}

void fw_define_scenes(lua_State *lua) {
    static const luaL_Reg none[] = {{0}};
    fw_define_object(lua, FW_LUA_SCENE, none, none, NULL);
    fw_define_object(lua, FW_LUA_LIGHT, none, none, NULL);
    lua_pop(lua, 2);
}

const fw_script_function fw_scene_functions[] = {
    {{"scene", "parts: SceneParts", "Scene",
      "A field and how to show it: `camera`, `lights`, `environment`, `material`, `mode`, "
      "`exposure`, `fog` and the other settings of docs/lighting.md."},
     make_scene},
    {{0}, NULL},
};
