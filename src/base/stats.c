#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_NAMES = 64
};

/** Names, each of which is the index of a value. */
typedef struct name_list {
    const char *names[MAX_NAMES];
    size_t count;
} name_list;

struct fw_stats {
    name_list stage_names, count_names;
    fw_seconds stages[MAX_NAMES + 1];
    double counts[MAX_NAMES + 1];
};

/** The index of `name`, or the first unused one, whose value is zero. */
static size_t find(const name_list *list, const char *name) {
    size_t index = 0;
    while (index < list->count && strcmp(list->names[index], name) != 0) {
        index++;
    }
    return index;
}

static size_t find_or_add(name_list *list, const char *name) {
    size_t index = find(list, name);
    assert(index < MAX_NAMES);
    if (index == list->count && index < MAX_NAMES) {
        list->names[list->count++] = name;
    }
    return index;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

fw_seconds fw_seconds_now(void) {
    return (fw_seconds){read_clock(CLOCK_MONOTONIC), read_clock(CLOCK_PROCESS_CPUTIME_ID)};
}

fw_stats *fw_stats_create(fw_error *error) {
    return fw_alloc(1, sizeof(fw_stats), error);
}

void fw_stats_destroy(fw_stats *stats) {
    free(stats);
}

void fw_stats_add_stage(fw_stats *stats, const char *name, fw_seconds start) {
    if (stats) {
        fw_seconds now = fw_seconds_now();
        fw_seconds *stage = &stats->stages[find_or_add(&stats->stage_names, name)];
        stage->wall += now.wall - start.wall;
        stage->cpu += now.cpu - start.cpu;
    }
}

void fw_stats_add_count(fw_stats *stats, const char *name, double count) {
    if (stats) {
        stats->counts[find_or_add(&stats->count_names, name)] += count;
    }
}

fw_seconds fw_stats_stage(const fw_stats *stats, const char *name) {
    return stats ? stats->stages[find(&stats->stage_names, name)] : (fw_seconds){0};
}

double fw_stats_count(const fw_stats *stats, const char *name) {
    return stats ? stats->counts[find(&stats->count_names, name)] : 0;
}

const char *fw_stats_stage_name(const fw_stats *stats, size_t index) {
    return stats && index < stats->stage_names.count ? stats->stage_names.names[index] : NULL;
}

const char *fw_stats_count_name(const fw_stats *stats, size_t index) {
    return stats && index < stats->count_names.count ? stats->count_names.names[index] : NULL;
}
