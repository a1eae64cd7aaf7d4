#include "base/noise_params.h"

#include "base/memory.h"

#include <string.h>

enum {
    OCTAVES,
    PERSISTENCE,
    SEED,
    KIND,
    LACUNARITY,
    RIDGED,
    WARP
};

const char *const fw_noise_kinds[] = {"gradient", "value", "cellular", NULL};

static const fw_param line_params[] = {FW_OCTAVE_PARAMS(4, 0.5), {0}};
static const fw_param space_params[] = {FW_NOISE_PARAMS(4, 0.5, false, 0), {0}};

fw_noise_params fw_noise_from_values(const fw_value *values) {
    fw_noise_kind kind = FW_NOISE_GRADIENT;
    while (values[KIND].type && kind < FW_NOISE_CELLULAR &&
           strcmp(fw_noise_kinds[kind], values[KIND].text) != 0) {
        kind++;
    }
    return (fw_noise_params){.octaves = (int)values[OCTAVES].number,
                             .persistence = values[PERSISTENCE].number,
                             .seed = (uint32_t)values[SEED].number,
                             .kind = kind,
                             .lacunarity = values[LACUNARITY].number,
                             .ridged = values[RIDGED].number != 0,
                             .warp = values[WARP].number};
}

const fw_param *fw_noise_declarations(int dimensions) {
    return dimensions == 1 ? line_params : space_params;
}

bool fw_noise_resolve(int dimensions, const fw_arg *args, fw_noise_params *params,
                      fw_error *error) {
    fw_value values[FW_COUNT_OF(space_params)] = {0};
    if (!fw_params_resolve(fw_noise_declarations(dimensions), args, values, error)) {
        return false;
    }
    *params = fw_noise_from_values(values);
    return true;
}
