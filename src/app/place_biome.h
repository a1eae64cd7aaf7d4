/** What `place` does only for a biome: regions, shards and layers. */
#ifndef FW_APP_PLACE_BIOME_H
#define FW_APP_PLACE_BIOME_H

#include "app/job.h"

extern const option layers_option, region_option;

/** Whether one of those options is given. */
bool wants_biome(const job *work);

/** Whether the input is a biome. If so, it is left open. */
bool opens_as_biome(job *work);

/** Opens the input, plants it, and writes `path` and the layers. */
bool place_biome(job *work, const char *path, fw_export_params *params, fw_error *error);

#endif
