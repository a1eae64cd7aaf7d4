/** The methods of points that query a field. */
#include "script/space.h"

typedef struct querying {
    fw_gpu *gpu;
    const fw_field *field;
    fw_query_params how;
    bool align;
    const fw_value *direction;
} querying;

static fw_table *aim(const fw_table *table, const double direction[3], fw_error *error) {
    static const char *const names[] = {"dx", "dy", "dz"};
    fw_table *aimed = fw_table_copy(table, error);
    for (int axis = 0; aimed && axis < 3; axis++) {
        fw_attribute *part = fw_attribute_constant(FW_KIND_FLOAT, &direction[axis], error);
        if (!part || !fw_table_set(aimed, names[axis], part, error)) {
            fw_table_destroy(aimed);
            aimed = NULL;
        }
        fw_attribute_destroy(part);
    }
    return aimed;
}

static bool run_query(void *user, const fw_table *table, size_t index, fw_table **results,
                      fw_error *error) {
    (void)index;
    const querying *work = user;
    fw_table *aimed = work->direction->type ? aim(table, work->direction->vector, error)
                                            : fw_table_copy(table, error);
    results[0] =
        aimed ? fw_points_query(work->gpu, work->field, aimed, &work->how, work->align, error)
              : NULL;
    fw_table_destroy(aimed);
    return results[0] != NULL;
}

static int query(lua_State *lua, const char *function, fw_query_op op, bool needs_clearance) {
    enum {
        EXACT,
        CLEARANCE,
        ALIGN,
        DIRECTION
    };
    fw_param params[] = {
        {"exact", .type = FW_TYPE_BOOLEAN},
        FW_LENGTH_OPTION("clearance"),
        {"align", .type = FW_TYPE_BOOLEAN},
        {op == FW_QUERY_RAY ? "direction" : NULL, FW_TYPE_VECTOR, .min = -1e12, .max = 1e12},
        {0}};
    fw_tables points = fw_check_tables(lua, 1, function, NULL);
    double radius = needs_clearance ? luaL_checknumber(lua, 3) : 0;
    fw_options options;
    fw_options_read(&options, lua, function, needs_clearance ? 4 : 3, params, 0);
    const fw_value *values = options.values;
    fw_script *script = fw_script_of(lua);
    querying work = {.field = fw_option_field(&options, 2, "its first argument"),
                     .how = {.op = op,
                             .exact = values[EXACT].number != 0,
                             .test_clearance = needs_clearance || values[CLEARANCE].type,
                             .clearance = needs_clearance ? radius : values[CLEARANCE].number,
                             .stats = script->given.stats,
                             .notes = script->notes},
                     .align = values[ALIGN].number != 0,
                     .direction = &values[DIRECTION]};
    work.gpu = fw_tables_have_rows(points) ? fw_script_gpu(lua) : NULL;
    return fw_map_rows(lua, function, points, 1, run_query, &work);
}

static int measure(lua_State *lua) {
    return query(lua, "distance", FW_QUERY_DISTANCE, false);
}

static int project(lua_State *lua) {
    return query(lua, "project", FW_QUERY_PROJECT, false);
}

static int drop(lua_State *lua) {
    return query(lua, "drop", FW_QUERY_DROP, false);
}

static int cast(lua_State *lua) {
    return query(lua, "ray", FW_QUERY_RAY, false);
}

static int test_clearance(lua_State *lua) {
    return query(lua, "clearance", FW_QUERY_DISTANCE, true);
}

const fw_script_function fw_query_functions[] = {
    {{"Points:distance", "field: Field, options?: table", "Points",
      "Adds each point's `distance` from a field, and its `normal`. Options: `exact`, `clearance` "
      "and `align`."},
     measure},
    {{"Points:project", "field: Field, options?: table", "Points",
      "The same, and moves each point to the nearest surface. Adds `hit`."},
     project},
    {{"Points:drop", "field: Field, options?: table", "Points",
      "Moves each point straight down onto a field, or up from inside it. Adds `hit`."},
     drop},
    {{"Points:ray", "field: Field, options?: table", "Points",
      "Moves each point along `direction`, or its `dx`, `dy` and `dz`, onto a field. Adds `hit`."},
     cast},
    {{"Points:clearance", "field: Field, radius: number, options?: table", "Points",
      "Adds `fits`: whether a ball round the point is wholly outside a field."},
     test_clearance},
    {{0}, NULL},
};
