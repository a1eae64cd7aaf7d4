#include "base/memory.h"
#include "data/table.h"
#include "io/table_check.h"

#include <stdio.h>

static const char clean[] = "x,y,z,radius\n1.5,-2,3,0.25\n4,5.5,6,1\n";

static void files_as_people_save_them_give_the_clean_result(void **state) {
    (void)state;
    const char *texts[] = {
        "x,y,z,radius\r\n1.50,-2,+3,2.5e-1\r\n4,5.5,6,1",
        "\xef\xbb\xbfx,y,z,radius\r1.5,\xe2\x88\x92\062,3,.25\r4,5.5,6,1\r",
        "x;y;z;radius\n1,5;-2;3;0,25\n4;5,5;6;1\n",
        "x\ty\tz\tradius\n1,5\t-2\t3\t0,25\n4\t5,5\t6\t1\n",
        "x\t\ty\tz\tradius\n1.5\t-2\t\t\t3\t0.25\n4\t5.5\t6\t1\n",
        "  x   y   z radius\n1.5  -2   3   0.25  \n  4 5.5   6      1\n",
        "x | y | z | radius\n1.5 | -2 | 3 | 0.25\n4 | 5.5 | 6 | 1\n",
        "\"x\",\"y\",\"z\",\"radius\"\n\"1,5\",\"-2\",\"3\",\"0,25\"\n\"4\",\"5,5\",\"6\",\"1\"\n",
        "sep=;\nx;y;z;radius\n1.5;-2;3;0.25\n4;5.5;6;1\n",
        "x, y, z, radius,,\n1.5, -2, 3, 0.25,,\n,,,,,\n\n4, 5.5, 6, 1\n",
        "Drops,,,\nColumns: id, x, y, z\nFrame,26\n\nx,y,z,radius\n1.5,-2,3,0.25\n4,5.5,6,1\n",
        "# a \"quote\nx,y,z,radius\n1.5,-2,3,0.25\n#9,9,9,9\n// more\n4,5.5,6,1\n",
        "# x y z radius\n1.5 -2 3 0.25\n4 5.5 6 1\n",
        "//x,y,z,radius\n1.5,-2,3,0.25\n4,5.5,6,1\n",
        "```csv\nx,y,z,radius\n1.5,-2,3,0.25\n4,5.5,6,1\n```\n",
        "1.5,-2,3,0.25\n4,5.5,6,1\n",
        "1,5;-2;3;0,25\n4;5,5;6;1\n",
        "1,5 -2 3 0,25\n4 5,5 6 1\n",
        "My drops\n1.5, -2, 3, 0.25,\n4, 5.5, 6, 1,\n",
    };
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        assert_string_equal(test_text_csv("drops.TXT", texts[i]), clean);
    }
}

static void decimal_commas_do_not_split_a_row_of_numbers_into_a_header(void **state) {
    (void)state;
    assert_string_equal(test_text_csv("a.csv", "4;5,5;6\n7;8,5;9\n"), "x,y,z\n4,5.5,6\n7,8.5,9\n");
}

static void units_stay_with_their_names_where_spaces_separate(void **state) {
    (void)state;
    assert_string_equal(test_text_csv("a.txt", "x (m) y (m) z (m)\n1 2 3\n"),
                        "x (m),y (m),z (m)\n1,2,3\n");
}

static void utf16_and_windows_1252_become_utf8(void **state) {
    (void)state;
    const char latin[] = "x,y,z,n\n1,2,3,\xe9\n";
    const char *expected = "x,y,z,n\n1,2,3,\xc3\xa9\n";
    assert_string_equal(test_text_csv("a.csv", latin), expected);
    assert_string_equal(test_text_csv("a.csv", expected), expected);
    for (size_t big = 0; big < 2; big++) {
        char wide[2 * sizeof latin] = {0};
        wide[big] = '\xff';
        wide[!big] = '\xfe';
        for (size_t i = 0; latin[i]; i++) {
            wide[2 + 2 * i + big] = latin[i];
        }
        assert_string_equal(test_file_csv(test_write_bytes("a.csv", wide, sizeof wide), NULL),
                            expected);
        test_spheres_fail(test_write_bytes("a.csv", wide, sizeof wide - 1), "is damaged");
    }
}

static void a_table_passes_through_with_nothing_lost(void **state) {
    (void)state;
    const char *text = "id,big,x,y,z,,v,v,version,note,\n"
                       "007,9223372036854775807,1,2,3,a,1,,1.10,\"a, \"\"b\"\"\nc\",\n"
                       "8,9223372036854775806,4,5,6,,2,NaN,1e3,\" 1,5\",last\n";
    assert_string_equal(test_text_csv("a.csv", text), text);
}

static void decimal_commas_are_converted_in_numbers_and_not_in_words(void **state) {
    (void)state;
    assert_string_equal(test_text_csv("a.csv", "x;y;z;mass;note\n1,5;2;3;2,50;1,5\n1;2;3;;a,b\n"),
                        "x,y,z,mass,note\n1.5,2,3,2.50,\"1,5\"\n1,2,3,,\"a,b\"\n");
}

static void columns_with_no_header_are_named_only_where_that_is_clear(void **state) {
    (void)state;
    test_notes heard;
    assert_contains(test_file_csv(test_write("a.csv", "1,2,3,4,255,0,0\n"), &heard),
                    "x,y,z,radius,red,green,blue\n");
    assert_contains(heard.text, "no header");
    assert_contains(test_text_csv("a.csv", "1,2,3,0,1,0\n"), "x,y,z,column3,column4,column5\n");
    assert_contains(test_text_csv("a.csv", "oak,1,2,3\nfir,4,5,6\n"), "column0,x,y,z\noak");
    test_spheres_fail(test_write("a.csv", "1,2,3,4,5\n"), "no column x among \"column0\"");
}

static void what_is_left_out_or_suspect_gets_a_note(void **state) {
    (void)state;
    test_notes heard;
    test_file_csv(test_write("a.csv", "Title\nid,x,y,z\n1,1,2,3\n#2,1,2,3\nTotal,1,2,3\n"), &heard);
    assert_contains(heard.text, "a.csv:2: the table starts here");
    assert_contains(heard.text, "left out as comments: 1 of them");
    assert_contains(heard.text, "a.csv:5: this row looks like a total");
    test_file_csv(test_write("a.csv", "x,y,z\r\n1,2,0.125\r\n1,2,0.1"), &heard);
    assert_contains(heard.text, "its last number may be cut off");
    test_file_csv(test_write("a.csv", "x,y,z\r\n1,2,0.125\r\n1,2,0.175"), &heard);
    assert_string_equal(heard.text, "");
    test_file_csv(test_write("a.csv", clean), &heard);
    assert_string_equal(heard.text, "");
}

static void broken_and_ambiguous_files_are_refused_with_the_cause(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"x,y,z\n1,2,3\n4,5",
         "a.csv:3: this row has 2 cells, and line 1 has 3; the file may be cut"},
        {"x,y,z\n1,2\n4,5,6\n", "a.csv:2: this row has 2 cells, and line 1 has 3; give every row"},
        {"x,y,z\n1,5,2,5,3,5\n", "a.csv:2: this row has 6 cells"},
        {"x,y,z,n\n1,2,3,\"oak\n4,5,6,fir\n", "a.csv:2: a quote opens and never closes"},
        {"x,y,z,n\n1,2,3,\"oak\n4,5,6,\"fir\"\n", "a.csv:2: a quote opens and never closes"},
        {"x;y;z\n1,5;2;3\n1.234;2;3\n",
         "a.csv:2: 1,5 has a comma, and 1.234 on line 3 has a point"},
        {"x\ty\tz\n1,234\t2\t3\n", "a.csv:2: the comma in 1,234 could mark decimals or thousands"},
        {"\n\n", "a.csv: it has no rows"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_spheres_fail(test_write("a.csv", cases[i][0]), cases[i][1]);
    }
}

static void a_header_past_the_limit_is_refused(void **state) {
    (void)state;
    static char wide[2 * FW_MAX_TABLE_COLUMNS + 3];
    for (size_t i = 0; i + 1 < sizeof wide; i++) {
        wide[i] = "a,"[i % 2];
    }
    test_spheres_fail(test_write("a.csv", wide), "a.csv:1: there are more than 4096 columns");
}

static void a_dash_reads_standard_input(void **state) {
    (void)state;
    assert_non_null(freopen(test_write("piped", clean), "rb", stdin));
    assert_string_equal(test_file_csv("-", NULL), clean);
}

static void formulas_stay_text_and_negative_numbers_stay_numbers(void **state) {
    (void)state;
    assert_string_equal(
        test_text_csv("a.csv", "x,y,=z\n-1,2,=1+1\n1,2,@a\n1,2,-2+3\n1,2,-007\n1,2,-\n"),
        "x,y,'=z\n-1,2,'=1+1\n1,2,'@a\n1,2,'-2+3\n1,2,-007\n1,2,-\n");
}

static void fill_randomly(uint64_t *seed, char *text, size_t size) {
    static const char letters[] = "a01.e,;\t|\"\"' \n\r#/=-+";
    size_t length = (size_t)test_random(seed, 0, (double)size);
    for (size_t i = 0; i < length; i++) {
        text[i] = letters[(size_t)test_random(seed, 0, sizeof letters - 1)];
    }
    text[length] = '\0';
}

static fw_table *random_table(uint64_t *seed, size_t rows) {
    fw_table *table = fw_table_create(rows, NULL);
    for (size_t i = 0; i < 5; i++) {
        char text[7];
        fw_text cells = {0};
        double *values =
            i % 4 ? fw_table_append_numbers(table, (char[]){"wxyz"[i], 0}, FW_COLUMN_FLOAT64, NULL)
                  : NULL;
        for (size_t row = 0; row < rows; row++) {
            if (values) {
                values[row] = ldexp(test_random(seed, -1, 1), (int)test_random(seed, -70, 70));
            } else {
                fill_randomly(seed, text, sizeof text);
                fw_text_append(&cells, text, strlen(text) + 1);
            }
        }
        fill_randomly(seed, text, sizeof text);
        assert_true(values || fw_table_append_texts(table, text, &cells, NULL));
    }
    return table;
}

static void random_numbers_and_texts_read_back_exactly(void **state) {
    (void)state;
    const char *paths[] = {test_path("a.csv"), test_path("a.tsv")};
    uint64_t seed = 1;
    for (size_t round = 0; round < 400; round++) {
        size_t rows = 8;
        fw_table *table = random_table(&seed, rows);
        assert_true(fw_table_write(table, paths[round % 2], NULL));
        fw_table *back = test_table_read(paths[round % 2], NULL);
        assert_int_equal(fw_table_rows(back), rows);
        assert_int_equal(fw_table_columns(back), 5);
        for (size_t i = 0; i < 5; i++) {
            assert_string_equal(fw_table_column_name(back, i), fw_table_column_name(table, i));
            for (size_t row = 0; row < rows; row++) {
                char written[FW_NUMBER_TEXT_SIZE];
                char read[FW_NUMBER_TEXT_SIZE];
                assert_string_equal(fw_table_spell(back, i, row, read),
                                    fw_table_spell(table, i, row, written));
            }
        }
        fw_table_destroy(back);
        fw_table_destroy(table);
    }
}

static void any_text_gives_a_table_or_a_message(void **state) {
    (void)state;
    const char *path = test_path("noise.csv");
    uint64_t seed = 3;
    for (int round = 0; round < 2000; round++) {
        char text[40];
        fill_randomly(&seed, text, sizeof text);
        FILE *file = fopen(path, "wb");
        fprintf(file, "%s%s", round % 2 ? "x,y" : "", text);
        fclose(file);
        fw_error error = {0};
        fw_table *table = fw_table_read(path, NULL, &error);
        assert_that(table || strstr(error.message, "noise.csv"), "\"%s\" for %s", error.message,
                    text);
        fw_table_destroy(table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_give_the_clean_result),
        cmocka_unit_test(decimal_commas_do_not_split_a_row_of_numbers_into_a_header),
        cmocka_unit_test(units_stay_with_their_names_where_spaces_separate),
        cmocka_unit_test(utf16_and_windows_1252_become_utf8),
        cmocka_unit_test(a_table_passes_through_with_nothing_lost),
        cmocka_unit_test(decimal_commas_are_converted_in_numbers_and_not_in_words),
        cmocka_unit_test(columns_with_no_header_are_named_only_where_that_is_clear),
        cmocka_unit_test(what_is_left_out_or_suspect_gets_a_note),
        cmocka_unit_test(broken_and_ambiguous_files_are_refused_with_the_cause),
        cmocka_unit_test(a_header_past_the_limit_is_refused),
        cmocka_unit_test(a_dash_reads_standard_input),
        cmocka_unit_test(formulas_stay_text_and_negative_numbers_stay_numbers),
        cmocka_unit_test(random_numbers_and_texts_read_back_exactly),
        cmocka_unit_test(any_text_gives_a_table_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
