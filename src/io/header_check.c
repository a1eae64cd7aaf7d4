#include "io/header_check.h"

#include "base/error.h"
#include "io/raster.h"
#include "io/volume_codec.h"

#include <string.h>
#include <sys/stat.h>

enum {
    LARGE_FILE_BYTES = 32 << 20,
    START_BYTES = 64 << 10,
};

/** Returns whether the reader's errors name the file. */
static bool try_reader(fw_source *start, const fw_format *format, fw_format_use use,
                       fw_error *said) {
    if (use == FW_READS_TABLE) {
        fw_table_destroy(format->read_atoms
                             ? format->read_atoms(start, &(fw_table_read_params){0}, said)
                             : format->read_table(start, NULL, said));
    } else if (use == FW_READS_MESH) {
        fw_polygons polygons = {0};
        format->read_polygons(start, &polygons, NULL, said);
        fw_polygons_clear(&polygons);
    } else if (use == FW_READS_VOLUME) {
        fw_stored_volume file = {0};
        format->volume->read(start, &file, said);
        fw_volume_destroy(file.volume);
        fw_arena_clear(&file.arena);
    } else {
        fw_raster raster = {.channels = 1};
        format->read_raster(start, &raster, said);
        fw_arena_clear(&raster.arena);
    }
    return use == FW_READS_TABLE || use == FW_READS_MESH;
}

bool fw_header_check(const char *path, const fw_format *format, fw_format_use use,
                     fw_error *error) {
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size < LARGE_FILE_BYTES) {
        return true;
    }
    fw_arena arena = {0};
    fw_source start = {path, fw_arena_alloc(&arena, START_BYTES + 1, 1, NULL), START_BYTES,
                       (size_t)about.st_size};
    FILE *file = start.bytes ? fopen(path, "rbe") : NULL;
    fw_error said = {0};
    bool named = file && fread(start.bytes, START_BYTES, 1, file) == 1 &&
                 try_reader(&start, format, use, &said);
    if (file) {
        fclose(file);
    }
    fw_arena_clear(&arena);
    size_t name_length = named ? strnlen(said.message, strlen(path)) : 0;
    return !strstr(said.message + name_length, "past the limit") ||
           fw_fail(error, said.status, "%s%s%s", named ? "" : path, named ? "" : ": ",
                   said.message);
}
