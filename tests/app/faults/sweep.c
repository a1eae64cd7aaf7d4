#include "app/faults/sweep.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define OLD "old"

enum {
    MAX_WORDS = 40,
    MAX_FILES = 128,
    MAX_PLACES = 1 << 16,
    SIGNALLED = 128,
};

typedef struct trial {
    const faulty_job *job;
    fault trouble;
    char *files[MAX_FILES]; /**< The outputs, within their folder. */
    size_t file_count;
} trial;

static test_outcome run_with(const char *const *job, const char *const *more,
                             test_command command) {
    const char *words[MAX_WORDS + 1] = {FW_FAULTY_PROGRAM};
    size_t count = 1;
    while (*job) {
        words[count++] = *job++;
    }
    while (more && *more) {
        words[count++] = *more++;
    }
    command.words = words;
    return test_run(&command);
}

static void run_cleanly(const char *const *job, const char *const *more, test_command command) {
    test_outcome outcome = run_with(job, more, command);
    assert_that(outcome.status == 0, "%s %s: %s", job[0], job[1], outcome.err);
}

static const char *shell(const char *line) {
    return test_run_ok(TEST_WORDS("sh", "-c", line)).out;
}

static void restore(void) {
    shell("rm -rf out && cp -a before out");
}

static const char *path_in(const char *folder, const char *file) {
    char name[256];
    snprintf(name, sizeof name, "%s/%s", folder, file);
    return test_path(name);
}

/** Fills the folder `after` with what the job gives, and `before` with an old file for each. */
static void prepare(trial *run) {
    shell("rm -rf out before after && mkdir out");
    if (run->job->shards) {
        run_cleanly(run->job->shards, TEST_WORDS("--shard", "0/2"), (test_command){0});
        run_cleanly(run->job->shards, TEST_WORDS("--shard", "1/2"), (test_command){0});
    }
    shell("cp -a out before");
    run_cleanly(run->job->words, NULL, (test_command){0});
    const char *list = shell("mv out after && cd after && find . -type f | while read -r file; do "
                             "mkdir -p \"../before/${file%/*}\" && printf " OLD
                             " > \"../before/$file\" && echo \"$file\"; done");
    for (; *list; list = strchr(list, '\n') + 1) {
        assert_true(run->file_count < MAX_FILES);
        run->files[run->file_count++] = strndup(list, strcspn(list, "\n"));
    }
}

static void forget(trial *run) {
    while (run->file_count > 0) {
        free(run->files[--run->file_count]);
    }
}

static bool is_new(const char *file) {
    size_t sizes[2];
    const char *found = test_read(path_in("out", file), &sizes[0]);
    const char *whole = test_read(path_in("after", file), &sizes[1]);
    if (strstr(file, "stats.json")) {
        return sizes[0] > 3 && strcmp(found + sizes[0] - 3, "\n}\n") == 0;
    }
    return sizes[0] == sizes[1] && memcmp(found, whole, sizes[0]) == 0;
}

typedef enum age {
    NEW,
    STILL_OLD,
    WITHDRAWN,
    LOST,
    TORN,
    AGES,
} age;

static age age_of(const char *file) {
    if (access(path_in("out", file), F_OK) == 0) {
        return strcmp(test_read(path_in("out", file), NULL), OLD) == 0 ? STILL_OLD
               : is_new(file)                                          ? NEW
                                                                       : TORN;
    }
    const char *name = strrchr(file, '/') + 1;
    char hidden[200];
    snprintf(hidden, sizeof hidden, "%.*s.fieldwork-old-%s", (int)(name - file), file, name);
    const char *path = path_in("out", hidden);
    return access(path, F_OK) == 0 && strcmp(test_read(path, NULL), OLD) == 0 ? WITHDRAWN : LOST;
}

/** The files are named from "./". A biome's table stands for all its layers. */
static bool depends_on(const char *file, const char *other) {
    size_t stem = (size_t)(strrchr(file, '.') - file);
    if (strcmp(file, "./wood.csv") == 0) {
        return strncmp(other, "./layers/", strlen("./layers/")) == 0;
    }
    const char *ending = strrchr(other, '.');
    return strncmp(file, other, stem + 1) == 0 &&
           (strcmp(ending, ".json") == 0 || strcmp(ending, ".pgw") == 0);
}

/** These return what is wrong, or NULL. */
static const char *judge_files(const trial *run) {
    bool killed = run->trouble.signal == SIGKILL;
    age ages[MAX_FILES];
    size_t counts[AGES] = {0};
    for (size_t i = 0; i < run->file_count; i++) {
        ages[i] = age_of(run->files[i]);
        counts[ages[i]] += ages[i] > STILL_OLD || !strstr(run->files[i], "stats.json");
    }
    if (counts[LOST] || (counts[WITHDRAWN] && !killed)) {
        return "an old file has gone";
    }
    if (counts[TORN]) {
        return "a file is neither old nor whole";
    }
    if (counts[NEW] && counts[STILL_OLD] && !run->job->many) {
        return "some files are old, and some new";
    }
    for (size_t i = 0; i < run->file_count; i++) {
        for (size_t other = 0; ages[i] != WITHDRAWN && other < run->file_count; other++) {
            if (ages[other] != ages[i] && depends_on(run->files[i], run->files[other])) {
                return "a file is there without its own sidecar or layers";
            }
        }
    }
    if (killed) {
        return NULL;
    }
    // The library writes a cache in the midst of other work, for which an interrupt does not wait.
    const char *search = run->trouble.signal ? "find out -name '.fieldwork-*' ! -path 'out/cache/*'"
                                             : "find out -name '.fieldwork-*'";
    return *shell(search) ? "a draft is left" : NULL;
}

static const char *judge_result(void) {
    const char *const *compare = TEST_WORDS("diff", "-rq", "-x", "stats.json", "out", "after");
    const char *differences = test_run(&(test_command){compare}).out;
    return *differences ? differences : NULL;
}

static const char *judge(const trial *run, test_outcome outcome) {
    const fault *trouble = &run->trouble;
    if (strstr(outcome.err, "Sanitizer") || strstr(outcome.err, "runtime error")) {
        return "a sanitizer spoke";
    }
    if (outcome.status == 0 && !trouble->signal) {
        return judge_result();
    }
    if (outcome.status != (trouble->signal ? SIGNALLED + trouble->signal : 1)) {
        return "the status is wrong";
    }
    bool of_disk = strcmp(trouble->kind, "disk") == 0 || strcmp(trouble->kind, "rename") == 0;
    bool explained =
        trouble->signal == SIGKILL ? true
        : trouble->signal          ? strstr(outcome.err, "no file half written") != NULL
        : of_disk ? strstr(outcome.err, "No space") || strstr(outcome.err, "too large")
        : strcmp(trouble->kind, "memory") == 0
            ? strstr(outcome.err, "memory") && !strstr(outcome.err, "script needs more")
            : strstr(outcome.err, "the driver reset") != NULL;
    const char *wrong = explained ? judge_files(run) : "the message does not give the cause";
    if (wrong || !(trouble->signal == SIGKILL || (of_disk && run->job->resumes))) {
        return wrong;
    }
    outcome = run_with(run->job->words, run->job->resumes ? TEST_WORDS("--resume") : NULL,
                       (test_command){0});
    return outcome.status != 0 ? outcome.err : judge_result();
}

static int report(const trial *run, long at, test_outcome outcome) {
    const char *wrong = judge(run, outcome);
    if (wrong) {
        printf("%s, %s %ld, signal %d: %s; the status is %d, after: %.3000s\n", run->job->name,
               run->trouble.kind, at, run->trouble.signal, wrong, outcome.status, outcome.err);
        fflush(stdout);
    }
    return wrong != NULL;
}

/** With `at` zero, takes the census. */
static test_outcome strike(const trial *run, long at) {
    char numbers[2][24];
    snprintf(numbers[0], sizeof *numbers, "%ld", at);
    snprintf(numbers[1], sizeof *numbers, "%d", run->trouble.signal);
    const char *const *environment =
        TEST_WORDS("FAULT_KIND", run->trouble.kind, "FAULT_SIGNAL", numbers[1], "FIELDWORK_THREADS",
                   "2", at ? "FAULT_AT" : "FAULT_CENSUS", at ? numbers[0] : test_path("census"),
                   run->trouble.plain_disk ? "FAULT_PLAIN_DISK" : NULL, "1");
    restore();
    return run_with(run->job->words, NULL, (test_command){.environment = environment});
}

static bool is_first_at(fault trouble, uint64_t place) {
    static uint64_t struck[MAX_PLACES];
    uint64_t key = place << 16 | (uint64_t)*trouble.kind << 8 | (uint64_t)trouble.signal << 1 |
                   trouble.plain_disk;
    size_t slot = key * 0x9e3779b97f4a7c15U >> 48;
    while (struck[slot] && struck[slot] != key) {
        slot = (slot + 1) % MAX_PLACES;
    }
    bool first = !struck[slot];
    struck[slot] = key;
    return first;
}

int sweep(const faulty_job *job, fault trouble) {
    trial run = {job, trouble};
    prepare(&run);
    test_write("census", "");
    assert_int_equal(strike(&run, 0).status, 0);
    int places = 0;
    int runs = 0;
    int failed = 0;
    int wrong = 0;
    FILE *census = fopen(test_path("census"), "re");
    assert_non_null(census);
    for (char line[4096]; fgets(line, sizeof line, census);) {
        char *next;
        long at = strtol(line, &next, 10);
        bool first = trouble.repeats;
        while (*next == ' ') {
            first |= is_first_at(trouble, strtoull(next, &next, 10));
        }
        // A reset shows at the check after the one that it follows.
        at -= strcmp(trouble.kind, "context") == 0;
        if (first && at > 0 && places++ % (trouble.every ? trouble.every : 1) == 0) {
            test_outcome outcome = strike(&run, at);
            runs++;
            failed += outcome.status != 0;
            wrong += report(&run, at, outcome);
        }
    }
    fclose(census);
    forget(&run);
    printf("%s, %s, signal %d: %d runs, of which %d stopped\n", job->name, trouble.kind,
           trouble.signal, runs, failed);
    fflush(stdout);
    assert_that(failed > 0 || (runs < 5 && !trouble.must_strike), "the faults did not strike");
    return wrong;
}

int sweep_file_sizes(const faulty_job *job) {
    trial run = {job, {"disk"}};
    prepare(&run);
    off_t largest = 0;
    for (size_t i = 0; i < run.file_count; i++) {
        struct stat about;
        assert_int_equal(stat(path_in("after", run.files[i]), &about), 0);
        largest = about.st_size > largest ? about.st_size : largest;
    }
    const off_t limits[] = {largest / 2, largest - 1};
    int wrong = 0;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        // The limit would cut a message in a file short.
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        restore();
        test_outcome outcome =
            run_with(job->words, NULL,
                     (test_command){.errors = ends[1], .max_file_bytes = (size_t)limits[i]});
        close(ends[1]);
        char message[4096] = "";
        assert_true(read(ends[0], message, sizeof message - 1) >= 0);
        close(ends[0]);
        outcome.err = message;
        wrong += report(&run, limits[i], outcome);
    }
    forget(&run);
    return wrong;
}
