/** The parts of a biome. Each is a band's file: its `fw_band_map`s, then for each species a count
 *  and that many `fw_kept_instance`s, then for each layer an `fw_kept_layer` and its pixels. The
 *  plan has a line for each species, followed by one for each of its assets, and one for each
 *  layer. */
#ifndef FW_BIOME_BANDS_H
#define FW_BIOME_BANDS_H

#include "biome/sheet.h"
#include "io/ledger/ledger.h"

enum {
    FW_MAP_OF_TERRAIN,
    FW_MAP_OF_TABLE, /**< That of its coordinates, or zeros. */
    FW_BAND_MAPS,
};

/** A heightmap, but for its heights. */
typedef struct fw_band_map {
    int size[2];
    double cell[2];
    fw_map_place place;
} fw_band_map;

typedef struct fw_kept_instance {
    fw_rank rank;
    uint64_t asset;
    double numbers[FW_INSTANCE_NUMBERS];
} fw_kept_instance;

typedef struct fw_kept_layer {
    int channels, detail, first[2], size[2];
    double black, white;
} fw_kept_layer;

/** `layers` may be NULL, for the plan's own folder. */
bool fw_biome_join(const fw_ledger *ledger, const char *path, const char *layers,
                   const fw_notes *notes, fw_error *error);

#endif
