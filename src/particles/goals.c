#include "particles/goals.h"

#include "base/error.h"
#include "base/random.h"
#include "data/mesh_measure.h"
#include "data/release.h"
#include "fieldwork/space.h"

#include <math.h>

/** A scatter may have this many times the points that are wanted. The rest are left out. */
#define SURPLUS 1.06

enum {
    MAX_TRIALS = 24,
    /** After so many, any scatter with enough will do. */
    CAREFUL_TRIALS = 4,
    /** The first trial has about so many points, since it only measures the shape. */
    FIRST_TRIAL = 2000,
};

/** Seeks the widest spacing at which the field has room for `count`. */
static fw_table *spread(const fw_use *key, size_t count, double *spacing, fw_error *error) {
    fw_scatter_params params = {.volume = fw_part_param(key->part, "inside").number != 0,
                                .seed =
                                    (uint64_t)key->step->params->seed << 8 | (uint64_t)key->index};
    double power = params.volume ? 1.0 / 3 : 0.5;
    fw_box box = fw_field_subject(key->part->field);
    params.spacing = fw_box_longest_side(&box) / pow((double)FW_MIN(count, FIRST_TRIAL), power);
    for (int trial = 0, empty = 0; trial < MAX_TRIALS && empty < CAREFUL_TRIALS; trial++) {
        fw_table *table = fw_scatter(key->step->gpu, key->part->field, &params, error);
        if (!table) {
            return NULL;
        }
        double ratio = (double)fw_table_rows(table) / (double)count;
        if (ratio >= 1 && (ratio <= SURPLUS || trial >= CAREFUL_TRIALS)) {
            *spacing = params.spacing;
            return table;
        }
        fw_table_destroy(table);
        empty += ratio == 0;
        double aim = (1 + SURPLUS) / 2 + 0.03 * FW_MAX(trial - CAREFUL_TRIALS + 1, 0);
        params.spacing *= ratio > 0 ? pow(ratio / aim, power) : 0.4;
    }
    fw_error_set(error, FW_ERROR_INPUT, "its field has no room for %zu goals; thicken it", count);
    return NULL;
}

/** Keeps `count` of them, by Knuth's selection sampling. */
static bool thin(fw_spheres *spheres, size_t count, fw_arena *arena, fw_error *error) {
    double *kept = fw_arena_alloc(arena, 3 * count, sizeof *kept, error);
    size_t taken = 0;
    for (size_t i = 0; kept && i < spheres->count; i++) {
        if (fw_random_unit(count, i) * (double)(spheres->count - i) < (double)(count - taken)) {
            for (size_t axis = 0; axis < 3; axis++) {
                kept[axis * count + taken] = spheres->centre[axis][i];
            }
            taken++;
        }
    }
    if (kept) {
        *spheres = (fw_spheres){.count = count, .centre = {kept, kept + count, kept + 2 * count}};
    }
    return kept != NULL;
}

static fw_goals *make(const fw_use *key, size_t count, fw_arena *arena, fw_error *error) {
    fw_goals *goals = fw_arena_alloc(arena, 1, sizeof *goals, error);
    if (!goals || !key->part->field) {
        const fw_table *table = fw_part_param(key->part, "points").table;
        return goals && fw_spheres_from_table(table, arena, &goals->spheres, error) ? goals : NULL;
    }
    fw_arena scratch = {0};
    const fw_table *table =
        fw_arena_own(&scratch, spread(key, count, &goals->spacing, error), fw_table_release, error);
    bool made = table && fw_spheres_from_table(table, &scratch, &goals->spheres, error) &&
                thin(&goals->spheres, count, arena, error);
    fw_arena_clear(&scratch);
    return made ? goals : NULL;
}

const fw_goals *fw_key_goals(fw_use *key, size_t count, fw_error *error) {
    fw_part *part = key->part;
    uint64_t inside = fw_part_param(part, "inside").number != 0;
    uint64_t tag = (uint64_t)count << 32 | inside << 16 | 1U << 8 | (uint64_t)key->index;
    fw_kept *kept = part->field ? fw_step_keep_for_field(key->step, part->field, tag, error)
                                : fw_step_keep_for_part(key->step, part, tag, error);
    if (kept && !kept->data) {
        kept->data = make(key, count, &kept->arena, error);
    }
    if (!kept || !kept->data) {
        fw_error_prefix(error, "%s: ", part->label);
        return NULL;
    }
    return kept->data;
}
