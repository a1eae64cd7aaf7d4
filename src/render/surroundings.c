#include "render/surroundings.h"

#include "render/reflectance.h"
#include "render/sky.h"

#include <string.h>

/** In the order that the buffer has them. The sharpest level follows. */
enum {
    LEVEL_1,
    LEVEL_2,
    LEVEL_3,
    LEVEL_4,
    HORIZON,
    ALIASES,
    PARTS
};

static const fw_globe shapes[PARTS] = {
    {128, 64, NULL}, {64, 32, NULL}, {32, 16, NULL}, {32, 16, NULL}, {32, 1, NULL}, {128, 64, NULL},
};

enum {
    /** The horizon is one row of so many. */
    HORIZON_ROWS = 48,
};

static size_t texel_count(const fw_globe *globe) {
    return (size_t)globe->width * (size_t)globe->height;
}

static fw_globe make_globe(int width, int height, fw_arena *arena, fw_error *error) {
    fw_globe globe = {.width = width, .height = height};
    globe.texels = fw_arena_alloc(arena, texel_count(&globe), sizeof *globe.texels, error);
    return globe;
}

static fw_globe sharpest_level(const fw_look *look, fw_arena *arena, fw_error *error) {
    const fw_environment *around = &look->environment;
    if (around->kind == FW_ENVIRONMENT_PANORAMA) {
        const fw_light *sun;
        return *fw_panorama_globe(around->panorama, &sun);
    }
    int height = around->kind == FW_ENVIRONMENT_COLOUR ? 1 : FW_PAINTED_WIDTH / 2;
    fw_globe globe = make_globe(height > 1 ? FW_PAINTED_WIDTH : 1, height, arena, error);
    if (globe.texels && around->kind == FW_ENVIRONMENT_STUDIO) {
        fw_paint_studio(&globe);
    } else if (globe.texels && around->kind == FW_ENVIRONMENT_SKY) {
        fw_paint_sky(&globe, look->sun.elevation.value);
    }
    for (int part = 0; globe.texels && height == 1 && part < 3; part++) {
        globe.texels[0][part] = (float)around->colour[part];
    }
    return globe;
}

static void measure(fw_surroundings *kept, const fw_globe *globe) {
    double total = 1e-30;
    fw_vec sum = {{0}};
    for (int y = 0; y < globe->height; y++) {
        double solid_angle = fw_globe_solid_angle(globe, y);
        for (int x = 0; x < globe->width; x++) {
            const float *light = fw_globe_at(globe, x, y);
            fw_vec direction = fw_globe_direction(globe, x, y);
            total += solid_angle * fw_luminance(light);
            sum = fw_vec_add(sum, fw_vec_scale(direction, solid_angle * fw_luminance(light)));
            for (int part = 0; part < 3; part++) {
                kept->overhead[part] += light[part] * fmax(direction.at[1], 0) * solid_angle / M_PI;
            }
        }
    }
    memcpy(kept->leaning, fw_vec_scale(sum, 1 / total).at, sizeof kept->leaning);
}

static bool fill_parts(fw_surroundings *kept, const fw_globe *sharpest, const fw_globe *parts,
                       fw_arena *arena, fw_error *error) {
    fw_globe medium = make_globe(shapes[LEVEL_2].width, shapes[LEVEL_2].height, arena, error);
    fw_globe coarse = make_globe(shapes[LEVEL_3].width, shapes[LEVEL_3].height, arena, error);
    fw_globe bands = make_globe(shapes[HORIZON].width, HORIZON_ROWS, arena, error);
    if (!medium.texels || !coarse.texels || !bands.texels) {
        return false;
    }
    fw_globe_resample(sharpest, &parts[LEVEL_1]);
    fw_globe_resample(&parts[LEVEL_1], &medium);
    fw_globe_resample(&medium, &coarse);
    fw_globe_resample(&parts[LEVEL_1], &bands);
    fw_globe_blur(&medium, 0.4 * 0.4, &parts[LEVEL_2]);
    fw_globe_blur(&coarse, 0.65 * 0.65, &parts[LEVEL_3]);
    fw_globe_blur(&coarse, 1, &parts[LEVEL_4]);
    memcpy(parts[HORIZON].texels, fw_globe_at(&bands, 0, HORIZON_ROWS / 2 - 1),
           texel_count(&parts[HORIZON]) * sizeof *bands.texels);
    measure(kept, &medium);
    return fw_globe_tabulate(&parts[LEVEL_1], &parts[ALIASES], &kept->has_peaks, error);
}

static bool upload(fw_surroundings *kept, fw_gpu *gpu, const fw_look *look, fw_arena *scratch,
                   fw_error *error) {
    fw_globe sharpest = sharpest_level(look, scratch, error);
    fw_globe parts[PARTS + 1];
    size_t bytes = texel_count(&sharpest) * sizeof *sharpest.texels;
    bool made = sharpest.texels != NULL;
    for (int i = 0; made && i < PARTS; i++) {
        parts[i] = make_globe(shapes[i].width, shapes[i].height, scratch, error);
        bytes += texel_count(&parts[i]) * sizeof *sharpest.texels;
        made = parts[i].texels != NULL;
    }
    parts[PARTS] = sharpest;
    kept->width = sharpest.width;
    kept->height = sharpest.height;
    made = made && fill_parts(kept, &sharpest, parts, scratch, error) &&
           (kept->levels = fw_buffer_create(gpu, &kept->arena, bytes, NULL, error));
    size_t offset = 0;
    for (int i = 0; made && i <= PARTS; i++) {
        size_t size = texel_count(&parts[i]) * sizeof *sharpest.texels;
        made = fw_buffer_write(kept->levels, offset, size, parts[i].texels, error);
        offset += size;
    }
    float table[FW_REFLECTANCE_SIDE][FW_REFLECTANCE_SIDE][2];
    fw_reflectance_table(table);
    return made &&
           (kept->reflectance = fw_buffer_create(gpu, &kept->arena, sizeof table, table, error));
}

static void release_panorama(void *panorama) {
    fw_panorama_destroy(panorama);
}

static bool is_made_from(const fw_surroundings *kept, const fw_look *look) {
    const fw_environment *around = &look->environment;
    return kept->reflectance && kept->kind == around->kind && kept->panorama == around->panorama &&
           kept->colour[0] == around->colour[0] && kept->colour[1] == around->colour[1] &&
           kept->colour[2] == around->colour[2] &&
           (around->kind != FW_ENVIRONMENT_SKY || kept->sun_elevation == look->sun.elevation.value);
}

bool fw_surroundings_update(fw_surroundings *kept, fw_gpu *gpu, const fw_look *look,
                            fw_error *error) {
    if (is_made_from(kept, look)) {
        return true;
    }
    const fw_environment *around = &look->environment;
    fw_surroundings_clear(kept);
    kept->kind = around->kind;
    kept->panorama = around->panorama;
    kept->sun_elevation = look->sun.elevation.value;
    memcpy(kept->colour, around->colour, sizeof kept->colour);
    if (around->panorama && !fw_arena_own(&kept->arena, fw_panorama_retain(around->panorama),
                                          release_panorama, error)) {
        return false;
    }
    fw_arena scratch = {0};
    bool made = upload(kept, gpu, look, &scratch, error);
    fw_arena_clear(&scratch);
    return made;
}

void fw_surroundings_clear(fw_surroundings *kept) {
    fw_arena_clear(&kept->arena);
    *kept = (fw_surroundings){0};
}
