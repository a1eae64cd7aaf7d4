/** A run's statistics, as JSON. */
#include "base/error.h"
#include "io/output.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/** Beyond this a double no longer holds every whole number. */
#define MAX_EXACT_INTEGER 0x1p53

/** getrusage() also counts the peak of the program that started this one, so Linux's own figure
 * comes first. */
static json_int_t peak_memory_bytes(void) {
    static const char key[] = "VmHWM:";
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    json_int_t kibibytes = usage.ru_maxrss;
    FILE *status = fopen("/proc/self/status", "re");
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        if (strncmp(line, key, sizeof key - 1) == 0) {
            kibibytes = strtoll(line + sizeof key - 1, NULL, 10);
        }
    }
    if (status) {
        fclose(status);
    }
    return kibibytes * 1024;
}

/** JSON has no infinity and no NaN, so they are null. */
static json_t *number(double value) {
    if (fabs(value) <= MAX_EXACT_INTEGER && value == floor(value)) {
        return json_integer((json_int_t)value);
    }
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *describe(const fw_stats *stats) {
    json_t *wall = json_object();
    json_t *cpu = json_object();
    json_t *counts = json_object();
    int failed = 0;
    for (size_t i = 0; fw_stats_stage_name(stats, i); i++) {
        const char *name = fw_stats_stage_name(stats, i);
        failed |= json_object_set_new(wall, name, number(fw_stats_stage(stats, name).wall));
        failed |= json_object_set_new(cpu, name, number(fw_stats_stage(stats, name).cpu));
    }
    for (size_t i = 0; fw_stats_count_name(stats, i); i++) {
        const char *name = fw_stats_count_name(stats, i);
        failed |= json_object_set_new(counts, name, number(fw_stats_count(stats, name)));
    }
    json_t *all = json_pack("{so so sI so}", "seconds", wall, "cpu_seconds", cpu,
                            "peak_memory_bytes", peak_memory_bytes(), "counts", counts);
    if (failed) {
        json_decref(all);
        return NULL;
    }
    return all;
}

bool fw_stats_write(const fw_stats *stats, const char *path, fw_error *error) {
    fw_output output;
    if (!fw_output_open(&output, path, error)) {
        return false;
    }
    json_t *all = describe(stats);
    bool written =
        all && json_dumpf(all, output.file, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0;
    json_decref(all);
    fputc('\n', output.file);
    if (!written) {
        fw_error_set(error, FW_ERROR_SYSTEM, "%s: out of memory for the statistics; free some",
                     path);
    }
    return fw_output_close(&output, written, error);
}
