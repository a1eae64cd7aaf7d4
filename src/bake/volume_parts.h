/** The parts of a volume, which are the bake's own slabs. */
#ifndef FW_BAKE_VOLUME_PARTS_H
#define FW_BAKE_VOLUME_PARTS_H

#include "fieldwork/bake.h"
#include "io/ledger/ledger.h"

/** The layers in each slab that fw_bake_volume() gives its sink, but the last. */
int fw_volume_slab_layers(const fw_grid *grid);

bool fw_volume_join(const fw_ledger *ledger, const char *path, const fw_progress *progress,
                    fw_error *error);

#endif
