#include "script/state.h"

#include "base/error.h"
#include "base/plain_locale.h"
#include "base/shortage.h"
#include "data/cells.h"
#include "script/biomes.h"
#include "script/budget.h"
#include "script/failure.h"
#include "script/files.h"
#include "script/functions.h"
#include "script/masks.h"
#include "script/objects.h"
#include "script/params.h"
#include "script/particles.h"
#include "script/sandbox.h"
#include "script/scene.h"
#include "script/space.h"
#include "script/tables.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/** Where the registry keeps what the script returned, and a frame that waits. */
#define RESULT "result"
#define FRAME "frame"

/** Some work in Lua. */
typedef struct task {
    lua_CFunction step; /**< It is given the task. */
    double time;
    fw_script_use *use;
    void *user;
    bool done;
    fw_error *error;
} task;

/** A coroutine that fails keeps its stack, so even running out of memory has a line. */
static int run_in_coroutine(lua_State *lua) {
    task *work = lua_touserdata(lua, 1);
    lua_State *coroutine = lua_newthread(lua);
    lua_pushcfunction(coroutine, work->step);
    lua_pushlightuserdata(coroutine, work);
    int results = 0;
    int status = lua_resume(coroutine, lua, 1, &results);
    work->done = status == LUA_OK && fw_script_of(lua)->stop.status == FW_OK;
    if (!work->done) {
        fw_script_explain(coroutine, status, work->error);
    }
    return 0;
}

static bool run(fw_script *script, task work) {
    locale_t locale = fw_locale_enter();
    script->stop.status = FW_OK;
    fw_budget_renew(&script->budget);
    size_t shortages = fw_shortages();
    lua_pushcfunction(script->lua, run_in_coroutine);
    lua_pushlightuserdata(script->lua, &work);
    if (lua_pcall(script->lua, 1, 0, 0) != LUA_OK) {
        lua_pop(script->lua, 1);
        fw_budget_explain_memory(&script->budget, work.error);
        fw_error_prefix(work.error, "%s: ", script->path);
    }
    fw_locale_leave(locale);
    return work.done || fw_unless_short(shortages, false, script->path, work.error);
}

static int run_body(lua_State *lua) {
    fw_script *script = fw_script_of(lua);
    fw_sandbox_open(lua);
    fw_define_fields(lua);
    fw_define_tables(lua);
    fw_define_scenes(lua);
    fw_define_vectors(lua);
    fw_define_masks(lua);
    fw_define_biomes(lua);
    fw_define_particles(lua);
    fw_define_splines(lua);
    fw_define_overlaps(lua);
    fw_define_functions(lua);
    fw_sandbox_seed(lua, 0);
    fw_script_compile(lua, script->files);
    lua_call(lua, 0, 1);
    fw_animate_simulation(lua);
    script->moves = lua_isfunction(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, RESULT);
    return 0;
}

static int run_frame(lua_State *lua) {
    const task *work = lua_touserdata(lua, 1);
    fw_script *script = fw_script_of(lua);
    bool waits = script->frame_waits && script->now.value == work->time;
    script->frame_waits = false;
    script->now = (fw_optional){true, work->time};
    if (script->moves) {
        // Every frame draws the same numbers, so that none depends on those before it.
        fw_sandbox_seed(lua, 1);
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, waits ? FRAME : RESULT);
    if (script->moves && !waits) {
        script->draws = (uint64_t)1 << 32;
        lua_pushnumber(lua, work->time);
        lua_call(lua, 1, 1);
    }
    work->use(lua, work->user);
    return 0;
}

static void say_once(void *user, const char *line) {
    fw_script *script = user;
    uint64_t hash = XXH3_64bits(line, strlen(line));
    for (size_t i = 0; i < script->note_count; i++) {
        if (script->note_hashes[i] == hash) {
            return;
        }
    }
    if (script->note_count < FW_MAX_SCRIPT_NOTES) {
        script->note_hashes[script->note_count++] = hash;
        fw_note(&script->given.notes, "%s", line);
    }
}

static bool copy_settings(fw_script *script, fw_error *error) {
    const char *const *given = script->given.settings;
    size_t count = 0;
    while (given && given[count]) {
        count++;
    }
    const char **copies = fw_arena_alloc(&script->arena, count + 1, sizeof *copies, error);
    for (size_t i = 0; copies && i < count; i++) {
        copies[i] = fw_arena_copy_text(&script->arena, given[i], error);
        if (!copies[i]) {
            return false;
        }
    }
    script->given.settings = copies;
    const char *cache = script->given.frame_cache;
    script->given.frame_cache = cache ? fw_arena_copy_text(&script->arena, cache, error) : NULL;
    return copies && (!cache || script->given.frame_cache);
}

static bool start(fw_script *script, const char *path, fw_error *error) {
    if (!copy_settings(script, error) || !fw_script_read(script, path, error)) {
        return false;
    }
    script->path = script->files->path;
    script->notes = (fw_notes){say_once, script};
    script->lua = fw_budget_create_state(script);
    if (!script->lua) {
        fw_budget_explain_memory(&script->budget, error);
        fw_error_prefix(error, "%s: ", path);
        return false;
    }
    return run(script, (task){run_body, .error = error});
}

fw_script *fw_script_open(const char *path, const fw_script_params *params, fw_error *error) {
    fw_script *script = fw_alloc(1, sizeof *script, error);
    if (script && params) {
        script->given = *params;
    }
    if (script && !start(script, path, error)) {
        fw_script_destroy(script);
        return NULL;
    }
    return script;
}

void fw_script_destroy(fw_script *script) {
    if (script) {
        if (script->lua) {
            lua_close(script->lua);
        }
        fw_table_destroy(script->unowned);
        fw_heightmap_destroy(script->map);
        fw_meter_destroy(script->meter);
        fw_arena_clear(&script->arena);
        fw_panorama_destroy(script->panorama);
        fw_panorama_destroy(script->last_panorama);
        fw_gpu_destroy(script->own_gpu);
        free(script->paths_read);
        free(script);
    }
}

static fw_gpu *lend_own_gpu(void *user, fw_error *error) {
    fw_script *script = user;
    script->own_gpu = script->own_gpu ? script->own_gpu : fw_gpu_create(NULL, error);
    return script->own_gpu;
}

fw_gpu_source fw_script_gpu_source(fw_script *script) {
    return script->given.gpu.get ? script->given.gpu : (fw_gpu_source){lend_own_gpu, script};
}

fw_gpu *fw_script_gpu(lua_State *lua) {
    const fw_gpu_source source = fw_script_gpu_source(fw_script_of(lua));
    fw_error error;
    fw_gpu *gpu = source.get(source.user, &error);
    if (!gpu) {
        fw_script_stop(lua, error.status, "%s", error.message);
    }
    return gpu;
}

bool fw_script_moves(const fw_script *script) {
    return script->moves || script->camera_moves;
}

static void take_scene(lua_State *lua, void *scene) {
    const char *blame = "it";
    if (fw_script_of(lua)->moves) {
        lua_Debug function;
        lua_getfield(lua, LUA_REGISTRYINDEX, RESULT);
        lua_getinfo(lua, ">S", &function);
        blame = function.linedefined > 0
                    ? lua_pushfstring(lua, "%s:%d: the function of time", function.source + 1,
                                      function.linedefined)
                    : lua_pushliteral(lua, "the function of time");
        lua_insert(lua, -2);
    }
    fw_read_scene(lua, blame, scene);
}

bool fw_script_scene(fw_script *script, double time, fw_scene *scene, fw_error *error) {
    *scene = (fw_scene){0};
    if (run(script, (task){run_frame, time, take_scene, scene, .error = error}) &&
        (script->settings_checked || fw_script_check_settings(script, error))) {
        script->settings_checked = true;
        for (size_t i = 0; i < FW_LOOK_PARAMS; i++) {
            script->look[i] = fw_look_get(&scene->look, scene->field, fw_look_params()[i].name);
        }
        return true;
    }
    fw_field_destroy(scene->field);
    *scene = (fw_scene){0};
    return false;
}

static int run_use(lua_State *lua) {
    const task *work = lua_touserdata(lua, 1);
    work->use(lua, work->user);
    return 0;
}

bool fw_script_call(fw_script *script, fw_script_use *use, void *user, fw_error *error) {
    return run(script, (task){run_use, .error = error, .use = use, .user = user});
}

bool fw_script_use_frame(fw_script *script, double time, fw_script_use *use, void *user,
                         fw_error *error) {
    return run(script, (task){run_frame, time, use, user, .error = error}) &&
           fw_script_check_settings(script, error);
}

typedef struct taken_tables {
    fw_group *group;
    bool grouped;
} taken_tables;

static void take_tables(lua_State *lua, void *user) {
    taken_tables *taken = user;
    fw_script *script = fw_script_of(lua);
    taken->group = fw_read_tables(lua, script->now.value, &taken->grouped);
    if (!taken->group) {
        lua_setfield(lua, LUA_REGISTRYINDEX, FRAME);
        script->frame_waits = true;
    }
}

bool fw_script_tables(fw_script *script, double time, fw_table **table, fw_group **group,
                      fw_error *error) {
    *table = NULL;
    *group = NULL;
    taken_tables taken = {0};
    if (!run(script, (task){run_frame, time, take_tables, &taken, .error = error}) ||
        (taken.group && !script->settings_checked && !fw_script_check_settings(script, error))) {
        fw_group_destroy(taken.group);
        return false;
    }
    script->settings_checked |= taken.group != NULL;
    if (taken.group && !taken.grouped) {
        *table = taken.group->tables[0];
        taken.group->tables[0] = NULL;
        fw_group_destroy(taken.group);
    } else {
        *group = taken.group;
    }
    return true;
}

fw_table *fw_script_table(fw_script *script, double time, fw_error *error) {
    fw_table *table;
    fw_group *group;
    if (fw_script_tables(script, time, &table, &group, error) && !table && !group) {
        fw_error_set(
            error, FW_ERROR_INPUT,
            "%s: it gives no table; end it with `return` and a table of points, or a group",
            script->path);
    }
    table = group ? fw_group_merge(group, NULL, error) : table;
    fw_group_destroy(group);
    return table;
}

const fw_param *fw_script_param(const fw_script *script, size_t index, fw_value *value) {
    if (index < script->param_count) {
        *value = script->values[index];
        return &script->params[index];
    }
    index -= script->param_count;
    for (size_t i = 0; i < FW_LOOK_PARAMS; i++) {
        if (!fw_script_declared(script, fw_look_params()[i].name) && index-- == 0) {
            *value = script->look[i];
            return &fw_look_params()[i];
        }
    }
    return NULL;
}
