/** The examples, and colliders that take long to compile. */
#include "app/program.h"
#include "fieldwork/io.h"
#include "particles/simulations.h"

#include <stdio.h>

#define EXAMPLES FW_SOURCE_DIR "/assets/particles/"

static fw_table *run_example(const char *path, const char *count, const char *time) {
    test_run_ok(FIELDWORK("sim", path, "-D", count, "--time", time, "-o", "example.csv"));
    return test_table_read(test_path("example.csv"), NULL);
}

static void the_fountain_holds_its_count_above_the_ground_and_splashes(void **state) {
    (void)state;
    fw_table *table = run_example(EXAMPLES "fountain.lua", "count=700", "3");
    assert_near(count_of_type(table, "water"), 700, 1);
    assert_true(count_of_type(table, "splash") > 20);
    for (size_t i = 0; i < fw_table_rows(table); i++) {
        assert_true(column_of(table, "y")[i] > 0.9 * column_of(table, "radius")[i]);
    }
    fw_table_destroy(table);
}

static void a_rocket_bursts_into_count_stars(void **state) {
    (void)state;
    fw_table *table = run_example(EXAMPLES "fireworks.lua", "count=77", "2.5");
    assert_true(count_of_type(table, "star") >= 77 && count_of_type(table, "star") % 77 == 0);
    assert_true(count_of_type(table, "ember") > 77);
    fw_table_destroy(table);
}

static void rain_stays_above_a_terrain_beside_a_twisted_bar(void **state) {
    (void)state;
    char grid[8192] = "ncols 33\nnrows 33\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (int i = 0; i < 33 * 33; i++) {
        size_t used = strlen(grid);
        snprintf(grid + used, sizeof grid - used, "%g ", abs(i % 33 - 16) * 0.5);
    }
    test_write("valley.asc", grid);
    fw_script *script = open_simulation(
        "return simulation{ radius = 0.1, gravity(),\n"
        "  emit_point{ count = 300, position = {16, 15, 16}, jitter = 5, velocity = {0, -200, 0} "
        "},\n"
        "  collide{ heightmap{ file = 'valley.asc' }, bounce = 0, friction = 1.9 },\n"
        "  collide{ box{ size = {3, 2, 1} }:twist{ 40 }:translate{ 16, 5, 16 }, bounce = 0,\n"
        "    friction = 9 } }",
        24);
    for (int frame = 1; frame <= 24; frame++) {
        const fw_table *now = state_at(script, frame / 24.0);
        for (size_t i = 0; i < 300; i++) {
            double x = column_of(now, "x")[i];
            bool over = fabs(x - 16) < 16 && fabs(column_of(now, "z")[i] - 16) < 16;
            double height = (column_of(now, "y")[i] - fabs(x - 16) * 0.5) / hypot(1, 0.5);
            assert_that(!over || height > 0.09, "frame %d: %zu is %g up", frame, i, height);
        }
    }
    close_simulation(script);
}

static void a_simulation_bakes_as_it_stands(void **state) {
    (void)state;
    test_write("drop.lua", "return simulation{ emit_point{ count = 1, radius = 1 }, gravity() }");
    test_run_ok(FIELDWORK("bake", "drop.lua", "--time", "1", "--size", "24", "-o", "drop.obj"));
    size_t vertices = 0;
    for (const char *at = test_read(test_path("drop.obj"), NULL); (at = strstr(at, "\nv "));) {
        char *end = NULL;
        double x = strtod(at + 3, &end);
        double y = strtod(end, &end) + 9.81 / 2;
        assert_near(hypot(hypot(x, y), strtod(end, &end)), 1, 0.01);
        at = end;
        vertices++;
    }
    assert_true(vertices > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fountain_holds_its_count_above_the_ground_and_splashes),
        cmocka_unit_test(a_rocket_bursts_into_count_stars),
        cmocka_unit_test(rain_stays_above_a_terrain_beside_a_twisted_bar),
        cmocka_unit_test(a_simulation_bakes_as_it_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
