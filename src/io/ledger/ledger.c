/** A ledger's plan, and its folder. */
#include "io/ledger/ledger.h"

#include "base/error.h"
#include "fieldwork/folder.h"
#include "fieldwork/frames.h"
#include "io/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    PARTS_A_SHARD = 4,
    LEAST_PARTS = 16,
};

/** The length of the folder that holds all of a pattern's files. */
static size_t base_length(const char *output) {
    const char *marks[] = {strstr(output, "{name}"), strstr(output, "{folder}")};
    size_t length = strlen(output);
    for (size_t i = 0; i < FW_COUNT_OF(marks); i++) {
        length = marks[i] ? FW_MIN(length, (size_t)(marks[i] - output)) : length;
    }
    while (length > 0 && output[length - 1] != '/') {
        length--;
    }
    return length;
}

static bool name_folders(fw_ledger *ledger, fw_error *error) {
    fw_ledger_params *params = &ledger->params;
    int base = (int)base_length(params->output);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", base, params->output);
    ledger->base = fw_arena_copy_text(&ledger->arena, path, error);
    snprintf(path, sizeof path,
             params->shards ? "%.*s%.200s" FW_PARTS_SUFFIX : "%.*s.%.200s.resume", base,
             params->output, params->output + base);
    for (char *slash = path + FW_MIN(base, PATH_MAX - 1); (slash = strchr(slash, '/'));) {
        *slash = '_';
    }
    params->folder =
        fw_arena_copy_text(&ledger->arena, params->folder ? params->folder : path, error);
    return ledger->base && params->folder;
}

fw_ledger *fw_ledger_create(const fw_ledger_params *params, fw_error *error) {
    if (!params || !params->output || params->shards < 0 || params->shards > FW_MAX_SHARDS ||
        params->shard < 0 || params->shard >= FW_MAX(params->shards, 1)) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "a ledger needs an output, and a shard from 0 to one less than the shards; "
                     "give at most %d of those",
                     FW_MAX_SHARDS);
        return NULL;
    }
    fw_ledger *ledger = fw_alloc(1, sizeof *ledger, error);
    if (!ledger) {
        return NULL;
    }
    ledger->params = *params;
    ledger->version = fw_version();
    const char **texts[] = {&ledger->params.output, &ledger->params.options, &ledger->params.source,
                            &ledger->params.driver};
    bool made = true;
    for (size_t i = 0; made && i < FW_COUNT_OF(texts); i++) {
        made = (*texts[i] = fw_arena_copy_text(&ledger->arena, *texts[i] ? *texts[i] : "", error));
    }
    if (!made || !name_folders(ledger, error)) {
        fw_ledger_destroy(ledger);
        return NULL;
    }
    return ledger;
}

void fw_ledger_destroy(fw_ledger *ledger) {
    if (ledger) {
        fw_receipt_clear(&ledger->in_hand);
        fw_record_clear(&ledger->record);
        fw_arena_clear(&ledger->arena);
        free(ledger);
    }
}

static void describe_job(const fw_ledger *ledger, fw_text *text) {
    const fw_ledger_params *params = &ledger->params;
    const fw_plan *plan = &ledger->plan;
    const char *extension = strrchr(params->output, '.');
    fw_record_put(text, "version", ledger->version);
    fw_record_put_digest(text, "input", params->input);
    fw_record_put(text, "options", params->options);
    fw_record_put(text, "kind", plan->kind);
    fw_record_put(text, "pattern", plan->pattern ? plan->pattern : "");
    fw_record_put_numbers(text, "parts",
                          (const double[]){plan->first, (double)plan->count, plan->inside}, 3);
    fw_record_put_digest(text, "layout", ledger->layout);
    fw_record_put_digest(text, "job", fw_digest_text(0, fw_text_string(text)));
    fw_record_put(text, "extension", extension ? extension : "");
    fw_record_put(text, "output", params->output + strlen(ledger->base));
    char source[PATH_MAX];
    fw_record_put(text, "source", realpath(params->source, source) ? source : "");
    fw_record_put(text, "driver", params->driver);
    fw_record_put_numbers(text, "shard", (const double[]){params->shard, params->shards}, 2);
}

static void move_lines(fw_text *text, fw_text *lines) {
    if (lines) {
        fw_text_append(text, fw_text_string(lines), lines->length);
        text->failed |= lines->failed;
        fw_text_clear(lines);
    }
}

bool fw_ledger_plan(fw_ledger *ledger, const fw_plan *plan, fw_text *layout, fw_text *own,
                    fw_error *error) {
    const fw_ledger_params *params = &ledger->params;
    ledger->plan = *plan;
    ledger->layout = fw_digest_text(0, layout ? fw_text_string(layout) : "");
    fw_text text = {0};
    describe_job(ledger, &text);
    move_lines(&text, layout);
    move_lines(&text, own);
    fw_record_seal(&text);
    text.failed |= !fw_record_parse(&ledger->record, fw_text_string(&text), text.length);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" FW_PLAN_NAME, params->folder, params->shard, params->shards);
    bool planned = fw_text_check(&text, error) &&
                   (!params->shards || (fw_folder_make(params->folder, NULL, error) &&
                                        fw_record_write(&text, path, error)));
    fw_text_clear(&text);
    return planned;
}

bool fw_ledger_plan_frames(fw_ledger *ledger, double first, size_t count, fw_error *error) {
    const fw_plan plan = {"files", ledger->params.output + strlen(ledger->base), .first = first,
                          .count = count};
    return fw_ledger_plan(ledger, &plan, NULL, NULL, error);
}

bool fw_ledger_plan_files(fw_ledger *ledger, const char *const *paths, size_t count,
                          fw_error *error) {
    size_t base = strlen(ledger->base);
    fw_text layout = {0};
    fw_text own = {0};
    fw_digest names = 0;
    for (size_t i = 0; ledger->params.shards && i < count; i++) {
        if (strncmp(paths[i], ledger->base, base) != 0) {
            fw_text_clear(&own);
            return fw_fail(error, FW_ERROR_USAGE,
                           "%s: it does not fit %s; give a pattern that does", paths[i],
                           ledger->params.output);
        }
        names = fw_digest_text(names, paths[i] + base);
        if (fw_ledger_owns(ledger, i)) {
            fw_record_put(&own, "part", paths[i] + base);
        }
    }
    fw_record_put_digest(&layout, "names", names);
    return fw_ledger_plan(ledger, &(fw_plan){"files", .count = count}, &layout, &own, error);
}

bool fw_ledger_fail_plan(const fw_ledger *ledger, fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT,
                   "%s: the plan of its parts makes no sense; run the shards again",
                   ledger->params.output);
}

bool fw_ledger_owns(const fw_ledger *ledger, size_t index) {
    return index % (size_t)FW_MAX(ledger->params.shards, 1) == (size_t)ledger->params.shard;
}

int fw_ledger_wanted_parts(const fw_ledger *ledger) {
    int shards = FW_MAX(ledger->params.shards, 1);
    return shards * FW_MAX(PARTS_A_SHARD, LEAST_PARTS / shards);
}

bool fw_ledger_path(const fw_ledger *ledger, size_t index, char path[PATH_MAX], fw_error *error) {
    const fw_plan *plan = &ledger->plan;
    const char *folder = ledger->folders ? ledger->folders[index % (size_t)ledger->params.shards]
                                         : ledger->params.folder;
    snprintf(path, PATH_MAX, "%s%s%s", plan->inside ? folder : ledger->base,
             plan->inside ? "/" : "", plan->pattern);
    char *numbered = fw_path_for_frame(path, plan->first + (double)index, error);
    snprintf(path, PATH_MAX, "%s", numbered ? numbered : "");
    free(numbered);
    return *path;
}

bool fw_ledger_make_folder(const fw_ledger *ledger, fw_error *error) {
    return !ledger->plan.inside || fw_folder_make(ledger->params.folder, NULL, error);
}

bool fw_ledger_write(fw_ledger *ledger, const fw_byte_run *spans, size_t count, fw_error *error) {
    fw_output output;
    if (!ledger->in_hand.path) {
        return fw_fail(error, FW_ERROR_SYSTEM, "out of memory; free some");
    }
    if (!fw_ledger_make_folder(ledger, error) ||
        !fw_output_open(&output, ledger->in_hand.path, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        fwrite(spans[i].bytes, 1, spans[i].size, output.file);
    }
    return fw_output_close(&output, true, error) && fw_ledger_end(ledger, false, error);
}

bool fw_ledger_read(const fw_ledger *ledger, size_t index, size_t offset, void *bytes, size_t size,
                    fw_error *error) {
    char path[PATH_MAX];
    if (!fw_ledger_path(ledger, index, path, error)) {
        return false;
    }
    FILE *file = fopen(path, "rbe");
    bool read =
        file && fseeko(file, (off_t)offset, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size;
    if (file) {
        fclose(file);
    }
    return read || fw_fail(error, FW_ERROR_INPUT,
                           "%s: it has gone, or is too short; run its shard again", path);
}
