#include "fieldwork/preset.h"
#include "support/process.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>

static void assert_reads(const char *path, const char *const *expected) {
    fw_error error;
    char **read = fw_preset_read(path, &error);
    assert_ok(read, error);
    size_t i = 0;
    for (; expected[i]; i++) {
        assert_string_equal(read[i], expected[i]);
    }
    assert_null(read[i]);
    free(read);
}

static void any_settings_come_back_as_they_were(void **state) {
    (void)state;
    const char *const pieces[] = {"0",  "1",  "-", ".", ",", "e5", "true",
                                  "\"", "\\", "=", " ", "é", "#",  "nan"};
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        char setting[64] = "name=";
        for (int count = (int)test_random(&seed, 0, 6); count > 0; count--) {
            size_t length = strlen(setting);
            snprintf(setting + length, sizeof setting - length, "%s",
                     pieces[(int)test_random(&seed, 0, round % 2 ? 14 : 6)]);
        }
        fw_error error;
        assert_ok(
            fw_preset_write(TEST_WORDS("name=old", "k=0.1", setting), test_path("p.json"), &error),
            error);
        assert_reads(test_path("p.json"), TEST_WORDS("k=0.1", setting));
    }
}

static void a_preset_may_be_written_by_hand(void **state) {
    (void)state;
    const char *path = test_write(
        "hand.json",
        "\xEF\xBB\xBF{\r\n\"a\": 1e3, \"b\": [1, 2.50, -3], \"c\": false, \"d\": \"x\"}\r\n");
    assert_reads(path, TEST_WORDS("a=1000", "b=1,2.5,-3", "c=false", "d=x"));
    assert_false(fw_file_is_preset(path));
    assert_true(fw_file_is_preset(test_write("empty.JSON", "{\"parameters\": {}}")));
    assert_reads(test_path("empty.JSON"), (const char *[]){NULL});
}

static void a_wrong_preset_is_refused_with_its_cause(void **state) {
    (void)state;
    const char *const cases[][2] = {{"{\n\"a\": 1,\n}", "bad.json:3: "},
                                    {"{\"a\": 1, \"a\": 2}", "duplicate"},
                                    {"[1]", "it is a list"},
                                    {"{\"a\": null}", "a has no value"},
                                    {"{\"a\": [\"x\"]}", "a has no value"},
                                    {"{\"a=b\": 1}", "no parameter's name"},
                                    {"", "empty"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_error error;
        assert_null(fw_preset_read(test_write("bad.json", cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static int allocations_left;

static void *allocate_until_none_is_left(size_t size) {
    if (allocations_left-- > 0) {
        return malloc(size);
    }
    errno = ENOMEM;
    return NULL;
}

static void a_failed_allocation_is_named_and_keeps_the_old_preset(void **state) {
    (void)state;
    const char *path = test_write("kept.json", "old");
    fw_error error;
    int failures = 0;
    for (bool written = false; !written; failures += !written) {
        assert_string_equal(test_read(path, NULL), "old");
        allocations_left = failures;
        json_set_alloc_funcs(allocate_until_none_is_left, free);
        written = fw_preset_write(TEST_WORDS("a=1", "b=text"), path, &error);
        json_set_alloc_funcs(malloc, free);
        if (!written) {
            assert_contains(error.message, "kept.json: out of memory");
        }
    }
    assert_true(failures >= 3);
    assert_reads(path, TEST_WORDS("a=1", "b=text"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_settings_come_back_as_they_were),
        cmocka_unit_test(a_preset_may_be_written_by_hand),
        cmocka_unit_test(a_wrong_preset_is_refused_with_its_cause),
        cmocka_unit_test(a_failed_allocation_is_named_and_keeps_the_old_preset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
