/** Scenes written in Lua 5.4. Every node of the registry is a function there. A script can write
 *  nothing and start nothing, and it ends within limits of work and memory. */
#ifndef FIELDWORK_SCRIPT_H
#define FIELDWORK_SCRIPT_H

#include "fieldwork/cache.h"
#include "fieldwork/particles.h"
#include "fieldwork/points.h"
#include "fieldwork/render.h"
#include "fieldwork/terrain.h"

/** What a script describes at one moment. */
typedef struct fw_scene {
    fw_field *field;
    fw_look look;     /**< Its panorama is the script's, and lasts until a scene has another. */
    fw_camera camera; /**< Zero in the parts that the script leaves open. */
} fw_scene;

/** The limits on a script's body, and again on each call of its function of time. */
#define FW_MAX_SCRIPT_INSTRUCTIONS 500e6
#define FW_MAX_SCRIPT_CPU_SECONDS 20.0
#define FW_MAX_SCRIPT_BYTES (1024.0 * 1024 * 1024)
/** Tables share that limit, but count for less: this many bytes of their columns would fill it. */
#define FW_MAX_SCRIPT_TABLE_BYTES (3 * FW_MAX_SCRIPT_BYTES)

typedef struct fw_script_params {
    /** Values for its param() calls and for fw_look_params(), each as "name=value", then NULL. The
     *  last one wins. */
    const char *const *settings;
    uint32_t seed;      /**< Of math.random(). */
    double limit_scale; /**< Multiplies each limit. Default 1. */
    fw_notes notes;     /**< Hears each note once, however many frames repeat it. */
    fw_notes prints;    /**< Hears print(). */
    /** For a script that reads from a field. Default: the script makes a context of its own. */
    fw_gpu_source gpu;
    fw_stats *stats;
    /** Folders for the `#include` of shaders' files, then NULL. It must outlive the script. */
    const char *const *include_paths;
    /* For a program that follows the files, such as the window. */
    fw_cache *cache;      /**< Spares the reading of files that have not changed. */
    fw_notes reads;       /**< Hears the path of each file that a script is about to read. */
    fw_progress progress; /**< Can stop a script. The fraction that it hears is always zero. */
    /* For its simulations. See fw_timeline_params. */
    double fps;
    const char *frame_cache;
    bool holds_frames; /**< See fw_input_params. */
} fw_script_params;

typedef struct fw_script fw_script;

/** Runs the body of a script. What the notes point to must outlive the result. */
FW_API fw_script *fw_script_open(const char *path, const fw_script_params *params, fw_error *error);
FW_API void fw_script_destroy(fw_script *script);

/** Whether it returned a function of time, or a scene whose camera is one. */
FW_API bool fw_script_moves(const fw_script *script);

/** Its scene at a time in seconds. The caller destroys `scene->field`. The first call also fails,
 *  with FW_ERROR_USAGE, if a setting names no parameter. */
FW_API bool fw_script_scene(fw_script *script, double time, fw_scene *scene, fw_error *error);

/** What it gives at a time, if that is or stands for a table or a group. One of the two
 *  receives it, for the caller to destroy. Both are NULL if it gives anything else. */
FW_API bool fw_script_tables(fw_script *script, double time, fw_table **table, fw_group **group,
                             fw_error *error);

/** The same as one table, with a group merged. Anything else is an error. */
FW_API fw_table *fw_script_table(fw_script *script, double time, fw_error *error);

/** The mask that it returns, or with a `name` the one of that name in a table that it returns. If
 *  it has none such but has a terrain, it gives that instead. The caller destroys either. */
FW_API bool fw_script_mask(fw_script *script, const char *name, fw_mask **mask,
                           fw_terrain **terrain, fw_error *error);

struct fw_biome;

/** The biome that it gives at a time, or that its scene holds. The caller destroys it. */
FW_API struct fw_biome *fw_script_biome(fw_script *script, double time, fw_error *error);

/** The state at a time of the simulation that it returns, or else of the last that it has made. It
 *  lasts until the next call on the script. `timeline`, which may be NULL, receives that of the
 *  simulation, for saving and restoring alone. A scene that shows a simulation holds buffers of the
 *  script's context, so unless that is lent, destroy the scene's field before the script. */
FW_API const fw_particles *fw_script_particles(fw_script *script, double time,
                                               fw_timeline **timeline, fw_error *error);

/** The parameters that it has declared so far, then those of the last scene's look, then NULL.
 *  `value` receives the one in use. */
FW_API const fw_param *fw_script_param(const fw_script *script, size_t index, fw_value *value);

/** The files that it has read so far, itself first, then NULL. */
FW_API const char *fw_script_path_read(const fw_script *script, size_t index);

/** A function that scripts have besides the nodes. */
typedef struct fw_script_function_info {
    const char *name;
    /** As in "name: string, default: any, options?: table", with the types of LuaLS. */
    const char *arguments;
    const char *result; /**< A type of LuaLS. */
    const char *help;
} fw_script_function_info;

/** The functions in order, then NULL. */
FW_API const fw_script_function_info *fw_script_function_at(size_t index);

/** Whether a script's author can give this parameter of a node. The rest are for C callers. */
FW_API bool fw_script_can_set(const fw_node_info *node, const fw_param *param);

typedef enum fw_reference_format {
    FW_REFERENCE_MARKDOWN,
    FW_REFERENCE_LUALS, /**< Definitions for the Lua language server. */
} fw_reference_format;

/** The reference of every node and function. The caller frees it. */
FW_API char *fw_script_reference(fw_reference_format format, fw_error *error);

/** See fw_input_map(). The script owns the result. */
FW_API const fw_heightmap *fw_script_map(const fw_script *script, fw_error *error);

#endif
