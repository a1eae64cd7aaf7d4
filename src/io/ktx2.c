/** KTX 2.0 3D textures: a header, an index of levels, a data format descriptor, keys with their
 *  values, and the levels. */
#include "io/volume_codec.h"

#include "base/error.h"
#include "io/raster.h"

#include <string.h>

#define MAGIC "\xabKTX 20\xbb\r\n\x1a\n"
#define FLOAT_MINUS_ONE 0xbf800000U
#define FLOAT_ONE 0x3f800000U

/** The 32-bit words that follow the magic. */
enum {
    WORD_FORMAT,
    WORD_TYPE_SIZE,
    WORD_WIDTH,
    WORD_HEIGHT,
    WORD_DEPTH,
    WORD_LAYERS,
    WORD_FACES,
    WORD_LEVELS,
    WORD_SUPERCOMPRESSION,
    WORD_DESCRIPTOR_OFFSET,
    WORD_DESCRIPTOR_BYTES,
    WORD_KEYS_OFFSET,
    WORD_KEYS_BYTES,
    /** Two 64-bit numbers follow, which are zero without supercompression. */
    WORD_COUNT = WORD_KEYS_BYTES + 5,
};

enum {
    VK_FORMAT_R16_SFLOAT = 76,
    VK_FORMAT_R32_SFLOAT = 100,
    LEVEL_INDEX_OFFSET = 80,
    DESCRIPTOR_OFFSET = 104,
    DESCRIPTOR_BYTES = 44,
};

/** One basic block, version 2, with one sample: red, a signed float. */
static void write_descriptor(FILE *file, uint64_t type_size) {
    enum {
        MODEL_RGBSDA = 1,
        TRANSFER_LINEAR = 1,
        SIGNED_FLOAT = 0xc0
    };
    const uint64_t words[DESCRIPTOR_BYTES / 4] = {
        [0] = DESCRIPTOR_BYTES,
        [2] = 2 | (DESCRIPTOR_BYTES - 4) << 16,
        [3] = MODEL_RGBSDA | TRANSFER_LINEAR << 16,
        [5] = type_size,
        [7] = (8 * type_size - 1) << 16 | (uint64_t)SIGNED_FLOAT << 24,
        [9] = FLOAT_MINUS_ONE,
        [10] = FLOAT_ONE,
    };
    fw_write_integers(file, 4, words, FW_COUNT_OF(words));
}

/** Returns the bytes that a key and its value take. With no `file` it only counts them. */
static uint64_t write_key(FILE *file, const char *key, const char *value) {
    uint64_t length = strlen(key) + 1 + strlen(value) + 1;
    uint64_t padding = -length % 4;
    if (file) {
        fw_write_integers(file, 4, &length, 1);
        fprintf(file, "%s%c%s%c", key, 0, value, 0);
        fwrite("\0\0\0", 1, padding, file);
    }
    return 4 + length + padding;
}

/** The keys are in the order of their code points, as they have to be. */
static uint64_t write_keys(FILE *file, const char *description) {
    uint64_t bytes = write_key(file, "KTXwriter", "fieldwork " FW_VERSION);
    return bytes + write_key(file, "fieldwork", description);
}

static bool begin(fw_volume_stream *stream, fw_error *error) {
    (void)error;
    FILE *file = stream->output.file;
    const fw_grid *grid = &stream->layout.grid;
    bool half = stream->layout.type == FW_VOXEL_FLOAT16;
    const uint64_t words[WORD_COUNT] = {
        [WORD_FORMAT] = half ? VK_FORMAT_R16_SFLOAT : VK_FORMAT_R32_SFLOAT,
        [WORD_TYPE_SIZE] = half ? 2 : 4,
        [WORD_WIDTH] = (uint64_t)grid->size[0],
        [WORD_HEIGHT] = (uint64_t)grid->size[1],
        [WORD_DEPTH] = (uint64_t)grid->size[2],
        [WORD_FACES] = 1,
        [WORD_LEVELS] = 1,
        [WORD_DESCRIPTOR_OFFSET] = DESCRIPTOR_OFFSET,
        [WORD_DESCRIPTOR_BYTES] = DESCRIPTOR_BYTES,
        [WORD_KEYS_OFFSET] = DESCRIPTOR_OFFSET + DESCRIPTOR_BYTES,
        [WORD_KEYS_BYTES] = write_keys(NULL, stream->description),
    };
    uint64_t bytes = fw_grid_voxel_count(grid) * words[WORD_TYPE_SIZE];
    const uint64_t level[] = {words[WORD_KEYS_OFFSET] + words[WORD_KEYS_BYTES], bytes, bytes};
    fputs(MAGIC, file);
    fw_write_integers(file, 4, words, WORD_COUNT);
    fw_write_integers(file, 8, level, FW_COUNT_OF(level));
    write_descriptor(file, words[WORD_TYPE_SIZE]);
    write_keys(file, stream->description);
    return true;
}

static uint64_t word(const fw_source *source, size_t place) {
    return fw_read_integer(source, sizeof MAGIC - 1 + 4 * place, 4);
}

static bool read_ktx2(fw_source *source, fw_stored_volume *file, fw_error *error) {
    if (!fw_check_magic(source, MAGIC, DESCRIPTOR_OFFSET, "a KTX2", error)) {
        return false;
    }
    if (word(source, WORD_DEPTH) == 0 || word(source, WORD_LAYERS) > 1 ||
        word(source, WORD_FACES) != 1) {
        return fw_fail(error, FW_ERROR_INPUT, "it is not one 3D texture; export a volume texture");
    }
    bool half = word(source, WORD_FORMAT) == VK_FORMAT_R16_SFLOAT;
    if (!half && word(source, WORD_FORMAT) != VK_FORMAT_R32_SFLOAT) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its texels are not single floats; export it as R16_SFLOAT or R32_SFLOAT");
    }
    if (word(source, WORD_SUPERCOMPRESSION) != 0) {
        return fw_fail(error, FW_ERROR_INPUT, "it is supercompressed; export it without that");
    }
    uint64_t start = fw_read_integer(source, LEVEL_INDEX_OFFSET, 8);
    uint64_t bytes = fw_read_integer(source, LEVEL_INDEX_OFFSET + 8, 8);
    const uint64_t size[] = {word(source, WORD_WIDTH), word(source, WORD_HEIGHT),
                             word(source, WORD_DEPTH)};
    if (!fw_voxels_check_size(size, error)) {
        return false;
    }
    if (start < DESCRIPTOR_OFFSET || start > source->size || bytes > source->size - start) {
        return fw_raster_fail_damaged("its first level does not lie within it", error);
    }
    const fw_voxel_array array = {
        .size = {size[0], size[1], size[2]},
        .type = half ? &fw_half_scalar : fw_scalar_named("float"),
        .bytes = source->bytes + start,
        .byte_count = bytes,
    };
    return fw_voxels_read(file, &array, error);
}

static const fw_volume_codec codec = {
    .holds_half = true, .begin = begin, .write_layer = fw_voxels_write, .read = read_ktx2};

const fw_format fw_ktx2_format = {.extensions = ".ktx2", .volume = &codec};
