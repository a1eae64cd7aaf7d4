/** Smoothing the terraces of heights that were rounded to whole levels. */
#ifndef FW_DATA_TERRACES_H
#define FW_DATA_TERRACES_H

#include "fieldwork/data.h"

/** Moves each height by at most half of `level_metres`, and keeps it between black and white. */
bool fw_heightmap_smooth_terraces(fw_heightmap *map, double level_metres, fw_error *error);

#endif
