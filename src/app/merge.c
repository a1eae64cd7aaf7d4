/** `fieldwork merge`. */
#include "app/command.h"
#include "app/interrupt.h"
#include "app/paths.h"
#include "app/place_biome.h"
#include "app/shortage.h"

#include <stdlib.h>
#include <string.h>

/** Its #### is no one frame's number, so it is not marked as an output. */
static const option output_option = {
    {"--output", FW_TYPE_PATH, .help = "The file to write, or the pattern of frames or of a batch"},
    .letter = 'o',
    .shape = "OUT",
};
static const option keep_option = {
    .param = {"--keep", FW_TYPE_BOOLEAN, .help = "Leave the parts, once they are joined"},
};

/** A folder, or else the one that shards with that output have used. The caller frees it. */
static char *name_folder(const char *operand) {
    size_t size = strlen(operand) + sizeof FW_PARTS_SUFFIX;
    char *folder = malloc(size);
    if (folder) {
        snprintf(folder, size, "%s%s", operand, is_folder(operand) ? "" : FW_PARTS_SUFFIX);
    }
    return folder;
}

/** With no -o, the one operand is the output or its folder of parts. */
static bool name_output(const job *work, char output[PATH_MAX], fw_error *error) {
    const char *given = option_value(&work->args, &output_option).text;
    snprintf(output, PATH_MAX, "%s", given ? given : work->args.operand ? work->args.operand : "");
    size_t length = strlen(output);
    size_t suffix = strlen(FW_PARTS_SUFFIX);
    while (!given && length > 0 && output[length - 1] == '/') {
        output[--length] = '\0';
    }
    if (!given && length > suffix && strcmp(output + length - suffix, FW_PARTS_SUFFIX) == 0) {
        output[length - suffix] = '\0';
    }
    if (given || (work->args.operand_count == 1 && !is_folder(output))) {
        return true;
    }
    fw_error_set(error, FW_ERROR_USAGE,
                 "fieldwork merge: the output is not named; give what the shards had as -o, or "
                 "their folders of parts and then -o OUT");
    return false;
}

static void print_fault(void *user, const char *line) {
    job *work = user;
    progress_show(&work->activity, "");
    fprintf(stderr, "%s\n", line);
}

static bool join(job *work, const char *output, const char *const *folders, fw_error *error) {
    const char *stats = option_value(&work->args, &stats_option).text;
    if (stats && are_same_file(stats, output)) {
        fw_error_set(error, FW_ERROR_USAGE, "%s: it is also the output; give --stats another name",
                     stats);
        return false;
    }
    if (stats) {
        claim_output(work->files, stats);
    }
    if (!claims_check(work->files, error) || (stats && !fw_output_check(stats, error))) {
        return false;
    }
    const fw_merge_params params = {.output = output,
                                    .folders = folders,
                                    .layers = option_value(&work->args, &layers_option).text,
                                    .keep = option_is_on(&work->args, &keep_option),
                                    .faults = {print_fault, work},
                                    .notes = work->notes,
                                    .stats = work->stats,
                                    .progress = work->progress};
    progress_show(&work->activity, is_stream(output) ? "" : "Merging");
    hold_interrupts(output);
    bool merged = fw_merge(&params, error);
    release_interrupts();
    return merged;
}

static bool merge(job *work, fw_error *error) {
    char output[PATH_MAX];
    if (!name_output(work, output, error)) {
        return false;
    }
    // An output alone leaves the library to name its folder, which for a batch is not plain.
    bool named = option_is_given(&work->args, &output_option) ||
                 is_folder(work->args.operand ? work->args.operand : "");
    size_t count = named ? work->args.operand_count : 0;
    char **folders = calloc(count + 1, sizeof *folders);
    bool done = folders != NULL;
    for (size_t i = 0; done && i < count; i++) {
        done = (folders[i] = name_folder(work->args.operands[i]));
    }
    if (!done) {
        fail_for_memory(error);
    }
    done = done && join(work, output, (const char *const *)folders, error);
    for (size_t i = 0; folders && i < count; i++) {
        free(folders[i]);
    }
    free(folders);
    return done;
}

const command merge_command = {
    .name = "merge",
    .operand = "[OUT | PARTS...]",
    .summary = "Check and join what the shards of a job have made",
    .details =
        "OUT is what the shards were given as -o. If they had several, or a --parts folder,\n"
        "list those and add -o OUT. The result is that of a single run, byte for byte.\n"
        "Any part that is missing, damaged or from another job is named, and then nothing\n"
        "is written.\n",
    .options = (const option *const[]){&output_option, &layers_option, &keep_option, NULL},
    .run = merge,
};
