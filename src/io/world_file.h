/** The files that put an image or a grid on a map: a world file, a .prj, and GDAL's .aux.xml. */
#ifndef FW_IO_WORLD_FILE_H
#define FW_IO_WORLD_FILE_H

#include "io/raster.h"

/** Gives a raster what such files beside `path` say. As in GDAL, an .aux.xml overrules the raster's
 *  own file, and the others only fill in what that leaves out. */
bool fw_world_file_apply(fw_raster *raster, const char *path, fw_error *error);

/** Gives a mask the place that an .aux.xml states, if there is one. Its values stay as they are. */
bool fw_world_file_place_mask(fw_raster *raster, const char *path, fw_error *error);

#endif
