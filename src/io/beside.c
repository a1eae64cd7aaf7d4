#include "io/beside.h"

#include "base/memory.h"
#include "base/path.h"
#include "io/encoding.h"

#include <ctype.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>

/** A longer file of one of these names is taken to be something else. */
#define MAX_BYTES ((size_t)64 << 10)

/** Finds the file whose name is `stem` bytes of `path` and then `ending`, in lower or upper case.
 */
static bool find_ending(const char *path, size_t stem, const char *ending, size_t most_bytes,
                        char found[PATH_MAX]) {
    snprintf(found, PATH_MAX, "%.*s.%s", (int)stem, path, ending);
    for (int upper = 0; upper < 2; upper++) {
        for (char *letter = found + FW_MIN(stem, PATH_MAX - 1); *letter; letter++) {
            *letter = (char)(upper ? toupper : tolower)((unsigned char)*letter);
        }
        struct stat about;
        if (stat(found, &about) == 0 && S_ISREG(about.st_mode) && about.st_size > 0 &&
            (size_t)about.st_size <= most_bytes) {
            return true;
        }
    }
    return false;
}

static bool find_world_file(const char *path, size_t stem, char found[PATH_MAX]) {
    const char *extension = path + stem + 1;
    char whole[16];
    snprintf(whole, sizeof whole, "%.8sw", extension);
    const char brief[] = {extension[0], extension[strlen(extension) - 1], 'w', '\0'};
    return find_ending(path, stem, brief, MAX_BYTES, found) ||
           find_ending(path, stem, whole, MAX_BYTES, found) ||
           find_ending(path, stem, "wld", MAX_BYTES, found);
}

static bool is_side(double number) {
    return number >= 1 && number == floor(number);
}

/** Unreal's JSON has a `width` and a `height`, and a biome's has `columns` and `rows`. Any other is
 *  about something else. */
static bool size_in_json(const char *path, fw_grid_sides *size) {
    fw_arena arena = {0};
    fw_source text;
    json_t *json =
        fw_source_read(&text, path, &arena, NULL) && fw_encoding_to_utf8(&text, &arena, NULL)
            ? json_loadb(text.bytes, text.size, 0, NULL)
            : NULL;
    fw_grid_sides found = {0};
    bool stated =
        (json_unpack(json, "{sF sF}", "columns", &found.columns, "rows", &found.rows) == 0 ||
         json_unpack(json, "{sF sF}", "width", &found.columns, "height", &found.rows) == 0) &&
        is_side(found.columns) && is_side(found.rows);
    *size = stated ? found : *size;
    json_decref(json);
    fw_arena_clear(&arena);
    return stated;
}

bool fw_beside_find_size(const char *path, char found[PATH_MAX], fw_grid_sides *size) {
    const char *extension = fw_path_extension(path);
    return (strcasecmp(extension, ".r16") == 0 || strcasecmp(extension, ".raw") == 0) &&
           find_ending(path, strlen(path) - strlen(extension), "json", MAX_BYTES, found) &&
           size_in_json(found, size);
}

bool fw_beside_find(const char *path, fw_beside kind, char found[PATH_MAX]) {
    const char *extension = fw_path_extension(path);
    size_t stem = strlen(path) - strlen(extension);
    if (strlen(extension) < 2) {
        return false;
    }
    switch (kind) {
    case FW_BESIDE_WORLD_FILE:
        return find_world_file(path, stem, found);
    case FW_BESIDE_SYSTEM:
        return find_ending(path, stem, "prj", MAX_BYTES, found);
    case FW_BESIDE_AUX:
        return find_ending(path, strlen(path), "aux.xml", FW_MAX_FILE_BYTES, found);
    default:
        return fw_beside_find_size(path, found, &(fw_grid_sides){0});
    }
}
