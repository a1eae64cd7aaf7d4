#include "biome/stamp.h"

#include "terrain/grid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/** A smaller stamp could fall between pixels, so it is spread to this many, and made fainter. */
#define LEAST_PIXELS 1.25

/** With a `peak`, each pixel keeps the most of that times the stamp. Otherwise stamps pile up. */
static void press(const fw_plant *plant, const fw_stamp *stamp, const fw_canvas *canvas,
                  const double *peak, float *values) {
    double radius = plant->radius * stamp->reach;
    double spread =
        FW_MAX(radius, LEAST_PIXELS * FW_MAX(canvas->cell[0], canvas->cell[1]) / canvas->detail);
    double gain = radius * radius / (spread * spread) * (peak ? *peak : 1);
    int low[2];
    int high[2];
    for (int axis = 0; axis < 2; axis++) {
        double per_metre = canvas->detail / canvas->cell[axis];
        double middle =
            ((axis ? plant->z : plant->x) - fw_canvas_place(canvas, axis, 0)) * per_metre;
        double size = canvas->size[axis];
        low[axis] = (int)FW_MIN(FW_MAX(middle - spread * per_metre, 0), size);
        high[axis] = (int)FW_MIN(FW_MAX(middle + spread * per_metre + 1, 0), size);
    }
    for (int row = low[1]; row < high[1]; row++) {
        double z = fw_canvas_place(canvas, 1, row);
        float *value = values + (size_t)row * (size_t)canvas->size[0] + low[0];
        for (int column = low[0]; column < high[0]; column++, value++) {
            double squared =
                fw_plant_squared_distance(plant, fw_canvas_place(canvas, 0, column), z);
            float amount = (float)(gain * fw_stamp_fade(stamp, squared, spread));
            *value = peak ? FW_MAX(*value, amount) : *value + amount * (1 - *value);
        }
    }
}

void fw_stamp_cover(const fw_stand *stand, const fw_stamp *stamp, const fw_canvas *canvas,
                    float *cover) {
    memset(cover, 0, fw_canvas_pixels(canvas) * sizeof *cover);
    for (size_t i = 0; i < stand->count; i++) {
        press(&stand->plants[i], stamp, canvas, NULL, cover);
    }
}

static double peak_of(const fw_biome *biome, const fw_member *member, double sign, double size) {
    const fw_stamp *raise = member->given->raise;
    return raise ? sign * raise->height * biome->given.scale *
                       fw_species_growth(member->species, size)
                 : 0;
}

double fw_stamp_most_change(const fw_biome *biome, double sign) {
    double most = 0;
    for (size_t i = 0; i < biome->member_count; i++) {
        most = fmax(most, peak_of(biome, &biome->members[i], sign, 1));
    }
    return most;
}

/** Mounds that meet do not add up: the highest counts. So with hollows. */
static bool deform(const fw_planting *planting, double sign, fw_heightmap *map, fw_error *error) {
    const fw_biome *biome = planting->biome;
    const fw_canvas canvas = fw_canvas_of(planting, 1);
    float *change = fw_alloc(fw_canvas_pixels(&canvas), sizeof *change, error);
    for (size_t i = 0; change && i < biome->member_count; i++) {
        const fw_member *member = &biome->members[i];
        const fw_stand *stand = planting->stands[i];
        size_t count = peak_of(biome, member, sign, 1) > 0 ? stand->count : 0;
        for (size_t j = 0; j < count; j++) {
            double peak = peak_of(biome, member, sign, stand->plants[j].size);
            press(&stand->plants[j], member->given->raise, &canvas, &peak, change);
        }
    }
    for (int row = 0; change && row < canvas.size[1]; row++) {
        float *heights =
            map->heights + (size_t)(canvas.first[1] + row) * (size_t)map->columns + canvas.first[0];
        const float *by = change + (size_t)row * (size_t)canvas.size[0];
        for (int column = 0; column < canvas.size[0]; column++) {
            heights[column] += (float)sign * by[column];
        }
    }
    bool done = change != NULL;
    free(change);
    return done;
}

fw_heightmap *fw_stamp_heights(const fw_planting *planting, fw_error *error) {
    fw_heightmap *bare = fw_terrain_heights(planting->biome->given.terrain);
    bool raises = fw_stamp_most_change(planting->biome, 1) > 0;
    bool lowers = fw_stamp_most_change(planting->biome, -1) > 0;
    if (!raises && !lowers) {
        return fw_heightmap_retain(bare);
    }
    fw_heightmap *map = fw_heightmap_create_like(bare, error);
    if (map) {
        memcpy(map->heights, bare->heights, fw_grid_samples(map) * sizeof(float));
        map->black = bare->black;
        map->white = bare->white;
    }
    if (!map || (raises && !deform(planting, 1, map, error)) ||
        (lowers && !deform(planting, -1, map, error))) {
        fw_heightmap_destroy(map);
        return NULL;
    }
    return map;
}
