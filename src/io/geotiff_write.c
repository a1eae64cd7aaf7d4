#include "io/geotiff.h"

#include "io/geotiff_tags.h"
#include "io/projection.h"

#include <string.h>

static bool declare_tags(TIFF *tiff) {
    static char name[] = "GeoTIFF";
    static const struct {
        ttag_t tag;
        TIFFDataType type;
    } tags[] = {{TAG_PIXEL_SCALE, TIFF_DOUBLE},    {TAG_TIE_POINTS, TIFF_DOUBLE},
                {TAG_TRANSFORMATION, TIFF_DOUBLE}, {TAG_KEYS, TIFF_SHORT},
                {TAG_KEY_DOUBLES, TIFF_DOUBLE},    {TAG_KEY_TEXT, TIFF_ASCII},
                {TAG_GDAL_METADATA, TIFF_ASCII},   {TAG_GDAL_NO_DATA, TIFF_ASCII}};
    TIFFFieldInfo fields[FW_COUNT_OF(tags)];
    for (size_t i = 0; i < FW_COUNT_OF(tags); i++) {
        fields[i] = (TIFFFieldInfo){tags[i].tag,
                                    TIFF_VARIABLE,
                                    TIFF_VARIABLE,
                                    tags[i].type,
                                    FIELD_CUSTOM,
                                    true,
                                    tags[i].type != TIFF_ASCII,
                                    name};
    }
    return TIFFMergeFieldInfo(tiff, fields, FW_COUNT_OF(fields)) == 0;
}

/** Returns where in a pixel, from its corner, the keys put its sample. */
static double write_keys(TIFF *tiff, const fw_map_place *place) {
    uint16_t keys[1 + FW_MAX_GEO_KEYS][4] = {
        {1, 1, 0, (uint16_t)place->geotiff.key_count},
        {KEY_MODEL_TYPE, 0, 1, MODEL_GEOGRAPHIC},
        {KEY_RASTER_TYPE, 0, 1, RASTER_PIXEL_IS_AREA},
        {KEY_GEOGRAPHIC_SYSTEM, 0, 1, FW_EPSG_WGS84},
    };
    memcpy(keys + 1, place->geotiff.keys, (size_t)place->geotiff.key_count * sizeof *keys);
    if (keys[0][3] == 0 && place->degrees_per_unit == 1) {
        keys[0][3] = 3;
    }
    if (keys[0][3] > 0) {
        TIFFSetField(tiff, TAG_KEYS, 4 * (1 + keys[0][3]), keys);
    }
    if (place->geotiff.number_count > 0) {
        TIFFSetField(tiff, TAG_KEY_DOUBLES, place->geotiff.number_count, place->geotiff.numbers);
    }
    if (place->geotiff.text[0]) {
        TIFFSetField(tiff, TAG_KEY_TEXT, place->geotiff.text);
    }
    for (int i = 1; i <= keys[0][3]; i++) {
        if (keys[i][0] == KEY_RASTER_TYPE && keys[i][3] == RASTER_PIXEL_IS_POINT) {
            return 0;
        }
    }
    return 0.5;
}

bool fw_geotiff_write_tags(TIFF *tiff, const fw_map_place *place, const char *unit) {
    if (!declare_tags(tiff)) {
        return false;
    }
    TIFFSetField(tiff, TAG_GDAL_NO_DATA, "nan");
    if (unit) {
        char metadata[256];
        snprintf(metadata, sizeof metadata,
                 "<GDALMetadata><Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">%.40s</Item>"
                 "</GDALMetadata>",
                 unit);
        TIFFSetField(tiff, TAG_GDAL_METADATA, metadata);
    }
    if (!place->known) {
        return true;
    }
    double within = write_keys(tiff, place);
    double origin[2] = {-within, -within};
    fw_map_from_sample(place, origin);
    const double *x = place->x;
    const double *y = place->y;
    if (x[1] != 0 || y[0] != 0) {
        const double matrix[16] = {x[0], x[1], 0, origin[0], y[0], y[1], 0, origin[1], [15] = 1};
        return TIFFSetField(tiff, TAG_TRANSFORMATION, 16, matrix);
    }
    const double scale[3] = {x[0], -y[1]};
    const double tie[6] = {[3] = origin[0], origin[1]};
    return TIFFSetField(tiff, TAG_PIXEL_SCALE, 3, scale) &&
           TIFFSetField(tiff, TAG_TIE_POINTS, 6, tie);
}
