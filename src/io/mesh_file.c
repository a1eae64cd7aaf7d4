#include "base/plain_locale.h"
#include "io/header_check.h"

fw_mesh *fw_mesh_read(const char *path, const fw_notes *notes, fw_error *error) {
    const fw_format *format = fw_format_find(path, FW_READS_MESH, error);
    locale_t locale = fw_locale_enter();
    fw_arena arena = {0};
    fw_source source;
    fw_polygons polygons = {0};
    bool read = format && fw_header_check(path, format, FW_READS_MESH, error) &&
                fw_source_read(&source, path, &arena, error) &&
                format->read_polygons(&source, &polygons, notes, error);
    fw_arena_clear(&arena);
    fw_locale_leave(locale);
    fw_mesh *mesh = read ? fw_polygons_to_mesh(&polygons, error) : NULL;
    if (read && !mesh) {
        fw_error_prefix(error, "%s: ", path);
    }
    fw_polygons_clear(&polygons);
    return mesh;
}
