#include "app/split.h"

#include "app/paths.h"
#include "app/shortage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

/** These say where and how fast, and not what. The files that they lead to count as input. */
static bool shapes_result(const option *which) {
    const option *const others[] = {&shard_option,  &parts_option,        &resume_option,
                                    &frames_option, &quiet_option,        &device_option,
                                    &cache_option,  &preset_option,       &include_option,
                                    &media_option,  &script_limit_option, NULL};
    return !which->output && !options_include(others, which) &&
           strcmp(which->param.name, "--layers") != 0;
}

/** One option or setting. Of several with one name, the last counts. */
typedef struct choice {
    const char *prefix, *name;
    int name_length;
    const char *text; /**< NULL for a number. */
    double number;
    size_t turn;
} choice;

static int by_name(const choice *a, const choice *b) {
    int order =
        strncmp(a->name, b->name,
                (size_t)(a->name_length < b->name_length ? a->name_length : b->name_length));
    return order ? order : a->name_length - b->name_length;
}

static int by_name_and_turn(const void *first, const void *second) {
    const choice *a = first;
    const choice *b = second;
    return by_name(a, b) ? by_name(a, b) : (a->turn > b->turn) - (a->turn < b->turn);
}

static const char *text_of(fw_value value) {
    return value.type == FW_TYPE_CHOICE || value.type == FW_TYPE_PATH || value.type == FW_TYPE_TEXT
               ? value.text
               : NULL;
}

static bool is_default(const arguments *args, const option *which) {
    fw_value value = option_value(args, which);
    const fw_value *fallback = &which->param.fallback;
    if (fallback->type == FW_TYPE_NONE) {
        return false;
    }
    return text_of(value) && text_of(*fallback) ? strcmp(value.text, fallback->text) == 0
                                                : value.number == fallback->number;
}

/** The caller frees them. */
static choice *list_choices(const arguments *args, size_t *count) {
    size_t most = 1;
    for (const given_option *given = args->given; given->which; given++) {
        most++;
    }
    for (const char **setting = args->settings; *setting; setting++) {
        most++;
    }
    choice *all = calloc(most, sizeof *all);
    *count = 0;
    for (const given_option *given = args->given; all && given->which; given++) {
        const char *name = given->which->param.name;
        if (shapes_result(given->which) && !is_default(args, given->which)) {
            all[*count] = (choice){
                "", name, (int)strlen(name), text_of(given->value), given->value.number, *count};
            ++*count;
        }
    }
    for (const char **setting = args->settings; all && *setting; setting++, ++*count) {
        size_t length = strcspn(*setting, "=");
        all[*count] =
            (choice){"-D ", *setting, (int)length, *setting + length + ((*setting)[length] != '\0'),
                     0,     *count};
    }
    if (all) {
        qsort(all, *count, sizeof *all, by_name_and_turn);
    }
    return all;
}

/** A line for each choice, in an order that the command line does not change. A file that one names
 *  is added to `input`. The caller frees the text. */
static char *describe_options(const job *work, const char *more, fw_digest *input) {
    size_t count;
    choice *all = list_choices(&work->args, &count);
    char *text = NULL;
    size_t size;
    FILE *lines = all ? open_memstream(&text, &size) : NULL;
    for (const choice *each = all; lines && each < all + count; each++) {
        if (each + 1 < all + count && by_name(each, each + 1) == 0) {
            continue;
        }
        char number[FW_NUMBER_TEXT_SIZE];
        fw_number_format(each->number, number);
        fprintf(lines, "%s%.*s=%s\n", each->prefix, each->name_length, each->name,
                each->text ? each->text : number);
        struct stat about;
        if (each->text && stat(each->text, &about) == 0 && S_ISREG(about.st_mode)) {
            *input = fw_digest_file(*input, each->text);
        }
    }
    free(all);
    if (lines) {
        fputs(more ? more : "", lines);
    }
    if (!lines || fclose(lines) != 0) {
        free(text);
        return NULL;
    }
    return text;
}

/** Of a sequence, only the file that its defaults come from is common to all its frames. */
static fw_digest digest_input(const job *work) {
    const char *operand = work->args.operand;
    if (!work->input) {
        return 0;
    }
    fw_digest digest = 0;
    if (work->sequence || fw_path_is_sequence(operand)) {
        digest = fw_digest_file(digest, work->split.last_read);
        char *only =
            work->frames.count == 1 ? fw_path_for_frame(operand, work->frames.first, NULL) : NULL;
        digest = only ? fw_digest_file(digest, only) : digest;
        free(only);
        return digest;
    }
    digest = fw_digest_file(digest, operand);
    for (size_t i = 0; fw_input_path_read(work->input, i); i++) {
        digest = fw_digest_file(digest, fw_input_path_read(work->input, i));
    }
    return digest;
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
