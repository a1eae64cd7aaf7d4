#include "base/memory.h"
#include "base/number.h"
#include "support/testing.h"

#include <stdio.h>

static double parsed(const char *text) {
    double number = 0;
    assert_that(fw_number_parse(text, strlen(text), &number), "\"%s\" is no number", text);
    return number;
}

static void usual_forms_read_as_strtod_reads_them(void **state) {
    (void)state;
    const char *texts[] = {
        "0",      "-1.5", "+2",   ".5",       "5.",  "1e3", "1E-3",    "1e999",           "-1e999",
        "1e-999", "inf",  "-INF", "4.9e-324", "0.1", "007", "+.25e+2", "9007199254740993"};
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        assert_that(parsed(texts[i]) == strtod(texts[i], NULL), "%s is misread", texts[i]);
    }
    assert_true(isnan(parsed("NaN")));
}

static void text_that_is_only_partly_a_number_is_refused(void **state) {
    (void)state;
    const char *texts[] = {"",    " 1",  "1 ", "1,5", "1.2.3", "1e",
                           "+-1", "++1", "+",  ".",   "0x10",  "3m"};
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        double number = 0;
        assert_that(!fw_number_parse(texts[i], strlen(texts[i]), &number), "\"%s\" was accepted",
                    texts[i]);
    }
}

static void reading_stops_at_the_given_length(void **state) {
    (void)state;
    double number = 0;
    assert_true(fw_number_parse("1234", 2, &number));
    assert_near(number, 12, 0);
}

static void every_number_reads_back_exactly(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        char text[FW_NUMBER_TEXT_SIZE];
        double reach = i % 2 ? 1020 : 60;
        double fraction = test_random(&seed, -1, 1);
        double number = ldexp(fraction, (int)test_random(&seed, -reach, reach));
        size_t length = fw_number_format(number, text);
        assert_int_equal(length, strlen(text));
        assert_that(strtod(text, NULL) == number, "%a became %s", number, text);
        float single = (float)ldexp(fraction, (int)test_random(&seed, -120, 120));
        fw_number_format_float(single, text);
        assert_that(strtof(text, NULL) == single, "%a became %s", (double)single, text);
    }
}

static void everyday_numbers_are_written_plainly(void **state) {
    (void)state;
    char text[FW_NUMBER_TEXT_SIZE];
    fw_number_format(1e6, text);
    assert_string_equal(text, "1000000");
    fw_number_format(-1e-4, text);
    assert_string_equal(text, "-0.0001");
    fw_number_format_float(0.1F, text);
    assert_string_equal(text, "0.1");
}

static void decimals_of_any_length_read_as_strtod_reads_them(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < 100000; round++) {
        char text[64];
        double size = pow(10, test_random(&seed, -3, 12));
        int length =
            snprintf(text, sizeof text, "%.*f", round % 18, test_random(&seed, -size, size));
        double number;
        double expected = strtod(text, NULL);
        assert_true(fw_number_parse(text, (size_t)length, &number));
        assert_that(number == expected && !signbit(number) == !signbit(expected),
                    "%s is read as %.17g", text, number);
    }
}

static void a_scan_ends_at_the_last_digit_with_the_value_of_strtod(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        char text[64] = "-";
        size_t length = (size_t)test_random(&seed, 0, 2);
        size_t point = length + 1 + (size_t)test_random(&seed, 0, 9);
        for (size_t end = point + 1 + (size_t)test_random(&seed, 0, 19); length < end; length++) {
            text[length] = (char)(length == point ? '.' : '0' + (size_t)test_random(&seed, 0, 10));
        }
        // The neighbours of the digits, and bytes that would carry in a sum.
        text[length] = ",/:\n\xb5\xff"[(size_t)test_random(&seed, 0, 6)];
        memset(text + length + 1, '7', 8);
        double number;
        assert_ptr_equal(
            fw_number_scan(text, text + length + (size_t)test_random(&seed, 0, 10), &number),
            text + length);
        assert_that(number == strtod(text, NULL), "%s was read as %.17g", text, number);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_forms_read_as_strtod_reads_them),
        cmocka_unit_test(text_that_is_only_partly_a_number_is_refused),
        cmocka_unit_test(reading_stops_at_the_given_length),
        cmocka_unit_test(every_number_reads_back_exactly),
        cmocka_unit_test(everyday_numbers_are_written_plainly),
        cmocka_unit_test(decimals_of_any_length_read_as_strtod_reads_them),
        cmocka_unit_test(a_scan_ends_at_the_last_digit_with_the_value_of_strtod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
