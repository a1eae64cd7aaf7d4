/** Numbered files. */
#include "fieldwork/frames.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_GAPS_NAMED = 8
};

bool fw_path_is_sequence(const char *path) {
    return strstr(fw_path_name(path), "##") && access(path, F_OK) != 0;
}

char *fw_path_for_frame(const char *path, double frame, fw_error *error) {
    const char *rest = fw_path_name(path);
    if (strstr(rest, "##") && !(frame >= 0 && frame <= INT_MAX)) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%s: the frame is %.10g, and numbers run from 0 to %d; give another --time",
                     path, frame, INT_MAX);
        return NULL;
    }
    // At most, two marks become ten digits.
    size_t size = 5 * strlen(path) + 1;
    char *numbered = fw_alloc(size, 1, error);
    if (!numbered) {
        return NULL;
    }
    size_t length = 0;
    const char *copied = path;
    for (const char *run = strstr(rest, "##"); run; run = strstr(copied, "##")) {
        int marks = (int)strspn(run, "#");
        length += (size_t)snprintf(numbered + length, size - length, "%.*s%0*d",
                                   (int)(run - copied), copied, marks, (int)frame);
        copied = run + marks;
    }
    snprintf(numbered + length, size - length, "%s", copied);
    return numbered;
}

/** The frame that `pattern` gives this `name`, or -1. Digits may follow the marks, so each length
 *  of number is tried. */
static int frame_of(const char *name, const char *pattern) {
    const char *run = strstr(pattern, "##");
    if (!run || strncmp(name, pattern, (size_t)(run - pattern)) != 0) {
        return -1;
    }
    double frame = 0;
    for (const char *digit = name + (run - pattern); *digit >= '0' && *digit <= '9'; digit++) {
        frame = 10 * frame + (*digit - '0');
        char *numbered = fw_path_for_frame(pattern, frame, NULL);
        bool same = numbered && strcmp(numbered, name) == 0;
        free(numbered);
        if (same) {
            return (int)frame;
        }
    }
    return -1;
}

static int by_number(const void *first, const void *second) {
    int a = *(const int *)first;
    int b = *(const int *)second;
    return (a > b) - (a < b);
}

static bool find_frames(fw_sequence *sequence, fw_error *error) {
    const char *name = fw_path_name(sequence->pattern);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - sequence->pattern), sequence->pattern);
    DIR *listing = opendir(folder);
    size_t capacity = 0;
    bool fits = true;
    for (const struct dirent *entry; fits && listing && (entry = readdir(listing));) {
        int frame = frame_of(entry->d_name, name);
        if (frame >= 0) {
            int *grown =
                fw_grow(sequence->frames, &capacity, sequence->count + 1, sizeof *grown, error);
            fits = grown != NULL;
            if (fits) {
                sequence->frames = grown;
                grown[sequence->count++] = frame;
            }
        }
    }
    if (listing) {
        closedir(listing);
    }
    if (!fits) {
        return false;
    }
    if (sequence->count == 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: no file has this name with a number in it; check the path, and give "
                       "one # for each digit",
                       sequence->pattern);
    }
    qsort(sequence->frames, sequence->count, sizeof *sequence->frames, by_number);
    return true;
}

fw_sequence *fw_sequence_list(const char *pattern, fw_error *error) {
    size_t size = strlen(pattern) + 1;
    fw_sequence *sequence = fw_alloc(1, sizeof *sequence + size, error);
    if (!sequence) {
        return NULL;
    }
    sequence->pattern = memcpy(sequence + 1, pattern, size);
    if (!find_frames(sequence, error)) {
        fw_sequence_destroy(sequence);
        return NULL;
    }
    return sequence;
}

void fw_sequence_destroy(fw_sequence *sequence) {
    if (sequence) {
        free(sequence->frames);
        free(sequence);
    }
}

bool fw_sequence_check(const fw_sequence *sequence, double first, size_t count, fw_error *error) {
    fw_text gaps = {0};
    size_t gap_count = 0;
    double end = first + (double)count;
    double next = first;
    double missing = 0;
    double first_missing = 0;
    for (size_t i = 0; i <= sequence->count && next < end; i++) {
        double present = i < sequence->count ? FW_MIN(sequence->frames[i], end) : end;
        if (present > next) {
            first_missing = gap_count ? first_missing : next;
            missing += present - next;
            if (gap_count++ < MAX_GAPS_NAMED) {
                fw_text_printf(&gaps, "%s%.0f", gap_count > 1 ? ", " : "", next);
            }
            if (gap_count <= MAX_GAPS_NAMED && present > next + 1) {
                fw_text_printf(&gaps, " to %.0f", present - 1);
            }
        }
        next = FW_MAX(next, present + 1);
    }
    char *path = gap_count ? fw_path_for_frame(sequence->pattern, first_missing, error) : NULL;
    if (path) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%s: frame%s %s%s %s missing from a sequence that runs from %d to %d; supply "
                     "%s, or give other --frames or another --time",
                     path, missing > 1 ? "s" : "", fw_text_string(&gaps),
                     gap_count > MAX_GAPS_NAMED ? " and more" : "", missing > 1 ? "are" : "is",
                     sequence->frames[0], sequence->frames[sequence->count - 1],
                     missing > 1 ? "them" : "it");
    }
    free(path);
    fw_text_clear(&gaps);
    return gap_count == 0;
}

int fw_sequence_held(const fw_sequence *sequence, double frame) {
    size_t low = 0;
    size_t high = sequence->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(sequence->frames[middle] <= frame ? &low : &high) = middle;
    }
    return sequence->frames[low];
}
