/** fw_scatter(): darts are thrown at the ground's shards, and kept as the sieve weighs them. */
#include "base/error.h"
#include "base/random.h"
#include "data/table.h"
#include "fieldwork/surface.h"
#include "points/parts.h"
#include "points/scatter/poisson.h"

#include <stdlib.h>

/** Each use of random numbers has a seed of its own. */
enum {
    FOR_THROWS,
    FOR_THINNING,
    FOR_CHOOSING,
    FOR_SPIN,
    FOR_SEEDS,
};

enum {
    /** After this many darts, a count that would need more than MAX_DARTS is refused. */
    TRIAL_DARTS = 2000000,
    MAX_DARTS = 500000000,
};

static uint64_t seed_for(const fw_scatter_params *how, uint64_t use) {
    return (uint64_t)(fw_random_unit(how->seed, use) * 0x1p53);
}

static bool is_length(double value) {
    return value >= 0 && isfinite(value);
}

static bool check_params(const fw_scatter_params *how, fw_error *error) {
    const fw_heightmap *map = how->mask.weights;
    if (!is_length(how->density) || !is_length(how->spacing) || !is_length(how->mask.falloff) ||
        !is_length(how->max_slope_degrees) || !(how->upright >= 0 && how->upright <= 1) ||
        how->resolution < 0 || how->resolution > FW_MAX_EXTRACT_SIZE) {
        return fw_fail(error, FW_ERROR_USAGE, "a number is out of its range; see space.h");
    }
    if (how->density > 0 && (how->count > 0 || how->spacing > 0)) {
        return fw_fail(error, FW_ERROR_USAGE, "it has density and %s; give one of them",
                       how->count > 0 ? "count" : "spacing");
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!(how->bounds.min[axis] <= how->bounds.max[axis])) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "bounds run from %g to %g in %c; give the least corner first",
                           how->bounds.min[axis], how->bounds.max[axis], 'x' + axis);
        }
    }
    if (map && !(map->columns > 1 && map->rows > 1 && map->cell_x > 0 && map->cell_z > 0)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "the mask has %d by %d samples, %g by %g m apart; it needs an area",
                       map->columns, map->rows, map->cell_x, map->cell_z);
    }
    return how->count <= FW_MAX_SCATTER_POINTS ||
           fw_fail(error, FW_ERROR_INPUT, "count is %zu, past the limit of %zu; ask for fewer",
                   how->count, FW_MAX_SCATTER_POINTS);
}

static bool survives(uint64_t seed, size_t number, const fw_dart *dart) {
    return dart->weight >= 1 || fw_random_unit(seed, number) < dart->weight;
}

static bool refuse_count(const fw_scatter_params *how, size_t kept, size_t thrown,
                         fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT,
                   "there is too little room for %zu points: %zu of %zu tries fitted; check the "
                   "field, its mask and its bounds",
                   how->count, kept, thrown);
}

/** Throws `darts`, or as many as it takes to keep `how->count`. Each follows from its number. */
static bool throw_freely(const fw_ground *ground, fw_sieve *sieve, size_t darts, fw_dart *batch,
                         fw_darts *kept, fw_error *error) {
    const fw_scatter_params *how = ground->how;
    size_t wanted = how->count ? how->count : SIZE_MAX;
    uint64_t seed = seed_for(how, FOR_THROWS);
    uint64_t thinning = seed_for(how, FOR_THINNING);
    fw_ground_cursor cursor = {0};
    for (size_t first = 0, count; first < darts && kept->count < wanted; first += count) {
        if (how->count && first >= TRIAL_DARTS &&
            (kept->count == 0 ||
             (double)first / (double)kept->count * (double)wanted > MAX_DARTS)) {
            return refuse_count(how, kept->count, first, error);
        }
        count = FW_MIN(FW_MIN(darts - first, (size_t)FW_SIEVE_BATCH), FW_MAX(wanted, first));
        for (size_t i = 0; i < count; i++) {
            uint64_t draw = FW_DRAWS_PER_DART * (first + i);
            fw_ground_seek(ground, &cursor, fw_random_unit(seed, draw));
            batch[i] = (fw_dart){.thrown = fw_shard_point(&cursor.shard, seed, draw + 1),
                                 .normal = fw_shard_normal(&cursor.shard)};
        }
        if (!fw_sieve_weigh(sieve, batch, count, error)) {
            return false;
        }
        for (size_t i = 0; i < count && kept->count < wanted; i++) {
            if (survives(thinning, first + i, &batch[i]) && !fw_darts_add(kept, &batch[i], error)) {
                return false;
            }
        }
    }
    return true;
}

/** Thins spaced points by their weights, and then to the count, in the order of a shuffle. */
static bool thin(const fw_scatter_params *how, fw_darts *darts, fw_error *error) {
    uint64_t seed = seed_for(how, FOR_THINNING);
    size_t left = 0;
    for (size_t i = 0; i < darts->count; i++) {
        if (survives(seed, i, &darts->items[i])) {
            darts->items[left++] = darts->items[i];
        }
    }
    if (left < how->count) {
        return fw_fail(
            error, FW_ERROR_INPUT,
            "only %zu points fit at a spacing of %g, and count is %zu; lower one of them", left,
            how->spacing, how->count);
    }
    seed = seed_for(how, FOR_CHOOSING);
    for (size_t i = 0; i < how->count; i++) {
        fw_dart *other = &darts->items[i + (size_t)(fw_random_unit(seed, i) * (double)(left - i))];
        fw_dart chosen = *other;
        *other = darts->items[i];
        darts->items[i] = chosen;
    }
    darts->count = how->count ? how->count : left;
    return true;
}

static bool throw_darts(fw_gpu *gpu, fw_arena *arena, const fw_ground *ground, fw_darts *kept,
                        fw_error *error) {
    const fw_scatter_params *how = ground->how;
    if (!(ground->measure > 0)) {
        return how->count == 0 ||
               fw_fail(error, FW_ERROR_INPUT,
                       "there is no %s for %zu points; check the field, its mask and its bounds",
                       how->volume ? "volume" : "surface", how->count);
    }
    double darts = round(how->density * ground->measure);
    if (darts > (double)FW_MAX_SCATTER_POINTS) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "a density of %g makes about %.2g points, past the limit of %zu; give a "
                       "lower one, or smaller bounds",
                       how->density, darts, FW_MAX_SCATTER_POINTS);
    }
    fw_sieve *sieve = fw_sieve_create(gpu, arena, ground, error);
    if (sieve && how->spacing > 0) {
        return fw_poisson_fill(ground, sieve, seed_for(how, FOR_THROWS), kept, error) &&
               thin(how, kept, error);
    }
    fw_dart *batch = sieve ? fw_arena_alloc(arena, FW_SIEVE_BATCH, sizeof *batch, error) : NULL;
    return batch &&
           throw_freely(ground, sieve, how->count ? SIZE_MAX : (size_t)darts, batch, kept, error);
}

/** A turn about +Y, and then a share of the shortest turn from +Y to the normal. */
static void rotation_of(fw_vec normal, double lean, double turn, double rotation[4]) {
    double across = sqrt(normal.at[0] * normal.at[0] + normal.at[2] * normal.at[2]);
    double half = lean * atan2(across, normal.at[1]) / 2;
    double x = sin(half) * (across > 0 ? normal.at[2] / across : 1);
    double z = sin(half) * (across > 0 ? -normal.at[0] / across : 0);
    double w = cos(half);
    double sine = turn > 0 ? sin(turn / 2) : 0;
    double cosine = turn > 0 ? cos(turn / 2) : 1;
    rotation[0] = x * cosine - z * sine;
    rotation[1] = w * sine;
    rotation[2] = z * cosine + x * sine;
    rotation[3] = w * cosine;
}

static fw_table *make_table(const fw_scatter_params *how, const fw_darts *darts, fw_error *error) {
    double *position[3];
    double *normal[3];
    double *rotations[4];
    double *own_seeds;
    fw_table *table = fw_table_create_for("scatter", darts->count, error);
    if (!table || !fw_table_set_new(table, "position", FW_KIND_VECTOR3, position, error) ||
        !fw_table_set_new(table, "normal", FW_KIND_VECTOR3, normal, error) ||
        !fw_table_set_new(table, "rotation", FW_KIND_QUATERNION, rotations, error) ||
        !fw_table_set_new(table, "seed", FW_KIND_INTEGER, &own_seeds, error)) {
        fw_table_destroy(table);
        return NULL;
    }
    uint64_t spins = seed_for(how, FOR_SPIN);
    uint64_t seeds = seed_for(how, FOR_SEEDS);
    for (size_t row = 0; row < darts->count; row++) {
        const fw_dart *dart = &darts->items[row];
        double rotation[4];
        rotation_of(dart->normal, 1 - how->upright,
                    how->spin ? 2 * M_PI * fw_random_unit(spins, row) : 0, rotation);
        fw_parts_write(position, row, dart->position.at, 3);
        fw_parts_write(normal, row, dart->normal.at, 3);
        fw_parts_write(rotations, row, rotation, 4);
        own_seeds[row] = floor(fw_random_unit(seeds, row) * 0x1p31);
    }
    return table;
}

bool fw_scatter_needs_gpu(const fw_field *field, const fw_scatter_params *params) {
    return (params && (params->volume || params->mask.field)) || !fw_ground_is_exact(field);
}

fw_table *fw_scatter(fw_gpu *gpu, const fw_field *field, const fw_scatter_params *params,
                     fw_error *error) {
    fw_scatter_params how = params ? *params : (fw_scatter_params){0};
    if (!check_params(&how, error)) {
        return NULL;
    }
    fw_seconds start = fw_seconds_now();
    fw_arena arena = {0};
    fw_darts kept = {0};
    bool thrown = true;
    if (how.count > 0 || how.density > 0 || how.spacing > 0) {
        const fw_ground *ground = fw_ground_create(gpu, &arena, field, &how, error);
        thrown = ground && throw_darts(gpu, &arena, ground, &kept, error);
    }
    fw_arena_clear(&arena);
    fw_table *table = thrown ? make_table(&how, &kept, error) : NULL;
    fw_stats_add_stage(how.stats, "scatter", start);
    fw_stats_add_count(how.stats, "scattered", (double)kept.count);
    free(kept.items);
    return table;
}
