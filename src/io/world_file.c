#include "io/world_file.h"

#include "base/error.h"
#include "base/number.h"
#include "io/cursor.h"
#include "io/encoding.h"
#include "io/geotiff_tags.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MAX_BYTES = 1 << 16,
    MODEL_PROJECTED = 1,
    /** EPSG gives these codes to units, and so to no system. */
    FIRST_UNIT_CODE = 9000,
    LAST_UNIT_CODE = 9199,
};

/** What a .prj says. Zero is unstated. */
typedef struct map_system {
    bool geographic;
    double unit; /**< In metres, or in degrees. */
    double height_metres;
    int epsg;
    const char *wkt;
} map_system;

/** Finds the file with `extension`, in lower or upper case, in place of that of `path`. */
static bool find_beside(const char *path, const char *extension, char found[PATH_MAX]) {
    int stem = (int)(strrchr(path, '.') - path) + 1;
    snprintf(found, PATH_MAX, "%.*s%s", stem, path, extension);
    for (int upper = 0; upper < 2; upper++) {
        for (char *letter = found + FW_MIN(stem, PATH_MAX - 1); *letter; letter++) {
            *letter = (char)(upper ? toupper : tolower)((unsigned char)*letter);
        }
        struct stat about;
        if (stat(found, &about) == 0 && S_ISREG(about.st_mode) && about.st_size > 0 &&
            about.st_size <= MAX_BYTES) {
            return true;
        }
    }
    return false;
}

static bool read_text(fw_source *text, const char *path, fw_arena *arena, fw_error *error) {
    return fw_source_read(text, path, arena, error) && fw_encoding_to_utf8(text, arena, error);
}

static const char *find_last(const char *text, const char *end, const char *word) {
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, word)) && at < end; at++) {
        last = at;
    }
    return last;
}

/** The number after the name in the last NODE["name",number], or zero. */
static double last_number(const char *text, const char *end, const char *node) {
    const char *at = find_last(text, end, node);
    double number = 0;
    at = at ? strchr(at + strlen(node), '"') : NULL;
    if (at && at < end) {
        at += strspn(at, "\", \t\r\n");
        fw_number_scan(FW_MIN(at, end), end, &number);
    }
    return isfinite(number) && number > 0 ? number : 0;
}

/** Well-known text, of either version. A system's own unit and code come after those of its parts.
 */
static map_system read_wkt(const char *text) {
    const char *end = text + strlen(text);
    const char *vertical = strstr(text, "VERT");
    const char *flat_end = vertical ? vertical : end;
    map_system system = {.geographic = !strstr(text, "PROJC") && strstr(text, "GEOGC"),
                         .unit = last_number(text, flat_end, "UNIT[\""),
                         .height_metres = last_number(flat_end, end, "UNIT[\""),
                         .wkt = text};
    if (system.geographic) {
        system.unit *= 180 / M_PI;
        system.unit = fabs(system.unit - 1) < 1e-9 ? 1 : system.unit;
    }
    const char *unit = find_last(text, flat_end, "UNIT[");
    double code = unit ? fmax(last_number(unit, flat_end, "AUTHORITY[\"EPSG"),
                              last_number(unit, flat_end, "ID[\"EPSG"))
                       : 0;
    bool names_unit = code >= FIRST_UNIT_CODE && code <= LAST_UNIT_CODE;
    system.epsg = names_unit || code >= USER_DEFINED ? 0 : (int)code;
    return system;
}

/** ArcInfo's lines of a keyword and a value, whose feet are the US survey's. */
static map_system read_keywords(const fw_source *text) {
    map_system system = {0};
    for (fw_cursor cursor = fw_cursor_start(text); fw_cursor_pass_space(&cursor);) {
        fw_span line = fw_cursor_take_line(&cursor);
        fw_span keyword = fw_span_take_word(&line);
        fw_span value = fw_span_take_word(&line);
        double metres = fw_span_is(value, "meters") ? 1
                        : fw_span_is(value, "feet") ? SURVEY_FOOT_METRES
                                                    : 0;
        if (fw_span_is(keyword, "units")) {
            system.geographic = fw_span_is(value, "dd");
            system.unit = system.geographic ? 1 : metres;
        } else if (fw_span_is(keyword, "zunits")) {
            system.height_metres = metres;
        }
    }
    return system;
}

static bool is_foot(double metres, double foot) {
    return fabs(metres - foot) < 1e-9;
}

/** So that a GeoTIFF made from this one is on the same map. */
static void make_keys(const map_system *system, fw_map_place *place) {
    int unit = system->unit == 1                           ? EPSG_METRE
               : is_foot(system->unit, FOOT_METRES)        ? EPSG_FOOT
               : is_foot(system->unit, SURVEY_FOOT_METRES) ? EPSG_SURVEY_FOOT
                                                           : 0;
    // GDAL and ArcGIS take a system that has no code from this citation.
    int length = system->wkt && !system->epsg ? snprintf(place->geotiff.text, FW_MAX_GEO_TEXT,
                                                         "ESRI PE String = %s|", system->wkt)
                                              : 0;
    const int keys[][4] = {
        {KEY_MODEL_TYPE, 0, 1, length > 0 ? USER_DEFINED : MODEL_PROJECTED},
        {KEY_RASTER_TYPE, 0, 1, RASTER_PIXEL_IS_AREA},
        {KEY_PROJECTED_SYSTEM, 0, 1, system->epsg ? system->epsg : USER_DEFINED},
        {KEY_PROJECTED_CITATION, TAG_KEY_TEXT, length < FW_MAX_GEO_TEXT ? length : 0, 0},
        {KEY_LINEAR_UNIT, 0, unit != 0, unit}};
    for (size_t i = 0; i < FW_COUNT_OF(keys); i++) {
        for (int part = 0; part < 4; part++) {
            place->geotiff.keys[place->geotiff.key_count][part] = (uint16_t)keys[i][part];
        }
        place->geotiff.key_count += keys[i][2] > 0;
    }
}

static void apply_system(const map_system *system, fw_raster *raster) {
    fw_map_place *place = &raster->place;
    double step_x = hypot(place->x[0], place->y[0]);
    double step_y = hypot(place->x[1], place->y[1]);
    double middle[2] = {(raster->width - 1) / 2.0, (raster->height - 1) / 2.0};
    fw_map_from_sample(place, middle);
    if (system->unit == 0) {
        fw_raster_guess_cell(raster, step_x, step_y, middle[0], middle[1]);
        return;
    }
    raster->cell_caveat = NULL;
    place->epsg = system->epsg;
    if (system->geographic) {
        fw_raster_set_degrees(raster, step_x * system->unit, step_y * system->unit,
                              middle[1] * system->unit);
        place->degrees_per_unit = system->unit;
    } else {
        raster->cell_x = step_x * system->unit;
        raster->cell_z = step_y * system->unit;
        place->degrees_per_unit = 0;
        place->metres_per_unit = system->unit;
        make_keys(system, place);
    }
    if (raster->real_heights && place->metres_per_height == 0) {
        fw_raster_set_height_unit(raster, system->height_metres);
    }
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

static bool find_world_file(const char *path, const char *extension, char found[PATH_MAX]) {
    char whole[16];
    snprintf(whole, sizeof whole, "%.8sw", extension);
    const char brief[] = {extension[0], extension[strlen(extension) - 1], 'w', '\0'};
    return find_beside(path, brief, found) || find_beside(path, whole, found) ||
           find_beside(path, "wld", found);
}

bool fw_world_file_find(const char *path, bool projection, char found[PATH_MAX]) {
    const char *dot = strrchr(path, '.');
    return dot && dot[1] &&
           (projection ? find_beside(path, "prj", found) : find_world_file(path, dot + 1, found));
}

bool fw_world_file_apply(fw_raster *raster, const char *path, fw_error *error) {
    const char *dot = strrchr(path, '.');
    if (!dot || raster->place.geotiff.key_count > 0 || strcasecmp(dot, ".hgt") == 0) {
        return true;
    }
    char found[PATH_MAX];
    if (!raster->place.known) {
        if (!find_world_file(path, dot + 1, found)) {
            return true;
        }
        if (!read_world_file(found, raster, error)) {
            return false;
        }
        // As a GeoTIFF's are. A PNG on a map is more often scaled to fill its range.
        raster->real_heights |= strncasecmp(dot, ".tif", strlen(".tif")) == 0;
        apply_system(&(map_system){0}, raster);
    }
    fw_source text;
    if (!find_beside(path, "prj", found)) {
        return true;
    }
    if (!read_text(&text, found, &raster->arena, error)) {
        return false;
    }
    map_system system = strchr(text.bytes, '[') ? read_wkt(text.bytes) : read_keywords(&text);
    apply_system(&system, raster);
    return true;
}
