/** Checks a job's parts, and hands them to the module that made them. */
#include "fieldwork/merge.h"

#include "bake/volume_parts.h"
#include "base/error.h"
#include "base/shortage.h"
#include "biome/bands.h"
#include "io/output.h"
#include "render/film_parts.h"

#include <string.h>
#include <strings.h>

/** The share of the progress that checking the parts has. */
#define CHECKING_SHARE 0.25

typedef struct stage {
    const fw_progress *whole;
    double from, to;
} stage;

static bool advance_stage(void *user, double fraction, fw_error *error) {
    const stage *part = user;
    return fw_progress_report(part->whole, part->from + fraction * (part->to - part->from), error);
}

/** How a picture is rendered depends on the file that it is for. */
static bool check_extension(const fw_ledger *ledger, const char *path, fw_error *error) {
    const char *made_for = fw_record_text(&ledger->record, "extension");
    const char *dot = strrchr(path, '.');
    return strcasecmp(dot ? dot : "", made_for) == 0 ||
           fw_fail(error, FW_ERROR_USAGE, "%s: its parts were made for a %.20s file; name one",
                   path, made_for);
}

static bool spares_parts(const fw_ledger *ledger, const char *path, fw_error *error) {
    for (size_t i = 0; i < ledger->plan.count; i++) {
        char part[PATH_MAX];
        if (!fw_ledger_path(ledger, i, part, error)) {
            return false;
        }
        if (fw_paths_meet(part, path)) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "%s: it is also an input, as %s; give this output another name", path,
                           part);
        }
    }
    return true;
}

static bool join(const fw_ledger *ledger, const fw_merge_params *params,
                 const fw_progress *progress, fw_error *error) {
    const char *kind = ledger->plan.kind;
    const char *path = params->output;
    if (params->layers && strcmp(kind, "biome") != 0) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: only a biome has --layers; leave it out", path);
    }
    if (strcmp(kind, "files") == 0) {
        return true;
    }
    if (!ledger->plan.inside) {
        return fw_ledger_fail_plan(ledger, error);
    }
    if (!spares_parts(ledger, path, error)) {
        return false;
    }
    if (strcmp(kind, "picture") == 0) {
        return check_extension(ledger, path, error) &&
               fw_picture_join(ledger, path, progress, error);
    }
    if (strcmp(kind, "video") == 0) {
        return check_extension(ledger, path, error) &&
               fw_video_join(ledger, path, &params->notes, progress, error);
    }
    if (strcmp(kind, "volume") == 0) {
        return fw_volume_join(ledger, path, progress, error);
    }
    return strcmp(kind, "biome") == 0
               ? fw_biome_join(ledger, path, params->layers, &params->notes, error)
               : fw_ledger_fail_plan(ledger, error);
}

bool fw_merge(const fw_merge_params *params, fw_error *error) {
    if (!params || !params->output) {
        return fw_fail(error, FW_ERROR_USAGE, "a merge has no output; name one");
    }
    stage now = {&params->progress, 0, CHECKING_SHARE};
    const fw_progress progress = {advance_stage, &now};
    fw_seconds began = fw_seconds_now();
    size_t shortages = fw_shortages();
    fw_ledger *ledger = fw_ledger_gather(params->output, params->folders, &params->faults,
                                         &params->notes, &progress, error);
    fw_stats_add_stage(params->stats, "check", began);
    if (!ledger) {
        return fw_unless_short(shortages, false, params->output, error);
    }
    now = (stage){&params->progress, CHECKING_SHARE, 1};
    began = fw_seconds_now();
    bool joined = join(ledger, params, &progress, error);
    fw_stats_add_stage(params->stats, "write", began);
    fw_stats_add_count(params->stats, "shards", ledger->params.shards);
    fw_stats_add_count(params->stats, "parts", (double)ledger->plan.count);
    if (joined && !params->keep) {
        shortages = fw_shortages();
        fw_ledger_remove_parts(ledger);
        joined = fw_shortages() == shortages ||
                 fw_fail(error, FW_ERROR_SYSTEM,
                         "%s: it is whole, but memory ran out before all its parts were removed; "
                         "remove the rest",
                         params->output);
    }
    fw_ledger_destroy(ledger);
    return joined;
}
