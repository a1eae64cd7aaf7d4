/** Running other programs, with no shell, in the scratch folder. They die with the test. */
#ifndef FW_TESTS_PROCESS_H
#define FW_TESTS_PROCESS_H

#include "support/testing.h"

#include <sys/types.h>

#define TEST_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct test_command {
    const char *const *words;       /**< The program, found on the PATH, and its arguments. */
    const char *const *environment; /**< Pairs of a name and its value. May be NULL. */
    const char *input;              /**< A file for standard input. Default: nothing. */
    int output;                     /**< A descriptor for standard output. Default: it is kept. */
    int errors;                     /**< The same for standard error. */
    size_t max_file_bytes;          /**< As `ulimit -f`. Default: no limit. */
    bool unprivileged;              /**< Even root has to obey the permissions of files. */
} test_command;

typedef struct test_process {
    pid_t id;
    const char *out_path, *err_path;
} test_process;

typedef struct test_outcome {
    int status;            /**< The exit status, or 128 and the number of the signal. */
    const char *out, *err; /**< What it printed. The text lasts until exit. */
} test_outcome;

test_process test_start(const test_command *command);
test_outcome test_finish(test_process process);

/** Starts and finishes. */
test_outcome test_run(const test_command *command);

/** Runs a program that has to succeed. */
test_outcome test_run_ok(const char *const *words);

#endif
