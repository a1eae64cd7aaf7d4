#include "script/maps.h"

#include "base/error.h"
#include "field/heightmap.h"
#include "field/node.h"
#include "script/space.h"

static fw_heightmap *placed_heights(const fw_field *field) {
    while (field->node->role == FW_NODE_PAINT) {
        field = field->children[0];
    }
    fw_heightmap *map = fw_field_heights(field);
    return map && fw_heightmap_place(map)->known ? map : NULL;
}

static bool lie_alike(const fw_heightmap *first, const fw_heightmap *second) {
    const fw_map_place *a = fw_heightmap_place(first);
    const fw_map_place *b = fw_heightmap_place(second);
    bool same = first->cell_x == second->cell_x && first->cell_z == second->cell_z;
    for (int i = 0; i < 3; i++) {
        same = same && a->x[i] == b->x[i] && a->y[i] == b->y[i];
    }
    return same;
}

void fw_script_watch_maps(fw_script *script, const fw_field *made) {
    fw_heightmap *map = placed_heights(made);
    if (map && !script->map) {
        script->map = fw_heightmap_retain(map);
    } else if (map && !lie_alike(map, script->map)) {
        script->map_fault = "it reads heightmaps that lie in different places";
    } else if (made->node->role == FW_NODE_AFFINE && placed_heights(made->children[0])) {
        script->map_fault = "it moves or scales its heightmap";
    }
}

const fw_heightmap *fw_script_map(const fw_script *script, fw_error *error) {
    if (!script->map || script->map_fault) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%s; name with --map the one whose north-west sample is at x = z = 0",
                     script->map ? script->map_fault : "it reads no heightmap that lies on a map");
        return NULL;
    }
    return script->map;
}

typedef struct conversion {
    fw_coordinates coordinates;
    bool to_scene, degrees_given;
} conversion;

static bool convert_table(void *user, const fw_table *table, size_t index, fw_table **results,
                          fw_error *error) {
    (void)index;
    const conversion *work = user;
    fw_coordinates coordinates = work->coordinates;
    if (work->to_scene && !work->degrees_given &&
        fw_table_coordinates(table) == FW_COORDINATES_DEGREES) {
        coordinates.kind = FW_COORDINATES_DEGREES;
    }
    results[0] = work->to_scene ? fw_table_to_scene(table, coordinates, error)
                                : fw_table_from_scene(table, coordinates, error);
    return results[0] != NULL;
}

static int convert(lua_State *lua, const char *function, bool to_scene) {
    static const fw_param params[] = {{"degrees", .type = FW_TYPE_BOOLEAN}, {0}};
    fw_tables points = fw_check_tables(lua, 1, function, NULL);
    fw_options options;
    fw_options_read(&options, lua, function, 3, params, 0);
    const fw_value *degrees = &options.values[0];
    conversion work = {{degrees->number != 0 ? FW_COORDINATES_DEGREES : FW_COORDINATES_MAP,
                        placed_heights(fw_option_field(&options, 2, "its first argument"))},
                       to_scene,
                       degrees->type != FW_TYPE_NONE};
    if (!work.coordinates.map) {
        fw_reader_refuse(&options.reader, NULL,
                         "that field does not lie on a map; give the heightmap{} of a GeoTIFF, an "
                         ".asc or an .hgt, as it was read");
    }
    return fw_map_tables(lua, function, points, 1, convert_table, &work);
}

static int from_map(lua_State *lua) {
    return convert(lua, "from_map", true);
}

static int to_map(lua_State *lua) {
    return convert(lua, "to_map", false);
}

const fw_script_function fw_map_functions[] = {
    {{"Points:from_map", "land: Field, options?: table", "Points",
      "Brings points into the scene from a heightmap's map, where x is east, y north and z up. "
      "With `degrees`, they are longitudes and latitudes."},
     from_map},
    {{"Points:to_map", "land: Field, options?: table", "Points", "The reverse of `from_map`."},
     to_map},
    {{0}, NULL},
};
