#include "data/corner_normals.h"

#include "data/mesh_measure.h"

#include <string.h>

/** Faces further apart than this, 35 degrees, meet in a crease. */
#define CREASE_COSINE 0.819

enum {
    /** A vertex with more faces is the hub of a cap or a cone, and is left faceted. */
    MAX_FAN = 64
};

bool fw_fans_find(const fw_patches *patches, fw_arena *arena, fw_fans *fans, fw_error *error) {
    const fw_mesh *mesh = patches->mesh;
    *fans =
        (fw_fans){patches, fw_arena_alloc(arena, mesh->vertex_count + 1, sizeof(uint32_t), error),
                  fw_arena_alloc(arena, 3 * mesh->triangle_count, sizeof(uint32_t), error)};
    if (!fans->starts || !fans->triangles) {
        return false;
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        fans->starts[patches->welds[mesh->triangles[i / 3][i % 3]]]++;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        fans->starts[i + 1] += fans->starts[i];
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        fans->triangles[--fans->starts[patches->welds[mesh->triangles[i / 3][i % 3]]]] = i / 3;
    }
    return true;
}

void fw_corner_normal(const fw_fans *fans, uint32_t triangle, uint32_t vertex, double normal[3]) {
    const fw_mesh *mesh = fans->patches->mesh;
    const uint32_t *start = &fans->starts[fans->patches->welds[vertex]];
    fw_vec own = fw_vec_unit(fw_mesh_area(mesh, mesh->triangles[triangle]));
    fw_vec sum = start[1] - start[0] > MAX_FAN ? own : (fw_vec){0};
    for (uint32_t i = start[0]; i < start[1] && start[1] - start[0] <= MAX_FAN; i++) {
        fw_vec area = fw_mesh_area(mesh, mesh->triangles[fans->triangles[i]]);
        if (fw_vec_dot(area, own) > CREASE_COSINE * fw_vec_length(area)) {
            sum = fw_vec_add(sum, area);
        }
    }
    memcpy(normal, fw_vec_unit(sum).at, sizeof(double[3]));
}
