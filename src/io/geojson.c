#include "io/geojson.h"

#include "base/error.h"
#include "base/number.h"
#include "io/csv_row.h"
#include "io/encoding.h"
#include "io/projection.h"
#include "io/raster.h"

#include <jansson.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define MAX_BYTES ((size_t)512 << 20)

enum {
    MAX_NESTING = 16,
};

typedef struct reading {
    const fw_geojson_params *params;
    fw_features *features;
    double width;
    size_t seen, kept;
    fw_error *error;
} reading;

/** How many lists deep its coordinates hold a feature, and what that is. */
typedef struct geometry {
    const char *type;
    int depth;
    enum {
        DOT,
        LINE,
        RINGS
    } holds;
} geometry;

static const geometry geometries[] = {
    {"Point", 0, DOT},     {"MultiPoint", 1, DOT},       {"LineString", 0, LINE},
    {"Polygon", 0, RINGS}, {"MultiLineString", 1, LINE}, {"MultiPolygon", 1, RINGS},
};

static bool refuse_coordinates(const reading *file) {
    return fw_fail(file->error, FW_ERROR_INPUT,
                   "its coordinates do not suit its type; give each position as [x, y]");
}

static bool read_position(const reading *file, const json_t *position, double *point) {
    for (size_t axis = 0; axis < 2; axis++) {
        if (!json_is_number(json_array_get(position, axis))) {
            return refuse_coordinates(file);
        }
        point[axis] = json_number_value(json_array_get(position, axis));
    }
    return true;
}

static bool read_line(const reading *file, const json_t *line, fw_feature_kind kind) {
    size_t count = json_array_size(line);
    if (count == 0) {
        return json_is_array(line) || refuse_coordinates(file);
    }
    double *points = fw_features_add(file->features, kind, count, file->width, file->error);
    bool read = points != NULL;
    for (size_t i = 0; read && i < count; i++) {
        read = read_position(file, json_array_get(line, i), points + 2 * i);
    }
    return read;
}

static bool read_coordinates(const reading *file, const json_t *list, geometry shape) {
    if (json_array_size(list) == 0) {
        return json_is_array(list) || refuse_coordinates(file);
    }
    if (shape.depth == 0 && shape.holds == DOT) {
        double *point =
            fw_features_add(file->features, FW_FEATURE_LINE, 1, file->width, file->error);
        return point && read_position(file, list, point);
    }
    if (shape.depth == 0 && shape.holds == LINE) {
        return read_line(file, list, FW_FEATURE_LINE);
    }
    bool read = true;
    for (size_t i = 0; read && i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        read = shape.depth > 0 ? read_coordinates(file, item, (geometry){.holds = shape.holds})
                               : read_line(file, item, i == 0 ? FW_FEATURE_AREA : FW_FEATURE_HOLE);
    }
    return read;
}

/** Programs that pass through shapefiles change the case of names. */
static const json_t *find_property(json_t *properties, const char *name, size_t length) {
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const char *key = json_object_iter_key(at);
        if (strlen(key) == length && strncasecmp(key, name, length) == 0 &&
            !json_is_null(json_object_iter_value(at))) {
            return json_object_iter_value(at);
        }
    }
    return NULL;
}

static bool is_wanted(json_t *properties, const char *where) {
    size_t length = strcspn(where, "=");
    const json_t *property = find_property(properties, where, length);
    if (!property || !where[length]) {
        return property != NULL;
    }
    if (json_is_array(property) || json_is_object(property)) {
        return false;
    }
    char number[FW_NUMBER_TEXT_SIZE];
    fw_number_format(json_number_value(property), number);
    const char *text = json_is_string(property)   ? json_string_value(property)
                       : json_is_number(property) ? number
                       : json_is_true(property)   ? "true"
                                                  : "false";
    for (where += length; *where; where += length) {
        length = strcspn(++where, ",");
        if (strlen(text) == length && strncasecmp(text, where, length) == 0) {
            return true;
        }
    }
    return false;
}

/** Metres in the unit that `word` names. NaN if it names none. */
static double metres_in(fw_span word) {
    static const struct {
        const char *names;
        double metres;
    } units[] = {{"m metre metres meter meters", 1},
                 {"cm", 0.01},
                 {"km", 1000},
                 {"' ft foot feet", FOOT_METRES},
                 {"\" in", FOOT_METRES / 12},
                 {"yd", 3 * FOOT_METRES},
                 {"mi", 5280 * FOOT_METRES}};
    for (size_t i = 0; i < FW_COUNT_OF(units); i++) {
        for (fw_span names = {units[i].names, strlen(units[i].names)}; names.length > 0;) {
            fw_span name = fw_span_take_word(&names);
            if (name.length == word.length &&
                strncasecmp(name.bytes, word.bytes, name.length) == 0) {
                return units[i].metres;
            }
        }
    }
    return NAN;
}

/** OpenStreetMap has widths as text: 3.5, 3.5 m, 12 ft or 11'6". People also write 3,5, and of a
 *  range or a list, as 3-4 m or 3;4, the first counts. */
static double metres_of_text(const char *text) {
    static const char digits[] = "0123456789.,";
    text += strspn(text, " ");
    fw_csv_cell number = {.text = {text, strspn(text, digits)}};
    double count;
    if (!fw_csv_cell_number(number, &count)) {
        return NAN;
    }
    text += strspn(text, "0123456789.,-; ");
    fw_span unit = {text, strcspn(text, "0123456789.,-; ")};
    double metres = unit.length > 0 ? count * metres_in(unit) : count;
    const char *inches = text + unit.length + strspn(text + unit.length, " ");
    if (fw_span_is(unit, "'") && fw_number_parse(inches, strspn(inches, digits), &count)) {
        metres += count * FOOT_METRES / 12;
    }
    return metres;
}

static double width_of(json_t *properties, const char *name) {
    const json_t *property = name ? find_property(properties, name, strlen(name)) : NULL;
    double width = json_is_number(property)   ? json_number_value(property)
                   : json_is_string(property) ? metres_of_text(json_string_value(property))
                                              : NAN;
    return width >= 0 && isfinite(width) ? width : NAN;
}

static bool read_object(reading *file, const json_t *object, int depth);

static bool read_members(reading *file, const json_t *object, const char *name, int depth) {
    const json_t *list = json_object_get(object, name);
    if (!json_is_array(list)) {
        return fw_fail(file->error, FW_ERROR_INPUT, "it has no list of %s; export it again", name);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_object(file, json_array_get(list, i), depth + 1)) {
            fw_error_prefix(file->error, "%s[%zu]: ", name, i);
            return false;
        }
    }
    return true;
}

static bool read_feature(reading *file, const json_t *feature, int depth) {
    json_t *properties = json_object_get(feature, "properties");
    const json_t *shape = json_object_get(feature, "geometry");
    file->seen++;
    if (json_is_null(shape) ||
        (file->params->where && !is_wanted(properties, file->params->where))) {
        return true;
    }
    file->kept++;
    file->width = width_of(properties, file->params->width_property);
    return read_object(file, shape, depth + 1);
}

static bool read_object(reading *file, const json_t *object, int depth) {
    const char *type = json_string_value(json_object_get(object, "type"));
    if (depth > MAX_NESTING) {
        return fw_fail(file->error, FW_ERROR_INPUT, "it is nested over %d deep; flatten it",
                       MAX_NESTING);
    }
    if (!type) {
        return fw_fail(file->error, FW_ERROR_INPUT, "it has no \"type\"; export it as GeoJSON");
    }
    if (strcasecmp(type, "FeatureCollection") == 0) {
        return read_members(file, object, "features", depth);
    }
    if (strcasecmp(type, "GeometryCollection") == 0) {
        return read_members(file, object, "geometries", depth);
    }
    if (strcasecmp(type, "Feature") == 0) {
        return read_feature(file, object, depth);
    }
    for (size_t i = 0; i < FW_COUNT_OF(geometries); i++) {
        if (strcasecmp(type, geometries[i].type) == 0) {
            return read_coordinates(file, json_object_get(object, "coordinates"), geometries[i]);
        }
    }
    return fw_fail(file->error, FW_ERROR_INPUT,
                   "its type is \"%.60s\", which GeoJSON does not have; export it as GeoJSON",
                   type);
}

/** Names are like "EPSG:32619", "urn:ogc:def:crs:EPSG::32619", "urn:ogc:def:crs:OGC:1.3:CRS84" or
 *  "http://www.opengis.net/def/crs/EPSG/0/32619". Zero if it has no code. */
static double code_in_name(const char *name) {
    bool of_epsg = false;
    for (const char *at = name; *at; at++) {
        of_epsg |= strncasecmp(at, "EPSG", strlen("EPSG")) == 0;
    }
    const char *end = name + strlen(name);
    const char *last = end;
    while (last > name && !strchr(":/#", last[-1])) {
        last--;
    }
    double code = 0;
    return strstr(name, "CRS84")                                           ? FW_EPSG_WGS84
           : of_epsg && fw_number_parse(last, (size_t)(end - last), &code) ? code
                                                                           : 0;
}

/** A `crs` has a `name` or a link's `href`; older servers give the `code` itself. */
static bool read_system(const json_t *root, int *epsg, fw_error *error) {
    const json_t *properties = json_object_get(json_object_get(root, "crs"), "properties");
    const json_t *code = json_object_get(properties, "code");
    const char *name = json_string_value(json_object_get(properties, "name"));
    const char *link = json_string_value(json_object_get(properties, "href"));
    const char *text = json_string_value(code);
    double number = name ? code_in_name(name) : link ? code_in_name(link) : json_number_value(code);
    if (!name && text && !fw_number_parse(text, strlen(text), &number)) {
        number = 0;
    }
    bool known = number >= 1 && number <= INT32_MAX;
    *epsg = known ? (int)number : 0;
    return known || !name ||
           fw_fail(error, FW_ERROR_INPUT,
                   "its crs \"%.80s\" has no EPSG code; export it in longitude and latitude", name);
}

static json_t *parse(const char *path, fw_error *error) {
    fw_arena arena = {0};
    fw_source source;
    json_t *root = NULL;
    json_error_t fault;
    if (fw_source_read_within(&source, path, (fw_source_limit){MAX_BYTES, "crop it"}, &arena,
                              error) &&
        fw_encoding_to_utf8(&source, &arena, error)) {
        root =
            json_loadb(source.bytes, source.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
        if (!root) {
            fw_error_set(error, FW_ERROR_INPUT, "%s:%d: it is not JSON (%s); export it again", path,
                         FW_MAX(fault.line, 1), fault.text);
        }
    }
    fw_arena_clear(&arena);
    return root;
}

bool fw_geojson_read(const char *path, const fw_geojson_params *params, fw_features *features,
                     int *epsg, fw_error *error) {
    json_t *root = parse(path, error);
    if (!root) {
        return false;
    }
    reading file = {params, features, NAN, .error = error};
    bool read = read_system(root, epsg, error) && read_object(&file, root, 0);
    json_decref(root);
    if (!read) {
        fw_error_prefix(error, "%s: ", path);
    } else if (params->where && file.kept == 0) {
        fw_note(&params->notes, "%s: none of its %zu features has %.80s; check `where`", path,
                file.seen, params->where);
    }
    return read;
}
