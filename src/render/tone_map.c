/** The curves have no branches, and work on a block of pixels, so that they run in vectors. */
#include "render/tone_map.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/wide.h"
#include "data/image.h"

#include <math.h>

enum {
    BLOCK_PIXELS = 256,
    JOB_PIXELS = 1 << 16,
};

#define BRIGHTEST 1e6F

typedef struct block {
    float red[BLOCK_PIXELS], green[BLOCK_PIXELS], blue[BLOCK_PIXELS];
} block;

typedef struct mapping {
    fw_tone_map curve;
    float gain;
    const fw_image *light;
    fw_image *mapped;
} mapping;

/** Dim light stays as it is, and bright light rolls off toward white. */
FW_WIDE static void map_neutral(block *light) {
    const float knee = 0.6F;
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        float red = light->red[i];
        float green = light->green[i];
        float blue = light->blue[i];
        float peak = fw_greater(red, fw_greater(green, blue));
        float mapped = knee + (1 - knee) * (peak - knee) / (peak + 1 - 2 * knee);
        float kept = 1 / (1 + 0.25F * (peak - mapped));
        light->red[i] = peak > knee ? mapped * (1 + kept * (red / peak - 1)) : red;
        light->green[i] = peak > knee ? mapped * (1 + kept * (green / peak - 1)) : green;
        light->blue[i] = peak > knee ? mapped * (1 + kept * (blue / peak - 1)) : blue;
    }
}

/** An S on a logarithmic scale: x^1.25 in the toe, middle grey at 0.19, and white at about 8. As on
 *  film, each layer also takes a little of the others' light, so the purest colour ends in white.
 */
static inline float film_response(float light, float mean) {
    const float crosstalk = 0.04F;
    light += crosstalk * (mean - light);
    float raised = light * sqrtf(sqrtf(light)) * (1 + 0.6F * light);
    return raised / (raised + 0.55F);
}

/** The middle channel is moved half way back to the light's hue, or orange would turn yellow. */
FW_WIDE static void map_filmic(block *light) {
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        float parts[3] = {light->red[i], light->green[i], light->blue[i]};
        float mean = (parts[0] + parts[1] + parts[2]) / 3;
        float most = fw_greater(parts[0], fw_greater(parts[1], parts[2]));
        float least = fw_lesser(parts[0], fw_lesser(parts[1], parts[2]));
        const float exposed[3] = {film_response(parts[0], mean), film_response(parts[1], mean),
                                  film_response(parts[2], mean)};
        float high = fw_greater(exposed[0], fw_greater(exposed[1], exposed[2]));
        float low = fw_lesser(exposed[0], fw_lesser(exposed[1], exposed[2]));
        float range = most > least ? most - least : 1;
        for (int part = 0; part < 3; part++) {
            float in_hue = low + (high - low) * (parts[part] - least) / range;
            parts[part] = 0.5F * (exposed[part] + in_hue);
        }
        light->red[i] = parts[0];
        light->green[i] = parts[1];
        light->blue[i] = parts[2];
    }
}

static inline float expose(float light, float gain) {
    return fw_lesser(fw_greater(light * gain, 0), BRIGHTEST);
}

/** Each caller gives `channels` as a constant. */
__attribute__((always_inline)) static inline void
map_block(const mapping *work, size_t first, size_t count, size_t channels, block *light) {
    const float *restrict from = work->light->pixels + first * channels;
    for (size_t i = 0; i < count; i++) {
        const float *pixel = from + i * channels;
        float alpha = channels == 4 ? pixel[3] : 1;
        float gain = alpha > 0 ? work->gain / alpha : 0;
        light->red[i] = expose(pixel[0], gain);
        light->green[i] = expose(pixel[1], gain);
        light->blue[i] = expose(pixel[2], gain);
    }
    if (work->curve == FW_TONE_MAP_FILMIC) {
        map_filmic(light);
    } else if (work->curve == FW_TONE_MAP_NEUTRAL) {
        map_neutral(light);
    }
    float *restrict to = work->mapped->pixels + first * channels;
    for (size_t i = 0; i < count; i++) {
        to[i * channels] = fw_lesser(light->red[i], 1);
        to[i * channels + 1] = fw_lesser(light->green[i], 1);
        to[i * channels + 2] = fw_lesser(light->blue[i], 1);
        if (channels == 4) {
            to[i * channels + 3] = from[i * channels + 3];
        }
    }
}

FW_WIDE static void map_pixels(const mapping *work, size_t first, size_t end) {
    block light = {{0}, {0}, {0}};
    for (; first < end; first += BLOCK_PIXELS) {
        size_t count = FW_MIN(end - first, BLOCK_PIXELS);
        if (work->light->channels == 4) {
            map_block(work, first, count, 4, &light);
        } else {
            map_block(work, first, count, 3, &light);
        }
    }
}

static void map_job(void *user, size_t job) {
    const mapping *work = user;
    size_t first = job * JOB_PIXELS;
    map_pixels(work, first, FW_MIN(first + JOB_PIXELS, fw_image_pixel_count(work->light)));
}

void fw_tone_map_apply(fw_tone_map curve, float gain, const fw_image *light, fw_image *mapped) {
    mapping work = {curve, gain, light, mapped};
    fw_parallel_for((fw_image_pixel_count(light) + JOB_PIXELS - 1) / JOB_PIXELS, map_job, &work);
}
