#include "app/desktop.h"

#include <signal.h>

enum {
    SIGNALLED = 128
};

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

static void save_preset(void) {
    XDOTOOL("key", "ctrl+s");
    await_line("asked kept.json already exists");
    click_widget("Replace");
}

static void save_preset_with(const char *kind, const char *signal) {
    test_write("kept.json", "{\"exposure\": 1}");
    open_window(TEST_WORDS("env", kind, "FAULT_AT=1", signal, FW_FAULTY_PROGRAM, "view", "--trace",
                           "ball.csv", "--size", "400x300", "--pass", "normal", "--preset",
                           "kept.json", "-D", "exposure=2"));
    await_line("finished");
    save_preset();
}

static void assert_preset_has(const char *text) {
    assert_contains(test_read(test_path("kept.json"), NULL), text);
    assert_false(test_has_temporary_file());
}

static void a_preset_is_old_or_whole_whatever_stops_its_saving(void **state) {
    (void)state;
    save_preset_with("FAULT_KIND=rename", "FAULT_SIGNAL=9");
    assert_int_equal(finish_window().status, SIGNALLED + SIGKILL);
    assert_string_equal(test_read(test_path("kept.json"), NULL), "{\"exposure\": 1}");

    save_preset_with("FAULT_KIND=disk", "FAULT_SIGNAL=0");
    await_line("said kept.json: cannot write it (No space left on device)");
    assert_preset_has("\"exposure\": 1");
    save_preset();
    await_line("said Saved the preset");
    assert_preset_has("\"exposure\": 2");
    close_window();

    save_preset_with("FAULT_KIND=rename", "FAULT_SIGNAL=2");
    assert_int_equal(finish_window().status, SIGNALLED + SIGINT);
    assert_preset_has("\"exposure\": 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reset_ends_the_window_with_its_cause),
        cmocka_unit_test(a_preset_is_old_or_whole_whatever_stops_its_saving),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
