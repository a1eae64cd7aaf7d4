/** What the users of coordinates share. */
#ifndef FW_POINTS_COORDINATES_H
#define FW_POINTS_COORDINATES_H

#include "fieldwork/coordinates.h"

/** The columns of east, north and up. On a map the last may be FW_NO_COLUMN. */
bool fw_coordinates_find_columns(const fw_table *table, fw_coordinates coordinates,
                                 size_t columns[3], fw_error *error);

/** The angle from the map's east, anticlockwise, to the scene's x. */
double fw_coordinates_turn(fw_coordinates coordinates);

/** For formats that are always in metres with Y up: the table as (east, up, south) of the map's
 *  origin. The caller destroys the result. */
fw_table *fw_table_to_map_origin(const fw_table *table, fw_coordinates to, fw_error *error);

#endif
