/** What the tests of images and heightmaps share. Names are those of scratch files. */
#ifndef FW_TESTS_RASTER_CHECK_H
#define FW_TESTS_RASTER_CHECK_H

#include "fieldwork/io.h"
#include "support/testing.h"

/** Runs a program that has to succeed. Spaces separate its arguments. */
void test_tool(const char *format, ...) FW_PRINTF(1);

/** Copies a file to the scratch folder, and returns its name, which is the end of `path`. A link
 *  would let a later write reach the original. */
const char *test_copy(const char *path);

/** Seeded pixels, uniform from `low` to `high`. */
fw_image *test_noise(int width, int height, int channels, double low, double high);

/** Writes the samples with an ENVI header, which GDAL reads and none of our code touches. */
void test_write_for_gdal(const char *name, const fw_image *image);

/** The samples as GDAL reads them, with each pixel's channels together. There must be `count`.
 *  `options` are gdal_translate's. They last until exit. */
const double *test_gdal_samples(const char *name, const char *options, size_t count);

/** Reads a file that must be readable. The caller destroys the result. */
fw_image *read_image(const char *name);

/** Asserts that reading a heightmap fails as bad input, with `part` in the message. */
void test_heightmap_fails(const char *name, const char *part);

#endif
