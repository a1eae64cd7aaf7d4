/** The examples in assets/placement, as tables and as pictures. */
#include "base/memory.h"
#include "fieldwork/input.h"
#include "fieldwork/points.h"
#include "io/table_check.h"
#include "support/testing.h"

#include <stdio.h>

static fw_input *open_example(const char *name, fw_input_tables tables) {
    char path[1024];
    snprintf(path, sizeof path, FW_SOURCE_DIR "/assets/placement/%s.lua", name);
    fw_error error;
    fw_input *input =
        fw_input_open(path, &(fw_input_params){.gpu = test_gpu_source(), .tables = tables}, &error);
    assert_ok(input, error);
    return input;
}

static void each_is_a_table_and_a_picture(void **state) {
    (void)state;
    static const char *const names[] = {"rocks", "fence", "village"};
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        fw_error error;
        fw_input *input = open_example(names[i], FW_TABLES_ONLY);
        const fw_table *table = fw_input_table(input, &error);
        assert_ok(table, error);
        assert_true(fw_table_rows(table) > 20);
        fw_input_destroy(input);

        input = open_example(names[i], FW_TABLES_AS_FIELD);
        fw_stats *stats = fw_stats_create(&error);
        fw_renderer *renderer = fw_renderer_create(test_gpu(), fw_input_field(input), &error);
        const fw_render_params params = {96,
                                         54,
                                         1,
                                         .camera = *fw_input_camera(input),
                                         .look = fw_input_look(input),
                                         .stats = stats};
        fw_image *image = renderer ? fw_renderer_render(renderer, &params, &error) : NULL;
        assert_ok(image, error);
        assert_true(fw_stats_count(stats, "hits") > 0.15 * 96 * 54);
        assert_true(fw_stats_count(stats, "rays_out_of_steps") == 0);
        fw_image_destroy(image);
        fw_renderer_destroy(renderer);
        fw_stats_destroy(stats);
        fw_input_destroy(input);
    }
}

static void ten_metres_from_each_door_is_the_middle_of_the_road(void **state) {
    (void)state;
    fw_input *input = open_example("village", FW_TABLES_ONLY);
    const fw_group *group = fw_input_group(input);
    const fw_table *road = group->tables[0];
    const fw_table *houses = group->tables[1];
    assert_true(fw_table_rows(houses) > 20);
    for (size_t i = 0; i < fw_table_rows(houses); i++) {
        double heading = 2 * atan2(column_of(houses, "qy")[i], column_of(houses, "qw")[i]);
        double x = column_of(houses, "x")[i] + 10 * sin(heading);
        double z = column_of(houses, "z")[i] + 10 * cos(heading);
        double nearest = INFINITY;
        for (size_t k = 0; k < fw_table_rows(road); k++) {
            nearest =
                fmin(nearest, hypot(column_of(road, "x")[k] - x, column_of(road, "z")[k] - z));
        }
        assert_near(nearest, 0, 0.41);
    }
    fw_input_destroy(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_a_table_and_a_picture),
        cmocka_unit_test(ten_metres_from_each_door_is_the_middle_of_the_road),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
