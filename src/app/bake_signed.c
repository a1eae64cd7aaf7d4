/** `fieldwork bake --mode signed`. */
#include "app/bake.h"

#include <math.h>

/** The choices are in the order of fw_channel. */
static const option channel_option = {
    .param = {"--channel",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "auto"},
              .choices = fw_channel_names,
              .help = "signed: the channel that holds the shape"},
};
static const option threshold_option = {
    {"--threshold",
     FW_TYPE_NUMBER,
     {FW_TYPE_NUMBER, .number = FW_DEFAULT_THRESHOLD},
     .min = -INFINITY,
     .max = INFINITY,
     .help = "signed: above this is inside, where white is 1"},
    .shape = "T",
};
static const option invert_option = {
    .param = {"--invert", FW_TYPE_BOOLEAN, .help = "signed: swap inside and outside"},
};
static const option bits_option = {
    .param = {"--bits",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "16"},
              .choices = (const char *const[]){"8", "16", NULL},
              .help = "signed: the depth of a PNG"},
};

static fw_signed_params read_params(const job *work) {
    const arguments *args = &work->args;
    return (fw_signed_params){
        .threshold = {true, option_value(args, &threshold_option).number},
        .invert = option_is_on(args, &invert_option),
        .wrap = option_is_on(args, &wrap_option),
        .padding = (int)option_value(args, &padding_option).number,
        .size = (int)option_value(args, &bake_size_option).number,
        .range = option_value(args, &range_option).number,
        .png_bits = option_choice(args, &bits_option) ? 16 : 8,
        .stats = work->stats,
        .progress = work->progress,
    };
}

static bool check(const job *work, const char *output, fw_error *error) {
    const char *input = work->args.operand;
    if (!fw_format_check(input, FW_READS_IMAGE, NULL)) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: it is not an image; give a mask, or another --mode", input);
        return false;
    }
    if (work->args.settings[0]) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: a mask has no parameters, so -D %.80s means nothing; leave it out", input,
                     work->args.settings[0]);
        return false;
    }
    const fw_signed_params params = read_params(work);
    return check_image_name(output, error) && fw_signed_check(&params, error);
}

static fw_image *measure(job *work, const fw_image *mask, const fw_signed_params *params,
                         fw_error *error) {
    if (!fw_signed_check_mask(mask, params, error)) {
        fw_error_prefix(error, "%s: ", work->args.operand);
        return NULL;
    }
    progress_show(&work->activity, "Baking");
    if (!job_open_named_gpu(work, error)) {
        return NULL;
    }
    fw_image *field = fw_bake_signed(work->gpu, mask, params, error);
    if (!field) {
        fw_error_prefix(error, "%s: ", work->args.operand);
    }
    return field;
}

static bool bake(job *work, const char *output, fw_error *error) {
    fw_signed_params params = read_params(work);
    // The bake sees only pixels, so its notes lack the file's name.
    params.notes = (fw_notes){job_note_of_input, work};
    fw_channel channel = (fw_channel)option_choice(&work->args, &channel_option);
    job_show_reading(work, work->args.operand);
    fw_seconds began = fw_seconds_now();
    fw_image *mask = fw_mask_read(work->args.operand,
                                  &(fw_mask_read_params){channel, params.threshold, work->notes},
                                  &channel, error);
    fw_stats_add_stage(work->stats, "read", began);
    fw_image *field = mask ? measure(work, mask, &params, error) : NULL;
    fw_image_destroy(mask);
    if (!field) {
        return false;
    }
    job_begin_writing(work, output);
    bool written = job_end_writing(work, fw_signed_write(field, output, &params, channel, error));
    fw_image_destroy(field);
    return written;
}

const bake_mode signed_mode = {
    .name = "signed",
    .options = (const option *const[]){&channel_option, &threshold_option, &range_option,
                                       &invert_option, &bits_option, &wrap_option, &padding_option,
                                       &bake_size_option, NULL},
    .has_sidecar = true,
    .check = check,
    .bake = bake,
};
