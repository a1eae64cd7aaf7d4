#include "render/highlights.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/** As a share of the ceiling. With it the squeeze is the neutral tone map's. */
#define KNEE 0.6F
#define ROOM (1 - KNEE)
/** Up to so many samples, the ceiling is white itself. */
#define PLAIN_SAMPLES 4.0F
/** What rounding must leave of the room, so that the brightest light stays finite. */
#define LEAST_ROOM 1e-5F

static float ceiling_for(const fw_render_params *params, const fw_look *look, bool quick) {
    bool shown = quick || (params->for_display && look->mode == FW_MODE_DIRECT);
    if (!shown || look->tone_map == FW_TONE_MAP_NONE) {
        return 0;
    }
    float samples = (float)FW_MAX(params->samples, params->total_samples);
    float white = params->for_display ? exp2f((float)-look->exposure) : 1;
    return white * FW_MAX(sqrtf(samples / PLAIN_SAMPLES), 1);
}

float fw_highlights_ceiling(const fw_view *view) {
    return view->params.samples > 1 ? ceiling_for(&view->params, &view->look, view->quick) : 0;
}

static float peak_of(const float light[3]) {
    return FW_MAX(light[0], FW_MAX(light[1], light[2]));
}

static void scale(float light[3], float factor) {
    for (int part = 0; part < 3; part++) {
        light[part] *= factor;
    }
}

void fw_highlights_squeeze(float (*light)[4], size_t count, float ceiling) {
    for (size_t i = 0; i < count; i++) {
        float peak = peak_of(light[i]);
        if (peak > KNEE * ceiling) {
            float over = peak / ceiling - KNEE;
            scale(light[i], (KNEE + ROOM * over / (over + ROOM)) * ceiling / peak);
        }
    }
}

void fw_highlights_stretch(float (*sums)[4], size_t count, float ceiling, int samples) {
    for (size_t i = 0; i < count; i++) {
        float full = ceiling * (samples > 0 ? (float)samples : sums[i][3]);
        float peak = peak_of(sums[i]);
        if (full > 0 && peak > KNEE * full) {
            float over = peak / full - KNEE;
            scale(sums[i], (KNEE + ROOM * over / FW_MAX(ROOM - over, LEAST_ROOM)) * full / peak);
        }
    }
}

void fw_render_add_samples(const fw_render_params *params, const fw_image *added, float *means) {
    fw_render_params how = params ? *params : (fw_render_params){0};
    how.samples = how.samples ? how.samples : fw_render_default_samples(&how);
    size_t channels = (size_t)added->channels;
    size_t length = (size_t)added->width * (size_t)added->height * channels;
    if (how.first_sample == 0) {
        memcpy(means, added->pixels, length * sizeof *means);
        return;
    }
    float share = (float)how.samples / (float)(how.first_sample + how.samples);
    float ceiling = how.pass == FW_PASS_BEAUTY && channels == 3
                        ? ceiling_for(&how, how.look ? how.look : &(fw_look){0}, false)
                        : 0;
    for (size_t at = 0; at < length; at += channels) {
        float both[2][4] = {{0}};
        memcpy(both[0], means + at, channels * sizeof *means);
        memcpy(both[1], added->pixels + at, channels * sizeof *means);
        if (ceiling > 0) {
            fw_highlights_squeeze(both, 2, ceiling);
        }
        for (int part = 0; part < 4; part++) {
            both[0][part] += share * (both[1][part] - both[0][part]);
        }
        fw_highlights_stretch(both, 1, ceiling, 1);
        memcpy(means + at, both[0], channels * sizeof *means);
    }
}
