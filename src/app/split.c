#include "app/split.h"

#include "app/fingerprint.h"
#include "app/paths.h"
#include "app/shortage.h"

#include <math.h>
#include <stdlib.h>

const option shard_option = {
    {"--shard", FW_TYPE_PATH, .help = "Do only share I of N, counted from 0; `merge` joins them"},
    .shape = "I/N",
};
const option parts_option = {
    {"--parts", FW_TYPE_PATH,
     .help = "The folder for what --shard and --resume keep. Default: one beside OUT"},
    .shape = "DIR",
};

void depend_on(job *work, const char *path) {
    fw_ledger_depend(work->split.outputs, path);
    fw_ledger_depend(work->split.pieces, path);
}

static void hear_read(void *user, const char *path) {
    job *work = user;
    depend_on(work, path);
    snprintf(work->split.last_read, sizeof work->split.last_read, "%s", path);
}

bool wants_parts(const job *work) {
    return work->split.shards > 0 || work->split.resume;
}

static bool is_pipe(const char *path) {
    return is_stream(path) && !is_folder(path);
}

bool read_split_options(job *work, fw_error *error) {
    const char *text = option_value(&work->args, &shard_option).text;
    double shard[2] = {0, 0};
    if (text && !(parse_numbers(text, "/", shard, 2) && shard[0] >= 0 && shard[0] < shard[1] &&
                  shard[1] <= FW_MAX_SHARDS && shard[0] == floor(shard[0]) &&
                  shard[1] == floor(shard[1]))) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--shard %.80s: give I/N, with I from 0 to N - 1 and N up to %d, as in 0/4",
                     text, FW_MAX_SHARDS);
        return false;
    }
    work->split.shard = (int)shard[0];
    work->split.shards = (int)shard[1];
    work->split.resume = option_is_on(&work->args, &resume_option);
    work->input_params.reads = (fw_notes){hear_read, work};
    if (option_is_given(&work->args, &parts_option) && !wants_parts(work)) {
        fw_error_set(error, FW_ERROR_USAGE, "--parts is for --shard or --resume; leave it out");
        return false;
    }
    for (size_t i = 0; text && i < work->args.operand_count; i++) {
        if (is_pipe(work->args.operands[i])) {
            fw_error_set(error, FW_ERROR_USAGE,
                         "%s: nothing could show that every shard read the same from a pipe; save "
                         "it in a file",
                         work->args.operands[i]);
            return false;
        }
    }
    return true;
}

static fw_ledger *open_ledger(const job *work, const char *output, const char *more,
                              fw_error *error) {
    if (work->split.shards && is_pipe(output) && !option_is_given(&work->args, &parts_option)) {
        fw_error_set(error, FW_ERROR_USAGE, "%s: shards cannot share a stream; name a file",
                     output);
        return NULL;
    }
    char driver[512] = "";
    if (work->gpu) {
        const fw_gpu_info *info = fw_gpu_describe(work->gpu);
        snprintf(driver, sizeof driver, "%s, %s", info->renderer, info->version);
    }
    fw_ledger_params params = {.output = output,
                               .folder = option_value(&work->args, &parts_option).text,
                               .shard = work->split.shard,
                               .shards = work->split.shards,
                               .resume = work->split.resume,
                               .input = digest_input(work),
                               .source = work->args.operand,
                               .driver = driver,
                               .stats = work->stats};
    char *options = describe_options(work, more, &params.input);
    if (!options) {
        fail_for_memory(error);
        return NULL;
    }
    params.options = options;
    fw_ledger *ledger = fw_ledger_create(&params, error);
    free(options);
    return ledger;
}

/** A name with no number does not say which frame it holds. */
static void add_time(const job *work, const char *output, const char *more, char *all,
                     size_t size) {
    char time[FW_NUMBER_TEXT_SIZE];
    fw_number_format(work->frames.first_time, time);
    bool numbered = fw_path_is_sequence(output) || fw_path_is_video(output);
    snprintf(all, size, numbered ? "%s" : "%sthe time %s\n", more ? more : "", time);
}

bool open_output_ledger(job *work, const char *output, const char *more, fw_error *error) {
    char all[1024];
    add_time(work, output, more, all, sizeof all);
    return (work->split.outputs = open_ledger(work, output, all, error));
}

bool open_piece_ledger(job *work, const char *output, const char *more, fw_error *error) {
    char all[1024];
    add_time(work, output, more, all, sizeof all);
    return (work->split.pieces = open_ledger(work, output, all, error));
}

bool check_not_simulated(job *work, fw_error *error) {
    if (!work->split.shards || work->input_params.frame_cache ||
        !fw_input_particles(work->input, work->input_params.time, NULL, &(fw_error){0})) {
        return true;
    }
    fw_error_set(
        error, FW_ERROR_USAGE,
        "%s: each step of a simulation needs the one before, so it cannot take --shard; run "
        "`sim` with --cache FOLDER first, and give the shards that --cache",
        work->args.operand);
    return false;
}
