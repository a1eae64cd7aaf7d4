#include "app/shards.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_WORDS = 40
};

test_process start_job(test_job job, const char *folder, const char *const *more) {
    const char *words[MAX_WORDS + 1] = {FW_PROGRAM};
    char placed[MAX_WORDS][128];
    size_t count = 1;
    for (; *job; job++, count++) {
        snprintf(placed[count], sizeof *placed, "%s/%s", folder, *job + 1);
        words[count] = **job == '@' ? placed[count] : *job;
    }
    for (; more && *more; more++) {
        words[count++] = *more;
    }
    return test_start(&(test_command){.words = words});
}

static void assert_succeeds(test_process process) {
    test_outcome outcome = test_finish(process);
    assert_that(outcome.status == 0, "the status is %d, after: %s", outcome.status, outcome.err);
}

void run_shard(test_job job, int shard, int shards) {
    char share[32];
    snprintf(share, sizeof share, "%d/%d", shard, shards);
    assert_succeeds(start_job(job, "split", TEST_WORDS("--shard", share)));
}

void run_whole(test_job job) {
    test_run_ok(TEST_WORDS("rm", "-rf", "whole", "split"));
    test_run_ok(TEST_WORDS("mkdir", "whole", "split"));
    assert_succeeds(start_job(job, "whole", NULL));
    assert_string_not_equal(test_run_ok(TEST_WORDS("ls", "whole")).out, "");
}

void assert_same_folders(void) {
    test_outcome outcome = test_run(&(test_command){TEST_WORDS("diff", "-rq", "whole", "split")});
    assert_that(outcome.status == 0, "%s%s", outcome.out, outcome.err);
}

void assert_shards_join(int shards, const char *output, test_job job) {
    run_whole(job);
    for (int shard = shards; shard-- > 0;) {
        run_shard(job, shard, shards);
    }
    char path[128];
    snprintf(path, sizeof path, "split/%s", output);
    test_run_ok(FIELDWORK("merge", path));
    assert_same_folders();
}

void stop_and_resume(test_job job, const char *const *more, const char *folder, const char *made,
                     const char *blocked, int signal) {
    const char *words[] = {
        "--resume", "--stats", "resumed.json", more ? more[0] : NULL, more ? more[1] : NULL, NULL};
    char receipt[256];
    char pipe[256];
    snprintf(receipt, sizeof receipt, "%s/%s.receipt", test_path(folder), made);
    snprintf(pipe, sizeof pipe, "%s/%s", test_path(folder), blocked);
    assert_that(mkdir(test_path(folder), 0700) == 0 && mkfifo(pipe, 0600) == 0, "cannot make %s",
                pipe);
    test_process run = start_job(job, "split", words);
    for (int wait = 0; wait < 300000 && access(receipt, F_OK) != 0; wait++) {
        usleep(1000);
    }
    kill(run.id, signal);
    // Ctrl-C waits for the write in hand.
    int reader = open(pipe, O_RDONLY | O_NONBLOCK);
    assert_int_equal(test_finish(run).status, 128 + signal);
    close(reader);
    unlink(pipe);
    assert_succeeds(start_job(job, "split", words));
    assert_contains(test_read(test_path("resumed.json"), NULL), "parts_kept");
}

void damage(const char *name) {
    size_t size;
    const char *bytes = test_read(test_path(name), &size);
    // In place, as a bad disk would, so that it keeps its attributes.
    FILE *file = fopen(test_path(name), "r+b");
    assert_that(file && fseek(file, (long)size / 2, SEEK_SET) == 0, "cannot change %s", name);
    fputc(bytes[size / 2] ^ 1, file);
    fclose(file);
}
