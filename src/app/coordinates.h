/** --coordinates and --map, which `query` and `place` share. */
#ifndef FW_APP_COORDINATES_H
#define FW_APP_COORDINATES_H

#include "app/job.h"

extern const option coordinates_option, map_option;

/** The file that --map names, or NULL. */
const char *map_path(const job *work);

/** For a job whose input is open. With no --coordinates, the columns of `points` decide, if that is
 *  not NULL. The job owns the map. */
bool read_coordinates(job *work, const fw_table *points, fw_coordinates *coordinates,
                      fw_error *error);

#endif
