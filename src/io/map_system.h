/** A map's coordinate system, as text describes it. */
#ifndef FW_IO_MAP_SYSTEM_H
#define FW_IO_MAP_SYSTEM_H

#include "io/raster.h"

/** Zero is unstated. */
typedef struct fw_map_system {
    bool geographic;
    double unit; /**< In metres, or in degrees. */
    double height_metres;
    int epsg;
    const char *wkt;
    /** For a GeoTIFF, the code of degrees on the datum that keywords name. Negative if unknown. */
    int datum_code;
} fw_map_system;

/** Reads well-known text of either version, or ArcInfo's keywords. It borrows `text`. */
fw_map_system fw_map_system_read(const char *text);

/** Puts a place in a system that has a unit, with the keys that say so in a GeoTIFF. */
void fw_map_system_apply(const fw_map_system *system, fw_map_place *place);

/** Metres in the unit of height whose name starts `text`, such as "ft". Zero if it is none. */
double fw_height_unit_metres(const char *text);

#endif
