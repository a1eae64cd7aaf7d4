#include "app/view/watch.h"

#include "app/shortage.h"
#include "app/view/thread.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LOOK_SECONDS 0.05
/** A change waits for a look that finds no other, since the file may be half written. */
#define SETTLE_SECONDS 0.02
/** An editor may move the old file away, or empty it, well before it writes the new. */
#define ABSENCE_SECONDS 0.25
/** A file that is written without a pause is read this often. */
#define LONGEST_WAIT_SECONDS 1.0
/** Thousands of files are looked at less often, to keep within this share of a core. */
#define MAX_CORE_SHARE 0.005

typedef struct watched {
    char *path;
    struct stat seen; /**< Zeros if it is absent. */
    bool read;
} watched;

struct watch {
    thread runner;
    void (*changed)(void *user);
    void *user;
    watched *files;
    size_t count, capacity;
    struct timespec reading_began;
    double first_change, due; /**< Wall seconds, or zero while nothing has changed. */
};

static struct stat look_at(const char *path) {
    struct stat about;
    bool is_file = stat(path, &about) == 0 && S_ISREG(about.st_mode);
    return is_file ? about : (struct stat){0};
}

static bool is_before(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

static bool differ(const struct stat *a, const struct stat *b) {
    return a->st_ino != b->st_ino || a->st_size != b->st_size ||
           is_before(a->st_ctim, b->st_ctim) || is_before(b->st_ctim, a->st_ctim);
}

static void note_change(watch *files, double wait) {
    double now = fw_seconds_now().wall;
    files->first_change = files->due > 0 ? files->first_change : now;
    files->due = fmin(now + wait, files->first_change + LONGEST_WAIT_SECONDS);
}

static double thread_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static void *keep_watch(void *user) {
    watch *files = user;
    thread_lock(&files->runner);
    while (!files->runner.stopping) {
        double began = thread_seconds();
        for (watched *file = files->files; file && file < files->files + files->count; file++) {
            struct stat now = look_at(file->path);
            if (differ(&now, &file->seen)) {
                file->seen = now;
                note_change(files, now.st_size > 0 ? SETTLE_SECONDS : ABSENCE_SECONDS);
            }
        }
        double cost = thread_seconds() - began;
        double now = fw_seconds_now().wall;
        if (files->due > 0 && now >= files->due) {
            files->due = 0;
            files->changed(files->user);
        }
        double pause = files->due > 0 ? SETTLE_SECONDS : fmax(LOOK_SECONDS, cost / MAX_CORE_SHARE);
        thread_wait(&files->runner, files->count > 0 ? now + pause : INFINITY);
    }
    thread_unlock(&files->runner);
    return NULL;
}

watch *watch_create(void (*changed)(void *user), void *user, fw_error *error) {
    watch *files = calloc(1, sizeof *files);
    if (!files) {
        fail_for_memory(error);
        return NULL;
    }
    files->changed = changed;
    files->user = user;
    if (!thread_start(&files->runner, "watch", keep_watch, files, error)) {
        free(files);
        return NULL;
    }
    return files;
}

void watch_destroy(watch *files) {
    if (files) {
        thread_join(&files->runner);
        for (size_t i = 0; i < files->count; i++) {
            free(files->files[i].path);
        }
        free(files->files);
        free(files);
    }
}

void watch_begin_reading(watch *files) {
    thread_lock(&files->runner);
    // The clock that stamps files.
    clock_gettime(CLOCK_REALTIME_COARSE, &files->reading_began);
    for (size_t i = 0; i < files->count; i++) {
        files->files[i].read = false;
    }
    thread_unlock(&files->runner);
}

void watch_forget_unread(watch *files) {
    thread_lock(&files->runner);
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (files->files[i].read) {
            files->files[kept++] = files->files[i];
        } else {
            free(files->files[i].path);
        }
    }
    files->count = kept;
    thread_unlock(&files->runner);
}

static void append(watch *files, const char *path) {
    if (files->count == files->capacity) {
        size_t capacity = 2 * files->capacity + 8;
        watched *grown = realloc(files->files, capacity * sizeof *grown);
        if (!grown) {
            return;
        }
        files->files = grown;
        files->capacity = capacity;
    }
    watched file = {strdup(path), look_at(path), true};
    if (file.path) {
        files->files[files->count++] = file;
        if (!is_before(file.seen.st_ctim, files->reading_began)) {
            note_change(files, SETTLE_SECONDS);
        }
        thread_signal(&files->runner);
    }
}

void watch_add(watch *files, const char *path) {
    thread_lock(&files->runner);
    size_t i = 0;
    while (i < files->count && strcmp(files->files[i].path, path) != 0) {
        i++;
    }
    if (i < files->count) {
        files->files[i].read = true;
    } else {
        append(files, path);
    }
    thread_unlock(&files->runner);
}
