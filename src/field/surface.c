/** fw_field_extract(): dual contouring, with a vertex for each sheet that passes through a cell. */
#include "field/surface_vertices.h"
#include "gpu/pass.h"

#include <math.h>
#include <stdlib.h>

/** How much a cell's length of diagonal counts against a triangle's agreement with the surface. */
#define DIAGONAL_COST 0.02

enum {
    MAX_RING = 8
};

/** The vertices round a crossed edge, anticlockwise from outside. */
typedef struct ring {
    uint32_t vertices[MAX_RING];
    int count;
    int apex; /**< Where its fan of triangles starts. */
} ring;

/** The cosine between a triangle's normal and the surface's. */
static double agreement(const double *a, const double *b, const double *c, const float normal[3]) {
    double along = 0;
    double squared = 1e-30;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        double part = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
        along += part * normal[axis];
        squared += part * part;
    }
    return along / sqrt(squared);
}

/** The diagonal that follows a crease, or folds nothing over; all else being equal, the shorter. */
static int choose_diagonal(const fw_mesh *mesh, const ring *quad, const float normal[3]) {
    double scores[2];
    for (int apex = 0; apex < 2; apex++) {
        const double *p[4];
        for (int i = 0; i < 4; i++) {
            p[i] = mesh->positions[quad->vertices[(apex + i) % 4]];
        }
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            squared += (p[2][axis] - p[0][axis]) * (p[2][axis] - p[0][axis]);
        }
        double first = agreement(p[0], p[1], p[2], normal);
        double second = agreement(p[0], p[2], p[3], normal);
        scores[apex] = FW_MIN(first, second) - DIAGONAL_COST * sqrt(squared);
    }
    return scores[1] > scores[0];
}

/** Empty if a corner is missing. */
static ring ring_of(const uint32_t quad[4], bool rises, const fw_pinch *pinches,
                    size_t pinch_count) {
    static const int turns[2][5] = {{3, 1, 0, 2, 3}, {3, 2, 0, 1, 3}};
    const int *turn = turns[rises];
    ring found = {0};
    for (int i = 0; i < 4; i++) {
        if (!quad[turn[i]]) {
            return (ring){0};
        }
        found.vertices[found.count++] = quad[turn[i]] - 1;
        for (size_t j = 0; j < pinch_count; j++) {
            if (pinches[j].corners == (1 << turn[i] | 1 << turn[i + 1])) {
                // A fan from anywhere else could join the two vertices that this one parts.
                found.apex = found.count;
                found.vertices[found.count++] = pinches[j].vertex;
            }
        }
    }
    return found;
}

static bool add_triangles(const fw_vertices *vertices, const fw_crossings *crossings, size_t edges,
                          fw_error *error) {
    fw_mesh *mesh = vertices->mesh;
    mesh->triangles = fw_alloc(2 * edges + vertices->pinch_count, sizeof *mesh->triangles, error);
    for (size_t edge = 0, pinch = 0; mesh->triangles && edge < edges; edge++) {
        size_t first = pinch;
        while (pinch < vertices->pinch_count && vertices->pinches[pinch].edge == edge) {
            pinch++;
        }
        ring r = ring_of(vertices->quads[edge], crossings->kinds[edge] & FW_CROSSING_RISES,
                         pinch > first ? &vertices->pinches[first] : NULL, pinch - first);
        r.apex = r.count == 4 ? choose_diagonal(mesh, &r, crossings->normals[edge]) : r.apex;
        for (int i = 1; i + 1 < r.count; i++) {
            uint32_t *triangle = mesh->triangles[mesh->triangle_count++];
            triangle[0] = r.vertices[r.apex];
            triangle[1] = r.vertices[(r.apex + i) % r.count];
            triangle[2] = r.vertices[(r.apex + i + 1) % r.count];
        }
    }
    return mesh->triangles != NULL;
}

/** The rim of an open mesh leaves some. */
static bool drop_unused_vertices(fw_mesh *mesh, fw_error *error) {
    uint32_t *numbers = fw_alloc(mesh->vertex_count, sizeof *numbers, error);
    if (!numbers) {
        return false;
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        numbers[mesh->triangles[i / 3][i % 3]] = 1;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (int part = 0; part < 3; part++) {
            mesh->positions[kept][part] = mesh->positions[i][part];
            if (mesh->normals) {
                mesh->normals[kept][part] = mesh->normals[i][part];
                mesh->colours[kept][part] = mesh->colours[i][part];
            }
        }
        numbers[i] = numbers[i] ? kept++ : 0;
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        mesh->triangles[i / 3][i % 3] = numbers[mesh->triangles[i / 3][i % 3]];
    }
    mesh->vertex_count = kept;
    free(numbers);
    return true;
}

static void move_to_world(fw_mesh *mesh, const fw_surface_grid *grid) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            mesh->positions[i][axis] = fw_surface_grid_world(grid, axis, mesh->positions[i][axis]);
        }
    }
}

fw_mesh *fw_field_extract(fw_gpu *gpu, const fw_field *field, const fw_extract_params *params,
                          fw_error *error) {
    fw_extract_params how = params ? *params : (fw_extract_params){0};
    fw_surface_grid grid;
    if (!fw_surface_grid_plan(field, &how, &grid, error)) {
        return NULL;
    }
    fw_seconds start = fw_seconds_now();
    fw_arena arena = {0};
    fw_bricks bricks = {0};
    fw_crossings crossings = {0};
    fw_vertices vertices = {0};
    fw_sampler *sampler = fw_sampler_create(gpu, &arena, field, &grid, &how, error);
    bool done = sampler && fw_bricks_find(&bricks, sampler, error) &&
                fw_crossings_find(&crossings, &bricks, sampler, how.bare, &arena, error) &&
                fw_vertices_place(&vertices, &bricks, &crossings, sampler, &arena, error);
    size_t edges = bricks.edge_count;
    fw_bricks_clear(&bricks);
    done = done && add_triangles(&vertices, &crossings, edges, error) &&
           (!how.open || drop_unused_vertices(vertices.mesh, error));
    free(vertices.pinches);
    fw_arena_clear(&arena);
    if (!done) {
        fw_mesh_destroy(vertices.mesh);
        return NULL;
    }
    move_to_world(vertices.mesh, &grid);
    fw_gpu_end_stage(gpu, how.stats, "extract", &start);
    fw_stats_add_count(how.stats, "surface_triangles", (double)vertices.mesh->triangle_count);
    return vertices.mesh;
}
