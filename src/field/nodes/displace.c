#include "base/noise_params.h"
#include "field/nodes/change.h"

enum {
    AMPLITUDE,
    SIZE,
    CENTER,
    NOISE
};

static const fw_param params[] = {
    [AMPLITUDE] = {"amplitude", FW_TYPE_NUMBER, .min = -FW_MAX_LENGTH, .max = FW_MAX_LENGTH,
                   .help =
                       "The most that the surface moves out or in. Default: a third of `size`."},
    [SIZE] = {"size", FW_TYPE_NUMBER, .min = FW_MIN_LENGTH, .max = FW_MAX_LENGTH,
              .help = "The width of the largest bumps. Default: the field's typical radius."},
    [CENTER] = FW_POINT_PARAM("center", "The noise's origin. Move it, and the pattern slides."),
    FW_NOISE_PARAMS(4, 0.5, false, 0),
    {0},
};

static const char *const functions[] = {
    [FW_NOISE_GRADIENT] = "displace_gradient_term",
    [FW_NOISE_VALUE] = "displace_value_term",
    [FW_NOISE_CELLULAR] = "displace_cellular_term",
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    fw_value *values = field->values;
    if (values[SIZE].type == FW_TYPE_NONE) {
        values[SIZE] = (fw_value){FW_TYPE_NUMBER, .number = fw_field_feature_size(field)};
    }
    double size = values[SIZE].number;
    if (values[AMPLITUDE].type == FW_TYPE_NONE) {
        values[AMPLITUDE] = (fw_value){FW_TYPE_NUMBER, .number = size / 3};
    }
    double amplitude = values[AMPLITUDE].number;
    fw_noise_params noise = fw_noise_from_values(values + NOISE);
    double slope = fabs(amplitude) / size * fw_noise_slope(3, &noise);
    fw_field_centre_on(field, &values[CENTER]);
    fw_field_set_vector(field, 0, (fw_vec){{amplitude, 1 / size, slope}}, !field->flat);
    fw_field_set_vector(field, 1, (fw_vec){{noise.octaves, noise.persistence, noise.lacunarity}},
                        noise.ridged);
    fw_field_set_vector(field, 2, (fw_vec){{noise.warp, noise.seed & 0xFFFF, noise.seed >> 16}}, 0);
    field->call.function = functions[noise.kind];
    field->feature_size = field->feature_size > 0 ? field->feature_size : size;
    fw_field_displace_by(field, fabs(amplitude));
    return true;
}

const fw_node fw_displace_node = {
    .info = {"displace", "Roughens a field with noise.", params, "change", 1, 1},
    .role = FW_NODE_DISPLACE,
    .shader = "field/nodes/displace.glsl",
    .vectors = 3,
    .prepare = prepare,
};
