/** Media from files. */
#include "toy/media.h"

#include "base/error.h"
#include "io/raster.h"

#include <math.h>
#include <string.h>

enum {
    /** A signature and three sides, 4 bytes each; the channels and the layout, 1; the format, 2. */
    BIN_HEADER_BYTES = 20,
    BIN_BYTES = 0,
    BIN_FLOATS = 10,
    /** The least that OpenGL 4.3 allows. */
    MAX_PICTURE_SIDE = 16384,
    MAX_VOLUME_SIDE = 2048,
};

size_t fw_media_row_bytes(const fw_media *media) {
    size_t bytes = media->texel == FW_TEXEL_R8 ? 1 : media->texel == FW_TEXEL_RGBA32F ? 16 : 4;
    return bytes * (size_t)media->width;
}

int fw_media_layers(const fw_media *media) {
    return media->shape == FW_TEXTURE_CUBE ? 6 : media->shape == FW_TEXTURE_3D ? media->depth : 1;
}

void *fw_media_allocate(fw_media *media, fw_arena *arena, fw_error *error) {
    void *texels = fw_arena_alloc(arena, (size_t)media->height * (size_t)fw_media_layers(media),
                                  fw_media_row_bytes(media), error);
    media->data = texels;
    return texels;
}

static void store(const fw_media *media, void *row, size_t x, const double rgba[4]) {
    size_t parts = media->texel == FW_TEXEL_R8 ? 1 : 4;
    for (size_t part = 0; part < parts; part++) {
        if (media->texel == FW_TEXEL_RGBA32F) {
            ((float *)row)[x * parts + part] = (float)rgba[part];
        } else {
            ((unsigned char *)row)[x * parts + part] =
                (unsigned char)(fmin(fmax(rgba[part], 0), 1) * 255 + 0.5);
        }
    }
}

static bool copy_raster(fw_raster *raster, const fw_media *media, char *texels, fw_error *error) {
    size_t stored = (size_t)raster->channels;
    double *row =
        fw_arena_alloc(&raster->arena, (size_t)raster->width * stored, sizeof *row, error);
    double black = 0;
    double white = 1;
    if (!raster->real_heights) {
        fw_raster_range(raster, &black, &white);
    }
    size_t step = raster->colour ? 1 : 0;
    for (int y = 0; row && y < raster->height; y++) {
        fw_raster_row(raster, y, row);
        for (size_t x = 0; x < (size_t)raster->width; x++) {
            double rgba[4] = {0, 0, 0, 1};
            for (size_t part = 0; part < (raster->alpha ? 4U : 3U); part++) {
                size_t place = part < 3 ? part * step : 2 * step + 1;
                rgba[part] = (row[x * stored + place] - black) / (white - black);
            }
            store(media, texels + (size_t)y * fw_media_row_bytes(media), x, rgba);
        }
    }
    return row != NULL;
}

/** The first picture sets the size and the kind of texel. */
static bool take_size(fw_media *media, const fw_raster *raster, const char *path, bool red_only,
                      fw_error *error) {
    if (!media->width) {
        media->width = raster->width;
        media->height = media->shape == FW_TEXTURE_CUBE ? raster->width : raster->height;
        media->texel = raster->sample_bytes > 1 ? FW_TEXEL_RGBA32F
                       : red_only               ? FW_TEXEL_R8
                                                : FW_TEXEL_RGBA8;
    }
    return (raster->width == media->width && raster->height == media->height) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it is %d by %d; make the faces of a cube map squares of one size", path,
                   raster->width, raster->height);
}

static bool read_pictures(fw_media *media, const char *const *paths, bool red_only, fw_arena *arena,
                          fw_error *error) {
    char *texels = NULL;
    bool read = true;
    for (size_t layer = 0; read && layer < (size_t)fw_media_layers(media); layer++) {
        fw_raster raster;
        read =
            fw_raster_read_within(&raster, paths[layer], FW_READS_IMAGE, MAX_PICTURE_SIDE, error) &&
            take_size(media, &raster, paths[layer], red_only, error);
        if (read && !texels) {
            texels = fw_media_allocate(media, arena, error);
        }
        size_t offset = layer * (size_t)media->height * fw_media_row_bytes(media);
        read = read && texels && copy_raster(&raster, media, texels + offset, error);
        fw_arena_clear(&raster.arena);
    }
    return read;
}

static uint32_t little_endian(const char *bytes, size_t count) {
    uint32_t number = 0;
    while (count-- > 0) {
        number = number << 8 | (unsigned char)bytes[count];
    }
    return number;
}

static double voxel_part(const char *samples, size_t index, bool floats) {
    if (!floats) {
        return (unsigned char)samples[index] / 255.0;
    }
    uint32_t bits = little_endian(samples + 4 * index, 4);
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static bool parse_volume(fw_media *media, const fw_source *file, fw_arena *arena, fw_error *error) {
    bool sound = file->size >= BIN_HEADER_BYTES;
    uint32_t sides[3] = {0};
    for (size_t axis = 0; sound && axis < 3; axis++) {
        sides[axis] = little_endian(file->bytes + 4 + 4 * axis, 4);
        sound = sides[axis] >= 1 && sides[axis] <= MAX_VOLUME_SIDE;
    }
    size_t channels = sound ? little_endian(file->bytes + 16, 1) : 0;
    uint32_t format = sound ? little_endian(file->bytes + 18, 2) : 0;
    bool floats = format == BIN_FLOATS;
    size_t voxels = (size_t)sides[0] * sides[1] * sides[2];
    if (channels < 1 || channels > 4 || !(floats || format == BIN_BYTES) ||
        file->size - BIN_HEADER_BYTES < voxels * channels * (floats ? 4 : 1)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it is cut off, or is not a Shadertoy volume of up to %d a side; copy "
                       "it again",
                       file->path, MAX_VOLUME_SIDE);
    }
    media->width = (int)sides[0];
    media->height = (int)sides[1];
    media->depth = (int)sides[2];
    media->texel = floats ? FW_TEXEL_RGBA32F : channels == 1 ? FW_TEXEL_R8 : FW_TEXEL_RGBA8;
    void *texels = fw_media_allocate(media, arena, error);
    for (size_t i = 0; texels && i < voxels; i++) {
        double rgba[4] = {0, 0, 0, 1};
        for (size_t part = 0; part < channels; part++) {
            rgba[part] = voxel_part(file->bytes + BIN_HEADER_BYTES, i * channels + part, floats);
        }
        store(media, texels, i, rgba);
    }
    return texels != NULL;
}

bool fw_media_read(fw_media *media, fw_texture_shape shape, const char *const *paths, bool red_only,
                   fw_arena *arena, fw_error *error) {
    *media = (fw_media){.shape = shape};
    if (shape != FW_TEXTURE_3D) {
        return read_pictures(media, paths, red_only, arena, error);
    }
    fw_arena scratch = {0};
    fw_source file;
    bool read = fw_source_read(&file, paths[0], &scratch, error) &&
                parse_volume(media, &file, arena, error);
    fw_arena_clear(&scratch);
    return read;
}
