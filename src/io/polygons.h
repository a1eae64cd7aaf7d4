/** A mesh as a file lists it, on its way to being triangles. */
#ifndef FW_IO_POLYGONS_H
#define FW_IO_POLYGONS_H

#include "base/memory.h"
#include "fieldwork/mesh.h"

#define FW_NO_UV UINT32_MAX

enum {
    /** Cutting a polygon into triangles takes time that grows faster than its corners. */
    FW_MAX_POLYGON_CORNERS = 32768
};

typedef struct fw_polygon_corner {
    uint32_t vertex, uv;
} fw_polygon_corner;

/** Zero is empty. The functions that add to it fail with a message that names no file. */
typedef struct fw_polygons {
    double (*positions)[3];
    float (*colours)[3]; /**< NULL until some vertex has a colour. */
    float (*uvs)[2];
    fw_polygon_corner *corners;
    uint32_t *sizes; /**< The number of corners of each polygon. */
    size_t vertex_count, uv_count, corner_count, polygon_count;
    size_t closed_corners; /**< Those of finished polygons. */
    struct {
        size_t positions, colours, uvs, corners, sizes;
    } capacity;
} fw_polygons;

/** `colour` is linear light, or NULL. */
bool fw_polygons_add_vertex(fw_polygons *polygons, const double position[3], const double *colour,
                            fw_error *error);
bool fw_polygons_add_uv(fw_polygons *polygons, double u, double v, fw_error *error);

/** The caller sees to it that the vertex and the UV exist by the time the mesh is made. */
bool fw_polygons_add_corner(fw_polygons *polygons, uint32_t vertex, uint32_t uv, fw_error *error);

/** Makes a polygon of the corners added since the last. A point or a line is dropped. */
bool fw_polygons_close(fw_polygons *polygons, fw_error *error);

void fw_polygons_drop_uvs(fw_polygons *polygons);

/** Fails if there are no faces. */
fw_mesh *fw_polygons_to_mesh(const fw_polygons *polygons, fw_error *error);

void fw_polygons_clear(fw_polygons *polygons);

#endif
