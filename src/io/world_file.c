#include "io/world_file.h"

#include "base/error.h"
#include "base/path.h"
#include "io/aux_xml.h"
#include "io/beside.h"
#include "io/cursor.h"
#include "io/encoding.h"
#include "io/geotiff.h"
#include "io/map_system.h"

#include <math.h>
#include <strings.h>

static bool read_text(fw_source *text, const char *path, fw_arena *arena, fw_error *error) {
    return fw_source_read(text, path, arena, error) && fw_encoding_to_utf8(text, arena, error);
}

/** Its six numbers are a column's step in x and y, a row's, and the first pixel's centre. */
static bool read_world_file(const char *path, fw_raster *raster, fw_error *error) {
    fw_source text;
    if (!read_text(&text, path, &raster->arena, error)) {
        return false;
    }
    for (char *comma = text.bytes; (comma = strchr(comma, ','));) {
        *comma = '.';
    }
    fw_map_place *place = &raster->place;
    fw_cursor cursor = fw_cursor_start(&text);
    for (int i = 0; i < 6; i++) {
        double *number = &(i % 2 ? place->y : place->x)[i / 2];
        if (!fw_span_number(fw_cursor_take_word(&cursor), number) || !isfinite(*number)) {
            return fw_fail_at(error, path, cursor.line,
                              "a world file has six numbers, one to a line; correct it, or remove "
                              "it to read the image alone");
        }
    }
    if (!isnormal(place->x[0] * place->y[1] - place->x[1] * place->y[0])) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: its pixels have no size; correct it, or remove it to read the image "
                       "alone",
                       path);
    }
    fw_raster_turn_north_up(raster);
    return true;
}

static void take_place(fw_raster *raster, const fw_aux *aux) {
    memcpy(raster->place.x, aux->x, sizeof aux->x);
    memcpy(raster->place.y, aux->y, sizeof aux->y);
    fw_raster_turn_north_up(raster);
}

/** `moved` is whether the raster now has another place than its own file gave. */
static bool find_place(fw_raster *raster, const char *path, const fw_aux *aux, bool *moved,
                       fw_error *error) {
    fw_map_place *place = &raster->place;
    char found[PATH_MAX];
    *moved = aux->placed || (!place->known && fw_beside_find(path, FW_BESIDE_WORLD_FILE, found));
    if (aux->placed) {
        take_place(raster, aux);
    } else if (*moved && !read_world_file(found, raster, error)) {
        return false;
    }
    // As a GeoTIFF's are. A PNG on a map is more often scaled to fill its range.
    raster->real_heights |=
        *moved && strncasecmp(fw_path_extension(path), ".tif", strlen(".tif")) == 0;
    if (!place->known && aux->has_control_points) {
        raster->sample_caveat = FW_CONTROL_POINTS_CAVEAT;
    }
    return true;
}

static void measure_cells(fw_raster *raster, bool has_system) {
    fw_map_place *place = &raster->place;
    double step_x = hypot(place->x[0], place->y[0]);
    double step_y = hypot(place->x[1], place->y[1]);
    double middle[2] = {(raster->width - 1) / 2.0, (raster->height - 1) / 2.0};
    fw_map_from_sample(place, middle);
    double degrees = place->degrees_per_unit;
    raster->cell_caveat = NULL;
    if (!has_system) {
        place->degrees_per_unit = 0;
        fw_raster_guess_cell(raster, step_x, step_y, middle[0], middle[1]);
    } else if (degrees > 0) {
        fw_raster_set_degrees(raster, step_x * degrees, step_y * degrees, middle[1] * degrees);
        place->degrees_per_unit = degrees;
    } else {
        double metres = place->metres_per_unit > 0 ? place->metres_per_unit : 1;
        raster->cell_x = step_x * metres;
        raster->cell_z = step_y * metres;
    }
}

/** ArcGIS repeats a GeoTIFF's system in words, without the code that the GeoTIFF has. */
static bool only_repeats(const fw_map_system *system, const fw_map_place *place) {
    double unit = system->geographic ? place->degrees_per_unit : place->metres_per_unit;
    return place->epsg != 0 && system->epsg == 0 && fabs(unit / system->unit - 1) < 1e-9;
}

/** Returns whether the system took the place of the one that `place` had. */
static bool take_system(const fw_map_system *system, fw_map_place *place) {
    bool taken = system->unit > 0 && !only_repeats(system, place);
    if (taken) {
        fw_map_system_apply(system, place);
    }
    return taken;
}

static void apply_heights(fw_raster *raster, const fw_aux *aux, double system_metres) {
    fw_map_place *place = &raster->place;
    double metres = aux->height_metres > 0 ? aux->height_metres : system_metres;
    if (place->metres_per_height > 0) {
        raster->scale /= place->metres_per_height;
        raster->offset /= place->metres_per_height;
        metres = metres > 0 || raster->height_caveat ? metres : place->metres_per_height;
        place->metres_per_height = 0;
        raster->height_caveat = NULL;
    }
    // A unit alone says little, since GDAL keeps it when it scales heights to a picture's range.
    raster->real_heights |= !isnan(aux->scale) || !isnan(aux->offset);
    raster->scale = isnan(aux->scale) ? raster->scale : aux->scale;
    raster->offset = isnan(aux->offset) ? raster->offset : aux->offset;
    if (raster->real_heights) {
        fw_raster_set_height_unit(raster, metres);
    }
    if (!isnan(aux->no_data)) {
        bool single = raster->kind == FW_SAMPLE_FLOAT && raster->sample_bytes == sizeof(float);
        raster->no_data = single ? (float)aux->no_data : aux->no_data;
    }
}

bool fw_world_file_apply(fw_raster *raster, const char *path, fw_error *error) {
    fw_map_place *place = &raster->place;
    bool has_system =
        place->geotiff.key_count > 0 || strcasecmp(fw_path_extension(path), ".hgt") == 0;
    fw_aux aux;
    bool moved;
    if (!fw_aux_read(&aux, path, &raster->arena, error) ||
        !find_place(raster, path, &aux, &moved, error)) {
        return false;
    }
    fw_source text = {.bytes = aux.system};
    char found[PATH_MAX];
    if (!aux.system && !has_system && place->known &&
        fw_beside_find(path, FW_BESIDE_SYSTEM, found) &&
        !read_text(&text, found, &raster->arena, error)) {
        return false;
    }
    fw_map_system system = fw_map_system_read(text.bytes && place->known ? text.bytes : "");
    bool replaced = take_system(&system, place);
    if (moved || replaced) {
        measure_cells(raster, has_system || replaced);
    }
    apply_heights(raster, &aux, system.height_metres);
    return true;
}

bool fw_world_file_place_mask(fw_raster *raster, const char *path, fw_error *error) {
    fw_aux aux;
    if (!fw_aux_read(&aux, path, &raster->arena, error)) {
        return false;
    }
    if (aux.placed) {
        take_place(raster, &aux);
    }
    fw_map_system system = fw_map_system_read(aux.system && raster->place.known ? aux.system : "");
    take_system(&system, &raster->place);
    return true;
}
