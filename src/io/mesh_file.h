/** Reading meshes. A format's reader adds a file's vertices and faces to `polygons`. */
#ifndef FW_IO_MESH_FILE_H
#define FW_IO_MESH_FILE_H

#include "io/polygons.h"
#include "io/source.h"

typedef bool fw_polygon_reader(fw_source *source, fw_polygons *polygons, const fw_notes *notes,
                               fw_error *error);

fw_polygon_reader fw_ply_read_polygons;

/** Whether a file's PLY header lists any faces. One that cannot be read has none. */
bool fw_ply_has_faces(const char *path);

#endif
