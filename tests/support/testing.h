/** What every test program includes: cmocka, a GPU, scratch files and seeded random numbers. */
#ifndef FW_TESTS_TESTING_H
#define FW_TESTS_TESTING_H

#include "fieldwork/gpu.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/** Fails the test. Unlike cmocka's own, it is known not to return, which the analyser needs. */
_Noreturn void test_fail_at(const char *file, int line, const char *format, ...) FW_PRINTF(3);

#define assert_that(condition, ...)                                                                \
    ((condition) ? (void)0 : test_fail_at(__FILE__, __LINE__, __VA_ARGS__))

/** `result` is true or not NULL. Otherwise the test fails with the message of `error`. */
#define assert_ok(result, error) assert_that(result, "%s", (error).message)

#define assert_near(value, expected, tolerance)                                                    \
    assert_that(fabs((double)(value) - (double)(expected)) <= (tolerance), "%s is %.9g, not %.9g", \
                #value, (double)(value), (double)(expected))

#define assert_contains(text, part)                                                                \
    assert_that(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)

/** The program's one context, with GL's debug output on. */
fw_gpu *test_gpu(void);
/** The same, for work that asks for a context only if it needs one. */
fw_gpu_source test_gpu_source(void);

/** Skips the test on a card. */
void test_needs_software(void);

/** The path of `name` in a folder that is removed at exit. The text lasts until then. */
const char *test_path(const char *name);

/** Writes a scratch file, and returns its path. */
const char *test_write_bytes(const char *name, const void *bytes, size_t size);
const char *test_write(const char *name, const char *text);

/** A file's bytes and a NUL, which last until exit. `size` may be NULL. */
const char *test_read(const char *path, size_t *size);

bool test_exists(const char *path);
bool test_same_bytes(const char *path, const char *other_path);

/** Whether an unfinished output lies in the scratch folder. */
bool test_has_temporary_file(void);

/** The path of a file of outside data, such as "terrain/fuji.png", in FIELDWORK_DATA or else in
 *  ../shared/data. If it is not there the test is skipped, and says so. */
const char *test_data(const char *name);

/** The next number of the sequence that `*seed` names, uniform from `low` to `high`. */
double test_random(uint64_t *seed, double low, double high);

/** Notes that collect in `text`, one to a line. */
typedef struct test_notes {
    char text[4096];
} test_notes;

fw_notes test_listen(test_notes *heard);

#endif
