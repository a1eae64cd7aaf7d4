/** A toy's insides, and the stages of opening one. */
#ifndef FW_TOY_TOY_H
#define FW_TOY_TOY_H

#include "field/user/shader.h"
#include "gpu/pass.h"
#include "toy/channel.h"

enum {
    FW_SHADERTOY_CHANNELS = 4
};

/** "iChannel0" and so on. A channel that is one of the site's points at these very names. */
extern const char *const fw_site_channels[FW_SHADERTOY_CHANNELS];

/** One of the site's tabs. */
typedef struct fw_toy_text {
    const char *name; /**< As messages give it. With no `code`, the path to read. NULL if absent. */
    const char *code;
} fw_toy_text;

typedef struct fw_toy_stage {
    fw_toy_text text;
    const char *define; /**< What picks this pass out of a plain shader's one file. */
    const fw_user_shader *shader;
    fw_toy_channel channels[FW_TOY_CHANNELS];
    bool plain; /**< It starts at main(). */
    bool discards;
    bool lasts; /**< A later frame depends on it. */
} fw_toy_stage;

struct fw_toy {
    fw_arena arena;
    const char *path, *folder;
    fw_toy_text common;
    fw_toy_stage passes[FW_TOY_PASSES];
    fw_user_uniforms uniforms;
    fw_binding bindings[FW_MAX_USER_UNIFORMS + 1];
    const char **paths;
    size_t path_count, path_capacity;
    char description[96];
};

/** The pass that a frame runs `turn`th. */
static inline fw_toy_pass fw_toy_pass_at_turn(int turn) {
    return (fw_toy_pass)((turn + 1) % FW_TOY_PASSES);
}

static inline int fw_toy_turn_of(fw_toy_pass pass) {
    return ((int)pass + FW_TOY_PASSES - 1) % FW_TOY_PASSES;
}

/** Adds to the files that were read, and returns a copy of `path` that lasts. */
const char *fw_toy_remember_path(fw_toy *toy, const char *path, fw_error *error);

/** Whether `path` is a folder, JSON, or a shader's file that is not only a field. */
bool fw_toy_claims(const char *path, const char *const *include_paths);

/** Whether the file's name says that the other passes lie beside it. */
bool fw_toy_is_image_tab(const char *path);
bool fw_toy_is_shader_name(const char *path);

/** A toy that has only its texts. */
fw_toy *fw_toy_open_texts(const char *path, const fw_toy_params *params, fw_error *error);

/* The stages, in order. The first two fill the texts, and only one of them runs. */

/** `wanted` picks one of several shaders, and may be NULL. This also fills the channels. */
bool fw_toy_read_json(fw_toy *toy, const char *wanted, const fw_notes *notes, fw_error *error);
bool fw_toy_read_folder(fw_toy *toy, const fw_notes *notes, fw_error *error);

/** Fills each pass's `shader`, and the uniforms. */
bool fw_toy_read_code(fw_toy *toy, const fw_toy_params *params, fw_error *error);

/** Keeps the channels that each pass uses, and settles what each reads. */
bool fw_toy_wire(fw_toy *toy, fw_error *error);

/** Applies "name=value" if it names a channel. `*taken` says whether it did. */
bool fw_toy_set_channel(fw_toy *toy, const char *setting, bool *taken, fw_error *error);

bool fw_toy_find_media(fw_toy *toy, const fw_toy_params *params, fw_error *error);

#endif
