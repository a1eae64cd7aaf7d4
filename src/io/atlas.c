#include "io/atlas.h"

#include "base/error.h"
#include "io/raster.h"

#include <math.h>
#include <string.h>

enum {
    /** What engines take: pixels on a side, and in Godot tiles on a side. */
    MAX_ENGINE_SIDE = 16384,
    MAX_ENGINE_TILES = 256,
    DEFAULT_PNG_RANGE = 16,
};

typedef struct atlas {
    const fw_atlas_image *image;
    void *image_state;
    float *strip; /**< One row of tiles. */
} atlas;

/** Engines make a layer of every tile, so a grid with none to spare beats a squarer one. */
static int choose_columns(const int size[3]) {
    int best = 0;
    int best_side = MAX_ENGINE_SIDE;
    for (int columns = 1; columns <= FW_MIN(size[2], MAX_ENGINE_TILES); columns++) {
        int rows = size[2] / columns;
        int side = FW_MAX(columns * size[0], rows * size[1]);
        if (size[2] % columns == 0 && rows <= MAX_ENGINE_TILES && side <= best_side) {
            best = columns;
            best_side = side;
        }
    }
    int square = (int)ceil(sqrt((double)size[2] * size[1] / size[0]));
    return best ? best : FW_MIN(square, size[2]);
}

static bool plan_tiles(fw_volume_layout *layout, fw_error *error) {
    const fw_grid *grid = &layout->grid;
    layout->columns = choose_columns(grid->size);
    layout->rows = (grid->size[2] + layout->columns - 1) / layout->columns;
    // Unity counts an image's rows from the bottom.
    layout->y_up = layout->target == FW_TARGET_UNITY;
    size_t pixels = fw_grid_layer_size(grid) * (size_t)layout->columns * (size_t)layout->rows;
    return pixels <= FW_MAX_IMAGE_PIXELS ||
           fw_fail(error, FW_ERROR_USAGE,
                   "its atlas would have %zu pixels, past the limit of %zu; use fewer voxels, or "
                   "write .ktx2 or .dds",
                   pixels, FW_MAX_IMAGE_PIXELS);
}

/** White is the range inside, and black the range outside. */
static bool plan_png(fw_volume_layout *layout, fw_error *error) {
    layout->type = FW_VOXEL_UINT16;
    layout->scale = -2 * layout->range / UINT16_MAX;
    layout->offset = layout->range;
    return plan_tiles(layout, error);
}

static bool begin(fw_volume_stream *stream, const fw_atlas_image *image, fw_error *error) {
    const fw_volume_layout *layout = &stream->layout;
    atlas *tiles = stream->state = fw_arena_alloc(&stream->arena, 1, sizeof *tiles, error);
    if (!tiles) {
        return false;
    }
    tiles->image = image;
    tiles->strip = fw_arena_alloc(&stream->arena, (size_t)layout->columns,
                                  fw_grid_layer_size(&layout->grid) * sizeof(float), error);
    tiles->image_state = tiles->strip ? image->begin(stream, layout->columns * layout->grid.size[0],
                                                     layout->rows * layout->grid.size[1], error)
                                      : NULL;
    return tiles->image_state != NULL;
}

static bool begin_png(fw_volume_stream *stream, fw_error *error) {
    return begin(stream, &fw_png_atlas_image, error);
}

static bool begin_exr(fw_volume_stream *stream, fw_error *error) {
    return begin(stream, &fw_exr_atlas_image, error);
}

/** Spare tiles repeat the last layer, as a sampler that clamps would. */
static bool write_layer(fw_volume_stream *stream, int z, float *stored, fw_error *error) {
    const atlas *tiles = stream->state;
    const fw_volume_layout *layout = &stream->layout;
    const int *size = layout->grid.size;
    size_t width = (size_t)size[0];
    int last = z == size[2] - 1 ? layout->columns - 1 : z % layout->columns;
    for (int column = z % layout->columns; column <= last; column++) {
        for (int y = 0; y < size[1]; y++) {
            size_t row = (size_t)(layout->y_up ? size[1] - 1 - y : y);
            memcpy(tiles->strip + (row * (size_t)layout->columns + (size_t)column) * width,
                   stored + (size_t)y * width, width * sizeof *stored);
        }
    }
    return last < layout->columns - 1 ||
           tiles->image->write_rows(tiles->image_state, tiles->strip, size[1], error);
}

static bool cut_tiles(fw_raster *raster, fw_stored_volume *file, fw_error *error) {
    const fw_volume_layout *layout = &file->layout;
    const int *size = layout->grid.size;
    if (raster->width != layout->columns * size[0] || raster->height != layout->rows * size[1]) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it has %d by %d pixels, and its sidecar describes %d by %d; bake it again",
                       raster->width, raster->height, layout->columns * size[0],
                       layout->rows * size[1]);
    }
    size_t channels = (size_t)raster->channels;
    double *row = fw_arena_alloc(&raster->arena, (size_t)raster->width, channels * 8, error);
    const uint64_t sides[] = {(uint64_t)size[0], (uint64_t)size[1], (uint64_t)size[2]};
    if (!row || !fw_voxels_allocate(file, sides, error)) {
        return false;
    }
    // An editor may have saved a PNG again with 8 bits.
    double widen = raster->sample_bytes == 1 ? (double)UINT16_MAX / UINT8_MAX : 1;
    for (int line = 0; line < raster->height; line++) {
        fw_raster_row(raster, line, row);
        int y = layout->y_up ? size[1] - 1 - line % size[1] : line % size[1];
        int first = line / size[1] * layout->columns;
        const double *sample = row;
        for (int z = first; z < FW_MIN(first + layout->columns, size[2]); z++) {
            float *values = file->volume->values + fw_grid_index(&layout->grid, 0, y, z);
            for (int x = 0; x < size[0]; x++, sample += channels) {
                values[x] = (float)(*sample * widen);
            }
        }
    }
    return true;
}

static bool read_atlas(fw_source *source, fw_stored_volume *file, fw_error *error) {
    if (file->layout.columns == 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "no sidecar says how it is cut into slices; put the one that was baked with "
                       "it beside it");
    }
    fw_raster raster = {.channels = 1};
    bool read =
        fw_format_find(source->path, FW_READS_IMAGE, error)->read_raster(source, &raster, error) &&
        cut_tiles(&raster, file, error);
    fw_arena_clear(&raster.arena);
    return read;
}

const fw_volume_codec fw_png_atlas = {.default_range = DEFAULT_PNG_RANGE,
                                      .plan = plan_png,
                                      .begin = begin_png,
                                      .write_layer = write_layer,
                                      .read = read_atlas};

const fw_volume_codec fw_exr_atlas = {.holds_half = true,
                                      .plan = plan_tiles,
                                      .begin = begin_exr,
                                      .write_layer = write_layer,
                                      .read = read_atlas};
