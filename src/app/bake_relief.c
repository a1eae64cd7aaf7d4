/** `fieldwork bake --mode relief`. */
#include "app/bake.h"

#include <math.h>

static const option ratio_option = {
    {"--ratio",
     FW_TYPE_NUMBER,
     {FW_TYPE_NUMBER, .number = FW_DEFAULT_RELIEF_RATIO},
     .above_min = true,
     .max = INFINITY,
     .help = "relief: its height over the image's longer side"},
    .shape = "R",
};
static const option depth_option = {
    .param = {"--depth", FW_TYPE_BOOLEAN, .help = "relief: white is deep rather than high"},
};

static bool check(const job *work, const char *output, fw_error *error) {
    (void)work;
    return check_image_name(output, error);
}

static bool bake(job *work, const char *output, fw_error *error) {
    const fw_relief_params params = {
        .ratio = option_value(&work->args, &ratio_option).number,
        .depth = option_is_on(&work->args, &depth_option),
        .wrap = option_is_on(&work->args, &wrap_option),
        .stats = work->stats,
        .notes = work->notes,
    };
    job_show_reading(work, work->args.operand);
    fw_seconds began = fw_seconds_now();
    fw_image *values = fw_input_read_values(work->args.operand, &work->input_params, error);
    fw_stats_add_stage(work->stats, "read", began);
    progress_show(&work->activity, "Baking");
    fw_image *relief = values && job_open_named_gpu(work, error)
                           ? fw_bake_relief(work->gpu, values, &params, error)
                           : NULL;
    fw_image_destroy(values);
    if (!relief) {
        return false;
    }
    job_begin_writing(work, output);
    bool written = job_end_writing(work, fw_relief_write(relief, output, &params, error));
    fw_image_destroy(relief);
    return written;
}

const bake_mode relief_mode = {
    .name = "relief",
    .options = (const option *const[]){&ratio_option, &depth_option, &wrap_option, NULL},
    .has_sidecar = true,
    .check = check,
    .bake = bake,
};
