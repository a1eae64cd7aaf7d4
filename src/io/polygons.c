#include "io/polygons.h"

#include "base/error.h"
#include "data/ear_clipping.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/** Of a vertex that has no colour among others that do. */
#define PLAIN_GREY 0.5f

static bool check_count(size_t count, const char *what, fw_error *error) {
    return count < 3 * FW_MAX_MESH_TRIANGLES ||
           fw_fail(error, FW_ERROR_INPUT, "it is past the limit of %zu %s; simplify the mesh",
                   3 * FW_MAX_MESH_TRIANGLES, what);
}

static bool add_colour(fw_polygons *polygons, const double *colour, fw_error *error) {
    size_t last = polygons->vertex_count;
    size_t first = polygons->colours ? last : 0;
    float(*colours)[3] =
        fw_grow(polygons->colours, &polygons->capacity.colours, last + 1, sizeof *colours, error);
    if (!colours) {
        return false;
    }
    polygons->colours = colours;
    for (size_t i = first; i <= last; i++) {
        for (int part = 0; part < 3; part++) {
            colours[i][part] =
                colour && i == last ? (float)fmin(fmax(colour[part], 0), 1) : PLAIN_GREY;
        }
    }
    return true;
}

bool fw_polygons_add_vertex(fw_polygons *polygons, const double position[3], const double *colour,
                            fw_error *error) {
    size_t count = polygons->vertex_count;
    for (int axis = 0; axis < 3; axis++) {
        if (!isfinite(position[axis])) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "a vertex has %c = %g; remove it, or export the mesh again", "xyz"[axis],
                           position[axis]);
        }
    }
    if (!check_count(count, "vertices", error) ||
        ((colour || polygons->colours) && !add_colour(polygons, colour, error))) {
        return false;
    }
    double(*positions)[3] = fw_grow(polygons->positions, &polygons->capacity.positions, count + 1,
                                    sizeof *positions, error);
    if (positions) {
        polygons->positions = positions;
        memcpy(positions[polygons->vertex_count++], position, sizeof *positions);
    }
    return positions != NULL;
}

bool fw_polygons_add_uv(fw_polygons *polygons, double u, double v, fw_error *error) {
    size_t count = polygons->uv_count;
    float(*uvs)[2] =
        check_count(count, "UVs", error)
            ? fw_grow(polygons->uvs, &polygons->capacity.uvs, count + 1, sizeof *uvs, error)
            : NULL;
    if (uvs) {
        // Exporters write NaN for a corner that was never unwrapped.
        uvs[count][0] = fabs(u) <= FLT_MAX ? (float)u : 0;
        uvs[count][1] = fabs(v) <= FLT_MAX ? (float)v : 0;
        polygons->uvs = uvs;
        polygons->uv_count++;
    }
    return uvs != NULL;
}

bool fw_polygons_add_corner(fw_polygons *polygons, uint32_t vertex, uint32_t uv, fw_error *error) {
    size_t count = polygons->corner_count;
    if (count - polygons->closed_corners == FW_MAX_POLYGON_CORNERS) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "a face is past the limit of %d corners; export the mesh as triangles",
                       FW_MAX_POLYGON_CORNERS);
    }
    fw_polygon_corner *corners = check_count(count, "corners", error)
                                     ? fw_grow(polygons->corners, &polygons->capacity.corners,
                                               count + 1, sizeof *corners, error)
                                     : NULL;
    if (corners) {
        polygons->corners = corners;
        corners[polygons->corner_count++] = (fw_polygon_corner){vertex, uv};
    }
    return corners != NULL;
}

bool fw_polygons_close(fw_polygons *polygons, fw_error *error) {
    size_t size = polygons->corner_count - polygons->closed_corners;
    if (size < 3) {
        polygons->corner_count = polygons->closed_corners;
        return true;
    }
    uint32_t *sizes = fw_grow(polygons->sizes, &polygons->capacity.sizes,
                              polygons->polygon_count + 1, sizeof *sizes, error);
    if (sizes) {
        polygons->sizes = sizes;
        sizes[polygons->polygon_count++] = (uint32_t)size;
        polygons->closed_corners = polygons->corner_count;
    }
    return sizes != NULL;
}

void fw_polygons_drop_uvs(fw_polygons *polygons) {
    free(polygons->uvs);
    polygons->uvs = NULL;
    polygons->uv_count = polygons->capacity.uvs = 0;
    for (size_t i = 0; i < polygons->corner_count; i++) {
        polygons->corners[i].uv = FW_NO_UV;
    }
}

/** A vertex of the mesh: one of the file's, with one of its UVs. */
typedef struct variant {
    uint32_t source, uv;
    uint32_t next; /**< Another of the same source, or zero. */
    bool used;
} variant;

static bool same_uv(const fw_polygons *polygons, uint32_t a, uint32_t b) {
    return a == b || (polygons->uvs && a != FW_NO_UV && b != FW_NO_UV &&
                      polygons->uvs[a][0] == polygons->uvs[b][0] &&
                      polygons->uvs[a][1] == polygons->uvs[b][1]);
}

/** Gives each corner its vertex of the mesh, and returns how many of those there are. */
static size_t split_seams(const fw_polygons *polygons, variant *variants, uint32_t *vertices) {
    // The pole of a sphere may have a UV for each face. To search them all would be quadratic.
    enum {
        MAX_SEARCHED = 16
    };
    size_t count = polygons->vertex_count;
    for (size_t i = 0; i < polygons->closed_corners; i++) {
        fw_polygon_corner corner = polygons->corners[i];
        variant *first = &variants[corner.vertex];
        if (!first->used) {
            *first = (variant){corner.vertex, corner.uv, .used = true};
        }
        uint32_t found = corner.vertex;
        for (int tries = 0; !same_uv(polygons, variants[found].uv, corner.uv); tries++) {
            found = variants[found].next;
            if (!found || tries == MAX_SEARCHED) {
                variants[count] = (variant){corner.vertex, corner.uv, first->next, true};
                found = first->next = (uint32_t)count++;
            }
        }
        vertices[i] = found;
    }
    return count;
}

static bool fill_vertices(const fw_polygons *polygons, const variant *variants, fw_mesh *mesh,
                          fw_error *error) {
    size_t count = mesh->vertex_count;
    size_t own = polygons->vertex_count;
    mesh->seam_count = count - own;
    if (polygons->colours) {
        mesh->colours = fw_alloc(count, sizeof *mesh->colours, error);
    }
    if (polygons->uvs) {
        mesh->uvs = fw_alloc(count, sizeof *mesh->uvs, error);
    }
    if (count > own) {
        mesh->seam_sources = fw_alloc(count - own, sizeof *mesh->seam_sources, error);
    }
    if ((polygons->colours && !mesh->colours) || (polygons->uvs && !mesh->uvs) ||
        (count > own && !mesh->seam_sources)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t source = i < own ? i : (mesh->seam_sources[i - own] = variants[i].source);
        memcpy(mesh->positions[i], polygons->positions[source], sizeof *mesh->positions);
        if (polygons->colours) {
            memcpy(mesh->colours[i], polygons->colours[source], sizeof *mesh->colours);
        }
        if (polygons->uvs && variants[i].used && variants[i].uv != FW_NO_UV) {
            memcpy(mesh->uvs[i], polygons->uvs[variants[i].uv], sizeof *mesh->uvs);
        }
    }
    return true;
}

static bool fill_triangles(const fw_polygons *polygons, const uint32_t *vertices, fw_mesh *mesh,
                           fw_error *error) {
    size_t triangle = 0;
    for (size_t i = 0; i < polygons->polygon_count; i++) {
        if (!fw_clip_ears(mesh, vertices, polygons->sizes[i], triangle, error)) {
            return false;
        }
        vertices += polygons->sizes[i];
        triangle += polygons->sizes[i] - 2;
    }
    return true;
}

/** Has the mesh remember its faces, unless they are its triangles. */
static bool fill_faces(const fw_polygons *polygons, const uint32_t *vertices, fw_mesh *mesh,
                       fw_error *error) {
    if (polygons->polygon_count == mesh->triangle_count) {
        return true;
    }
    mesh->face_count = polygons->polygon_count;
    mesh->face_sizes = fw_alloc(mesh->face_count, sizeof(uint32_t), error);
    mesh->face_corners = fw_alloc(polygons->closed_corners, sizeof(uint32_t), error);
    if (!mesh->face_sizes || !mesh->face_corners) {
        return false;
    }
    memcpy(mesh->face_sizes, polygons->sizes, mesh->face_count * sizeof(uint32_t));
    memcpy(mesh->face_corners, vertices, polygons->closed_corners * sizeof(uint32_t));
    return true;
}

fw_mesh *fw_polygons_to_mesh(const fw_polygons *polygons, fw_error *error) {
    if (polygons->polygon_count == 0) {
        fw_error_set(error, FW_ERROR_INPUT, "it has no faces; %s",
                     polygons->vertex_count ? "export them too, or save the points as CSV or PLY"
                                            : "check its extension, or export the mesh again");
        return NULL;
    }
    size_t corners = polygons->closed_corners;
    variant *variants =
        fw_alloc(polygons->vertex_count + (polygons->uvs ? corners : 0), sizeof *variants, error);
    uint32_t *vertices = fw_alloc(corners, sizeof *vertices, error);
    fw_mesh *mesh = variants && vertices
                        ? fw_mesh_create(split_seams(polygons, variants, vertices),
                                         corners - 2 * polygons->polygon_count, error)
                        : NULL;
    if (mesh && !(fill_vertices(polygons, variants, mesh, error) &&
                  fill_triangles(polygons, vertices, mesh, error) &&
                  fill_faces(polygons, vertices, mesh, error))) {
        fw_mesh_destroy(mesh);
        mesh = NULL;
    }
    free(variants);
    free(vertices);
    return mesh;
}

void fw_polygons_clear(fw_polygons *polygons) {
    free(polygons->positions);
    free(polygons->colours);
    free(polygons->uvs);
    free(polygons->corners);
    free(polygons->sizes);
    *polygons = (fw_polygons){0};
}
