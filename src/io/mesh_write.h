/** The writers of meshes, one for each format, and what they share. */
#ifndef FW_IO_MESH_WRITE_H
#define FW_IO_MESH_WRITE_H

#include "io/output.h"

bool fw_obj_write(const fw_mesh *mesh, fw_output *output, fw_error *error);
bool fw_ply_write_mesh(const fw_mesh *mesh, fw_output *output, fw_error *error);
bool fw_stl_write(const fw_mesh *mesh, fw_output *output, fw_error *error);
bool fw_glb_write(const fw_mesh *mesh, fw_output *output, fw_error *error);

/** Whether floats hold its positions, and its triangles name only its vertices. */
bool fw_mesh_check_writable(const fw_mesh *mesh, const char *path, fw_error *error);

/** The faces to write where polygons are allowed: the mesh's own, or else its triangles. */
typedef struct fw_faces {
    size_t count;
    const uint32_t *sizes; /**< NULL for triangles. */
    const uint32_t *corners;
} fw_faces;

fw_faces fw_mesh_faces(const fw_mesh *mesh);

/** Whether the mesh lies so far from the origin, for its size, that floats would coarsen it. */
bool fw_mesh_is_remote(const fw_mesh *mesh);

/** A part of a linear colour, in sRGB from 0 to 255. */
uint8_t fw_mesh_colour_byte(float linear);

#endif
