/** Between a map's coordinates and longitude and latitude. */
#ifndef FW_IO_PROJECTION_H
#define FW_IO_PROJECTION_H

#include "fieldwork/map.h"

enum {
    /** Longitude and latitude. */
    FW_EPSG_WGS84 = 4326,
    FW_EPSG_WEB_MERCATOR = 3857,
};

/** Metres or radians in the unit of an EPSG system. Zero if PROJ is absent, or does not know it. */
double fw_projection_unit(int epsg);

/** Whether the map's system is known well enough for the functions below. */
bool fw_projection_is_known(const fw_map_place *place);

/** Turns the map's x and y into longitude and latitude, in degrees. */
bool fw_projection_to_degrees(const fw_map_place *place, double (*points)[2], size_t count,
                              fw_error *error);

/** Turns points of the system `epsg` into the map's. Zero is longitude and latitude. A point that
 *  the map's projection cannot reach becomes infinite. */
bool fw_projection_to_map(const fw_map_place *place, int epsg, double (*points)[2], size_t count,
                          fw_error *error);

#endif
