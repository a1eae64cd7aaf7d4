/** Frames and videos, through the program, read back by oiiotool and ffmpeg. */
#include "app/program.h"

#include "base/memory.h"
#include "fieldwork/io.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define RENDER(...) test_run_ok(FIELDWORK("render", __VA_ARGS__))
#define DEPTH "--pass", "depth", "--size", "9x9"
#define HOSTILE "-i concat:$(touch x);'%d"

static int write_scenes(void **state) {
    test_write("flat.glsl", "void mainImage(out vec4 o, in vec2 p) {"
                            " o = vec4(0.8, 0.2 + 0.1 * float(iFrame % 6), 0.1, 0.6); }");
    test_write("grid_0001.csv", "x,y,z\n0,0,0\n1,0,0\n2,0,0\n");
    test_write("grid_0002.csv", "x,y,z\n0,0,0\n5,0,0\n9,0,0\n");
    test_write("grid_0005.csv", "x,y,z\n0,0,1\n5,0,0\n9,0,0\n");
    return write_inputs(state);
}

static float middle_of(const char *name) {
    fw_image *image = read_image(name);
    float value = pixel_at(image, image->width / 2, image->height / 2, 0);
    fw_image_destroy(image);
    return value;
}

static void refused(const char *const *words, int status, const char *message) {
    assert_refused(&(test_command){.words = words}, status, message);
}

static void all_passes_are_layers_that_hold_what_each_holds_alone(void **state) {
    (void)state;
    RENDER("ball.csv", "--size", "9x9", "--samples", "1", "--pass", "all", "--alpha", "-o",
           "all.exr");
    assert_contains(test_run_ok(TEST_WORDS("oiiotool", "--info", "-v", "all.exr")).out,
                    "R, G, B, A, accumulation.Y, albedo.R, albedo.G, albedo.B, depth.Z, "
                    "material_id.Y, normal.X, normal.Y, normal.Z, position.X, position.Y, "
                    "position.Z, steps.Y");
    RENDER("ball.csv", DEPTH, "-o", "alone.exr");
    test_run_ok(TEST_WORDS("oiiotool", "all.exr", "--ch", "Y=depth.Z", "-o", "layer.exr"));
    assert_near(middle_of("layer.exr"), middle_of("alone.exr"), 1e-3);
    refused(FIELDWORK("render", "ball.csv", "--pass", "depth,normal", "-o", "a.png"), 2,
            "only an EXR");
}

static void a_turntable_goes_once_round_the_cameras_target(void **state) {
    (void)state;
    RENDER("ball.csv", "--pass", "position", "--size", "9x9", "--camera", "0,0,5,0,0,0",
           "--turntable", "--frames", "3:11", "-o", "turn##.exr");
    for (int i = 0; i < 8; i++) {
        char name[32];
        snprintf(name, sizeof name, "turn%02d.exr", i + 3);
        assert_near(middle_of(name), sin(i * M_PI / 4), 1e-3);
    }
}

static void resumed_frames_are_those_of_an_unbroken_run(void **state) {
    (void)state;
#define TURN "trio.csv", "--pass", "depth", "--size", "32x32", "--turntable", "--frames", "0:4"
    RENDER(TURN, "-o", "whole##.exr");
    RENDER(TURN, "-o", "cut##.exr", "--resume");
    test_write("cut01.exr", "damaged");
    unlink(test_path("cut03.exr"));
    RENDER(TURN, "-o", "cut##.exr", "--resume", "--stats", "s.json");
    assert_contains(test_read(test_path("s.json"), NULL), "\"frames_kept\": 2");
    assert_true(test_same_bytes(test_path("whole01.exr"), test_path("cut01.exr")));
    assert_true(test_same_bytes(test_path("whole03.exr"), test_path("cut03.exr")));
}

static void a_keyed_camera_eases_between_its_keys(void **state) {
    (void)state;
    test_write("keys.lua", "return scene{ blobs{ points = read_points('ball.csv') },\n"
                           "camera = camera_keys{ target = {0, 0, 0},\n"
                           "{ time = 0, eye = {0, 0, 3} }, { time = 0.5, fov = 20 },\n"
                           "{ time = 1, eye = {0, 0, 11}, ease = 'in' } } }");
    RENDER("keys.lua", DEPTH, "--frames", "0:4", "--fps", "2", "-o", "key##.exr");
    assert_near(middle_of("key00.exr"), 2, 1e-3);
    assert_near(middle_of("key01.exr"), 3, 1e-3);
    assert_near(middle_of("key03.exr"), 10, 1e-3);
}

static void a_sequence_keeps_its_radius_and_names_its_gaps(void **state) {
    (void)state;
#define AHEAD DEPTH, "--camera", "0,0,9,0,0,0", "-D", "blend=0"
    RENDER("grid_####.csv", AHEAD, "--frames", "1:3", "-o", "grid##.exr");
    assert_near(middle_of("grid01.exr"), 9 - 0.66, 1e-3);
    assert_near(middle_of("grid02.exr"), 9 - 0.66, 1e-3);
    refused(FIELDWORK("render", "grid_####.csv", "--frames", "0:6", "-o", "gap##.png"), 1,
            "grid_0000.csv: frames 0, 3 to 4 are missing from a sequence that runs from 1 to 5");
    test_write("late_00.csv", "x,y,z\n");
    test_write("late_01.csv", "x,y,z,radius\n0,0,0,1\n");
    RENDER("late_##.csv", AHEAD, "-o", "late##.exr");
    assert_true(isinf(middle_of("late00.exr")));
    assert_near(middle_of("late01.exr"), 8, 1e-3);
    refused(FIELDWORK("render", "none_####.csv", "-o", "a.png"), 1, "no file has this name");
    test_write("follow.lua", "return function() return blobs{ radius = 0.5, blend = 0,\n"
                             "points = read_points('grid_####.csv') } end");
    RENDER("follow.lua", DEPTH, "--camera", "0,0,9,0,0,0", "--time", "5", "--fps", "1", "-o",
           "f.exr");
    assert_near(middle_of("f.exr"), 7.5, 1e-3);
}

static void with_no_time_every_command_starts_a_sequence_at_its_first_file(void **state) {
    (void)state;
    test_write("swell_07.csv", "x,y,z,radius\n0,0,0,1\n");
    test_write("swell_08.csv", "x,y,z,radius\n0,0,0,2\n");
    test_write("above.csv", "x,y,z\n0,5,0\n");
    test_run_ok(FIELDWORK("query", "swell_##.csv", "--points", "above.csv", "-o", "gap_##.csv"));
    assert_near(strtod(strstr(test_read(test_path("gap_07.csv"), NULL), "0,5,0,") + 6, NULL), 4,
                1e-4);
    assert_contains(test_run_ok(FIELDWORK("place", "swell_##.csv", "-o", "-")).out, "0,0,0,1");
    assert_contains(test_run_ok(FIELDWORK("export", "swell_##.csv", "-o", "-")).err, "first frame");
    test_run_ok(FIELDWORK("bake", "swell_##.csv", "--size", "20", "-o", "one.obj"));
    test_run_ok(FIELDWORK("bake", "swell_##.csv", "--size", "20", "-o", "all_##.obj"));
    assert_string_equal(test_read(test_path("all_07.obj"), NULL),
                        test_read(test_path("one.obj"), NULL));
    assert_string_not_equal(test_read(test_path("all_08.obj"), NULL),
                            test_read(test_path("one.obj"), NULL));
}

static void a_drop_of_wax_glows_from_within_glass(void **state) {
    (void)state;
    test_write("lamp.lua", "return scene{ sphere{}:material{ transmission = 1 } -\n"
                           "sphere{ radius = 0.5 }:material{ colour = '#000000', emission = 2 },\n"
                           "environment = '#000000' }");
    RENDER("lamp.lua", "--size", "9x9", "--samples", "1", "--camera", "0,0,4,0,0,0", "-o",
           "wax.exr");
    // Fresnel's reflection takes 4% at the one surface between.
    assert_near(middle_of("wax.exr"), 2 * 0.96, 0.02);
}

static void videos_decode_to_their_colours_under_any_name(void **state) {
    (void)state;
    const struct {
        const char *name, *facts;
        int width;
        double alpha;
    } videos[] = {
        {HOSTILE ".mp4", "h264,34,18,yuv420p,tv,bt709,iec61966-2-1,bt709,3", 34, 1},
        {HOSTILE ".mov", "prores,33,17,yuva444p12le,tv,bt709,iec61966-2-1,bt709,3", 33, 0.6},
        {HOSTILE ".gif", "gif,33,17,bgra,unknown,unknown,unknown,unknown,3", 33, 1},
    };
    for (size_t i = 0; i < FW_COUNT_OF(videos); i++) {
        RENDER("flat.glsl", "--size", "33x17", "--frames", "0:3", "-o", videos[i].name,
               videos[i].alpha < 1 ? "--alpha" : "-q");
        assert_int_equal(rename(test_path(videos[i].name), test_path("video")), 0);
        const char *facts = "stream=codec_name,width,height,pix_fmt,color_range,color_space,"
                            "color_transfer,color_primaries,nb_read_frames";
        assert_contains(test_run_ok(TEST_WORDS("ffprobe", "-count_frames", "-show_entries", facts,
                                               "-of", "csv=p=0", "video"))
                            .out,
                        videos[i].facts);
        test_run_ok(TEST_WORDS("ffmpeg", "-y", "-i", "video", "-pix_fmt", "rgba", "out%d.png"));
        fw_image *last = read_image("out3.png");
        const double expected[] = {0.8, 0.4, 0.1, videos[i].alpha};
        for (int part = 0; part < 4; part++) {
            assert_near(pixel_at(last, videos[i].width - 1, 16, part), expected[part], 3 / 255.0);
        }
        fw_image_destroy(last);
    }
    assert_int_not_equal(access(test_path("x"), F_OK), 0);
}

static void a_stopped_video_leaves_the_old_one_and_resumes_to_the_same_bytes(void **state) {
    (void)state;
#define FLAT "render", "flat.glsl", "--size", "16x16", "-o"
    test_write("cut.mp4", "earlier");
    test_process run = test_start(
        &(test_command){.words = FIELDWORK(FLAT, "cut.mp4", "--frames", "0:9999999", "--resume")});
    for (int i = 0; i < 6000 && access(test_path(".cut.mp4.resume/0003.png"), F_OK) != 0; i++) {
        usleep(10000);
    }
    kill(run.id, SIGINT);
    assert_int_equal(test_finish(run).status, 128 + SIGINT);
    assert_string_equal(test_read(test_path("cut.mp4"), NULL), "earlier");
    assert_false(test_has_temporary_file());
    test_run_ok(FIELDWORK(FLAT, "cut.mp4", "--frames", "0:200", "--resume", "--stats", "s.json"));
    assert_contains(test_read(test_path("s.json"), NULL), "frames_kept");
    test_run_ok(FIELDWORK(FLAT, "whole.mp4", "--frames", "0:200"));
    assert_true(test_same_bytes(test_path("cut.mp4"), test_path("whole.mp4")));
    assert_int_not_equal(access(test_path(".cut.mp4.resume"), F_OK), 0);
}

static void install_encoder(const char *script) {
    assert_int_equal(chmod(test_write("bin/ffmpeg", script), 0700), 0);
}

static void an_encoder_that_is_absent_or_fails_leaves_no_video(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path("bin"), 0700), 0);
    test_command command = {.words = FIELDWORK("render", "absent.csv", "-o", "a.mp4"),
                            .environment = TEST_WORDS("PATH", test_path("bin"))};
    assert_refused(&command, 1, "needs ffmpeg, which is not on the PATH");
    install_encoder("#!/bin/sh\necho no libx264 >&2; exit 1");
    assert_refused(&command, 1, "ffmpeg failed (no libx264)");
    install_encoder("#!/bin/sh\ncase $* in *16x16*) /bin/cat >&3;;\n"
                    "*) echo full >&2; exit 1;; esac");
    command.words = FIELDWORK("render", "flat.glsl", "--size", "320x200", "-o", "a.mp4");
    assert_refused(&command, 1, "a.mp4: ffmpeg failed (full)");
    assert_int_not_equal(access(test_path("a.mp4"), F_OK), 0);
    refused(FIELDWORK("render", "absent.csv", "--size", "9000x9", "-o", "a.mov"), 2,
            "limit is 8192");
    refused(FIELDWORK("render", "absent.csv", "--alpha", "-o", "a.mp4"), 2, "has no alpha");
}

static void a_switch_that_is_given_as_false_is_off(void **state) {
    (void)state;
#define STILL "trio.csv", "--size", "16x16", "--frames", "0:2"
    RENDER(STILL, "-o", "plain##.png");
    RENDER(STILL, "--alpha=false", "--turntable=false", "--no-dither=false", "-o", "off##.png");
    assert_true(test_same_bytes(test_path("plain01.png"), test_path("off01.png")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_passes_are_layers_that_hold_what_each_holds_alone),
        cmocka_unit_test(a_switch_that_is_given_as_false_is_off),
        cmocka_unit_test(a_turntable_goes_once_round_the_cameras_target),
        cmocka_unit_test(resumed_frames_are_those_of_an_unbroken_run),
        cmocka_unit_test(a_keyed_camera_eases_between_its_keys),
        cmocka_unit_test(a_sequence_keeps_its_radius_and_names_its_gaps),
        cmocka_unit_test(with_no_time_every_command_starts_a_sequence_at_its_first_file),
        cmocka_unit_test(a_drop_of_wax_glows_from_within_glass),
        cmocka_unit_test(videos_decode_to_their_colours_under_any_name),
        cmocka_unit_test(a_stopped_video_leaves_the_old_one_and_resumes_to_the_same_bytes),
        cmocka_unit_test(an_encoder_that_is_absent_or_fails_leaves_no_video),
    };
    return cmocka_run_group_tests(tests, write_scenes, NULL);
}
