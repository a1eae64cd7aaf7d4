/** Tables of points in other coordinates than the scene's: with z up, or on a map. */
#ifndef FIELDWORK_COORDINATES_H
#define FIELDWORK_COORDINATES_H

#include "fieldwork/query.h"

typedef enum fw_coordinates_kind {
    FW_COORDINATES_SCENE, /**< x is east, y up and z south, in metres. */
    FW_COORDINATES_Z_UP,  /**< The scene's (x, -z, y). */
    /** The numbers of a heightmap's file: x is east and y north in the map's unit, and z is the
     *  height in its own. */
    FW_COORDINATES_MAP,
    FW_COORDINATES_DEGREES, /**< The same, but x is the longitude and y the latitude. */
} fw_coordinates_kind;

/** In the order of fw_coordinates_kind, then NULL. */
FW_API_DATA const char *const fw_coordinates_names[];

/** In all but the scene's, vectors and rotations have x east, y north and z up. Lengths, such as a
 *  radius or a distance, stay in metres. Zero is the scene's. */
typedef struct fw_coordinates {
    fw_coordinates_kind kind;
    const fw_heightmap *map; /**< For the last two kinds: one that has a place. Borrowed. */
} fw_coordinates;

/** What the names of the columns say: the map's for `easting` and `northing`, degrees for `lon` and
 *  `lat`, and the scene's for any table that has an `x`. */
FW_API fw_coordinates_kind fw_table_coordinates(const fw_table *table);

/** These convert what fw_table_to_target() does. A table on a map may lack heights, which are then
 *  zero. The caller destroys the result. */
FW_API fw_table *fw_table_to_scene(const fw_table *table, fw_coordinates from, fw_error *error);
FW_API fw_table *fw_table_from_scene(const fw_table *table, fw_coordinates to, fw_error *error);

/** Converts positions in place. One that a projection cannot reach becomes infinite. */
FW_API bool fw_positions_to_scene(double (*positions)[3], size_t count, fw_coordinates from,
                                  fw_error *error);
FW_API bool fw_positions_from_scene(double (*positions)[3], size_t count, fw_coordinates to,
                                    fw_error *error);

/** As fw_query(), with the points and the answers in `coordinates`. A number that no move changes
 *  keeps every digit. For a drop the points need no heights: a miss then gets NaN. */
FW_API fw_table *fw_query_in(fw_gpu *gpu, const fw_field *field, const fw_table *points,
                             fw_coordinates coordinates, const fw_query_params *params,
                             fw_error *error);

#endif
