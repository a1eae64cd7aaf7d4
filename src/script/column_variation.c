/** Random columns, noise and remapping. */
#include "script/columns.h"

#include "points/attribute.h"
#include "script/call_site.h"
#include "script/functions.h"
#include "script/keys.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

/** From --seed and the option `seed`. With no such option, each call of a run differs. */
static uint64_t read_seed(lua_State *lua, int options, const char *function) {
    fw_script *script = fw_script_of(lua);
    uint64_t seed = 0;
    if (!fw_push_option(lua, options, "seed")) {
        script->draws++;
        seed = XXH3_64bits_withSeed(&script->draws, sizeof script->draws,
                                    ~(uint64_t)script->given.seed);
    } else if (lua_type(lua, -1) == LUA_TNUMBER) {
        double number = lua_tonumber(lua, -1);
        seed = XXH3_64bits_withSeed(&number, sizeof number, script->given.seed);
    } else {
        const char *text = fw_check_text(lua, -1, function, "seed");
        seed = XXH3_64bits_withSeed(text, strlen(text), script->given.seed);
    }
    lua_pop(lua, 1);
    return seed;
}

static bool read_flag(lua_State *lua, int options, const char *name) {
    bool flag = fw_push_option(lua, options, name) && lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

typedef struct draw {
    uint64_t seed;
    bool whole;
} draw;

/** The inputs are the keys and the two ends. */
static fw_attribute *draw_between(void *user, const fw_attribute *const *inputs, size_t index,
                                  fw_error *error) {
    (void)index;
    const draw *how = user;
    fw_arena arena = {0};
    int parts = FW_MAX(fw_kind_parts(inputs[1]->kind), fw_kind_parts(inputs[2]->kind));
    const fw_attribute *mixed[] = {inputs[1], inputs[2], NULL};
    mixed[2] =
        fw_attribute_in(&arena, fw_attribute_random(inputs[0], parts, how->seed, error), error);
    fw_attribute *values = mixed[2] ? fw_attribute_compute("mix", mixed, 3, error) : NULL;
    if (values && how->whole) {
        mixed[0] = fw_attribute_in(&arena, values, error);
        values = mixed[0] ? fw_attribute_compute("floor", mixed, 1, error) : NULL;
    }
    fw_arena_clear(&arena);
    return values;
}

static void push_option_or(lua_State *lua, int options, const char *name, lua_Number fallback) {
    if (!fw_push_option(lua, options, name)) {
        lua_pop(lua, 1);
        lua_pushnumber(lua, fallback);
    }
}

/** Whether the argument is a table of options, rather than a vector. */
static bool has_names(lua_State *lua, int index) {
    double vector[3];
    return lua_istable(lua, index) && fw_last_index(lua, index) == 0 &&
           !fw_read_vector(lua, index, vector);
}

static int table_random(lua_State *lua) {
    fw_tables self = fw_check_tables(lua, 1, "random", NULL);
    int given = lua_gettop(lua);
    int ends = given - 1 - (given > 1 && has_names(lua, given));
    if (ends != 0 && ends != 2) {
        fw_script_raise(lua, "random: it has %d ends; give none, or the least and the greatest",
                        ends);
    }
    int options = ends + 2;
    lua_settop(lua, options);
    fw_check_options(lua, options, "random",
                     (const char *[]){"min", "max", "integer", "seed", NULL});
    draw how = {read_seed(lua, options, "random"), read_flag(lua, options, "integer")};
    lua_pushliteral(lua, "seed");
    fw_check_named(lua, -1, "random", self);
    for (int end = 0; end < 2; end++) {
        if (ends) {
            lua_pushvalue(lua, 2 + end);
        } else {
            push_option_or(lua, options, end ? "max" : "min", end);
        }
    }
    fw_map_columns(lua, "random", 3, draw_between, &how);
    return 1;
}

static fw_attribute *choose(void *user, const fw_attribute *const *inputs, size_t index,
                            fw_error *error) {
    (void)index;
    fw_attribute *draws = fw_attribute_random(inputs[0], 1, *(const uint64_t *)user, error);
    fw_attribute *chosen = draws ? fw_attribute_choose(draws, inputs[1], inputs[2], error) : NULL;
    fw_attribute_destroy(draws);
    return chosen;
}

static int table_choose(lua_State *lua) {
    fw_tables self = fw_check_tables(lua, 1, "choose", NULL);
    lua_settop(lua, 3);
    fw_check_columns(lua, 2, "choose", "the list");
    fw_check_options(lua, 3, "choose", (const char *[]){"weights", "seed", NULL});
    uint64_t seed = read_seed(lua, 3, "choose");
    lua_pushliteral(lua, "seed");
    fw_check_named(lua, -1, "choose", self);
    lua_pushvalue(lua, 2);
    bool weighted = fw_push_option(lua, 3, "weights");
    if (weighted) {
        fw_check_columns(lua, -1, "choose", "weights");
    } else {
        lua_pop(lua, 1);
    }
    fw_map_columns(lua, "choose", 2 + weighted, choose, &seed);
    return 1;
}

typedef struct noise {
    double frequency;
    fw_noise_params params;
} noise;

static fw_attribute *sample_noise(void *user, const fw_attribute *const *inputs, size_t index,
                                  fw_error *error) {
    (void)index;
    const noise *how = user;
    return fw_attribute_noise(inputs[0], how->frequency, &how->params, error);
}

static noise read_noise(lua_State *lua, int options, const char *function) {
    fw_param params[FW_MAX_PARAMS + 1] = {
        {"frequency", FW_TYPE_NUMBER, {FW_TYPE_NUMBER, .number = 1}, 0, 1e30, .above_min = true}};
    fw_value values[FW_MAX_PARAMS] = {0};
    fw_arg args[FW_MAX_PARAMS + 1] = {0};
    const fw_param *declared = fw_noise_declarations(3);
    for (size_t i = 0; declared[i].name; i++) {
        params[i + 1] = declared[i];
    }
    fw_reader reader = fw_reader_start(lua, function);
    if (options) {
        fw_read_named(&reader, options, params, values);
    }
    fw_reader_resolve(&reader, params, values);
    for (size_t i = 0; declared[i].name; i++) {
        args[i] = (fw_arg){declared[i].name, values[i + 1]};
    }
    noise how = {.frequency = values[0].number};
    fw_error error;
    if (!fw_noise_resolve(3, args, &how.params, &error)) {
        fw_script_raise_in_call(lua, function, NULL, &error);
    }
    lua_settop(lua, reader.keeper - 1);
    return how;
}

int fw_column_noise(lua_State *lua) {
    const char *name = fw_own_name(lua);
    int count = lua_gettop(lua);
    bool has_options = count > 1 && has_names(lua, count);
    noise how = read_noise(lua, has_options ? count : 0, name);
    count -= has_options;
    lua_settop(lua, count);
    if (count != 1) {
        if (strcmp(name, "noise") == 0) {
            fw_script_raise(lua, "noise: its options have no names; write {frequency = 0.1}");
        }
        fw_operate(lua, name, "vec", count);
    }
    const fw_columns *at = fw_check_operand(lua, -1, name);
    if (strcmp(name, "noise2") == 0 && at->count > 0 && at->at[0]->kind == FW_KIND_VECTOR3) {
        lua_getfield(lua, -1, "xy");
    }
    fw_map_columns(lua, name, 1, sample_noise, &how);
    return 1;
}

/* Remapping */

/** Pushes the two ends of an option. Returns false, pushing nothing, if it is not given. */
static bool push_ends(lua_State *lua, int options, const char *name) {
    if (!fw_push_option(lua, options, name)) {
        lua_pop(lua, 1);
        return false;
    }
    if (!lua_istable(lua, -1) || fw_last_index(lua, lua_gettop(lua)) != 2) {
        fw_script_raise(lua, "remap: %s is no range; give two ends, as in {0, 1}", name);
    }
    for (int end = 1; end <= 2; end++) {
        if (lua_rawgeti(lua, -end, end) == LUA_TSTRING) {
            fw_check_columns(lua, -1, "remap", "colour");
        }
    }
    lua_remove(lua, -3);
    return true;
}

/** Where each value lies from one end to the other. Equal ends give 0. */
static fw_attribute *find_shares(void *user, const fw_attribute *const *inputs, size_t index,
                                 fw_error *error) {
    (void)user, (void)index;
    fw_attribute *gaps[2] = {0};
    for (size_t i = 0; i < 2 && (i == 0 || gaps[0]); i++) {
        gaps[i] = fw_attribute_compute("sub", (const fw_attribute *[]){inputs[2 * i], inputs[1]}, 2,
                                       error);
    }
    for (int part = 0; gaps[1] && part < fw_kind_parts(gaps[1]->kind); part++) {
        double *spans = fw_attribute_fill(gaps[1], part);
        for (size_t row = 0; row < gaps[1]->rows; row++) {
            spans[row] = spans[row] == 0 ? INFINITY : spans[row];
        }
    }
    fw_attribute *shares =
        gaps[1] ? fw_attribute_compute("div", (const fw_attribute *[]){gaps[0], gaps[1]}, 2, error)
                : NULL;
    fw_attribute_destroy(gaps[0]);
    fw_attribute_destroy(gaps[1]);
    return shares;
}

static fw_attribute *follow_curve(void *user, const fw_attribute *const *inputs, size_t index,
                                  fw_error *error) {
    (void)index;
    return fw_attribute_curve(inputs[0], inputs[1], inputs[2], *(const bool *)user, error);
}

/** Replaces the list of keys on top with a column of their stops, and one of their values. */
static void split_keys(lua_State *lua) {
    int keys = lua_gettop(lua);
    lua_Integer count = lua_istable(lua, keys) ? fw_last_index(lua, keys) : 0;
    bool colours = false;
    lua_newtable(lua);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_rawgeti(lua, keys, i) != LUA_TTABLE) {
            fw_script_raise(lua, "remap: key %lld of the curve is no {x, value}", i);
        }
        for (int side = 1; side <= 2; side++) {
            colours |= lua_rawgeti(lua, -1, side) == LUA_TSTRING;
            lua_rawseti(lua, keys + side, i);
        }
        lua_pop(lua, 1);
    }
    lua_remove(lua, keys);
    fw_check_columns(lua, keys, "remap", "the curve");
    fw_check_columns(lua, keys + 1, "remap", colours ? "colour" : "the curve");
}

void fw_remap_column(lua_State *lua, int column, int options) {
    fw_check_options(
        lua, options, "remap",
        (const char *[]){"to", "from", "clamp", "curve", "smooth", "random", "seed", "into", NULL});
    bool curved = read_flag(lua, options, "curve");
    lua_pushvalue(lua, column);
    if (push_ends(lua, options, "random")) {
        fw_map_columns(lua, "remap", 3, draw_between,
                       &(draw){read_seed(lua, options, "remap"), false});
        return;
    }
    bool ranged = push_ends(lua, options, "from");
    for (int end = 0; !ranged && !curved && end < 2; end++) {
        fw_push_extreme(lua, column, "remap", end == 1);
    }
    if (ranged || !curved) {
        fw_map_columns(lua, "remap", 3, find_shares, NULL);
    }
    if (read_flag(lua, options, "clamp")) {
        lua_pushinteger(lua, 0);
        lua_pushinteger(lua, 1);
        fw_operate(lua, "remap", "clamp", 3);
    }
    if (curved) {
        bool smooth = read_flag(lua, options, "smooth");
        fw_push_option(lua, options, "curve");
        split_keys(lua);
        fw_map_columns(lua, "remap", 3, follow_curve, &smooth);
    }
    if (push_ends(lua, options, "to")) {
        lua_rotate(lua, -3, -1);
        fw_operate(lua, "remap", "mix", 3);
    }
}

static int column_remap(lua_State *lua) {
    fw_check_self(lua, FW_LUA_COLUMN);
    lua_settop(lua, 2);
    fw_remap_column(lua, 1, 2);
    return 1;
}

const fw_script_function fw_variation_functions[] = {
    {{"Points:random", "min?: Operand|table, max?: Operand, options?: table", "Column",
      "A random number or vector for each point, from its seed, from `min` up to `max`. It takes "
      "`integer` and `seed`."},
     table_random},
    {{"Points:choose", "list: any[], options?: table", "Column",
      "One of a list for each point, at random. It takes `weights` and `seed`."},
     table_choose},
    {{"Column:noise", "options?: table", "Column",
      "Smooth noise at each number or vector. It takes `frequency`, and the options of the "
      "noises."},
     fw_column_noise},
    {{"Column:remap", "options: table", "Column",
      "Maps the range `from` to the range `to`, or along a `curve`, or to `random` values."},
     column_remap},
    {{0}, NULL},
};
