#include "base/memory.h"
#include "data/element.h"
#include "io/table_check.h"

static const char water[] = "x,y,z,radius,red,green,blue,element\n"
                            "0,0,0.5,1.52,1,0.050980393,0.050980393,O\n"
                            "1,-2,3,1.2,1,1,1,H\n";

/** `symbols` has a space after each. */
static void assert_elements(const char *path, const char *symbols, test_notes *heard) {
    fw_table *table = test_table_read(path, heard);
    for (size_t row = 0; row < fw_table_rows(table); row++) {
        const char *symbol = fw_table_text(table, fw_table_find(table, "element"), row);
        size_t length = strcspn(symbols, " ");
        assert_that(strlen(symbol) == length && strncmp(symbol, symbols, length) == 0,
                    "row %zu is %s, before \"%s\"", row, symbol, symbols);
        symbols += length + 1;
    }
    assert_string_equal(symbols, "");
    fw_table_destroy(table);
}

static void every_element_is_found_by_its_symbol(void **state) {
    (void)state;
    for (size_t number = 1; number <= 118; number++) {
        const fw_element *element = fw_element_numbered(number);
        assert_ptr_equal(fw_element_find(element->symbol, strlen(element->symbol)), element);
    }
    assert_string_equal(fw_element_numbered(79)->symbol, "Au");
    assert_null(fw_element_numbered(119));
}

static void xyz_names_an_element_by_symbol_label_or_number(void **state) {
    (void)state;
    const char *texts[] = {
        "2\n\nO 0 0 0.5\nH 1 -2 3\n",
        "\n 2\r\n1 2 3\r\no\t0\t0\t0,5\t9\r\n\r\nD 1 -2 3",
        "2 atoms\nwater\nOW 0 0 0.5\nH12 1 -2 3\n\n\n",
        "2\nwater\n8 0 0 0.5\n1 1 -2 3\n",
        "2\npbc=\"T T T\" Properties=id:I:1:pos:R:3:species:S:1\n7 0 0 0.5 O\n8 1 -2 3 H\n",
        "2\n\"Properties\" = \"pos:R:3:Z:I:1\" a=\"\\\" Properties=b\"\n0 0 0.5 8\n1 -2 3 1\n",
        "2\nProperties=Z:I:1:pos:R:3\n8 0 0 5.0D-1\n1 1 -2 0.3d+01\n",
    };
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        assert_string_equal(test_text_csv("a.xyz", texts[i]), water);
    }
}

static void extended_xyz_may_give_radii(void **state) {
    (void)state;
    assert_contains(
        test_text_csv("a.xyz", "1\nProperties=species:S:1:pos:R:3:Radius:R:1\nH 1 2 3 0.4\n"),
        "\n1,2,3,0.4,1,1,1,H\n");
}

static void xyz_gives_its_first_frame_and_says_what_it_did_not_know(void **state) {
    (void)state;
    test_notes heard;
    assert_elements(test_write("a.xyz", "2\n\nCL 0 0 0\nQ 0 0 0\n1\n\nC 0 0 0\n"), "Cl X ", &heard);
    assert_contains(heard.text, "only the first is read");
    assert_contains(heard.text, "a.xyz:4: this atom's element is not known");
}

static void xyz_may_be_a_cloud_of_points(void **state) {
    (void)state;
    const char *cloud = "x,y,z,red,green,blue\n1,2,3,255,0,9\n4,5,6,0,0,0\n";
    assert_string_equal(test_text_csv("a.xyz", "1 2 3 255 0 9\n4 5 6 0 0 0\n"), cloud);
    assert_string_equal(test_text_csv("a.xyz", "2\n1 2 3 255 0 9\n4 5 6 0 0 0\n"), cloud);
    assert_string_equal(test_text_csv("a.xyz", "1 2 3 900\n"), "x,y,z,column3\n1,2,3,900\n");
}

static void broken_xyz_is_refused_with_the_cause(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"3\n\nO 0 0 0\nH 1 2 3\n", "a.xyz:1: the count is 3, but 2 atoms follow"},
        {"1\n\nO 0 0 0\nH 1 2 3\n", "a.xyz:1: the count is 1, but 2 atoms follow"},
        {"2\nO 0 0 0\nH 1 2 3\n", "but 1 atoms follow the comment line"},
        {"100000000\n\nO 0 0 0\n", "the count is 100000000"},
        {"2\n\nO 0 0 0\nH 1 2", "a.xyz:4: this atom lacks a value"},
        {"1\n\nO 0 **** 0\n", "a.xyz:3: \"****\" is not a number"},
        {"1\n\nO 0 nan 0\n", "a.xyz:3: y is nan"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_spheres_fail(test_write("a.xyz", cases[i][0]), cases[i][1]);
    }
}

#define PLACE "      1.000  -2.000   3.000"

static void pdb_reads_columns_that_touch(void **state) {
    (void)state;
    assert_contains(
        test_text_csv("a.ent", "ATOM 100000  H   GLY A   1    -100.001-200.0021300.003\n"),
        "\n-100.001,-200.002,1300.003,1.2,");
}

static void pdb_takes_the_element_from_its_columns_or_else_the_name(void **state) {
    (void)state;
    const char *path =
        test_write("a.pdb", "ATOM      1  CA  GLY A   1 " PLACE "\n"
                            "ATOM      2 CA   GLY A   1 " PLACE "\n"
                            "ATOM      3 HG11 VAL A   2 " PLACE "\n"
                            "ATOM      4 1HB  VAL A   2 " PLACE "\n"
                            "HETATM    5 CA    CA A   3 " PLACE "\n"
                            "ATOM      6  NA   NA A   4 " PLACE "\n"
                            "HETATM    7  NA  HEM A   5 " PLACE "\n"
                            "HETATM    8 FE   HEM A   5 " PLACE "  1.00  0.00      1ABC 123\n"
                            "HETATM    9  C1  MSE A   6 " PLACE "  1.00  0.00          SE\n");
    assert_elements(path, "C C H H Ca Na N Fe Se ", NULL);
}

static void pdb_gives_the_first_model_and_each_residues_first_location(void **state) {
    (void)state;
    test_notes heard;
    const char *path = test_write(
        "a.pdb", "MODEL        1\n"
                 "ATOM      1  N  AGLY A   1 " PLACE "\n"
                 "ANISOU    1  N  AGLY A   1     2406   1892   1614    198    519   -328\n"
                 "ATOM      2  O  BGLY A   1 " PLACE "\n"
                 "ATOM      3  S  BCYS A   2 " PLACE "\n"
                 "ATOM      4  P  CCYS A   2 " PLACE "\nENDMDL\nMODEL        2\n"
                 "ATOM      1  C   GLY A   1 " PLACE "\nENDMDL\nEND\n");
    assert_elements(path, "N S ", &heard);
    assert_contains(heard.text, "several models");
    assert_contains(heard.text, "(2 left out)");
}

static void broken_pdb_is_refused_with_the_cause(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"REMARK\nATOM      1  N   GLY A   1       1.000  -2.000   3.0", "a.pdb:2: this atom ends"},
        {"ATOM      1  N   GLY A   1       1.000********   3.000\n", "a.pdb:1: y is \"********\""},
        {"HEADER\nATOM      1  N   GLY A   1 " PLACE "\n", "no END record"},
        {"ATOM\xc2\xa0     1  N   GLY A   1 " PLACE "\n",
         "a.pdb:1: this atom has a no-break space"},
        {"<html>\n", "no ATOM or HETATM records"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_spheres_fail(test_write("a.pdb", cases[i][0]), cases[i][1]);
    }
}

static void pdb_may_list_a_whole_group_in_one_location_and_then_the_next(void **state) {
    (void)state;
    const char *path = test_write("a.pdb", "HETATM    1  N  ANAG A   1 " PLACE "\n"
                                           "HETATM    2  O  AMAN A   2 " PLACE "\n"
                                           "HETATM    3  S  BNAG A   1 " PLACE "\n"
                                           "HETATM    4  P  BMAN A   2 " PLACE "\n");
    assert_elements(path, "N O ", NULL);
    fw_error error;
    fw_table *table = fw_table_read_with(path, &(fw_table_read_params){.altloc = "B"}, &error);
    assert_ok(table, error);
    assert_int_equal(fw_table_rows(table), 2);
    assert_string_equal(fw_table_text(table, fw_table_find(table, "element"), 0), "S");
    fw_table_destroy(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_element_is_found_by_its_symbol),
        cmocka_unit_test(xyz_names_an_element_by_symbol_label_or_number),
        cmocka_unit_test(extended_xyz_may_give_radii),
        cmocka_unit_test(xyz_gives_its_first_frame_and_says_what_it_did_not_know),
        cmocka_unit_test(xyz_may_be_a_cloud_of_points),
        cmocka_unit_test(broken_xyz_is_refused_with_the_cause),
        cmocka_unit_test(pdb_reads_columns_that_touch),
        cmocka_unit_test(pdb_takes_the_element_from_its_columns_or_else_the_name),
        cmocka_unit_test(pdb_gives_the_first_model_and_each_residues_first_location),
        cmocka_unit_test(broken_pdb_is_refused_with_the_cause),
        cmocka_unit_test(pdb_may_list_a_whole_group_in_one_location_and_then_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
