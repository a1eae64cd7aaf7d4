/** DirectDraw Surface volume textures. The header is a run of 32-bit words. */
#include "io/volume_codec.h"

#include "base/error.h"

#define MAGIC "DDS "

/** Places in the header, counting the magic. The last five are the DX10 extension. */
enum {
    WORD_SIZE = 1,
    WORD_FLAGS = 2,
    WORD_HEIGHT = 3,
    WORD_WIDTH = 4,
    WORD_PITCH = 5,
    WORD_DEPTH = 6,
    WORD_LEVELS = 7,
    WORD_FORMAT_SIZE = 19,
    WORD_FORMAT_FLAGS = 20,
    WORD_FOURCC = 21,
    WORD_CAPS = 27,
    WORD_CAPS2 = 28,
    WORD_DXGI_FORMAT = 32,
    WORD_DIMENSION = 33,
    WORD_ARRAY_SIZE = 35,
    WORD_COUNT = 37,
};

enum {
    /** CAPS, HEIGHT, WIDTH, PITCH, PIXELFORMAT, MIPMAPCOUNT and DEPTH are all given. */
    FLAGS = 0x82100f,
    HAS_FOURCC = 0x4,
    FOURCC_DX10 = 0x30315844,
    D3DFMT_R16F = 111,
    D3DFMT_R32F = 114,
    CAPS_COMPLEX_TEXTURE = 0x1008,
    CAPS2_VOLUME = 0x200000,
    DXGI_R32_FLOAT = 41,
    DXGI_R16_FLOAT = 54,
    DIMENSION_TEXTURE3D = 4,
};

static bool begin(fw_volume_stream *stream, fw_error *error) {
    (void)error;
    const int *size = stream->layout.grid.size;
    bool half = stream->layout.type == FW_VOXEL_FLOAT16;
    const uint64_t words[WORD_COUNT] = {
        [WORD_SIZE] = 124,
        [WORD_FLAGS] = FLAGS,
        [WORD_HEIGHT] = (uint64_t)size[1],
        [WORD_WIDTH] = (uint64_t)size[0],
        [WORD_PITCH] = (uint64_t)size[0] * (half ? 2 : 4),
        [WORD_DEPTH] = (uint64_t)size[2],
        [WORD_LEVELS] = 1,
        [WORD_FORMAT_SIZE] = 32,
        [WORD_FORMAT_FLAGS] = HAS_FOURCC,
        [WORD_FOURCC] = FOURCC_DX10,
        [WORD_CAPS] = CAPS_COMPLEX_TEXTURE,
        [WORD_CAPS2] = CAPS2_VOLUME,
        [WORD_DXGI_FORMAT] = half ? DXGI_R16_FLOAT : DXGI_R32_FLOAT,
        [WORD_DIMENSION] = DIMENSION_TEXTURE3D,
        [WORD_ARRAY_SIZE] = 1,
    };
    fputs(MAGIC, stream->output.file);
    fw_write_integers(stream->output.file, 4, words + WORD_SIZE, WORD_COUNT - WORD_SIZE);
    return true;
}

static uint64_t word(const fw_source *source, size_t place) {
    return fw_read_integer(source, 4 * place, 4);
}

static bool read_dds(fw_source *source, fw_stored_volume *file, fw_error *error) {
    size_t start = sizeof(uint32_t[WORD_DXGI_FORMAT]);
    bool extended = source->size >= start && word(source, WORD_FOURCC) == FOURCC_DX10;
    start = extended ? sizeof(uint32_t[WORD_COUNT]) : start;
    if (!fw_check_magic(source, MAGIC, start, "a DDS", error)) {
        return false;
    }
    if (extended ? word(source, WORD_DIMENSION) != DIMENSION_TEXTURE3D
                 : !(word(source, WORD_CAPS2) & CAPS2_VOLUME)) {
        return fw_fail(error, FW_ERROR_INPUT, "it is no 3D texture; export a volume texture");
    }
    uint64_t format = word(source, extended ? WORD_DXGI_FORMAT : WORD_FOURCC);
    bool half = format == (extended ? DXGI_R16_FLOAT : D3DFMT_R16F);
    if (!half && format != (extended ? DXGI_R32_FLOAT : D3DFMT_R32F)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its texels are not single floats; export it as R16_FLOAT or R32_FLOAT");
    }
    const fw_voxel_array array = {
        .size = {word(source, WORD_WIDTH), word(source, WORD_HEIGHT), word(source, WORD_DEPTH)},
        .type = half ? &fw_half_scalar : fw_scalar_named("float"),
        .bytes = source->bytes + start,
        .byte_count = source->size - start,
        .more_may_follow = word(source, WORD_LEVELS) > 1,
    };
    return fw_voxels_read(file, &array, error);
}

static const fw_volume_codec codec = {
    .holds_half = true, .begin = begin, .write_layer = fw_voxels_write, .read = read_dds};

const fw_format fw_dds_format = {.extensions = ".dds", .volume = &codec};
