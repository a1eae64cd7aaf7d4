#include "app/desktop.h"

static void a_reset_ends_the_window_with_its_cause(void **state) {
    (void)state;
    test_write("clock.frag", "void mainImage(out vec4 c, in vec2 p) { c = vec4(fract(iTime)); }\n");
    const char *const moments[] = {"1", "8", "60"};
    for (size_t i = 0; i < sizeof moments / sizeof *moments; i++) {
        test_outcome outcome =
            test_run(&(test_command){TEST_WORDS("timeout", "200", FW_FAULTY_PROGRAM, "view",
                                                "clock.frag", "--size", "64x48"),
                                     TEST_WORDS("FAULT_KIND", "context", "FAULT_AT", moments[i])});
        assert_contains(outcome.err, "the driver reset");
        assert_null(strstr(outcome.err, "Sanitizer"));
        assert_int_equal(outcome.status, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reset_ends_the_window_with_its_cause),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
