/** Reading the one channel of an image that holds a shape. */
#include "io/raster.h"

#include "base/error.h"
#include "data/image.h"
#include "io/world_file.h"

#include <math.h>

/** With less of the image transparent than this, alpha may be only a trim, such as round corners.
 */
#define TRIM_SHARE 0.02

const char *const fw_channel_names[] = {"auto",  "alpha", "brightness", "red",
                                        "green", "blue",  NULL};

typedef struct reading {
    fw_raster raster;
    double black, white;
    double *row;
} reading;

/** One channel, from 0 to 1, of the pixel at `x` in the row that was last read. */
static float value_of(const reading *file, int x, fw_channel channel) {
    const fw_raster *raster = &file->raster;
    const double *pixel = file->row + (size_t)x * (size_t)raster->channels;
    double level = pixel[0];
    if (channel == FW_CHANNEL_ALPHA) {
        level = pixel[raster->colour ? 3 : 1];
    } else if (raster->colour && channel != FW_CHANNEL_BRIGHTNESS) {
        level = pixel[channel - FW_CHANNEL_RED];
    } else if (raster->colour && (pixel[0] != pixel[1] || pixel[1] != pixel[2])) {
        // Rec. 709's luma.
        level = 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2];
    }
    return level == raster->no_data ? NAN
                                    : (float)((level - file->black) / (file->white - file->black));
}

static fw_channel choose_channel(const reading *file, float threshold) {
    const fw_raster *raster = &file->raster;
    if (!raster->alpha) {
        return FW_CHANNEL_BRIGHTNESS;
    }
    size_t clear = 0;
    size_t bright = 0;
    size_t dark = 0;
    for (int y = 0; y < raster->height; y++) {
        fw_raster_row(raster, y, file->row);
        for (int x = 0; x < raster->width; x++) {
            // The colour under a transparent pixel is often junk.
            bool opaque = value_of(file, x, FW_CHANNEL_ALPHA) > threshold;
            bool lit = value_of(file, x, FW_CHANNEL_BRIGHTNESS) > threshold;
            clear += !opaque;
            bright += opaque && lit;
            dark += opaque && !lit;
        }
    }
    bool trim = (double)clear < TRIM_SHARE * (double)(clear + bright + dark) &&
                clear <= FW_MIN(bright, dark);
    return trim ? FW_CHANNEL_BRIGHTNESS : FW_CHANNEL_ALPHA;
}

static fw_image *read_channel(const reading *file, fw_channel channel, fw_error *error) {
    fw_image *mask = fw_image_create(file->raster.width, file->raster.height, 1, error);
    for (int y = 0; mask && y < mask->height; y++) {
        fw_raster_row(&file->raster, y, file->row);
        float *values = fw_image_at(mask, 0, y);
        for (int x = 0; x < mask->width; x++) {
            values[x] = value_of(file, x, channel);
        }
    }
    return mask;
}

static fw_image *mask_of(reading *file, const char *path, const fw_mask_read_params *params,
                         fw_channel *chosen, fw_error *error) {
    fw_raster *raster = &file->raster;
    if (params->channel == FW_CHANNEL_ALPHA && !raster->alpha) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%s: it has no alpha; choose another channel, or export it with one", path);
        return NULL;
    }
    file->row = fw_arena_alloc(&raster->arena, (size_t)raster->width * (size_t)raster->channels,
                               sizeof *file->row, error);
    if (!file->row) {
        return NULL;
    }
    if (!raster->real_heights) {
        fw_raster_range(raster, &file->black, &file->white);
    }
    *chosen = params->channel;
    if (*chosen == FW_CHANNEL_AUTO) {
        *chosen = choose_channel(file, fw_mask_threshold(params->threshold));
        fw_note(&params->notes, "%s: the shape is taken from its %s", path,
                fw_channel_names[*chosen]);
    }
    if (raster->sample_caveat) {
        fw_note(&params->notes, "%s: %s", path, raster->sample_caveat);
    }
    return read_channel(file, *chosen, error);
}

float fw_mask_threshold(fw_threshold threshold) {
    return (float)(threshold.given ? threshold.value : FW_DEFAULT_THRESHOLD);
}

fw_image *fw_mask_read(const char *path, const fw_mask_read_params *params, fw_channel *chosen,
                       fw_error *error) {
    return fw_mask_read_placed(path, params, chosen, NULL, error);
}

fw_image *fw_mask_read_placed(const char *path, const fw_mask_read_params *params,
                              fw_channel *chosen, fw_map_place *place, fw_error *error) {
    params = params ? params : &(const fw_mask_read_params){0};
    if ((unsigned)params->channel > FW_CHANNEL_BLUE) {
        fw_error_set(error, FW_ERROR_USAGE, "%s: there is no channel %d; give an fw_channel", path,
                     (int)params->channel);
        return NULL;
    }
    fw_channel unwanted;
    reading file = {.white = 1};
    fw_image *mask = fw_raster_read(&file.raster, path, FW_READS_IMAGE, error) &&
                             (!place || fw_world_file_place_mask(&file.raster, path, error))
                         ? mask_of(&file, path, params, chosen ? chosen : &unwanted, error)
                         : NULL;
    if (place) {
        *place = file.raster.place;
    }
    fw_arena_clear(&file.raster.arena);
    return mask;
}
