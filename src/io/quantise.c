#include "io/quantise.h"

#include "base/colour.h"
#include "base/memory.h"
#include "base/wide.h"

#include <math.h>

enum {
    BLOCK_PIXELS = 128,
    BLOCK_SAMPLES = 4 * BLOCK_PIXELS,
};

/** The inverse of the plastic number and its square, times 2^32. As steps across and down they
 *  spread thresholds evenly over any small patch (Roberts's R2 sequence). */
#define STEP_ACROSS 3242174889U
#define STEP_DOWN 2447445414U
/** Under one level, so that a value which is a level but for rounding stays that level. */
#define DITHER_LEVELS 0.98

void fw_quantiser_prepare(fw_quantiser *quantiser) {
    for (size_t step = 0; quantiser->linear && step < FW_COUNT_OF(quantiser->curve); step++) {
        double root = (double)step / FW_CURVE_STEPS;
        quantiser->curve[step] = (float)fw_srgb_from_linear(root * root);
    }
}

/** NaN fails the comparison, and is black. */
static inline float clamped(float sample) {
    float positive = sample > 0 ? sample : 0;
    return positive < 1 ? positive : 1;
}

static inline float srgb_of(const float *curve, float linear) {
    float place = sqrtf(linear) * FW_CURVE_STEPS;
    int step = (int)place;
    return curve[step] + (place - (float)step) * (curve[step + 1] - curve[step]);
}

/** Doubles this large have no fractions, so the sum rounds. lrint() would not run in vectors. */
static inline int nearest(double value) {
    double shifted = value + 0x1.8p52;
    return (int)(shifted - 0x1.8p52);
}

/** Each step is a loop of its own over a block, so that it runs in vectors. */
FW_WIDE static void quantise_block(const fw_quantiser *quantiser, const float *restrict samples,
                                   size_t pixels, uint32_t threshold, uint8_t *restrict bytes) {
    size_t channels = (size_t)quantiser->channels;
    size_t count = pixels * channels;
    bool wide = quantiser->bits == 16;
    float values[BLOCK_SAMPLES];
    for (size_t i = 0; i < count; i++) {
        values[i] = clamped(samples[i]);
    }
    for (size_t i = 0; quantiser->linear && i < count; i++) {
        values[i] = srgb_of(quantiser->curve, values[i]);
    }
    double nudges[BLOCK_SAMPLES + 2];
    double spread = quantiser->dither && !wide ? DITHER_LEVELS : 0;
    for (size_t i = 0; i < count; i += channels, threshold += STEP_ACROSS) {
        nudges[i] = nudges[i + 1] = nudges[i + 2] = spread * (threshold * 0x1p-32 - 0.5);
    }
    for (size_t alpha = channels - 1; channels % 2 == 0 && alpha < count; alpha += channels) {
        values[alpha] = clamped(samples[alpha]);
        nudges[alpha] = 0;
    }
    for (size_t i = 0; wide && i < count; i++) {
        int code = nearest(values[i] * (double)UINT16_MAX);
        bytes[2 * i] = (uint8_t)(code >> 8);
        bytes[2 * i + 1] = (uint8_t)code;
    }
    for (size_t i = 0; !wide && i < count; i++) {
        bytes[i] = (uint8_t)nearest(values[i] * (double)UINT8_MAX + nudges[i]);
    }
}

void fw_quantise_row(const fw_quantiser *quantiser, const float *samples, int width, int y,
                     uint8_t *bytes) {
    for (size_t x = 0; x < (size_t)width; x += BLOCK_PIXELS) {
        size_t first = x * (size_t)quantiser->channels;
        quantise_block(quantiser, samples + first, FW_MIN((size_t)width - x, BLOCK_PIXELS),
                       (uint32_t)y * STEP_DOWN + (uint32_t)x * STEP_ACROSS,
                       bytes + first * (size_t)quantiser->bits / 8);
    }
}
