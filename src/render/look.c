#include "fieldwork/render.h"

#define DEFAULT_REFRACTION 0.45
/** Both in feature sizes. Sixteen steps then reach through two or three spheres. */
#define DEFAULT_SHADOW 0.4
#define DEFAULT_SHADOW_STEP 0.3
#define MAX_LENGTH 1e30

const fw_param *fw_look_params(void) {
    static const fw_param params[] = {
        {"refraction", FW_TYPE_NUMBER, .fallback = {FW_TYPE_NUMBER, .number = DEFAULT_REFRACTION},
         .max = 1, .help = "How far rays bend: 0 goes straight on, 1 follows the normal inward."},
        {"shadow", FW_TYPE_NUMBER, .max = MAX_LENGTH,
         .help = "How near the surface a sample adds shadow, in metres. Default: 0.4 radii."},
        {"shadow_step", FW_TYPE_NUMBER, .max = MAX_LENGTH,
         .help = "Metres between the 16 samples of shadow. Default: 0.3 radii."},
        {0},
    };
    return params;
}

fw_look fw_look_default(const fw_field *field) {
    double size = fw_field_feature_size(field);
    return (fw_look){.material = FW_MATERIAL_GLASS,
                     .refraction = DEFAULT_REFRACTION,
                     .shadow = DEFAULT_SHADOW * size,
                     .shadow_step = DEFAULT_SHADOW_STEP * size};
}
