#include "data/table.h"
#include "io/table_check.h"

static fw_table *create(size_t rows) {
    fw_error error;
    fw_table *table = fw_table_create(rows, &error);
    assert_ok(table, error);
    return table;
}

static double *set_numbers(fw_table *table, const char *name) {
    fw_error error;
    double *values = fw_table_set_numbers(table, name, FW_COLUMN_FLOAT64, &error);
    assert_ok(values, error);
    return values;
}

/** The name of the column that plays the role, among names that end with NULL. */
static const char *player(fw_role role, const char *const *names) {
    fw_table *table = create(0);
    for (const char *const *name = names; *name; name++) {
        set_numbers(table, *name);
    }
    size_t column;
    bool clear = fw_table_find_role(table, role, &column, NULL);
    fw_table_destroy(table);
    return !clear ? "ambiguous" : column == FW_NO_COLUMN ? "none" : names[column];
}

#define assert_player(role, expected, ...)                                                         \
    assert_string_equal(player(role, (const char *[]){__VA_ARGS__, NULL}), expected)

static void a_copy_shares_columns_and_outlives_its_original(void **state) {
    (void)state;
    fw_table *table = create(2);
    double *a = set_numbers(table, "a");
    a[1] = 5;
    set_numbers(table, "b")[0] = 7;
    fw_table *copy = fw_table_copy(table, NULL);
    assert_ptr_equal(fw_table_numbers(copy, 0, NULL), a);
    set_numbers(copy, "b")[1] = 9;
    assert_true(fw_table_set_texts(copy, "c", (const char *[]){"oak", ""}, NULL));
    assert_string_equal(test_table_csv(table), "a,b\n0,7\n5,0\n");
    fw_table_destroy(table);
    assert_string_equal(test_table_csv(copy), "a,b,c\n0,0,oak\n5,9,\n");
    fw_table_destroy(copy);
}

static void text_that_is_all_numbers_gives_numbers(void **state) {
    (void)state;
    fw_table *table = create(2);
    assert_true(fw_table_set_texts(table, "id", (const char *[]){"007", "1.50"}, NULL));
    assert_memory_equal(fw_table_numbers(table, 0, NULL), ((double[]){7, 1.5}), 2 * sizeof(double));
    assert_string_equal(fw_table_text(table, 0, 0), "007");
    fw_table_destroy(table);
}

static void a_table_with_no_file_names_the_row_from_zero(void **state) {
    (void)state;
    fw_table *table = create(3);
    set_numbers(table, "x")[2] = INFINITY;
    fw_error error;
    assert_null(fw_table_numbers(table, 0, &error));
    assert_contains(error.message, "table: row 2: x is inf;");
    fw_table_destroy(table);
}

static void tables_past_the_limits_are_refused(void **state) {
    (void)state;
    fw_error error;
    assert_null(fw_table_create(FW_MAX_TABLE_ROWS + 1, &error));
    assert_contains(error.message, "past the limit");
    fw_table *table = create(0);
    for (size_t i = 0; i < FW_MAX_TABLE_COLUMNS; i++) {
        assert_non_null(fw_table_append_numbers(table, "", FW_COLUMN_FLOAT64, NULL));
    }
    assert_null(fw_table_set_numbers(table, "more", FW_COLUMN_FLOAT64, &error));
    assert_contains(error.message, "more than 4096 columns");
    fw_table_destroy(table);
}

static void usual_names_find_their_roles(void **state) {
    (void)state;
    const char *names[] = {"y",     " Y ",    "pos_y", "Points:1",   "P.y",     "P[1]",
                           "y (m)", "Y [mm]", "y_mm",  "Position Y", "centre.y"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_player(FW_ROLE_Y, names[i], "id", "ny", "dy", "velocity_y", "p1", names[i]);
    }
    assert_player(FW_ROLE_RADIUS, "pscale", "scale", "pscale");
    assert_player(FW_ROLE_GREEN, "Cd.g", "Cd.r", "Cd.g", "Cd.b");
    assert_player(FW_ROLE_DZ, "dir_z", "z", "dir_z");
}

static void r_is_a_radius_unless_g_and_b_are_there(void **state) {
    (void)state;
    assert_player(FW_ROLE_RADIUS, "r", "r", "g");
    assert_player(FW_ROLE_GREEN, "none", "r", "g");
    assert_player(FW_ROLE_RADIUS, "none", "R", "G", "B");
    assert_player(FW_ROLE_RED, "R", "R", "G", "B");
    assert_player(FW_ROLE_RADIUS, "r", "r", "red", "green", "blue");
}

static void a_plain_name_beats_an_alias_and_equals_are_ambiguous(void **state) {
    (void)state;
    assert_player(FW_ROLE_X, "x", "px", "pos_x", "x");
    assert_player(FW_ROLE_X, "ambiguous", "x", "X");
    assert_player(FW_ROLE_RADIUS, "ambiguous", "r", "pscale");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_shares_columns_and_outlives_its_original),
        cmocka_unit_test(text_that_is_all_numbers_gives_numbers),
        cmocka_unit_test(a_table_with_no_file_names_the_row_from_zero),
        cmocka_unit_test(tables_past_the_limits_are_refused),
        cmocka_unit_test(usual_names_find_their_roles),
        cmocka_unit_test(r_is_a_radius_unless_g_and_b_are_there),
        cmocka_unit_test(a_plain_name_beats_an_alias_and_equals_are_ambiguous),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
