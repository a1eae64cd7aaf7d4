/** The program's bakes of images, alone and in batches. */
#include "app/program.h"
#include "bake/signed_reference.h"
#include "data/image.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIGNED(...) FIELDWORK("bake", "--mode", "signed", __VA_ARGS__)

/** Prints the greatest difference between a mask's bake and SciPy's transforms, and
 *  saves the mask as unlike a baked array as it can. */
static const char scipy_script[] =
    "import numpy as np\n"
    "from scipy.ndimage import distance_transform_edt as edt\n"
    "inside = np.fromfile('big.mask', 'f4').reshape(300, 500) > 0.5\n"
    "expected = np.where(inside, 0.5 - edt(inside), edt(~inside) - 0.5)\n"
    "print(abs(np.load('big.npy') - expected).max())\n"
    "np.save('turned.npy', np.asfortranarray(inside, '>f8'))\n";

/** A baked image, decoded as its sidecar says. */
static fw_image *read_decoded(const char *name, const char *expected_type) {
    char sidecar[64];
    snprintf(sidecar, sizeof sidecar, "%s.json", name);
    json_t *json = json_load_file(test_path(sidecar), 0, NULL);
    const char *type = "";
    int size[2] = {0};
    double scale = 0;
    double offset = 0;
    assert_int_equal(json_unpack(json, "{s[ii] s{ss sF sF}}", "size", &size[0], &size[1], "decode",
                                 "type", &type, "scale", &scale, "offset", &offset),
                     0);
    assert_string_equal(type, expected_type);
    scale *= strcmp(type, "uint16") == 0 ? 65535 : strcmp(type, "uint8") == 0 ? 255 : 1;
    json_decref(json);
    fw_image *image = read_image(name);
    assert_true(image->width == size[0] && image->height == size[1] && image->channels == 1);
    for (size_t i = 0; i < fw_image_pixel_count(image); i++) {
        image->pixels[i] = (float)(image->pixels[i] * scale + offset);
    }
    return image;
}

static void a_signed_texture_agrees_with_scipy(void **state) {
    (void)state;
    fw_image *mask = random_mask(500, 300, 0.0002, 1);
    for (int i = 0; i < 500 * 300; i++) {
        bool swap = disc_distance((double[]){310, 140, 120}, i % 500, floor(i / 500.0)) < 0;
        mask->pixels[i] = swap ? 1 - mask->pixels[i] : mask->pixels[i];
    }
    write_mask("big.png", mask);
    test_run_ok(SIGNED("big.png", "-o", "big.npy"));
    fw_image *field = read_decoded("big.npy", "float32");
    test_write_bytes("big.mask", mask->pixels, sizeof(float[300][500]));
    const char *printed = test_run_ok(TEST_WORDS("/usr/bin/python3", "-c", scipy_script)).out;
    double worst = NAN;
    assert_true(fw_number_parse(printed, strcspn(printed, "\n"), &worst));
    assert_near(worst, 0, 2e-5);
    test_run_ok(SIGNED("turned.npy", "-o", "big.tif"));
    fw_image *again = read_decoded("big.tif", "float32");
    assert_memory_equal(again->pixels, field->pixels, sizeof(float[300][500]));
    assert_contains(test_run_ok(FIELDWORK("info", "turned.npy")).out, "a heightmap of 499 by 299");
    fw_image_destroy(again);
    fw_image_destroy(field);
    fw_image_destroy(mask);
}

static void a_png_holds_the_range_and_its_sidecar_decodes_it(void **state) {
    (void)state;
    fw_image *mask = random_mask(50, 40, 0.002, 2);
    write_mask("dots.png", mask);
    assert_string_equal(test_run_ok(SIGNED("dots.png", "-o", "16.png")).err,
                        "dots.png: the shape is taken from its brightness\n");
    test_run_ok(
        SIGNED("dots.png", "-o", "8.png", "--bits", "8", "--range", "4", "--invert", "--wrap"));
    fw_image *stored = read_image("16.png");
    fw_image *fine = read_decoded("16.png", "uint16");
    fw_image *coarse = read_decoded("8.png", "uint8");
    for (int i = 0; i < 50 * 40; i++) {
        double d = fmin(signed_by_brute_force(mask, i % 50, i / 50, false), 16);
        assert_near(stored->pixels[i], 0.5 - d / 32, 0.51 / 65535);
        assert_near(fine->pixels[i], d, 17.0 / 65535);
        assert_near(coarse->pixels[i], -fmin(signed_by_brute_force(mask, i % 50, i / 50, true), 4),
                    4.01 / 255);
    }
    fw_image_destroy(stored);
    fw_image_destroy(fine);
    fw_image_destroy(coarse);
    fw_image_destroy(mask);
}

static void threshold_size_and_padding_reach_the_bake_and_notes_name_the_file(void **state) {
    (void)state;
    test_run_ok(
        SIGNED("ramp.png", "-o", "r.exr", "--threshold", "0.3", "--size", "22", "--padding", "2"));
    fw_image *field = read_decoded("r.exr", "float32");
    assert_true(field->width == 22 && field->height == 14);
    assert_near(pixel_at(field, 3, 7, 0), 2 * (2.4 - 0.25), 0.02);
    fw_image_destroy(field);
    assert_contains(test_run_ok(SIGNED("ramp.png", "-o", "r.exr", "--threshold", "1")).err,
                    "ramp.png: it has no edge");
    write_mask("ink.png", &(fw_image){3, 3, 1, (float[]){1, 1, 1, 1, 0, 1, 1, 1, 1}});
    assert_contains(test_run_ok(SIGNED("ink.png", "-o", "r.exr")).err, "add --invert");
    assert_null(
        strstr(test_run_ok(SIGNED("ink.png", "-o", "r.exr", "--invert")).err, "add --invert"));
}

static void assert_misused(const char *const *words, const char *message) {
    assert_refused(&(test_command){.words = words}, 2, message);
}

static void an_option_of_another_mode_is_refused(void **state) {
    (void)state;
    assert_misused(FIELDWORK("bake", "ramp.png", "-o", "x.exr", "--invert"), "give --mode signed");
    assert_misused(SIGNED("ramp.png", "-o", "x.exr", "--ratio", "1"), "give --mode relief");
    assert_misused(SIGNED("ramp.png", "-o", "x.exr", "-D", "cell=2"), "a mask has no parameters");
    assert_misused(SIGNED("ball.csv", "-o", "x.exr"), "not an image");
    assert_misused(SIGNED("absent.png", "-o", "x.exr", "--size", "8", "--padding", "4"),
                   "leaves nothing");
}

static void a_relief_png_keeps_distances_past_one(void **state) {
    (void)state;
    test_write("gap.asc", "ncols 6\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
                          "NODATA_value -9\n0 5 -9 -9 -9 -9\n");
    assert_contains(
        test_run_ok(FIELDWORK("bake", "gap.asc", "--ratio", "0.25", "-o", "gap.png")).err,
        "white stands for 2.66666");
    fw_image *relief = read_decoded("gap.png", "uint16");
    for (int x = 0; x < 6; x++) {
        assert_near(relief->pixels[x], abs(x - 1) / 1.5, 3e-5);
    }
    fw_image_destroy(relief);
}

static void only_a_picture_guesses_the_cell_of_a_map_tile(void **state) {
    (void)state;
    // A Terrarium tile that rises and falls by 30 m a sample, along both axes.
    float pixels[16][16][3] = {0};
    for (int i = 0; i < 256; i++) {
        pixels[i / 16][i % 16][0] = 128.0F / 255;
        pixels[i / 16][i % 16][1] = (float)((i / 16 + i) % 2) * 30 / 255;
    }
    write_mask("tile.png", &(fw_image){16, 16, 3, &pixels[0][0][0]});
#define TILE "tile.png", "-D", "encoding=terrarium"
#define PICTURE "render", TILE, "--size", "9x9", "--pass", "depth", "-o"
    assert_contains(test_run_ok(FIELDWORK(PICTURE, "guessed.exr")).err, "taken as 100 m, a guess");
    assert_string_equal(test_run_ok(FIELDWORK(PICTURE, "given.exr", "-D", "cell=100")).err, "");
    fw_image *guessed = read_image("guessed.exr");
    fw_image *given = read_image("given.exr");
    assert_true(isfinite(pixel_at(given, 4, 4, 0)));
    assert_memory_equal(guessed->pixels, given->pixels, sizeof(float[9][9]));
    fw_image_destroy(guessed);
    fw_image_destroy(given);
    assert_contains(test_run_ok(FIELDWORK("query", TILE, "--points", "ball.csv", "-o", "-")).err,
                    "taken as 1 m;");
}

static void one_bad_file_does_not_stop_a_batch(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path("set"), 0700), 0);
    fw_image *masks[] = {random_mask(9, 9, 0.3, 3), random_mask(7, 12, 0.3, 4)};
    write_mask("set/one.v2.png", masks[0]);
    write_mask("t##o {name}.tif", masks[1]);
    test_write("broken.png", "no picture");
    test_outcome outcome = test_run(
        &(test_command){.words = SIGNED("set/one.v2.png", "broken.png", "absent.png", "notes.docx",
                                        "t##o {name}.tif", "-o", "{folder}/{name}_df.exr",
                                        "--stats", "batch.json")});
    assert_int_equal(outcome.status, 1);
    assert_contains(test_read(test_path("batch.json"), NULL), "\"failed_inputs\": 3");
    const char *lines[] = {"set/one.v2.png: the shape",    "\nbroken.png: it is not a PNG",
                           "\nabsent.png: cannot read",    "\nnotes.docx: its extension",
                           "\nt##o {name}.tif: the shape", "\n3 of 5 inputs failed"};
    for (size_t i = 0; i < 6; i++) {
        assert_contains(outcome.err, lines[i]);
        outcome.err = strstr(outcome.err, lines[i]);
    }
    assert_false(test_exists(test_path("broken_df.exr")) ||
                 test_exists(test_path("broken_df.exr.json")) || test_has_temporary_file());
    const char *outputs[] = {"set/one.v2_df.exr", "t##o {name}_df.exr"};
    for (int i = 0; i < 2; i++) {
        fw_image *field = read_decoded(outputs[i], "float32");
        assert_near(pixel_at(field, 3, 4, 0), signed_by_brute_force(masks[i], 3, 4, false), 1e-6);
        fw_image_destroy(field);
        fw_image_destroy(masks[i]);
    }
    test_run_ok(FIELDWORK("bake", "ramp.png", "set/one.v2.png", "-o", "set/{name}.tif"));
    assert_true(test_exists(test_path("set/ramp.tif.json")) &&
                test_exists(test_path("set/one.v2.tif")));
}

static void a_batch_whose_files_clash_is_refused_before_any_work(void **state) {
    (void)state;
    assert_int_equal(symlink(".", test_path("here")), 0);
    test_write("a.png", "first");
    test_write("a_df.png", "second");
    assert_misused(SIGNED("ramp.png", "a.png", "-o", "all.exr"),
                   "both \"ramp.png\" and \"a.png\" would write it");
    assert_misused(SIGNED("ramp.png", "a.png", "a.tif", "-o", "{name}.exr"), "a.exr: both");
    assert_misused(SIGNED("ramp.png", "here/ramp.png", "-o", "{folder}/{name}.exr"), "both");
    assert_misused(SIGNED("ramp.png", "a.png", "a_df.png", "-o", "here/{name}_df.png"),
                   "a_df.png: it is also an input");
    assert_misused(SIGNED("ramp.png", "a.png", "-o", "{name}.bmp"), ".exr");
    assert_misused(SIGNED("ramp.png", "-o", "{nmae}.exr"), "{name}");
    assert_misused(SIGNED("ramp.png", "a.png", "-o", "{name}.exr", "--stats", "a.png"),
                   "also an input");
    assert_misused(SIGNED("ramp.png", "a.png", "-o", "{name}.exr", "--stats", "a.exr.json"),
                   "also another output");
    assert_false(test_exists(test_path("ramp.exr")) || test_exists(test_path("ramp_df.png")) ||
                 test_exists(test_path("all.exr")));
}

/** The first input is a pipe, which stalls the batch for long enough to have an estimate. */
static void a_terminal_is_shown_the_count_and_the_time_left(void **state) {
    (void)state;
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    int terminal = open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(terminal >= 0 && mkfifo(test_path("slow.png"), 0600) == 0);
    size_t size = 0;
    const char *png = test_read(test_path("ramp.png"), &size);
    test_process baking = test_start(
        &(test_command){SIGNED("slow.png", "ramp.png", "-o", "{name}.exr"), .errors = terminal});
    int feed = open(test_path("slow.png"), O_WRONLY);
    usleep(600000);
    assert_true(write(feed, png, size) == (ssize_t)size);
    close(feed);
    assert_int_equal(test_finish(baking).status, 0);
    close(terminal);
    char printed[2048] = "";
    size_t length = 0;
    for (ssize_t got; (got = read(master, printed + length, sizeof printed - 1 - length)) > 0;) {
        length += (size_t)got;
    }
    close(master);
    assert_contains(printed, "2/2 Reading... 50%, 0:");
    assert_contains(printed, " left\r ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signed_texture_agrees_with_scipy),
        cmocka_unit_test(a_png_holds_the_range_and_its_sidecar_decodes_it),
        cmocka_unit_test(threshold_size_and_padding_reach_the_bake_and_notes_name_the_file),
        cmocka_unit_test(an_option_of_another_mode_is_refused),
        cmocka_unit_test(a_relief_png_keeps_distances_past_one),
        cmocka_unit_test(only_a_picture_guesses_the_cell_of_a_map_tile),
        cmocka_unit_test(one_bad_file_does_not_stop_a_batch),
        cmocka_unit_test(a_batch_whose_files_clash_is_refused_before_any_work),
        cmocka_unit_test(a_terminal_is_shown_the_count_and_the_time_left),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
