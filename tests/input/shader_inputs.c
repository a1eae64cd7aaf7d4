#include "input/shader_inputs.h"

#include "field/query_rows.h"
#include "render/pictures.h"
#include "support/testing.h"

enum {
    POINTS = 2048
};

fw_input *open_with(const char *path, fw_input_params params) {
    fw_error error;
    params.gpu = test_gpu_source();
    fw_input *input = fw_input_open(path, &params, &error);
    assert_ok(input, error);
    return input;
}

void assert_values_match(const fw_field *field, const fw_field *expected, fw_box box,
                         double tolerance) {
    static query_row rows[2][POINTS];
    for (int i = 0; i < 2; i++) {
        query_rows_scatter(rows[i], POINTS, box, 5);
        query_rows(i ? expected : field, (fw_query_params){0}, rows[i], POINTS);
    }
    for (size_t i = 0; i < POINTS; i++) {
        const double *p = rows[0][i].given;
        assert_that(fabs(rows[0][i].distance - rows[1][i].distance) <= tolerance,
                    "at %g,%g,%g it is %g, not %g", p[0], p[1], p[2], rows[0][i].distance,
                    rows[1][i].distance);
    }
}

fw_image *render_input(const fw_input *input, fw_render_params params) {
    params.look = fw_input_look(input);
    params.samples = 1;
    return render_field(fw_input_field(input), &params);
}
