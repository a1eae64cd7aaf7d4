#include "points/scatter/sieve.h"

#include "base/error.h"
#include "field/query_moves.h"

/** How far in front of a face its burial is tested, over the mesh's size. */
#define BURIAL_STEP 1e-4

struct fw_sieve {
    const fw_ground *ground;
    fw_probe *mask_probe;
    fw_mover *mover;
    fw_spot *spots;
    fw_spot **list;
    double places[2][FW_SIEVE_BATCH]; /**< x and z, for a terrain's mask. */
    float weights[FW_SIEVE_BATCH];
};

bool fw_darts_add(fw_darts *darts, const fw_dart *dart, fw_error *error) {
    if (darts->count == FW_MAX_SCATTER_POINTS) {
        return fw_fail(error, FW_ERROR_INPUT, "it would make over %zu points; ask for fewer",
                       FW_MAX_SCATTER_POINTS);
    }
    fw_dart *items =
        fw_grow(darts->items, &darts->capacity, darts->count + 1, sizeof *items, error);
    if (items) {
        darts->items = items;
        items[darts->count++] = *dart;
    }
    return items != NULL;
}

fw_sieve *fw_sieve_create(fw_gpu *gpu, fw_arena *arena, const fw_ground *ground, fw_error *error) {
    fw_sieve *sieve = fw_arena_alloc(arena, 1, sizeof *sieve, error);
    if (!sieve) {
        return NULL;
    }
    sieve->ground = ground;
    sieve->spots = fw_arena_alloc(arena, FW_SIEVE_BATCH, sizeof(fw_spot), error);
    sieve->list = fw_arena_alloc(arena, FW_SIEVE_BATCH, sizeof(fw_spot *), error);
    bool made = sieve->spots && sieve->list;
    if (made && ground->rough) {
        sieve->mover = fw_mover_create(arena, ground->probe, FW_SIEVE_BATCH, error);
        made = sieve->mover != NULL;
    }
    if (made && ground->how->mask.field) {
        sieve->mask_probe = fw_ground_probe(ground, gpu, arena, ground->how->mask.field, error);
        made = sieve->mask_probe != NULL;
    }
    return made ? sieve : NULL;
}

/** Readies a spot for each dart, and lists those that still have weight. */
static fw_spots pose(fw_sieve *sieve, const fw_dart *darts, size_t count) {
    fw_spots listed = {sieve->list, 0};
    for (size_t i = 0; i < count; i++) {
        const double *p = darts[i].position.at;
        sieve->spots[i] = (fw_spot){.position = {p[0], p[1], p[2]}};
        if (darts[i].weight > 0) {
            listed.items[listed.count++] = &sieve->spots[i];
        }
    }
    return listed;
}

static bool land(fw_sieve *sieve, fw_dart *darts, size_t count, fw_error *error) {
    pose(sieve, darts, count);
    if (!fw_mover_land(sieve->mover, sieve->spots, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        darts[i].weight = sieve->spots[i].hit;
        darts[i].position = fw_vec_of(sieve->spots[i].position);
        fw_spot_normal(&sieve->spots[i], darts[i].normal.at);
    }
    return true;
}

static bool weigh_by_field(fw_sieve *sieve, fw_probe *probe, const fw_scatter_mask *mask,
                           fw_dart *darts, size_t count, fw_error *error) {
    fw_spots listed = pose(sieve, darts, count);
    if (!fw_probe_search(probe, listed, error)) {
        return false;
    }
    for (size_t i = 0; i < listed.count; i++) {
        const fw_spot *spot = listed.items[i];
        fw_dart *dart = &darts[spot - sieve->spots];
        // A mask may share a face with the surface, and a volume's points are strictly inside.
        double outside = spot->value - (probe == sieve->mask_probe ? 1 : -1) *
                                           fw_probe_tolerance(probe, spot->position);
        double weight = mask->falloff > 0 ? fmin(fmax(-spot->value / mask->falloff, 0), 1)
                                          : (double)(outside <= 0);
        dart->weight *= mask->invert ? 1 - weight : weight;
        dart->barren = mask->invert ? -spot->value - mask->falloff : spot->value;
    }
    return true;
}

static double grid_weight(const fw_scatter_mask *mask, fw_vec at) {
    const fw_heightmap *map = mask->weights;
    double u = (at.at[0] - mask->origin[0]) / map->cell_x;
    double v = (at.at[2] - mask->origin[1]) / map->cell_z;
    if (!(u >= 0 && v >= 0 && u <= map->columns - 1 && v <= map->rows - 1)) {
        return 0;
    }
    size_t column = (size_t)fmin(u, map->columns - 2);
    size_t row = (size_t)fmin(v, map->rows - 2);
    const float *north = map->heights + row * (size_t)map->columns + column;
    const float *south = north + map->columns;
    double corners[4] = {north[0], north[1], south[0], south[1]};
    for (int i = 0; i < 4; i++) {
        corners[i] = corners[i] > 0 ? FW_MIN(corners[i], 1) : 0;
    }
    double top = corners[0] + (corners[1] - corners[0]) * (u - (double)column);
    double bottom = corners[2] + (corners[3] - corners[2]) * (u - (double)column);
    return top + (bottom - top) * (v - (double)row);
}

static bool weigh_by_terrain(fw_sieve *sieve, fw_dart *darts, size_t count, fw_error *error) {
    const fw_scatter_mask *mask = &sieve->ground->how->mask;
    for (size_t i = 0; i < count; i++) {
        sieve->places[0][i] = darts[i].position.at[0];
        sieve->places[1][i] = darts[i].position.at[2];
    }
    fw_mask_points points = {.x = sieve->places[0], .z = sieve->places[1], .count = count};
    if (count > 0 && !fw_mask_reader_read(mask->terrain, &points, sieve->weights, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        double weight = sieve->weights[i] > 0 ? FW_MIN(sieve->weights[i], 1) : 0;
        darts[i].weight *= mask->invert ? 1 - weight : weight;
    }
    return true;
}

/** Rounding may carry a point just past the region, and it is put back. */
static bool keep_in_region(const fw_ground *ground, fw_vec *position) {
    for (int axis = 0; axis < 3; axis++) {
        double at = position->at[axis];
        position->at[axis] = FW_MIN(FW_MAX(at, ground->region.min[axis]), ground->region.max[axis]);
        if (!(fabs(position->at[axis] - at) <= ground->slack)) {
            return false;
        }
    }
    return true;
}

static bool is_buried(const fw_ground *ground, const fw_dart *dart) {
    fw_vec local;
    fw_vec ahead = fw_vec_add(dart->position, dart->normal);
    fw_affine_apply(&ground->to_leaf, dart->position.at, local.at);
    fw_affine_apply(&ground->to_leaf, ahead.at, ahead.at);
    fw_vec step = fw_vec_unit(fw_vec_sub(ahead, local));
    ahead = fw_vec_add(local, fw_vec_scale(step, BURIAL_STEP * ground->overlaps->unit));
    return fw_triangle_tree_winding(ground->overlaps, ahead.at) > 0.5;
}

static void weigh_on_host(const fw_ground *ground, fw_dart *darts, size_t count) {
    const fw_scatter_params *how = ground->how;
    double least_rise = how->limit_slope ? cos(how->max_slope_degrees * M_PI / 180) - 1e-9 : -2;
    for (fw_dart *dart = darts; dart < darts + count; dart++) {
        if (!keep_in_region(ground, &dart->position) || dart->normal.at[1] < least_rise) {
            dart->weight = 0;
        } else if (how->mask.weights) {
            double weight = grid_weight(&how->mask, dart->position);
            dart->weight *= how->mask.invert ? 1 - weight : weight;
        }
        if (dart->weight > 0 && ground->overlaps && is_buried(ground, dart)) {
            dart->weight = 0;
        }
    }
}

bool fw_sieve_weigh(fw_sieve *sieve, fw_dart *darts, size_t count, fw_error *error) {
    const fw_ground *ground = sieve->ground;
    for (size_t i = 0; i < count; i++) {
        darts[i].position = darts[i].thrown;
        darts[i].weight = 1;
        darts[i].barren = 0;
    }
    if (ground->rough && !land(sieve, darts, count, error)) {
        return false;
    }
    weigh_on_host(ground, darts, count);
    return (!ground->how->mask.terrain || weigh_by_terrain(sieve, darts, count, error)) &&
           (!ground->how->volume ||
            weigh_by_field(sieve, ground->probe, &(fw_scatter_mask){0}, darts, count, error)) &&
           (!sieve->mask_probe ||
            weigh_by_field(sieve, sieve->mask_probe, &ground->how->mask, darts, count, error));
}
