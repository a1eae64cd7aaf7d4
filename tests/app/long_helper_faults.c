/** Faults in and around the other processes of a run: ffmpeg, and the child that reads a VDB. */
#include "app/faults/sweep.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define VIDEO(name)                                                                                \
    FIELDWORK("render", "flat.frag", "--size", "32x24", "--frames", "0:3", "-o", name)

enum {
    SIGNALLED = 128,
    /** Less than any process here lingers. */
    PATIENCE_MILLISECONDS = 30000,
};

/** Gives an environment whose ffmpeg passes the first trial, and then runs `script`. There, ffmpeg
 *  is the real one. */
static const char *const *with_encoder(const char *script) {
    static char path[8192];
    static const char *const environment[] = {"PATH", path, NULL};
    snprintf(path, sizeof path, "%s:%s", test_path("bin"), getenv("PATH"));
    char text[512];
    snprintf(text, sizeof text,
             "#!/bin/sh\nPATH=${PATH#*:}\ncase $* in *16x16*) cat >&3; exit;; esac\n%s\n", script);
    mkdir(test_path("bin"), 0700);
    assert_int_equal(chmod(test_write("bin/ffmpeg", text), 0700), 0);
    return environment;
}

static void assert_old(const char *name) {
    assert_string_equal(test_read(test_path(name), NULL), "old");
    assert_false(test_has_temporary_file());
}

/** Every process of the run inherits a pipe, which ends with the last of them. */
static void assert_leaves_no_process(const test_command *command, int signal) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    test_outcome outcome = test_run(command);
    close(ends[1]);
    assert_int_equal(outcome.status, SIGNALLED + signal);
    assert_int_equal(poll(&(struct pollfd){ends[0], POLLIN}, 1, PATIENCE_MILLISECONDS), 1);
    close(ends[0]);
}

static void a_video_survives_the_death_of_its_encoder(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"kill -KILL $$", "a.mp4: ffmpeg was killed, perhaps for want of memory"},
        {"head -c 8000 | ffmpeg \"$@\" 2>/dev/null; kill -SEGV $$", "ffmpeg failed (signal 11)"},
        {"ffmpeg \"$@\"; kill -KILL $$", "ffmpeg was killed"},
        {"cat >&3; echo hum; echo Error closing file: Input/output error", "ffmpeg failed (hum)"},
        {"cat >&3; echo hum; echo Disk quota exceeded", "cannot write it (Disk quota exceeded)"},
        {"cat >/dev/null", "ffmpeg wrote nothing"}};
    test_write("a.mp4", "old");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(&(test_command){VIDEO("a.mp4"), with_encoder(cases[i][0])}, 1, cases[i][1]);
        assert_old("a.mp4");
    }
}

static void an_encoder_does_not_outlive_the_run(void **state) {
    (void)state;
    test_write("a.mov", "old");
    assert_leaves_no_process(
        &(test_command){VIDEO("a.mov"), with_encoder("cat >&3; sleep 60 & kill -KILL $PPID; wait")},
        SIGKILL);
    assert_old("a.mov");
    // The first waits for the video, and the second does not.
    const char *twice =
        "cat >&3; for i in $(seq 600); do kill -INT $PPID || sleep 60; sleep 0.1; done";
    assert_leaves_no_process(&(test_command){VIDEO("a.mov"), with_encoder(twice)}, SIGINT);
    assert_old("a.mov");
}

static void the_reader_of_a_vdb_dies_with_the_run_and_its_own_death_is_named(void **state) {
    (void)state;
    test_run_ok(FIELDWORK("bake", "solid.obj", "--size", "8", "-o", "a.vdb"));
    test_command command = {
        TEST_WORDS(FW_FAULTY_PROGRAM, "info", "a.vdb"),
        TEST_WORDS("FAULT_KIND", "child", "FAULT_AT", "1", "FAULT_SIGNAL", "9")};
    assert_refused(&command, 1, "a.vdb: the process that read it was killed");
    command.environment = TEST_WORDS("FAULT_KIND", "parent", "FAULT_AT", "1");
    assert_leaves_no_process(&command, SIGKILL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_video_survives_the_death_of_its_encoder),
        cmocka_unit_test(an_encoder_does_not_outlive_the_run),
        cmocka_unit_test(the_reader_of_a_vdb_dies_with_the_run_and_its_own_death_is_named),
    };
    return cmocka_run_group_tests(tests, write_faulty_inputs, NULL);
}
