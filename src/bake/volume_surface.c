#include "bake/volume_surface.h"

#include "base/error.h"
#include "compute/skin.h"
#include "data/mesh_measure.h"
#include "data/release.h"
#include "data/volume.h"
#include "field/mesh.h"
#include "field/node.h"
#include "fieldwork/surface.h"

#include <string.h>

enum {
    /** Cells of the extraction along the grid's longest side. Up to FINE_CELLS they are half a
     *  voxel; past that, memory keeps them only just under a voxel. */
    LEAST_CELLS = 32,
    FINE_CELLS = 512,
    /** An extraction with more cells than this is first tried with this many. */
    TRIAL_CELLS = 256,
    /** The least number of cells across a field that is small beside its grid. */
    CELLS_ACROSS_FIELD = 32,
    /** Boxes round a cropping grid, each this many times as far out as the last. */
    MAX_RINGS = 12,
    RING_GROWTH = 3,
    RING_CELLS = 256,
    FIRST_RING_CELLS = 32, /**< How far the first reaches past the grid. */
    /** Points along each side of the grid at which the distances so far are tried. */
    TRIAL_POINTS = 9,
};

#define COARSEST_CELLS_PER_VOXEL 1.0625
/** With their tree, they take about 1.4 GiB. */
#define MAX_TRIANGLES 12e6
/** A field that passes the grid by no more than this part of its size is extracted whole. */
#define OVERHANG 0.25
/** Faces of a mesh that are further apart than this have surface between them. */
#define GAP_VOXELS 0.002

/** Looks through the nodes that only move or paint what is under them. */
static const fw_field *look_through(const fw_field *field, fw_affine *to_world, bool *distorts) {
    *to_world = fw_affine_translation(0, 0, 0);
    *distorts = false;
    while (field->child_count == 1 &&
           (field->node->role == FW_NODE_AFFINE || field->node->role == FW_NODE_PAINT)) {
        if (field->node->role == FW_NODE_AFFINE) {
            *to_world = fw_affine_then(&field->affine.to_parent, to_world);
            *distorts |= field->affine.least_stretch != field->affine.most_stretch;
        }
        field = field->children[0];
    }
    return field;
}

static const fw_triangle_tree *move_mesh(const fw_mesh *source, const fw_affine *map,
                                         fw_arena *arena, fw_error *error) {
    fw_mesh *mesh = fw_mesh_create(source->vertex_count, source->triangle_count, error);
    if (!mesh) {
        return NULL;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        fw_affine_apply(map, source->positions[i], mesh->positions[i]);
    }
    memcpy(mesh->triangles, source->triangles, mesh->triangle_count * sizeof *mesh->triangles);
    fw_vec across = fw_vec_cross(fw_vec_of(map->rows[0]), fw_vec_of(map->rows[1]));
    if (fw_vec_dot(across, fw_vec_of(map->rows[2])) < 0) {
        fw_patch_turn_over(mesh, &(fw_patch){.end = mesh->triangle_count});
    }
    const fw_triangle_tree *tree = fw_triangle_tree_create(arena, mesh, error);
    fw_mesh_destroy(mesh);
    return tree;
}

static bool box_holds(const fw_box *box, const double point[3]) {
    bool holds = true;
    for (int axis = 0; axis < 3; axis++) {
        holds &= box->min[axis] <= point[axis] && point[axis] <= box->max[axis];
    }
    return holds;
}

static bool box_holds_box(const fw_box *outer, const fw_box *inner) {
    return box_holds(outer, inner->min) && box_holds(outer, inner->max);
}

static double choose_cell(const fw_field *field, const fw_volume_params *params) {
    fw_box box = fw_grid_box(&params->grid);
    double side = fw_box_longest_side(&box);
    double voxels = side / params->grid.voxel;
    double wanted = fmax(2 * voxels, LEAST_CELLS);
    double cell = side / fmax(fmin(wanted, FINE_CELLS), COARSEST_CELLS_PER_VOXEL * voxels);
    double own_side = fw_box_longest_side(&field->bounds);
    return own_side > 0 ? fmin(cell, own_side / CELLS_ACROSS_FIELD) : cell;
}

/** Appends the triangles of `more` that reach out of `covered`, which may be NULL. */
static fw_mesh *join(const fw_mesh *mesh, const fw_mesh *more, const fw_box *covered,
                     fw_error *error) {
    fw_mesh *both = fw_mesh_create(mesh->vertex_count + more->vertex_count,
                                   mesh->triangle_count + more->triangle_count, error);
    if (!both) {
        return NULL;
    }
    const fw_mesh *parts[] = {mesh, more};
    both->vertex_count = both->triangle_count = 0;
    for (int part = 0; part < 2; part++) {
        for (size_t i = 0; i < parts[part]->triangle_count; i++) {
            bool wanted = part == 0 || !covered;
            for (int corner = 0; corner < 3; corner++) {
                uint32_t vertex = parts[part]->triangles[i][corner];
                both->triangles[both->triangle_count][corner] =
                    (uint32_t)both->vertex_count + vertex;
                wanted = wanted || !box_holds(covered, parts[part]->positions[vertex]);
            }
            both->triangle_count += wanted;
        }
        for (size_t i = 0; i < parts[part]->vertex_count; i++) {
            memcpy(both->positions[both->vertex_count++], parts[part]->positions[i],
                   sizeof *both->positions);
        }
    }
    return both;
}

/** How far past the grid a surface could lie, and still be the nearest to some voxel. */
static double reach_past(const fw_triangle_tree *tree, const fw_box *grid) {
    double reach = 0;
    for (int i = 0; i < TRIAL_POINTS * TRIAL_POINTS * TRIAL_POINTS; i++) {
        double point[3];
        double to_side = INFINITY;
        for (int axis = 0, rest = i; axis < 3; axis++, rest /= TRIAL_POINTS) {
            double along = (grid->max[axis] - grid->min[axis]) * (rest % TRIAL_POINTS);
            point[axis] = grid->min[axis] + along / (TRIAL_POINTS - 1);
            to_side =
                fmin(to_side, fmin(point[axis] - grid->min[axis], grid->max[axis] - point[axis]));
        }
        reach = fmax(reach, fw_triangle_tree_nearest(tree, point).distance - to_side);
    }
    // Between the points, each of the two distances may change by half a diagonal of their spacing.
    return reach + sqrt(3) * fw_box_longest_side(grid) / (TRIAL_POINTS - 1);
}

/** What the rings have gathered so far. */
typedef struct rings {
    fw_mesh *mesh;
    fw_arena tree_arena;
    const fw_triangle_tree *tree;
} rings;

static void release_rings(void *gathered) {
    fw_mesh_destroy(((rings *)gathered)->mesh);
    fw_arena_clear(&((rings *)gathered)->tree_arena);
}

static bool add_ring(fw_gpu *gpu, const fw_field *field, const fw_extract_params *how,
                     const fw_box *covered, rings *gathered, fw_error *error) {
    fw_arena_clear(&gathered->tree_arena);
    fw_mesh *ring = fw_field_extract(gpu, field, how, error);
    const fw_mesh none = {0};
    fw_mesh *mesh =
        ring ? join(gathered->mesh ? gathered->mesh : &none, ring, covered, error) : NULL;
    fw_mesh_destroy(ring);
    fw_mesh_destroy(gathered->mesh);
    gathered->mesh = mesh;
    if (!mesh || mesh->triangle_count == 0) {
        return mesh != NULL;
    }
    gathered->tree = fw_triangle_tree_create(&gathered->tree_arena, mesh, error);
    return gathered->tree != NULL;
}

/** Where the grid crops the field, the nearest surface may lie outside it. Ever larger boxes are
 *  extracted, in larger cells, until nothing further out could be nearer. */
static bool extract_around(fw_gpu *gpu, const fw_field *field, const fw_grid *grid,
                           fw_extract_params how, fw_arena *arena, const fw_triangle_tree **tree,
                           fw_error *error) {
    rings *gathered =
        fw_arena_own(arena, fw_arena_alloc(arena, 1, sizeof(rings), error), release_rings, error);
    if (!gathered) {
        return false;
    }
    const fw_box box = fw_grid_box(grid);
    double side = fw_box_longest_side(&box);
    double margin = FW_MIN(OVERHANG * side, FIRST_RING_CELLS * how.cell);
    double finest = how.cell;
    fw_box covered = box;
    for (int ring = 0; ring < MAX_RINGS; ring++) {
        fw_box outer = fw_box_grow(&box, margin);
        fw_box useful = fw_box_meet(&outer, &field->bounds);
        how.cell = ring == 0 ? finest : fmax(finest, fw_box_longest_side(&useful) / RING_CELLS);
        how.bounds = fw_box_grow(&useful, 2 * how.cell);
        if (!add_ring(gpu, field, &how, ring == 0 ? NULL : &covered, gathered, error)) {
            return false;
        }
        double needed = gathered->tree ? reach_past(gathered->tree, &box) : INFINITY;
        if (needed <= margin || box_holds_box(&outer, &field->bounds)) {
            break;
        }
        covered = outer;
        margin = fmin(needed, RING_GROWTH * fmax(margin, OVERHANG * side));
    }
    fw_mesh_destroy(gathered->mesh);
    gathered->mesh = NULL;
    *tree = gathered->tree;
    return true;
}

/** Widens the cells if a trial shows that the surface would otherwise fill the memory. */
static bool limit_cell(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                       fw_extract_params *how, fw_error *error) {
    fw_box box = fw_grid_box(&params->grid);
    fw_extract_params trial = {.cell = fw_box_longest_side(&box) / TRIAL_CELLS,
                               .open = true,
                               .bare = true,
                               .stats = params->stats};
    if (how->cell > 0.9 * trial.cell) {
        return true;
    }
    box = how->open ? fw_box_meet(&box, &field->bounds) : field->bounds;
    trial.bounds = fw_box_grow(&box, 2 * trial.cell);
    fw_mesh *mesh = fw_field_extract(gpu, field, &trial, error);
    if (!mesh) {
        return false;
    }
    how->cell = fmax(how->cell, trial.cell * sqrt((double)mesh->triangle_count / MAX_TRIANGLES));
    fw_mesh_destroy(mesh);
    if (how->cell > params->grid.voxel) {
        fw_note(&params->notes,
                "the surface is so large that its cells are %.2f voxels wide, to bound the memory; "
                "finer detail may be out by more than half a voxel",
                how->cell / params->grid.voxel);
    }
    return true;
}

static bool extract(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                    fw_arena *arena, fw_volume_surface *surface, fw_error *error) {
    fw_box box = fw_grid_box(&params->grid);
    box = fw_box_grow(&box, OVERHANG * fw_box_longest_side(&box));
    fw_extract_params how = {.cell = choose_cell(field, params),
                             .open = !box_holds_box(&box, &field->bounds),
                             .bare = true,
                             .stats = params->stats,
                             .progress = params->progress};
    if (!limit_cell(gpu, field, params, &how, error)) {
        return false;
    }
    if (how.open) {
        return extract_around(gpu, field, &params->grid, how, arena, &surface->tree, error);
    }
    how.bounds = fw_box_grow(&field->bounds, 2 * how.cell);
    fw_arena scratch = {0};
    const fw_mesh *mesh =
        fw_arena_own(&scratch, fw_field_extract(gpu, field, &how, error), fw_mesh_release, error);
    surface->encloses = mesh && mesh->triangle_count > 0;
    if (surface->encloses) {
        fw_seconds start = fw_seconds_now();
        surface->tree = fw_triangle_tree_create(arena, mesh, error);
        fw_stats_add_stage(params->stats, "tree", start);
    }
    bool made = mesh && (surface->tree || !surface->encloses);
    fw_arena_clear(&scratch);
    return made;
}

static bool find_skin(const fw_solid *solid, const fw_volume_params *params, fw_arena *arena,
                      fw_volume_surface *surface, fw_error *error) {
    if (params->raw || !fw_solid_may_overlap(solid)) {
        return true;
    }
    const fw_skin_params how = {.tree = surface->tree,
                                .has_holes = solid->patches.open_edges > 0,
                                .gap_metres = GAP_VOXELS * params->grid.voxel,
                                .notes = params->notes};
    fw_seconds start = fw_seconds_now();
    bool found = fw_skin_find(&how, arena, &surface->skin, error);
    fw_stats_add_stage(params->stats, "skin", start);
    return found;
}

bool fw_volume_surface_find(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                            fw_arena *arena, fw_volume_surface *surface, fw_error *error) {
    *surface = (fw_volume_surface){0};
    fw_affine to_world;
    bool distorts;
    const fw_field *inner = look_through(field, &to_world, &distorts);
    const fw_solid *solid = fw_field_solid(inner);
    if (solid && (inner == field || !params->raw)) {
        surface->encloses = true;
        surface->tree =
            inner == field ? solid->tree : move_mesh(solid->patches.mesh, &to_world, arena, error);
        return surface->tree && find_skin(solid, params, arena, surface, error);
    }
    if (!gpu) {
        return fw_fail(error, FW_ERROR_USAGE, "only a mesh is baked with no GPU; give one");
    }
    // A heightmap's own values are Euclidean already.
    if (params->raw || (strcmp(inner->node->info.name, "heightmap") == 0 && !distorts)) {
        return true;
    }
    surface->extracted = true;
    return extract(gpu, field, params, arena, surface, error);
}
