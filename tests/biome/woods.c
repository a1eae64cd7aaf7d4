#include "biome/woods.h"

#include "fieldwork/script.h"

#include <stdio.h>

fw_biome *make_biome(const char *terrain, const char *text) {
    static char whole[8192];
    snprintf(whole, sizeof whole, "local land = %s local x, z = land:mask('x'), land:mask('z')\n%s",
             terrain, text);
    fw_error error;
    fw_script *script = fw_script_open(test_write("woods.lua", whole), NULL, &error);
    assert_ok(script, error);
    fw_biome *biome = fw_script_biome(script, 0, &error);
    assert_ok(biome, error);
    fw_script_destroy(script);
    return biome;
}

fw_planting *plant_biome(fw_biome *biome, const fw_plot *plot, test_notes *notes) {
    const fw_planting_params params = {.region = plot,
                                       .work = {test_gpu_source(), FW_MASK_THREADS},
                                       .notes = notes ? test_listen(notes) : (fw_notes){0}};
    fw_error error;
    fw_planting *planting = fw_biome_plant(biome, &params, &error);
    assert_ok(planting, error);
    return planting;
}

fw_planting *plant_script(const char *terrain, const char *text) {
    fw_biome *biome = make_biome(terrain, text);
    fw_planting *planting = plant_biome(biome, NULL, NULL);
    fw_biome_destroy(biome);
    return planting;
}

const fw_table *table_of(const fw_planting *planting, size_t species) {
    return fw_planting_group(planting)->tables[species];
}

static int strongest_first(const void *first, const void *second) {
    const rival *a = first;
    const rival *b = second;
    double lead =
        round(b->viability * FW_VIABILITY_STEPS) - round(a->viability * FW_VIABILITY_STEPS);
    return a->priority != b->priority ? b->priority - a->priority
           : lead != 0                ? (int)lead
                                      : (b->hash > a->hash) - (b->hash < a->hash);
}

void compete_by_brute_force(rival *rivals, size_t count) {
    qsort(rivals, count, sizeof *rivals, strongest_first);
    for (rival *late = rivals; late < rivals + count; late++) {
        late->kept = true;
        for (const rival *early = rivals; late->kept && early < late; early++) {
            double room = early->priority > late->priority  ? early->priority_radius
                          : early->species == late->species ? fmax(early->radius, late->radius)
                                                            : early->radius;
            late->kept = !early->kept || hypot(early->x - late->x, early->z - late->z) >= room;
        }
    }
}
