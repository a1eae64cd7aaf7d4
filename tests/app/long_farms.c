/** Every kind of job, split and stopped; and the manual's ways of running shards. */
#include "app/shards.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define ASSET(name) (FW_SOURCE_DIR "/assets/" name)
#define NOISE "render", "noise.glsl", "--size"

enum {
    CANNOT_RUN = 77
};

static int write_scenes(void **state) {
    test_write("noise.glsl", "void mainImage(out vec4 o, in vec2 p) { float v = iTime;"
                             " for (int i = 0; i < 40; i++) v = sin(v + p.x + float(i) * p.y);"
                             " o = vec4(v, p / iResolution.xy, 1); }");
    test_write("shot.lua", "return function(time) return smooth_union{ blend = 0.3, sphere{},\n"
                           "  sphere{ center = {1 + time, 0, 0}, radius = 0.5 } } end");
    test_write("flight.lua",
               "return scene{ blobs{ points = read_points('trio.csv') },\n"
               "camera = camera_keys{ { time = 0, eye = {0.3, 0.2, 4}, target = {0, 0, 0} },\n"
               "  { time = 0.2, eye = {4, 1, 0.1}, target = {3.99, 1, 0.1} } } }");
    test_write("grass.lua", "return biome{ terrain{ size = 300, height = 10, samples = 21 },\n"
                            "  species{ 'grass', radius = 0.3 }, species{ 'none', density = 0 } }");
    for (int frame = 0; frame < 4; frame++) {
        char name[32];
        char rows[64];
        snprintf(name, sizeof name, "drops_%02d.csv", frame);
        snprintf(rows, sizeof rows, "x,y,z\n0,0,0\n1,0,0\n0,%d,1\n", frame);
        test_write(name, rows);
    }
    return write_inputs(state);
}

static void lit_pictures_join(void **state) {
    (void)state;
    assert_shards_join(3, "a.exr",
                       TEST_WORDS("render", "trio.csv", "--size", "61x45", "--pass", "all",
                                  "--alpha", "-D", "material=solid", "-o", "@a.exr"));
    assert_shards_join(2, "a.png",
                       TEST_WORDS("render", "shot.lua", "--size", "1030x21", "--samples", "2",
                                  "--shutter", "0.1", "--aperture", "0.1", "-o", "@a.png"));
    assert_shards_join(2, "a.tif",
                       TEST_WORDS("render", "ramp.png", "--size", "33x30", "--samples", "3",
                                  "--mode", "path", "-o", "@a.tif"));
}

static void a_shaders_passes_join(void **state) {
    (void)state;
    test_run_ok(TEST_WORDS("mkdir", "blur"));
    test_write("blur/buffer_a.glsl", "void mainImage(out vec4 o, in vec2 p) { o = sin(p.xyyx); }");
    test_write("blur/image.glsl", "// iChannel0: buffer_a\n"
                                  "void mainImage(out vec4 o, in vec2 p) {"
                                  " o = texture(iChannel0, p.yx / iResolution.yx); }");
    assert_shards_join(3, "a.exr", TEST_WORDS("render", "blur", "--size", "21x43", "-o", "@a.exr"));
    assert_shards_join(
        2, "a.tif",
        TEST_WORDS("render", "blur", "--size", "21x43", "--buffer", "a", "-o", "@a.tif"));
}

static void frames_and_videos_join(void **state) {
    (void)state;
    assert_shards_join(3, "##.exr",
                       TEST_WORDS("render", "flight.lua", "--size", "32x24", "--pass", "position",
                                  "--frames", "0:6", "-o", "@##.exr"));
    assert_shards_join(5, "a.mov",
                       TEST_WORDS("render", "drops_##.csv", "--size", "32x24", "--alpha",
                                  "--turntable", "-o", "@a.mov"));
    assert_shards_join(2, "a.gif", TEST_WORDS(NOISE, "9x7", "--frames", "3:8", "-o", "@a.gif"));
}

static void bakes_and_biomes_join(void **state) {
    (void)state;
    assert_shards_join(2, "a.vdb",
                       TEST_WORDS("bake", "shot.lua", "--size", "90", "--raw", "--bounds",
                                  "-2,-2,-2,2,2,2", "-o", "@a.vdb"));
    assert_shards_join(
        2, "##.ply",
        TEST_WORDS("bake", "drops_##.csv", "--size", "16", "--frames", "0:4", "-o", "@##.ply"));
    assert_shards_join(2, "a.png", TEST_WORDS("bake", "ramp.png", "-o", "@a.png"));
    assert_shards_join(3, "a.glb",
                       TEST_WORDS("place", ASSET("biomes/valley.lua"), "--region",
                                  "100,100,220,190", "--target", "unity", "--layers", "@layers",
                                  "-o", "@a.glb"));
}

/** It has more rows than a merge holds at once, and the shards are told of another format. */
static void a_large_biomes_tiles_join(void **state) {
    (void)state;
    run_whole(TEST_WORDS("place", "grass.lua", "--target", "unreal", "-o", "@a.tsv"));
    assert_in_range(strtol(test_run_ok(TEST_WORDS("wc", "-l", "whole/a.tsv")).out, NULL, 10), 70000,
                    1000000);
    test_run_ok(
        FIELDWORK("place", "grass.lua", "--target", "unreal", "--shard", "0/2", "-o", "north.ply"));
    test_run_ok(
        FIELDWORK("place", "grass.lua", "--target", "unreal", "--shard", "1/2", "-o", "south.ply"));
    test_run_ok(FIELDWORK("merge", "south.ply", "north.ply", "-o", "split/a.tsv"));
    assert_same_folders();
}

static void stopped_jobs_resume_to_the_same_bytes(void **state) {
    (void)state;
    test_job picture = TEST_WORDS(NOISE, "128x256", "-o", "@a.png");
    run_whole(picture);
    stop_and_resume(picture, NULL, "split/.a.png.resume", "0001.part", "0004.part", SIGINT);
    assert_same_folders();
    unlink(test_path("split/a.png"));
    stop_and_resume(picture, TEST_WORDS("--shard", "1/2"), "split/a.png.parts", "0003.part",
                    "0007.part", SIGKILL);
    run_shard(picture, 0, 2);
    test_run_ok(FIELDWORK("merge", "split/a.png"));
    assert_same_folders();

    test_job video = TEST_WORDS(NOISE, "48x32", "--frames", "0:20", "-o", "@a.mp4");
    run_whole(video);
    stop_and_resume(video, NULL, "split/.a.mp4.resume", "0002.png", "0009.png", SIGKILL);
    assert_same_folders();

    test_job volume = TEST_WORDS("bake", "trio.csv", "--size", "128", "--raw", "-o", "@a.nrrd");
    run_whole(volume);
    stop_and_resume(volume, NULL, "split/.a.nrrd.resume", "0000.part", "0001.part", SIGKILL);
    assert_same_folders();

    test_job biome = TEST_WORDS("place", "grass.lua", "-o", "@a.ply");
    run_whole(biome);
    stop_and_resume(biome, NULL, "split/.a.ply.resume", "0001.part", "0003.part", SIGKILL);
    assert_same_folders();
}

static void a_frame_is_made_again_when_its_own_file_changes(void **state) {
    (void)state;
    test_write("drops.lua", "return function(time)\n"
                            "  return blobs{ points = read_points('drops_##.csv') } end");
    const char *const inputs[] = {"drops_##.csv", "drops.lua"};
    for (int i = 0; i < 2; i++) {
        test_job job =
            TEST_WORDS("render", inputs[i], "--size", "16x16", "--pass", "depth", "--camera",
                       "0,0,5,0,0,0", "--frames", "0:4", "-o", "@##.exr", "--stats", "s.json");
        run_whole(job);
        // Where files have no extended attributes, only such a run leaves its receipts.
        assert_int_equal(test_finish(start_job(job, "whole", TEST_WORDS("--resume"))).status, 0);
        test_write("drops_02.csv",
                   i ? "x,y,z\n0,0,0\n1,0,0\n1,1,1\n" : "x,y,z\n0,0,0\n1,0,0\n1,1,0\n");
        assert_int_equal(test_finish(start_job(job, "whole", TEST_WORDS("--resume"))).status, 0);
        assert_contains(test_read(test_path("s.json"), NULL), "\"frames_kept\": 3");
        assert_int_equal(test_finish(start_job(job, "split", NULL)).status, 0);
        test_run_ok(TEST_WORDS("rm", "-rf", "whole/.##.exr.resume"));
        assert_same_folders();
    }
}

static void a_simulation_is_split_only_with_a_cache(void **state) {
    (void)state;
#define SPARKS "render", ASSET("particles/fountain.lua"), "--size", "24x24", "--pass", "depth"
    assert_refused(&(test_command){FIELDWORK(SPARKS, "-o", "a.exr", "--shard", "0/2")}, 2,
                   "each step of a simulation needs the one before");
    assert_shards_join(2, "##.exr",
                       TEST_WORDS(SPARKS, "--frames", "2:5", "--cache", "cache", "-o", "@##.exr"));
}

static void skip_unless(bool possible, const char *reason) {
    if (!possible) {
        print_message("skipped: %s", reason);
        skip();
    }
}

/** It runs in `split`, with a short shot of its own. */
static void the_manuals_line_for_gnu_parallel_works(void **state) {
    (void)state;
    skip_unless(test_run(&(test_command){TEST_WORDS("sh", "-c", "command -v parallel")}).status ==
                    0,
                "there is no GNU parallel; tools/test --long installs it\n");
    const char *line = strstr(test_read(FW_SOURCE_DIR "/docs/farms.md", NULL), "\nparallel ");
    assert_non_null(line);
    char script[1024];
    snprintf(script, sizeof script,
             "PATH=%.*s:$PATH; cd split; cp ../shot.lua .; %.*s && rm shot.lua",
             (int)(strrchr(FW_PROGRAM, '/') - (const char *)FW_PROGRAM), FW_PROGRAM,
             (int)strcspn(line + 1, "\n"), line + 1);
    run_whole(
        TEST_WORDS("render", "shot.lua", "--size", "96x54", "--frames", "0:12", "-o", "@shot.mp4"));
    test_outcome outcome = test_run(&(test_command){TEST_WORDS("bash", "-c", script),
                                                    TEST_WORDS("PARALLEL_HOME", test_path(""))});
    assert_that(outcome.status == 0, "%s", outcome.err);
    assert_same_folders();
}

static void slurm_finishes_a_job_whose_tasks_are_killed_and_requeued(void **state) {
    (void)state;
#define SHOT NOISE, "64x48", "--frames", "0:24"
    test_outcome outcome =
        test_run(&(test_command){TEST_WORDS(FW_SOURCE_DIR "/tests/app/one_node_slurm.sh",
                                            FW_SOURCE_DIR "/tests/app/slurm_mishaps.sh",
                                            FW_SOURCE_DIR "/examples/farm/slurm.sh", SHOT),
                                 TEST_WORDS("FIELDWORK", FW_PROGRAM)});
    skip_unless(outcome.status != CANNOT_RUN, outcome.err);
    assert_that(outcome.status == 0, "%s%s", outcome.out, outcome.err);
    assert_contains(outcome.out, "0021.png: shard 0/3 has not finished this part");
    assert_contains(outcome.out, "run shard 0 again");
    test_run_ok(FIELDWORK(SHOT, "-o", "single.mp4"));
    test_run_ok(TEST_WORDS("cmp", "single.mp4", "farm.mp4"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lit_pictures_join),
        cmocka_unit_test(a_shaders_passes_join),
        cmocka_unit_test(frames_and_videos_join),
        cmocka_unit_test(bakes_and_biomes_join),
        cmocka_unit_test(a_large_biomes_tiles_join),
        cmocka_unit_test(stopped_jobs_resume_to_the_same_bytes),
        cmocka_unit_test(a_frame_is_made_again_when_its_own_file_changes),
        cmocka_unit_test(a_simulation_is_split_only_with_a_cache),
        cmocka_unit_test(the_manuals_line_for_gnu_parallel_works),
        cmocka_unit_test(slurm_finishes_a_job_whose_tasks_are_killed_and_requeued),
    };
    return cmocka_run_group_tests(tests, write_scenes, NULL);
}
