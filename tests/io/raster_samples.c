#include "io/raster_samples.h"

#include "io/raster_check.h"

#define MAP "-a_srs EPSG:2263 -a_ullr 1000 2000 1054 1985 -a_nodata 7 -a_scale 0.5"
#define SMALL_TILES "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16"

const char *const *test_raster_samples(void) {
    static const char *const names[] = {"grey.png",  "rgba.png",    "palette.png", "strips.tif",
                                        "tiles.tif", "planes.tif",  "bits.tif",    "ycbcr.tif",
                                        "lines.exr", "tiles.exr",   "piz.exr",     "dwa.exr",
                                        "grid.asc",  "N44W072.hgt", "square.r16",  NULL};
    fw_image *noise = test_noise(18, 5, 4, 0, 255);
    test_write_for_gdal("noise", noise);
    test_write_bytes("N44W072.hgt", noise->pixels, sizeof(int16_t[7][7]));
    test_write_bytes("square.r16", noise->pixels, sizeof(int16_t[7][7]));
    fw_image_destroy(noise);
    test_tool("gdal_translate -q -b 1 -ot UInt16 noise grey.png");
    test_tool("gdal_translate -q -ot Byte noise rgba.png");
    test_tool("convert rgba.png -colors 9 -interlace PNG PNG8:palette.png");
    test_tool("gdal_translate -q -b 1 -ot Int16 -co COMPRESS=LZW -co BLOCKYSIZE=2 " MAP
              " noise strips.tif");
    test_tool("gdal_translate -q -b 1 -co COMPRESS=DEFLATE -co PREDICTOR=3 -co BIGTIFF=YES "
              "-a_srs EPSG:4326 -a_ullr 8 47 8.1 46.9 " SMALL_TILES " noise tiles.tif");
    test_tool("gdal_translate -q -co INTERLEAVE=BAND -co ENDIANNESS=BIG rgba.png planes.tif");
    test_tool("gdal_translate -q -b 1 -ot UInt16 -co NBITS=11 noise bits.tif");
    test_tool("gdal_translate -q -b 1 -b 2 -b 3 -co COMPRESS=JPEG -co PHOTOMETRIC=YCBCR rgba.png "
              "ycbcr.tif");
    test_tool("gdal_translate -q -b 1 -ot Int16 -of AAIGrid " MAP " noise grid.asc");
    test_tool("oiiotool --nosoftwareattrib rgba.png -d half --compression none -o lines.exr "
              "--compression piz -o piz.exr --compression dwaa -o dwa.exr "
              "--ch R --compression zip -d float --tile 16 16 -o tiles.exr");
    return names;
}
