#include "app/footage.h"

#include "app/interrupt.h"
#include "app/paths.h"
#include "app/shared_options.h"
#include "app/split.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/** Of a turn or a video, where nothing else gives a length. */
#define DEFAULT_SECONDS 4

const option footage_option = {
    {"--output", FW_TYPE_PATH, .required = true,
     .help = "The picture: PNG, EXR, TIFF or NPY. Or a video: MP4, MOV or GIF"},
    .letter = 'o',
    .shape = "OUT",
    .output = true,
};
const option passes_option = {
    {"--pass",
     FW_TYPE_PATH,
     {FW_TYPE_PATH, .text = "beauty"},
     .help = "What each pixel holds: beauty, depth, normal, accumulation, steps, albedo, position "
             "or material_id. A list, or `all`, makes the layers of an EXR"},
    .shape = "NAMES",
};
const option alpha_option = {
    .param = {"--alpha", FW_TYPE_BOOLEAN, .help = "Alpha in place of the background"},
};
const option png_bits_option = {
    .param = {"--bits",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "8"},
              .choices = (const char *const[]){"8", "16", NULL},
              .help = "Of each of a PNG's channels"},
};
const option no_dither_option = {
    .param = {"--no-dither", FW_TYPE_BOOLEAN, .help = "Round a PNG's colours to the nearest level"},
};
const option turntable_option = {
    .param = {"--turntable", FW_TYPE_BOOLEAN,
              .help = "Circle the camera's target once over the frames, as a loop"},
};

static bool read_passes(const char *text, fw_reel_params *params, fw_error *error) {
    unsigned wanted = 0;
    do {
        text += strspn(text, " ");
        size_t length = strcspn(text, ",");
        char name[80];
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        fw_value choice = {0};
        if (strcmp(name, "all") != 0 && !fw_param_parse(&pass_option.param, name, &choice, error)) {
            return false;
        }
        for (unsigned pass = 0; pass < FW_PASS_COUNT; pass++) {
            wanted |=
                !choice.text || strcmp(choice.text, fw_pass_names[pass]) == 0 ? 1U << pass : 0;
        }
        text += length;
    } while (*text++);
    for (fw_pass pass = 0; pass < FW_PASS_COUNT; pass++) {
        if (wanted >> pass & 1) {
            params->passes[params->pass_count++] = pass;
        }
    }
    return true;
}

static const char *output_path(const job *work) {
    return option_value(&work->args, &footage_option).text;
}

static const char *output_pattern(const job *work) {
    return option_pattern(&work->args, &footage_option);
}

/** With no time given, a sequence plays whole into what can hold it, and otherwise shows its first
 *  frame. A turn or a video lasts a few seconds. */
static bool settle_frames(job *work, fw_error *error) {
    const arguments *args = &work->args;
    frame_range *frames = &work->frames;
    bool turns = option_is_on(args, &turntable_option);
    bool video = fw_path_is_video(output_path(work));
    bool timed = option_is_given(args, &time_option);
    if (turns && timed) {
        fw_error_set(error, FW_ERROR_USAGE, "--turntable and --time are both given; give --frames");
        return false;
    }
    bool open = !timed && !option_is_given(args, &frames_option);
    if (open && (turns || video)) {
        frames->count = (size_t)fmax(round(DEFAULT_SECONDS * frames->fps), 1);
    }
    if (!fw_path_is_sequence(args->operand)) {
        return true;
    }
    bool many = turns || video || fw_path_is_sequence(output_pattern(work));
    fw_sequence *files =
        job_follow_sequence(work, many, error) ? fw_sequence_list(args->operand, error) : NULL;
    bool whole = files && fw_sequence_check(files, frames->first, frames->count, error);
    fw_sequence_destroy(files);
    return whole;
}

/** Checks the name of the frame that comes `index` after the first, and makes it the output. */
static bool check_frame(job *work, size_t index, fw_error *error) {
    return job_number_outputs(work, index, error) &&
           job_check(work, NULL, (const char *[]){output_path(work), NULL}, error);
}

static bool check_numbering(job *work, fw_error *error) {
    char last[PATH_MAX] = "";
    if (work->frames.count > 1 && !fw_path_is_video(output_path(work))) {
        if (!check_frame(work, work->frames.count - 1, error)) {
            return false;
        }
        snprintf(last, sizeof last, "%s", output_path(work));
    }
    if (!check_frame(work, 0, error)) {
        return false;
    }
    if (*last && strcmp(last, output_path(work)) == 0) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: every frame would have this name; put #### in it, as in frame_####.png, "
                     "or name a video",
                     last);
        return false;
    }
    return true;
}

static bool check_format(const job *work, fw_error *error) {
    const char *path = output_path(work);
    bool video = fw_path_is_video(path);
    if (is_standard_stream(path)) {
        return check_image_name(path, error);
    }
    if (video && !fw_video_holds_alpha(path) && option_is_on(&work->args, &alpha_option)) {
        fw_error_set(error, FW_ERROR_USAGE, "%s: an MP4 has no alpha; name a .mov file", path);
        return false;
    }
    if (option_is_given(&work->args, &png_bits_option) && (video || fw_format_holds_floats(path))) {
        fw_error_set(error, FW_ERROR_USAGE, "%s: --bits is only for a PNG; leave it out", path);
        return false;
    }
    return true;
}

static void hold_for_file(void *user, const char *path) {
    job *work = user;
    // A stream may be the same terminal.
    progress_show(&work->activity, is_stream(path) ? "" : "Writing");
    keep_interrupts_held(path);
}

bool footage_open(footage *out, job *work, const fw_render_params *picture, fw_error *error) {
    const arguments *args = &work->args;
    *out = (footage){.work = work,
                     .params = {.width = picture->width,
                                .height = picture->height,
                                .fps = work->frames.fps,
                                .png_bits = option_choice(args, &png_bits_option) ? 16 : 8,
                                .undithered = option_is_on(args, &no_dither_option),
                                .stats = work->stats,
                                .notes = work->notes,
                                .begins = {hold_for_file, work}}};
    if (!read_passes(option_value(args, &passes_option).text, &out->params, error) ||
        !check_format(work, error) || !settle_frames(work, error) ||
        !job_number_outputs(work, 0, error)) {
        return false;
    }
    fw_reel_params params = out->params;
    params.path = fw_path_is_video(output_path(work)) ? output_path(work) : output_pattern(work);
    return (out->reel = fw_reel_create(&params, error)) && check_numbering(work, error);
}

bool footage_split(footage *out, const char *more, bool banded, fw_error *error) {
    job *work = out->work;
    job_split *split = &work->split;
    bool video = fw_path_is_video(output_path(work));
    const char *output = video ? output_path(work) : output_pattern(work);
    bool numbered = video || fw_path_is_sequence(output);
    bool in_bands = banded && !numbered && wants_parts(work);
    // Numbered files always get their receipts, in case the run is stopped.
    bool in_frames = in_bands ? !split->shards : wants_parts(work) || (numbered && !video);
    return (!in_frames || (open_output_ledger(work, output, more, error) &&
                           fw_reel_split_frames(out->reel, split->outputs, work->frames.first,
                                                work->frames.count, error))) &&
           (!in_bands || (open_piece_ledger(work, output, more, error) &&
                          fw_reel_split_rows(out->reel, split->pieces, error)));
}

bool footage_close(footage *out, bool done, fw_error *error) {
    if (done) {
        done =
            fw_progress_report(&out->work->progress, 1, error) && fw_reel_finish(out->reel, error);
    }
    fw_reel_destroy(out->reel);
    let_interrupts_go();
    return done;
}

double footage_frame(const footage *out, size_t index) {
    return out->work->frames.first + (double)index;
}

bool footage_begin_frame(footage *out, size_t index, fw_error *error) {
    job *work = out->work;
    if (work->frames.count == 1) {
        return true;
    }
    progress_begin_item(&work->activity, index, work->frames.count);
    return fw_progress_report(&work->progress, 0, error) &&
           (fw_path_is_video(output_path(work)) || check_frame(work, index, error));
}
