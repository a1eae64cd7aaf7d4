/** Distances on a grid of cubic voxels. Values lie at the voxels' centres: x fastest, then y, then
 *  z. */
#ifndef FIELDWORK_VOLUME_H
#define FIELDWORK_VOLUME_H

#include "fieldwork/base.h"

#define FW_MAX_VOLUME_SIDE 4096

/** Voxel (i, j, k) is centred on corner + (i + 0.5, j + 0.5, k + 0.5) * voxel. */
typedef struct fw_grid {
    int size[3];
    double corner[3];
    double voxel; /**< In metres. */
} fw_grid;

/** In voxels. */
FW_API int fw_grid_longest_side(const fw_grid *grid);

/** A whole volume in host memory, in metres. */
typedef struct fw_volume {
    fw_grid grid;
    float *values;
} fw_volume;

/** A volume of zeros. */
FW_API fw_volume *fw_volume_create(const fw_grid *grid, fw_error *error);
FW_API void fw_volume_destroy(fw_volume *volume);

/** Takes a volume a slab at a time, in order of z, so that it need never be whole in memory. */
typedef struct fw_slab_sink {
    bool (*take)(void *user, int first_z, int layers, const float *values, fw_error *error);
    void *user;
} fw_slab_sink;

/** A sink that fills `volume`. */
FW_API fw_slab_sink fw_volume_sink(fw_volume *volume);

#endif
