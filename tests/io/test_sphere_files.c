#include "base/memory.h"
#include "io/table_check.h"

static void real_files_have_their_published_counts_and_bounds(void **state) {
    (void)state;
    static const struct {
        const char *name;
        size_t rows;
        fw_box bounds;
    } files[] = {
        {"spheres/1crn.pdb", 327, {{-3.097, -0.516, -7.422}, {24.284, 20.937, 19.580}}},
        {"spheres/4hhb.pdb", 4779, {{-34.578, -27.563, -30.367}, {35.602, 26.492, 30.048}}},
        {"spheres/2xhe.pdb", 6315, {{-41.195, -88.584, -24.992}, {29.172, -1.486, 67.076}}},
        {"spheres/1lcd.pdb", 1137, {{7.710, 6.260, 3.770}, {34.030, 46.630, 50.790}}},
        {"spheres/3pqr.pdb", 2881, {{-87.304, -31.593, 17.877}, {1.457, 16.190, 59.569}}},
        {"spheres/caffeine.xyz", 24, {{-3.9271, -3.5204, -0.8314}, {3.5959, 2.7478, 1.5221}}},
        {"spheres/double_dam_break_frame_26_4732_particles.vtk",
         4732,
         {{-1.5153, -0.0153, -1.5151}, {1.5152, 1.0168, 1.5152}}},
        {"spheres/hilbert2_18856_particles.csv",
         18856,
         {{-0.9008, -0.8827, -0.0008}, {0.8825, 0.8984, 1.7825}}},
        {"spheres/points_emptyface.ply",
         1024,
         {{-138.557, -107.853, -42.191}, {126.951, 101.543, 125.626}}},
    };
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        test_notes heard;
        fw_table *table = test_table_read(test_data(files[i].name), &heard);
        assert_null(strstr(heard.text, "not known"));
        assert_int_equal(fw_table_rows(table), files[i].rows);
        const double *centre[3];
        fw_error error;
        assert_ok(fw_table_vectors(table, FW_ROLE_X, centre, &error), error);
        for (size_t axis = 0; axis < 3; axis++) {
            double low = INFINITY;
            double high = -INFINITY;
            for (size_t row = 0; row < files[i].rows; row++) {
                low = fmin(low, centre[axis][row]);
                high = fmax(high, centre[axis][row]);
            }
            assert_near(low, files[i].bounds.min[axis], 5e-4);
            assert_near(high, files[i].bounds.max[axis], 5e-4);
        }
        fw_table_destroy(table);
    }
}

static void a_vtk_file_has_the_floats_of_its_csv_twin(void **state) {
    (void)state;
    const char *vtk_path = test_data("spheres/hilbert2_18856_particles.vtk");
    fw_table *csv = test_table_read(test_data("spheres/hilbert2_18856_particles.csv"), NULL);
    fw_table *vtk = test_table_read(vtk_path, NULL);
    assert_int_equal(fw_table_rows(vtk), fw_table_rows(csv));
    for (size_t axis = 0; axis < 3; axis++) {
        const double *text = fw_table_numbers(csv, axis, NULL);
        const double *binary = fw_table_numbers(vtk, axis, NULL);
        for (size_t row = 0; row < fw_table_rows(vtk); row++) {
            assert_near(binary[row], (float)text[row], 0);
        }
    }
    fw_table_destroy(vtk);
    fw_table_destroy(csv);
}

static void atom_names_alone_give_the_elements_that_real_entries_state(void **state) {
    (void)state;
    const char *names[] = {"spheres/4hhb.pdb", "spheres/1lcd.pdb", "spheres/3pqr.pdb"};
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        char *text = strdup(test_read(test_data(names[i]), NULL));
        for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
            if (end - line > 66) {
                memset(line + 66, ' ', (size_t)(end - line) - 66);
            }
        }
        const char *by_name = test_text_csv("bare.pdb", text);
        free(text);
        assert_that(strcmp(by_name, test_file_csv(test_data(names[i]), NULL)) == 0, "%s differs",
                    names[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_files_have_their_published_counts_and_bounds),
        cmocka_unit_test(a_vtk_file_has_the_floats_of_its_csv_twin),
        cmocka_unit_test(atom_names_alone_give_the_elements_that_real_entries_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
