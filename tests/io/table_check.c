#include "io/table_check.h"

#include "data/spheres.h"

#include <unistd.h>

fw_table *test_table_read(const char *path, test_notes *heard) {
    fw_error error;
    fw_notes notes = heard ? test_listen(heard) : (fw_notes){0};
    fw_table *table = fw_table_read(path, &notes, &error);
    assert_ok(table, error);
    return table;
}

const double *column_of(const fw_table *table, const char *name) {
    fw_error error;
    assert_that(fw_table_find(table, name) != FW_NO_COLUMN, "there is no column %s", name);
    const double *values = fw_table_numbers(table, fw_table_find(table, name), &error);
    assert_ok(values, error);
    return values;
}

const char *test_table_csv(const fw_table *table) {
    fw_error error;
    const char *path = test_path("written.csv");
    assert_ok(fw_table_write(table, path, &error), error);
    return test_read(path, NULL);
}

const char *test_file_csv(const char *path, test_notes *heard) {
    fw_table *table = test_table_read(path, heard);
    const char *csv = test_table_csv(table);
    fw_table_destroy(table);
    return csv;
}

const char *test_text_csv(const char *name, const char *text) {
    return test_file_csv(test_write(name, text), NULL);
}

void test_spheres_fail(const char *path, const char *part) {
    fw_error error;
    fw_arena arena = {0};
    fw_spheres spheres;
    fw_table *table = fw_table_read(path, NULL, &error);
    assert_that(!table || !fw_spheres_from_table(table, &arena, &spheres, &error),
                "it was read, but should fail with \"%s\"", part);
    assert_contains(error.message, part);
    assert_int_equal(error.status, FW_ERROR_INPUT);
    fw_table_destroy(table);
    fw_arena_clear(&arena);
}

size_t test_every_cut(const char *name, const void *bytes, size_t size) {
    const char *path = test_write_bytes(name, bytes, size);
    fw_table *whole = test_table_read(path, NULL);
    size_t accepted = 0;
    while (size-- > 0) {
        assert_int_equal(truncate(path, (off_t)size), 0);
        fw_error error = {0};
        fw_table *cut = fw_table_read(path, NULL, &error);
        if (!cut) {
            assert_contains(error.message, name);
            continue;
        }
        accepted++;
        assert_int_equal(fw_table_rows(cut), fw_table_rows(whole));
        for (size_t i = 0; i < fw_table_columns(cut); i++) {
            assert_memory_equal(fw_table_numbers(cut, i, NULL), fw_table_numbers(whole, i, NULL),
                                fw_table_rows(whole) * sizeof(double));
        }
        fw_table_destroy(cut);
    }
    fw_table_destroy(whole);
    return accepted;
}
