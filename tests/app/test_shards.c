/** --shard, --resume and `merge`, through the program. long_farms.c has the jobs that take time. */
#include "app/shards.h"

#include <unistd.h>

#define TETRAHEDRON "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n"
#define BATCH "bake", "a.obj", "b.obj", "c.obj", "--size", "8", "-o", "@{name}.npy"

static int write_scenes(void **state) {
    test_write("a.obj", "v 0 0 1\n" TETRAHEDRON);
    test_write("b.obj", "v 0 0 2\n" TETRAHEDRON);
    test_write("c.obj", "v 0 0 3\n" TETRAHEDRON);
    test_write("wood.lua",
               "local land = terrain{ size = 100, height = 10, samples = 21 }\n"
               "return biome{ land, ground = '#0000ff',\n"
               "  species{ 'fir', priority = 1, radius = 6, raise = 1, publish = 'shade',\n"
               "    sizes = { { 5, variants = 'low' }, { 15, variants = { 'tall', 'wide' } } } },\n"
               "  species{ 'fern', viability = land:mask('published', { name = 'shade' }) } }");
    return write_inputs(state);
}

static void a_volumes_slabs_join_with_their_sidecar(void **state) {
    (void)state;
    assert_shards_join(3, "a.ktx2",
                       TEST_WORDS("bake", "a.obj", "--size", "90", "--bounds", "0,0,0,1,1,1",
                                  "--half", "--target", "unreal", "-o", "@a.ktx2"));
}

static void a_biomes_table_and_layers_join(void **state) {
    (void)state;
    test_job job = TEST_WORDS("place", "wood.lua", "-o", "@wood.csv", "--layers", "@layers");
    assert_shards_join(3, "wood.csv", job);
    test_run_ok(TEST_WORDS("rm", "-r", "split/wood.csv", "split/layers"));
    assert_int_equal(test_finish(start_job(job, "split", TEST_WORDS("--resume"))).status, 0);
    assert_same_folders();
}

static void assert_keeps(test_job job, const char *const *more, const char *count) {
    assert_int_equal(test_finish(start_job(job, "split", more)).status, 0);
    const char *stats = test_read(test_path("s.json"), NULL);
    if (count) {
        assert_contains(stats, count);
    } else {
        assert_null(strstr(stats, "parts_kept"));
    }
}

static void a_batch_is_checked_and_keeps_only_what_is_still_right(void **state) {
    (void)state;
    test_job job = TEST_WORDS(BATCH, "--stats", "s.json");
    run_whole(job);
    run_shard(job, 0, 2);
    assert_int_not_equal(access(test_path("split/b.npy"), F_OK), 0);
    run_shard(job, 1, 2);
    damage("split/c.npy.json");
    test_outcome refused = test_run(&(test_command){FIELDWORK("merge", "split/{name}.npy")});
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "split/c.npy: shard 0/2 made this part, but it is damaged");
    assert_keeps(job, TEST_WORDS("--shard", "0/2", "--resume", "--seed", "0"), "\"parts_kept\": 1");
    test_run_ok(FIELDWORK("merge", "split/{name}.npy"));
    assert_same_folders();

    assert_keeps(job, TEST_WORDS("--resume", "--half"), NULL);
    test_write("b.obj", "v 0 0 4\n" TETRAHEDRON);
    assert_keeps(job, TEST_WORDS("--resume", "--half"), "\"parts_kept\": 2");
    assert_keeps(job, TEST_WORDS("--resume", "--half", "--include", "whole"), NULL);
}

static void a_shaders_bands_join_with_their_derivatives(void **state) {
    (void)state;
    test_write("waves.glsl", "void mainImage(out vec4 o, in vec2 p) { float v = sin(p.x * p.y);"
                             " o = vec4(v, fwidth(v), p.y / iResolution.y, 0.5); }");
    assert_shards_join(
        2, "a.png",
        TEST_WORDS("render", "waves.glsl", "--size", "9x21", "--alpha", "-o", "@a.png"));
}

static void assert_misused(const char *const *words, const char *message) {
    assert_refused(&(test_command){.words = words}, 2, message);
}

static void what_cannot_be_split_says_why(void **state) {
    (void)state;
    test_write("trail.glsl", "void mainImage(out vec4 o, in vec2 p) {"
                             " if (p.x > iTime) discard; o = vec4(1); }");
    assert_misused(FIELDWORK("render", "trail.glsl", "-o", "a.png", "--shard", "0/2"),
                   "it has feedback");
    assert_misused(FIELDWORK("sim", "wood.lua", "-o", "a.csv", "--shard", "0/2"),
                   "each step of a simulation needs the one before");
    assert_misused(FIELDWORK("render", "-", "-o", "a.png", "--shard", "0/2"), "from a pipe");
    assert_misused(FIELDWORK("render", "ball.csv", "-o", "a.png", "--shard", "2/2"), "give I/N");
    assert_misused(FIELDWORK("merge"), "the output is not named");
    assert_refused(&(test_command){FIELDWORK("merge", "none.png")}, 1, "no shard has left parts");
}

static void a_named_folder_loses_only_the_jobs_own_files(void **state) {
    (void)state;
#define PAIR "bake", "a.obj", "b.obj", "--size", "8", "-o", "pair_{name}.npy", "--parts", "mixed"
    test_run_ok(FIELDWORK(PAIR, "--shard", "0/2"));
    test_run_ok(FIELDWORK(PAIR, "--shard", "1/2"));
    test_write("mixed/shop.receipt", "milk");
    test_run_ok(FIELDWORK("bake", "c.obj", "--size", "8", "-o", "other.npy", "--resume", "--parts",
                          "mixed"));
    assert_misused(FIELDWORK("merge", "mixed", "-o", "renamed_{name}.npy"),
                   "the shards wrote pair_{name}.npy themselves");
    test_run_ok(FIELDWORK("merge", "mixed", "-o", "pair_{name}.npy"));
    assert_string_equal(test_run(&(test_command){TEST_WORDS("ls", "-A", "mixed")}).out,
                        "shop.receipt\n");
}

static void a_merge_spares_the_shards_input(void **state) {
    (void)state;
    test_run_ok(FIELDWORK("bake", "a.obj", "--size", "8", "-o", "fine.npy"));
    test_run_ok(FIELDWORK("bake", "fine.npy", "--size", "7", "--raw", "-o", "coarse.npy", "--shard",
                          "0/1"));
    assert_misused(FIELDWORK("merge", "coarse.npy.parts", "-o", "./fine.npy"),
                   "also the shards' input");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_volumes_slabs_join_with_their_sidecar),
        cmocka_unit_test(a_biomes_table_and_layers_join),
        cmocka_unit_test(a_batch_is_checked_and_keeps_only_what_is_still_right),
        cmocka_unit_test(a_shaders_bands_join_with_their_derivatives),
        cmocka_unit_test(what_cannot_be_split_says_why),
        cmocka_unit_test(a_named_folder_loses_only_the_jobs_own_files),
        cmocka_unit_test(a_merge_spares_the_shards_input),
    };
    return cmocka_run_group_tests(tests, write_scenes, NULL);
}
