#include "io/map_system.h"

#include "io/cursor.h"
#include "io/geotiff_tags.h"
#include "io/projection.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>

#define SPACE " \t\r\n"

enum {
    MODEL_PROJECTED = 1,
    MAX_NAME = 200, /**< Bytes of a name that go in a citation. */
};

static const char *const projected_nodes[] = {
    "PROJCS", "PROJCRS", "PROJECTEDCRS", "LOCAL_CS", "ENGCRS", "ENGINEERINGCRS", NULL};
static const char *const geographic_nodes[] = {"GEOGCS",  "GEOGCRS",     "GEOGRAPHICCRS",
                                               "GEODCRS", "GEODETICCRS", NULL};
static const char *const vertical_nodes[] = {"VERT_CS", "VERTCS", "VERTCRS", "VERTICALCRS", NULL};
static const char *const unit_nodes[] = {"UNIT", "LENGTHUNIT", "ANGLEUNIT", NULL};
static const char *const code_nodes[] = {"AUTHORITY", "ID", NULL};
static const char *const datum_nodes[] = {"DATUM", "ENSEMBLE", NULL};
static const char *const ellipsoid_nodes[] = {"SPHEROID", "ELLIPSOID", NULL};
static const char *const meridian_nodes[] = {"PRIMEM", NULL};
static const char *const axis_nodes[] = {"AXIS", NULL};
/** Where a bound system ends, and what it is only converted to begins. */
static const char *const target_nodes[] = {"TARGETCRS", NULL};

static bool is_among(fw_span word, const char *const *keywords) {
    while (*keywords && !fw_span_is(word, *keywords)) {
        keywords++;
    }
    return *keywords != NULL;
}

/** Well-known text is nested nodes: KEYWORD["name", 1.5, OTHER[...]]. From within one, this returns
 *  the inside of the first with any of `keywords`, among its children or at any depth; or NULL. */
static const char *find_node(const char *at, const char *const *keywords, bool any_depth) {
    fw_span word = {at, 0};
    for (ptrdiff_t depth = 0; at && *at && depth >= 0; at = at ? at + 1 : NULL) {
        size_t length = strcspn(at, "[]()\"," SPACE);
        word = length > 0 ? (fw_span){at, length} : word;
        at += length;
        if (*at == '[' || *at == '(') {
            if ((any_depth || depth == 0) && is_among(word, keywords)) {
                return at + 1;
            }
            if (is_among(word, target_nodes)) {
                return NULL;
            }
            depth++;
        } else if (*at == ']' || *at == ')') {
            depth--;
        } else if (*at == '"' || !*at) {
            at = *at ? strchr(at + 1, '"') : NULL;
        }
    }
    return NULL;
}

static fw_span name_of(const char *node) {
    const char *quote = node ? strchr(node, '"') : NULL;
    return quote ? (fw_span){quote + 1, strcspn(quote + 1, "\"")} : (fw_span){"", 0};
}

/** One of the numbers that follow a node's name, in quotes or not. Zero if there is none. */
static double number_at(const char *node, int index) {
    fw_span word = name_of(node);
    for (int i = 0; i <= index; i++) {
        word.bytes += word.length;
        word.bytes += strspn(word.bytes, "\"," SPACE);
        word.length = strcspn(word.bytes, "])\"," SPACE);
    }
    double number = 0;
    fw_number_parse(word.bytes, word.length, &number);
    return isfinite(number) ? number : 0;
}

static double number_of(const char *node) {
    return fmax(number_at(node, 0), 0);
}

static double unit_of(const char *system) {
    const char *unit = find_node(system, unit_nodes, false);
    return number_of(unit ? unit
                          : find_node(find_node(system, axis_nodes, false), unit_nodes, false));
}

static int code_of(const char *system) {
    const char *id = find_node(system, code_nodes, false);
    bool of_epsg = id && strncasecmp(id + strspn(id, SPACE), "\"EPSG\"", strlen("\"EPSG\"")) == 0;
    return of_epsg && number_of(id) < USER_DEFINED ? (int)number_of(id) : 0;
}

static fw_map_system read_wkt(const char *text) {
    const char *projected = find_node(text, projected_nodes, true);
    const char *flat = projected ? projected : find_node(text, geographic_nodes, true);
    fw_map_system system = {.geographic = flat && !projected,
                            .unit = unit_of(flat),
                            .height_metres = unit_of(find_node(text, vertical_nodes, true)),
                            .epsg = code_of(flat),
                            .wkt = text};
    if (system.geographic) {
        system.unit *= 180 / M_PI;
        system.unit = fabs(system.unit - 1) < 1e-9 ? 1 : system.unit;
    }
    return system;
}

/** The code of longitude and latitude on a datum, by ArcInfo's name for that. Or -1. */
static int code_of_datum(fw_span name) {
    static const struct {
        const char *name;
        int epsg;
    } datums[] = {{"WGS84", FW_EPSG_WGS84}, {"WGS72", 4322}, {"NAD27", 4267}, {"NAD83", 4269},
                  {"ED50", 4230},           {"EUR", 4230},   {"GDA94", 4283}};
    for (size_t i = 0; i < FW_COUNT_OF(datums); i++) {
        if (fw_span_is(name, datums[i].name)) {
            return datums[i].epsg;
        }
    }
    return -1;
}

/** ArcInfo's lines of a keyword and a value, whose feet are the US survey's. */
static fw_map_system read_keywords(const char *text) {
    fw_map_system system = {0};
    fw_span datum = {0};
    for (fw_cursor cursor = {.at = text, .end = text + strlen(text)};
         fw_cursor_pass_space(&cursor);) {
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
        } else if (fw_span_is(keyword, "datum") ||
                   (fw_span_is(keyword, "spheroid") && !datum.length)) {
            datum = value;
        }
    }
    system.datum_code = datum.length > 0 ? code_of_datum(datum) : 0;
    return system;
}

fw_map_system fw_map_system_read(const char *text) {
    fw_map_system system = read_wkt(text);
    return system.unit > 0 ? system : read_keywords(text);
}

static bool is_foot(double metres, double foot) {
    return fabs(metres - foot) < 1e-9;
}

/** Those with a count of zero are left out. */
static void add_keys(fw_map_place *place, const int (*keys)[4], size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (int part = 0; part < 4; part++) {
            place->geotiff.keys[place->geotiff.key_count][part] = (uint16_t)keys[i][part];
        }
        place->geotiff.key_count += keys[i][2] > 0;
    }
}

static void make_projected_keys(const fw_map_system *system, fw_map_place *place) {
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
    add_keys(place, keys, FW_COUNT_OF(keys));
}

/** A system with no code is spelt out, in the words by which GDAL knows a datum again. */
static void make_geographic_keys(const fw_map_system *system, fw_map_place *place) {
    const char *node = find_node(system->wkt, geographic_nodes, true);
    const char *ellipsoid = find_node(node, ellipsoid_nodes, true);
    fw_span name = name_of(node);
    fw_span datum = name_of(find_node(node, datum_nodes, false));
    int unit = system->unit == 1                 ? EPSG_DEGREE
               : fabs(system->unit - 0.9) < 1e-9 ? EPSG_GRAD
                                                 : USER_DEFINED;
    bool wgs84 = !ellipsoid || fw_span_is(datum, "D_WGS_1984") || fw_span_is(datum, "WGS_1984");
    int stated = system->epsg ? system->epsg : system->datum_code;
    int code = stated ? stated : wgs84 ? FW_EPSG_WGS84 : USER_DEFINED;
    bool spelt = code == USER_DEFINED;
    int length = spelt
                     ? snprintf(place->geotiff.text, FW_MAX_GEO_TEXT,
                                "GCS Name = %.*s|Datum = %.*s|", (int)FW_MIN(name.length, MAX_NAME),
                                name.bytes, (int)FW_MIN(datum.length, MAX_NAME), datum.bytes)
                     : 0;
    const double numbers[] = {system->unit * M_PI / 180, number_at(ellipsoid, 0),
                              number_at(ellipsoid, 1),
                              number_at(find_node(node, meridian_nodes, false), 0) / system->unit};
    memcpy(place->geotiff.numbers, numbers, sizeof numbers);
    place->geotiff.number_count = spelt || unit == USER_DEFINED ? FW_COUNT_OF(numbers) : 0;
    const int keys[][4] = {{KEY_MODEL_TYPE, 0, 1, MODEL_GEOGRAPHIC},
                           {KEY_RASTER_TYPE, 0, 1, RASTER_PIXEL_IS_AREA},
                           {KEY_GEOGRAPHIC_SYSTEM, 0, code > 0, code},
                           {KEY_GEOGRAPHIC_CITATION, TAG_KEY_TEXT, length, 0},
                           {KEY_DATUM, 0, spelt, USER_DEFINED},
                           {KEY_ANGULAR_UNIT, 0, 1, unit},
                           {KEY_ANGULAR_UNIT_RADIANS, TAG_KEY_DOUBLES, unit == USER_DEFINED, 0},
                           {KEY_ELLIPSOID, 0, spelt, USER_DEFINED},
                           {KEY_SEMI_MAJOR_AXIS, TAG_KEY_DOUBLES, spelt, 1},
                           {KEY_INVERSE_FLATTENING, TAG_KEY_DOUBLES, spelt, 2},
                           {KEY_PRIME_MERIDIAN_LONGITUDE, TAG_KEY_DOUBLES, spelt, 3}};
    add_keys(place, keys, FW_COUNT_OF(keys));
}

void fw_map_system_apply(const fw_map_system *system, fw_map_place *place) {
    memset(&place->geotiff, 0, sizeof place->geotiff);
    place->epsg = system->epsg;
    place->degrees_per_unit = system->geographic ? system->unit : 0;
    place->metres_per_unit = system->geographic ? 0 : system->unit;
    // So that a GeoTIFF made from this one is on the same map.
    (system->geographic ? make_geographic_keys : make_projected_keys)(system, place);
}

double fw_height_unit_metres(const char *text) {
    static const struct {
        const char *start;
        double metres;
    } spellings[] = {{"met", 1},
                     {"cm", 0.01},
                     {"centim", 0.01},
                     {"dm", 0.1},
                     {"mm", 0.001},
                     {"millim", 0.001},
                     {"km", 1000},
                     {"us", SURVEY_FOOT_METRES},
                     {"ftus", SURVEY_FOOT_METRES},
                     {"foot_us", SURVEY_FOOT_METRES},
                     {"ft", FOOT_METRES},
                     {"foot", FOOT_METRES},
                     {"feet", FOOT_METRES}};
    for (size_t i = 0; i < FW_COUNT_OF(spellings); i++) {
        if (strncasecmp(text, spellings[i].start, strlen(spellings[i].start)) == 0) {
            return spellings[i].metres;
        }
    }
    return fw_span_is((fw_span){text, strcspn(text, "<" SPACE)}, "m") ? 1 : 0;
}
