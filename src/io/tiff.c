/** TIFF, read with libtiff: the first image of the file, in whatever layout and type it has. */
#include "io/geotiff.h"
#include "io/tiff_stream.h"
#include "io/tiff_write.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

/** A tile may overhang a small image, but only so far. */
#define MAX_OVERHANGING_TILE_BYTES ((uint64_t)256 << 20)

/** How the samples are stored. A block is a strip or a tile, of all channels or of one. */
typedef struct layout {
    uint16_t bits, channels, photometric;
    bool planar;
    uint32_t block_width, block_height;
    size_t block_row_bytes;
} layout;

typedef struct block {
    uint32_t x, y, width, height;
    uint16_t plane;
} block;

static uint16_t short_tag(TIFF *tiff, uint32_t tag, uint16_t fallback) {
    TIFFGetField(tiff, tag, &fallback);
    return fallback;
}

static bool unsupported(const char *what, fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT,
                   "%s, which cannot be read; export it as a plain 16-bit or float TIFF", what);
}

static bool describe_samples(TIFF *tiff, const layout *stored, fw_raster *raster, fw_error *error) {
    uint16_t format = short_tag(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    raster->kind = format == SAMPLEFORMAT_IEEEFP ? FW_SAMPLE_FLOAT
                   : format == SAMPLEFORMAT_INT  ? FW_SAMPLE_SIGNED
                                                 : FW_SAMPLE_UNSIGNED;
    raster->bits = stored->bits;
    raster->sample_bytes = stored->bits <= 8    ? 1
                           : stored->bits <= 16 ? 2
                           : stored->bits <= 32 ? 4
                                                : 8;
    bool packed = stored->bits != 8 * raster->sample_bytes;
    if (format > SAMPLEFORMAT_VOID || stored->bits == 0 ||
        (packed && (raster->kind != FW_SAMPLE_UNSIGNED || stored->bits > 32)) ||
        (raster->kind == FW_SAMPLE_FLOAT && stored->bits == 8)) {
        return unsupported("its samples are complex, or of an unusual size", error);
    }
    uint16_t extra_count = 0;
    const uint16_t *extras = NULL;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    raster->colour = stored->photometric == PHOTOMETRIC_RGB && stored->channels >= 3;
    int shades = raster->colour ? 3 : 1;
    raster->alpha =
        stored->channels > shades && extra_count > 0 && extras[0] != EXTRASAMPLE_UNSPECIFIED;
    raster->channels = shades + (raster->alpha ? 1 : 0);
    raster->white_is_zero = stored->photometric == PHOTOMETRIC_MINISWHITE;
    if (stored->channels > raster->channels && !raster->colour) {
        raster->sample_caveat = "it has several bands, of which the first is read";
    }
    return true;
}

static bool describe_blocks(TIFF *tiff, layout *stored, const fw_raster *raster, fw_error *error) {
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &stored->block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &stored->block_height);
        stored->block_row_bytes = (size_t)TIFFTileRowSize64(tiff);
    } else {
        stored->block_width = (uint32_t)raster->width;
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &stored->block_height);
        stored->block_height = FW_MIN(stored->block_height, (uint32_t)raster->height);
        stored->block_row_bytes = (size_t)TIFFScanlineSize64(tiff);
    }
    double bytes = (double)stored->block_row_bytes * stored->block_height;
    double whole = (double)raster->width * raster->height * stored->channels * raster->sample_bytes;
    return ((bytes > 0 && bytes <= 2 * whole + MAX_OVERHANGING_TILE_BYTES) ||
            fw_raster_fail_damaged("its tiles or strips have an impossible size", error)) &&
           fw_raster_check_block(bytes / raster->sample_bytes, error);
}

/** Stores an integer at its own width, which may be that of a float's bits. */
static void store(void *sample, int bytes, uint64_t value) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } held = {.u64 = value};
    if (bytes == 1) {
        held.u8 = (uint8_t)value;
    } else if (bytes == 2) {
        held.u16 = (uint16_t)value;
    } else if (bytes == 4) {
        held.u32 = (uint32_t)value;
    }
    memcpy(sample, &held, (size_t)bytes);
}

/** Samples that are not whole bytes run from each byte's high bit. libtiff has put those of three
 *  bytes in the host's order. */
static uint64_t unpack(const uint8_t *row, size_t index, size_t bits) {
    if (bits == 24 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        return row[3 * index] | (uint64_t)row[3 * index + 1] << 8 |
               (uint64_t)row[3 * index + 2] << 16;
    }
    uint64_t value = 0;
    for (size_t bit = index * bits; bit < (index + 1) * bits; bit++) {
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    }
    return value;
}

static uint8_t *first_sample(const fw_raster *raster, const block *part, uint32_t row) {
    size_t sample = (size_t)part->x * (size_t)raster->channels + part->plane;
    return (uint8_t *)raster->samples + (part->y + row) * fw_raster_row_bytes(raster) +
           sample * (size_t)raster->sample_bytes;
}

static void copy_row(const layout *stored, const uint8_t *from, size_t width,
                     const fw_raster *raster, uint8_t *to) {
    size_t bytes = (size_t)raster->sample_bytes;
    size_t from_step = stored->planar ? 1 : stored->channels;
    size_t to_step = (size_t)raster->channels;
    bool packed = stored->bits != 8 * bytes;
    if (!packed && from_step == to_step) {
        memcpy(to, from, width * to_step * bytes);
        return;
    }
    for (size_t x = 0; x < width; x++) {
        for (size_t channel = 0; channel < FW_MIN(from_step, to_step); channel++) {
            uint8_t *sample = to + (x * to_step + channel) * bytes;
            size_t index = x * from_step + channel;
            if (packed) {
                store(sample, raster->sample_bytes, unpack(from, index, stored->bits));
            } else {
                memcpy(sample, from + index * bytes, bytes);
            }
        }
    }
}

/** A block that a sparse file leaves out holds no data. */
static void fill_missing(const fw_raster *raster, const block *part) {
    double wide = raster->no_data;
    float narrow = (float)wide;
    uint8_t sample[sizeof wide] = {0};
    if (raster->kind != FW_SAMPLE_FLOAT && fabs(wide) < 0x1p63) {
        store(sample, raster->sample_bytes, (uint64_t)(int64_t)wide);
    } else if (raster->kind == FW_SAMPLE_FLOAT && raster->sample_bytes == sizeof wide) {
        memcpy(sample, &wide, sizeof wide);
    } else if (raster->kind == FW_SAMPLE_FLOAT && raster->sample_bytes == sizeof narrow) {
        memcpy(sample, &narrow, sizeof narrow);
    }
    size_t bytes = (size_t)raster->sample_bytes;
    for (uint32_t row = 0; row < part->height; row++) {
        for (size_t x = 0; x < part->width; x++) {
            memcpy(first_sample(raster, part, row) + x * (size_t)raster->channels * bytes, sample,
                   bytes);
        }
    }
}

static bool read_block(TIFF *tiff, const layout *stored, const block *part, uint8_t *scratch,
                       const fw_raster *raster) {
    bool tiled = TIFFIsTiled(tiff);
    uint32_t index = tiled ? TIFFComputeTile(tiff, part->x, part->y, 0, part->plane)
                           : TIFFComputeStrip(tiff, part->y, part->plane);
    if (TIFFGetStrileOffset(tiff, index) == 0 && TIFFGetStrileByteCount(tiff, index) == 0) {
        fill_missing(raster, part);
        return true;
    }
    tmsize_t size =
        (tmsize_t)(stored->block_row_bytes * (tiled ? stored->block_height : part->height));
    if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, scratch, size) != size) {
        return false;
    }
    for (uint32_t row = 0; row < part->height; row++) {
        copy_row(stored, scratch + row * stored->block_row_bytes, part->width, raster,
                 first_sample(raster, part, row));
    }
    return true;
}

static bool read_blocks(TIFF *tiff, const layout *stored, fw_raster *raster, fw_error *error) {
    uint8_t *scratch =
        fw_arena_alloc(&raster->arena, stored->block_height, stored->block_row_bytes, error);
    if (!scratch || !fw_raster_allocate(raster, error)) {
        return false;
    }
    uint32_t width = (uint32_t)raster->width;
    uint32_t height = (uint32_t)raster->height;
    block part = {0};
    for (; part.plane < (stored->planar ? raster->channels : 1); part.plane++) {
        for (part.y = 0; part.y < height; part.y += part.height) {
            part.height = FW_MIN(stored->block_height, height - part.y);
            for (part.x = 0; part.x < width; part.x += part.width) {
                part.width = FW_MIN(stored->block_width, width - part.x);
                if (!read_block(tiff, stored, &part, scratch, raster)) {
                    const fw_tiff_stream *stream = TIFFClientdata(tiff);
                    return fw_raster_fail_damaged(stream->complaint, error);
                }
            }
        }
    }
    return true;
}

/** Palettes, CMYK, YCbCr and Lab, which libtiff turns into 8-bit RGBA. */
static bool read_as_rgba(TIFF *tiff, uint16_t orientation, fw_raster *raster, fw_error *error) {
    char reason[1024];
    if (!TIFFRGBAImageOK(tiff, reason)) {
        return unsupported("its colours are stored in an unusual way", error);
    }
    raster->colour = raster->alpha = true;
    raster->channels = 4;
    raster->sample_bytes = 1;
    if (!fw_raster_allocate(raster, error)) {
        return false;
    }
    if (!TIFFReadRGBAImageOriented(tiff, (uint32_t)raster->width, (uint32_t)raster->height,
                                   raster->samples, orientation, 1)) {
        const fw_tiff_stream *stream = TIFFClientdata(tiff);
        return fw_raster_fail_damaged(stream->complaint, error);
    }
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) {
        TIFFSwabArrayOfLong(raster->samples, (tmsize_t)raster->width * raster->height);
    }
    return true;
}

static bool read_size(TIFF *tiff, fw_raster *raster, fw_error *error) {
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    return fw_raster_set_size(raster, width, height, error);
}

static bool read_image(TIFF *tiff, fw_raster *raster, fw_error *error) {
    if (!TIFFIsCODECConfigured(short_tag(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE))) {
        return unsupported("its compression is an unusual one", error);
    }
    uint16_t orientation = short_tag(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    if (orientation > ORIENTATION_BOTLEFT) {
        return unsupported("it is stored on its side", error);
    }
    raster->bottom_first =
        orientation == ORIENTATION_BOTLEFT || orientation == ORIENTATION_BOTRIGHT;
    raster->right_first =
        orientation == ORIENTATION_TOPRIGHT || orientation == ORIENTATION_BOTRIGHT;
    layout stored = {
        .bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE, 1),
        .channels = short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL, 1),
        .photometric = short_tag(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK),
        .planar = short_tag(tiff, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE,
    };
    if (!fw_tiff_holds_blocks(tiff, (double)raster->width * raster->height * stored.bits / 8)) {
        return fw_raster_fail_damaged("it holds less than its header promises", error);
    }
    // On a map, a palette only tints the heights.
    bool tinted = stored.photometric == PHOTOMETRIC_PALETTE && fw_geotiff_is_placed(tiff);
    if (stored.photometric > PHOTOMETRIC_RGB && !tinted) {
        fw_geotiff_describe(tiff, raster);
        return read_as_rgba(tiff, orientation, raster, error);
    }
    if (!describe_samples(tiff, &stored, raster, error)) {
        return false;
    }
    fw_geotiff_describe(tiff, raster);
    return describe_blocks(tiff, &stored, raster, error) &&
           read_blocks(tiff, &stored, raster, error);
}

/** GDAL puts a mask in the directory after its image. Damage there does no harm to the image. */
static void look_for_mask(TIFF *tiff, fw_raster *raster) {
    fw_tiff_stream *stream = TIFFClientdata(tiff);
    bool ran_out = stream->ran_out;
    uint32_t kind = 0;
    if (!TIFFLastDirectory(tiff) && TIFFReadDirectory(tiff) &&
        TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind) && kind & FILETYPE_MASK) {
        raster->sample_caveat = "it has a mask, which is not read; give the masked samples a "
                                "no-data value with gdalwarp -dstnodata";
    }
    stream->ran_out = ran_out;
}

static bool read_tiff(fw_source *source, fw_raster *raster, fw_error *error) {
    if (strncmp(source->bytes, "II", 2) != 0 && strncmp(source->bytes, "MM", 2) != 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it is not a TIFF file; give it the extension of its real format");
    }
    // The size may be stated anywhere in the file.
    fw_tiff_stream stream = {.file = source->whole_size
                                         ? fopen(source->path, "rbe")
                                         : fmemopen(source->bytes, source->size, "rb")};
    if (!stream.file) {
        return fw_fail(error, FW_ERROR_SYSTEM, "out of memory to decode it; free some");
    }
    TIFF *tiff = fw_tiff_open(&stream, "r");
    bool read = tiff && !stream.ran_out && read_size(tiff, raster, error) && !source->whole_size &&
                read_image(tiff, raster, error);
    if (read) {
        look_for_mask(tiff, raster);
    }
    if (stream.ran_out || !tiff) {
        read = fw_raster_fail_damaged(
            stream.ran_out ? "it holds less than its header promises" : stream.complaint, error);
    }
    if (tiff) {
        TIFFClose(tiff);
    }
    fclose(stream.file);
    return read;
}

const fw_format fw_tiff_format = {.extensions = ".tif .tiff",
                                  .read_raster = read_tiff,
                                  .write_image = fw_tiff_write,
                                  .holds_floats = true};
