// NOLINTNEXTLINE(bugprone-reserved-identifier): for pipe2(), F_SETSIG and environ.
#define _GNU_SOURCE
#include "io/ffmpeg.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_WORDS = 128,
    OUTPUT_DESCRIPTOR = 3,
    LINE_SIZE = 240,
};

#define OUTPUT_NAME "/dev/fd/3"
#define FRAMES "write frames such as frame_####.png"

/** `sources` become its descriptors from 0 up. Returns an errno. */
static int spawn(pid_t *id, char *const *words, const int sources[OUTPUT_DESCRIPTOR + 1]) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    // In a group of its own it misses Ctrl-C, on which it would round off a short file.
    int cause = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    // A source may itself have one of those numbers, so each is first moved above them.
    int moved[OUTPUT_DESCRIPTOR + 1];
    for (int i = 0; i <= OUTPUT_DESCRIPTOR; i++) {
        moved[i] = fcntl(sources[i], F_DUPFD_CLOEXEC, OUTPUT_DESCRIPTOR + 1);
        cause = cause          ? cause
                : moved[i] < 0 ? errno
                               : posix_spawn_file_actions_adddup2(&actions, moved[i], i);
    }
    cause = cause ? cause : posix_spawnp(id, words[0], &actions, &attributes, words, environ);
    for (int i = 0; i <= OUTPUT_DESCRIPTOR; i++) {
        if (moved[i] >= 0) {
            close(moved[i]);
        }
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/** A pipe, as on a full disk a file would lose the very complaint about that. It is read only after
 *  ffmpeg's end, so neither side may wait for the other. Returns the end to write to, or -1. */
static int open_complaints(fw_ffmpeg *run) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) {
        return -1;
    }
    run->complaints = fdopen(ends[0], "r");
    if (!run->complaints) {
        close(ends[0]);
        close(ends[1]);
        return -1;
    }
    return ends[1];
}

/** Has the system kill its group when the pipe loses its reader, which is however this process
 *  ends. PR_SET_PDEATHSIG would follow the thread instead, and miss a wrapper's children. */
static void tie_to_reader(pid_t id, int log) {
    fcntl(log, F_SETOWN, -id);
    fcntl(log, F_SETSIG, SIGKILL);
    fcntl(log, F_SETFL, O_NONBLOCK | O_ASYNC);
}

bool fw_ffmpeg_start(fw_ffmpeg *run, char *arguments, int input, int output, fw_error *error) {
    char program[] = "ffmpeg";
    char output_name[] = OUTPUT_NAME;
    char *words[MAX_WORDS + 2] = {program};
    size_t count = 1;
    char *rest = NULL;
    for (char *word = strtok_r(arguments, " ", &rest); word && count < MAX_WORDS;
         word = strtok_r(NULL, " ", &rest)) {
        words[count++] = word;
    }
    words[count] = output_name;
    *run = (fw_ffmpeg){0};
    int log = open_complaints(run);
    int cause = log < 0 ? errno : spawn(&run->id, words, (const int[]){input, log, log, output});
    if (!cause) {
        tie_to_reader(run->id, log);
    }
    if (log >= 0) {
        close(log);
    }
    if (!cause) {
        return true;
    }
    run->id = 0;
    fw_ffmpeg_stop(run);
    if (cause == ENOENT) {
        return fw_fail(error, FW_ERROR_SYSTEM,
                       "a video needs ffmpeg, which is not on the PATH; install it, or " FRAMES);
    }
    return fw_fail(error, FW_ERROR_SYSTEM, "ffmpeg cannot be started (%s); mend that, or " FRAMES,
                   strerror(cause));
}

static int reap(fw_ffmpeg *run) {
    int status = -1;
    while (waitpid(run->id, &status, 0) < 0 && errno == EINTR) {
    }
    run->id = 0;
    return status;
}

typedef struct complaints {
    char first[LINE_SIZE];
    /** Some versions report a full disk and still exit with 0. It is told to print only errors. */
    bool grave;
    int disk_cause; /**< An errno that it quoted, or zero. */
} complaints;

static complaints read_complaints(FILE *file) {
    static const int of_the_disk[] = {ENOSPC, EDQUOT, EFBIG};
    complaints heard = {0};
    for (char line[LINE_SIZE]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\r\n")] = '\0';
        if (!*heard.first) {
            memcpy(heard.first, line, strlen(line) + 1);
        }
        heard.grave |= strstr(line, "Error") != NULL;
        for (size_t i = 0; i < FW_COUNT_OF(of_the_disk); i++) {
            if (strstr(line, strerror(of_the_disk[i]))) {
                heard.disk_cause = of_the_disk[i];
            }
        }
    }
    return heard;
}

bool fw_ffmpeg_wait(fw_ffmpeg *run, fw_error *error) {
    int status = reap(run);
    complaints heard = read_complaints(run->complaints);
    fw_ffmpeg_stop(run);
    if (heard.disk_cause) {
        return fw_fail(error, FW_ERROR_SYSTEM,
                       "cannot write it (%s); free some space, or write to another disk",
                       strerror(heard.disk_cause));
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        return fw_fail(error, FW_ERROR_SYSTEM,
                       "ffmpeg was killed, perhaps for want of memory; free some, or " FRAMES);
    }
    if (!*heard.first) {
        snprintf(heard.first, LINE_SIZE, WIFEXITED(status) ? "exit status %d" : "signal %d",
                 WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    }
    return (status == 0 && !heard.grave) ||
           fw_fail(error, FW_ERROR_SYSTEM, "ffmpeg failed (%s); mend that, or " FRAMES,
                   heard.first);
}

void fw_ffmpeg_stop(fw_ffmpeg *run) {
    if (run->id > 0) {
        kill(-run->id, SIGKILL);
        reap(run);
    }
    if (run->complaints) {
        fclose(run->complaints);
    }
    *run = (fw_ffmpeg){0};
}
