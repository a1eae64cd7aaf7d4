/** What the parts of the script module share.
 *
 *  Lua raises errors with longjmp. So a function that takes a lua_State keeps no memory of its own
 *  across a call of Lua: its scratch memory is userdata, and what it makes has an owner first. */
#ifndef FW_SCRIPT_STATE_H
#define FW_SCRIPT_STATE_H

#include "base/memory.h"
#include "fieldwork/script.h"
#include "render/look.h"

#include <lauxlib.h>
#include <lua.h>

enum {
    FW_MAX_SCRIPT_PARAMS = 256,
    FW_MAX_SCRIPT_NOTES = 32,
};

/** What is left of the limits. See budget.h. */
typedef struct fw_budget {
    double scale;
    double instructions, bytes;
    double cpu_deadline, next_inspection;
    double peak_at_start, peak_at_collection; /**< Of the process's resident bytes. */
    double untold_bytes;                      /**< Held since the collector last heard of any. */
} fw_budget;

/** The script or one of its modules. */
typedef struct fw_script_file {
    const char *path;
    const char *text; /**< Its lines end in \n alone. */
    struct fw_script_file *older;
} fw_script_file;

struct fw_script {
    lua_State *lua;
    fw_arena arena;
    const char *path;
    fw_script_params given; /**< The settings are copies. */
    fw_script_file *files;
    const char **paths_read; /**< Lua's registry holds their text. */
    size_t path_count, path_capacity;
    fw_budget budget;
    fw_gpu *own_gpu; /**< Made when first needed, if the caller lends none. */
    /** A failure that the script cannot catch. FW_OK while there is none. */
    fw_error stop;
    bool moves, settings_checked;

    fw_param params[FW_MAX_SCRIPT_PARAMS + 1];
    fw_value values[FW_MAX_SCRIPT_PARAMS];
    size_t param_count;
    fw_value look[FW_LOOK_PARAMS]; /**< Of the last scene. */
    fw_panorama *panorama, *last_panorama;

    fw_notes notes; /**< Passes each new line on to `given.notes`. */
    uint64_t note_hashes[FW_MAX_SCRIPT_NOTES];
    size_t note_count, print_count;

    struct fw_meter *meter; /**< Of the cells in its tables. See tables.c. */
    double cell_bytes;
    fw_table *unowned;
    uint64_t draws; /**< Counts the random columns that were given no seed, so that each differs. */
    /** The registry holds the frame at `now`. It was no table, and its scene needs no new call. */
    bool frame_waits;
    uint64_t simulation_count;
    bool cache_checked; /**< For frames that none of its simulations can use. */
    bool camera_moves;  /**< A scene's camera is a function of time. */
    fw_optional now;    /**< The seconds of the frame being made. The script's body has none. */

    fw_heightmap *map;     /**< The first that it read with a place. See maps.h. */
    const char *map_fault; /**< Why that does not say where the scene lies. */
};

static inline fw_script *fw_script_of(lua_State *lua) {
    return *(fw_script **)lua_getextraspace(lua);
}

/** The context for work that the script forces. Raises an error if there can be none. */
fw_gpu *fw_script_gpu(lua_State *lua);
fw_gpu_source fw_script_gpu_source(fw_script *script);

/** Work on a script's values. It may raise errors. */
typedef void fw_script_use(lua_State *lua, void *user);

/** Calls `use` with what the script gives at a time on top of the stack. */
bool fw_script_use_frame(fw_script *script, double time, fw_script_use *use, void *user,
                         fw_error *error);

/** Calls `use` as the script's own code is called: within its limits, and with errors caught. */
bool fw_script_call(fw_script *script, fw_script_use *use, void *user, fw_error *error);

/** A global function, declared once for the binding and the reference. Its name is its one upvalue,
 *  so that one `call` can serve several. Lists end with zeros. */
typedef struct fw_script_function {
    fw_script_function_info info;
    lua_CFunction call;
} fw_script_function;

#endif
