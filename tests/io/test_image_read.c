#include "base/memory.h"
#include "base/text.h"
#include "data/image.h"
#include "io/raster_check.h"

#include <glob.h>
#include <stdio.h>

enum {
    /** No multiple of a tile, a strip or a byte. */
    WIDTH = 37,
    HEIGHT = 21,
    PIXELS = WIDTH * HEIGHT,
};

static void write_noise(int channels, double low, double high) {
    fw_image *noise = test_noise(WIDTH, HEIGHT, channels, low, high);
    test_write_for_gdal("noise", noise);
    fw_image_destroy(noise);
}

/** The twin is a float TIFF, whose reader is itself checked against GDAL. */
static void assert_same_as_twin(const char *name) {
    char twin_name[256];
    snprintf(twin_name, sizeof twin_name, "%s.tif", name);
    fw_image *image = read_image(name);
    fw_image *twin = read_image(twin_name);
    assert_that(image->width == twin->width && image->height == twin->height &&
                    image->channels == twin->channels,
                "%s has %d by %d by %d samples, not %d by %d by %d", name, image->width,
                image->height, image->channels, twin->width, twin->height, twin->channels);
    for (size_t i = 0; i < fw_image_pixel_count(image) * (size_t)image->channels; i++) {
        assert_that(fabsf(image->pixels[i] - twin->pixels[i]) <= 2e-7F,
                    "%s: sample %zu is %.9g, not %.9g", name, i, image->pixels[i], twin->pixels[i]);
    }
    fw_image_destroy(twin);
    fw_image_destroy(image);
}

static void assert_read_as_openimageio_does(const char *const *names, size_t count) {
    fw_text line = {0};
    for (size_t i = 0; i < count; i++) {
        fw_text_printf(&line, " %s --origin +0+0 -o %s.tif", names[i], names[i]);
    }
    test_tool("oiiotool --no-autopremult --scanline -d float%s", fw_text_string(&line));
    fw_text_clear(&line);
    for (size_t i = 0; i < count; i++) {
        assert_same_as_twin(names[i]);
    }
}

static void tiff_layouts_and_types_are_read_as_gdal_reads_them(void **state) {
    (void)state;
    static const struct {
        int channels;
        double black, white;
        const char *options;
    } cases[] = {
        {1, 0, 1, ""},
        {2, 0, 1, "-co ALPHA=YES"},
        {3, 0, 1, "-co PHOTOMETRIC=RGB -co COMPRESS=ZSTD"},
        {4, 0, 1, "-co PHOTOMETRIC=RGB -co ALPHA=YES -co INTERLEAVE=BAND -co BLOCKYSIZE=4"},
        {1, 0, 1, "-co NBITS=16"},
        {1, 0, 1, "-co COMPRESS=DEFLATE -co PREDICTOR=3 -co BIGTIFF=YES"},
        {1, 0, 1, "-co COMPRESS=LERC"},
        {1, 0, 1, "-ot Float64 -co ENDIANNESS=BIG"},
        {1, 0, 1, "-ot Byte -co NBITS=1 -co COMPRESS=CCITTFAX4"},
        {1, 0, 15, "-ot Byte -co NBITS=4"},
        {1, 255, 0, "-ot Byte -co PHOTOMETRIC=MINISWHITE -co COMPRESS=PACKBITS"},
        {3, 0, 255, "-ot Byte -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16"},
        {4, 0, 255, "-ot Byte -co TILED=YES -co INTERLEAVE=BAND"},
        {3, 0, 4095, "-ot UInt16 -co NBITS=12 -co PHOTOMETRIC=RGB"},
        {1, 0, 65535, "-ot UInt16 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG"},
        {1, -32768, 32767, "-ot Int16 -co COMPRESS=LZMA"},
        {1, 0, 1048575, "-ot UInt32 -co NBITS=20"},
        {1, 0, UINT32_MAX, "-ot UInt32"},
        {1, INT32_MIN, INT32_MAX, "-ot Int32 -co ENDIANNESS=BIG"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        double black = cases[i].black;
        double white = cases[i].white;
        size_t count = PIXELS * (size_t)cases[i].channels;
        write_noise(cases[i].channels, black, white);
        test_tool("gdal_translate -q %s noise a.tif", cases[i].options);
        const double *expected = test_gdal_samples("a.tif", "", count);
        fw_image *image = read_image("a.tif");
        assert_int_equal(image->width, WIDTH);
        assert_int_equal(fw_image_pixel_count(image) * (size_t)image->channels, count);
        for (size_t j = 0; j < count; j++) {
            assert_that(image->pixels[j] == (float)((expected[j] - black) / (white - black)),
                        "%s: sample %zu is %.9g, for GDAL's %.9g", cases[i].options, j,
                        image->pixels[j], expected[j]);
        }
        fw_image_destroy(image);
    }
}

static void a_tiff_is_turned_the_way_that_it_says(void **state) {
    (void)state;
    const char *const corners[] = {"TopLeft", "TopRight", "BottomRight", "BottomLeft"};
    write_noise(3, 0, 255);
    test_tool("gdal_translate -q -ot Byte noise a.png");
    test_tool("convert a.png -colors 50 PNG8:a.png");
    for (size_t i = 0; i < 2 * FW_COUNT_OF(corners); i++) {
        test_tool("convert a.png %s -orient %s a.tif", i % 2 ? "-type Palette" : "-type TrueColor",
                  corners[i / 2]);
        test_tool("convert a.tif -auto-orient -type %s a.tif.tif",
                  i % 2 ? "TrueColorAlpha" : "TrueColor");
        assert_same_as_twin("a.tif");
    }
    test_tool("convert a.png -orient RightTop a.tif");
    test_heightmap_fails("a.tif", "stored on its side");
}

static void exr_layouts_and_compressions_are_read_as_openimageio_reads_them(void **state) {
    (void)state;
    const char *const names[] = {"none.exr",  "rle.exr",   "zip.exr",   "pxr24.exr",
                                 "piz.exr",   "b44.exr",   "dwaa.exr",  "moved.exr",
                                 "tiled.exr", "layer.exr", "depth.exr", "parts.exr"};
    write_noise(4, -2, 3);
    test_tool("gdal_translate -q -co PHOTOMETRIC=RGB -co ALPHA=PREMULTIPLIED noise a.tif");
    test_tool("oiiotool a.tif --compression none -o none.exr --compression rle -o rle.exr "
              "--compression pxr24 -o pxr24.exr -d half --compression piz -o piz.exr "
              "--compression b44 -o b44.exr --compression dwaa -o dwaa.exr "
              "--compression zip -o zip.exr --origin +5+9 -o moved.exr "
              "a.tif --chnames main.R,main.G,main.B,main.A -o layer.exr "
              "a.tif a.tif --flip --siappend -o:all=1 parts.exr "
              "a.tif --ch Z=G -o depth.exr a.tif --ch Y=R,A --tile 16 16 -o tiled.exr");
    assert_read_as_openimageio_does(names, FW_COUNT_OF(names));
}

static void pngsuite_is_read_as_openimageio_reads_it(void **state) {
    (void)state;
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/[!x]*.png", test_data("pngsuite"));
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    const char *names[256];
    assert_in_range(found.gl_pathc, 15, FW_COUNT_OF(names));
    for (size_t i = 0; i < found.gl_pathc; i++) {
        names[i] = test_copy(found.gl_pathv[i]);
    }
    assert_read_as_openimageio_does(names, found.gl_pathc);
    globfree(&found);
}

static void jpeg_files_are_read_as_openimageio_reads_them_and_cut_ones_refused(void **state) {
    (void)state;
    write_noise(3, 0, 255);
    test_tool("gdal_translate -q -ot Byte noise colour.jpg");
    test_tool("gdal_translate -q -ot Byte -b 1 noise grey.jpg");
    test_tool("gdal_translate -q -ot Byte -co PROGRESSIVE=ON noise progressive.jpg");
    const char *const names[] = {"colour.jpg", "grey.jpg", "progressive.jpg"};
    assert_read_as_openimageio_does(names, FW_COUNT_OF(names));
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        size_t size = 0;
        const char *bytes = test_read(test_path(names[i]), &size);
        test_write_bytes("cut.jpeg", bytes, size - 40);
        test_heightmap_fails("cut.jpeg", "cut off or damaged");
    }
}

static void a_file_of_another_format_is_named_as_that(void **state) {
    (void)state;
    const char *const cases[][2] = {{"a.png", "not a PNG file"},
                                    {"a.tiff", "not a TIFF file"},
                                    {"a.EXR", "not an EXR file"},
                                    {"a.asc", "lacks a valid ncols"},
                                    {"a.webp", "use one of .png .tif .tiff .exr .jpg"},
                                    {"a.jpg", "it is not a JPEG file"}};
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_write(cases[i][0], "<html>Not found</html>\n");
        test_heightmap_fails(cases[i][0], cases[i][1]);
    }
}

static void an_exr_attribute_cannot_claim_more_than_the_file_holds(void **state) {
    (void)state;
    const char bytes[] = "v/1\1\2\0\0\0owner\0string\0\0\0\0\x70short";
    test_write_bytes("a.exr", bytes, sizeof bytes);
    test_heightmap_fails("a.exr", "it ends within its header");
}

static void an_image_past_the_limit_is_refused_from_its_header(void **state) {
    (void)state;
    test_tool("gdal_create -q -outsize 40000 40000 -co SPARSE_OK=YES -co TILED=YES big.tif");
    test_heightmap_fails("big.tif", "40000 by 40000, past the limit");
    test_write("big.asc", "ncols 2000000\nnrows 1\ncellsize 1\n1 2 3\n");
    test_heightmap_fails("big.asc", "2000000 by 1, past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiff_layouts_and_types_are_read_as_gdal_reads_them),
        cmocka_unit_test(a_tiff_is_turned_the_way_that_it_says),
        cmocka_unit_test(exr_layouts_and_compressions_are_read_as_openimageio_reads_them),
        cmocka_unit_test(pngsuite_is_read_as_openimageio_reads_it),
        cmocka_unit_test(a_file_of_another_format_is_named_as_that),
        cmocka_unit_test(jpeg_files_are_read_as_openimageio_reads_them_and_cut_ones_refused),
        cmocka_unit_test(an_exr_attribute_cannot_claim_more_than_the_file_holds),
        cmocka_unit_test(an_image_past_the_limit_is_refused_from_its_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
