/** Running a script's simulations. */
#include "script/particles.h"

#include "base/error.h"
#include "io/source.h"
#include "particles/part.h"
#include "particles/timeline.h"
#include "script/budget.h"
#include "script/failure.h"
#include "script/sandbox.h"
#include "script/tables.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

/** Where the registry keeps the simulation that the script stands for. */
#define CHOSEN "simulation"
#define CELLS_PER_PARTICLE 16
/** Of math.random(), after those of the body and of the function of time. */
#define FIRST_STREAM 2

/** Its user value is its simulation. It starts as a table of points does, to become one. */
typedef struct lua_state {
    fw_lua_points points;
    double time;
} lua_state;

/** A function that draws random numbers gets the same ones at a time, however it came to it. */
static void seed_for(lua_State *lua, double time) {
    fw_sandbox_seed(lua, FIRST_STREAM + (int)(XXH3_64bits(&time, sizeof time) >> 34));
}

static int evaluate(lua_State *lua) {
    seed_for(lua, lua_tonumber(lua, 2));
    fw_push_part_at(lua, 1, lua_tonumber(lua, 2));
    return 1;
}

/** The simulation is on top of the running thread's stack. Each call has the limits to itself. */
static fw_part *describe(void *user, double time, fw_error *error) {
    const fw_lua_part *self = user;
    if (!self->moves) {
        return fw_part_retain(self->part);
    }
    lua_State *lua = self->running;
    fw_script *script = fw_script_of(lua);
    fw_budget before = script->budget;
    uint64_t draws = script->draws;
    fw_budget_renew(&script->budget);
    script->draws = (uint64_t)FIRST_STREAM << 32;
    lua_pushcfunction(lua, evaluate);
    lua_pushvalue(lua, -2);
    lua_pushnumber(lua, time);
    fw_part *part = NULL;
    if (lua_pcall(lua, 2, 1, 0) == LUA_OK) {
        part = fw_part_retain(((const fw_lua_part *)lua_touserdata(lua, -1))->part);
    } else {
        bool said = lua_type(lua, -1) == LUA_TSTRING;
        fw_error_set(error, FW_ERROR_INPUT, "%s",
                     said ? lua_tostring(lua, -1) : "a function of time fails; mend it");
    }
    lua_pop(lua, 1);
    script->draws = draws;
    script->budget.instructions = before.instructions;
    script->budget.cpu_deadline = before.cpu_deadline;
    return part;
}

/** A pipe cannot be read again, so it adds nothing. */
static uint64_t add_file(uint64_t key, const char *path) {
    fw_arena arena = {0};
    fw_source file;
    struct stat about;
    if (stat(path, &about) == 0 && S_ISREG(about.st_mode) &&
        fw_source_read(&file, path, &arena, NULL)) {
        key = XXH3_64bits_withSeed(file.bytes, file.size, key);
    }
    fw_arena_clear(&arena);
    return key;
}

/** All that a simulation depends on: the script, the files that it has read, and the settings. */
static uint64_t key_of(const fw_script *script, uint64_t serial) {
    uint64_t key = serial;
    for (const fw_script_file *file = script->files; file; file = file->older) {
        key = XXH3_64bits_withSeed(file->text, strlen(file->text), key);
    }
    for (size_t i = 0; i < script->path_count; i++) {
        key = add_file(key, script->paths_read[i]);
    }
    for (const char *const *setting = script->given.settings; *setting; setting++) {
        key = XXH3_64bits_withSeed(*setting, strlen(*setting), key);
    }
    return key;
}

static const fw_particles *seek(lua_State *lua, int index, double time) {
    fw_script *script = fw_script_of(lua);
    fw_lua_part *self = lua_touserdata(lua, index);
    if (self->running) {
        fw_script_raise(lua, "a simulation asks for its own state as it runs; use another's");
    }
    fw_gpu *gpu = fw_script_gpu(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_pushvalue(lua, index);
    double began = fw_budget_begin_reading();
    self->running = lua;
    fw_error error;
    if (!self->timeline) {
        const fw_timeline_params params = {.describe = describe,
                                           .user = self,
                                           .fps = script->given.fps,
                                           .seed = script->given.seed,
                                           .key = key_of(script, self->serial),
                                           .cache = script->given.frame_cache,
                                           .progress = script->given.progress,
                                           .notes = script->notes,
                                           .stats = script->given.stats};
        self->timeline = fw_timeline_create(gpu, &params, &error);
    }
    if (self->timeline && !script->cache_checked) {
        script->cache_checked = true;
        fw_timeline_note_stale_cache(self->timeline);
    }
    const fw_particles *state =
        self->timeline ? fw_timeline_seek(self->timeline, time, &error) : NULL;
    self->running = NULL;
    fw_budget_end_reading(lua, began);
    lua_pop(lua, 1);
    if (!state && error.status == FW_ERROR_USAGE) {
        fw_script_raise(lua, "%s", error.message);
    } else if (!state) {
        lua_pushstring(lua, error.message);
        lua_error(lua);
    }
    if (self->moves) {
        seed_for(lua, -1 - time);
    }
    return state;
}

static int get_state(lua_State *lua) {
    fw_check_self(lua, FW_LUA_SIMULATION);
    if (lua_type(lua, 2) != LUA_TNUMBER || isnan(lua_tonumber(lua, 2))) {
        fw_script_raise(lua, "at: the time is %s; give a number of seconds",
                        lua_isnone(lua, 2) ? "missing" : fw_script_describe(lua, 2));
    }
    double time = lua_tonumber(lua, 2);
    seek(lua, 1, time);
    ((lua_state *)fw_push_object(lua, FW_LUA_STATE, sizeof(lua_state)))->time = time;
    lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, -2, 1);
    return 1;
}

const fw_particles *fw_test_state(lua_State *lua, int index) {
    const lua_state *state = luaL_testudata(lua, index, FW_LUA_STATE);
    if (!state) {
        return NULL;
    }
    lua_getiuservalue(lua, index, 1);
    const fw_particles *particles = seek(lua, lua_gettop(lua), state->time);
    lua_pop(lua, 1);
    return particles;
}

void fw_force_state(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    const fw_particles *particles = fw_test_state(lua, index);
    if (!particles) {
        return;
    }
    fw_expect_cells(lua, CELLS_PER_PARTICLE * (double)fw_particles_count(particles));
    fw_error error;
    fw_push_table(lua, fw_particles_table(particles, &error), "at", &error);
    fw_lua_points *made = lua_touserdata(lua, -1);
    *(fw_lua_points *)lua_touserdata(lua, index) = *made;
    *made = (fw_lua_points){0};
    lua_getmetatable(lua, -1);
    lua_setmetatable(lua, index);
    lua_pop(lua, 1);
}

void fw_show_state(lua_State *lua) {
    if (!luaL_testudata(lua, -1, FW_LUA_STATE)) {
        return;
    }
    lua_getiuservalue(lua, -1, 1);
    fw_value blend = fw_part_param(((const fw_lua_part *)lua_touserdata(lua, -1))->part, "blend");
    lua_pop(lua, 1);
    fw_push_node(lua, "blobs");
    lua_createtable(lua, 0, 2);
    lua_rotate(lua, -3, -1);
    lua_setfield(lua, -2, "points");
    if (blend.type != FW_TYPE_NONE) {
        lua_pushnumber(lua, blend.number);
        lua_setfield(lua, -2, "blend");
    }
    lua_call(lua, 1, 1);
}

static int index_state(lua_State *lua) {
    // Code that only tests what a value is looks at its list part.
    if (lua_type(lua, 2) != LUA_TSTRING) {
        return 0;
    }
    fw_force_state(lua, 1);
    lua_gettable(lua, 1);
    return 1;
}

static int count_state(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)fw_particles_count(fw_test_state(lua, 1)));
    return 1;
}

void fw_define_simulations(lua_State *lua, lua_CFunction collect) {
    static const luaL_Reg none[] = {{0}};
    fw_define_object(lua, FW_LUA_SIMULATION, (const luaL_Reg[]){{"__gc", collect}, {0}},
                     (const luaL_Reg[]){{"at", get_state}, {0}}, NULL);
    fw_define_object(lua, FW_LUA_STATE, (const luaL_Reg[]){{"__len", count_state}, {0}}, none,
                     NULL);
    luaL_getmetatable(lua, FW_LUA_STATE);
    lua_pushcfunction(lua, index_state);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 3);
}

void fw_note_simulation(lua_State *lua) {
    fw_lua_part *self = lua_touserdata(lua, -1);
    self->serial = fw_script_of(lua)->simulation_count++;
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, CHOSEN);
}

static int state_at_time(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    return get_state(lua);
}

void fw_animate_simulation(lua_State *lua) {
    if (luaL_testudata(lua, -1, FW_LUA_SIMULATION)) {
        lua_pushvalue(lua, -1);
        lua_setfield(lua, LUA_REGISTRYINDEX, CHOSEN);
        lua_pushcclosure(lua, state_at_time, 1);
    }
}

typedef struct request {
    double time;
    const fw_particles *state;
    fw_timeline *timeline;
} request;

static void answer(lua_State *lua, void *user) {
    request *asked = user;
    if (lua_getfield(lua, LUA_REGISTRYINDEX, CHOSEN) == LUA_TNIL) {
        lua_pushliteral(lua, "it makes no simulation; end it with `return simulation{...}`");
        lua_error(lua);
    }
    asked->state = seek(lua, lua_gettop(lua), asked->time);
    asked->timeline = ((const fw_lua_part *)lua_touserdata(lua, -1))->timeline;
}

const fw_particles *fw_script_particles(fw_script *script, double time, fw_timeline **timeline,
                                        fw_error *error) {
    request asked = {.time = time};
    if (!fw_script_call(script, answer, &asked, error)) {
        return NULL;
    }
    if (timeline) {
        *timeline = asked.timeline;
    }
    return asked.state;
}
