#include "io/geotiff.h"

#include "base/number.h"
#include "io/geotiff_tags.h"
#include "io/map_system.h"
#include "io/projection.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

enum {
    EPSG_KILOMETRE = 9036,
    EPSG_RADIAN = 9101,
    EPSG_ARC_MINUTE = 9103,
    EPSG_ARC_SECOND = 9104,
    EPSG_GON = 9106,
};

/** A tag's values and their count, if it is there with that type. libtiff takes the tags that it
 *  does not know as counted arrays, unless another library in the process has declared them. */
static size_t read_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, void *values) {
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ANY);
    if (!field || TIFFFieldDataType(field) != type) {
        return 0;
    }
    if (!TIFFFieldPassCount(field)) {
        return type == TIFF_ASCII && TIFFGetField(tiff, tag, values) ? strlen(*(char **)values) + 1
                                                                     : 0;
    }
    uint32_t count = 0;
    uint16_t short_count = 0;
    if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        return TIFFGetField(tiff, tag, &count, values) ? count : 0;
    }
    return TIFFGetField(tiff, tag, &short_count, values) ? short_count : 0;
}

static const char *read_text(TIFF *tiff, uint32_t tag, fw_arena *arena) {
    const char *text = NULL;
    size_t length = read_tag(tiff, tag, TIFF_ASCII, &text);
    char *copy = length ? fw_arena_alloc(arena, length + 1, 1, NULL) : NULL;
    return copy ? memcpy(copy, text, length) : "";
}

/** The directory has a header of four numbers, and four for each key: an id, the tag that holds it,
 *  a count and a value. Returns where the keys end, since values may follow them. */
static size_t read_directory(TIFF *tiff, const uint16_t **keys) {
    size_t count = read_tag(tiff, TAG_KEYS, TIFF_SHORT, (void *)keys);
    return count < 4 ? 0 : FW_MIN(count, 4 + 4 * (size_t)(*keys)[3]);
}

/** A GeoKey's number, or zero. */
static double read_key(TIFF *tiff, int id) {
    const uint16_t *keys = NULL;
    const double *doubles = NULL;
    size_t count = read_directory(tiff, &keys);
    size_t double_count = read_tag(tiff, TAG_KEY_DOUBLES, TIFF_DOUBLE, &doubles);
    for (size_t i = 4; i + 3 < count; i += 4) {
        if (keys[i] == id && keys[i + 1] == 0) {
            return keys[i + 3];
        }
        if (keys[i] == id && keys[i + 1] == TAG_KEY_DOUBLES && keys[i + 3] < double_count) {
            return doubles[keys[i + 3]];
        }
    }
    return 0;
}

/** Metres in an EPSG unit, or zero. */
static double metres_in(double unit) {
    return unit == EPSG_METRE         ? 1
           : unit == EPSG_FOOT        ? FOOT_METRES
           : unit == EPSG_SURVEY_FOOT ? SURVEY_FOOT_METRES
           : unit == EPSG_KILOMETRE   ? 1000
                                      : 0;
}

/** Metres or radians in the unit of an EPSG system, or zero. */
static double unit_of_system(double code) {
    return code > 0 && code < USER_DEFINED ? fw_projection_unit((int)code) : 0;
}

static double angular_unit_degrees(TIFF *tiff) {
    double unit = read_key(tiff, KEY_ANGULAR_UNIT);
    if (unit != 0 && unit != USER_DEFINED) {
        return unit == EPSG_RADIAN                     ? 180 / M_PI
               : unit == EPSG_ARC_MINUTE               ? 1.0 / 60
               : unit == EPSG_ARC_SECOND               ? 1.0 / 3600
               : unit == EPSG_GRAD || unit == EPSG_GON ? 0.9
                                                       : 1;
    }
    double radians = unit == 0 ? unit_of_system(read_key(tiff, KEY_GEOGRAPHIC_SYSTEM))
                               : read_key(tiff, KEY_ANGULAR_UNIT_RADIANS);
    double degrees = radians * 180 / M_PI;
    return degrees > 0 && fabs(degrees - 1) > 1e-9 ? degrees : 1;
}

/** The text of the first band's item with this role, up to a '<', or NULL. */
static const char *metadata_item(const char *metadata, const char *role) {
    char attributes[64];
    snprintf(attributes, sizeof attributes, "sample=\"0\" role=\"%s\">", role);
    const char *found = strstr(metadata, attributes);
    return found ? found + strlen(attributes) : NULL;
}

static bool scan_number(const char *text, double *number) {
    return text && fw_number_scan(text + strspn(text, " "), text + strlen(text), number);
}

/** Metres in the map's unit, or zero. GeoTIFF 1.1 leaves the unit to the EPSG code. Without PROJ,
 * the system's name may have it, as in "NAD83 / Ohio North (ftUS) + NAVD88 height". */
static double map_unit(TIFF *tiff, const char *names) {
    double metres = metres_in(read_key(tiff, KEY_LINEAR_UNIT));
    metres = metres > 0 ? metres : read_key(tiff, KEY_LINEAR_UNIT_METRES);
    metres = metres > 0 ? metres : unit_of_system(read_key(tiff, KEY_PROJECTED_SYSTEM));
    const char *feet = strstr(names, "(ft");
    if (metres > 0 || !feet || feet > names + strcspn(names, "+|")) {
        return metres;
    }
    return feet[strlen("(ft")] == 'U' ? SURVEY_FOOT_METRES : FOOT_METRES;
}

/** Metres in the unit of height, or zero. */
static double height_unit(TIFF *tiff, const char *metadata, const char *names) {
    const char *vertical_name = strstr(names, " + ");
    const char *bracket = vertical_name ? strstr(vertical_name, "(ft") : NULL;
    const char *unit = metadata_item(metadata, "unittype");
    double metres = fw_height_unit_metres(unit ? unit : bracket ? bracket + 1 : "");
    metres = metres > 0 ? metres : metres_in(read_key(tiff, KEY_VERTICAL_UNIT));
    double system = read_key(tiff, KEY_VERTICAL_SYSTEM);
    if (metres > 0 || system == 0) {
        return metres;
    }
    metres = unit_of_system(system);
    return metres > 0 ? metres : 1;
}

/** Each of the map's axes as a sum over column, row, sample and 1. */
typedef struct placement {
    double x[4], y[4], z[4];
    bool sign_ignored;
} placement;

static bool read_placement(TIFF *tiff, placement *map) {
    const double *matrix = NULL;
    const double *scale = NULL;
    const double *tie = NULL;
    if (read_tag(tiff, TAG_PIXEL_SCALE, TIFF_DOUBLE, &scale) >= 3 && scale[0] != 0) {
        static const double origin[6] = {0};
        tie = read_tag(tiff, TAG_TIE_POINTS, TIFF_DOUBLE, &tie) >= 6 ? tie : origin;
        // By the standard a negative scale is south-up, but those who write one seldom mean that.
        double step_y = -fabs(scale[1]);
        *map = (placement){{scale[0], 0, 0, tie[3] - tie[0] * scale[0]},
                           {0, step_y, 0, tie[4] - tie[1] * step_y},
                           {0, 0, scale[2], tie[5] - tie[2] * scale[2]},
                           scale[1] < 0};
        return true;
    }
    if (read_tag(tiff, TAG_TRANSFORMATION, TIFF_DOUBLE, &matrix) >= 16) {
        *map = (placement){0};
        memcpy(map, matrix, offsetof(placement, sign_ignored));
        return true;
    }
    return false;
}

bool fw_geotiff_is_placed(TIFF *tiff) {
    placement map;
    return read_placement(tiff, &map);
}

static void describe_cells(TIFF *tiff, const placement *map, double unit, fw_raster *raster) {
    double step_x = hypot(map->x[0], map->y[0]);
    double step_y = hypot(map->x[1], map->y[1]);
    double x = (map->x[0] * raster->width + map->x[1] * raster->height) / 2 + map->x[3];
    double y = (map->y[0] * raster->width + map->y[1] * raster->height) / 2 + map->y[3];
    double model = read_key(tiff, KEY_MODEL_TYPE);
    if (model == MODEL_GEOGRAPHIC) {
        double degrees = angular_unit_degrees(tiff);
        fw_raster_set_degrees(raster, step_x * degrees, step_y * degrees, y * degrees);
        raster->place.degrees_per_unit = degrees;
    } else if (model == 0 && unit == 0) {
        fw_raster_guess_cell(raster, step_x, step_y, x, y);
    } else {
        raster->cell_x = step_x * (unit > 0 ? unit : 1);
        raster->cell_z = step_y * (unit > 0 ? unit : 1);
        raster->place.metres_per_unit = unit;
    }
}

/** All but the vertical keys, which would misdescribe a mask, or heights that are now metres. */
static void copy_keys(TIFF *tiff, const char *names, fw_map_place *place) {
    const uint16_t *keys = NULL;
    const double *numbers = NULL;
    size_t count = read_directory(tiff, &keys);
    size_t number_count = read_tag(tiff, TAG_KEY_DOUBLES, TIFF_DOUBLE, &numbers);
    for (size_t i = 4; i + 3 < count && place->geotiff.key_count < FW_MAX_GEO_KEYS; i += 4) {
        if (keys[i] < KEY_VERTICAL_SYSTEM) {
            memcpy(place->geotiff.keys[place->geotiff.key_count++], keys + i, 4 * sizeof *keys);
        }
    }
    for (size_t i = 0; i < FW_MIN(number_count, FW_MAX_GEO_KEYS); i++) {
        place->geotiff.numbers[place->geotiff.number_count++] = numbers[i];
    }
    snprintf(place->geotiff.text, sizeof place->geotiff.text, "%s", names);
}

static void describe_place(TIFF *tiff, const placement *map, const char *names, fw_raster *raster) {
    fw_map_place *place = &raster->place;
    double within = read_key(tiff, KEY_RASTER_TYPE) == RASTER_PIXEL_IS_POINT ? 0 : 0.5;
    for (int axis = 0; axis < 2; axis++) {
        const double *stored = axis == 0 ? map->x : map->y;
        double *kept = axis == 0 ? place->x : place->y;
        kept[0] = stored[0];
        kept[1] = stored[1];
        kept[2] = (stored[0] + stored[1]) * within + stored[3];
    }
    fw_raster_turn_north_up(raster);
    bool geographic = read_key(tiff, KEY_MODEL_TYPE) == MODEL_GEOGRAPHIC;
    double code = read_key(tiff, geographic ? KEY_GEOGRAPHIC_SYSTEM : KEY_PROJECTED_SYSTEM);
    place->epsg = code > 0 && code < USER_DEFINED ? (int)code : 0;
    copy_keys(tiff, names, place);
    if (map->sign_ignored) {
        raster->sample_caveat = "its pixel scale in y is negative, and is taken as north-up all "
                                "the same, as GDAL takes it; check that it is not mirrored";
    }
}

void fw_geotiff_describe(TIFF *tiff, fw_raster *raster) {
    const char *metadata = read_text(tiff, TAG_GDAL_METADATA, &raster->arena);
    const char *names = read_text(tiff, TAG_KEY_TEXT, &raster->arena);
    if (scan_number(read_text(tiff, TAG_GDAL_NO_DATA, &raster->arena), &raster->no_data) &&
        raster->kind == FW_SAMPLE_FLOAT && raster->sample_bytes == sizeof(float)) {
        raster->no_data = (float)raster->no_data;
    }

    placement map;
    double across = map_unit(tiff, names);
    if (read_placement(tiff, &map)) {
        describe_cells(tiff, &map, across, raster);
        describe_place(tiff, &map, names, raster);
        raster->real_heights = true;
        // With no vertical system, many writers fill these in with numbers that mean nothing.
        if (map.z[2] != 0 && read_key(tiff, KEY_VERTICAL_SYSTEM) != 0) {
            raster->scale = map.z[2];
            raster->offset = map.z[3];
        }
    } else if (read_tag(tiff, TAG_TIE_POINTS, TIFF_DOUBLE, &(const double *){NULL}) > 0) {
        raster->sample_caveat = FW_CONTROL_POINTS_CAVEAT;
    }
    raster->real_heights |= scan_number(metadata_item(metadata, "scale"), &raster->scale);
    raster->real_heights |= scan_number(metadata_item(metadata, "offset"), &raster->offset);

    fw_raster_set_height_unit(raster, height_unit(tiff, metadata, names));
}
