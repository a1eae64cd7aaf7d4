/** Biomes, through the commands. */
#include "app/program.h"

#include <stdio.h>
#include <unistd.h>

#define LAND "local land = terrain{ size = 100, height = 10, samples = 21 }\n"
#define WOOD                                                                                       \
    LAND "local shade = land:mask('published', { name = 'shade' })\n"                              \
         "return scene{ biome{ land, ground = '#0000ff',\n"                                        \
         "  species{ 'fir', shape = 'conifer', priority = 1, radius = 6, raise = 1, publish = "    \
         "'shade', colour = '#ff0000',\n"                                                          \
         "    viability = land:mask('x'):ramp(0, 100), sizes = { { 15, variants = 'fir.obj' } } "  \
         "},\n"                                                                                    \
         "  species{ 'fern', shape = 'conifer', viability = shade, colour = '#ff0000' } } }"
#define RUN(...) test_run(&(test_command){FIELDWORK(__VA_ARGS__)})
#define RUN_OK(...) test_run_ok(FIELDWORK(__VA_ARGS__))

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

static void shards_add_up_to_the_whole(void **state) {
    (void)state;
    test_write("wood.lua", WOOD);
    test_outcome whole = RUN_OK("place", "wood.lua", "-o", "-");
    assert_contains(whole.out, "x,y,z,qx,qy,qz,qw,species,asset,scale,radius,age,");
    assert_contains(whole.err, "fern: ");
    size_t rows = 0;
    for (int i = 0; i < 3; i++) {
        const char *part =
            RUN_OK("place", "wood.lua", "-o", "-", "--shard", TEST_WORDS("0/3", "1/3", "2/3")[i])
                .out;
        for (const char *line = strchr(part, '\n'); line[1];
             line = strchr(line + 1, '\n'), rows++) {
            char row[512];
            snprintf(row, sizeof row, "%.*s", (int)strcspn(line + 1, "\n") + 2, line);
            assert_contains(whole.out, row);
        }
    }
    assert_true(rows > 100);
    assert_int_equal(rows + 1, count_lines(whole.out));
    assert_string_not_equal(whole.out, RUN_OK("place", "wood.lua", "-o", "-", "--seed", "1").out);
}

static void layers_meshes_and_viabilities_are_written(void **state) {
    (void)state;
    test_write("wood.lua", WOOD);
    test_write("fir.obj", "v 0 0 0\nv 1 0 0\nv 0 15.25 0\nf 1 2 3\n");
    RUN_OK("place", "wood.lua", "-o", "wood.usda", "--layers", ".");
    assert_contains(test_read(test_path("wood.usda"), NULL), "15.25");
    assert_contains(test_read(test_path("height.json"), NULL), "\"black\": 0,\n  \"white\": 12\n");
    fw_image *heights = read_image("height.tif");
    const uint8_t *raw = (const uint8_t *)test_read(test_path("height.r16"), NULL);
    RUN_OK("terrain", "wood.lua", "--mask", "fir", "-o", "fir.tif");
    RUN_OK("terrain", "wood.lua", "--mask", "fern", "-o", "fern.tif");
    fw_image *fir = read_image("fir.tif");
    fw_image *fern = read_image("fern.tif");
    fw_image *shade = read_image("published_shade.tif");
    for (size_t i = 0; i < (size_t)21 * 21; i++) {
        assert_near((raw[2 * i] + 256 * raw[2 * i + 1]) * 12.0 / 65535, heights->pixels[i], 1e-4);
        assert_near(fir->pixels[i], (double)(i % 21) / 20, 1e-6);
        assert_near(fern->pixels[i], shade->pixels[i], 0);
    }
    fw_image_destroy(heights);
    fw_image_destroy(fir);
    fw_image_destroy(fern);
    fw_image_destroy(shade);

    test_write("again.lua", "return biome{ heightmap{ file = 'height.tif' }, species{ 'a' } }");
    assert_contains(RUN("place", "again.lua", "-o", "a.csv", "--layers", ".").err, "also an input");
}

static void layers_get_their_folders_and_spare_the_table(void **state) {
    (void)state;
    test_write("wood.lua", WOOD);
    test_write("fir.obj", "v 0 0 0\nv 1 0 0\nv 0 15.25 0\nf 1 2 3\n");
    RUN_OK("place", "wood.lua", "-o", "out/west/wood.gltf", "--layers", "out/west/");
    assert_contains(test_read(test_path("out/west/wood.gltf"), NULL), "\"max\":[1,15.25,0]");
    assert_contains(
        RUN("place", "wood.lua", "-o", "out/west/height.json", "--layers", "out/west").err,
        "also another output");
    assert_contains(test_read(test_path("out/west/height.json"), NULL), "\"white\"");

    test_write("fir.obj", "f 1 2 3\n");
    assert_int_equal(RUN("place", "wood.lua", "-o", "no.glb", "--layers", "out/new/er").status, 1);
    assert_int_not_equal(access(test_path("out/new"), F_OK), 0);
}

static void gdal_finds_a_tiles_colours_in_their_place(void **state) {
    (void)state;
    test_write("map.asc", "ncols 4\nnrows 3\nxllcorner 1000\nyllcorner 5000\ncellsize 10\n"
                          "1 2 3 4\n1 2 3 4\n1 2 3 4\n");
    test_write("map.lua", "return biome{ heightmap{ file = 'map.asc' }, layer_detail = 2 }");
    RUN_OK("place", "map.lua", "-o", "-", "--layers", "map", "--region", "10,10,30,20");
    for (int i = 0; i < 2; i++) {
        const char *about =
            test_run_ok(TEST_WORDS("gdalinfo", i ? "map/height.tif" : "map/ground.png")).out;
        assert_contains(about, "Upper Left  (    1010.000,    5020.000)");
        assert_contains(about, "Lower Right (    1040.000,    5000.000)");
    }
}

static void masks_past_the_limits_are_refused_unread(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"for i = 1, 900 do m = m:blur(1) end return m", "GiB of grids"},
        {"local all = {} for i = 1, 200 do all[i] = species{ 's' .. i, viability = "
         "{ m:blur(i), m:blur(i), m:blur(i), m:blur(i) } } end return biome{ land, all }",
         "GiB of grids"},
        {"local function f(n) return n == 0 and m:abs() or f(n - 1) + f(n - 1) end return f(16)",
         "over 100000 parts"},
        {"for i = 1, 900 do m = m + land:mask('slope') end print(m:at(0, 0))", "0.0\n"},
    };
    test_write("plain.r16", "");
    assert_int_equal(truncate(test_path("plain.r16"), (off_t)1280 * 1280 * 2), 0);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[512];
        snprintf(
            text, sizeof text,
            "local land = heightmap{ file = 'plain.r16', height = 1 } local m = land:mask('x') %s",
            cases[i][0]);
        test_write("big.lua", text);
        assert_contains(RUN("terrain", "big.lua", "-o", "big.tif").err, cases[i][1]);
    }
}

static void infinities_spoil_no_blur_and_no_levels(void **state) {
    (void)state;
    test_write("log.lua",
               LAND "local x = land:mask('x')\n"
                    "assert(math.abs((x:above(1):log10() + 7):blur(10):at(10, 50) - 7) < 1e-4)\n"
                    "return (x * 10):max(100 * x:above(1)):log10()");
    assert_contains(RUN_OK("terrain", "log.lua", "-o", "log.png").err,
                    "black is 2 and white is 3;");
}

static void separate_roads_are_not_joined(void **state) {
    (void)state;
    test_write("roads.csv", "x,y,z,part\n0,0,0,a\n0,0,90,a\n90,0,0,b\n90,0,90,b\n");
    test_write("roads.lua", LAND
               "local t = points{ position = {{0,0,0}, {0,0,90}, {90,0,0}, {90,0,90}},\n"
               "  road = {'a', 'a', 'b', 'b'} }\n"
               "local function gap(from) return land:mask('line', from):distance():at(45, 45) end\n"
               "print(gap(t), gap('roads.csv'), gap((t:partition('road'))))\n"
               "return land:mask('x')");
    assert_contains(RUN_OK("terrain", "roads.lua", "-o", "roads.tif").err, "-3.0\t42.0\t42.0");
}

/** How many pixels in each half of a picture from above are more red than blue. */
static void count_warm(const char *script, const char *setting, int counts[2]) {
    RUN_OK("render", script, "-o", "a.png", "--size", "48x48", "--samples", "1", "--camera",
           "50,300,51,50,0,50", "--fov", "17", "-D", setting);
    fw_image *image = read_image("a.png");
    counts[0] = counts[1] = 0;
    for (size_t i = 0; i < (size_t)48 * 48; i++) {
        const float *pixel = image->pixels + i * (size_t)image->channels;
        counts[i % 48 >= 24] += pixel[0] > pixel[2];
    }
    fw_image_destroy(image);
}

static void plants_and_overlays_are_drawn(void **state) {
    (void)state;
    test_write("wood.lua", WOOD);
    test_write("mask.lua", LAND "return land:mask('x'):ramp(0, 100)");
    int counts[2];
    int bare_mask[2];
    count_warm("wood.lua", "plants=hidden", counts);
    assert_int_equal(counts[0] + counts[1], 0);
    count_warm("wood.lua", "plants=shown", counts);
    assert_that(counts[1] > 100 && counts[1] > counts[0], "%d and %d", counts[0], counts[1]);
    count_warm("wood.lua", "overlay=fir", counts);
    count_warm("mask.lua", "exposure=0", bare_mask);
    assert_true(counts[0] == 0 && counts[1] > 300);
    assert_memory_equal(counts, bare_mask, sizeof counts);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"species{ 'a',\n radiu = 1 }", "bad.lua:3: species: "},
        {"species{ 'a', radius = -1 }", "radius"},
        {"species{ 'a', radius = 0/0 }", "radius"},
        {"species{ radius = 1 }", "name"},
        {"species{ 'a', viability = 0.5 }", "viability is a number; give a mask"},
        {"species{ 'a', exclude = sphere{} }", "footprint"},
        {"species{ 'a', sizes = { 5, 2 } }", "from the smallest up"},
        {"species{ 'a', age = { 5, ramp = {{1, 0}, {0, 1}} } }", "bad stop"},
        {"species{ 'a', publish = '../up' }", "will name a file"},
        {"biome{ species{ 'a' } }", "no terrain"},
        {"biome{ land, species{ 'a' }, species{ 'a' } }", "two species"},
        {"biome{ land, species{ 'a', radius = 1e-4 } }", "past the limit"},
        {"biome{ land, species{ 'a', publish = 'shade' }, species{ 'b', viability = "
         "land:mask('published', { name = 'shade' }) } }",
         "priority below 0"},
        {"biome{ land, species{ 'a', publish = 'shade', viability = land:mask('published', { name "
         "= 'shad' }) } }",
         "did you mean \"shade\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[512];
        snprintf(text, sizeof text, LAND "return %s", cases[i][0]);
        test_write("bad.lua", text);
        test_outcome outcome = RUN("place", "bad.lua", "-o", "-");
        assert_contains(outcome.err, cases[i][1]);
        assert_true(outcome.status != 0 && count_lines(outcome.err) == 1);
        assert_null(strstr(outcome.err + 1, "bad.lua"));
    }
}

static void the_examples_place_every_species_on_another_terrain(void **state) {
    (void)state;
    test_write("land.lua",
               "return terrain{ size = 500, height = 90, samples = 65, spacing = 500 }");
    RUN_OK("terrain", "land.lua", "--mask", "altitude", "-o", "land.tif");
    static const char *const examples[] = {FW_SOURCE_DIR "/assets/biomes/mountain.lua",
                                           FW_SOURCE_DIR "/assets/biomes/valley.lua",
                                           FW_SOURCE_DIR "/assets/biomes/desert.lua"};
    for (size_t i = 0; i < 3; i++) {
        double rows[2];
        for (int dense = 0; dense < 2; dense++) {
            test_outcome outcome =
                RUN_OK("place", examples[i], "-o", "-", "-D", "heightmap=land.tif", "-D", "cell=8",
                       "-D", dense ? "density=3" : "density=1");
            assert_that(!dense || !strstr(outcome.err, ": 0 placed"), "%s", outcome.err);
            rows[dense] = (double)count_lines(outcome.out);
        }
        assert_near(rows[1] / rows[0], 3, 0.4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_add_up_to_the_whole),
        cmocka_unit_test(layers_meshes_and_viabilities_are_written),
        cmocka_unit_test(layers_get_their_folders_and_spare_the_table),
        cmocka_unit_test(gdal_finds_a_tiles_colours_in_their_place),
        cmocka_unit_test(masks_past_the_limits_are_refused_unread),
        cmocka_unit_test(infinities_spoil_no_blur_and_no_levels),
        cmocka_unit_test(separate_roads_are_not_joined),
        cmocka_unit_test(plants_and_overlays_are_drawn),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(the_examples_place_every_species_on_another_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
