/** The .aux.xml in which GDAL, QGIS and ArcGIS keep what a raster's own format cannot hold. */
#ifndef FW_IO_AUX_XML_H
#define FW_IO_AUX_XML_H

#include "base/memory.h"

typedef struct fw_aux {
    bool placed;
    double x[3], y[3]; /**< As in fw_map_place, for the samples in the order of the file. */
    bool has_control_points;
    char *system;                  /**< Well-known text, or NULL. */
    double no_data, scale, offset; /**< Of the first band. NaN is unstated. */
    double height_metres;          /**< Zero is unstated. */
} fw_aux;

/** Reads the one beside the raster at `path`. If there is none, nothing is stated. */
bool fw_aux_read(fw_aux *aux, const char *path, fw_arena *arena, fw_error *error);

#endif
