#include "app/batch.h"

#include "app/fingerprint.h"
#include "app/interrupt.h"
#include "app/paths.h"
#include "app/shortage.h"
#include "app/split.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FRAMES = 100000
};

typedef struct batch_item {
    char *input;
    const char *sequence; /**< Of tables, whose radius and blend then hold from frame to frame. */
    double time;
    char *output, *sidecar; /**< The sidecar may be NULL. */
    bool unreadable;        /**< Its name tells no kind of input, so it will write nothing. */
} batch_item;

/** One file that a batch reads or writes. */
typedef struct file_use {
    char *real_path;
    const char *path;
    const batch_item *item;
} file_use;

static bool check_input(const job *work, fw_error *error) {
    return fw_input_check(work->args.operand, &work->input_params, error);
}

/** The items run through the frames of each operand in turn. */
static bool name_item(job *work, batch_item *items, size_t index, const option *output,
                      fw_error *error) {
    const char *operand = work->args.operands[index / work->frames.count];
    size_t frame = index % work->frames.count;
    batch_item *item = &items[index];
    item->time = time_of_frame(&work->frames, frame);
    bool numbered = fw_path_is_sequence(operand);
    item->sequence = numbered && fw_format_check(operand, FW_READS_TABLE, NULL) ? operand : NULL;
    item->input = numbered || option_is_given(&work->args, &frames_option)
                      ? fw_path_for_frame(operand, work->frames.first + (double)frame, error)
                      : strdup(operand);
    if (!item->input) {
        return fail_for_memory(error);
    }
    if (!job_number_outputs(work, frame, error)) {
        return false;
    }
    item->output = path_for_input(option_value(&work->args, output).text, item->input, error);
    if (item->output && frame > 0 && strcmp(item->output, item[-1].output) == 0) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: every frame would have this name; put #### in it for the number",
                     item->output);
        return false;
    }
    return item->output != NULL;
}

static bool plan_item(job *work, batch_item *item, const batch_steps *steps, fw_error *error) {
    work->args.operand = item->input;
    fw_error refusal;
    item->unreadable = !check_input(work, &refusal) && refusal.status == FW_ERROR_INPUT;
    bool has_sidecar = false;
    if (!item->unreadable && !steps->plan(work, item->output, &has_sidecar, error)) {
        return false;
    }
    if (has_sidecar) {
        size_t size = strlen(item->output) + sizeof FW_SIDECAR_SUFFIX;
        item->sidecar = malloc(size);
        if (!item->sidecar) {
            return fail_for_memory(error);
        }
        snprintf(item->sidecar, size, "%s" FW_SIDECAR_SUFFIX, item->output);
    }
    return true;
}

static int by_real_path(const void *first, const void *second) {
    const file_use *a = first;
    const file_use *b = second;
    int order = strcmp(a->real_path, b->real_path);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

static bool check_pair(const file_use *first, const file_use *second, fw_error *error) {
    bool first_writes = first->path != first->item->input;
    bool second_writes = second->path != second->item->input;
    if (strcmp(first->real_path, second->real_path) != 0 || !(first_writes || second_writes)) {
        return true;
    }
    if (first_writes && second_writes) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: both \"%s\" and \"%s\" would write it; put {name} or {folder} in the "
                     "output, give each input once, and quote a name that has spaces",
                     first->path, first->item->input, second->item->input);
    } else {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: it is also an input; give this output another name",
                     first_writes ? first->path : second->path);
    }
    return false;
}

/** Sorts the files by where they really are, so that any two that clash become neighbours. */
static bool check_no_clash(const batch_item *items, size_t count, fw_error *error) {
    file_use *uses = calloc(3 * count, sizeof *uses);
    size_t used = 0;
    bool fine = uses || fail_for_memory(error);
    for (const batch_item *item = items; fine && item < items + count; item++) {
        const char *paths[] = {item->input, item->unreadable ? NULL : item->output, item->sidecar,
                               NULL};
        for (const char **path = paths; fine && *path; path++) {
            uses[used] = (file_use){real_path(*path), *path, item};
            fine = uses[used++].real_path || fail_for_memory(error);
        }
    }
    if (fine) {
        qsort(uses, used, sizeof *uses, by_real_path);
    }
    for (size_t i = 1; fine && i < used; i++) {
        fine = check_pair(&uses[i - 1], &uses[i], error);
    }
    for (size_t i = 0; i < used; i++) {
        free(uses[i].real_path);
    }
    free(uses);
    return fine;
}

/** Before any work, since one item's output may be another's input, or lie beside it. */
static bool claim_outputs(const job *work, const batch_item *items, size_t count, fw_error *error) {
    for (const batch_item *item = items; item < items + count; item++) {
        if (!item->unreadable) {
            claim_output(work->files, item->output);
        }
        if (item->sidecar) {
            claim_output(work->files, item->sidecar);
        }
    }
    return claims_check(work->files, error);
}

/** Only the whole batch writes statistics, so they are checked against every file beforehand. */
static bool check_stats(const job *work, const batch_item *items, size_t count, fw_error *error) {
    const char *stats = option_value(&work->args, &stats_option).text;
    for (const batch_item *item = items; stats && item < items + count; item++) {
        bool reads = are_same_file(stats, item->input);
        if (reads || are_same_file(stats, item->output) ||
            (item->sidecar && are_same_file(stats, item->sidecar))) {
            fw_error_set(error, FW_ERROR_USAGE, "%s: it is also %s; give --stats another name",
                         stats, reads ? "an input" : "another output");
            return false;
        }
    }
    return true;
}

/** A slip such as {nmae} would otherwise become part of a file's name. */
static bool check_pattern(const char *pattern, fw_error *error) {
    for (const char *mark = strchr(pattern, '{'); mark; mark = strchr(mark + 1, '{')) {
        size_t letters = strspn(mark + 1, "abcdefghijklmnopqrstuvwxyz");
        if (mark[letters + 1] == '}' && strncmp(mark, "{name}", letters + 2) != 0 &&
            strncmp(mark, "{folder}", letters + 2) != 0) {
            fw_error_set(error, FW_ERROR_USAGE,
                         "%s: %.*s stands for nothing; use {name} or {folder}", pattern,
                         (int)letters + 2, mark);
            return false;
        }
    }
    return true;
}

static bool file_receipt(job *work, const batch_item *item, fw_error *error) {
    for (size_t i = 0; work->input && fw_input_path_read(work->input, i); i++) {
        depend_on(work, fw_input_path_read(work->input, i));
    }
    hold_interrupts(item->output);
    bool filed = fw_ledger_end(work->split.outputs, item->sidecar != NULL, error);
    release_interrupts();
    return filed;
}

static bool run_item(job *work, const batch_item *items, size_t index, const batch_steps *steps,
                     fw_error *error) {
    const batch_item *item = &items[index];
    fw_ledger *ledger = work->split.outputs;
    char source[PATH_MAX];
    describe_source(work, item->input, source);
    if (ledger &&
        (!fw_ledger_owns(ledger, index) || fw_ledger_begin(ledger, item->output, source))) {
        return true;
    }
    depend_on(work, item->input);
    work->args.operand = item->input;
    work->sequence = item->sequence;
    work->input_params.time = item->time;
    bool done = job_check(work, NULL, (const char *[]){item->output, item->sidecar, NULL}, error) &&
                steps->run(work, item->output, error) &&
                (!ledger || file_receipt(work, item, error));
    fw_input_destroy(work->input);
    work->input = NULL;
    return done;
}

/** Several outputs always get their receipts, in case the run is stopped. */
static bool split_batch(job *work, const batch_item *items, size_t count, const option *output,
                        const batch_steps *steps, fw_error *error) {
    const char *pattern = option_pattern(&work->args, output);
    job_split *split = &work->split;
    // Shards leave their parts under the name that `merge` will be given.
    split->in_pieces = count == 1 && wants_parts(work) && steps->has_pieces(work) &&
                       (!split->shards || strcmp(pattern, items->output) == 0);
    if (count == 1 && (!wants_parts(work) || (split->in_pieces && split->shards))) {
        return true;
    }
    const char **paths = calloc(count, sizeof *paths);
    for (size_t i = 0; paths && i < count; i++) {
        paths[i] = items[i].output;
    }
    bool planned = (paths || fail_for_memory(error)) &&
                   open_output_ledger(work, pattern, NULL, error) &&
                   fw_ledger_plan_files(split->outputs, paths, count, error);
    free(paths);
    return planned;
}

static bool run_several(job *work, const batch_item *items, size_t count, const batch_steps *steps,
                        fw_error *error) {
    size_t failed = 0;
    for (size_t i = 0; i < count; i++) {
        progress_begin_item(&work->activity, i, count);
        fw_error failure;
        if (run_item(work, items, i, steps, &failure)) {
            job_print_notes(work);
            continue;
        }
        failed++;
        job_drop_notes(work);
        if (strncmp(failure.message, items[i].input, strlen(items[i].input)) != 0) {
            fw_error_prefix(&failure, "%s: ", items[i].input);
        }
        fprintf(stderr, "%s\n", failure.message);
    }
    fw_stats_add_count(work->stats, "inputs", (double)count);
    fw_stats_add_count(work->stats, "failed_inputs", (double)failed);
    work->ran_to_end = true;
    if (failed) {
        fw_error_set(error, FW_ERROR_INPUT, "%zu of %zu inputs failed; the lines above say why",
                     failed, count);
    }
    return !failed;
}

bool batch_run(job *work, const option *output, const batch_steps *steps, fw_error *error) {
    if (work->frames.count > MAX_FRAMES) {
        fw_error_set(error, FW_ERROR_USAGE, "--frames names %zu frames; give at most %d to one run",
                     work->frames.count, MAX_FRAMES);
        return false;
    }
    size_t count = work->args.operand_count * work->frames.count;
    batch_item *items = calloc(count, sizeof *items);
    if (!items) {
        return fail_for_memory(error);
    }
    bool done = check_pattern(option_value(&work->args, output).text, error);
    for (size_t i = 0; done && i < count; i++) {
        done = name_item(work, items, i, output, error) && plan_item(work, &items[i], steps, error);
    }
    done = done &&
           (count == 1 ||
            (check_no_clash(items, count, error) && check_stats(work, items, count, error))) &&
           claim_outputs(work, items, count, error) &&
           split_batch(work, items, count, output, steps, error) &&
           (count == 1 ? run_item(work, items, 0, steps, error)
                       : run_several(work, items, count, steps, error));
    if (done && work->split.outputs) {
        fw_ledger_finish(work->split.outputs);
    }
    work->args.operand = work->args.operands[0];
    for (size_t i = 0; i < count; i++) {
        free(items[i].input);
        free(items[i].output);
        free(items[i].sidecar);
    }
    free(items);
    return done;
}
