/** Radiance pictures, beside ImageMagick's, and damaged ones. */
#include "fieldwork/io.h"
#include "support/process.h"
#include "support/testing.h"

#define HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n"
#define WRITE(text) test_write_bytes("a.hdr", text, sizeof(text) - 1)

static void what_imagemagick_packs_reads_back_within_a_mantissa(void **state) {
    (void)state;
    fw_error error;
    fw_image *image = fw_image_create(300, 7, 3, &error);
    assert_ok(image, error);
    uint64_t seed = 1;
    for (size_t at = 0; at < (size_t)300 * 7; at++) {
        double scale = exp2(test_random(&seed, -6, 0));
        for (size_t part = 0; part < 3; part++) {
            image->pixels[3 * at + part] = at % 300 > 100
                                               ? image->pixels[3 * at + part - 3]
                                               : (float)(scale * test_random(&seed, 0.5, 1));
        }
    }
    assert_ok(
        fw_image_write(image, test_path("a.png"), &(fw_image_write_params){.png_bits = 16}, &error),
        error);
    test_run_ok(TEST_WORDS("convert", "a.png", "-set", "colorspace", "RGB", "b.hdr"));
    fw_image *read = fw_image_read(test_path("b.hdr"), &error);
    assert_ok(read, error);
    assert_true(read->width == 300 && read->height == 7 && read->channels == 3);
    for (size_t at = 0; at < (size_t)300 * 7 * 3; at++) {
        assert_near(read->pixels[at] / image->pixels[at], 1, 0.02);
    }
    size_t size = 0;
    const char *bytes = test_read(test_path("b.hdr"), &size);
    for (size_t cut = 1; cut < size; cut += 37) {
        assert_null(fw_image_read(test_write_bytes("cut.hdr", bytes, cut), &error));
        assert_contains(error.message, "cut.hdr: ");
    }
    fw_image_destroy(read);
    fw_image_destroy(image);
}

static void plain_rows_old_runs_exposure_and_flips_are_read(void **state) {
    (void)state;
    fw_error error;
    fw_image *image = fw_image_read(WRITE(HEADER "EXPOSURE= 2\r\n\r\n+Y 2 -X 3\n"
                                                 "\x80\x40\x20\x81\1\1\1\2"
                                                 "\x80\0\0\x83\0\0\0\0\0\0\0\0"),
                                    &error);
    assert_ok(image, error);
    static const float expected[] = {0,    0,     0,      0,    0,     0,      2,    0,     0,
                                     0.5F, 0.25F, 0.125F, 0.5F, 0.25F, 0.125F, 0.5F, 0.25F, 0.125F};
    assert_memory_equal(image->pixels, expected, sizeof expected);
    fw_image_destroy(image);
}

static void other_files_are_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"ENVI\nsamples = 4\n", "#?RADIANCE"},
        {"#?RGBE\nFORMAT=16-bit\n\n-Y 1 +X 1\nabcd", "its format is"},
        {HEADER "\n+X 1 -X 1\nabcd", "-Y ROWS +X COLUMNS"},
        {HEADER "\n-Y 30000 +X 30000\nabcd", "too short"},
        {HEADER "\n-Y 1 +X 2\nabcd\1\1\1\7", "does not unpack"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fw_error error;
        assert_null(fw_image_read(test_write("a.hdr", cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void columns_narrow_packed_rows_and_colour_corrections_are_read(void **state) {
    (void)state;
    fw_error error;
    fw_image *image = fw_image_read(WRITE(HEADER "COLORCORR=1 2 4\nCOLORCORR= 2 1 1\n\n-X 2 -Y 2\n"
                                                 "\2\2\0\2\2\x80\xc0\x82\x80\x82\x80\x82\x89"
                                                 "\x80\0\0\x88\0\0\x80\x88"),
                                    &error);
    assert_ok(image, error);
    static const float expected[] = {64, 0, 0, 128, 128, 64, 0, 0, 32, 192, 128, 64};
    assert_memory_equal(image->pixels, expected, sizeof expected);
    fw_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_imagemagick_packs_reads_back_within_a_mantissa),
        cmocka_unit_test(plain_rows_old_runs_exposure_and_flips_are_read),
        cmocka_unit_test(other_files_are_refused_with_the_cause),
        cmocka_unit_test(columns_narrow_packed_rows_and_colour_corrections_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
