#include "particles/trips.h"

#include "base/random.h"
#include "base/vector.h"
#include "particles/goals.h"
#include "particles/matching.h"

#include <stdlib.h>
#include <string.h>

/** The attributes in their order, and the words of the last. */
enum {
    GOAL,
    ORIGIN,
    TINT,
    TRIP,
    TRIP_COLUMNS
};
enum {
    LEAVES,
    ARRIVES,
    GOAL_INDEX,
    KEY_NUMBER
};
/** A key's tallies: how many goals it has, and the state's next id when it last gave any out. */
enum {
    GOAL_COUNT,
    NEXT_ID
};

const fw_particle_attribute fw_trip_attributes[] = {
    {"goal", 3, {0}}, {"own_origin", 4, {0}}, {"own_tint", 4, {0}}, {"own_trip", 4, {0}}, {0},
};

typedef float texel[4];

typedef struct planner {
    const fw_leg *leg;
    fw_arena arena;
    const fw_goals *goals;
    size_t particle_count;
    texel *columns[TRIP_COLUMNS];
    fw_site *from, *to; /**< The particles that need a trip, and their goals. */
    size_t count;
} planner;

static float key_number(const fw_use *key) {
    return (float)key->index + 1;
}

static texel *read_column(planner *plan, size_t column, fw_error *error) {
    return fw_arena_own(&plan->arena,
                        fw_type_read_column(plan->leg->key->type->stored, column, error), free,
                        error);
}

/** One that the last key holds sets out from its goal there, however far it has strayed. */
static bool find_travellers(planner *plan, fw_error *error) {
    const fw_leg *leg = plan->leg;
    texel *places = read_column(plan, FW_COLUMN_PLACE, error);
    plan->from = fw_arena_alloc(&plan->arena, plan->particle_count, sizeof *plan->from, error);
    bool read = places && plan->from;
    for (int i = 0; read && i < TRIP_COLUMNS; i++) {
        size_t column = fw_type_find_column(leg->key->type->stored, fw_trip_attributes[i].name);
        plan->columns[i] = read_column(plan, column, error);
        read = plan->columns[i] != NULL;
    }
    for (size_t i = 0; read && i < plan->particle_count; i++) {
        const float *trip = plan->columns[TRIP][i];
        if (trip[KEY_NUMBER] != key_number(leg->key)) {
            bool held = leg->held_by && trip[KEY_NUMBER] == key_number(leg->held_by) &&
                        trip[ARRIVES] <= (float)leg->start;
            const float *at = held ? plan->columns[GOAL][i] : places[i];
            plan->from[plan->count++] = (fw_site){{at[0], at[1], at[2]}, (uint32_t)i};
        }
    }
    return read;
}

static size_t list_goals(const fw_spheres *spheres, const bool *taken, fw_site *sites) {
    size_t count = 0;
    for (size_t i = 0; i < spheres->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            sites[count].at[axis] =
                (float)fmax(fmin(spheres->centre[axis][i], FW_PART_VAST), -FW_PART_VAST);
        }
        sites[count].name = (uint32_t)i;
        count += !taken || !taken[i];
    }
    return count;
}

/** Goals that no particle has go first. Any more particles share them all evenly. */
static bool choose_goals(planner *plan, fw_error *error) {
    const fw_use *key = plan->leg->key;
    const fw_spheres *spheres = &plan->goals->spheres;
    bool *taken = fw_arena_alloc(&plan->arena, spheres->count, sizeof *taken, error);
    fw_site *sites = fw_arena_alloc(&plan->arena, spheres->count, sizeof *sites, error);
    plan->to = fw_arena_alloc(&plan->arena, plan->count, sizeof *plan->to, error);
    if (!taken || !sites || !plan->to) {
        return false;
    }
    for (size_t i = 0; i < plan->particle_count; i++) {
        const float *trip = plan->columns[TRIP][i];
        if (trip[KEY_NUMBER] == key_number(key) && (size_t)trip[GOAL_INDEX] < spheres->count) {
            taken[(size_t)trip[GOAL_INDEX]] = true;
        }
    }
    uint64_t seed = key->step->state->next_id;
    size_t vacant = list_goals(spheres, taken, sites);
    size_t first = FW_MIN(vacant, plan->count);
    fw_choose_evenly(sites, vacant, plan->to, first, seed);
    if (first < plan->count) {
        fw_choose_evenly(sites, list_goals(spheres, NULL, sites), plan->to + first,
                         plan->count - first, seed);
    }
    return true;
}

static void set_looks(const planner *plan, size_t particle, size_t goal) {
    const fw_part *part = plan->leg->key->part;
    const fw_spheres *spheres = &plan->goals->spheres;
    fw_value radius = fw_part_param(part, "radius");
    fw_value fill = fw_part_param(part, "fill");
    fw_value colour = fw_part_param(part, "colour");
    plan->columns[ORIGIN][particle][3] =
        (float)(radius.type       ? radius.number
                : fill.type       ? fill.number * plan->goals->spacing / 2
                : spheres->radius ? fmin(spheres->radius[goal], FW_PART_VAST)
                                  : -1);
    float *tint = plan->columns[TINT][particle];
    tint[3] = colour.type || spheres->colours ? 1 : 0;
    for (int i = 0; i < 3; i++) {
        uint32_t packed = spheres->colours ? spheres->colours[goal] : 0;
        tint[i] = (float)(colour.type ? colour.vector[i] : (packed >> 8 * i & 255) / 255.0);
    }
}

/** Its place in the queue, by any measure. */
static double turn_of(const planner *plan, fw_value order, size_t pair) {
    const fw_use *key = plan->leg->key;
    uint64_t seed = (uint64_t)key->step->params->seed << 8 | (uint64_t)key->index;
    return order.type ? fw_vec_dot(fw_vec_of(order.vector), fw_vec_of_floats(plan->to[pair].at))
                      : fw_random_unit(seed, plan->from[pair].name);
}

static void write_trips(const planner *plan, bool late) {
    const fw_leg *leg = plan->leg;
    fw_value order = fw_part_param(leg->key->part, "order");
    double wait = fw_part_param(leg->key->part, "stagger").number * (leg->end - leg->start);
    double first = INFINITY;
    double last = -INFINITY;
    for (size_t i = 0; i < plan->count; i++) {
        first = fmin(first, turn_of(plan, order, i));
        last = fmax(last, turn_of(plan, order, i));
    }
    for (size_t i = 0; i < plan->count; i++) {
        size_t particle = plan->from[i].name;
        double share = last > first ? (turn_of(plan, order, i) - first) / (last - first) : 0;
        double leaves = late ? leg->key->step->start : leg->start + share * wait;
        float *trip = plan->columns[TRIP][particle];
        trip[LEAVES] = (float)leaves;
        trip[ARRIVES] = (float)(leg->end - wait + (leaves - leg->start));
        trip[ARRIVES] = late ? trip[ARRIVES] : fminf(trip[ARRIVES], (float)leg->end);
        trip[GOAL_INDEX] = (float)plan->to[i].name;
        trip[KEY_NUMBER] = key_number(leg->key);
        memcpy(plan->columns[ORIGIN][particle], plan->from[i].at, sizeof plan->from[i].at);
        memcpy(plan->columns[GOAL][particle], plan->to[i].at, sizeof plan->to[i].at);
        set_looks(plan, particle, plan->to[i].name);
    }
}

static bool upload(const planner *plan, fw_error *error) {
    const fw_particle_type *stored = plan->leg->key->type->stored;
    bool written = true;
    for (int i = 0; written && i < TRIP_COLUMNS; i++) {
        size_t column = fw_type_find_column(stored, fw_trip_attributes[i].name);
        written = fw_buffer_write(stored->buffer, fw_type_column_offset(stored, column),
                                  plan->particle_count * sizeof(texel), plan->columns[i], error);
    }
    return written;
}

bool fw_plan_trips(const fw_leg *leg, fw_error *error) {
    fw_use *key = leg->key;
    double *tallies = fw_use_tallies(key);
    double next_id = (double)key->step->state->next_id;
    if (tallies[NEXT_ID] == next_id) {
        return true;
    }
    planner plan = {.leg = leg, .particle_count = key->type->stored->is.count};
    bool late = tallies[GOAL_COUNT] > 0 || key->step->start > leg->start + 1e-6;
    if (tallies[GOAL_COUNT] == 0) {
        fw_value count = fw_part_param(key->part, "count");
        tallies[GOAL_COUNT] = count.type ? count.number : (double)plan.particle_count;
    }
    tallies[NEXT_ID] = next_id;
    bool planned = find_travellers(&plan, error);
    if (planned && plan.count > 0) {
        plan.goals = fw_key_goals(key, (size_t)tallies[GOAL_COUNT], error);
        planned = plan.goals && choose_goals(&plan, error) &&
                  fw_match(plan.from, plan.to, plan.count, error);
        if (planned) {
            write_trips(&plan, late);
            planned = upload(&plan, error);
        }
    }
    fw_arena_clear(&plan.arena);
    return planned;
}
