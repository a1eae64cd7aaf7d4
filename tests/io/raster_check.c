#include "io/raster_check.h"

#include "base/memory.h"
#include "data/image.h"
#include "support/process.h"

#include <stdio.h>

void test_tool(const char *format, ...) {
    char line[8192];
    va_list args;
    va_start(args, format);
    int length = vsnprintf(line, sizeof line, format, args);
    va_end(args);
    assert_in_range(length, 1, sizeof line - 1);
    const char *words[sizeof line / 2 + 1];
    char *rest = NULL;
    size_t count = 0;
    for (char *start = line; (words[count] = strtok_r(start, " ", &rest)); start = NULL) {
        count++;
    }
    test_run_ok(words);
}

const char *test_copy(const char *path) {
    const char *name = strrchr(path, '/') + 1;
    size_t size;
    const char *bytes = test_read(path, &size);
    test_write_bytes(name, bytes, size);
    return name;
}

fw_image *test_noise(int width, int height, int channels, double low, double high) {
    fw_error error;
    fw_image *image = fw_image_create(width, height, channels, &error);
    assert_ok(image, error);
    uint64_t seed = (uint64_t)channels;
    for (size_t i = 0; i < fw_image_pixel_count(image) * (size_t)channels; i++) {
        image->pixels[i] = (float)test_random(&seed, low, high);
    }
    return image;
}

void test_write_for_gdal(const char *name, const fw_image *image) {
    char header_name[256];
    char header[256];
    snprintf(header_name, sizeof header_name, "%s.hdr", name);
    snprintf(header, sizeof header,
             "ENVI\nsamples = %d\nlines = %d\nbands = %d\ndata type = 4\ninterleave = bip\n"
             "byte order = %d\n",
             image->width, image->height, image->channels, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    test_write(header_name, header);
    test_write_bytes(name, image->pixels,
                     fw_image_pixel_count(image) * (size_t)image->channels * sizeof(float));
}

const double *test_gdal_samples(const char *name, const char *options, size_t count) {
    test_tool("gdal_translate -q -of ENVI -ot Float64 -co INTERLEAVE=BIP %s %s by_gdal.bin",
              options, name);
    size_t size;
    const void *samples = test_read(test_path("by_gdal.bin"), &size);
    assert_int_equal(size, count * sizeof(double));
    return samples;
}

fw_image *read_image(const char *name) {
    fw_error error;
    fw_image *image = fw_image_read(test_path(name), &error);
    assert_ok(image, error);
    return image;
}

void test_heightmap_fails(const char *name, const char *part) {
    fw_error error;
    assert_that(!fw_heightmap_read(test_path(name), NULL, &error),
                "%s was read, but should fail with \"%s\"", name, part);
    assert_contains(error.message, name);
    assert_contains(error.message, part);
    assert_int_equal(error.status, FW_ERROR_INPUT);
}
