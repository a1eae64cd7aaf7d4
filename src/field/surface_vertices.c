#include "field/surface_vertices.h"

#include "field/surface_cell.h"
#include "field/surface_fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Lengths are in cells. */

/** A vertex with a value this small is on the surface. */
#define ON_SURFACE 0.002
/** Planes that meet outside their cell, where the value is greater than this, meet by chance. */
#define NEAR_SURFACE 0.1
/** How far from a vertex the surface is looked for. */
#define REACH 0.75f
/** Several cells may find one corner. Those that do not hold it stop this share short, so that a
 *  reader that welds equal points leaves the mesh manifold. */
#define SHORTFALL (1.0 / 256)
/** Normals this alike are those of one face. */
#define SAME_FACE_COSINE 0.9f

/** A vertex that may be off the surface. */
typedef struct suspect {
    uint32_t vertex;
    bool strays; /**< From its cell. */
    float value;
    double centroid[3], normal[3];
} suspect;

typedef struct placer {
    fw_vertices *out;
    const fw_bricks *bricks;
    const fw_crossings *crossings;
    fw_sampler *sampler;
    size_t vertex_capacity, pinch_capacity;
    suspect *suspects;
    size_t suspect_count;
    fw_bracket *brackets;
} placer;

typedef struct cell {
    const fw_surface_brick *brick;
    int bit, corner[3];
    float values[8];
} cell;

static cell read_cell(const fw_bricks *bricks, const fw_surface_brick *brick, int bit) {
    cell c = {.brick = brick, .bit = bit};
    fw_brick_point(brick, bit, c.corner);
    for (int corner = 0; corner < 8; corner++) {
        c.values[corner] = fw_brick_value(bricks, brick, bit, corner);
    }
    return c;
}

static uint32_t edge_number(const placer *p, const cell *c, int edge) {
    int bit = c->bit;
    const fw_surface_brick *owner =
        fw_brick_step(p->bricks, c->brick, fw_cell_edge_start(edge), &bit);
    return fw_brick_edge(owner, edge / 4, bit);
}

static bool grow(void *array, size_t capacity, size_t needed, size_t item_size, size_t *grown_to,
                 fw_error *error) {
    void *items = NULL;
    memcpy(&items, array, sizeof items);
    items = fw_grow(items, &capacity, needed, item_size, error);
    if (items) {
        memcpy(array, &items, sizeof items);
        *grown_to = capacity;
    }
    return items != NULL;
}

static bool reserve_vertices(placer *p, size_t count, fw_error *error) {
    fw_mesh *mesh = p->out->mesh;
    size_t had = p->vertex_capacity;
    size_t *has = &p->vertex_capacity;
    return count <= had ||
           (grow(&mesh->positions, had, count, sizeof *mesh->positions, has, error) &&
            (!p->crossings->looks ||
             (grow(&mesh->normals, had, count, sizeof *mesh->normals, has, error) &&
              grow(&mesh->colours, had, count, sizeof *mesh->colours, has, error))));
}

/** At a crease each face counts alike, however many edges it crosses. */
static void blend_looks(const placer *p, const uint32_t *edges, int count, bool smooth,
                        size_t vertex) {
    const fw_surface_look *looks = p->crossings->looks;
    float normal[3] = {0};
    float *colour = p->out->mesh->colours[vertex];
    memset(colour, 0, sizeof(float[3]));
    for (int i = 0; i < count; i++) {
        const float *n = looks[edges[i]].normal;
        int alike = 1;
        for (int j = 0; j < count && !smooth; j++) {
            const float *m = looks[edges[j]].normal;
            alike += j != i && n[0] * m[0] + n[1] * m[1] + n[2] * m[2] > SAME_FACE_COSINE;
        }
        for (int part = 0; part < 3; part++) {
            normal[part] += n[part] / (float)alike;
            colour[part] += looks[edges[i]].colour[part] / (float)count;
        }
    }
    float length = sqrtf(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (int axis = 0; axis < 3; axis++) {
        p->out->mesh->normals[vertex][axis] =
            length > 1e-4f ? normal[axis] / length : (float)(axis == 1);
    }
}

/** Returns the kinds of the crossings, joined. */
static unsigned gather(const placer *p, const cell *c, unsigned mask, fw_tangents *tangents,
                       uint32_t numbers[12]) {
    unsigned kinds = 0;
    for (tangents->count = 0; mask; mask &= mask - 1) {
        int edge = __builtin_ctz(mask);
        int i = tangents->count++;
        numbers[i] = edge_number(p, c, edge);
        kinds |= p->crossings->kinds[numbers[i]];
        for (int axis = 0; axis < 3; axis++) {
            tangents->points[i][axis] = fw_cell_edge_start(edge) >> axis & 1;
            tangents->normals[i][axis] = p->crossings->normals[numbers[i]][axis];
        }
        tangents->points[i][edge / 4] = p->crossings->places[numbers[i]];
    }
    return kinds;
}

static void keep_in_box(const fw_surface_grid *grid, double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = FW_MIN(FW_MAX(point[axis], grid->walls.min[axis]), grid->walls.max[axis]);
    }
}

/** Planes may meet far beyond a side of a thin solid, and beside a jump no value can show that. */
static void keep_in_solid(const fw_box *solid, const double centroid[3], double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = fmin(fmax(point[axis], fmin(solid->min[axis], centroid[axis])),
                           fmax(solid->max[axis], centroid[axis]));
    }
}

/** Adds the vertex for some of a cell's edges. With `shared`, the cell has others. */
static bool add_vertex(placer *p, const cell *c, unsigned mask, bool shared, uint32_t numbers[12],
                       fw_error *error) {
    fw_mesh *mesh = p->out->mesh;
    if (!reserve_vertices(p, mesh->vertex_count + 1, error)) {
        return false;
    }
    size_t vertex = mesh->vertex_count++;
    fw_tangents tangents;
    bool off_field = gather(p, c, mask, &tangents, numbers) & FW_CROSSING_OFF_FIELD;
    fw_fit fit = fw_fit_tangents(&tangents);
    double *position = mesh->positions[vertex];
    double stray = 0;
    for (int axis = 0; axis < 3; axis++) {
        stray = FW_MAX(stray, fabs(fit.point[axis] - 0.5) - 0.5 + SHORTFALL);
        position[axis] = c->corner[axis] + fit.point[axis];
        fit.centroid[axis] += c->corner[axis];
    }
    if (!fit.smooth) {
        keep_in_solid(&p->sampler->grid->solid, fit.centroid, position);
    }
    keep_in_box(p->sampler->grid, position);
    for (int axis = 0; axis < 3 && !fit.smooth && (shared || stray > 0); axis++) {
        position[axis] += SHORTFALL * (fit.centroid[axis] - position[axis]);
    }
    if (!fit.smooth && !off_field) {
        suspect *s = &p->suspects[p->suspect_count++];
        *s = (suspect){.vertex = (uint32_t)vertex, .strays = stray > SHORTFALL};
        memcpy(s->centroid, fit.centroid, sizeof s->centroid);
        memcpy(s->normal, fit.normal, sizeof s->normal);
    }
    if (p->crossings->looks) {
        blend_looks(p, numbers, tangents.count, fit.smooth, vertex);
    }
    return true;
}

static bool is_pinched_beyond(const placer *p, const cell *c, int axis) {
    int bit = c->bit;
    const fw_surface_brick *brick = fw_brick_step(p->bricks, c->brick, 1 << axis, &bit);
    if (!(brick->cells >> bit & 1)) {
        return false;
    }
    cell beyond = read_cell(p->bricks, brick, bit);
    return fw_cell_find_sheets(beyond.values).pinched_faces >> 2 * axis & 1;
}

/** For the face at the far end of an axis. */
static bool add_pinches(placer *p, const cell *c, int axis, fw_error *error) {
    fw_vertices *out = p->out;
    int pairs[2][2];
    fw_cell_pair_edges(c->values, 2 * axis + 1, pairs);
    for (int pair = 0; pair < 2; pair++) {
        uint32_t numbers[12];
        if (!add_vertex(p, c, 1u << pairs[pair][0] | 1u << pairs[pair][1], true, numbers, error) ||
            !grow(&out->pinches, p->pinch_capacity, out->pinch_count + 2, sizeof(fw_pinch),
                  &p->pinch_capacity, error)) {
            return false;
        }
        for (int end = 0; end < 2; end++) {
            int edge = pairs[pair][end];
            int across = axis == (edge / 4 + 1) % 3 ? 1 : 2;
            out->pinches[out->pinch_count++] =
                (fw_pinch){edge_number(p, c, edge), (uint32_t)out->mesh->vertex_count - 1,
                           1 << edge % 4 | 1 << (edge % 4 ^ across)};
        }
    }
    return true;
}

static bool place_cell(placer *p, const cell *c, fw_error *error) {
    fw_cell_sheets sheets = fw_cell_find_sheets(c->values);
    for (int sheet = 0; sheet < sheets.count; sheet++) {
        uint32_t numbers[12];
        if (!add_vertex(p, c, sheets.edges[sheet], sheets.count > 1, numbers, error)) {
            return false;
        }
        const uint32_t *number = numbers;
        for (unsigned left = sheets.edges[sheet]; left; left &= left - 1) {
            p->out->quads[*number++][__builtin_ctz(left) % 4] =
                (uint32_t)p->out->mesh->vertex_count;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        if (sheets.pinched_faces >> (2 * axis + 1) & 1 && is_pinched_beyond(p, c, axis) &&
            !add_pinches(p, c, axis, error)) {
            return false;
        }
    }
    return true;
}

/** Sets the suspects' values, and drops those that are on the surface. */
static bool try_suspects(placer *p, fw_error *error) {
    for (size_t i = 0; i < p->suspect_count; i++) {
        memcpy(p->sampler->points[i], p->out->mesh->positions[p->suspects[i].vertex],
               sizeof(double[3]));
    }
    if (!fw_sampler_evaluate(p->sampler, p->suspect_count, error)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < p->suspect_count; i++) {
        p->suspects[i].value = p->sampler->values[i];
        if (fabsf(p->suspects[i].value) > ON_SURFACE) {
            p->suspects[kept++] = p->suspects[i];
        }
    }
    p->suspect_count = kept;
    return true;
}

/** Moves the suspects onto the surface along their normals, and drops those that reach it. */
static bool land_suspects(placer *p, fw_error *error) {
    double(*positions)[3] = p->out->mesh->positions;
    for (size_t i = 0; i < p->suspect_count; i++) {
        const suspect *s = &p->suspects[i];
        fw_bracket *b = &p->brackets[i];
        int end = s->value > 0;
        for (int axis = 0; axis < 3; axis++) {
            b->from[axis] = positions[s->vertex][axis];
            b->along[axis] = (float)s->normal[axis];
        }
        b->t[end] = 0;
        b->values[end] = s->value;
        b->t[!end] = (end ? -1.0f : 1.0f) * FW_MIN(4 * fabsf(s->value), REACH);
        fw_bracket_point(b, b->t[!end], p->sampler->points[i]);
    }
    if (!fw_sampler_evaluate(p->sampler, p->suspect_count, error)) {
        return false;
    }
    for (size_t i = 0; i < p->suspect_count; i++) {
        fw_bracket *b = &p->brackets[i];
        int far = !(p->suspects[i].value > 0);
        b->values[far] = p->sampler->values[i];
        b->t[far] = b->values[0] < 0 && b->values[1] >= 0 ? b->t[far] : 0;
    }
    if (!fw_sampler_cross(p->sampler, p->brackets, p->suspect_count, error)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < p->suspect_count; i++) {
        const fw_bracket *b = &p->brackets[i];
        fw_bracket_point(b, b->crossing, positions[p->suspects[i].vertex]);
        keep_in_box(p->sampler->grid, positions[p->suspects[i].vertex]);
        if (b->t[0] == 0 && b->t[1] == 0) {
            p->suspects[kept++] = p->suspects[i];
        }
    }
    p->suspect_count = kept;
    return true;
}

/** Tangent planes meet off a curved surface, and far off one with detail finer than a cell. */
static bool settle_suspects(placer *p, fw_error *error) {
    if (!try_suspects(p, error)) {
        return false;
    }
    for (size_t i = 0; i < p->suspect_count; i++) {
        suspect *s = &p->suspects[i];
        if (s->strays && fabsf(s->value) > NEAR_SURFACE) {
            memcpy(p->out->mesh->positions[s->vertex], s->centroid, sizeof s->centroid);
        }
    }
    if (!try_suspects(p, error) || !land_suspects(p, error)) {
        return false;
    }
    for (size_t i = 0; i < p->suspect_count; i++) {
        const suspect *s = &p->suspects[i];
        if (fabsf(s->value) > NEAR_SURFACE) {
            memcpy(p->out->mesh->positions[s->vertex], s->centroid, sizeof s->centroid);
        }
    }
    bool settled = try_suspects(p, error) && land_suspects(p, error);
    p->suspect_count = 0;
    return settled;
}

static int by_edge(const void *a, const void *b) {
    uint32_t first = ((const fw_pinch *)a)->edge;
    uint32_t second = ((const fw_pinch *)b)->edge;
    return (first > second) - (first < second);
}

bool fw_vertices_place(fw_vertices *vertices, const fw_bricks *bricks,
                       const fw_crossings *crossings, fw_sampler *sampler, fw_arena *arena,
                       fw_error *error) {
    // Four sheets, and two pinches on each of three faces.
    const size_t most_in_brick = (size_t)10 * FW_SURFACE_BRICK_POINTS;
    *vertices = (fw_vertices){
        .mesh = fw_alloc(1, sizeof(fw_mesh), error),
        .quads = fw_arena_alloc(arena, bricks->edge_count, sizeof *vertices->quads, error)};
    placer p = {.out = vertices,
                .bricks = bricks,
                .crossings = crossings,
                .sampler = sampler,
                .suspects = fw_arena_alloc(arena, FW_SAMPLER_BATCH, sizeof(suspect), error),
                .brackets = fw_arena_alloc(arena, FW_SAMPLER_BATCH, sizeof(fw_bracket), error)};
    bool going = vertices->mesh && vertices->quads && p.suspects && p.brackets &&
                 reserve_vertices(&p, bricks->edge_count + 1, error);
    for (size_t i = 0; going && i < bricks->count; i++) {
        for (uint64_t left = bricks->items[i].cells; going && left; left &= left - 1) {
            cell c = read_cell(bricks, &bricks->items[i], __builtin_ctzll(left));
            going = place_cell(&p, &c, error);
        }
        if (going && p.suspect_count + most_in_brick > FW_SAMPLER_BATCH) {
            going = settle_suspects(&p, error) &&
                    fw_sampler_report(sampler, FW_STAGE_VERTICES, i, bricks->count, error);
        }
    }
    if (vertices->pinches) {
        qsort(vertices->pinches, vertices->pinch_count, sizeof(fw_pinch), by_edge);
    }
    return going && settle_suspects(&p, error);
}
