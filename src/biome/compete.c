/** The competition among candidates of one priority, from the most viable down.
 *
 *  Viability is compared in steps. In strict order of a smooth mask, each winner would decide the
 *  next all the way down a slope: that packs them in rows, and carries a change across the map. */
#include "biome/planting.h"

#include "base/radix_sort.h"

#include <math.h>
#include <stdlib.h>

enum {
    HASH_BITS = 40,
    MOST_STEPS = (1 << (64 - HASH_BITS)) - 1,
    LOOK_AHEAD = 8, /**< The order jumps about in memory. */
};

static uint64_t rank_of(const fw_plant *plant) {
    uint64_t steps =
        (uint64_t)fmin(round((double)plant->viability * FW_VIABILITY_STEPS), MOST_STEPS);
    return ~(steps << HASH_BITS | plant->hash >> (64 - HASH_BITS));
}

/** The grids hold only those that went before and were not cleared. */
static fw_fate judge(fw_stand *const *stands, size_t count, size_t own, const fw_plant *plant) {
    fw_fate fate = FW_FATE_KEPT;
    for (size_t i = 0; i < count; i++) {
        fw_nearby walk = fw_stand_near(stands[i], plant->x, plant->z, stands[i]->widest);
        for (const fw_plant *near; (near = fw_nearby_next(&walk));) {
            double cleared = i == own ? FW_MAX(near->radius, plant->radius) : near->radius;
            if (fw_plant_squared_distance(near, plant->x, plant->z) >= cleared * cleared) {
                continue;
            }
            if (near->fate == FW_FATE_KEPT) {
                return FW_FATE_CLEARED;
            }
            fate = FW_FATE_UNSURE;
        }
    }
    return fate;
}

bool fw_compete(fw_stand *const *stands, size_t count, const fw_plot *known, fw_error *error) {
    size_t total = 0;
    double widest = 0;
    for (size_t i = 0; i < count; i++) {
        total += stands[i]->count;
        widest = fmax(widest, stands[i]->widest);
    }
    fw_keyed *entrants = fw_alloc(total, 2 * sizeof *entrants, error);
    if (!entrants) {
        return false;
    }
    fw_keyed *next = entrants;
    for (uint32_t stand = 0; stand < count; stand++) {
        for (uint32_t i = 0; i < stands[stand]->count; i++) {
            *next++ = (fw_keyed){rank_of(&stands[stand]->plants[i]), i, stand};
        }
    }
    const fw_plot safe = {{known->min[0] + widest, known->min[1] + widest},
                          {known->max[0] - widest, known->max[1] - widest}};
    const fw_keyed *order = fw_radix_sort(entrants, entrants + total, total);
    for (const fw_keyed *each = order; each < order + total; each++) {
        const fw_keyed *soon = each + FW_MIN(LOOK_AHEAD, order + total - 1 - each);
        __builtin_prefetch(&stands[soon->list]->plants[soon->index]);
        fw_plant *plant = &stands[each->list]->plants[each->index];
        plant->fate = judge(stands, count, each->list, plant);
        if (plant->fate != FW_FATE_CLEARED) {
            plant->fate = fw_plot_holds(&safe, plant->x, plant->z) ? plant->fate : FW_FATE_UNSURE;
            fw_stand_enter(stands[each->list], each->index);
        }
    }
    free(entrants);
    return true;
}
