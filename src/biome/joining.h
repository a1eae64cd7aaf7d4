/** A biome's bands, while they are read side by side. */
#ifndef FW_BIOME_JOINING_H
#define FW_BIOME_JOINING_H

#include "biome/bands.h"

typedef struct fw_joining {
    const fw_ledger *ledger;
    size_t bands;
    size_t *offsets; /**< How far each band's file has been read. */
    fw_band_map maps[FW_BAND_MAPS];
    fw_output_set *files; /**< The table and the layers. */
} fw_joining;

static inline bool fw_joining_read(const fw_joining *work, size_t band, void *bytes, size_t size,
                                   fw_error *error) {
    size_t offset = work->offsets[band];
    work->offsets[band] += size;
    return fw_ledger_read(work->ledger, band, offset, bytes, size, error);
}

/** Reads past the instances of every species, and writes them. */
bool fw_join_instances(const fw_joining *work, const char *path, const fw_export_params *params,
                       fw_error *error);

#endif
