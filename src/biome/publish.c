/** Stamps as masks, for species of lower priority to read. */
#include "biome/stamp.h"

#include "base/error.h"
#include "terrain/mask.h"

#include <string.h>

typedef struct publication {
    fw_stand *stand;
    fw_stamp stamp;
} publication;

static void evaluate(const fw_mask *mask, const fw_mask_batch *batch, float *values) {
    const publication *from = mask->data;
    for (size_t i = 0; i < batch->points.count; i++) {
        double x = batch->points.x[i];
        double z = batch->points.z[i];
        double most = 0;
        fw_nearby walk = fw_stand_near(from->stand, x, z, from->stand->widest * from->stamp.reach);
        for (const fw_plant *near; (near = fw_nearby_next(&walk));) {
            double value = fw_stamp_fade(&from->stamp, fw_plant_squared_distance(near, x, z),
                                         near->radius * from->stamp.reach);
            most = FW_MAX(most, value);
        }
        values[i] = (float)most;
    }
}

static void release_stand(void *stand) {
    fw_stand_destroy(stand);
}

static fw_mask *publish(fw_terrain *terrain, fw_stand *stand, const fw_stamp *stamp,
                        fw_error *error) {
    static const fw_param none[] = {{0}};
    static const fw_mask_kind kind = {{"published", "What a species wrote.", none, .white = 1},
                                      .evaluate = evaluate};
    fw_mask *mask = fw_mask_make(&kind, terrain, NULL, NULL, NULL, error);
    publication *from = mask ? fw_arena_alloc(&mask->arena, 1, sizeof *from, error) : NULL;
    if (from) {
        stand->owners++;
        *from = (publication){fw_arena_own(&mask->arena, stand, release_stand, error), *stamp};
        mask->data = from;
    }
    if (!from || !from->stand) {
        fw_mask_destroy(mask);
        return NULL;
    }
    return mask;
}

/** The greatest of all that is published under a name. */
static fw_mask *gather(const fw_planting *planting, const char *name, fw_arena *arena,
                       fw_error *error) {
    const fw_biome *biome = planting->biome;
    fw_mask *both[2] = {0};
    for (size_t i = 0; i < biome->member_count; i++) {
        const fw_species_params *given = biome->members[i].given;
        for (size_t j = 0; planting->stands[i] && j < given->publish_count; j++) {
            if (strcmp(given->publish[j].name, name) != 0) {
                continue;
            }
            both[1] = publish(biome->given.terrain, planting->stands[i], &given->publish[j], error);
            if (!fw_own_mask(arena, both[1], error)) {
                return NULL;
            }
            both[0] = both[0] ? fw_own_mask(arena, fw_mask_combine("max", both, NULL, error), error)
                              : both[1];
            if (!both[0]) {
                return NULL;
            }
        }
    }
    if (!both[0]) {
        fw_error_set(error, FW_ERROR_USAGE, "no species publishes \"%.80s\"; give one that does",
                     name);
    }
    return both[0];
}

fw_mask *fw_planting_mask(const fw_planting *planting, fw_mask *mask, fw_error *error) {
    fw_arena arena = {0};
    for (const char *name; mask && (name = fw_mask_awaits(mask));) {
        fw_mask *value = gather(planting, name, &arena, error);
        mask =
            value ? fw_own_mask(&arena, fw_mask_substitute(mask, name, value, error), error) : NULL;
    }
    mask = mask ? fw_mask_retain(mask) : NULL;
    fw_arena_clear(&arena);
    return mask;
}

static void release_reader(void *reader) {
    fw_mask_reader_destroy(reader);
}

fw_mask_reader *fw_planting_reader(const fw_planting *planting, fw_mask *mask, fw_arena *arena,
                                   fw_error *error) {
    fw_mask *whole = fw_planting_mask(planting, mask, error);
    fw_mask_reader *reader =
        whole ? fw_mask_reader_create(whole, &planting->given.work, error) : NULL;
    fw_mask_destroy(whole);
    return fw_arena_own(arena, reader, release_reader, error);
}
