/** `fieldwork bake`. */
#include "app/command.h"

#include <limits.h>
#include <math.h>

static const option output_option = {
    {"--output", FW_TYPE_PATH, .required = true, .help = "The texture: EXR, TIFF or 16-bit PNG"},
    .letter = 'o',
    .shape = "OUT",
    .output = true,
};
static const option mode_option = {
    .param = {"--mode",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "relief"},
              .choices = (const char *const[]){"relief", NULL},
              .help = "What to bake"},
};
static const option ratio_option = {
    {"--ratio",
     FW_TYPE_NUMBER,
     {FW_TYPE_NUMBER, .number = FW_DEFAULT_RELIEF_RATIO},
     .above_min = true,
     .max = INFINITY,
     .help = "The relief's height over the image's longer side"},
    .shape = "R",
};
static const option depth_option = {
    .param = {"--depth", FW_TYPE_BOOLEAN, .help = "White is deep rather than high"},
};
static const option wrap_option = {
    .param = {"--wrap", FW_TYPE_BOOLEAN, .help = "The image tiles"},
};

static bool bake(job *work, fw_error *error) {
    const char *path = option_value(&work->args, &output_option).text;
    const fw_relief_params params = {
        .ratio = option_value(&work->args, &ratio_option).number,
        .depth = option_value(&work->args, &depth_option).number != 0,
        .wrap = option_value(&work->args, &wrap_option).number != 0,
        .stats = work->stats,
    };
    char sidecar[PATH_MAX + sizeof FW_SIDECAR_SUFFIX];
    snprintf(sidecar, sizeof sidecar, "%s" FW_SIDECAR_SUFFIX, path);
    if (!check_image_name(path, error) ||
        !job_check(work, NULL, (const char *[]){path, sidecar, NULL}, error)) {
        return false;
    }
    job_show_reading(work, work->args.operand);
    fw_seconds began = fw_seconds_now();
    fw_image *values = fw_input_read_values(work->args.operand, &work->input_params, error);
    fw_stats_add_stage(work->stats, "read", began);
    progress_show(&work->activity, "Baking");
    fw_image *relief = values && job_open_gpu(work, NULL, error)
                           ? fw_bake_relief(work->gpu, values, &params, error)
                           : NULL;
    fw_image_destroy(values);
    if (!relief) {
        return false;
    }
    job_begin_writing(work, path);
    bool written = job_end_writing(work, fw_relief_write(relief, path, &params, error));
    fw_image_destroy(relief);
    return written;
}

const command bake_command = {
    .name = "bake",
    .operand = "HEIGHTMAP",
    .summary = "Turn a heightmap into a distance texture",
    .details = "Each texel of a relief holds its distance from the top plane to the surface, in\n"
               "units of the relief's height. OUT.json says how it was made and how to read it.\n",
    .options = (const option *const[]){&output_option, &mode_option, &ratio_option, &depth_option,
                                       &wrap_option, NULL},
    .run = bake,
};
