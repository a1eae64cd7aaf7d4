#include "base/memory.h"
#include "io/table_check.h"

#define ELEMENTS                                                                                   \
    " 1.0\ncomment by hand\nelement camera 1\nproperty list uchar short lens\nelement vertex 2\n"  \
    "property float x\nproperty float64 y\nproperty short z\nproperty list uchar uchar links\n"    \
    "property uint id\nproperty char tilt\nelement face 0\nproperty list uchar int "               \
    "v\nend_header\n"

static const char ascii[] =
    "ply\nformat ascii" ELEMENTS "1 7\n0.1 -2 -300 0 4294967295 -1\n1 0.5 2 2 8 9 10 127\n";
static const char little[] = "ply\nformat binary_little_endian" ELEMENTS "\x01\x07\0"
                             "\xcd\xcc\xcc\x3d\0\0\0\0\0\0\0\xc0\xd4\xfe\0\xff\xff\xff\xff\xff"
                             "\0\0\x80\x3f\0\0\0\0\0\0\xe0\x3f\x02\0\x02\x08\x09\x0a\0\0\0\x7f";
static const char big[] = "ply\nformat binary_big_endian" ELEMENTS "\x01\0\x07"
                          "\x3d\xcc\xcc\xcd\xc0\0\0\0\0\0\0\0\xfe\xd4\0\xff\xff\xff\xff\xff"
                          "\x3f\x80\0\0\x3f\xe0\0\0\0\0\0\0\0\x02\x02\x08\x09\0\0\0\x0a\x7f";

static void text_and_both_byte_orders_give_the_same_rows(void **state) {
    (void)state;
    const char *expected = "x,y,z,id,tilt\n0.1,-2,-300,4294967295,-1\n1,0.5,2,10,127\n";
    test_notes heard;
    assert_string_equal(test_text_csv("a.ply", ascii), expected);
    assert_string_equal(test_file_csv(test_write_bytes("a.ply", little, sizeof little - 1), NULL),
                        expected);
    assert_string_equal(test_file_csv(test_write_bytes("a.PLY", big, sizeof big - 1), &heard),
                        expected);
    assert_contains(heard.text, "links is a list");
}

static void every_cut_of_a_binary_file_is_refused(void **state) {
    (void)state;
    assert_int_equal(test_every_cut("cut.ply", little, sizeof little - 1), 0);
    assert_int_equal(test_every_cut("cut.ply", big, sizeof big - 1), 0);
}

#define POINTS(format, count)                                                                      \
    "ply\nformat " format " 1.0\nelement vertex " count                                            \
    "\nproperty float x\nproperty float y\nproperty float z\n"

static void meshes_and_broken_files_are_refused_with_the_cause(void **state) {
    (void)state;
    const char *cases[][2] = {
        {POINTS("ascii",
                "1") "element face 1\nproperty list uchar int v\nend_header\n0 0 0\n3 0 0 0\n",
         "it is a mesh"},
        {POINTS("ascii", "2") "end_header\n0.000 0.000 0.000\n", "cut off after 1 of its 2 rows"},
        {POINTS("ascii", "1") "end_header\n0 0 0\n0 0 0\n", "goes on past the rows"},
        {POINTS("ascii", "1") "end_header\n0 0 0 0\n", "a.ply:8: this row has more values"},
        {POINTS("ascii", "1") "end_header\n0 n/a 0\n", "a.ply:8: y is \"n/a\""},
        {POINTS("ascii", "2") "end_header\n0 0 0\n\n0 0 nan\n", "a.ply:10: z is nan"},
        {POINTS("ascii", "100000000") "end_header\n0 0 0\n", "it is cut off"},
        {POINTS("ascii", "-1") "end_header\n", "a.ply:3: \"element vertex -1\""},
        {POINTS("binary_big_endian", "1") "end_header\nAAAA\x7f\xff\xff\xffZZZZ",
         "a.ply: row 0: y is nan"},
        {"x,y,z\n", "does not start with \"ply\""},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_spheres_fail(test_write("a.ply", cases[i][0]), cases[i][1]);
    }
}

static void random_floats_and_doubles_read_back_exactly(void **state) {
    (void)state;
    size_t rows = 1000;
    uint64_t seed = 1;
    fw_table *table = fw_table_create(rows, NULL);
    double *floats = fw_table_set_numbers(table, "a", FW_COLUMN_FLOAT32, NULL);
    double *doubles = fw_table_set_numbers(table, "c", FW_COLUMN_FLOAT64, NULL);
    for (size_t row = 0; row < rows; row++) {
        doubles[row] = ldexp(test_random(&seed, -1, 1), (int)test_random(&seed, -100, 100));
        floats[row] = (float)doubles[row];
    }
    assert_true(fw_table_write(table, test_path("a.ply"), NULL));
    fw_table *back = test_table_read(test_path("a.ply"), NULL);
    assert_int_equal(fw_table_rows(back), rows);
    assert_int_equal(fw_table_column_type(back, 0), FW_COLUMN_FLOAT32);
    assert_memory_equal(fw_table_numbers(back, 0, NULL), floats, rows * sizeof(double));
    assert_memory_equal(fw_table_numbers(back, 1, NULL), doubles, rows * sizeof(double));
    fw_table_destroy(back);
    fw_table_destroy(table);
}

static bool convert(const char *csv, fw_error *error) {
    fw_table *table = test_table_read(test_write("a.csv", csv), NULL);
    bool written = fw_table_write(table, test_path("out.ply"), error);
    fw_table_destroy(table);
    return written;
}

static void it_is_written_with_the_names_and_types_that_other_programs_expect(void **state) {
    (void)state;
    fw_error error;
    assert_ok(convert("X (m),Y (m),Z (m),r,g,b,mass\n1,2,3,255,1,0,1.50\n", &error), error);
    assert_contains(test_read(test_path("out.ply"), NULL),
                    "property double z\nproperty uchar red\n");
    assert_string_equal(test_file_csv(test_path("out.ply"), NULL),
                        "x,y,z,red,green,blue,mass\n1,2,3,255,1,0,1.5\n");
}

static void what_ply_cannot_hold_is_refused_and_the_old_file_stays(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"x,y,z,kind\n1,2,3,oak\n", "\"kind\" is text"},
        {"x,y,z,id\n1,2,3,007\n", "\"id\" is text"},
        {"x,y,z,dry mass\n1,2,3,4\n", "which \"dry mass\" is not"},
        {"x,y,z,v,v\n1,2,3,4,5\n", "which \"v\" is not"},
    };
    const char *path = test_write("out.ply", "old");
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_error error;
        assert_false(convert(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        assert_string_equal(test_read(path, NULL), "old");
    }
}

static void a_header_with_lone_returns_leaves_a_line_feed_to_the_rows(void **state) {
    (void)state;
    assert_string_equal(test_text_csv("a.ply",
                                      "ply\rformat binary_big_endian 1.0\relement vertex 2\r"
                                      "property uchar x\rend_header\r\n\7"),
                        "x\n10\n7\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_and_both_byte_orders_give_the_same_rows),
        cmocka_unit_test(every_cut_of_a_binary_file_is_refused),
        cmocka_unit_test(meshes_and_broken_files_are_refused_with_the_cause),
        cmocka_unit_test(random_floats_and_doubles_read_back_exactly),
        cmocka_unit_test(it_is_written_with_the_names_and_types_that_other_programs_expect),
        cmocka_unit_test(what_ply_cannot_hold_is_refused_and_the_old_file_stays),
        cmocka_unit_test(a_header_with_lone_returns_leaves_a_line_feed_to_the_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
