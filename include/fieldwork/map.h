/** Where a heightmap lies on the Earth. */
#ifndef FIELDWORK_MAP_H
#define FIELDWORK_MAP_H

#include "fieldwork/data.h"

enum {
    FW_MAX_GEO_KEYS = 64,
    FW_MAX_GEO_TEXT = 4096,
};

/** Zero is no place. */
typedef struct fw_map_place {
    bool known;
    /** The sample at (column, row) has the map coordinate x[0] * column + x[1] * row + x[2], and
     *  likewise y, in the map's own unit. */
    double x[3], y[3];
    double degrees_per_unit; /**< Zero unless x and y are longitude and latitude. */
    int epsg;                /**< The code of the coordinate system, or zero. */

    /** A GeoTIFF's whole description of the system, to be written out again. */
    struct {
        uint16_t keys[FW_MAX_GEO_KEYS][4];
        double numbers[FW_MAX_GEO_KEYS];
        char text[FW_MAX_GEO_TEXT];
        int key_count, number_count;
    } geotiff;

    double metres_per_unit; /**< Of x and y, unless they are angles. Zero is 1. */
    /** What one of the file's units of height has become in the heightmap. Zero is 1. */
    double metres_per_height;
} fw_map_place;

/** Never NULL. */
FW_API const fw_map_place *fw_heightmap_place(const fw_heightmap *heightmap);
FW_API void fw_heightmap_set_place(fw_heightmap *heightmap, const fw_map_place *place);

/** A heightmap of zeros with the size, cells and place of another. */
FW_API fw_heightmap *fw_heightmap_create_like(const fw_heightmap *heightmap, fw_error *error);

/** From a column and a row, which need not be whole, to the map's x and y; and back. */
FW_API void fw_map_from_sample(const fw_map_place *place, double point[2]);
FW_API void fw_map_to_sample(const fw_map_place *place, double point[2]);

/** Metres in a degree of longitude and in one of latitude, on the WGS 84 ellipsoid. */
FW_API void fw_map_degree_metres(double latitude, double metres[2]);

#endif
