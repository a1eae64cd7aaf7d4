#include "base/plain_locale.h"
#include "io/encoding.h"
#include "io/header_check.h"

#include <string.h>

/** The format that a nameless stream's first bytes call for. */
static const fw_format *format_by_content(const fw_source *source) {
    static const char *const signs[][2] = {{"ply", ".ply"},   {"glTF", ".glb"},
                                           {"{", ".gltf"},    {"Kaydara FBX", ".fbx"},
                                           {"; FBX", ".fbx"}, {"solid", ".stl"}};
    const char *start = source->bytes + fw_encoding_mark_length(source);
    start += strspn(start, " \t\r\n");
    const char *name = strlen(source->bytes) < source->size ? ".stl" : ".obj";
    for (size_t i = 0; i < FW_COUNT_OF(signs); i++) {
        name = strncmp(start, signs[i][0], strlen(signs[i][0])) == 0 ? signs[i][1] : name;
    }
    return fw_format_find(name, FW_READS_MESH, NULL);
}

fw_mesh *fw_mesh_read(const char *path, const fw_notes *notes, fw_error *error) {
    bool nameless = fw_path_is_bare_stream(path);
    const fw_format *format = nameless ? NULL : fw_format_find(path, FW_READS_MESH, error);
    locale_t locale = fw_locale_enter();
    fw_arena arena = {0};
    fw_source source;
    fw_polygons polygons = {0};
    bool read = (nameless || (format && fw_header_check(path, format, FW_READS_MESH, error))) &&
                fw_source_read(&source, path, &arena, error) &&
                (format ? format : format_by_content(&source))
                    ->read_polygons(&source, &polygons, notes, error);
    fw_arena_clear(&arena);
    fw_locale_leave(locale);
    fw_mesh *mesh = read ? fw_polygons_to_mesh(&polygons, error) : NULL;
    if (read && !mesh) {
        fw_error_prefix(error, "%s: ", path);
    }
    fw_polygons_clear(&polygons);
    return mesh;
}
