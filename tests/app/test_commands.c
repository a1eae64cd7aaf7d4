/** Each option reaches the work: the program's files against closed forms. */
#include "app/program.h"
#include "base/colour.h"
#include "base/memory.h"
#include "fieldwork/fieldwork.h"
#include "io/table_check.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define FROM_THE_WEST "--camera", "-5,0,0,0,0,0", "--size", "33x21"

static json_t *read_json(const char *name) {
    json_error_t fault;
    json_t *json = json_load_file(test_path(name), 0, &fault);
    assert_that(json, "%s: %s", name, fault.text);
    return json;
}

static void depth_follows_the_camera_the_size_and_the_field_of_view(void **state) {
    (void)state;
    test_outcome outcome = test_run_ok(FIELDWORK("render", "ball.csv", FROM_THE_WEST, "--fov=30",
                                                 "--pass", "depth", "--time", "-2", "-odepth.exr"));
    assert_string_equal(outcome.out, "");
    assert_string_equal(outcome.err, "");
    fw_image *depth = read_image("depth.exr");
    assert_int_equal(depth->width, 33);
    assert_int_equal(depth->height, 21);
    for (int up = 0; up < 7; up++) {
        double angle = atan(up / 10.5 * tan(M_PI / 12));
        double expected = 5 * cos(angle) - sqrt(1 - pow(5 * sin(angle), 2));
        assert_near(pixel_at(depth, 16, 10 - up, 0), expected, 1e-3);
    }
    assert_true(isinf(pixel_at(depth, 0, 0, 0)));
    fw_image_destroy(depth);
}

static void a_float_file_has_true_normals_and_a_png_has_them_mapped(void **state) {
    (void)state;
    const char *names[] = {"normal.tif", "normal.png"};
    const double expected[2][3] = {{-1, 0, 0}, {0, 0.5, 0.5}};
    for (int i = 0; i < 2; i++) {
        test_run_ok(
            FIELDWORK("render", "ball.csv", FROM_THE_WEST, "--pass", "normal", "-o", names[i]));
        fw_image *normals = read_image(names[i]);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(pixel_at(normals, 16, 10, axis), expected[i][axis], 0.003);
        }
        fw_image_destroy(normals);
    }
}

static void settings_reach_the_field_and_the_look(void **state) {
    (void)state;
    test_write("point.csv", "x,y,z\n0,0,0\n");
    test_run_ok(FIELDWORK("render", "point.csv", FROM_THE_WEST, "-D", "radius=2", "-Dshadow=0.25",
                          "--define", "shadow_step=0.6", "--pass", "accumulation", "-o", "a.exr"));
    // Seven samples are inside the ball, which is 4 across, and the eighth is 0.2 beyond it.
    fw_image *sums = read_image("a.exr");
    assert_near(pixel_at(sums, 16, 10, 0), 7 * 0.25 + 0.05, 2e-3);
    fw_image_destroy(sums);
}

static void a_png_of_beauty_is_srgb_and_the_seed_decides_its_bytes(void **state) {
    (void)state;
    const char *runs[][2] = {
        {"one.png", "1"}, {"again.png", "1"}, {"two.png", "2"}, {"one.exr", "1"}};
    for (size_t i = 0; i < FW_COUNT_OF(runs); i++) {
        test_run_ok(FIELDWORK("render", "trio.csv", "--size", "48x32", "--samples", "3", "--seed",
                              runs[i][1], "-o", runs[i][0]));
    }
    assert_true(test_same_bytes(test_path("one.png"), test_path("again.png")));
    assert_false(test_same_bytes(test_path("one.png"), test_path("two.png")));
    fw_image *linear = read_image("one.exr");
    fw_image *shown = fw_pass_for_display(linear, FW_PASS_BEAUTY, NULL);
    fw_image *png = read_image("one.png");
    for (int i = 0; i < 48 * 32 * 3; i++) {
        assert_near(png->pixels[i], fw_srgb_from_linear(shown->pixels[i]), 1.0 / 255);
    }
    fw_image_destroy(png);
    fw_image_destroy(shown);
    fw_image_destroy(linear);
}

static void a_low_step_limit_is_noted_unless_quiet(void **state) {
    (void)state;
    const char *words[] = {FW_PROGRAM, "render", "trio.csv", "--size", "32x32", "--max-steps",
                           "1",        "-o",     "few.png",  NULL,     NULL};
    assert_contains(test_run_ok(words).err, "step");
    words[FW_COUNT_OF(words) - 2] = "--quiet";
    assert_string_equal(test_run_ok(words).err, "");
}

static void statistics_give_each_stage_memory_and_counts(void **state) {
    (void)state;
    test_run_ok(
        FIELDWORK("render", "ramp.png", "--size", "32x32", "-o", "a.png", "--stats", "a.json"));
    json_t *stats = read_json("a.json");
    json_t *counts = NULL;
    double read, context, write, total, memory;
    assert_int_equal(json_unpack(stats, "{s{sF sF sF sF} sF so}", "seconds", "read", &read,
                                 "context", &context, "write", &write, "total", &total,
                                 "peak_memory_bytes", &memory, "counts", &counts),
                     0);
    assert_true(read > 0 && context > 0 && write > 0 && read + context + write < total);
    assert_true(memory > 1e6 && json_object_size(counts) > 0);
    json_decref(stats);
}

static double ramp_relief(int column, double ratio, bool depth, bool wrap) {
    double least = INFINITY;
    for (int other = 0; other < 9; other++) {
        int apart = abs(column - other);
        double across = (wrap ? FW_MIN(apart, 9 - apart) : apart) / 9.0;
        least = fmin(least, hypot(across / ratio, depth ? other / 8.0 : 1 - other / 8.0));
    }
    return least;
}

static void assert_relief(const char *name, const char *type, double ratio, bool flags) {
    fw_image *relief = read_image(name);
    for (int column = 0; column < 9; column++) {
        assert_near(pixel_at(relief, column, 2, 0), ramp_relief(column, ratio, flags, flags), 3e-5);
    }
    fw_image_destroy(relief);
    char sidecar_name[64];
    snprintf(sidecar_name, sizeof sidecar_name, "%s.json", name);
    json_t *sidecar = read_json(sidecar_name);
    const char *mode, *stated_type;
    int version, width, height, depth, wrap;
    double stated_ratio, scale;
    assert_int_equal(json_unpack(sidecar, "{si ss s[ii] s{sF sb sb} s{ss sF}}", "version", &version,
                                 "mode", &mode, "size", &width, &height, "parameters", "ratio",
                                 &stated_ratio, "depth", &depth, "wrap", &wrap, "decode", "type",
                                 &stated_type, "scale", &scale),
                     0);
    assert_string_equal(mode, "relief");
    assert_string_equal(stated_type, type);
    assert_true(version == 1 && width == 9 && height == 5 && depth == flags && wrap == flags);
    assert_near(stated_ratio, ratio, 0);
    assert_near(scale * (strcmp(type, "uint16") == 0 ? 65535 : 1), 1, 1e-12);
    json_decref(sidecar);
}

static void a_relief_and_its_sidecar_follow_the_options(void **state) {
    (void)state;
    assert_string_equal(test_run_ok(FIELDWORK("bake", "ramp.png", "-o", "plain.exr")).err, "");
    assert_relief("plain.exr", "float32", 0.1, false);
    test_run_ok(FIELDWORK("bake", "ramp.png", "--mode", "relief", "--ratio", "2", "--depth",
                          "--wrap", "-o", "deep.png"));
    assert_relief("deep.png", "uint16", 2, true);
}

static double answer(const char *name, const char *column, size_t row) {
    fw_table *table = test_table_read(test_path(name), NULL);
    double number = column_of(table, column)[row];
    fw_table_destroy(table);
    return number;
}

// With these settings the ramp is the plane y = x, for x from 0 to 16 and z from 0 to 8.
#define ON_THE_RAMP "query", "ramp.png", "-D", "cell=2", "-D", "height=16", "--points"

static void a_query_measures_to_the_top_alone_and_works_in_a_pipe(void **state) {
    (void)state;
    const char *points = test_write("in.csv", "name,x,y,z\nover,6,8,4\nnear the edge,9,5,0.1\n");
    test_outcome outcome =
        test_run(&(test_command){FIELDWORK(ON_THE_RAMP, "-", "-o", "-"), .input = points});
    assert_that(outcome.status == 0, "%s", outcome.err);
    assert_contains(outcome.out, "name,x,y,z,distance,nx,ny,nz\nover,6,8,4,");
    test_write("piped.csv", outcome.out);
    assert_near(answer("piped.csv", "distance", 0), 2 / sqrt(2), 1e-2);
    assert_near(answer("piped.csv", "distance", 1), -4 / sqrt(2), 1e-2);
}

static void each_op_moves_the_point_its_own_way(void **state) {
    (void)state;
    test_write("rays.csv", "x,y,z,dx,dy,dz\n6,8,4,1,0,0\n");
    const char *ops[] = {"drop", "project", "ray"};
    for (int i = 0; i < 3; i++) {
        test_run_ok(FIELDWORK(ON_THE_RAMP, "rays.csv", "--op", ops[i], "-o", "moved.tsv"));
        assert_near(answer("moved.tsv", "x", 0), 6 + i, 1e-2);
        assert_near(answer("moved.tsv", "y", 0), 6 + i, 1e-2);
        assert_near(answer("moved.tsv", "hit", 0), 1, 0);
    }
}

static void clearance_says_what_fits_even_at_zero(void **state) {
    (void)state;
    test_write("spots.csv", "x,y,z\n0.5,0,0\n2,0,0\n4,0,0\n");
    const char *radii[] = {"0", "1.5"};
    for (size_t i = 0; i < 2; i++) {
        test_run_ok(FIELDWORK("query", "ball.csv", "--points", "spots.csv", "--clearance", radii[i],
                              "-o", "fits.csv"));
        for (size_t row = 0; row < 3; row++) {
            assert_near(answer("fits.csv", "fits", row), row > i, 0);
        }
    }
}

static void marks_in_the_name_of_an_output_become_the_number_of_the_frame(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path("take##"), 0700), 0);
    const char *runs[][3] = {{"0", "a####.exr", "a0000.exr"},
                             {"0.4166", "take##/#1_###.exr", "take##/#1_010.exr"},
                             {"10", "##_#####.exr", "240_00240.exr"}};
    for (size_t i = 0; i < FW_COUNT_OF(runs); i++) {
        test_run_ok(FIELDWORK("render", "ball.csv", FROM_THE_WEST, "--pass", "depth", "--time",
                              runs[i][0], "-o", runs[i][1], "--stats", "run##.json"));
        assert_true(test_same_bytes(test_path(runs[i][2]), test_path(runs[0][2])));
    }
    json_decref(read_json("run10.json"));
    test_run_ok(FIELDWORK("bake", "ramp.png", "-o", "r####.exr"));
    assert_relief("r0000.exr", "float32", 0.1, false);
}

/** What a bake prints on a terminal. `last` is its last word, or NULL. */
static void bake_on_a_terminal(const char *last, char *printed, size_t size) {
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    int terminal = open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(terminal >= 0);
    const test_command command = {FIELDWORK("bake", "ramp.png", "-o", "a.exr", last),
                                  .errors = terminal};
    assert_int_equal(test_run(&command).status, 0);
    close(terminal);
    size_t length = 0;
    for (ssize_t got; (got = read(master, printed + length, size - 1 - length)) > 0;) {
        length += (size_t)got;
    }
    printed[length] = '\0';
    close(master);
}

static void a_terminal_is_shown_progress_that_is_wiped_unless_quiet(void **state) {
    (void)state;
    char printed[256];
    bake_on_a_terminal(NULL, printed, sizeof printed);
    assert_string_equal(printed, "Reading...\r          \rBaking...\r         \r"
                                 "Writing...\r          \r");
    bake_on_a_terminal("-q", printed, sizeof printed);
    assert_string_equal(printed, "");
}

static void info_describes_the_driver_or_an_input(void **state) {
    (void)state;
    assert_contains(test_run_ok(FIELDWORK("info")).out, "OpenGL: 4.");
    test_write("-odd \"näme\".CSV", "x,y,z,radius\n1,2,3,1\n");
    const char *out =
        test_run_ok(FIELDWORK("info", "-D", "blend=0", "--", "-odd \"näme\".CSV")).out;
    assert_contains(out, ": 1 sphere\nbounds: 0,1,2 to 2,3,4\n");
    assert_contains(out, "blend       = 0 ");
    assert_contains(out, "its look, also for -D:\n  refraction ");
}

static void help_covers_every_node_and_the_manual_every_option(void **state) {
    (void)state;
    const char *overview = test_run_ok(FIELDWORK("--help")).out;
    for (size_t i = 0; fw_node_at(i); i++) {
        assert_contains(overview, fw_node_at(i)->name);
        const char *page = test_run_ok(FIELDWORK("help", fw_node_at(i)->name)).out;
        for (const fw_param *param = fw_node_at(i)->params; param->name; param++) {
            assert_true(strstr(page, param->name) || !fw_script_can_set(fw_node_at(i), param));
        }
    }
    const char *manual = test_read(FW_SOURCE_DIR "/docs/commands.md", NULL);
    const char *commands[] = {"view", "render", "bake",  "query", "terrain", "place",
                              "sim",  "export", "merge", "info",  "help"};
    for (size_t i = 0; i < FW_COUNT_OF(commands); i++) {
        const char *page = test_run_ok(FIELDWORK("help", commands[i])).out;
        assert_contains(page, test_run_ok(FIELDWORK(commands[i], "--help")).out);
        assert_contains(overview, commands[i]);
        for (const char *at = strstr(page, " --"); at; at = strstr(at + 1, " --")) {
            char name[32];
            assert_int_equal(sscanf(at, " %31[-a-z0-9]", name), 1);
            assert_that(strstr(manual, name), "docs/commands.md lacks %s", name);
        }
    }
    assert_contains(test_run_ok(FIELDWORK("--version")).out, fw_version());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_follows_the_camera_the_size_and_the_field_of_view),
        cmocka_unit_test(a_float_file_has_true_normals_and_a_png_has_them_mapped),
        cmocka_unit_test(settings_reach_the_field_and_the_look),
        cmocka_unit_test(a_png_of_beauty_is_srgb_and_the_seed_decides_its_bytes),
        cmocka_unit_test(a_low_step_limit_is_noted_unless_quiet),
        cmocka_unit_test(statistics_give_each_stage_memory_and_counts),
        cmocka_unit_test(a_relief_and_its_sidecar_follow_the_options),
        cmocka_unit_test(a_query_measures_to_the_top_alone_and_works_in_a_pipe),
        cmocka_unit_test(each_op_moves_the_point_its_own_way),
        cmocka_unit_test(clearance_says_what_fits_even_at_zero),
        cmocka_unit_test(marks_in_the_name_of_an_output_become_the_number_of_the_frame),
        cmocka_unit_test(a_terminal_is_shown_progress_that_is_wiped_unless_quiet),
        cmocka_unit_test(info_describes_the_driver_or_an_input),
        cmocka_unit_test(help_covers_every_node_and_the_manual_every_option),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
