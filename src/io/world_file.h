/** The files that put a plain image or grid on a map: a world file, and a .prj. */
#ifndef FW_IO_WORLD_FILE_H
#define FW_IO_WORLD_FILE_H

#include "io/raster.h"

#include <limits.h>

/** Gives a raster that states no map of its own what such files beside `path` say. */
bool fw_world_file_apply(fw_raster *raster, const char *path, fw_error *error);

/** The world file beside `path`, or else its .prj. False if there is none. */
bool fw_world_file_find(const char *path, bool projection, char found[PATH_MAX]);

#endif
