#include "app/job.h"

#include "app/interrupt.h"
#include "app/paths.h"
#include "app/shared_options.h"
#include "app/split.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void hold_note(void *user, const char *line) {
    fprintf(user, "%s\n", line);
}

static bool advance(void *user, double fraction, fw_error *error) {
    if (is_interrupted()) {
        fw_error_set(error, FW_ERROR_SYSTEM, "interrupted");
        return false;
    }
    progress_advance(user, fraction);
    return true;
}

/** What a script prints may explain its failure, so it does not wait with the notes. */
static void print_at_once(void *user, const char *line) {
    progress_show(user, "");
    fprintf(stderr, "%s\n", line);
}

bool job_number_outputs(job *work, size_t index, fw_error *error) {
    for (given_option *given = work->args.given; given->which; given++) {
        // The statistics cover all the frames, and take the number of the first.
        if (given->which->output && (!given->pattern || given->which != &stats_option)) {
            given->pattern = given->pattern ? given->pattern : given->value.text;
            char *path =
                fw_path_for_frame(given->pattern, work->frames.first + (double)index, error);
            if (!path) {
                return false;
            }
            free(given->own_text);
            given->value.text = given->own_text = path;
        }
    }
    return true;
}

static fw_gpu *lend_gpu(void *user, fw_error *error) {
    job *work = user;
    return job_open_gpu(work, error) ? work->gpu : NULL;
}

/** What the command line names. The input adds those that it leads to. */
static void claim_named_inputs(const job *work) {
    for (size_t i = 0; i < work->args.operand_count; i++) {
        claim_input(work->files, work->args.operands[i]);
    }
    for (const given_option *given = work->args.given; given->which; given++) {
        const option *which = given->which;
        // merge's --output is not marked as one.
        if (which->param.type == FW_TYPE_PATH && !which->output && which->letter != 'o') {
            claim_input(work->files, given->value.text);
        }
    }
}

static bool start(job *work, fw_error *error) {
    if (!(work->files = claims_create(error))) {
        return false;
    }
    claim_named_inputs(work);
    if (!read_frames(&work->args, &work->frames, error) || !job_number_outputs(work, 0, error)) {
        return false;
    }
    bool quiet = option_is_on(&work->args, &quiet_option);
    work->activity = progress_start(!quiet);
    work->progress = (fw_progress){advance, &work->activity};
    if (!quiet) {
        work->held_notes = open_memstream(&work->held_text, &work->held_length);
        work->notes = (fw_notes){hold_note, work->held_notes ? work->held_notes : stderr};
    }
    work->input_params = (fw_input_params){
        .settings = work->args.settings,
        .time = work->frames.first_time,
        .seed = (uint32_t)option_value(&work->args, &seed_option).number,
        .limit_scale = option_value(&work->args, &script_limit_option).number,
        .notes = work->notes,
        .prints = {quiet ? NULL : print_at_once, &work->activity},
        .gpu = {lend_gpu, work},
        .fps = work->frames.fps,
        .frame_cache = option_value(&work->args, &cache_option).text,
    };
    if (!read_split_options(work, error) ||
        !read_shader_options(&work->args, work->include_paths, &work->input_params, error)) {
        return false;
    }
    if (option_value(&work->args, &stats_option).text) {
        work->stats = work->input_params.stats = fw_stats_create(error);
        return work->stats != NULL;
    }
    return true;
}

static bool flush_standard_output(fw_error *error) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return true;
    }
    fw_error_set(error, FW_ERROR_SYSTEM,
                 "standard output: cannot write it (%s); send it somewhere else", strerror(errno));
    return false;
}

static bool write_stats(const job *work, fw_error *error) {
    const char *path = option_value(&work->args, &stats_option).text;
    if (!path) {
        return true;
    }
    hold_interrupts(path);
    bool written = fw_stats_write(work->stats, path, error);
    release_interrupts();
    return written;
}

bool job_run(job *work, bool (*run)(job *work, fw_error *error), fw_error *error) {
    fw_seconds began = fw_seconds_now();
    bool done = start(work, error) && run(work, error) && flush_standard_output(error);
    progress_show(&work->activity, "");
    fw_stats_add_stage(work->stats, "total", began);
    if (done) {
        done = write_stats(work, error);
    } else if (work->ran_to_end) {
        fw_error failure;
        if (!write_stats(work, &failure)) {
            fprintf(stderr, "%s\n", failure.message);
        }
    }
    if (done) {
        job_print_notes(work);
    }
    if (work->held_notes) {
        fclose(work->held_notes);
    }
    free(work->held_text);
    fw_input_destroy(work->input);
    fw_heightmap_destroy(work->map);
    fw_ledger_destroy(work->split.outputs);
    fw_ledger_destroy(work->split.pieces);
    fw_gpu_destroy(work->gpu);
    fw_stats_destroy(work->stats);
    claims_destroy(work->files);
    return done;
}

void job_note_of_input(void *user, const char *line) {
    const job *work = user;
    char named[2048];
    snprintf(named, sizeof named, "%s: %s", work->args.operand, line);
    if (work->notes.say) {
        work->notes.say(work->notes.user, named);
    }
}

void job_print_notes(job *work) {
    progress_show(&work->activity, "");
    if (work->held_notes && fflush(work->held_notes) == 0) {
        fputs(work->held_text + work->printed_length, stderr);
        work->printed_length = work->held_length;
    }
}

void job_drop_notes(job *work) {
    progress_show(&work->activity, "");
    if (work->held_notes && fflush(work->held_notes) == 0) {
        work->printed_length = work->held_length;
    }
}

static bool differs_from_all(const char *output, const char *const *others, bool inputs,
                             fw_error *error) {
    for (; others && *others; others++) {
        // As an input "-" is standard input, and as an output it is standard output.
        bool piped = inputs && (is_standard_stream(output) || is_standard_stream(*others));
        if (!piped && are_same_file(output, *others)) {
            fw_error_set(error, FW_ERROR_USAGE, "%s: it is also %s; give this output another name",
                         output, inputs ? "an input" : "another output");
            return false;
        }
    }
    return true;
}

static bool check_output(const job *work, const char *output, const char *const *inputs,
                         const char *const *other_outputs, fw_error *error) {
    if (!differs_from_all(output, (const char *[]){work->args.operand, NULL}, true, error) ||
        !differs_from_all(output, inputs, true, error) ||
        !differs_from_all(output, other_outputs, false, error)) {
        return false;
    }
    claim_output(work->files, output);
    if (!claims_check(work->files, error)) {
        return false;
    }
    hold_interrupts(output);
    bool writable = fw_output_check(output, error);
    release_interrupts();
    return writable;
}

bool job_check(const job *work, const char *const *inputs, const char *const *outputs,
               fw_error *error) {
    const char *operand = work->args.operand;
    if (operand && !fw_input_check(operand, &work->input_params, error)) {
        return false;
    }
    for (const char *const *output = outputs; output && *output; output++) {
        if (!check_output(work, *output, inputs, output + 1, error)) {
            return false;
        }
    }
    const char *stats = option_value(&work->args, &stats_option).text;
    return !stats || check_output(work, stats, inputs, outputs, error);
}

bool check_image_name(const char *path, fw_error *error) {
    if (is_standard_stream(path)) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "-o - is for tables, and this is an image; name a .png, .exr or .tif file");
        return false;
    }
    return fw_format_check(path, FW_WRITES_IMAGE, error);
}

void job_show_reading(job *work, const char *path) {
    // Someone may be about to type a stream at the same terminal.
    progress_show(&work->activity, is_stream(path) ? "" : "Reading");
}

/** Only running a script tells which files it reads. */
bool job_spares_what_was_read(job *work, fw_error *error) {
    while (fw_input_path_read(work->input, work->paths_claimed)) {
        claim_input(work->files, fw_input_path_read(work->input, work->paths_claimed++));
    }
    return claims_check(work->files, error);
}

bool job_follow_sequence(job *work, bool whole, fw_error *error) {
    const arguments *args = &work->args;
    if (args->operand_count != 1 || !fw_path_is_sequence(args->operand) ||
        option_is_given(args, &time_option) || option_is_given(args, &frames_option)) {
        return true;
    }
    fw_sequence *files = fw_sequence_list(args->operand, error);
    if (!files) {
        return false;
    }
    frame_range *frames = &work->frames;
    frames->first = files->frames[0];
    frames->count = whole ? (size_t)(files->frames[files->count - 1] - files->frames[0]) + 1 : 1;
    work->input_params.time = frames->first_time = frames->first / frames->fps;
    fw_sequence_destroy(files);
    return job_number_outputs(work, 0, error);
}

bool job_open_input(job *work, fw_error *error) {
    job_show_reading(work, work->args.operand);
    fw_seconds began = fw_seconds_now();
    work->input = fw_input_open(work->sequence ? work->sequence : work->args.operand,
                                &work->input_params, error);
    fw_stats_add_stage(work->stats, "read", began);
    work->paths_claimed = 0;
    fw_value value;
    for (size_t i = 0; work->input && fw_input_param(work->input, i, &value); i++) {
        if (value.type == FW_TYPE_PATH && value.text) {
            claim_input(work->files, value.text);
        }
    }
    return work->input && job_spares_what_was_read(work, error);
}

bool job_seek(job *work, size_t index, fw_error *error) {
    fw_seconds began = fw_seconds_now();
    bool moved = fw_input_set_time(work->input, time_of_frame(&work->frames, index), error);
    fw_stats_add_stage(work->stats, "read", began);
    if (!moved) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, " (at frame %.0f)",
                 work->frames.first + (double)index);
    }
    return moved && job_spares_what_was_read(work, error);
}

fw_gpu_params job_gpu_params(const job *work) {
    return (fw_gpu_params){.device = option_value(&work->args, &device_option).text};
}

bool job_open_gpu(job *work, fw_error *error) {
    if (work->gpu) {
        return true;
    }
    fw_seconds began = fw_seconds_now();
    const fw_gpu_params asked = job_gpu_params(work);
    work->gpu = fw_gpu_create(&asked, error);
    fw_stats_add_stage(work->stats, "context", began);
    return work->gpu != NULL;
}

bool job_open_named_gpu(job *work, fw_error *error) {
    return !option_is_given(&work->args, &device_option) || job_open_gpu(work, error);
}

void job_begin_writing(job *work, const char *path) {
    // A stream may be the same terminal.
    progress_show(&work->activity, is_stream(path) ? "" : "Writing");
    work->began_writing = fw_seconds_now();
    hold_interrupts(path);
}

bool job_end_writing(job *work, bool written) {
    release_interrupts();
    fw_stats_add_stage(work->stats, "write", work->began_writing);
    return written;
}
