/** The calls that make masks, read by their declarations. */
#include "script/masks.h"

#include "fieldwork/spline.h"
#include "points/attribute.h"
#include "script/budget.h"
#include "script/call_site.h"
#include "script/keys.h"
#include "script/space.h"
#include "script/tables.h"

#include <math.h>
#include <string.h>

#define INSTRUCTIONS_PER_MASK 500
/** How far a smooth line's straight pieces may stray, in cells. */
#define SPLINE_TOLERANCE 0.01

typedef struct mask_call {
    fw_reader reader;
    const fw_mask_info *info;
    fw_terrain *terrain;
    fw_value values[FW_MAX_PARAMS];
    fw_field *field; /**< Of a footprint. */
} mask_call;

static const fw_param *param_of_type(const mask_call *call, fw_type type) {
    for (const fw_param *param = call->info->params; param->name; param++) {
        if (param->type == type) {
            return param;
        }
    }
    return NULL;
}

/** Pushes a table of x and z. `ground` has them in turn. */
static void push_ground(const mask_call *call, const double *ground, size_t count) {
    fw_error error;
    fw_table *table = fw_table_create(count, &error);
    double *x = table ? fw_table_set_numbers(table, "x", FW_COLUMN_FLOAT64, &error) : NULL;
    double *z = x ? fw_table_set_numbers(table, "z", FW_COLUMN_FLOAT64, &error) : NULL;
    for (size_t i = 0; z && i < count; i++) {
        x[i] = ground[2 * i];
        z[i] = ground[2 * i + 1];
    }
    if (!z) {
        fw_table_destroy(table);
    }
    fw_push_table(call->reader.lua, z ? table : NULL, call->reader.function, &error);
}

/** Two numbers are x and z. */
static void push_listed_points(mask_call *call, int index) {
    lua_State *lua = call->reader.lua;
    size_t count = (size_t)fw_last_index(lua, index);
    double *ground = fw_reader_alloc(&call->reader, 2 * count, sizeof *ground);
    for (size_t i = 0; i < count; i++) {
        double point[3];
        bool is_pair =
            lua_rawgeti(lua, index, (lua_Integer)i + 1) == LUA_TTABLE && lua_rawlen(lua, -1) == 2;
        if (!fw_read_vector(lua, lua_gettop(lua), point) ||
            !isfinite(point[0] + point[1] + point[2])) {
            fw_reader_refuse(&call->reader, "points",
                             "point %zu is no {x, z} or {x, y, z}; give one", i + 1);
        }
        ground[2 * i] = point[0];
        ground[2 * i + 1] = point[is_pair ? 1 : 2];
        lua_pop(lua, 1);
    }
    push_ground(call, ground, count);
}

static void push_spline_points(const mask_call *call, const fw_spline *spline) {
    fw_error error;
    double tolerance = SPLINE_TOLERANCE * fw_terrain_heights(call->terrain)->cell_x;
    fw_push_table(call->reader.lua, fw_table_of_spline(spline, tolerance, &error),
                  call->reader.function, &error);
}

/** A group's tables are numbered, so that each is a line or an area of its own. */
static void push_merged_points(mask_call *call, int index, const fw_param *param) {
    lua_State *lua = call->reader.lua;
    lua_pushvalue(lua, index);
    fw_tables tables = fw_check_tables(lua, lua_gettop(lua), call->reader.function, param->name);
    fw_expect_merged_cells(lua, tables);
    fw_error error;
    fw_table *merged =
        fw_table_merge_numbered(tables.at, tables.count, tables.count > 1 ? "part" : NULL, &error);
    fw_push_table(lua, merged, call->reader.function, &error);
    lua_replace(lua, -2);
}

static bool is_list_of_points(lua_State *lua, int index) {
    double point[3];
    bool listed = false;
    if (lua_istable(lua, index)) {
        lua_rawgeti(lua, index, 1);
        listed = fw_read_vector(lua, lua_gettop(lua), point);
        lua_pop(lua, 1);
    }
    return listed;
}

/** Reads a list of points, a spline, a table, a group or, for a footprint, a field. */
static fw_value read_points(mask_call *call, int index, const fw_param *param) {
    lua_State *lua = call->reader.lua;
    const fw_lua_field *field = luaL_testudata(lua, index, FW_LUA_FIELD);
    if (field && strcmp(call->info->name, "footprint") == 0) {
        call->field = field->field;
        return (fw_value){0};
    }
    const fw_spline *spline = fw_test_spline(lua, index);
    if (spline) {
        push_spline_points(call, spline);
    } else if (is_list_of_points(lua, index)) {
        push_listed_points(call, index);
    } else {
        push_merged_points(call, index, param);
    }
    fw_value value = fw_read_value(&call->reader, -1, param);
    lua_pop(lua, 1);
    return value;
}

static void read_param(mask_call *call, int index, const fw_param *param) {
    call->values[param - call->info->params] = param->type == FW_TYPE_TABLE
                                                   ? read_points(call, index, param)
                                                   : fw_read_value(&call->reader, index, param);
}

/** A value with no name goes to the first free parameter that suits it. */
static void read_unnamed(mask_call *call, int index) {
    lua_State *lua = call->reader.lua;
    int given = lua_type(lua, index);
    for (const fw_param *param = call->info->params; param->name; param++) {
        fw_type type = param->type;
        bool suits = given == LUA_TNUMBER ? type == FW_TYPE_NUMBER
                     : given == LUA_TSTRING
                         ? type == FW_TYPE_PATH || type == FW_TYPE_TEXT || type == FW_TYPE_CHOICE
                         : type == FW_TYPE_TABLE || type == FW_TYPE_LIST;
        if (suits && !call->values[param - call->info->params].type) {
            read_param(call, index, param);
            return;
        }
    }
    fw_reader_refuse(&call->reader, NULL,
                     "it has no use for %s; `fieldwork help %s` lists what it takes",
                     fw_script_describe(lua, index), call->info->name);
}

static void read_table(mask_call *call, int index) {
    lua_State *lua = call->reader.lua;
    size_t named = fw_push_sorted_keys(lua, index, true);
    for (size_t i = 0; i < named; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        const fw_param *param = fw_reader_find(&call->reader, -1, call->info->params);
        lua_rawget(lua, index);
        read_param(call, lua_gettop(lua), param);
        lua_pop(lua, 1);
    }
    bool whole = is_list_of_points(lua, index) &&
                 (param_of_type(call, FW_TYPE_TABLE) || param_of_type(call, FW_TYPE_LIST));
    lua_newtable(lua);
    lua_Integer count = fw_last_index(lua, index);
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_rawgeti(lua, index, i) == LUA_TNIL) {
            fw_reader_refuse(&call->reader, NULL, "item %lld is nil; give it a value", i);
        }
        if (!whole) {
            read_unnamed(call, lua_gettop(lua));
        }
        lua_rawseti(lua, -2, i);
    }
    if (whole) {
        read_unnamed(call, lua_gettop(lua));
    }
    lua_pop(lua, 2);
}

/** Reads the arguments from `first` to `last`, and pushes the mask. */
static int finish(mask_call *call, int first, int last, fw_mask *const *inputs) {
    lua_State *lua = call->reader.lua;
    for (int i = first; i <= last; i++) {
        if (lua_istable(lua, i)) {
            read_table(call, i);
        } else if (!lua_isnil(lua, i)) {
            read_unnamed(call, i);
        }
    }
    fw_arg args[FW_MAX_PARAMS + 1] = {0};
    for (size_t i = 0; call->info->params[i].name; i++) {
        args[i] = (fw_arg){call->info->params[i].name, call->values[i]};
        if (call->field && args[i].value.type) {
            fw_reader_refuse(&call->reader, args[i].name,
                             "%s is for points; to widen a field, offset it", args[i].name);
        }
    }
    fw_budget_spend(lua, INSTRUCTIONS_PER_MASK);
    fw_error error;
    fw_mask **made = fw_push_mask(lua);
    double began = fw_budget_begin_reading();
    *made = call->field ? fw_mask_of_field(call->terrain, call->field, &error)
            : inputs    ? fw_mask_combine(call->info->name, inputs, args, &error)
                        : fw_mask_create(call->terrain, call->info->name, args,
                                         &fw_script_of(lua)->notes, &error);
    if (call->reader.names_file) {
        fw_budget_end_reading(lua, began);
    }
    if (!*made) {
        fw_script_raise_in_call(lua, call->reader.function, NULL, &error);
    }
    return 1;
}

int fw_call_mask_source(lua_State *lua) {
    int last = lua_gettop(lua);
    mask_call call = {fw_reader_start(lua, "mask"), .terrain = fw_test_terrain(lua, 1)};
    if (!call.terrain) {
        fw_reader_refuse(&call.reader, NULL,
                         "masks lie on a heightmap that has not been moved or combined; write "
                         "heightmap{ file = PATH }:mask(NAME)");
    }
    if (last < 2 || lua_type(lua, 2) != LUA_TSTRING) {
        fw_reader_refuse(&call.reader, NULL, "it has no name; write LAND:mask(\"slope\")");
    }
    fw_error error;
    call.info = fw_mask_find(lua_tostring(lua, 2), &error);
    if (!call.info) {
        fw_script_raise_in_call(lua, "mask", NULL, &error);
        return 0;
    }
    return finish(&call, 3, last, NULL);
}

static fw_mask *read_input(const mask_call *call, int index, int last) {
    lua_State *lua = call->reader.lua;
    if (index > last || (!fw_test_mask(lua, index) && lua_type(lua, index) != LUA_TNUMBER)) {
        fw_reader_refuse(&call->reader, NULL, "it is given %s; give a mask or a number",
                         index > last ? "too little" : fw_script_describe(lua, index));
    }
    if (fw_test_mask(lua, index)) {
        return fw_test_mask(lua, index);
    }
    fw_error error;
    const fw_arg args[] = {{"value", {FW_TYPE_NUMBER, .number = lua_tonumber(lua, index)}}, {0}};
    fw_mask **constant = fw_push_mask(lua);
    *constant = fw_mask_create(call->terrain, "constant", args, NULL, &error);
    if (!*constant) {
        fw_script_raise_in_call(lua, call->reader.function, NULL, &error);
    }
    return *constant;
}

int fw_call_mask_change(lua_State *lua) {
    int last = lua_gettop(lua);
    const fw_mask_info *info = fw_mask_find(lua_tostring(lua, lua_upvalueindex(1)), NULL);
    // An operator may have its number first.
    int self = lua_type(lua, 1) == LUA_TNUMBER && info->inputs == 2 && fw_test_mask(lua, 2) ? 2 : 1;
    if (!fw_test_mask(lua, self)) {
        fw_check_self(lua, FW_LUA_MASK);
    }
    mask_call call = {fw_reader_start(lua, info->name), info,
                      .terrain = fw_test_terrain(lua, self)};
    fw_mask *inputs[FW_MAX_MASK_INPUTS] = {0};
    for (size_t i = 0; i < info->inputs; i++) {
        inputs[i] = read_input(&call, (int)i + 1, last);
    }
    return finish(&call, (int)info->inputs + 1, last, inputs);
}
