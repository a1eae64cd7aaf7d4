#include "base/memory.h"
#include "io/table_check.h"

#define ASCII_POINTS "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n"

static const char binary[] =
    "# vtk DataFile Version 5.1\ntitle\nBINARY\nDATASET UNSTRUCTURED_GRID\n"
    "FIELD FieldData 1\nTIME 1 1 float\n\x3f\x80\0\0\n"
    "POINTS 2 short\n\0\x0a\xff\xfe\0\x20\0\x04\0\x05\0\x06\n"
    "METADATA\nINFORMATION 0\n\n"
    "CELLS 2 1\nOFFSETS vtktypeint64\n\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\n"
    "CONNECTIVITY vtktypeint32\n\0\0\0\0\nCELL_TYPES 1\n\0\0\0\x01\n"
    "POINT_DATA 2\nSCALARS radius float\nLOOKUP_TABLE default\n\x3f\0\0\0\x3e\x80\0\0\n"
    "COLOR_SCALARS paint 3\n\x0a\x0d\x20\xff\0\0\n"
    "FIELD FieldData 1\nid 1 2 unsigned_char\n\x0a\x08\n";

static void text_gives_its_points_and_the_data_on_them(void **state) {
    (void)state;
    test_notes heard;
    const char *path = test_write(
        "a.vtk", ASCII_POINTS "1 2 3 4\n5 6\nPOLYGONS 1 3\n2 0 1\n"
                              "CELL_DATA 1\nSCALARS area int\nLOOKUP_TABLE default\n9\n"
                              "POINT_DATA 2\nSCALARS radius double 1\nLOOKUP_TABLE mine\n0.5 0.25\n"
                              "LOOKUP_TABLE mine 1\n0 0 0 1\nvectors v float\n1 0 0 0 1 0\n");
    assert_string_equal(test_file_csv(path, &heard),
                        "x,y,z,radius,v_x,v_y,v_z\n1,2,3,0.5,1,0,0\n4,5,6,0.25,0,1,0\n");
    assert_contains(heard.text, "its faces are not");
}

static void binary_arrays_may_start_with_bytes_that_look_like_space(void **state) {
    (void)state;
    assert_string_equal(
        test_file_csv(test_write_bytes("a.vtk", binary, sizeof binary - 1), NULL),
        "x,y,z,radius,red,green,blue,id\n10,-2,32,0.5,10,13,32,10\n4,5,6,0.25,255,0,0,8\n");
}

static void every_cut_is_refused_or_gives_the_right_rows(void **state) {
    (void)state;
    // Sections are optional, so a cut between two is a whole file.
    assert_true(test_every_cut("cut.vtk", binary, sizeof binary - 1) > 0);
}

static void broken_files_are_refused_with_the_cause(void **state) {
    (void)state;
    const char *cases[][2] = {
        {ASCII_POINTS "1.000 2.000 3.000 4.000\n", "cut off in \"POINTS 2 float\""},
        {ASCII_POINTS "1 2 3\n4 n/a 6\n", "a.vtk:7: \"n/a\" is not a number"},
        {ASCII_POINTS "1 2 3\n4 nan 6\n", "a.vtk: row 1: y is nan"},
        {ASCII_POINTS "1 2 3 4 5 6\nPOINT_DATA 3\n", "2 POINTS but POINT_DATA for 3"},
        {"# vtk DataFile Version 3.0\n\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 1 1 1\n",
         "a.vtk:4: \"DATASET STRUCTURED_POINTS\" cannot be read"},
        {"<VTKFile>\n", "legacy format"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_spheres_fail(test_write("a.vtk", cases[i][0]), cases[i][1]);
    }
}

static void any_white_space_parts_the_words_of_text(void **state) {
    (void)state;
    assert_string_equal(
        test_text_csv(
            "a.vtk",
            "# vtk DataFile Version 2.0\nt\nASCII DATASET\nSTRUCTURED_GRID DIMENSIONS\n"
            "2 1 1 POINTS 2 float 1 2 3\n4 5 6 POINT_DATA\n2 SCALARS a int\n1 LOOKUP_TABLE\n"
            "default 7 8 SCALARS b int\n1 2 EDGE_FLAGS e bit 1 0\n"),
        "x,y,z,a,b,e\n1,2,3,7,1,1\n4,5,6,8,2,0\n");
}

static void strings_bits_and_coded_names_are_as_vtk_writes_them(void **state) {
    (void)state;
#define FIELDS(strings, bits, numbers)                                                             \
    "POINT_DATA 2\nFIELD FieldData 5\nlabel 1 2 string\n" strings "\nNULL_ARRAY\n"                 \
    "any 1 1 variant\n6 12\non 2 2 bit\n" bits "\nMETADATA\nCOMPONENT_NAMES\n\nsecond\n\n"         \
    "caf%C3%A9%20size 1 2 char\n" numbers "\n"
    static const char text[] =
        ASCII_POINTS "1 2 3 4 5 6\n" FIELDS("\nan%20oak\n", "1 0 0 1", "7 8");
    static const char packed[] = "# vtk DataFile Version 4.2\n\nBINARY\nDATASET POLYDATA\nPOINTS 2 "
                                 "char\n\1\2\3\4\5\6\n" FIELDS("\xc0\x80\3"
                                                               "a\nb",
                                                               "\x90", "\7\10");
    const char *const paths[] = {test_write("text.vtk", text),
                                 test_write_bytes("packed.vtk", packed, sizeof packed - 1)};
    for (size_t i = 0; i < FW_COUNT_OF(paths); i++) {
        test_notes heard;
        assert_string_equal(test_file_csv(paths[i], &heard),
                            "x,y,z,on_0,on_1,caf\xc3\xa9 size\n1,2,3,1,0,7\n4,5,6,0,1,8\n");
        assert_contains(heard.text, "label is an array of text, which is left out");
    }
    test_every_cut("cut.vtk", packed, sizeof packed - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_gives_its_points_and_the_data_on_them),
        cmocka_unit_test(binary_arrays_may_start_with_bytes_that_look_like_space),
        cmocka_unit_test(every_cut_is_refused_or_gives_the_right_rows),
        cmocka_unit_test(broken_files_are_refused_with_the_cause),
        cmocka_unit_test(any_white_space_parts_the_words_of_text),
        cmocka_unit_test(strings_bits_and_coded_names_are_as_vtk_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
