/** What GeoTIFF's tags (OGC 19-008) and GDAL's own say about cells, heights and missing data. */
#ifndef FW_IO_GEOTIFF_H
#define FW_IO_GEOTIFF_H

#include "io/raster.h"

#include <tiffio.h>

#define FW_CONTROL_POINTS_CAVEAT                                                                   \
    "it is placed by control points, which are not read; warp it with gdalwarp"

/** Whether the image has a place on a map. */
bool fw_geotiff_is_placed(TIFF *tiff);

/** Adds what the tags state, if there are any, to a raster whose size and type are set. */
void fw_geotiff_describe(TIFF *tiff, fw_raster *raster);

/** Marks NaN as no data, and states the place and the `unit` of the values, which may be NULL. */
bool fw_geotiff_write_tags(TIFF *tiff, const fw_map_place *place, const char *unit);

#endif
