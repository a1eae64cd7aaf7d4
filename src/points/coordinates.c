#include "points/coordinates.h"

#include "base/error.h"
#include "data/role.h"
#include "io/projection.h"
#include "points/attribute.h"
#include "points/target.h"

#include <math.h>
#include <stdlib.h>

const char *const fw_coordinates_names[] = {"scene", "z_up", "map", "degrees", NULL};

static const fw_target_space from_z_up = {
    .axis = {0, 2, 1}, .sign = {1, 1, -1}, .units_per_metre = 1};

static bool is_on_map(fw_coordinates coordinates) {
    return coordinates.kind >= FW_COORDINATES_MAP;
}

static double or_one(double number) {
    return number > 0 ? number : 1;
}

static bool check(fw_coordinates coordinates, fw_error *error) {
    if ((unsigned)coordinates.kind > FW_COORDINATES_DEGREES) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "there are no such coordinates; give one of the kinds");
    }
    if (!is_on_map(coordinates)) {
        return true;
    }
    const fw_map_place *place = coordinates.map ? fw_heightmap_place(coordinates.map) : NULL;
    if (!place || !place->known) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "the heightmap does not say where on a map it lies; give a GeoTIFF, an "
                       ".asc or an .hgt, or put a world file beside it");
    }
    return place->x[0] * place->y[1] < place->x[1] * place->y[0] ||
           fw_fail(error, FW_ERROR_INPUT,
                   "the heightmap is a mirror image of its map; turn it north up with gdalwarp");
}

double fw_coordinates_turn(fw_coordinates coordinates) {
    if (!is_on_map(coordinates)) {
        return 0;
    }
    const fw_map_place *place = fw_heightmap_place(coordinates.map);
    return atan2(place->y[0], place->x[0]);
}

/** A map that is in angles keeps its own datum, so it is only scaled. */
static bool project(double (*positions)[3], size_t count, const fw_map_place *place, bool to_map,
                    fw_error *error) {
    if (place->degrees_per_unit > 0) {
        for (size_t i = 0; i < 2 * count; i++) {
            positions[i / 2][i % 2] *=
                to_map ? 1 / place->degrees_per_unit : place->degrees_per_unit;
        }
        return true;
    }
    double(*flat)[2] = fw_alloc(count, sizeof *flat, error);
    for (size_t i = 0; flat && i < 2 * count; i++) {
        flat[i / 2][i % 2] = positions[i / 2][i % 2];
    }
    bool done = flat && (to_map ? fw_projection_to_map(place, 0, flat, count, error)
                                : fw_projection_to_degrees(place, flat, count, error));
    for (size_t i = 0; done && i < 2 * count; i++) {
        positions[i / 2][i % 2] = flat[i / 2][i % 2];
    }
    free(flat);
    return done;
}

/** The same meridian, within half a turn of the map's middle: some maps run from 0 to 360. */
static double nearest_longitude(const fw_heightmap *map, double longitude) {
    const fw_map_place *place = fw_heightmap_place(map);
    double middle[2] = {(map->columns - 1) / 2.0, (map->rows - 1) / 2.0};
    double turn = 360 / place->degrees_per_unit;
    fw_map_from_sample(place, middle);
    return longitude - turn * round((longitude - middle[0]) / turn);
}

bool fw_positions_to_scene(double (*positions)[3], size_t count, fw_coordinates from,
                           fw_error *error) {
    if (!check(from, error)) {
        return false;
    }
    const fw_map_place *place = is_on_map(from) ? fw_heightmap_place(from.map) : NULL;
    if (place && from.kind == FW_COORDINATES_DEGREES &&
        !project(positions, count, place, true, error)) {
        return false;
    }
    for (size_t i = 0; from.kind != FW_COORDINATES_SCENE && i < count; i++) {
        double *at = positions[i];
        double up = at[2];
        at[2] = 0 - at[1];
        if (place) {
            at[0] = place->degrees_per_unit > 0 ? nearest_longitude(from.map, at[0]) : at[0];
            fw_map_to_sample(place, at);
            at[0] = at[0] * from.map->cell_x + 0.0;
            at[2] = at[1] * from.map->cell_z + 0.0;
            up *= or_one(place->metres_per_height);
        }
        at[1] = up;
    }
    return true;
}

bool fw_positions_from_scene(double (*positions)[3], size_t count, fw_coordinates to,
                             fw_error *error) {
    if (!check(to, error)) {
        return false;
    }
    const fw_map_place *place = is_on_map(to) ? fw_heightmap_place(to.map) : NULL;
    for (size_t i = 0; to.kind != FW_COORDINATES_SCENE && i < count; i++) {
        double *at = positions[i];
        double up = at[1];
        at[1] = 0 - at[2];
        if (place) {
            at[0] /= to.map->cell_x;
            at[1] = at[2] / to.map->cell_z;
            fw_map_from_sample(place, at);
            up /= or_one(place->metres_per_height);
        }
        at[2] = up;
    }
    return !place || to.kind != FW_COORDINATES_DEGREES ||
           project(positions, count, place, false, error);
}

static bool find_pair(const fw_table *table, const char *east, const char *north,
                      size_t columns[2]) {
    columns[0] = fw_role_find_word(table, east);
    columns[1] = fw_role_find_word(table, north);
    return columns[0] != FW_NO_COLUMN && columns[1] != FW_NO_COLUMN;
}

fw_coordinates_kind fw_table_coordinates(const fw_table *table) {
    size_t columns[2];
    if (!fw_table_find_role(table, FW_ROLE_X, columns, NULL) || columns[0] != FW_NO_COLUMN) {
        return FW_COORDINATES_SCENE;
    }
    return find_pair(table, FW_EASTINGS, FW_NORTHINGS, columns)     ? FW_COORDINATES_MAP
           : find_pair(table, FW_LONGITUDES, FW_LATITUDES, columns) ? FW_COORDINATES_DEGREES
                                                                    : FW_COORDINATES_SCENE;
}

bool fw_coordinates_find_columns(const fw_table *table, fw_coordinates coordinates,
                                 size_t columns[3], fw_error *error) {
    if (!check(coordinates, error)) {
        return false;
    }
    bool angles =
        coordinates.kind == FW_COORDINATES_DEGREES ||
        (is_on_map(coordinates) && fw_heightmap_place(coordinates.map)->degrees_per_unit > 0);
    bool named = angles ? find_pair(table, FW_LONGITUDES, FW_LATITUDES, columns)
                        : find_pair(table, FW_EASTINGS, FW_NORTHINGS, columns);
    for (unsigned axis = named ? 2 : 0; axis < 3; axis++) {
        if (!fw_table_find_role(table, FW_ROLE_X + axis, &columns[axis], error)) {
            return false;
        }
    }
    columns[2] = columns[2] != FW_NO_COLUMN ? columns[2] : fw_role_find_word(table, FW_ELEVATIONS);
    return (columns[0] != FW_NO_COLUMN && columns[1] != FW_NO_COLUMN) ||
           fw_fail(error, FW_ERROR_INPUT, "%s: it has no columns x and y, nor %s; name two so",
                   fw_table_source(table),
                   angles ? "lon and lat, and the coordinates are degrees"
                          : "easting and northing");
}

/** The rows of up to three columns, which the arena owns. A missing column gives zeros. */
static void *gather(const fw_table *table, const size_t columns[3], fw_arena *arena,
                    fw_error *error) {
    size_t rows = fw_table_rows(table);
    double(*positions)[3] = fw_arena_alloc(arena, rows, sizeof *positions, error);
    for (int axis = 0; positions && rows > 0 && axis < 3; axis++) {
        if (columns[axis] == FW_NO_COLUMN) {
            continue;
        }
        const double *values = fw_table_numbers(table, columns[axis], error);
        if (!values) {
            return NULL;
        }
        for (size_t row = 0; row < rows; row++) {
            positions[row][axis] = values[row];
        }
    }
    return positions;
}

/** `table` has the rows that `positions` came from. */
static bool set_positions(fw_table *table, double (*positions)[3], fw_error *error) {
    double *parts[4];
    if (!fw_table_set_new(table, "position", FW_KIND_VECTOR3, parts, error)) {
        return false;
    }
    for (size_t row = 0; row < fw_table_rows(table); row++) {
        if (!isfinite(positions[row][0] + positions[row][1] + positions[row][2])) {
            fw_error_set(error, FW_ERROR_INPUT,
                         "the map's projection does not reach this point; check that its "
                         "longitude comes before its latitude");
            fw_table_prefix_row(table, row, error);
            return false;
        }
        for (int axis = 0; axis < 3; axis++) {
            parts[axis][row] = positions[row][axis];
        }
    }
    return true;
}

/** A copy, which the arena owns, with x, y and z in place of those columns. */
static fw_table *rename_positions(const fw_table *table, const size_t columns[3], fw_arena *arena,
                                  fw_error *error) {
    fw_table *renamed = fw_table_in(arena, fw_table_copy(table, error), error);
    fw_attribute_info other;
    bool has_other = fw_table_locate(table, "position", &other);
    size_t first = 0;
    for (size_t column = renamed ? fw_table_columns(table) : 0; column-- > 0;) {
        bool goes = false;
        for (int axis = 0; axis < 3; axis++) {
            goes |= columns[axis] == column || (has_other && axis < fw_kind_parts(other.kind) &&
                                                other.columns[axis] == column);
        }
        if (goes) {
            fw_table_remove(renamed, column);
            first = column;
        }
    }
    for (int axis = 0; renamed && axis < 3; axis++) {
        if (!fw_table_insert(renamed, first++, fw_role_name(FW_ROLE_X + (unsigned)axis),
                             fw_table_cells(table, columns[0]), NULL, error)) {
            return NULL;
        }
    }
    return renamed;
}

fw_table *fw_table_to_scene(const fw_table *table, fw_coordinates from, fw_error *error) {
    if (from.kind == FW_COORDINATES_SCENE || fw_table_columns(table) == 0) {
        return fw_table_copy(table, error);
    }
    size_t columns[3];
    fw_arena arena = {0};
    double(*positions)[3] = fw_coordinates_find_columns(table, from, columns, error)
                                ? gather(table, columns, &arena, error)
                                : NULL;
    fw_table *renamed =
        positions && fw_positions_to_scene(positions, fw_table_rows(table), from, error)
            ? rename_positions(table, columns, &arena, error)
            : NULL;
    fw_table *moved = renamed && fw_table_turn_about_z(renamed, -fw_coordinates_turn(from), error)
                          ? fw_table_to_space(renamed, &from_z_up, error)
                          : NULL;
    if (moved && !set_positions(moved, positions, error)) {
        fw_table_destroy(moved);
        moved = NULL;
    }
    fw_arena_clear(&arena);
    return moved;
}

/** With `in_metres`, the map's units are undone, but not its origin. */
static fw_table *from_scene(const fw_table *table, fw_coordinates to, bool in_metres,
                            fw_error *error) {
    fw_table *moved = check(to, error) ? fw_table_to_target(table, FW_TARGET_BLENDER, error) : NULL;
    fw_attribute_info stored;
    if (!moved || !is_on_map(to) || !fw_table_locate(table, "position", &stored) ||
        stored.kind != FW_KIND_VECTOR3) {
        return moved;
    }
    const fw_map_place *place = fw_heightmap_place(to.map);
    size_t rows = fw_table_rows(table);
    fw_arena arena = {0};
    double(*positions)[3] = gather(table, stored.columns, &arena, error);
    bool done = positions && fw_positions_from_scene(positions, rows, to, error);
    for (size_t i = 0; done && in_metres && i < 3 * rows; i++) {
        positions[i / 3][i % 3] *=
            or_one(i % 3 < 2 ? place->metres_per_unit : place->metres_per_height);
    }
    done = done && set_positions(moved, positions, error) &&
           fw_table_turn_about_z(moved, fw_coordinates_turn(to), error);
    fw_arena_clear(&arena);
    fw_table_destroy(done ? NULL : moved);
    return done ? moved : NULL;
}

fw_table *fw_table_from_scene(const fw_table *table, fw_coordinates to, fw_error *error) {
    return to.kind == FW_COORDINATES_SCENE ? fw_table_copy(table, error)
                                           : from_scene(table, to, false, error);
}

fw_table *fw_table_to_map_origin(const fw_table *table, fw_coordinates to, fw_error *error) {
    if (!check(to, error)) {
        return NULL;
    }
    if (to.kind != FW_COORDINATES_MAP || fw_heightmap_place(to.map)->degrees_per_unit > 0) {
        fw_error_set(error, FW_ERROR_USAGE, "%s",
                     to.kind == FW_COORDINATES_Z_UP
                         ? "glTF and USD say which way is up themselves; leave out --coordinates"
                         : "glTF and USD cannot hold degrees; write CSV, JSON or PLY");
        return NULL;
    }
    fw_table *on_map = from_scene(table, to, true, error);
    fw_table *upright = on_map ? fw_table_to_space(on_map, &from_z_up, error) : NULL;
    fw_table_destroy(on_map);
    return upright;
}
