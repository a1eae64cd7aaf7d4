#include "base/colour.h"
#include "base/memory.h"
#include "data/image.h"
#include "fieldwork/frames.h"
#include "io/raster_check.h"
#include "support/process.h"

#include <signal.h>
#include <sys/resource.h>

static size_t sample_count(const fw_image *image) {
    return fw_image_pixel_count(image) * (size_t)image->channels;
}

static void write_image(const fw_image *image, const char *name, fw_image_write_params params) {
    fw_error error;
    assert_ok(fw_image_write(image, test_path(name), &params, &error), error);
}

/** Large enough for several strips of a TIFF and, in 16-bit RGBA, several chunks of a PNG. */
static fw_image *awkward_image(int channels) {
    const float odd[] = {NAN, INFINITY, -INFINITY, 1e-40F, 3e38F, 0, 1};
    fw_image *image = test_noise(channels == 4 ? 701 : 33, 211, channels, -0.1, 1.1);
    memcpy(image->pixels, odd, sizeof odd);
    return image;
}

static void assert_gdal_reads_the_floats(const char *name, const fw_image *image) {
    const double *read = test_gdal_samples(name, "", sample_count(image));
    for (size_t i = 0; i < sample_count(image); i++) {
        assert_that(read[i] == image->pixels[i] || (isnan(read[i]) && isnan(image->pixels[i])),
                    "%s: sample %zu is %.9g, not %.9g", name, i, read[i], image->pixels[i]);
    }
}

static void tiff_and_exr_give_other_readers_every_float_exactly(void **state) {
    (void)state;
    const char *const channel_lists[] = {"list: Y\n", "list: Y, A\n", "list: R, G, B\n",
                                         "list: R, G, B, A\n"};
    for (int channels = 1; channels <= 4; channels++) {
        fw_image *image = awkward_image(channels);
        write_image(image, "a.tif", (fw_image_write_params){.colour = true});
        assert_gdal_reads_the_floats("a.tif", image);
        write_image(image, "a.exr", (fw_image_write_params){.colour = true});
        const char *const *words = TEST_WORDS("oiiotool", "--info", "-v", "a.exr", "-o", "b.tif");
        assert_contains(test_run_ok(words).out, channel_lists[channels - 1]);
        assert_gdal_reads_the_floats("b.tif", image);
        fw_image_destroy(image);
    }
}

/** IEC 61966-2-1. */
static double srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static void assert_png_has_the_nearest_codes(const fw_image *image, fw_image_write_params params) {
    write_image(image, "a.png", params);
    const double *codes = test_gdal_samples("a.png", "", sample_count(image));
    double white = params.png_bits == 16 ? UINT16_MAX : UINT8_MAX;
    for (size_t i = 0; i < sample_count(image); i++) {
        bool alpha = image->channels % 2 == 0 && (i + 1) % (size_t)image->channels == 0;
        double value = fmin(fmax(image->pixels[i], 0), 1);
        value = params.colour && !alpha ? srgb(value) : value;
        assert_near(codes[i], value * white, 0.5 + 1e-6 * white);
    }
}

static void png_holds_the_nearest_code_and_only_colour_is_srgb(void **state) {
    (void)state;
    for (int channels = 1; channels <= 4; channels++) {
        fw_image *image = awkward_image(channels);
        for (int kind = 0; kind < 4; kind++) {
            assert_png_has_the_nearest_codes(
                image, (fw_image_write_params){.png_bits = kind / 2 * 16, .colour = kind % 2});
        }
        fw_image_destroy(image);
    }
}

static void a_full_disk_leaves_the_earlier_file(void **state) {
    (void)state;
    const char *const names[] = {"kept.png", "kept.tif", "kept.exr"};
    fw_image *image = test_noise(100, 100, 3, 0, 1);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        const char *path = test_write(names[i], "earlier");
        fw_error error;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, usual.rlim_max});
        bool written = fw_image_write(image, path, NULL, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(written);
        assert_contains(error.message, names[i]);
        assert_string_equal(test_read(path, NULL), "earlier");
        assert_false(test_has_temporary_file());
    }
    fw_image_destroy(image);
}

typedef struct banded {
    const fw_image *whole;
    int rows;
    fw_image band;
} banded;

static const fw_image *next_band(void *user, int y, fw_error *error) {
    (void)error;
    banded *bands = user;
    const fw_image *whole = bands->whole;
    bands->band = (fw_image){whole->width, FW_MIN(bands->rows, whole->height - y), whole->channels,
                             fw_image_at(whole, 0, y)};
    return &bands->band;
}

static const char *write_in_bands(const fw_image *image, int rows, const char *threads,
                                  size_t *size) {
    banded source = {image, rows, {0}};
    const fw_image_bands bands = {image->width, image->height, image->channels,
                                  next_band,    &source,       .encoding = {.png_bits = 16}};
    fw_error error;
    setenv("FIELDWORK_THREADS", threads, 1);
    assert_ok(fw_image_write_bands(&bands, test_path("bands.png"), &error), error);
    unsetenv("FIELDWORK_THREADS");
    return test_read(test_path("bands.png"), size);
}

/** It has more strips than are held at once, and the reader is libpng. */
static void a_png_of_any_bands_and_threads_has_the_same_bytes(void **state) {
    (void)state;
    fw_error error;
    fw_image *image = fw_image_create(701, 811, 4, &error);
    assert_ok(image, error);
    uint64_t seed = 1;
    for (size_t i = 0; i < sample_count(image); i++) {
        image->pixels[i] =
            (float)(i % 97 ? i % 1000 : (size_t)test_random(&seed, 0, 65535)) / 65535;
    }
    size_t sizes[2];
    const char *one = write_in_bands(image, 810, "1", &sizes[0]);
    const char *other = write_in_bands(image, 33, "5", &sizes[1]);
    assert_int_equal(sizes[0], sizes[1]);
    assert_true(memcmp(one, other, sizes[0]) == 0);
    fw_image *read = fw_image_read(test_path("bands.png"), &error);
    assert_ok(read, error);
    for (size_t i = 0; i < sample_count(image); i++) {
        assert_near(read->pixels[i], image->pixels[i], 1e-7);
    }
    fw_image_destroy(read);
    fw_image_destroy(image);
}

static const fw_image *same_row(void *user, int y, fw_error *error) {
    (void)y, (void)error;
    return user;
}

/** Each eighth column is a whole level. */
static void dither_keeps_each_mean_and_each_whole_level(void **state) {
    (void)state;
    enum {
        COLUMNS = 8 * 255 + 1,
        ROWS = 100
    };
    fw_error error;
    fw_image *row = fw_image_create(COLUMNS, 1, 2, &error);
    for (size_t x = 0; x < COLUMNS; x++) {
        row->pixels[2 * x] = (float)fw_linear_from_srgb((double)x / (COLUMNS - 1));
        row->pixels[2 * x + 1] = 100.4F / 255;
    }
    const fw_image_bands bands = {COLUMNS,          ROWS,          2, same_row, row,
                                  {.colour = true}, .dither = true};
    assert_ok(fw_image_write_bands(&bands, test_path("ramp.png"), &error), error);
    fw_image *read = fw_image_read(test_path("ramp.png"), &error);
    for (size_t x = 0; x < COLUMNS; x++) {
        double sum = 0;
        for (size_t y = 0; y < ROWS; y++) {
            const float *pixel = read->pixels + 2 * (y * COLUMNS + x);
            assert_near(255.0 * pixel[0], (double)x / 8, x % 8 ? 0.88 : 1e-4);
            assert_near(255.0 * pixel[1], 100, 1e-4);
            sum += 255.0 * pixel[0];
        }
        assert_near(sum / ROWS, (double)x / 8, 0.05);
    }
    fw_image_destroy(read);
    fw_image_destroy(row);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiff_and_exr_give_other_readers_every_float_exactly),
        cmocka_unit_test(png_holds_the_nearest_code_and_only_colour_is_srgb),
        cmocka_unit_test(a_png_of_any_bands_and_threads_has_the_same_bytes),
        cmocka_unit_test(a_full_disk_leaves_the_earlier_file),
        cmocka_unit_test(dither_keeps_each_mean_and_each_whole_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
