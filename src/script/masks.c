#include "script/masks.h"

#include "script/budget.h"
#include "script/call_site.h"
#include "script/failure.h"
#include "script/functions.h"
#include "script/tables.h"

#include <math.h>

#define TERRAIN "a terrain"
#define BYTES_PER_MASK 1500
#define INSTRUCTIONS_PER_POINT 500

typedef struct lua_mask {
    fw_mask *mask;
    double bytes;
} lua_mask;

fw_mask *fw_test_mask(lua_State *lua, int index) {
    const lua_mask *held = luaL_testudata(lua, index, FW_LUA_MASK);
    return held ? held->mask : NULL;
}

fw_mask **fw_push_mask(lua_State *lua) {
    lua_mask *held = fw_push_object(lua, FW_LUA_MASK, sizeof *held);
    fw_budget_hold(lua, &held->bytes, BYTES_PER_MASK);
    return &held->mask;
}

static int collect_mask(lua_State *lua) {
    lua_mask *self = lua_touserdata(lua, 1);
    fw_mask_destroy(self->mask);
    self->mask = NULL;
    fw_budget_release(lua, &self->bytes);
    return 0;
}

static int collect_terrain(lua_State *lua) {
    fw_terrain **self = lua_touserdata(lua, 1);
    fw_terrain_destroy(*self);
    *self = NULL;
    return 0;
}

fw_terrain *fw_test_terrain(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    const fw_lua_field *land = luaL_testudata(lua, index, FW_LUA_FIELD);
    if (!land) {
        return fw_test_mask(lua, index) ? fw_mask_terrain(fw_test_mask(lua, index)) : NULL;
    }
    int top = lua_gettop(lua);
    fw_push_weak_table(lua, "terrains of fields", "k");
    lua_pushvalue(lua, index);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        fw_terrain **made = fw_push_object(lua, TERRAIN, sizeof(fw_terrain *));
        *made = fw_terrain_of_field(land->field, NULL);
        lua_pushvalue(lua, index);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, top + 1);
    }
    fw_terrain *terrain = *(fw_terrain **)lua_touserdata(lua, -1);
    lua_settop(lua, top);
    return terrain;
}

fw_mask_work fw_script_mask_work(fw_script *script) {
    return (fw_mask_work){fw_script_gpu_source(script), .stats = script->given.stats};
}

static fw_mask *check_self(lua_State *lua) {
    return ((const lua_mask *)fw_check_self(lua, FW_LUA_MASK))->mask;
}

static bool read_at(lua_State *lua, fw_mask *mask, const fw_mask_points *points, float *values,
                    fw_error *error) {
    const fw_mask_work work = fw_script_mask_work(fw_script_of(lua));
    double began = fw_budget_begin_reading();
    fw_mask_reader *reader = fw_mask_reader_create(mask, &work, error);
    fw_budget_end_reading(lua, began);
    bool read = reader && fw_mask_reader_read(reader, points, values, error);
    fw_mask_reader_destroy(reader);
    return read;
}

static int value_at(lua_State *lua) {
    fw_mask *mask = check_self(lua);
    double point[3] = {lua_tonumber(lua, 2), 0, lua_tonumber(lua, 3)};
    bool given = (lua_type(lua, 2) == LUA_TNUMBER && lua_type(lua, 3) == LUA_TNUMBER) ||
                 (lua_rawlen(lua, 2) != 2 && fw_read_vector(lua, 2, point));
    if (!given || !isfinite(point[0] + point[2])) {
        fw_script_raise(lua, "at: it has no place; give x and z, or {x, y, z}");
    }
    fw_budget_spend(lua, INSTRUCTIONS_PER_POINT);
    fw_error error;
    float value = 0;
    if (!read_at(lua, mask, &(fw_mask_points){point, point + 2, .count = 1}, &value, &error)) {
        fw_script_raise_in_call(lua, "at", NULL, &error);
    }
    lua_pushnumber(lua, value);
    return 1;
}

static int quantile(lua_State *lua) {
    fw_mask *mask = check_self(lua);
    if (lua_type(lua, 2) != LUA_TNUMBER) {
        fw_script_raise(lua, "quantile: it has no share; give a number from 0 to 1");
    }
    const fw_mask_work work = fw_script_mask_work(fw_script_of(lua));
    fw_error error;
    double value = 0;
    double began = fw_budget_begin_reading();
    bool found = fw_mask_quantile(mask, lua_tonumber(lua, 2), &work, &value, &error);
    fw_budget_end_reading(lua, began);
    if (!found) {
        fw_script_raise_in_call(lua, "quantile", NULL, &error);
    }
    fw_budget_spend(lua, INSTRUCTIONS_PER_POINT);
    lua_pushnumber(lua, value);
    return 1;
}

static fw_heightmap *compute(lua_State *lua, fw_mask *mask, fw_error *error) {
    const fw_mask_work work = fw_script_mask_work(fw_script_of(lua));
    double began = fw_budget_begin_reading();
    fw_heightmap *values = fw_mask_compute(mask, 0, &work, error);
    fw_budget_end_reading(lua, began);
    return values;
}

static int range(lua_State *lua) {
    fw_error error;
    fw_heightmap *values = compute(lua, check_self(lua), &error);
    if (!values) {
        fw_script_raise_in_call(lua, "range", NULL, &error);
    }
    float ends[2];
    bool known = fw_heightmap_range(values, &ends[0], &ends[1]);
    fw_heightmap_destroy(values);
    fw_budget_spend(lua, INSTRUCTIONS_PER_POINT);
    lua_pushnumber(lua, known ? ends[0] : NAN);
    lua_pushnumber(lua, known ? ends[1] : NAN);
    return 2;
}

static int grid(lua_State *lua) {
    const fw_heightmap *map = fw_terrain_heights(fw_mask_terrain(check_self(lua)));
    lua_pushinteger(lua, map->columns);
    lua_pushinteger(lua, map->rows);
    lua_pushnumber(lua, map->cell_x);
    lua_pushnumber(lua, map->cell_z);
    return 4;
}

static int make_heightmap(lua_State *lua) {
    fw_mask *mask = check_self(lua);
    fw_script *script = fw_script_of(lua);
    fw_lua_field *made = fw_push_object(lua, FW_LUA_FIELD, sizeof *made);
    fw_error error;
    fw_heightmap *values = compute(lua, mask, &error);
    const fw_arg args[] = {{"map", {FW_TYPE_HEIGHTMAP, .heightmap = values}}, {0}};
    made->field = values ? fw_field_create("heightmap", args, &script->notes, &error) : NULL;
    double samples = values ? (double)values->columns * values->rows : 0;
    fw_heightmap_destroy(values);
    if (!made->field) {
        fw_script_raise_in_call(lua, "heightmap", NULL, &error);
    }
    fw_budget_hold(lua, &made->bytes, samples * sizeof(float));
    return 1;
}

static int negate(lua_State *lua) {
    lua_pushnumber(lua, -1);
    lua_arith(lua, LUA_OPMUL);
    return 1;
}

typedef struct sampling {
    lua_State *lua;
    fw_mask *mask;
    const char *name;
} sampling;

static bool add_column(void *user, const fw_table *table, size_t index, fw_table **results,
                       fw_error *error) {
    (void)index;
    const sampling *call = user;
    size_t rows = fw_table_rows(table);
    const double *position[3] = {0};
    if (rows > 0 && !fw_table_vectors(table, FW_ROLE_X, position, error)) {
        return false;
    }
    fw_arena arena = {0};
    float *values = fw_arena_alloc(&arena, rows, sizeof *values, error);
    const fw_mask_points points = {position[0], position[2], .count = rows};
    *results = values && read_at(call->lua, call->mask, &points, values, error)
                   ? fw_table_copy(table, error)
                   : NULL;
    double *column =
        *results ? fw_table_set_numbers(*results, call->name, FW_COLUMN_FLOAT32, error) : NULL;
    for (size_t i = 0; column && i < rows; i++) {
        column[i] = values[i];
    }
    fw_arena_clear(&arena);
    return column != NULL;
}

static int sample_mask(lua_State *lua) {
    fw_tables tables = fw_check_tables(lua, 1, "sample_mask", NULL);
    sampling call = {lua, fw_test_mask(lua, 3),
                     lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : NULL};
    if (!call.mask || !call.name) {
        fw_script_raise(lua, "sample_mask: it takes a column's name and a mask; write "
                             "t:sample_mask(\"slope\", land:mask(\"slope\"))");
    }
    return fw_map_tables(lua, "sample_mask", tables, 1, add_column, &call);
}

static void set_change(lua_State *lua, const char *key, const char *name) {
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, fw_call_mask_change, 1);
    lua_setfield(lua, -2, key);
}

void fw_define_masks(lua_State *lua) {
    static const char *const operators[][2] = {{"__add", "add"},
                                               {"__sub", "subtract"},
                                               {"__mul", "multiply"},
                                               {"__div", "divide"},
                                               {"__pow", "power"}};
    fw_define_object(lua, TERRAIN, (const luaL_Reg[]){{"__gc", collect_terrain}, {0}},
                     (const luaL_Reg[]){{0}}, NULL);
    fw_define_object(lua, FW_LUA_MASK,
                     (const luaL_Reg[]){{"__gc", collect_mask}, {"__unm", negate}, {0}},
                     (const luaL_Reg[]){{"at", value_at},
                                        {"range", range},
                                        {"grid", grid},
                                        {"quantile", quantile},
                                        {"heightmap", make_heightmap},
                                        {0}},
                     NULL);
    for (size_t i = 0; fw_mask_at(i); i++) {
        if (fw_mask_at(i)->inputs > 0) {
            set_change(lua, fw_mask_at(i)->name, fw_mask_at(i)->name);
        }
    }
    luaL_getmetatable(lua, FW_LUA_MASK);
    for (size_t i = 0; i < FW_COUNT_OF(operators); i++) {
        set_change(lua, operators[i][0], operators[i][1]);
    }
    lua_pop(lua, 3);
}

const fw_script_function fw_mask_functions[] = {
    {{"mask", "land: Field, name: string, options?: any, more?: any", "Mask",
      "A mask of a heightmap, such as \"slope\". It is also a method: `land:mask(\"slope\")`."},
     fw_call_mask_source},
    {{"Points:sample_mask", "name: string, mask: Mask", "Points",
      "Adds a column that holds a mask's value at each point's x and z."},
     sample_mask},
    {{0}, NULL},
};
