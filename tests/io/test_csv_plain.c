#include "base/memory.h"
#include "base/text.h"
#include "io/table_check.h"

#include <stdio.h>

static size_t pick(uint64_t *seed, size_t count) {
    return (size_t)test_random(seed, 0, (double)count);
}

/** The table as CSV, or else the message. */
static const char *outcome(const fw_text *text, fw_error *error) {
    fw_table *table = fw_table_read(test_write("rows.csv", fw_text_string(text)), NULL, error);
    const char *result = table ? test_table_csv(table) : error->message;
    fw_table_destroy(table);
    return result;
}

/** A comment at the end changes no table, but only the full reader takes it. */
static void plain_rows_are_read_as_the_full_reader_reads_them(void **state) {
    (void)state;
    static const char *const separators[] = {",", ";", "\t", " ", "  ", " , ", "|"};
    static const char *const odd[] = {
        "007", "1.50", "+2",    "1e3", "nan", "-inf", "",   "1,5",
        "oak", "1e",   "\"4\"", "1 2", "5.",  "\n",   "\r", "12345678901234567"};
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        const char *between = separators[pick(&seed, FW_COUNT_OF(separators))];
        const char *ending = pick(&seed, 2) ? "\n" : "\r\n";
        fw_text text = {0};
        fw_text_printf(&text, "x%sy%sz%sid%s", between, between, between, ending);
        size_t cells = 4 * (round % 100 ? 8 + pick(&seed, 5) : (size_t)20000);
        size_t odd_cell = 4 + pick(&seed, round % 200 ? cells * 5 / 4 : SIZE_MAX / 4);
        for (size_t cell = 0; cell < cells; cell++) {
            if (cell == odd_cell) {
                fw_text_printf(&text, "%s", odd[pick(&seed, FW_COUNT_OF(odd))]);
            } else {
                fw_text_printf(&text, "%g", test_random(&seed, -100, 100));
            }
            fw_text_printf(&text, "%s", cell % 4 == 3 ? ending : between);
        }
        fw_error errors[2];
        const char *plain = outcome(&text, &errors[0]);
        fw_text_printf(&text, "# end\n");
        const char *full = outcome(&text, &errors[1]);
        // A short last row gets another remedy.
        size_t compared = plain == errors[0].message ? strcspn(plain, ";") : SIZE_MAX;
        assert_that(strncmp(plain, full, compared) == 0, "%.900s\ngave\n%.900s\nand\n%.900s",
                    fw_text_string(&text), plain, full);
        fw_text_clear(&text);
    }
}

static void a_fault_in_plain_rows_names_its_line(void **state) {
    (void)state;
    fw_text text = {0};
    fw_text_printf(&text, "Drops\n\nx,y,z,radius\n");
    for (int row = 0; row < 50000; row++) {
        fw_text_printf(&text, "%d,0.25,0.125,%d\n", row, row == 41234 ? -1 : 1);
    }
    test_spheres_fail(test_write("drops.csv", fw_text_string(&text)), "drops.csv:41238: ");
    fw_text_clear(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_rows_are_read_as_the_full_reader_reads_them),
        cmocka_unit_test(a_fault_in_plain_rows_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
