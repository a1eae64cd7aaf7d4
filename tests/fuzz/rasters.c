/** Grids of heights and of light, and what puts them on a map. */
#include "fuzz/target.h"

#include "base/error.h"
#include "base/text.h"
#include "fieldwork/io.h"
#include "fieldwork/map_file.h"
#include "io/geotiff_tags.h"

#include <tiff.h>

static bool read_heightmap(const char *path, fw_error *error) {
    fw_heightmap *map = fw_heightmap_read(path, NULL, error);
    if (map) {
        float lowest;
        float highest;
        fuzz_require(fw_heightmap_range(map, &lowest, &highest) && isfinite(lowest) &&
                         isfinite(highest) && map->black <= map->white,
                     "its heights have no finite range");
        fuzz_require(map->cell_x > 0 && map->cell_z > 0 && isfinite(map->cell_x + map->cell_z),
                     "its cell is %g by %g", map->cell_x, map->cell_z);
    }
    fw_heightmap_destroy(map);
    return map != NULL;
}

static bool read_grid(const fuzz_input *input, fw_error *error) {
    fw_image_destroy(fw_mask_read(input->path, NULL, NULL, NULL));
    return read_heightmap(input->path, error);
}

static void write_grids(void) {
    fw_error error;
    fw_heightmap *map = fw_heightmap_create(5, 5, &error);
    for (int i = 0; map && i < 25; i++) {
        map->heights[i] = (float)(i * i % 11) / 11;
    }
    fuzz_require(map && fw_heightmap_write(map, fuzz_path("hill.npy"), NULL, &error) &&
                     fw_heightmap_write(map, fuzz_path("hill.r16"),
                                        &(fw_heightmap_write_params){0, 1}, &error),
                 "%s", error.message);
    fuzz_write(fuzz_path("hill.N44W072.hgt"), map->heights, sizeof(int16_t[7][7]));
    fw_heightmap_destroy(map);
    static const char columns[] = "#?RGBE\nCOLORCORR=1 2 3\n\n+X 2 -Y 1\nabcdefgh";
    fuzz_write(fuzz_path("columns.hdr"), columns, sizeof columns - 1);
    static const char flat[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\nEXPOSURE=2\n\n-Y 2 +X 2\n"
                               "\x80\x40\x20\x81\1\1\1\1\x10\x20\x30\x7f\x90\x90\x90\x84";
    static const char runs[] = "#?RGBE\n\n+Y 1 -X 8\n\2\2\0\x08\x88\x40\x84\x20\4abcd\x88z\x88\x80";
    fuzz_write(fuzz_path("flat.hdr"), flat, sizeof flat - 1);
    fuzz_write(fuzz_path("runs.hdr"), runs, sizeof runs - 1);
}

const fuzz_target fuzz_grids = {"grids",
                                {{".asc", read_grid},
                                 {".N44W072.hgt", read_grid},
                                 {".r16", read_grid},
                                 {".npy", read_grid},
                                 {".hdr", read_grid}},
                                write_grids};

enum {
    HEADER_BYTES = 8,
    PIXEL_BYTES = 8
};

/** A TIFF in the host's byte order: its header, its pixels and its tags' values, then its entries.
 */
typedef struct tiff_file {
    fw_text start, entries;
    uint16_t count;
} tiff_file;

static void add_tag(tiff_file *file, int tag, TIFFDataType type, const void *values, size_t size) {
    size_t each = type == TIFF_DOUBLE ? 8 : type == TIFF_SHORT ? 2 : 1;
    struct {
        uint16_t tag, type;
        uint32_t count, value;
    } entry = {(uint16_t)tag, (uint16_t)type, (uint32_t)(size / each)};
    if (size <= sizeof entry.value) {
        memcpy(&entry.value, values, size);
    } else {
        entry.value = (uint32_t)file->start.length;
        fw_text_append(&file->start, values, size);
    }
    fw_text_append(&file->entries, (const char *)&entry, sizeof entry);
    file->count++;
}

static void add_line(tiff_file *file, int tag, TIFFDataType type, const char *line) {
    fw_text values = {0};
    if (type == TIFF_ASCII) {
        fw_text_append(&values, line, strlen(line) + 1);
    }
    for (char *end = NULL; type != TIFF_ASCII; line = end) {
        double number = strtod(line, &end);
        uint16_t whole = (uint16_t)(number >= 0 && number <= UINT16_MAX ? number : 0);
        if (end == line) {
            break;
        }
        fw_text_append(&values, type == TIFF_SHORT ? (const char *)&whole : (const char *)&number,
                       type == TIFF_SHORT ? sizeof whole : sizeof number);
    }
    if (values.length > 1) {
        add_tag(file, tag, type, values.bytes, values.length);
    }
    fw_text_clear(&values);
}

/** Each line is the values of one tag, in the order below. The TIFF around them is always sound, so
 *  that the work goes into our reading of the tags and not into libtiff. */
static bool read_geo_tags(const fuzz_input *input, fw_error *error) {
    static const uint16_t plain[][2] = {{TIFFTAG_IMAGEWIDTH, 2},
                                        {TIFFTAG_IMAGELENGTH, 2},
                                        {TIFFTAG_BITSPERSAMPLE, 16},
                                        {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                                        {TIFFTAG_STRIPOFFSETS, HEADER_BYTES},
                                        {TIFFTAG_STRIPBYTECOUNTS, PIXEL_BYTES}};
    static const struct {
        int tag;
        TIFFDataType type;
    } lines[] = {{TAG_PIXEL_SCALE, TIFF_DOUBLE},    {TAG_TIE_POINTS, TIFF_DOUBLE},
                 {TAG_TRANSFORMATION, TIFF_DOUBLE}, {TAG_KEYS, TIFF_SHORT},
                 {TAG_KEY_DOUBLES, TIFF_DOUBLE},    {TAG_KEY_TEXT, TIFF_ASCII},
                 {TAG_GDAL_METADATA, TIFF_ASCII},   {TAG_GDAL_NO_DATA, TIFF_ASCII}};
    const uint16_t start[] = {*(const char *)&(uint16_t){1} ? TIFF_LITTLEENDIAN : TIFF_BIGENDIAN,
                              TIFF_VERSION_CLASSIC,
                              0,
                              0,
                              7,
                              200,
                              3000,
                              65535};
    tiff_file file = {0};
    fw_text_append(&file.start, (const char *)start, sizeof start);
    for (size_t i = 0; i < FW_COUNT_OF(plain); i++) {
        add_tag(&file, plain[i][0], TIFF_SHORT, &plain[i][1], sizeof plain[i][1]);
    }
    char *rest = input->bytes;
    for (size_t i = 0; rest && i < FW_COUNT_OF(lines); i++) {
        add_line(&file, lines[i].tag, lines[i].type, strsep(&rest, "\n"));
    }
    uint32_t directory = (uint32_t)file.start.length;
    fw_text_append(&file.start, (const char *)&file.count, sizeof file.count);
    fw_text_append(&file.start, file.entries.bytes, file.entries.length);
    fw_text_append(&file.start, "\0\0\0", 4);
    memcpy(file.start.bytes + 4, &directory, sizeof directory);
    fuzz_write(fuzz_path("tagged.tif"), file.start.bytes, file.start.length);
    fw_text_clear(&file.start);
    fw_text_clear(&file.entries);
    return read_heightmap(fuzz_path("tagged.tif"), error);
}

static bool read_world_file(const fuzz_input *input, fw_error *error) {
    (void)input;
    return read_heightmap(fuzz_path("input.world.r16"), error);
}

static bool read_system(const fuzz_input *input, fw_error *error) {
    (void)input;
    return read_heightmap(fuzz_path("input.system.asc"), error);
}

static bool read_aux(const fuzz_input *input, fw_error *error) {
    (void)input;
    return read_heightmap(fuzz_path("input.grid.asc"), error);
}

static bool read_size(const fuzz_input *input, fw_error *error) {
    (void)input;
    return read_heightmap(fuzz_path("input.size.r16"), error);
}

static void write_described_grids(void) {
    static const char grid[] =
        "ncols 2\nnrows 2\nxllcorner 8\nyllcorner 47\ncellsize 0.1\n1 2 3 4\n";
    fuzz_write(fuzz_path("input.system.asc"), grid, sizeof grid - 1);
    fuzz_write(fuzz_path("input.grid.asc"), grid, sizeof grid - 1);
    fuzz_write(fuzz_path("input.size.r16"), "112233445566", sizeof(uint16_t[2][3]));
    fuzz_write(fuzz_path("input.world.r16"), "1122334455667788aa", sizeof(uint16_t[3][3]));
}

const fuzz_target fuzz_maps = {"maps",
                               {{".tags", read_geo_tags},
                                {".world.wld", read_world_file},
                                {".system.prj", read_system},
                                {".grid.asc.aux.xml", read_aux},
                                {".size.json", read_size}},
                               write_described_grids};
