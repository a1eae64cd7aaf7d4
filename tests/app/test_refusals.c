/** Bad input gets one clear line and the right status, and earlier output stays as it was. */
#include "app/program.h"
#include "base/memory.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define EARLIER "an earlier output"
#define RENDER(...) FIELDWORK("render", __VA_ARGS__, "-o", "out.png")
#define BAKE(...) FIELDWORK("bake", __VA_ARGS__, "-o", "out.png")
#define QUERY(...) FIELDWORK("query", __VA_ARGS__, "-o", "out.csv")

static const char *const outputs[] = {"out.png", "out.png.json", "out.csv"};

static void assert_harmless(const test_command *command, int status, const char *words) {
    for (size_t i = 0; i < FW_COUNT_OF(outputs); i++) {
        test_write(outputs[i], EARLIER);
    }
    assert_refused(command, status, words);
    for (size_t i = 0; i < FW_COUNT_OF(outputs); i++) {
        assert_string_equal(test_read(test_path(outputs[i]), NULL), EARLIER);
    }
}

static void assert_fails(const char *const *words, const char *message) {
    assert_harmless(&(test_command){.words = words}, 1, message);
}

static void assert_misused(const char *const *words, const char *message) {
    assert_harmless(&(test_command){.words = words}, 2, message);
}

static void a_missing_file_is_named(void **state) {
    (void)state;
    assert_fails(RENDER("absent.csv"), "absent.csv: cannot read it");
    assert_fails(RENDER("absent.png"), "absent.png: cannot read it");
    assert_fails(BAKE("absent.tif"), "absent.tif: cannot read it");
    assert_fails(QUERY("ramp.png", "--points", "absent.csv"), "absent.csv: cannot read it");
    assert_fails(FIELDWORK("info", "absent.pdb"), "absent.pdb: cannot read it");
    assert_fails(RENDER("notes.docx"), ".csv");
}

static void a_cut_off_file_is_named(void **state) {
    (void)state;
    size_t size = 0;
    const char *png = test_read(test_path("ramp.png"), &size);
    test_write_bytes("cut.png", png, size - 24);
    assert_fails(RENDER("cut.png"), "cut.png: ");
    assert_fails(BAKE("cut.png"), "cut.png: ");
    test_write("cut.csv", "x,y,z,radius\n0,0,0,1\n1,2");
    assert_fails(RENDER("cut.csv"), "cut.csv:3: ");
    test_write("cut.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                          "property float y\nproperty float z\nend_header\n0 0 0\n");
    assert_fails(RENDER("cut.ply"), "cut.ply");
}

static void a_bad_row_is_named_by_its_line(void **state) {
    (void)state;
    const char *rows[][2] = {{"1,two,3,1", "y is \"two\""},
                             {"1,2,NaN,1", "z is "},
                             {"inf,2,3,1", "x is "},
                             {"1,2,3,n/a", "radius is \"n/a\""},
                             {"1,2,3,-0.5", "radius is "}};
    for (size_t i = 0; i < FW_COUNT_OF(rows); i++) {
        char text[128];
        snprintf(text, sizeof text, "x,y,z,radius\n0,0,0,1\n%s\n5,0,0,1\n", rows[i][0]);
        test_write("bad.csv", text);
        snprintf(text, sizeof text, "bad.csv:3: %s", rows[i][1]);
        assert_fails(RENDER("bad.csv"), text);
    }
    test_write("bad.csv", "x,y,z\n0,0,0\n1,high,1\n");
    assert_fails(QUERY("ramp.png", "--points", "bad.csv"), "bad.csv:3: y is \"high\"");
}

static void a_file_with_no_rows_is_named(void **state) {
    (void)state;
    test_write("header.csv", "x,y,z,radius\n");
    assert_fails(RENDER("header.csv"), "header.csv");
    test_write("empty.csv", "");
    assert_fails(RENDER("empty.csv"), "empty.csv: it is empty");
}

// The input is absent in the next two, which shows that usage is checked before it is read.
static void a_misspelt_name_gets_the_nearest(void **state) {
    (void)state;
    assert_misused(FIELDWORK("rendre", "absent.csv"), "did you mean \"render\"?");
    assert_misused(RENDER("absent.csv", "--sampels", "4"), "did you mean \"--samples\"?");
    assert_misused(RENDER("absent.csv", "--sample=4"), "did you mean \"--samples\"?");
    assert_misused(RENDER("absent.csv", "-size", "4x4"), "did you mean \"--size\"?");
    assert_misused(RENDER("absent.csv", "-output", "a.png"), "did you mean \"--output\"?");
    assert_misused(RENDER("absent.csv", "--pass", "normals"), "did you mean \"normal\"?");
    assert_misused(RENDER("absent.csv", "-D", "blnd=1"), "did you mean \"blend\"?");
    assert_misused(RENDER("absent.csv", "-Dshadowstep=1"), "did you mean \"shadow_step\"?");
    assert_misused(BAKE("absent.png", "-D", "hieght=1"), "did you mean \"height\"?");
    assert_misused(BAKE("absent.png", "-D", "encoding=terarium"), "did you mean \"terrarium\"?");
    assert_misused(QUERY("absent.png", "--points", "a.csv", "--op", "dorp"), "mean \"drop\"?");
    assert_misused(FIELDWORK("view", "absent.csv", "-D", "radus=1"), "did you mean \"radius\"?");
    assert_misused(FIELDWORK("help", "blob"), "did you mean \"blobs\"?");
}

static void wrong_usage_says_what_to_give(void **state) {
    (void)state;
    assert_misused(TEST_WORDS(FW_PROGRAM), "fieldwork help");
    assert_misused(FIELDWORK("juggle"), "fieldwork help");
    assert_misused(FIELDWORK("render", "-o", "out.png"), "INPUT is missing");
    assert_misused(FIELDWORK("render", "absent.csv"), "add -o OUT");
    assert_misused(FIELDWORK("render", "absent.csv", "-o"), "--output has no value");
    assert_misused(FIELDWORK("render", "absent.csv", "-o", "out.bmp"), ".png");
    assert_misused(FIELDWORK("render", "absent.csv", "-o", "-"), "-o - is for tables");
    assert_misused(FIELDWORK("render", "absent.csv", "--time", "-1", "-o", "####.png"),
                   "the frame is -24");
    assert_misused(QUERY("absent.png"), "add --points TABLE");
    assert_misused(RENDER("my", "drops.csv"), "quote a name that has spaces");
    assert_misused(RENDER("absent.csv", "--fov", "--quiet"), "--fov has no value");
    assert_misused(RENDER("absent.csv", "--wrap"), "no option is called \"--wrap\"");
    assert_misused(RENDER("absent.csv", "--blend", "1"), "-D NAME=VALUE");
    assert_misused(BAKE("absent.png", "--mode", "cake"), "relief");
    assert_misused(BAKE("absent.png", "--ratio", "0"), "above 0");
    assert_misused(BAKE("absent.csv", "--mode", "relief"), "not an image");
    assert_misused(QUERY("absent.png", "--points", "a.csv", "--clearance", "-1"), "from 0");
    assert_misused(QUERY("-", "--points", "-"), "both standard input");
    const char *values[][3] = {
        {"--size", "640", "give WxH"},        {"--size", "0x10", "give WxH"},
        {"--size", "8x8x8", "give WxH"},      {"--size", "1.5x8", "give WxH"},
        {"--size", "99999x8", "32768"},       {"--camera", "1,2,3", "six numbers"},
        {"--camera", "1,2,3,4,5,nan", "six"}, {"--camera", "1,2,3,1,2,3", "away from the target"},
        {"--samples", "0", "from 1"},         {"--fov", "180", "up to 179"},
        {"--time", "noon", "a number"},       {"--seed", "-1", "from 0"},
        {"-D", "blend", "blend=VALUE"},       {"-D", "blend=-1", "from 0"},
        {"-D", "cell=1", "use one of blend"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(values); i++) {
        assert_misused(RENDER("absent.csv", values[i][0], values[i][1]), values[i][2]);
    }
}

static void a_command_with_no_parts_refuses_to_shard_or_resume(void **state) {
    (void)state;
    const char *options[][2] = {
        {"export", "--shard"},
        {"terrain", "--resume"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(options); i++) {
        char words[64];
        snprintf(words, sizeof words, "%s is not supported", options[i][1]);
        assert_misused(FIELDWORK(options[i][0], "ramp.png", "-o", "out.png", options[i][1]), words);
    }
    assert_misused(FIELDWORK("query", "ball.csv", "--shard=0/4"), "--shard is not supported");
}

static void a_folder_that_cannot_be_written_is_found_before_any_work(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path("locked"), 0700), 0);
    const char *earlier = test_write("locked/out.png", EARLIER);
    assert_int_equal(chmod(test_path("locked"), 0500), 0);
    assert_harmless(&(test_command){FIELDWORK("render", "absent.csv", "-o", "locked/out.png"),
                                    .unprivileged = true},
                    1, "locked/out.png: cannot write it (Permission denied)");
    assert_harmless(
        &(test_command){RENDER("ball.csv", "--stats", "locked/a.json"), .unprivileged = true}, 1,
        "locked/a.json: cannot write it");
    assert_int_equal(chmod(test_path("locked"), 0700), 0);
    assert_string_equal(test_read(earlier, NULL), EARLIER);
    assert_fails(FIELDWORK("bake", "absent.png", "-o", "no/out.exr"), "make its folder first");
}

static void an_output_that_is_an_input_or_another_output_is_refused(void **state) {
    (void)state;
    assert_int_equal(symlink("out.png", test_path("link.png")), 0);
    assert_misused(BAKE("./out.png"), "also an input");
    assert_misused(RENDER("link.png"), "also an input");
    assert_misused(QUERY("ramp.png", "--points", "out.csv"), "also an input");
    assert_misused(FIELDWORK("info", "out.csv", "--stats", "out.csv"), "also an input");
    assert_misused(FIELDWORK("bake", "ramp.png", "-o", "new.exr", "--stats", "./new.exr.json"),
                   "also another output");
    assert_misused(FIELDWORK("query", "ramp.png", "--points", "-", "-o", "-", "--stats", "-"),
                   "also another output");
}

static void a_full_disk_replaces_neither_the_image_nor_its_sidecar(void **state) {
    (void)state;
    test_run_ok(FIELDWORK("render", "trio.csv", "--size", "96x96", "-o", "busy.png"));
    const char *const *uncached =
        TEST_WORDS("MESA_SHADER_CACHE_DISABLE", "true", "FIELDWORK_DUMP_SHADERS", "");
    // This image is smaller than its sidecar.
    test_run_ok(FIELDWORK("render", "trio.csv", "--size", "4x4", "-o", "tiny.png"));
    const char *const *tiny = BAKE("tiny.png", "-D", "encoding=grey");
    assert_harmless(&(test_command){tiny, uncached, .max_file_bytes = 200}, 1,
                    "out.png.json: cannot write it");
    const char *const *bake = BAKE("busy.png", "-D", "encoding=grey");
    assert_harmless(&(test_command){bake, uncached, .max_file_bytes = 1000}, 1,
                    "out.png: cannot write it");
}

static void a_full_standard_output_is_a_failure(void **state) {
    (void)state;
    int full = open("/dev/full", O_WRONLY | O_CLOEXEC);
    assert_harmless(&(test_command){FIELDWORK("info", "ball.csv"), .output = full}, 1, "No space");
    close(full);
}

static void an_old_driver_is_named_with_what_to_install(void **state) {
    (void)state;
    test_needs_software();
    const char *const *old =
        TEST_WORDS("MESA_GL_VERSION_OVERRIDE", "3.3", "FIELDWORK_DEVICE", "software");
    assert_harmless(&(test_command){RENDER("ball.csv"), .environment = old}, 1,
                    "the driver found is llvmpipe");
    assert_harmless(&(test_command){FIELDWORK("info"), .environment = old}, 1,
                    "install a newer driver");
}

static void with_no_display_the_window_points_to_render(void **state) {
    (void)state;
    assert_harmless(
        &(test_command){FIELDWORK("view", "ball.csv"),
                        .environment = TEST_WORDS("DISPLAY", "", "WAYLAND_DISPLAY", "")},
        1, "fieldwork render");
}

static void a_closed_pipe_ends_the_run_in_silence(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    test_outcome outcome = test_run(&(test_command){
        FIELDWORK("query", "ramp.png", "--points", "trio.csv", "-o", "-"), .output = ends[1]});
    close(ends[1]);
    assert_int_equal(outcome.status, 128 + SIGPIPE);
    assert_string_equal(outcome.err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_file_is_named),
        cmocka_unit_test(a_cut_off_file_is_named),
        cmocka_unit_test(a_bad_row_is_named_by_its_line),
        cmocka_unit_test(a_file_with_no_rows_is_named),
        cmocka_unit_test(a_misspelt_name_gets_the_nearest),
        cmocka_unit_test(wrong_usage_says_what_to_give),
        cmocka_unit_test(a_command_with_no_parts_refuses_to_shard_or_resume),
        cmocka_unit_test(a_folder_that_cannot_be_written_is_found_before_any_work),
        cmocka_unit_test(an_output_that_is_an_input_or_another_output_is_refused),
        cmocka_unit_test(a_full_disk_replaces_neither_the_image_nor_its_sidecar),
        cmocka_unit_test(a_full_standard_output_is_a_failure),
        cmocka_unit_test(an_old_driver_is_named_with_what_to_install),
        cmocka_unit_test(with_no_display_the_window_points_to_render),
        cmocka_unit_test(a_closed_pipe_ends_the_run_in_silence),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
