#include "field/nodes/change.h"

#include <math.h>

#define MAX_RATE 1e6

enum {
    TIME,
    AMPLITUDE,
    FREQUENCY,
    SPEED,
    FINE_AMPLITUDE,
    FINE_FREQUENCY,
    FINE_SPEED,
    AXIS,
    CENTER,
    CORE
};

#define NUMBER_PARAM(name, fallback, low, high, help_text)                                         \
    { name, FW_TYPE_NUMBER, {FW_TYPE_NUMBER, .number = (fallback)}, low, high, .help = (help_text) }

static const fw_param params[] = {
    [TIME] =
        NUMBER_PARAM("time", 0, -FW_MAX_LENGTH, FW_MAX_LENGTH, "Seconds, which move the waves."),
    [AMPLITUDE] = NUMBER_PARAM("amplitude", 1.5, 0, FW_MAX_LENGTH,
                               "The height of the broad wave. The defaults suit a radius of 30."),
    [FREQUENCY] = NUMBER_PARAM("frequency", 2, 0, MAX_RATE,
                               "Radians of the broad wave from a pole to the equator."),
    [SPEED] = NUMBER_PARAM("speed", 2, -MAX_RATE, MAX_RATE, "Radians of the broad wave a second."),
    [FINE_AMPLITUDE] =
        NUMBER_PARAM("fine_amplitude", 0.07, 0, FW_MAX_LENGTH, "The height of the fine wave."),
    [FINE_FREQUENCY] = NUMBER_PARAM("fine_frequency", 24, 0, MAX_RATE,
                                    "Radians of the fine wave from a pole to the equator."),
    [FINE_SPEED] =
        NUMBER_PARAM("fine_speed", 8, -MAX_RATE, MAX_RATE, "Radians of the fine wave a second."),
    [AXIS] = {"axis",
              FW_TYPE_VECTOR,
              {FW_TYPE_VECTOR, .vector = {0.707, 0.707, 0}},
              -MAX_RATE,
              MAX_RATE,
              .help = "The side that the waves come from. Its length multiplies their frequency."},
    [CENTER] = FW_OPEN_VECTOR_PARAM("center",
                                    "What the waves run around. Default: the middle of the field."),
    [CORE] = {"core", FW_TYPE_NUMBER, .min = FW_MIN_LENGTH, .max = FW_MAX_LENGTH,
              .help = "The waves fade out within this of the centre. Default: twice their height."},
    {0},
};

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    fw_value *values = field->values;
    fw_field_centre_on(field, &values[CENTER]);
    const double *axis = values[AXIS].vector;
    double height = 0;
    double around = 0;
    for (int wave = 0; wave < 2; wave++) {
        const fw_value *own = wave ? values + FINE_AMPLITUDE - AMPLITUDE : values;
        float *numbers = field->call.numbers[1 + wave];
        numbers[0] = (float)own[AMPLITUDE].number;
        numbers[1] = (float)own[FREQUENCY].number;
        numbers[2] = (float)remainder(own[SPEED].number * values[TIME].number, 2 * M_PI);
        height += own[AMPLITUDE].number;
        around += own[AMPLITUDE].number * own[FREQUENCY].number;
    }
    if (values[CORE].type == FW_TYPE_NONE) {
        values[CORE] = (fw_value){FW_TYPE_NUMBER, .number = fmax(2 * height, FW_MIN_LENGTH)};
    }
    for (int part = 0; part < 3; part++) {
        field->call.numbers[0][part] = (float)axis[part];
    }
    field->call.numbers[0][3] = (float)values[CORE].number;
    field->call.numbers[1][3] = field->flat ? 0 : 1;
    // The waves change around the centre, and their fading away from it.
    field->call.numbers[2][3] =
        (float)hypot(around * hypot(hypot(axis[0], axis[1]), axis[2]), height);
    fw_field_displace_by(field, height);
    return true;
}

const fw_node fw_ripple_node = {
    .info = {"ripple", "Waves that run over a field from one side.", params, "change", 1, 1},
    .role = FW_NODE_DISPLACE,
    .shader = "field/nodes/ripple.glsl",
    .vectors = 3,
    .prepare = prepare,
};
