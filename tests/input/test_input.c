#include "fieldwork/input.h"
#include "support/testing.h"

#define SETTINGS(...)                                                                              \
    &(fw_input_params) {                                                                           \
        .settings = (const char *const[]) {                                                        \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }

static const char grid[] = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n"
                           "100 150 200\n300 400 500\n";

static fw_input *open_text(const char *name, const char *text, const fw_input_params *params) {
    fw_error error;
    fw_input *input = fw_input_open(test_write(name, text), params, &error);
    assert_ok(input, error);
    return input;
}

static double number_of(const fw_input *input, const char *name) {
    fw_value value;
    for (size_t i = 0;; i++) {
        const fw_param *param = fw_input_param(input, i, &value);
        assert_that(param, "the input has no parameter %s", name);
        if (strcmp(param->name, name) == 0) {
            assert_int_equal(value.type, FW_TYPE_NUMBER);
            return value.number;
        }
    }
}

static void settings_go_to_the_field_and_the_look(void **state) {
    (void)state;
    fw_input *input = open_text(
        "two.csv", "x,y,z\n0,0,0\n10,0,0\n",
        SETTINGS("radius=9", "radius=2", "blend=0", "refraction=0", "shadow=3", "shadow_step=4"));
    assert_string_equal(fw_input_description(input), "2 spheres");
    assert_near(fw_field_bounds(fw_input_field(input)).max[0], 12, 1e-3);
    const fw_look *look = fw_input_look(input);
    assert_true(look->material == FW_MATERIAL_GLASS && look->refraction == 0 && look->shadow == 3 &&
                look->shadow_step == 4);
    assert_near(number_of(input, "radius"), 2, 0);
    assert_near(number_of(input, "shadow_step"), 4, 0);
    fw_input_destroy(input);
}

static void defaults_are_reported_and_follow_the_size_of_the_spheres(void **state) {
    (void)state;
    fw_input *small = open_text("small.csv", "x,y,z,radius\n0,0,0,1\n2,0,0,1\n", NULL);
    fw_input *large = open_text("large.csv", "x,y,z,radius\n0,0,0,1e3\n2e3,0,0,1e3\n", NULL);
    const char *lengths[] = {"blend", "shadow", "shadow_step"};
    for (int i = 0; i < 3; i++) {
        assert_near(number_of(large, lengths[i]) / number_of(small, lengths[i]), 1000, 1);
    }
    assert_near(number_of(large, "shadow"), fw_input_look(large)->shadow, 0);
    fw_input_destroy(small);
    fw_input_destroy(large);
}

static void a_molecule_has_its_own_default_which_a_setting_overrides(void **state) {
    (void)state;
    const char *water = "3\nwater\nO 0 0 0\nH 0.96 0 0\nH -0.24 0.93 0\n";
    fw_input *plain = open_text("water.xyz", water, NULL);
    fw_input *set = open_text("water.xyz", water, SETTINGS("blend=2"));
    assert_string_equal(fw_input_description(plain), "3 atoms");
    assert_near(number_of(plain, "blend"), 1.2 / 5, 0.021);
    assert_near(number_of(set, "blend"), 2, 0);
    fw_input_destroy(plain);
    fw_input_destroy(set);
}

static void a_table_of_atoms_blends_in_its_own_units_and_numbered_elements_are_none(void **state) {
    (void)state;
    fw_input *atoms = open_text("nm.csv", "element,x,y,z,radius\nC,0,0,0,0.17\n", NULL);
    assert_near(number_of(atoms, "blend"), 0.034, 1e-9);
    fw_input *cells = open_text("mesh.csv", "element,x,y,z,radius\n12,0,0,0,0.17\n", NULL);
    assert_string_equal(fw_input_description(cells), "1 sphere");
    assert_true(number_of(cells, "blend") > 2 * number_of(atoms, "blend"));
    fw_input_destroy(atoms);
    fw_input_destroy(cells);
    fw_error error;
    assert_null(
        fw_input_open(test_write("bad.csv", "element,x,y,z,radius\nC,0,0,0,-1\n"), NULL, &error));
    assert_contains(error.message, "bad.csv:2: radius");
}

static void a_heightmap_is_ground_in_its_own_units_unless_they_are_set(void **state) {
    (void)state;
    fw_input *own = open_text("hill.asc", grid, NULL);
    assert_int_equal(fw_input_look(own)->material, FW_MATERIAL_GROUND);
    assert_near(number_of(own, "cell"), 30, 0);
    assert_string_equal(fw_input_description(own), "a heightmap of 60 by 30 metres");
    fw_input *set = open_text("hill.asc", grid, SETTINGS("cell=5"));
    assert_near(fw_field_bounds(fw_input_field(set)).max[0], 10, 1e-6);
    fw_input_destroy(own);
    fw_input_destroy(set);
}

static void values_run_from_the_lowest_height_to_the_highest(void **state) {
    (void)state;
    fw_error error;
    test_notes heard;
    const fw_input_params params = {(const char *const[]){"height=3", NULL},
                                    .notes = test_listen(&heard)};
    fw_image *values = fw_input_read_values(test_write("hill.asc", grid), &params, &error);
    assert_ok(values, error);
    assert_contains(heard.text, "height are not used");
    const float expected[] = {0, 0.125F, 0.25F, 0.5F, 0.75F, 1};
    for (int i = 0; i < 6; i++) {
        assert_near(values->pixels[i], expected[i], 1e-6);
    }
    fw_image_destroy(values);
}

static void the_check_finds_wrong_settings_without_the_file(void **state) {
    (void)state;
    fw_error error;
    assert_ok(fw_input_check("absent.csv", SETTINGS("blend=1", "colour=#fff"), &error), error);
    assert_ok(fw_input_check("absent.TIF", SETTINGS("cell=1", "encoding=mapbox"), &error), error);
    const char *wrong[] = {"blend=1", "solid=true", "file=a.png", "cell=0", "cell=", "cell", "=1"};
    for (int i = 0; i < 7; i++) {
        assert_null(fw_input_open("absent.tif", SETTINGS(wrong[i]), &error));
        assert_that(error.status == FW_ERROR_USAGE, "%s gives: %s", wrong[i], error.message);
    }
    assert_false(fw_input_check("absent.docx", NULL, &error));
    assert_contains(error.message, ".pdb");
    assert_contains(error.message, ".hgt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_go_to_the_field_and_the_look),
        cmocka_unit_test(defaults_are_reported_and_follow_the_size_of_the_spheres),
        cmocka_unit_test(a_molecule_has_its_own_default_which_a_setting_overrides),
        cmocka_unit_test(a_table_of_atoms_blends_in_its_own_units_and_numbered_elements_are_none),
        cmocka_unit_test(a_heightmap_is_ground_in_its_own_units_unless_they_are_set),
        cmocka_unit_test(values_run_from_the_lowest_height_to_the_highest),
        cmocka_unit_test(the_check_finds_wrong_settings_without_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
