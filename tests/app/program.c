#include "app/program.h"

#include "fieldwork/io.h"

int write_inputs(void **state) {
    (void)state;
    test_write("ball.csv", "x,y,z,radius\n0,0,0,1\n");
    test_write("trio.csv", "x,y,z,radius,colour\n"
                           "0,0,0,1,#ff4020\n1.4,0.3,0,0.6,#20ff40\n-0.4,1.1,0.7,0.4,#4020ff\n");
    float heights[5][9];
    for (int i = 0; i < 5 * 9; i++) {
        heights[i / 9][i % 9] = (float)(i % 9) / 8;
    }
    const fw_image ramp = {9, 5, 1, &heights[0][0]};
    return !fw_image_write(&ramp, test_path("ramp.png"), &(fw_image_write_params){.png_bits = 16},
                           NULL);
}

void assert_refused(const test_command *command, int status, const char *words) {
    test_outcome outcome = test_run(command);
    assert_contains(outcome.err, words);
    assert_that(outcome.status == status, "the status is %d, not %d, after: %s", outcome.status,
                status, outcome.err);
    assert_that(strcspn(outcome.err, "\n") + 1 == strlen(outcome.err), "this is not one line: %s",
                outcome.err);
    assert_string_equal(outcome.out, "");
    assert_false(test_has_temporary_file());
}

float pixel_at(const fw_image *image, int x, int y, int channel) {
    return image->pixels[(y * image->width + x) * image->channels + channel];
}
