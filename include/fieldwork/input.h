/** Any input file, opened as a scene: a field, how it looks, and the parameters that shape it. */
#ifndef FIELDWORK_INPUT_H
#define FIELDWORK_INPUT_H

#include "fieldwork/script.h"
#include "fieldwork/toy.h"

/** An opened file, which changes only with its time. Unless a function says otherwise, the input
 *  owns what it returns, and fw_input_set_time() may replace that. */
typedef struct fw_input fw_input;

/** What to make of an input that is a table. */
typedef enum fw_input_tables {
    FW_TABLES_AS_FIELD,
    FW_TABLES_DESCRIBED, /**< No field for a script's table, or for a file's with no positions. */
    FW_TABLES_ONLY,      /**< No field for any table. */
    FW_TABLES_IF_PLACED, /**< No field for one with no rows or no positions. */
} fw_input_tables;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): callers rely on the order.
typedef struct fw_input_params {
    /** Values for the input's parameters, each as "name=value", then NULL. The last one wins. */
    const char *const *settings;
    /** Measure a heightmap to its top alone, since a map's edge is no cliff. Default: it is a
     *  solid, with sides and a base. */
    bool top_only;
    bool guess_cell; /**< See fw_heightmap_read_params. */
    double time;     /**< Seconds, for an input that moves. */
    /* For a script. See fw_script_params. */
    uint32_t seed;
    double limit_scale;
    fw_notes notes, prints;
    fw_gpu_source gpu;
    fw_stats *stats;
    /* For a shader. */
    const char *const *include_paths; /**< Folders for `#include`, then NULL. */
    /** The function to take as the field, out of any kind of shader. Default: what the file is. */
    const char *field_name;
    fw_box bounds;  /**< That its field is cut to. All zeros: they are found by search. */
    bool unclipped; /**< `bounds` only say where to look, and the field goes on beyond them. */
    fw_input_tables tables; /**< Where it makes no field, fw_input_field() is NULL. */
    /** Take a shader that draws a whole picture, for fw_input_toy(). Default: one is refused. */
    bool toys;
    const char *media_folder; /**< See fw_toy_params. */
    bool for_masks; /**< Only its mask or its biome is wanted, so a script need give no scene. */
    /* For a program that follows the files, such as the window. */
    fw_cache *cache;      /**< Spares the reading of files that have not changed. */
    fw_notes reads;       /**< Hears the path of each file that a script is about to read. */
    fw_progress progress; /**< Can stop a script. The fraction that it hears is always zero. */
    /* For a script's simulations. See fw_timeline_params. */
    double fps;
    const char *frame_cache;
    /** A sequence, such as `fluid_####.csv`, stands for the file of frame time * `fps`. With this a
     *  missing frame shows the last before it. Default: it is an error. */
    bool holds_frames;
    /** For pictures: a sequence's table with no rows is a field that no ray meets. Default: it
     *  is an error. */
    bool blank_frames;
} fw_input_params;

/** Whether the name of `path` tells its kind, and the settings suit that kind. Reads no more than
 *  a header or a sidecar. A wrong setting is FW_ERROR_USAGE, and a misspelt name suggests the
 *  nearest. A script's settings are checked only when it runs. */
FW_API bool fw_input_check(const char *path, const fw_input_params *params, fw_error *error);

/** Makes the same check, then reads the file. The caller destroys the result. */
FW_API fw_input *fw_input_open(const char *path, const fw_input_params *params, fw_error *error);
FW_API void fw_input_destroy(fw_input *input);

FW_API fw_field *fw_input_field(const fw_input *input);

/** For a shader that draws a whole picture, which has no field. NULL for any other input. */
FW_API fw_toy *fw_input_toy(const fw_input *input);

FW_API const fw_look *fw_input_look(const fw_input *input);

/** The table that it is or stands for at its time, with a group merged. Any other input fails. */
FW_API const fw_table *fw_input_table(fw_input *input, fw_error *error);

/** NULL unless it stands for a group. */
FW_API const fw_group *fw_input_group(fw_input *input);

/** See fw_script_particles(). Fails for an input that is no script. */
FW_API const fw_particles *fw_input_particles(fw_input *input, double time, fw_timeline **timeline,
                                              fw_error *error);

/** Zero in the parts that the input leaves open. */
FW_API const fw_camera *fw_input_camera(const fw_input *input);

/** Whether its scene depends on the time. */
FW_API bool fw_input_moves(const fw_input *input);

/** Replaces the field, the look and the camera with those at a time in seconds. On failure they
 *  stay as they were. */
FW_API bool fw_input_set_time(fw_input *input, double time, fw_error *error);

/** A script's own mask, as fw_script_mask() finds it; or else the mask of that `name` on the
 *  input's terrain, made from `args`. The caller destroys it, before the input. */
FW_API fw_mask *fw_input_mask(fw_input *input, const char *name, const fw_arg *args,
                              const fw_notes *notes, fw_error *error);

/** See fw_script_biome(). The caller destroys it. Fails for an input that is no script. */
FW_API struct fw_biome *fw_input_biome(fw_input *input, double time, fw_error *error);

/** The heightmap that puts the scene on a map: the input itself, or the one with a place that a
 *  script has read so far. Fails if there is none, or several that disagree, or if it was moved. */
FW_API const fw_heightmap *fw_input_map(const fw_input *input, fw_error *error);

/** The files that a script or a shader has read so far, then NULL. Any other input lists none. */
FW_API const char *fw_input_path_read(const fw_input *input, size_t index);

/** What the file holds, such as "4732 spheres". */
FW_API const char *fw_input_description(const fw_input *input);

/** The input's parameters in order, then NULL. `value` receives the one in use, with its default
 *  worked out, or FW_TYPE_NONE where the file's own data stands in for it. */
FW_API const fw_param *fw_input_param(const fw_input *input, size_t index, fw_value *value);

/** Reads an input that is an image as one channel from 0 to 1, as fw_bake_relief() takes it. Any
 *  other input is FW_ERROR_USAGE. The caller destroys the result. */
FW_API fw_image *fw_input_read_values(const char *path, const fw_input_params *params,
                                      fw_error *error);

#endif
