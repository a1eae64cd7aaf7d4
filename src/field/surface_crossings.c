#include "field/surface_crossings.h"

#include <math.h>
#include <string.h>

/** A jump of the sign this near to a side of the field's bounds is that side, in cells. */
#define SIDE_TOLERANCE 0.02

typedef struct batch {
    fw_crossings *crossings;
    fw_sampler *sampler;
    fw_bracket *brackets;
    fw_bracket **walled; /**< Those that end on a wall of the box, whose value is to come. */
    size_t first, count, walled_count;
} batch;

static void add_edge(batch *b, const fw_bricks *bricks, const fw_surface_brick *brick, int axis,
                     int bit) {
    const fw_surface_grid *grid = b->sampler->grid;
    int point[3];
    fw_brick_point(brick, bit, point);
    float values[2] = {brick->values[bit], fw_brick_value(bricks, brick, bit, 1 << axis)};
    bool rises = values[0] < 0;
    fw_bracket *bracket = &b->brackets[b->count];
    *bracket = (fw_bracket){.from = {point[0], point[1], point[2]},
                            .t = {(float)!rises, (float)rises},
                            .values = {values[!rises], values[rises]}};
    bracket->along[axis] = 1;
    if (point[axis] == 0 || point[axis] == grid->last[axis]) {
        bracket->t[1] = (float)((rises ? grid->walls.max : grid->walls.min)[axis] - point[axis]);
        b->walled[b->walled_count++] = bracket;
    }
    b->crossings->kinds[b->first + b->count++] = (uint8_t)(axis | (rises ? FW_CROSSING_RISES : 0));
}

/** Closes the brackets that are still inside the solid where they meet the wall. */
static bool try_walls(batch *b, fw_error *error) {
    for (size_t i = 0; i < b->walled_count; i++) {
        fw_bracket_point(b->walled[i], b->walled[i]->t[1], b->sampler->points[i]);
    }
    if (!fw_sampler_evaluate(b->sampler, b->walled_count, error)) {
        return false;
    }
    for (size_t i = 0; i < b->walled_count; i++) {
        fw_bracket *bracket = b->walled[i];
        bracket->values[1] = b->sampler->values[i];
        bracket->t[0] = bracket->values[1] < 0 ? bracket->t[1] : bracket->t[0];
    }
    return true;
}

/** On a cap, and at a jump, the gradient is that of some other part of the surface. */
static void mend_normal(const batch *b, const fw_bracket *bracket, size_t edge) {
    fw_crossings *crossings = b->crossings;
    const fw_box *solid = &b->sampler->grid->solid;
    int axis = crossings->kinds[edge] & 3;
    bool rises = crossings->kinds[edge] & FW_CROSSING_RISES;
    double side = (rises ? solid->max : solid->min)[axis] - bracket->from[axis];
    bool flat = bracket->values[1] < 0 || fabs(side - bracket->crossing) < SIDE_TOLERANCE;
    float outward[3] = {0};
    outward[axis] = rises ? 1 : -1;
    crossings->kinds[edge] |= FW_CROSSING_OFF_FIELD;
    memcpy(crossings->normals[edge], flat ? outward : (float[3]){0}, sizeof outward);
    if (crossings->looks) {
        memcpy(crossings->looks[edge].normal, outward, sizeof outward);
    }
}

static bool flush(batch *b, fw_error *error) {
    fw_crossings *crossings = b->crossings;
    if (b->count == 0) {
        return true;
    }
    if (!try_walls(b, error) || !fw_sampler_cross(b->sampler, b->brackets, b->count, error)) {
        return false;
    }
    for (size_t i = 0; i < b->count; i++) {
        crossings->places[b->first + i] = b->brackets[i].crossing;
        fw_bracket_point(&b->brackets[i], b->brackets[i].crossing, b->sampler->points[i]);
    }
    if (!fw_sampler_describe(b->sampler, b->count, crossings->normals + b->first,
                             crossings->looks ? crossings->looks + b->first : NULL, error)) {
        return false;
    }
    for (size_t i = 0; i < b->count; i++) {
        if (b->brackets[i].jumps || b->brackets[i].values[1] < 0) {
            mend_normal(b, &b->brackets[i], b->first + i);
        }
    }
    b->first += b->count;
    b->count = b->walled_count = 0;
    return true;
}

bool fw_crossings_find(fw_crossings *crossings, const fw_bricks *bricks, fw_sampler *sampler,
                       bool bare, fw_arena *arena, fw_error *error) {
    size_t edges = bricks->edge_count;
    *crossings = (fw_crossings){
        .places = fw_arena_alloc(arena, edges, sizeof(float), error),
        .normals = fw_arena_alloc(arena, edges, sizeof(float[3]), error),
        .kinds = fw_arena_alloc(arena, edges, 1, error),
        .looks = bare ? NULL : fw_arena_alloc(arena, edges, sizeof(fw_surface_look), error),
    };
    batch b = {.crossings = crossings,
               .sampler = sampler,
               .brackets = fw_arena_alloc(arena, FW_SAMPLER_BATCH, sizeof(fw_bracket), error),
               .walled = fw_arena_alloc(arena, FW_SAMPLER_BATCH, sizeof(fw_bracket *), error)};
    bool going = crossings->places && crossings->normals && crossings->kinds &&
                 (bare || crossings->looks) && b.brackets && b.walled;
    for (size_t i = 0; going && i < bricks->count; i++) {
        const fw_surface_brick *brick = &bricks->items[i];
        for (int axis = 0; axis < 3; axis++) {
            for (uint64_t left = brick->crossed[axis]; left; left &= left - 1) {
                add_edge(&b, bricks, brick, axis, __builtin_ctzll(left));
            }
        }
        going = b.count + 3 * (size_t)FW_SURFACE_BRICK_POINTS <= FW_SAMPLER_BATCH ||
                (flush(&b, error) &&
                 fw_sampler_report(sampler, FW_STAGE_CROSSINGS, i, bricks->count, error));
    }
    return going && flush(&b, error);
}
