#include "base/memory.h"
#include "fieldwork/param.h"
#include "support/testing.h"

enum {
    SIZE,
    COUNT,
    SOLID,
    TINT,
    SHAPE,
    FILE_NAME
};

static const fw_param params[] = {
    [SIZE] =
        {"size", FW_TYPE_NUMBER, {FW_TYPE_NUMBER, .number = 2}, 0, INFINITY, .above_min = true},
    [COUNT] = {"count", FW_TYPE_INTEGER, .min = 1, .max = 8},
    [SOLID] = {.name = "solid", .type = FW_TYPE_BOOLEAN},
    [TINT] = {.name = "tint", .type = FW_TYPE_COLOUR},
    [SHAPE] = {"shape", FW_TYPE_CHOICE, .choices = (const char *const[]){"round", "square", NULL}},
    [FILE_NAME] = {"file", FW_TYPE_PATH, .required = true},
    {0},
};

static void typed_values_are_read_and_written_back(void **state) {
    (void)state;
    const struct {
        int param;
        const char *typed, *written;
    } cases[] = {
        {SIZE, "1e-2", "0.01"},      {COUNT, "1", "1"},
        {COUNT, "8.0", "8"},         {SOLID, "Yes", "true"},
        {SOLID, "0", "false"},       {TINT, "#ff3300", "1,0.2,0"},
        {TINT, "#F30", "1,0.2,0"},   {TINT, "0.5, 1, 0", "0.5,1,0"},
        {SHAPE, "SQUARE", "square"}, {FILE_NAME, "a b.csv", "a b.csv"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_value value;
        fw_error error;
        assert_ok(fw_param_parse(&params[cases[i].param], cases[i].typed, &value, &error), error);
        char text[128];
        fw_value_format(&value, text, sizeof text);
        assert_string_equal(text, cases[i].written);
    }
}

static void a_wrong_value_is_told_what_would_be_right(void **state) {
    (void)state;
    const struct {
        int param;
        const char *typed, *remedy;
    } cases[] = {
        {SIZE, "0", "a number above 0"},
        {SIZE, "inf", "a number above 0"},
        {SIZE, "nan", "a number above 0"},
        {SIZE, "big", "a number above 0"},
        {COUNT, "9", "a whole number from 1 up to 8"},
        {COUNT, "1.5", "a whole number from 1 up to 8"},
        {SOLID, "maybe", "true or false"},
        {TINT, "255,0,0", "each from 0 to 1"},
        {TINT, "1,0", "#rrggbb"},
        {TINT, "1,0,0,1", "#rrggbb"},
        {SHAPE, "oval", "one of round, square"},
        {SHAPE, "sqaure", "did you mean \"square\"?"},
        {FILE_NAME, "", "a path"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_value value;
        fw_error error;
        assert_false(fw_param_parse(&params[cases[i].param], cases[i].typed, &value, &error));
        assert_int_equal(error.status, FW_ERROR_USAGE);
        assert_contains(error.message, params[cases[i].param].name);
        assert_contains(error.message, cases[i].remedy);
    }
}

static void defaults_fill_what_is_not_given_and_the_last_argument_wins(void **state) {
    (void)state;
    const fw_arg args[] = {{"file", {FW_TYPE_PATH, .text = "a"}},
                           {"count", {FW_TYPE_NUMBER, .number = 3}},
                           {"count", {FW_TYPE_NUMBER, .number = 4}},
                           {"count", {0}},
                           {0}};
    fw_value values[FW_MAX_PARAMS];
    fw_error error;
    assert_ok(fw_params_resolve(params, args, values, &error), error);
    assert_near(values[SIZE].number, 2, 0);
    assert_int_equal(values[COUNT].type, FW_TYPE_INTEGER);
    assert_near(values[COUNT].number, 4, 0);
    assert_int_equal(values[TINT].type, FW_TYPE_NONE);
}

static void missing_mistyped_and_misspelt_arguments_are_named(void **state) {
    (void)state;
    const struct {
        fw_arg args[2];
        const char *words;
    } cases[] = {
        {{{0}}, "file is missing"},
        {{{"size", {FW_TYPE_PATH, .text = "a"}}}, "size is \"a\"; give a number"},
        {{{"szie", {FW_TYPE_NUMBER, .number = 1}}}, "did you mean \"size\"?"},
        {{{"weight", {FW_TYPE_NUMBER, .number = 1}}}, "size, count, solid, tint, shape, file"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_value values[FW_MAX_PARAMS];
        fw_error error;
        assert_false(fw_params_resolve(params, cases[i].args, values, &error));
        assert_int_equal(error.status, FW_ERROR_USAGE);
        assert_contains(error.message, cases[i].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typed_values_are_read_and_written_back),
        cmocka_unit_test(a_wrong_value_is_told_what_would_be_right),
        cmocka_unit_test(defaults_fill_what_is_not_given_and_the_last_argument_wins),
        cmocka_unit_test(missing_mistyped_and_misspelt_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
