#include "base/memory.h"
#include "support/testing.h"

static const char *nearest_to(const char *wrong) {
    static const char *const names[] = {"shadow", "shadow_step", "blend", "radius", "refraction"};
    fw_spelling spelling = {.wrong = wrong};
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        fw_spelling_offer(&spelling, names[i]);
    }
    return spelling.nearest ? spelling.nearest : "";
}

static void each_kind_of_slip_finds_its_name(void **state) {
    (void)state;
    const char *slips[][2] = {{"blnd", "blend"},     {"bleend", "blend"},
                              {"blemd", "blend"},    {"belnd", "blend"},
                              {"RADIUS", "radius"},  {"ref", "refraction"},
                              {"shadows", "shadow"}, {"shadow-step", "shadow_step"}};
    for (size_t i = 0; i < FW_COUNT_OF(slips); i++) {
        assert_string_equal(nearest_to(slips[i][0]), slips[i][1]);
    }
}

static void a_word_like_none_finds_none(void **state) {
    (void)state;
    char endless[1000] = "";
    memset(endless, 'b', sizeof endless - 1);
    assert_string_equal(nearest_to("zebra"), "");
    assert_string_equal(nearest_to(""), "");
    assert_string_equal(nearest_to(endless), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_slip_finds_its_name),
        cmocka_unit_test(a_word_like_none_finds_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
