/** What a kind of input provides. A kind is one file that defines an fw_input_kind, and a line in
 *  input.c. */
#ifndef FW_INPUT_KIND_H
#define FW_INPUT_KIND_H

#include "fieldwork/input.h"

typedef struct fw_input_kind {
    unsigned formats; /**< The fw_format_use of its files. */
    /** Optional: whether a file in one of those formats is of this kind, and not a later one. */
    bool (*claims)(const char *path);
    const char *node; /**< The root of its field. NULL if the file declares its parameters. */
    /** The parameters that users may set, then NULL. Each is the node's, or the quick look's. The
     *  rest of fw_look_params() follow them. */
    const char *const *settable;
    /** Optional: declares those of them that say how to read the file, and are not the node's. */
    const fw_param *reading;
    /** Reads the file, calls fw_input_make_field(), and writes the description. */
    bool (*open)(fw_input *input, const char *path, const fw_input_params *params, fw_error *error);
    /** See fw_input_read_values(). NULL for a kind that is no image. */
    fw_image *(*read_values)(const fw_input *input, const char *path, const fw_input_params *params,
                             fw_error *error);

    /* Optional: each serves the public function of its name, for a kind that is no still field. */

    bool (*moves)(const fw_input *input);
    bool (*set_time)(fw_input *input, double time, fw_error *error);
    const char *(*path_read)(const fw_input *input, size_t index);
    const fw_param *(*param)(const fw_input *input, size_t index, fw_value *value);
} fw_input_kind;

enum {
    FW_MAX_INPUT_PARAMS = 2 * FW_MAX_PARAMS
};

typedef struct fw_shader_scene fw_shader_scene;
typedef struct fw_input_sequence fw_input_sequence;

struct fw_input {
    const fw_input_kind *kind;
    fw_param params[FW_MAX_INPUT_PARAMS + 1];
    fw_value values[FW_MAX_INPUT_PARAMS]; /**< As they were set; then, with the field, as they are
                                             used. */
    fw_field *field;
    fw_look look;
    fw_panorama *panorama; /**< That a setting of a plain file names. */
    fw_camera camera;
    fw_script *script;
    fw_shader_scene *shader;
    fw_toy *toy;
    fw_input_sequence *sequence; /**< With one, all but `kind` is its present frame's. */
    double time;
    fw_cache *cache;
    char description[128];
    fw_input_tables wanted_tables;
    fw_table *table;
    fw_group *group;
    bool tables_read; /**< From the script, at `time`. */
};

extern const fw_input_kind fw_script_input, fw_mesh_input, fw_spheres_input, fw_volume_input,
    fw_heightmap_input, fw_shader_input, fw_toy_input;

/** The value of one of the kind's `settable` parameters. Its type is FW_TYPE_NONE until set. */
fw_value fw_input_value(const fw_input *input, const char *name);

/** As fw_input_param(), among `params` alone. */
const fw_param *fw_input_listed_param(const fw_input *input, size_t index, fw_value *value);

/** The `moves` of a kind that always does. */
bool fw_input_always_moves(const fw_input *input);

/** Rewords a `settable` parameter, for a file that has its own default. */
void fw_input_set_help(fw_input *input, const char *name, const char *help);

/** Makes the field from `args` and then the user's settings, which win, and a look to suit it. */
bool fw_input_make_field(fw_input *input, const fw_arg *args, const fw_notes *notes,
                         fw_error *error);

/** Reads "name=value" for one of `params`. */
bool fw_input_apply_setting(fw_input *input, const char *setting, fw_error *error);

/** Makes a look to suit the field, and works out the defaults of `params`. */
bool fw_input_settle(fw_input *input, const fw_notes *notes, fw_error *error);

bool fw_input_has_bounds(const fw_input_params *params);

void fw_shader_scene_destroy(fw_shader_scene *scene);

bool fw_input_sequence_check(const char *pattern, const fw_input_params *params, fw_error *error);
bool fw_input_sequence_open(fw_input *input, const char *pattern, const fw_input_params *params,
                            fw_error *error);
void fw_input_sequence_destroy(fw_input_sequence *sequence);

/** Tells a .json of points from an export of shaders, by the names near its start. */
bool fw_input_is_json_table(const char *path, const fw_input_params *params);

/** Fills `table` or `group` from a script that gives one. */
bool fw_input_read_tables(fw_input *input, fw_error *error);
void fw_input_drop_tables(fw_input *input);
void fw_input_describe_tables(fw_input *input);
bool fw_input_lacks_positions(const fw_table *table);

#endif
