/** Finds the plans of a job's shards, and checks that all their parts are there. */
#include "io/ledger/ledger.h"

#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_FAULT_LINES = 200,
    MAX_LIST_LENGTH = 600,
};

typedef struct found_plan {
    const char *folder;
    int shard, shards;
    double modified;
    fw_digest job; /**< Zero if it is damaged. */
} found_plan;

/** A file that one part depends on, as that part found it. */
typedef struct reading {
    const char *path;
    fw_digest digest;
    int shard;
} reading;

typedef struct gathering {
    fw_ledger *ledger;
    const fw_notes *faults;
    const fw_progress *progress;
    found_plan *found;
    size_t found_count, found_capacity;
    int shards;
    const found_plan **plans; /**< For each shard, its own or NULL. */
    int model;                /**< The shard whose job the others have to share. */
    bool *failed;
    reading *readings;
    size_t reading_count, reading_capacity;
    size_t fault_count, parts_checked;
} gathering;

static bool read_plan(const found_plan *found, fw_record *record) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" FW_PLAN_NAME, found->folder, found->shard, found->shards);
    int own[2];
    return fw_record_read(record, path) &&
           fw_record_integers(record, "shard", 0, FW_MAX_SHARDS, own, 2) &&
           own[0] == found->shard && own[1] == found->shards;
}

static bool parse_plan_name(const char *name, found_plan *plan) {
    const char *first = strchr(name, '-');
    long shard = first ? strtol(first + 1, NULL, 10) : -1;
    long shards = first ? strtol(strrchr(name, '-') + 1, NULL, 10) : -1;
    if (shard < 0 || shard >= shards || shards > FW_MAX_SHARDS) {
        return false;
    }
    char spelt[64];
    snprintf(spelt, sizeof spelt, FW_PLAN_NAME, plan->shard = (int)shard,
             plan->shards = (int)shards);
    return strcmp(spelt, name) == 0;
}

static bool list_plans(gathering *work, const char *folder, fw_error *error) {
    DIR *listing = opendir(folder);
    if (!listing && errno != ENOENT) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: cannot list it (%s); name a folder of parts",
                       folder, strerror(errno));
    }
    found_plan *room = NULL;
    bool going = true;
    for (const struct dirent *entry; going && listing && (entry = readdir(listing));) {
        found_plan plan = {.folder = folder};
        struct stat about;
        if (!parse_plan_name(entry->d_name, &plan) ||
            fstatat(dirfd(listing), entry->d_name, &about, 0) != 0) {
            continue;
        }
        plan.modified = (double)about.st_mtim.tv_sec + 1e-9 * (double)about.st_mtim.tv_nsec;
        fw_record record = {0};
        plan.job = read_plan(&plan, &record) ? fw_record_digest(&record, "job") : 0;
        fw_record_clear(&record);
        room =
            fw_grow(work->found, &work->found_capacity, work->found_count + 1, sizeof plan, error);
        going = room != NULL;
        if (going) {
            work->found = room;
            work->found[work->found_count++] = plan;
        }
    }
    if (listing) {
        closedir(listing);
    }
    return going;
}

static int by_job(const void *first, const void *second) {
    const found_plan *a = first;
    const found_plan *b = second;
    return a->job != b->job ? (a->job > b->job) - (a->job < b->job) : a->shard - b->shard;
}

/** Plans of another number of shards than the newest are left from an earlier run. Of the rest, the
 *  job that most share is the one that was meant. */
static bool choose_job(gathering *work, fw_error *error) {
    qsort(work->found, work->found_count, sizeof *work->found, by_job);
    const found_plan *end = work->found + work->found_count;
    const found_plan *newest = work->found;
    for (const found_plan *each = work->found; each < end; each++) {
        newest = each->modified > newest->modified ? each : newest;
    }
    fw_arena *arena = &work->ledger->arena;
    size_t shards = (size_t)(work->shards = newest->shards);
    if (!(work->plans = fw_arena_alloc(arena, shards, sizeof(found_plan *), error)) ||
        !(work->failed = fw_arena_alloc(arena, shards, sizeof(bool), error)) ||
        !(work->ledger->folders = fw_arena_alloc(arena, shards, sizeof(char *), error))) {
        return false;
    }
    for (const found_plan *each = work->found; each < end; each++) {
        if (each->shards == work->shards &&
            (!work->plans[each->shard] || each->modified > work->plans[each->shard]->modified)) {
            work->plans[each->shard] = each;
        }
    }
    size_t most = 0;
    size_t run = 0;
    const found_plan *leader = NULL;
    for (const found_plan *each = work->found; each < end; each++) {
        if (each->job && each->shards == work->shards && work->plans[each->shard] == each) {
            run = leader && leader->job == each->job ? run + 1 : 1;
            leader = run == 1 ? each : leader;
            if (run > most || (run == most && leader->shard < work->model)) {
                most = run;
                work->model = leader->shard;
            }
        }
    }
    return most > 0 ||
           fw_fail(error, FW_ERROR_INPUT, "%s: the plan of every shard is damaged; run them again",
                   work->ledger->params.output);
}

static bool adopt_plan(const gathering *work, fw_error *error) {
    fw_ledger *ledger = work->ledger;
    const fw_record *record = &ledger->record;
    double parts[3];
    if (!read_plan(work->plans[work->model], &ledger->record)) {
        return fw_ledger_fail_plan(ledger, error);
    }
    const char *version = fw_record_text(record, "version");
    if (strcmp(version, ledger->version) != 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: its parts are from version %.40s, and this is %s; merge them with that "
                       "version, or run the shards again",
                       ledger->params.output, version, ledger->version);
    }
    const char *pattern = fw_record_text(record, "pattern");
    if (!fw_record_numbers(record, "parts", parts, 3) || parts[1] < 0 || parts[1] > INT_MAX ||
        (parts[2] != 0 && (!*pattern || strchr(pattern, '/')))) {
        return fw_ledger_fail_plan(ledger, error);
    }
    ledger->plan = (fw_plan){fw_record_text(record, "kind"), *pattern ? pattern : NULL,
                             parts[2] != 0, parts[0], (size_t)parts[1]};
    ledger->layout = fw_record_digest(record, "layout");
    ledger->params.input = fw_record_digest(record, "input");
    ledger->params.options = fw_record_text(record, "options");
    ledger->params.shards = work->shards;
    for (int shard = 0; shard < work->shards; shard++) {
        ledger->folders[shard] = work->plans[work->plans[shard] ? shard : work->model]->folder;
    }
    return true;
}

/** A merge may be given another output than the shards had. */
static bool check_output(const fw_ledger *ledger, fw_error *error) {
    const char *output = ledger->params.output;
    const char *named = fw_record_text(&ledger->record, "output");
    if (!ledger->plan.inside) {
        return strcmp(output + strlen(ledger->base), named) == 0 ||
               fw_fail(error, FW_ERROR_USAGE,
                       "%s: the shards wrote %.200s themselves, and a merge only checks that; give "
                       "it that name",
                       output, named);
    }
    char real[PATH_MAX];
    return !realpath(output, real) ||
           strcmp(real, fw_record_text(&ledger->record, "source")) != 0 ||
           fw_fail(error, FW_ERROR_USAGE,
                   "%s: it is also the shards' input; give this output another name", output);
}

static void report(gathering *work, int shard, const char *path, const char *fault) {
    work->failed[shard] = true;
    if (work->fault_count++ < MAX_FAULT_LINES) {
        fw_note(work->faults, "%s: shard %d/%d%s", path, shard, work->shards, fault);
    }
}

/** The first line of `text` that `other` lacks, or NULL. */
static const char *line_only_in(const char *text, const char *other) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        const char *at = other;
        while (*at && !(strcspn(at, "\n") == length && strncmp(at, text, length) == 0)) {
            at += strcspn(at, "\n");
            at += *at == '\n';
        }
        if (!*at) {
            return text;
        }
    }
    return NULL;
}

static void report_other_job(gathering *work, int shard, const fw_record *plan) {
    const fw_ledger *ledger = work->ledger;
    const char *version = fw_record_text(plan, "version");
    const char *extra = line_only_in(fw_record_text(plan, "options"), ledger->params.options);
    const char *lacked = line_only_in(ledger->params.options, fw_record_text(plan, "options"));
    char cause[256] = "its frames, its files or their format differ";
    if (strcmp(version, ledger->version) != 0) {
        snprintf(cause, sizeof cause, "it was made by version %.40s", version);
    } else if (fw_record_digest(plan, "input") != ledger->params.input) {
        snprintf(cause, sizeof cause, "its input differs");
    } else if (extra || lacked) {
        const char *line = extra ? extra : lacked;
        snprintf(cause, sizeof cause, "its options %s \"%.*s\"", extra ? "have" : "lack",
                 (int)FW_MIN(strcspn(line, "\n"), 200), line);
    }
    char fault[320];
    snprintf(fault, sizeof fault, " is from another job than shard %d: %s", work->model, cause);
    report(work, shard, ledger->params.output, fault);
}

static bool note_readings(gathering *work, int shard, const fw_record *receipt, fw_error *error) {
    for (size_t i = 0; i < receipt->count; i++) {
        reading read = {.shard = shard};
        const char *path = fw_receipt_input(&receipt->lines[i], &read.digest);
        if (!path) {
            continue;
        }
        reading *room = fw_grow(work->readings, &work->reading_capacity, work->reading_count + 1,
                                sizeof read, error);
        work->readings = room ? room : work->readings;
        if (!room || !(read.path = fw_arena_copy_text(&work->ledger->arena, path, error))) {
            return false;
        }
        room[work->reading_count++] = read;
    }
    return true;
}

static int by_path(const void *first, const void *second) {
    const reading *a = first;
    const reading *b = second;
    return strcmp(a->path, b->path) ? strcmp(a->path, b->path) : a->shard - b->shard;
}

/** Where parts disagree about a file, any of them may be the stale one. */
static void check_readings(gathering *work) {
    if (work->reading_count == 0) {
        return;
    }
    qsort(work->readings, work->reading_count, sizeof *work->readings, by_path);
    const reading *end = work->readings + work->reading_count;
    for (const reading *first = work->readings, *next = first; first < end; first = next) {
        bool agree = true;
        for (; next < end && strcmp(next->path, first->path) == 0; next++) {
            agree &= next->digest == first->digest;
        }
        for (const reading *each = first; !agree && each < next; each++) {
            if (!work->failed[each->shard]) {
                report(work, each->shard, each->path,
                       " may be from another job: this input changed between parts");
            }
        }
    }
}

static bool check_part(gathering *work, int shard, const char *path, fw_error *error) {
    static const char *const faults[] = {
        [FW_PART_MISSING] = " has not finished this part, so it is missing",
        [FW_PART_DAMAGED] = " made this part, but it is damaged",
        [FW_PART_FOREIGN] = " has not made this part; the one there is from another job",
    };
    const fw_ledger *ledger = work->ledger;
    fw_record receipt = {0};
    fw_part_health health = fw_ledger_examine(ledger, ledger->folders[shard], path, &receipt);
    bool noted = health != FW_PART_WHOLE || note_readings(work, shard, &receipt, error);
    fw_record_clear(&receipt);
    if (health != FW_PART_WHOLE) {
        report(work, shard, path, faults[health]);
    }
    double done = (double)++work->parts_checked / fmax((double)ledger->plan.count, 1);
    return noted && fw_progress_report(work->progress, fmin(done, 1), error);
}

static bool check_parts(gathering *work, int shard, const fw_record *plan, fw_error *error) {
    const fw_ledger *ledger = work->ledger;
    char path[PATH_MAX];
    bool going = true;
    for (size_t i = (size_t)shard; going && ledger->plan.pattern && i < ledger->plan.count;
         i += (size_t)work->shards) {
        going = fw_ledger_path(ledger, i, path, error) && check_part(work, shard, path, error);
        if (work->failed[shard] && work->fault_count > MAX_FAULT_LINES) {
            break;
        }
    }
    for (size_t i = 0; going && i < plan->count; i++) {
        if (strcmp(plan->lines[i].key, "part") == 0) {
            snprintf(path, sizeof path, "%s%s", ledger->base, plan->lines[i].value);
            going = check_part(work, shard, path, error);
        }
    }
    return going;
}

static bool check_shards(gathering *work, const fw_notes *notes, fw_error *error) {
    const fw_ledger *ledger = work->ledger;
    const char *driver = fw_record_text(&ledger->record, "driver");
    fw_record plan = {0};
    bool going = true;
    for (int shard = 0; going && shard < work->shards; shard++) {
        const found_plan *found = work->plans[shard];
        if (!found) {
            report(work, shard, ledger->params.output, " is missing");
            // The names of outputs tell the user more than those of parts.
            going = ledger->plan.inside || check_parts(work, shard, &(fw_record){0}, error);
        } else if (!read_plan(found, &plan)) {
            report(work, shard, ledger->params.output, " has a damaged plan");
        } else if (found->job != work->plans[work->model]->job) {
            report_other_job(work, shard, &plan);
        } else {
            const char *own = fw_record_text(&plan, "driver");
            if (*driver && *own && strcmp(driver, own) != 0) {
                fw_note(notes,
                        "%s: shard %d ran on %s, and shard %d on %s, so their last bits differ",
                        ledger->params.output, shard, own, work->model, driver);
                driver = "";
            }
            going = check_parts(work, shard, &plan, error);
        }
    }
    fw_record_clear(&plan);
    check_readings(work);
    return going;
}

/** The list is as Slurm's --array takes it. */
static bool fail_for_faults(const gathering *work, fw_error *error) {
    fw_text list = {0};
    int count = 0;
    for (int shard = 0; shard < work->shards; shard++) {
        int first = shard;
        while (shard < work->shards && work->failed[shard]) {
            shard++;
        }
        count += shard - first;
        if (shard > first && list.length < MAX_LIST_LENGTH) {
            fw_text_printf(&list, shard - first > 1 ? "%s%d-%d" : "%s%d", list.length ? "," : "",
                           first, shard - 1);
            fw_text_printf(&list, "%s", list.length < MAX_LIST_LENGTH ? "" : ",...");
        }
    }
    fw_error_set(error, FW_ERROR_INPUT,
                 "%s: %d of its %d shards %s not whole; run shard%s %s again, with --resume",
                 work->ledger->params.output, count, work->shards, count > 1 ? "are" : "is",
                 count > 1 ? "s" : "", fw_text_string(&list));
    fw_text_clear(&list);
    return false;
}

fw_ledger *fw_ledger_gather(const char *output, const char *const *folders, const fw_notes *faults,
                            const fw_notes *notes, const fw_progress *progress, fw_error *error) {
    gathering work = {fw_ledger_create(&(fw_ledger_params){output, .shards = 1}, error), faults,
                      .progress = progress};
    if (!work.ledger) {
        return NULL;
    }
    const char *const own[] = {work.ledger->params.folder, NULL};
    folders = folders && *folders ? folders : own;
    bool whole = true;
    for (size_t i = 0; whole && folders[i]; i++) {
        whole = list_plans(&work, folders[i], error);
    }
    whole = whole &&
            (work.found_count > 0 ||
             fw_fail(error, FW_ERROR_INPUT,
                     "%s: no shard has left parts here, or they are merged already; run the job "
                     "with --shard I/N, or name the folder of its parts",
                     folders[0])) &&
            choose_job(&work, error) && adopt_plan(&work, error) &&
            check_output(work.ledger, error) && check_shards(&work, notes, error) &&
            (work.fault_count == 0 || fail_for_faults(&work, error));
    free(work.found);
    free(work.readings);
    if (!whole) {
        fw_ledger_destroy(work.ledger);
        return NULL;
    }
    return work.ledger;
}
