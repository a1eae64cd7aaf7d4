#include "points/scatter/ground.h"

#include "base/error.h"
#include "field/heightmap.h"
#include "field/hull.h"
#include "field/lone_leaf.h"
#include "field/mesh.h"
#include "field/node.h"
#include "fieldwork/surface.h"
#include "points/scatter/sieve.h"

#include <stdlib.h>

enum {
    RUN_SHARDS = 8,
    /** A window up to this size is clipped to the region, which may be far smaller than a quad. */
    MAX_CLIPPED_QUADS = 4096,
    /* Of an extraction, by default. */
    MOST_RESOLUTION = 60000,
    LEAST_SURFACE_CELLS = 45000,
    MOST_SURFACE_CELLS = 1500000,
    MOST_HALVINGS = 90,
};

/** Of the region's size. */
#define SLACK 1e-6
/** Of its largest coordinate, on a heightmap. A point that is put back in the region leaves the
 *  ground, and across a large map the other would be a metre. */
#define HEIGHTMAP_SLACK 1e-13

static bool is_sharp_box(const fw_field *leaf) {
    return leaf->node == fw_node_find("box", NULL) &&
           fw_field_param(leaf, "rounding").number == 0 &&
           fw_field_param(leaf, "frame").number == 0;
}

bool fw_ground_is_exact(const fw_field *field) {
    fw_affine to_world;
    const fw_field *leaf = fw_field_placed_core(field, &to_world);
    return fw_field_heights(leaf) || fw_field_solid(leaf) || is_sharp_box(leaf);
}

static double longest_side(const fw_box *box) {
    return fmax(fmax(box->max[0] - box->min[0], box->max[1] - box->min[1]),
                box->max[2] - box->min[2]);
}

/** Unlike fw_box_meet(), this leaves a box inside out if nothing is in both. */
static void narrow(fw_box *box, fw_box to) {
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = fmax(box->min[axis], to.min[axis]);
        box->max[axis] = fmin(box->max[axis], to.max[axis]);
    }
}

static fw_box weighted_part(const fw_scatter_mask *mask) {
    const fw_heightmap *map = mask->weights;
    int low[2] = {map->columns + 2, map->rows + 2};
    int high[2] = {-1, -1};
    const float *weight = map->heights;
    for (int row = 0; row < map->rows; row++) {
        for (int column = 0; column < map->columns; column++) {
            if (*weight++ > 0) {
                low[0] = FW_MIN(low[0], column);
                low[1] = FW_MIN(low[1], row);
                high[0] = FW_MAX(high[0], column);
                high[1] = row;
            }
        }
    }
    return (fw_box){{mask->origin[0] + FW_MAX(low[0] - 1, 0) * map->cell_x, -INFINITY,
                     mask->origin[1] + FW_MAX(low[1] - 1, 0) * map->cell_z},
                    {mask->origin[0] + FW_MIN(high[0] + 1, map->columns - 1) * map->cell_x,
                     INFINITY, mask->origin[1] + FW_MIN(high[1] + 1, map->rows - 1) * map->cell_z}};
}

static fw_box region_of(const fw_field *field, const fw_scatter_params *how) {
    fw_box region = fw_field_bounds(field);
    if (longest_side(&how->bounds) > 0) {
        narrow(&region, how->bounds);
    }
    if (how->mask.field && !how->mask.invert) {
        narrow(&region, fw_field_bounds(how->mask.field));
    }
    if (how->mask.weights && !how->mask.invert) {
        narrow(&region, weighted_part(&how->mask));
    }
    return region;
}

fw_probe *fw_ground_probe(const fw_ground *ground, fw_gpu *gpu, fw_arena *arena,
                          const fw_field *field, fw_error *error) {
    double origin[3];
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = (ground->region.min[axis] + ground->region.max[axis]) / 2;
    }
    fw_probe_params how = {.capacity = FW_SIEVE_BATCH,
                           .origin = origin,
                           .span = longest_side(&ground->region),
                           .stats = ground->how->stats};
    return fw_probe_create(gpu, arena, field, &how, error);
}

static fw_shard in_world(const fw_ground *ground, fw_vec a, fw_vec b, fw_vec c) {
    fw_shard shard = {.corners = {a, ground->mirrored ? c : b, ground->mirrored ? b : c}};
    for (int i = 0; i < 3; i++) {
        double *corner = shard.corners[i].at;
        fw_affine_apply(&ground->to_world, corner, corner);
    }
    return shard;
}

static fw_vec sample_at(const fw_heightmap *map, size_t column, size_t row) {
    return (fw_vec){{(double)column * map->cell_x,
                     map->heights[row * (size_t)map->columns + column], (double)row * map->cell_z}};
}

bool fw_ground_shard(const fw_ground *ground, size_t index, fw_shard *shard) {
    const fw_heightmap *map = ground->map;
    if (!map) {
        *shard = ground->listed.items[index];
        return true;
    }
    size_t column = ground->first_quad[0] + index / 2 % ground->quads[0];
    size_t row = ground->first_quad[1] + index / 2 / ground->quads[0];
    fw_vec a = sample_at(map, column, row);
    fw_vec b = sample_at(map, column + index % 2, row + 1);
    fw_vec c = sample_at(map, column + 1, row + 1 - index % 2);
    *shard = in_world(ground, a, b, c);
    return !isnan(a.at[1] + b.at[1] + c.at[1]);
}

static bool add_triangle(fw_ground *ground, const fw_shard *triangle, fw_error *error) {
    fw_box box = fw_box_grow(&ground->region, ground->slack);
    return fw_shards_add_clipped(&ground->listed, triangle, &box, error);
}

static bool cover_heightmap(fw_ground *ground, const fw_heightmap *map, fw_error *error) {
    ground->slack = HEIGHTMAP_SLACK * fw_box_largest_coordinate(&ground->region);
    fw_box window = fw_box_move(&ground->region, &ground->to_leaf);
    for (size_t side = 0; side < 2; side++) {
        double cell = side ? map->cell_z : map->cell_x;
        double last = (side ? map->rows : map->columns) - 2;
        double first = fmin(fmax(floor(window.min[2 * side] / cell), 0), last);
        ground->first_quad[side] = (size_t)first;
        ground->quads[side] =
            (size_t)(fmin(fmax(floor(window.max[2 * side] / cell), first), last) - first) + 1;
    }
    ground->map = map;
    size_t quads = ground->quads[0] * ground->quads[1];
    for (size_t i = 0; quads <= MAX_CLIPPED_QUADS && i < 2 * quads; i++) {
        fw_shard triangle;
        if (fw_ground_shard(ground, i, &triangle) && !add_triangle(ground, &triangle, error)) {
            return false;
        }
    }
    ground->map = quads <= MAX_CLIPPED_QUADS ? NULL : map;
    return true;
}

static bool cover_mesh(fw_ground *ground, const fw_mesh *mesh, fw_error *error) {
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i];
        fw_shard triangle = in_world(ground, fw_vec_of(mesh->positions[corners[0]]),
                                     fw_vec_of(mesh->positions[corners[1]]),
                                     fw_vec_of(mesh->positions[corners[2]]));
        if (!add_triangle(ground, &triangle, error)) {
            return false;
        }
    }
    return true;
}

static bool cover_box(fw_ground *ground, const fw_box *box, fw_error *error) {
    uint32_t faces[12][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
                             {2, 6, 7}, {2, 7, 3}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
    double corners[8][3];
    for (int i = 0; i < 8; i++) {
        for (int axis = 0; axis < 3; axis++) {
            corners[i][axis] = i >> axis & 1 ? box->max[axis] : box->min[axis];
        }
    }
    return cover_mesh(
        ground, &(fw_mesh){.triangle_count = 12, .positions = corners, .triangles = faces}, error);
}

/** Halves the boxes again and again, and drops those that the field's value shows to be outside;
 *  or, for a surface, to be wholly on either side. */
static bool cover_with_boxes(fw_ground *ground, fw_arena *arena, fw_error *error) {
    fw_shard whole = {{fw_vec_of(ground->region.min), fw_vec_of(ground->region.max)}, true};
    fw_shards *boxes = &ground->listed;
    fw_shard *halves = fw_arena_alloc(arena, FW_SIEVE_BATCH, sizeof *halves, error);
    fw_spot *spots = fw_arena_alloc(arena, FW_SIEVE_BATCH, sizeof *spots, error);
    fw_spot **list = fw_arena_alloc(arena, FW_SIEVE_BATCH, sizeof(fw_spot *), error);
    bool going = halves && spots && list && fw_shards_add(boxes, &whole, error);
    for (int i = 0; going && i < MOST_HALVINGS && 2 * boxes->count <= FW_SIEVE_BATCH; i++) {
        size_t count = 2 * boxes->count;
        for (size_t box = 0; box < count; box++) {
            if (box % 2 == 0) {
                fw_shard_split(&boxes->items[box / 2], &halves[box]);
            }
            const fw_vec *corners = halves[box].corners;
            for (int axis = 0; axis < 3; axis++) {
                spots[box].position[axis] = (corners[0].at[axis] + corners[1].at[axis]) / 2;
            }
            list[box] = &spots[box];
        }
        going = fw_probe_search(ground->probe, (fw_spots){list, count}, error);
        boxes->count = 0;
        for (size_t box = 0; going && box < count; box++) {
            double value = ground->how->volume ? spots[box].value : fabs(spots[box].value);
            going = value > sqrt(fw_shard_squared_size(&halves[box])) / 2 ||
                    fw_shards_add(boxes, &halves[box], error);
        }
    }
    return going;
}

/** The surface's area is estimated from the boxes that it may cross, which are listed. */
static double default_cell(const fw_ground *ground, const fw_field *field) {
    fw_vec sides = fw_vec_sub(fw_vec_of(ground->region.max), fw_vec_of(ground->region.min));
    double area =
        fmin(2 * (sides.at[0] * (sides.at[1] + sides.at[2]) + sides.at[1] * sides.at[2]),
             (double)ground->listed.count * fw_shard_squared_size(ground->listed.items) / 2);
    double detail = field->feature_size > 0 ? field->feature_size : INFINITY;
    double cell = fmin(sqrt(area / LEAST_SURFACE_CELLS), detail / 3);
    cell = fmax(cell, fmax(longest_side(&ground->region) / MOST_RESOLUTION,
                           sqrt(area / MOST_SURFACE_CELLS)));
    if (cell > 4 * detail) {
        fw_note(
            &ground->how->notes,
            "scatter looks for the surface in cells of %.3g m, and may miss thinner parts; give "
            "smaller bounds, or a resolution",
            cell);
    }
    return cell;
}

static bool cover_extracted(fw_ground *ground, fw_gpu *gpu, fw_arena *arena, const fw_field *field,
                            fw_error *error) {
    if (!cover_with_boxes(ground, arena, error)) {
        return false;
    }
    if (ground->listed.count == 0) {
        return true;
    }
    double cell = ground->how->resolution > 0
                      ? longest_side(&ground->region) / ground->how->resolution
                      : default_cell(ground, field);
    ground->listed.count = 0;
    fw_extract_params how = {.bounds = fw_box_grow(&ground->region, 2.3 * cell),
                             .cell = cell,
                             .open = true,
                             .bare = true,
                             .stats = ground->how->stats};
    fw_mesh *mesh = fw_field_extract(gpu, field, &how, error);
    ground->to_world = fw_affine_translation(0, 0, 0);
    ground->mirrored = false;
    // The triangles may stray from a surface that lies in a side of the region.
    double slack = ground->slack;
    ground->slack = cell;
    bool covered = mesh && cover_mesh(ground, mesh, error);
    ground->slack = slack;
    if (mesh && mesh->triangle_count == 0) {
        fw_note(&ground->how->notes,
                "scatter found no surface with cells of %.3g m; if it is thinner, raise resolution",
                cell);
    }
    fw_mesh_destroy(mesh);
    return covered;
}

static bool cover_surface(fw_ground *ground, fw_gpu *gpu, fw_arena *arena, const fw_field *field,
                          fw_error *error) {
    const fw_field *leaf = fw_field_placed_core(field, &ground->to_world);
    ground->to_leaf = fw_affine_inverse(&ground->to_world);
    double(*rows)[4] = ground->to_world.rows;
    ground->mirrored =
        fw_vec_dot(fw_vec_cross(fw_vec_of(rows[0]), fw_vec_of(rows[1])), fw_vec_of(rows[2])) < 0;
    const fw_solid *solid = fw_field_solid(leaf);
    if (solid) {
        ground->overlaps = fw_solid_may_overlap(solid) ? solid->tree : NULL;
        return cover_mesh(ground, solid->patches.mesh, error);
    }
    if (fw_field_heights(leaf)) {
        return cover_heightmap(ground, fw_field_heights(leaf), error);
    }
    return is_sharp_box(leaf) ? cover_box(ground, &leaf->bounds, error)
                              : cover_extracted(ground, gpu, arena, field, error);
}

static double measure_of(const fw_ground *ground, size_t index, fw_shard *shard) {
    return fw_ground_shard(ground, index, shard) ? fw_shard_measure(shard) : 0;
}

static bool measure(fw_ground *ground, fw_arena *arena, fw_error *error) {
    ground->count = ground->map ? 2 * ground->quads[0] * ground->quads[1] : ground->listed.count;
    ground->run_starts =
        fw_arena_alloc(arena, ground->count / RUN_SHARDS + 2, sizeof(double), error);
    for (size_t i = 0; ground->run_starts && i < ground->count; i++) {
        fw_shard shard;
        ground->measure += measure_of(ground, i, &shard);
        ground->run_starts[i / RUN_SHARDS + 1] = ground->measure;
    }
    return ground->run_starts != NULL;
}

void fw_ground_seek(const fw_ground *ground, fw_ground_cursor *cursor, double share) {
    double at = FW_MIN(share, 1 - 0x1p-50) * ground->measure;
    size_t runs = (ground->count + RUN_SHARDS - 1) / RUN_SHARDS;
    if (at < cursor->from ||
        at >= ground->run_starts[FW_MIN(cursor->next / RUN_SHARDS + 1, runs)]) {
        size_t low = 0;
        for (size_t left = runs; left > 1; left -= left / 2) {
            low += ground->run_starts[low + left / 2] <= at ? left / 2 : 0;
        }
        cursor->next = low * RUN_SHARDS;
        cursor->to = ground->run_starts[low];
    }
    // These are the same sums as made `run_starts`, so the shard is in this run.
    while (cursor->to <= at && cursor->next < ground->count) {
        cursor->from = cursor->to;
        cursor->to += measure_of(ground, cursor->next++, &cursor->shard);
    }
}

static void release(void *ground) {
    free(((fw_ground *)ground)->listed.items);
    free(ground);
}

fw_ground *fw_ground_create(fw_gpu *gpu, fw_arena *arena, const fw_field *field,
                            const fw_scatter_params *how, fw_error *error) {
    fw_ground *ground = fw_arena_own(arena, fw_alloc(1, sizeof *ground, error), release, error);
    if (!ground) {
        return NULL;
    }
    ground->how = how;
    ground->region = region_of(field, how);
    const fw_box *region = &ground->region;
    if (region->min[0] > region->max[0] || region->min[1] > region->max[1] ||
        region->min[2] > region->max[2] || longest_side(region) == 0) {
        return ground;
    }
    if (!fw_box_is_finite(region)) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "the field has no end; give bounds = {{x0, y0, z0}, {x1, y1, z1}}");
        return NULL;
    }
    ground->slack = SLACK * longest_side(region);
    ground->rough = !how->volume && !fw_ground_is_exact(field);
    if (how->volume || ground->rough) {
        ground->probe = fw_ground_probe(ground, gpu, arena, field, error);
        if (!ground->probe) {
            return NULL;
        }
    }
    bool covered = how->volume ? cover_with_boxes(ground, arena, error)
                               : cover_surface(ground, gpu, arena, field, error);
    return covered && measure(ground, arena, error) ? ground : NULL;
}
