#include "data/patches.h"

#include "data/key_table.h"
#include "data/mesh_measure.h"
#include "data/release.h"

#include <stdlib.h>
#include <string.h>

/** Places are told apart to this part of the mesh's size, which is about what a float can do. */
#define RESOLUTION 0x1p-24
/** A patch whose areas sum to less than this part of their sizes is a skin round something. */
#define NEARLY_CLOSED 0.1

/** What lies across an edge, if not another face's edge. */
#define OPEN UINT32_MAX
#define CROWDED (UINT32_MAX - 1)

typedef struct face {
    uint32_t corners[3];
    uint32_t across[3]; /**< For the edge from each corner: 3 * face + edge, OPEN or CROWDED. */
    int sides;          /**< Copies this way round, less those the other way. */
    bool reached, turned;
} face;

typedef struct survey {
    fw_patches *patches;
    const fw_mesh *source;
    fw_box bounds;
    double step; /**< RESOLUTION, in metres. */
    face *faces;
    size_t face_count;
} survey;

static void find_cell(const survey *work, size_t vertex, uint32_t cell[3]) {
    for (int axis = 0; axis < 3; axis++) {
        // The odd offset keeps round coordinates, with their noise, off the cells' walls.
        double steps =
            (work->source->positions[vertex][axis] - work->bounds.min[axis]) / work->step;
        cell[axis] = steps > -1 && steps < INT32_MAX ? (uint32_t)(steps + 1.47) : UINT32_MAX;
    }
}

static bool weld(const survey *work, fw_error *error) {
    const fw_mesh *source = work->source;
    fw_key_table table;
    if (!fw_key_table_create(&table, source->vertex_count, error)) {
        return false;
    }
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        uint32_t cell[3];
        find_cell(work, FW_MIN(i + FW_KEYS_AHEAD, source->vertex_count - 1), cell);
        fw_key_table_expect(&table, cell);
        find_cell(work, i, cell);
        uint32_t first = work->patches->welds[i] = fw_key_table_first(&table, cell, i);
        memcpy(work->patches->mesh->positions[i], source->positions[first], sizeof(double[3]));
    }
    free(table.slots);
    return true;
}

/** Sorts a face's welded vertices. Returns 1 or -1 for its way round, or 0 if two are the same. */
static int sort_corners(const uint32_t *welds, const uint32_t corners[3], uint32_t key[3]) {
    uint32_t a = welds[corners[0]];
    uint32_t b = welds[corners[1]];
    uint32_t c = welds[corners[2]];
    key[0] = FW_MIN(FW_MIN(a, b), c);
    key[2] = FW_MAX(FW_MAX(a, b), c);
    key[1] = a ^ b ^ c ^ key[0] ^ key[2];
    return a == b || b == c || c == a ? 0 : (a < b) + (b < c) + (c < a) == 2 ? 1 : -1;
}

static bool list_distinct_faces(survey *work, fw_error *error) {
    const fw_mesh *source = work->source;
    fw_patches *patches = work->patches;
    fw_key_table table;
    if (!fw_key_table_create(&table, source->triangle_count, error)) {
        return false;
    }
    for (size_t i = 0; i < source->triangle_count; i++) {
        const uint32_t *corners = source->triangles[i];
        uint32_t key[3];
        size_t soon = FW_MIN(i + FW_KEYS_AHEAD, source->triangle_count - 1);
        sort_corners(patches->welds, source->triangles[soon], key);
        fw_key_table_expect(&table, key);
        int way = sort_corners(patches->welds, corners, key);
        if (way == 0) {
            patches->empty_faces++;
            continue;
        }
        uint32_t first = fw_key_table_first(&table, key, (uint32_t)work->face_count);
        face *kept = &work->faces[first];
        if (first == work->face_count) {
            *kept = (face){{corners[0], corners[1], corners[2]}, {OPEN, OPEN, OPEN}, .sides = 1};
            work->face_count++;
        } else {
            kept->sides += way * sort_corners(patches->welds, kept->corners, key);
            patches->repeated_faces++;
        }
    }
    free(table.slots);
    return true;
}

static uint32_t *across(const survey *work, uint32_t edge) {
    return &work->faces[edge / 3].across[edge % 3];
}

/** `end` is 0 for the vertex that the edge leaves, and 1 for the one that it reaches. */
static uint32_t edge_vertex(const survey *work, uint32_t edge, uint32_t end) {
    return work->patches->welds[work->faces[edge / 3].corners[(edge + end) % 3]];
}

static void name_edge(const survey *work, size_t edge, uint32_t key[3]) {
    uint32_t from = edge_vertex(work, (uint32_t)edge, 0);
    uint32_t to = edge_vertex(work, (uint32_t)edge, 1);
    key[0] = FW_MIN(from, to);
    key[1] = FW_MAX(from, to);
    key[2] = 0;
}

static bool pair_edges(const survey *work, fw_error *error) {
    fw_key_table table;
    if (!fw_key_table_create(&table, 3 * work->face_count, error)) {
        return false;
    }
    for (uint32_t edge = 0; edge < 3 * work->face_count; edge++) {
        uint32_t key[3];
        name_edge(work, FW_MIN(edge + FW_KEYS_AHEAD, 3 * work->face_count - 1), key);
        fw_key_table_expect(&table, key);
        name_edge(work, edge, key);
        uint32_t first = fw_key_table_first(&table, key, edge);
        uint32_t second = *across(work, first);
        if (first != edge && second == OPEN) {
            *across(work, first) = edge;
            *across(work, edge) = first;
        } else if (first != edge) {
            *across(work, second == CROWDED ? first : second) = CROWDED;
            *across(work, first) = *across(work, edge) = CROWDED;
        }
    }
    free(table.slots);
    return true;
}

/** What a flood learns of a patch. Areas and volume are of its faces as `turned` leaves them. */
typedef struct flood {
    uint32_t *members;
    size_t count, open_edges;
    bool crowded;
    double agreeing, disagreeing; /**< The areas that the file has this way round, and not. */
    double total_area, volume;
    fw_vec area;
} flood;

static void measure_face(const fw_mesh *mesh, const face *member, fw_vec origin, flood *found) {
    fw_vec area = fw_vec_scale(fw_mesh_area(mesh, member->corners), member->turned ? -1 : 1);
    double size = fw_vec_length(area);
    int sides = member->turned ? -member->sides : member->sides;
    found->agreeing += sides > 0 ? size : 0;
    found->disagreeing += sides < 0 ? size : 0;
    found->total_area += size;
    found->area = fw_vec_add(found->area, area);
    found->volume += fw_vec_dot(area, fw_vec_sub(fw_mesh_centre(mesh, member->corners), origin));
}

/** Two faces agree if they run along their edge in opposite directions. */
static flood flood_from(const survey *work, uint32_t seed, uint32_t *members) {
    const fw_mesh *mesh = work->patches->mesh;
    fw_vec origin = fw_mesh_centre(mesh, work->faces[seed].corners);
    flood found = {members, .count = 1};
    members[0] = seed;
    work->faces[seed].reached = true;
    for (size_t i = 0; i < found.count; i++) {
        const face *member = &work->faces[members[i]];
        measure_face(mesh, member, origin, &found);
        for (uint32_t edge = 3 * members[i]; edge < 3 * members[i] + 3; edge++) {
            uint32_t other = *across(work, edge);
            found.open_edges += other == OPEN;
            found.crowded |= other == CROWDED;
            if (other < CROWDED && !work->faces[other / 3].reached) {
                bool clash = edge_vertex(work, edge, 0) == edge_vertex(work, other, 0);
                work->faces[other / 3].reached = true;
                work->faces[other / 3].turned = member->turned != clash;
                members[found.count++] = other / 3;
            }
        }
    }
    return found;
}

/** Corners in a line join their neighbours up, but are no surface. */
static bool has_area(const survey *work, const uint32_t corners[3]) {
    const fw_mesh *mesh = work->patches->mesh;
    double longest = 0;
    for (int i = 0; i < 3; i++) {
        fw_vec edge = fw_vec_sub(fw_vec_of(mesh->positions[corners[i]]),
                                 fw_vec_of(mesh->positions[corners[(i + 1) % 3]]));
        longest = FW_MAX(longest, fw_vec_dot(edge, edge));
    }
    fw_vec area = fw_mesh_area(mesh, corners);
    return 4 * fw_vec_dot(area, area) > longest * work->step * work->step;
}

static void add_triangle(fw_mesh *mesh, const uint32_t corners[3], bool turned) {
    uint32_t *triangle = mesh->triangles[mesh->triangle_count++];
    triangle[0] = corners[0];
    triangle[1] = corners[1 + turned];
    triangle[2] = corners[2 - turned];
}

/** Faces given both ways round are a double-sided skin if they enclose something. Otherwise they
 *  are a leaf, or the wall between two solids that touch. */
static void add_patch(const survey *work, const flood *found) {
    fw_patches *patches = work->patches;
    bool two_sided = found->agreeing + found->disagreeing == 0;
    bool skin = !found->crowded && fw_vec_length(found->area) < NEARLY_CLOSED * found->total_area;
    bool turned = two_sided ? found->volume < 0 : found->disagreeing > found->agreeing;
    fw_patch patch = {.first = patches->mesh->triangle_count,
                      .closed = found->open_edges == 0 && !found->crowded,
                      .mixed = found->agreeing > 0 && found->disagreeing > 0,
                      .outward = (found->volume < 0) == turned,
                      .cancels = two_sided && !skin};
    for (size_t i = 0; i < found->count; i++) {
        const face *member = &work->faces[found->members[i]];
        if (!has_area(work, member->corners)) {
            patches->empty_faces++;
            continue;
        }
        add_triangle(patches->mesh, member->corners, member->turned != turned);
        if (patch.cancels && member->sides == 0) {
            add_triangle(patches->mesh, member->corners, member->turned == turned);
            patches->repeated_faces--;
        }
    }
    patch.end = patches->mesh->triangle_count;
    if (patch.end > patch.first) {
        patches->open_edges += patch.cancels ? 0 : found->open_edges;
        patches->items[patches->count++] = patch;
    }
}

static bool make_room(const fw_mesh *source, fw_arena *arena, fw_patches *patches,
                      fw_error *error) {
    size_t vertices = source->vertex_count;
    fw_mesh *mesh = fw_arena_own(arena, fw_mesh_create(vertices, source->triangle_count, error),
                                 fw_mesh_release, error);
    *patches = (fw_patches){
        .mesh = mesh,
        .welds = fw_arena_alloc(arena, vertices, sizeof *patches->welds, error),
        .items = fw_arena_alloc(arena, source->triangle_count, sizeof *patches->items, error)};
    if (!mesh || !patches->welds || !patches->items) {
        return false;
    }
    mesh->triangle_count = 0;
    if (source->colours) {
        mesh->colours = fw_alloc(vertices, sizeof *mesh->colours, error);
        return mesh->colours &&
               memcpy(mesh->colours, source->colours, vertices * sizeof *mesh->colours);
    }
    return true;
}

bool fw_patches_find(const fw_mesh *source, fw_arena *arena, fw_patches *patches, fw_error *error) {
    survey work = {patches, source, fw_mesh_bounds(source),
                   .faces = fw_alloc(source->triangle_count, sizeof(face), error)};
    work.step = fmax(RESOLUTION * fw_box_longest_side(&work.bounds), 1e-100);
    uint32_t *members = fw_alloc(source->triangle_count, sizeof *members, error);
    bool found = work.faces && members && make_room(source, arena, patches, error) &&
                 weld(&work, error) && list_distinct_faces(&work, error) &&
                 pair_edges(&work, error);
    for (uint32_t i = 0; found && i < work.face_count; i++) {
        if (!work.faces[i].reached) {
            flood patch = flood_from(&work, i, members);
            add_patch(&work, &patch);
        }
    }
    free(work.faces);
    free(members);
    return found;
}

void fw_patch_turn_over(fw_mesh *mesh, fw_patch *patch) {
    for (size_t i = patch->first; i < patch->end; i++) {
        uint32_t second = mesh->triangles[i][1];
        mesh->triangles[i][1] = mesh->triangles[i][2];
        mesh->triangles[i][2] = second;
    }
    patch->outward = !patch->outward;
}
