#include "fieldwork/mesh.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

fw_mesh *fw_mesh_create(size_t vertex_count, size_t triangle_count, fw_error *error) {
    if (triangle_count > FW_MAX_MESH_TRIANGLES || vertex_count > 3 * FW_MAX_MESH_TRIANGLES) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%zu triangles on %zu vertices are past the limit of %zu triangles; use fewer",
                     triangle_count, vertex_count, FW_MAX_MESH_TRIANGLES);
        return NULL;
    }
    fw_mesh *mesh = fw_alloc(1, sizeof *mesh, error);
    if (!mesh) {
        return NULL;
    }
    *mesh = (fw_mesh){.vertex_count = vertex_count,
                      .triangle_count = triangle_count,
                      .positions = fw_alloc(vertex_count, sizeof *mesh->positions, error),
                      .triangles = fw_alloc(triangle_count, sizeof *mesh->triangles, error)};
    if (!mesh->positions || !mesh->triangles) {
        fw_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

void fw_mesh_destroy(fw_mesh *mesh) {
    if (mesh) {
        free(mesh->positions);
        free(mesh->triangles);
        free(mesh->normals);
        free(mesh->colours);
        free(mesh->uvs);
        free(mesh->seam_sources);
        free(mesh->face_sizes);
        free(mesh->face_corners);
        free(mesh);
    }
}
