/** Takes slabs in the library's space, and gives a codec layers in the target's. */
#include "base/error.h"
#include "io/spool.h"
#include "io/volume_sidecar.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_HALF 65504.0f
/** A hundred of the least steps that a half float has. */
#define MIN_HALF_VOXEL 6e-6

struct fw_volume_writer {
    const char *path;
    const fw_volume_codec *codec;
    const fw_target_space *space;
    fw_grid grid; /**< In the library's space. */
    fw_volume_stream stream;
    bool open;
    int next_z;
    float *layer;
    /** Where a target's z is the library's y, the slabs wait in this nameless file. */
    FILE *spool;
};

static const fw_volume_write_params default_params;

static const fw_volume_codec *codec_for(const char *path, const fw_volume_write_params *params,
                                        fw_error *error) {
    const fw_format *format = fw_format_find(path, FW_WRITES_VOLUME, error);
    if (!format) {
        return NULL;
    }
    const char *fault = NULL;
    if ((unsigned)params->target >= FW_TARGET_COUNT) {
        fault = "there is no such target; give none, unity, unreal, godot or blender";
    } else if (params->half && !format->volume->holds_half) {
        fault = "its format has no half floats; leave out --half, or write .ktx2, .dds, .exr, .vdb "
                "or .npy";
    } else if (params->range != 0 && format->volume->default_range == 0) {
        fault = "its format holds every distance; leave out --range, or write .png or .vdb";
    } else if (params->range != 0 && !(params->range >= 1 && params->range <= 1e4)) {
        fault = "a volume's range is from 1 to 10000 voxels; give one within that";
    }
    if (fault) {
        fw_error_set(error, FW_ERROR_USAGE, "%s: %s", path, fault);
        return NULL;
    }
    return format->volume;
}

bool fw_volume_write_check(const char *path, const fw_volume_write_params *params,
                           fw_error *error) {
    return codec_for(path, params ? params : &default_params, error) != NULL;
}

static bool plan(fw_volume_writer *writer, const fw_volume_write_params *params, fw_error *error) {
    if (!fw_grid_check(&writer->grid, error)) {
        return false;
    }
    fw_volume_layout *layout = &writer->stream.layout;
    *layout = (fw_volume_layout){.grid = fw_grid_to_target(&writer->grid, params->target),
                                 .target = params->target,
                                 .type = params->half ? FW_VOXEL_FLOAT16 : FW_VOXEL_FLOAT32,
                                 .scale = 1,
                                 .raw = params->raw};
    layout->range =
        (params->range != 0 ? params->range : writer->codec->default_range) * layout->grid.voxel;
    if (params->half && layout->grid.voxel < MIN_HALF_VOXEL) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "voxels of %g %s are too fine for half floats; leave out --half",
                       layout->grid.voxel, writer->space->unit);
    }
    return !writer->codec->plan || writer->codec->plan(layout, error);
}

fw_volume_writer *fw_volume_writer_create(const char *path, const fw_grid *grid,
                                          const fw_volume_write_params *params, fw_error *error) {
    params = params ? params : &default_params;
    const fw_volume_codec *codec = codec_for(path, params, error);
    fw_volume_writer *writer = codec ? fw_alloc(1, sizeof *writer, error) : NULL;
    if (!writer) {
        return NULL;
    }
    *writer = (fw_volume_writer){
        .path = path, .codec = codec, .space = fw_target_describe(params->target), .grid = *grid};
    if (!plan(writer, params, error)) {
        fw_error_prefix(error, "%s: ", path);
        free(writer);
        return NULL;
    }
    return writer;
}

static bool fail_disk(fw_error *error) {
    return fw_fail(error, FW_ERROR_SYSTEM,
                   "cannot write it (%s); free some space, or write to another disk",
                   strerror(errno));
}

static bool begin(fw_volume_writer *writer, fw_error *error) {
    fw_volume_stream *stream = &writer->stream;
    json_t *description = fw_volume_describe(&stream->layout);
    stream->description =
        fw_arena_own(&stream->arena, fw_sidecar_format(FW_VOLUME_MODE, description), free, error);
    json_decref(description);
    writer->layer = fw_arena_alloc(&stream->arena, fw_grid_layer_size(&stream->layout.grid),
                                   sizeof(float), error);
    if (!stream->description || !writer->layer) {
        return fw_fail(error, FW_ERROR_SYSTEM, "out of memory to write it; free some");
    }
    if (writer->space->axis[2] != 2) {
        writer->spool = fw_spool_open(&stream->output);
        if (!writer->spool) {
            return fail_disk(error);
        }
    }
    return writer->codec->begin(stream, error);
}

/** Turns distances in metres into what the file stores. */
static bool encode(const fw_volume_writer *writer, float *values, size_t count, fw_error *error) {
    const fw_volume_layout *layout = &writer->stream.layout;
    double range = layout->range > 0 ? layout->range : INFINITY;
    double units = writer->space->units_per_metre;
    double per_unit = 1 / layout->scale;
    float limit = layout->type == FW_VOXEL_FLOAT16 ? MAX_HALF : FLT_MAX;
    for (size_t i = 0; i < count; i++) {
        double distance = values[i] * units;
        distance = distance > range ? range : distance < -range ? -range : distance;
        double stored = (distance - layout->offset) * per_unit;
        if (!(fabs(stored) <= limit)) {
            return fw_fail(error, FW_ERROR_INPUT, "a distance of %g %s does not fit a %s", distance,
                           writer->space->unit,
                           limit == MAX_HALF && isfinite(distance)
                               ? "half float; leave out --half"
                               : "float; check that the field has a surface");
        }
        values[i] = (float)stored;
    }
    return true;
}

/** Writes `writer->layer`, whose rows are in order but may each have to be reversed. */
static bool write_layer(fw_volume_writer *writer, int z, fw_error *error) {
    const fw_grid *grid = &writer->stream.layout.grid;
    for (int y = 0; writer->space->sign[0] < 0 && y < grid->size[1]; y++) {
        float *row = writer->layer + fw_grid_index(grid, 0, y, 0);
        for (int left = 0, right = grid->size[0] - 1; left < right; left++, right--) {
            float kept = row[left];
            row[left] = row[right];
            row[right] = kept;
        }
    }
    return encode(writer, writer->layer, fw_grid_layer_size(grid), error) &&
           writer->codec->write_layer(&writer->stream, z, writer->layer, error) &&
           (!ferror(writer->stream.output.file) || fail_disk(error));
}

static bool take_layers(fw_volume_writer *writer, int layers, const float *values,
                        fw_error *error) {
    size_t size = fw_grid_layer_size(&writer->grid);
    if (writer->spool) {
        return fwrite(values, size * sizeof *values, (size_t)layers, writer->spool) ==
                   (size_t)layers ||
               fail_disk(error);
    }
    for (int i = 0; i < layers; i++) {
        memcpy(writer->layer, values + (size_t)i * size, size * sizeof *values);
        if (!write_layer(writer, writer->next_z + i, error)) {
            return false;
        }
    }
    return true;
}

static bool take_slab(void *user, int first_z, int layers, const float *values, fw_error *error) {
    fw_volume_writer *writer = user;
    if (first_z != writer->next_z || layers < 1 || layers > writer->grid.size[2] - first_z) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "%s: layers %d:%d are out of turn; give them in order", writer->path,
                       first_z, first_z + layers);
    }
    if (first_z == 0) {
        writer->open = fw_output_open(&writer->stream.output, writer->path, error);
    }
    bool taken = writer->open && (first_z > 0 || begin(writer, error)) &&
                 take_layers(writer, layers, values, error);
    if (!taken && writer->open) {
        fw_error_prefix(error, "%s: ", writer->path);
    }
    // After a failure no slab is in turn, and the writer cannot finish.
    writer->next_z = taken ? first_z + layers : -1;
    return taken;
}

fw_slab_sink fw_volume_writer_sink(fw_volume_writer *writer) {
    return (fw_slab_sink){take_slab, writer};
}

/** Each of the target's layers is one row from each of the spool's. */
static bool drain_spool(fw_volume_writer *writer, fw_error *error) {
    const fw_grid *grid = &writer->grid;
    size_t width = (size_t)grid->size[0];
    if (fflush(writer->spool) != 0) {
        return fail_disk(error);
    }
    for (int y = 0; y < grid->size[1]; y++) {
        for (int z = 0; z < grid->size[2]; z++) {
            off_t place = (off_t)(fw_grid_index(grid, 0, y, z) * sizeof(float));
            int row = writer->space->sign[1] > 0 ? z : grid->size[2] - 1 - z;
            if (pread(fileno(writer->spool), writer->layer + (size_t)row * width,
                      width * sizeof(float), place) != (ssize_t)(width * sizeof(float))) {
                return fail_disk(error);
            }
        }
        if (!write_layer(writer, y, error)) {
            return false;
        }
    }
    return true;
}

static bool close_stream(fw_volume_writer *writer, fw_output_set *set, bool written,
                         fw_error *error) {
    fw_arena_clear(&writer->stream.arena);
    writer->open = false;
    writer->next_z = -1;
    fw_output output = writer->stream.output;
    output.set = set;
    return fw_output_close(&output, written, error);
}

bool fw_volume_writer_finish(fw_volume_writer *writer, fw_error *error) {
    if (writer->next_z != writer->grid.size[2]) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: some layers are missing; give them all first",
                       writer->path);
    }
    writer->next_z = -1;
    if (writer->spool && !drain_spool(writer, error)) {
        fw_error_prefix(error, "%s: ", writer->path);
        return false;
    }
    fw_output_set set = {0};
    bool written = close_stream(writer, &set, true, error) &&
                   fw_sidecar_write(&set, writer->path, FW_VOLUME_MODE,
                                    fw_volume_describe(&writer->stream.layout), error);
    return fw_output_set_close(&set, written, error);
}

void fw_volume_writer_destroy(fw_volume_writer *writer) {
    if (writer && writer->open) {
        close_stream(writer, NULL, false, NULL);
    }
    if (writer && writer->spool) {
        fclose(writer->spool);
    }
    free(writer);
}

bool fw_volume_write(const fw_volume *volume, const char *path,
                     const fw_volume_write_params *params, fw_error *error) {
    fw_volume_writer *writer = fw_volume_writer_create(path, &volume->grid, params, error);
    bool written = writer && take_slab(writer, 0, volume->grid.size[2], volume->values, error) &&
                   fw_volume_writer_finish(writer, error);
    fw_volume_writer_destroy(writer);
    return written;
}
