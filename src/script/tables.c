#include "script/tables.h"

#include "points/attribute.h"
#include "script/budget.h"
#include "script/call_site.h"
#include "script/columns.h"
#include "script/keys.h"
#include "script/particles.h"

#include <string.h>

/** The share of its bytes that a column counts for, so that ten million points have room for 40. */
#define CELL_WEIGHT (FW_MAX_SCRIPT_BYTES / FW_MAX_SCRIPT_TABLE_BYTES)
#define BYTES_PER_COLUMN 64
#define BYTES_PER_TABLE 256
#define INSTRUCTIONS_PER_TABLE 20

/** Where the registry keeps the methods. */
#define POINTS_METHODS "Points:"
#define COLUMN_METHODS "Column:"

typedef struct lua_group {
    fw_group *group;
    double bytes;
} lua_group;

static fw_meter *meter_of(lua_State *lua) {
    return fw_script_of(lua)->meter;
}

/** Cells are shared, so they are counted all together rather than by the values that hold them. */
static double uncounted_bytes(lua_State *lua) {
    return CELL_WEIGHT * (double)fw_meter_bytes(meter_of(lua)) - fw_script_of(lua)->cell_bytes;
}

static void count_freed_cells(lua_State *lua) {
    double freed = -uncounted_bytes(lua);
    fw_script_of(lua)->cell_bytes -= freed;
    fw_budget_release(lua, &freed);
}

static void count_new_cells(lua_State *lua) {
    double bytes = uncounted_bytes(lua);
    if (bytes > 0) {
        fw_budget_hold(lua, &fw_script_of(lua)->cell_bytes, bytes);
    } else {
        count_freed_cells(lua);
    }
}

void fw_expect_cells(lua_State *lua, double cells) {
    double account = 0;
    double bytes = CELL_WEIGHT * sizeof(double) * cells;
    if (bytes > fw_script_of(lua)->budget.bytes) {
        fw_budget_hold(lua, &account, bytes);
        fw_budget_release(lua, &account);
    }
}

void fw_expect_merged_cells(lua_State *lua, fw_tables tables) {
    double rows = 0;
    double width = 0;
    for (size_t i = 0; i < tables.count; i++) {
        rows += (double)fw_table_rows(tables.at[i]);
        width = FW_MAX(width, (double)fw_table_columns(tables.at[i]));
    }
    fw_expect_cells(lua, tables.count > 1 && rows <= FW_MAX_TABLE_ROWS ? rows * width : 0);
}

/** Returns the bytes of the table itself. */
static double meter_table(lua_State *lua, const fw_table *table) {
    for (size_t i = 0; i < fw_table_columns(table); i++) {
        fw_cells_put_on_meter(fw_table_cells(table, i), meter_of(lua));
    }
    return CELL_WEIGHT * (BYTES_PER_TABLE + BYTES_PER_COLUMN * (double)fw_table_columns(table));
}

fw_group *fw_push_tables(lua_State *lua, size_t count) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    fw_budget_spend(lua, INSTRUCTIONS_PER_TABLE * (double)FW_MIN(count, FW_MAX_GROUP_TABLES));
    lua_group *held = fw_push_object(lua, FW_LUA_GROUP, sizeof *held);
    fw_error error;
    held->group = fw_group_create(count, &error);
    if (!held->group) {
        fw_script_raise(lua, "%s", error.message);
    }
    return held->group;
}

void fw_finish_tables(lua_State *lua, int index, bool grouped) {
    index = lua_absindex(lua, index);
    lua_group *held = lua_touserdata(lua, index);
    double bytes = 0;
    for (size_t i = 0; i < held->group->count; i++) {
        bytes += meter_table(lua, held->group->tables[i]);
    }
    double *account = &held->bytes;
    if (!grouped) {
        fw_lua_points *points = fw_push_object(lua, FW_LUA_POINTS, sizeof *points);
        points->table = held->group->tables[0];
        held->group->tables[0] = NULL;
        account = &points->bytes;
        lua_replace(lua, index);
    }
    count_new_cells(lua);
    fw_budget_hold(lua, account, bytes);
}

void fw_push_table(lua_State *lua, fw_table *table, const char *function, const fw_error *error) {
    if (!table) {
        fw_script_raise_in_call(lua, function, NULL, error);
    }
    // Pushing may fail, so the script holds the table until it has an owner.
    fw_script *script = fw_script_of(lua);
    fw_table_destroy(script->unowned);
    script->unowned = table;
    fw_push_tables(lua, 1)->tables[0] = table;
    script->unowned = NULL;
    fw_finish_tables(lua, -1, false);
}

static bool test_object(lua_State *lua, int index, fw_tables *tables) {
    fw_force_state(lua, index);
    const fw_lua_points *points = luaL_testudata(lua, index, FW_LUA_POINTS);
    const lua_group *held = points ? NULL : luaL_testudata(lua, index, FW_LUA_GROUP);
    if (points) {
        const void *one = &points->table;
        *tables = (fw_tables){one, 1, false, NULL};
    } else if (held) {
        const void *all = held->group->tables;
        *tables = (fw_tables){all, held->group->count, true, held->group->names};
    }
    return points || held;
}

bool fw_test_tables(lua_State *lua, int index, fw_tables *tables) {
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index)) {
        return test_object(lua, index, tables);
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    bool named = fw_push_sorted_keys(lua, index, true) > 0;
    lua_pop(lua, 1);
    lua_Integer items = fw_last_index(lua, index);
    size_t count = 0;
    fw_tables item = {0};
    for (lua_Integer i = 1; !named && i <= items; i++) {
        lua_rawgeti(lua, index, i);
        bool fits = test_object(lua, -1, &item);
        lua_pop(lua, 1);
        if (!fits) {
            return false;
        }
        count += item.count;
    }
    if (named) {
        return false;
    }
    fw_group *group = fw_push_tables(lua, count);
    count = 0;
    for (lua_Integer i = 1; i <= items; i++) {
        lua_rawgeti(lua, index, i);
        test_object(lua, -1, &item);
        for (size_t j = 0; j < item.count; j++) {
            fw_error error;
            if (!fw_group_put(group, count++, item.at[j], item.names ? item.names[j] : NULL,
                              &error)) {
                fw_script_raise(lua, "%s", error.message);
            }
        }
        lua_pop(lua, 1);
    }
    fw_finish_tables(lua, -1, true);
    lua_replace(lua, index);
    return test_object(lua, index, tables);
}

fw_tables fw_check_tables(lua_State *lua, int index, const char *function, const char *name) {
    fw_tables tables;
    if (name ? fw_test_tables(lua, index, &tables) : test_object(lua, index, &tables)) {
        return tables;
    }
    const char *given = lua_isnone(lua, index) ? "nothing" : fw_script_describe(lua, index);
    if (!name) {
        fw_script_raise(lua, "a method of %s was called on %s; call it with a colon", FW_LUA_POINTS,
                        given);
    }
    fw_error error;
    fw_error_set(&error, FW_ERROR_INPUT, "%s is %s; give a table of points, or a group", name,
                 given);
    fw_script_raise_in_call(lua, function, name, &error);
}

const fw_table *fw_check_merged(lua_State *lua, int index, const char *function, const char *name) {
    index = lua_absindex(lua, index);
    fw_tables tables = fw_check_tables(lua, index, function, name);
    if (tables.grouped) {
        fw_expect_merged_cells(lua, tables);
        fw_error error;
        fw_push_table(lua, fw_table_merge(tables.at, tables.count, &error), function, &error);
        lua_replace(lua, index);
    }
    return ((const fw_lua_points *)lua_touserdata(lua, index))->table;
}

bool fw_tables_have_rows(fw_tables tables) {
    bool any = false;
    for (size_t i = 0; i < tables.count; i++) {
        any |= fw_table_rows(tables.at[i]) > 0;
    }
    return any;
}

int fw_map_tables(lua_State *lua, const char *function, fw_tables tables, int results,
                  fw_table_operator *apply, void *user) {
    fw_group *groups[2] = {0};
    for (int side = 0; side < results; side++) {
        groups[side] = fw_push_tables(lua, tables.count);
    }
    for (size_t i = 0; i < tables.count; i++) {
        fw_table *made[2] = {0};
        fw_error error;
        double began = tables.count == 1 ? fw_budget_begin_reading() : 0;
        bool done = apply(user, tables.at[i], i, made, &error);
        for (int side = 0; side < results; side++) {
            groups[side]->tables[i] = made[side];
            const char *name = tables.names ? tables.names[i] : NULL;
            if (name && !(groups[side]->names[i] = strdup(name))) {
                fw_error_set(&error, FW_ERROR_SYSTEM, "out of memory; free some");
                done = false;
            }
        }
        if (tables.count == 1) {
            fw_budget_end_reading(lua, began);
        }
        if (!done) {
            if (tables.grouped) {
                fw_error_prefix(&error, "table %zu: ", i);
            }
            fw_script_raise_in_call(lua, function, NULL, &error);
        }
        meter_table(lua, made[0]);
        count_new_cells(lua);
        fw_budget_spend(lua, 0);
    }
    for (int side = 0; side < results; side++) {
        fw_finish_tables(lua, side - results, tables.grouped);
    }
    return results;
}

fw_columns *fw_push_columns(lua_State *lua, size_t count, bool grouped) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    fw_budget_spend(lua, INSTRUCTIONS_PER_TABLE * (double)count);
    fw_columns *columns =
        fw_push_object(lua, FW_LUA_COLUMN, sizeof *columns + count * sizeof(fw_attribute *));
    columns->count = count;
    columns->grouped = grouped;
    return columns;
}

void fw_finish_columns(lua_State *lua, const fw_columns *columns) {
    for (size_t i = 0; i < columns->count; i++) {
        for (int part = 0; part < fw_kind_parts(columns->at[i]->kind); part++) {
            fw_cells_put_on_meter(columns->at[i]->parts[part], meter_of(lua));
        }
    }
    count_new_cells(lua);
}

fw_group *fw_read_tables(lua_State *lua, double time, bool *grouped) {
    if (luaL_testudata(lua, -1, FW_LUA_SCENE)) {
        lua_remove(lua, lua_getiuservalue(lua, -1, 2) == LUA_TUSERDATA ? -2 : -1);
    }
    if (lua_isuserdata(lua, -1) && luaL_getmetafield(lua, -1, "__tables") != LUA_TNIL) {
        lua_insert(lua, -2);
        lua_pushnumber(lua, time);
        lua_call(lua, 2, 1);
    }
    fw_tables tables;
    if (!fw_test_tables(lua, -1, &tables)) {
        return NULL;
    }
    *grouped = tables.grouped;
    fw_error error;
    fw_group *group = fw_group_create(tables.count, &error);
    for (size_t i = 0; group && i < tables.count; i++) {
        if (!fw_group_put(group, i, tables.at[i], tables.names ? tables.names[i] : NULL, &error)) {
            fw_group_destroy(group);
            group = NULL;
        }
    }
    if (!group) {
        fw_script_raise(lua, "%s", error.message);
    }
    return group;
}

static int collect_points(lua_State *lua) {
    fw_lua_points *self = lua_touserdata(lua, 1);
    fw_table_destroy(self->table);
    self->table = NULL;
    fw_budget_release(lua, &self->bytes);
    count_freed_cells(lua);
    return 0;
}

static int collect_group(lua_State *lua) {
    lua_group *self = lua_touserdata(lua, 1);
    fw_group_destroy(self->group);
    self->group = NULL;
    fw_budget_release(lua, &self->bytes);
    count_freed_cells(lua);
    return 0;
}

static int collect_columns(lua_State *lua) {
    fw_columns *self = lua_touserdata(lua, 1);
    while (self->count > 0) {
        fw_attribute_destroy(self->at[--self->count]);
    }
    count_freed_cells(lua);
    return 0;
}

static int count_items(lua_State *lua) {
    fw_tables self = fw_check_tables(lua, 1, "#", NULL);
    lua_pushinteger(lua, (lua_Integer)(self.grouped ? self.count : fw_table_rows(self.at[0])));
    return 1;
}

static int count_values(lua_State *lua) {
    lua_getfield(lua, 1, "count");
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

static int spell_tables(lua_State *lua) {
    bool grouped = fw_check_tables(lua, 1, "tostring", NULL).grouped;
    lua_pushfstring(lua, grouped ? "a group of %I tables" : "a table of %I rows", luaL_len(lua, 1));
    return 1;
}

/** A group is also one of Lua's lists, so that ipairs() works. */
static int index_group(lua_State *lua) {
    fw_tables self = fw_check_tables(lua, 1, "group", NULL);
    lua_Integer place = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 0;
    if (place < 1 || (size_t)place > self.count) {
        return 0;
    }
    fw_error error;
    fw_push_table(lua, fw_table_copy(self.at[place - 1], &error), "group", &error);
    return 1;
}

void fw_define_tables(lua_State *lua) {
    static const luaL_Reg none[] = {{0}};
    fw_script *script = fw_script_of(lua);
    fw_error error;
    script->meter = fw_meter_create(&error);
    if (!script->meter) {
        fw_script_raise(lua, "%s", error.message);
    }
    lua_newtable(lua);
    fw_define_object(
        lua, FW_LUA_POINTS,
        (const luaL_Reg[]){
            {"__gc", collect_points}, {"__len", count_items}, {"__tostring", spell_tables}, {0}},
        none, NULL);
    lua_rawseti(lua, -2, 1);
    fw_define_object(
        lua, FW_LUA_GROUP,
        (const luaL_Reg[]){
            {"__gc", collect_group}, {"__len", count_items}, {"__tostring", spell_tables}, {0}},
        none, index_group);
    lua_rawseti(lua, -2, 2);
    lua_setfield(lua, LUA_REGISTRYINDEX, POINTS_METHODS);
    lua_newtable(lua);
    fw_define_object(lua, FW_LUA_COLUMN,
                     (const luaL_Reg[]){{"__gc", collect_columns}, {"__len", count_values}, {0}},
                     none, fw_index_column);
    lua_rawseti(lua, -2, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, COLUMN_METHODS);
}

bool fw_define_table_method(lua_State *lua, const char *name, lua_CFunction call) {
    size_t length = strlen(POINTS_METHODS);
    if (strncmp(name, POINTS_METHODS, length) != 0 && strncmp(name, COLUMN_METHODS, length) != 0) {
        return false;
    }
    lua_pushlstring(lua, name, length);
    lua_rawget(lua, LUA_REGISTRYINDEX);
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        lua_pushstring(lua, name);
        lua_pushcclosure(lua, call, 1);
        lua_setfield(lua, -2, name + length);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
    return true;
}
