#include "base/error.h"
#include "support/testing.h"

static void context_goes_in_front_and_the_status_stays(void **state) {
    (void)state;
    fw_error error;
    assert_false(fw_fail(&error, FW_ERROR_INPUT, "radius is %s", "100%s"));
    fw_error_prefix(&error, "%s:%d: ", "drops.csv", 14);
    assert_int_equal(error.status, FW_ERROR_INPUT);
    assert_string_equal(error.message, "drops.csv:14: radius is 100%s");
}

static void a_message_may_quote_the_one_it_replaces(void **state) {
    (void)state;
    fw_error error = {FW_ERROR_INPUT, "old"};
    fw_error_set(&error, FW_ERROR_USAGE, "new, after %s", error.message);
    assert_string_equal(error.message, "new, after old");
}

static void quoted_text_cannot_break_the_line(void **state) {
    (void)state;
    const char *quoted = "a\r\nb\tc\033[0m é";
    fw_error error;
    fw_error_set(&error, FW_ERROR_INPUT, "%s", quoted);
    assert_string_equal(error.message, "a  b c [0m é");
    test_notes heard;
    fw_notes notes = test_listen(&heard);
    fw_note(&notes, "%s", quoted);
    fw_note(NULL, "%s", quoted);
    assert_string_equal(heard.text, "a  b c [0m é\n");
}

static void a_long_message_is_cut_to_fit(void **state) {
    (void)state;
    fw_error error;
    fw_error_set(&error, FW_ERROR_INPUT, "%5000d", 1);
    fw_error_prefix(&error, "file: ");
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
    assert_memory_equal(error.message, "file: ", 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(context_goes_in_front_and_the_status_stays),
        cmocka_unit_test(a_message_may_quote_the_one_it_replaces),
        cmocka_unit_test(quoted_text_cannot_break_the_line),
        cmocka_unit_test(a_long_message_is_cut_to_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
