#include "fieldwork/volume.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t layer_size(const fw_grid *grid) {
    return (size_t)grid->size[0] * (size_t)grid->size[1];
}

fw_volume *fw_volume_create(const fw_grid *grid, fw_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        if (grid->size[axis] < 1 || grid->size[axis] > FW_MAX_VOLUME_SIDE) {
            fw_error_set(error, FW_ERROR_INPUT, "a side has %d voxels; give from 1 to %d",
                         grid->size[axis], FW_MAX_VOLUME_SIDE);
            return NULL;
        }
    }
    fw_volume *volume = fw_alloc(1, sizeof *volume, error);
    float *values = fw_alloc(layer_size(grid) * (size_t)grid->size[2], sizeof *values, error);
    if (!volume || !values) {
        free(volume);
        free(values);
        return NULL;
    }
    *volume = (fw_volume){*grid, values};
    return volume;
}

void fw_volume_destroy(fw_volume *volume) {
    if (volume) {
        free(volume->values);
        free(volume);
    }
}

static bool copy_slab(void *user, int first_z, int layers, const float *values, fw_error *error) {
    (void)error;
    fw_volume *volume = user;
    size_t layer = layer_size(&volume->grid);
    memcpy(volume->values + (size_t)first_z * layer, values,
           (size_t)layers * layer * sizeof *values);
    return true;
}

fw_slab_sink fw_volume_sink(fw_volume *volume) {
    return (fw_slab_sink){copy_slab, volume};
}
