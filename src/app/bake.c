/** `fieldwork bake`: picks each input's mode, and runs them as a batch. */
#include "app/bake.h"

#include "app/batch.h"
#include "app/command.h"
#include "app/split.h"

#include <string.h>

/** In the order of the choices of --mode. */
static const bake_mode *const modes[] = {
    &signed_mode, &relief_mode, &volume_mode, &mesh_mode, NULL,
};

static const option output_option = {
    {"--output", FW_TYPE_PATH, .required = true,
     .help = "The file to write. {name} and {folder} stand for each input's"},
    .letter = 'o',
    .shape = "OUT",
    .output = true,
};
static const option mode_option = {
    .param = {"--mode", FW_TYPE_CHOICE,
              .choices = (const char *const[]){"signed", "relief", "volume", "mesh", NULL},
              .help = "What to bake. Default: what OUT holds; else relief for an image, or volume"},
};

static void add_options(option_list *list) {
    for (const bake_mode *const *mode = modes; *mode; mode++) {
        option_list_add(list, (*mode)->options);
    }
}

static const bake_mode *mode_of(const job *work) {
    if (option_is_given(&work->args, &mode_option)) {
        return modes[option_choice(&work->args, &mode_option)];
    }
    const char *input = work->args.operand;
    const char *output = option_value(&work->args, &output_option).text;
    if (fw_format_check(output, FW_WRITES_MESH, NULL)) {
        return &mesh_mode;
    }
    bool image = fw_format_check(input, FW_READS_HEIGHTMAP, NULL) && !fw_file_is_volume(input);
    bool holds_only_volumes = fw_format_check(output, FW_WRITES_VOLUME, NULL) &&
                              !fw_format_check(output, FW_WRITES_IMAGE, NULL);
    return image && !holds_only_volumes ? &relief_mode : &volume_mode;
}

static bool check_options_suit(const job *work, const bake_mode *chosen, fw_error *error) {
    for (const given_option *given = work->args.given; given->which; given++) {
        char takers[64] = "";
        for (const bake_mode *const *mode = modes; *mode; mode++) {
            if (options_include((*mode)->options, given->which)) {
                size_t length = strlen(takers);
                snprintf(takers + length, sizeof takers - length, "%s%s", length ? " or " : "",
                         (*mode)->name);
            }
        }
        if (takers[0] && !options_include(chosen->options, given->which)) {
            fw_error_set(error, FW_ERROR_USAGE,
                         "%s: %s is no option of a %s bake; leave it out, or give --mode %s",
                         work->args.operand, given->which->param.name, chosen->name, takers);
            return false;
        }
    }
    return true;
}

static bool plan(const job *work, const char *output, bool *has_sidecar, fw_error *error) {
    const bake_mode *mode = mode_of(work);
    *has_sidecar = mode->has_sidecar;
    return check_options_suit(work, mode, error) && mode->check(work, output, error);
}

static bool bake_one(job *work, const char *output, fw_error *error) {
    return mode_of(work)->bake(work, output, error);
}

static bool has_pieces(const job *work) {
    return mode_of(work)->has_pieces;
}

static bool bake(job *work, fw_error *error) {
    const char *pattern = option_pattern(&work->args, &output_option);
    bool many = fw_path_is_sequence(pattern) || strstr(pattern, "{name}");
    return job_follow_sequence(work, many, error) &&
           batch_run(work, &output_option, &(const batch_steps){plan, bake_one, has_pieces}, error);
}

const command bake_command = {
    .name = "bake",
    .operand = "INPUT...",
    .summary = "Turn inputs into distance textures, volumes or meshes",
    .details = "signed: the distance to a mask's edge, in texels, negative inside.\n"
               "volume: the distance to the surface at each voxel's centre, negative inside.\n"
               "relief: the distance from a heightmap's top plane, in units of its height.\n"
               "mesh: the surface, closed and manifold, as OBJ, PLY, STL or GLB.\n"
               "OUT.json says how a texture was made and how to read it.\n"
               "For several inputs, give a pattern: -o 'baked/{name}.exr'. One that fails does\n"
               "not stop the rest.\n",
    .options = (const option *const[]){&output_option, &mode_option, &shard_option, &resume_option,
                                       &parts_option, NULL},
    .add_options = add_options,
    .run = bake,
};
