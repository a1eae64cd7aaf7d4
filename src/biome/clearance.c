/** Keeping candidates away from fields. */
#include "biome/planting.h"

#include "base/error.h"
#include "data/facet.h"
#include "fieldwork/query.h"

#include <math.h>

enum {
    MAX_SPANS = 8,
    PROBES_A_QUERY = 1 << 18,
};

/** Points up the middle of candidates. */
typedef struct probes {
    double *position[3];
    uint32_t *owners;
    size_t count;
} probes;

static bool query(const fw_planting *planting, const fw_clearance *rule, probes *batch,
                  fw_stand *stand, fw_error *error) {
    const fw_gpu_source *source = &planting->given.work.gpu;
    if (!source->get) {
        return fw_fail(error, FW_ERROR_USAGE, "clearance from a field needs a GPU; lend one");
    }
    fw_gpu *gpu = source->get(source->user, error);
    fw_table *points = gpu ? fw_table_create(batch->count, error) : NULL;
    double *parts[4];
    bool made = points && fw_table_set_new(points, "position", FW_KIND_VECTOR3, parts, error);
    for (size_t i = 0; made && i < 3 * batch->count; i++) {
        parts[i % 3][i / 3] = batch->position[i % 3][i / 3];
    }
    fw_table *ends = made ? fw_query(gpu, rule->field, points, NULL, error) : NULL;
    const double *distances =
        ends ? fw_table_numbers(ends, fw_table_find(ends, "distance"), error) : NULL;
    for (size_t i = 0; distances && i < batch->count; i++) {
        if (distances[i] < rule->distance) {
            stand->plants[batch->owners[i]].fate = FW_FATE_CLEARED;
        }
    }
    bool done = distances != NULL;
    fw_table_destroy(ends);
    fw_table_destroy(points);
    batch->count = 0;
    return done;
}

static bool is_near(const fw_box *box, const double point[3], double distance) {
    bool near = true;
    for (int axis = 0; axis < 3; axis++) {
        near &=
            point[axis] >= box->min[axis] - distance && point[axis] <= box->max[axis] + distance;
    }
    return near;
}

static bool apply(const fw_planting *planting, const fw_member *member, const fw_clearance *rule,
                  probes *batch, fw_stand *stand, fw_error *error) {
    const fw_biome_params *biome = &planting->biome->given;
    const fw_heightmap *map = fw_terrain_heights(biome->terrain);
    const fw_box bounds = fw_field_bounds(rule->field);
    for (size_t i = 0; i < stand->count; i++) {
        const fw_plant *plant = &stand->plants[i];
        double foot = fw_ground_height(map, plant->x, plant->z, NULL);
        double height = fw_species_height(member->species, plant->size) * biome->scale;
        int spans =
            rule->distance * MAX_SPANS > height ? (int)ceil(height / rule->distance) : MAX_SPANS;
        for (int step = 0; step <= spans; step++) {
            const double point[3] = {plant->x, foot + height * step / spans, plant->z};
            for (int axis = 0; axis < 3; axis++) {
                batch->position[axis][batch->count] = point[axis];
            }
            batch->owners[batch->count] = (uint32_t)i;
            batch->count += is_near(&bounds, point, rule->distance);
            if (batch->count == PROBES_A_QUERY && !query(planting, rule, batch, stand, error)) {
                return false;
            }
        }
    }
    return batch->count == 0 || query(planting, rule, batch, stand, error);
}

bool fw_keep_clear(const fw_planting *planting, const fw_member *member, fw_stand *stand,
                   fw_error *error) {
    if (member->given->clearance_count == 0) {
        return true;
    }
    fw_seconds began = fw_seconds_now();
    fw_arena arena = {0};
    probes batch = {.owners = fw_arena_alloc(&arena, PROBES_A_QUERY, sizeof(uint32_t), error)};
    bool done = batch.owners != NULL;
    for (int axis = 0; done && axis < 3; axis++) {
        batch.position[axis] = fw_arena_alloc(&arena, PROBES_A_QUERY, sizeof(double), error);
        done = batch.position[axis] != NULL;
    }
    for (size_t i = 0; i < stand->count; i++) {
        stand->plants[i].fate = FW_FATE_KEPT;
    }
    for (size_t i = 0; done && i < member->given->clearance_count; i++) {
        done = apply(planting, member, &member->given->clearance[i], &batch, stand, error);
    }
    fw_arena_clear(&arena);
    done = done && fw_stand_settle(stand, error);
    fw_stats_add_stage(planting->given.work.stats, "clearance", began);
    return done;
}
