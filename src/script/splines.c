/** Splines as Lua values, points along them, and grammars that fill them. */
#include "script/space.h"

#include "field/node.h"
#include "script/budget.h"
#include "script/call_site.h"
#include "script/keys.h"

#include <stdlib.h>
#include <string.h>

/** Of its length: how far the points that stand for a spline may cut its bends. */
#define FLAT_TOLERANCE 1e-5
#define BYTES_PER_POINT 160
#define BYTES_PER_CAPSULE 768

typedef struct lua_spline {
    fw_spline *spline;
    double bytes;
} lua_spline;

const fw_spline *fw_test_spline(lua_State *lua, int index) {
    const lua_spline *held = luaL_testudata(lua, index, FW_LUA_SPLINE);
    return held ? held->spline : NULL;
}

static fw_spline *spline_of_table(const fw_table *table, const fw_spline_params *how,
                                  fw_error *error) {
    size_t rows = fw_table_rows(table);
    fw_attribute *position = fw_table_get_as(table, "position", FW_KIND_VECTOR3, error);
    fw_arena arena = {0};
    double *points = position ? fw_arena_alloc(&arena, rows, sizeof(double[3]), error) : NULL;
    for (size_t i = 0; points && i < 3 * rows; i++) {
        points[i] = fw_attribute_values(position, (int)(i % 3))[i / 3];
    }
    fw_spline *spline = points ? fw_spline_create(points, rows, how, error) : NULL;
    fw_arena_clear(&arena);
    fw_attribute_destroy(position);
    return spline;
}

static fw_spline *spline_of_list(fw_reader *reader, int index, const fw_spline_params *how,
                                 fw_error *error) {
    lua_State *lua = reader->lua;
    size_t count = (size_t)FW_MIN(fw_last_index(lua, index), (lua_Integer)FW_MAX_SPLINE_POINTS + 1);
    double *points = fw_reader_alloc(reader, count, sizeof(double[3]));
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, index, (lua_Integer)i + 1);
        if (!fw_read_vector(lua, lua_gettop(lua), points + 3 * i)) {
            fw_reader_refuse(reader, NULL, "item %zu of the path is %s; give {x, y, z}", i + 1,
                             fw_script_describe(lua, -1));
        }
        lua_pop(lua, 1);
    }
    return fw_spline_create(points, count, how, error);
}

/** Pushes a spline through the list of vectors, or the table of points, at `index`. */
static const fw_spline *push_spline(fw_reader *reader, int index, const fw_spline_params *how) {
    lua_State *lua = reader->lua;
    const fw_lua_points *points = index ? luaL_testudata(lua, index, FW_LUA_POINTS) : NULL;
    if (!points && !(index && lua_istable(lua, index))) {
        fw_reader_refuse(reader, NULL,
                         "the path is %s; give a spline, a list of {x, y, z} or a table of points",
                         index ? fw_script_describe(lua, index) : "missing");
    }
    lua_spline *made = fw_push_object(lua, FW_LUA_SPLINE, sizeof *made);
    fw_error error;
    made->spline = points ? spline_of_table(points->table, how, &error)
                          : spline_of_list(reader, index, how, &error);
    if (!made->spline) {
        fw_script_raise_in_call(lua, reader->function, NULL, &error);
    }
    fw_budget_hold(lua, &made->bytes, BYTES_PER_POINT * (double)fw_spline_spans(made->spline));
    return made->spline;
}

static int make_spline(lua_State *lua) {
    enum {
        POINTS,
        SMOOTH,
        CLOSED
    };
    static const fw_param params[] = {{.name = "points"},
                                      {"smooth", .type = FW_TYPE_BOOLEAN},
                                      {"closed", .type = FW_TYPE_BOOLEAN},
                                      {0}};
    fw_options options;
    lua_settop(lua, 1);
    fw_options_read(&options, lua, "spline", 1, params, LUA_MAXINTEGER);
    int points = fw_option_push(&options, POINTS, fw_last_index(lua, 1) == 1);
    push_spline(&options.reader, points ? points : 1,
                &(fw_spline_params){options.values[SMOOTH].number != 0,
                                    options.values[CLOSED].number != 0});
    return 1;
}

static int collect_spline(lua_State *lua) {
    lua_spline *self = lua_touserdata(lua, 1);
    fw_spline_destroy(self->spline);
    self->spline = NULL;
    fw_budget_release(lua, &self->bytes);
    return 0;
}

static const fw_spline *check_self(lua_State *lua) {
    return ((const lua_spline *)fw_check_self(lua, FW_LUA_SPLINE))->spline;
}

static int get_length(lua_State *lua) {
    lua_pushnumber(lua, fw_spline_length(check_self(lua)));
    return 1;
}

static int get_frame(lua_State *lua) {
    const fw_spline *spline = check_self(lua);
    fw_spline_frame frame = fw_spline_at(spline, luaL_checknumber(lua, 2));
    fw_push_vector(lua, frame.position);
    fw_push_vector(lua, frame.forward);
    fw_push_vector(lua, frame.up);
    fw_push_vector(lua, frame.right);
    return 4;
}

static int make_tube(lua_State *lua) {
    const fw_spline *spline = check_self(lua);
    double radius = luaL_checknumber(lua, 2);
    fw_lua_field *made = fw_push_object(lua, FW_LUA_FIELD, sizeof *made);
    fw_error error;
    made->field = fw_spline_tube(spline, radius, &error);
    if (!made->field) {
        fw_script_raise_in_call(lua, "tube", NULL, &error);
    }
    fw_budget_hold(lua, &made->bytes, BYTES_PER_CAPSULE * (double)made->field->node_count);
    return 1;
}

fw_table *fw_table_of_spline(const fw_spline *spline, double tolerance, fw_error *error) {
    size_t count = 0;
    double *corners = fw_spline_flatten(spline, tolerance, &count, error);
    fw_table *table = corners ? fw_table_create(count, error) : NULL;
    double *parts[3];
    if (table && !fw_table_set_new(table, "position", FW_KIND_VECTOR3, parts, error)) {
        fw_table_destroy(table);
        table = NULL;
    }
    for (size_t i = 0; table && i < 3 * count; i++) {
        parts[i % 3][i / 3] = corners[i];
    }
    free(corners);
    return table;
}

static int as_table(lua_State *lua) {
    fw_error error;
    const fw_spline *spline = check_self(lua);
    double tolerance = FLAT_TOLERANCE * fw_spline_length(spline);
    fw_push_table(lua, fw_table_of_spline(spline, tolerance, &error), "spline", &error);
    return 1;
}

void fw_define_splines(lua_State *lua) {
    fw_define_object(
        lua, FW_LUA_SPLINE,
        (const luaL_Reg[]){{"__gc", collect_spline}, {"__tables", as_table}, {0}},
        (const luaL_Reg[]){{"length", get_length}, {"at", get_frame}, {"tube", make_tube}, {0}},
        NULL);
    lua_pop(lua, 1);
}

/** Makes one table of a spline. One of the two is set. */
typedef struct follower {
    const fw_along_params *along;
    const fw_grammar_params *grammar;
} follower;

static fw_table *follow(const follower *how, const fw_spline *spline, size_t index,
                        fw_error *error) {
    if (how->along) {
        return fw_points_along(spline, how->along, error);
    }
    fw_grammar_params own = *how->grammar;
    own.seed += index;
    return fw_grammar_fill(spline, &own, error);
}

/** A table with no rows has no path, and passes through. */
static bool follow_table(void *user, const fw_table *table, size_t index, fw_table **results,
                         fw_error *error) {
    bool empty = fw_table_rows(table) == 0;
    fw_spline *spline = empty ? NULL : spline_of_table(table, NULL, error);
    results[0] = empty    ? fw_table_copy(table, error)
                 : spline ? follow(user, spline, index, error)
                          : NULL;
    fw_spline_destroy(spline);
    return results[0] != NULL;
}

/** The path is the first option. */
static int follow_path(fw_options *options, follower how) {
    lua_State *lua = options->reader.lua;
    const char *function = options->reader.function;
    int index = fw_option_push(options, 0, 1);
    fw_tables tables;
    if (index && fw_test_tables(lua, index, &tables)) {
        return fw_map_tables(lua, function, tables, 1, follow_table, &how);
    }
    const lua_spline *given = index ? luaL_testudata(lua, index, FW_LUA_SPLINE) : NULL;
    const fw_spline *spline = given ? given->spline : push_spline(&options->reader, index, NULL);
    fw_error error;
    double began = fw_budget_begin_reading();
    fw_table *table = follow(&how, spline, 0, &error);
    fw_budget_end_reading(lua, began);
    fw_push_table(lua, table, function, &error);
    return 1;
}

static int points_along(lua_State *lua) {
    enum {
        PATH,
        COUNT,
        SPACING,
        FIT,
        START,
        OFFSET,
        UPRIGHT
    };
    static const fw_param params[] = {
        {.name = "path"},
        {"count", FW_TYPE_INTEGER, .min = 1, .max = (double)FW_MAX_TABLE_ROWS},
        FW_POSITIVE_OPTION("spacing"),
        {"fit", .type = FW_TYPE_BOOLEAN},
        FW_LENGTH_OPTION("start"),
        {"offset", FW_TYPE_NUMBER, .min = -1e12, .max = 1e12},
        {"upright", .type = FW_TYPE_BOOLEAN},
        {0},
    };
    fw_options options;
    lua_settop(lua, 1);
    fw_options_read(&options, lua, "along", 1, params, 1);
    const fw_value *values = options.values;
    fw_along_params how = {(size_t)values[COUNT].number, values[SPACING].number,
                           values[FIT].number != 0,      values[START].number,
                           values[OFFSET].number,        values[UPRIGHT].number != 0};
    return follow_path(&options, (follower){.along = &how});
}

static fw_grammar_module read_module(const fw_options *options, const fw_arg *given) {
    fw_grammar_module module = {.name = given->name};
    bool fits = given->value.type == FW_TYPE_NUMBER || given->value.type == FW_TYPE_RECORD;
    module.size = given->value.type == FW_TYPE_NUMBER ? given->value.number : 0;
    for (const fw_arg *part = given->value.type == FW_TYPE_RECORD ? given->value.record : NULL;
         part && part->name; part++) {
        if (strcmp(part->name, "size") == 0 && part->value.type == FW_TYPE_NUMBER) {
            module.size = part->value.number;
        } else {
            fits &= strcmp(part->name, "fixed") == 0 && part->value.type == FW_TYPE_BOOLEAN;
            module.fixed = fits && part->value.number != 0;
        }
    }
    if (!fits) {
        fw_reader_refuse(&options->reader, "modules",
                         "the module %s does not fit; give its size, or {size = S, fixed = true}",
                         given->name);
    }
    return module;
}

static int fill_by_grammar(lua_State *lua) {
    enum {
        PATH,
        RULE,
        MODULES,
        FIT,
        CORNERS,
        OFFSET,
        UPRIGHT,
        SEED
    };
    static const char *const fits[] = {"start",  "centre", "end", "stretch",
                                       "spread", "center", NULL};
    static const fw_param params[] = {
        {.name = "path"},
        {"rule", FW_TYPE_TEXT, .required = true, .help = "Such as \"[post, panel]*, post\"."},
        {"modules", FW_TYPE_RECORD, .required = true, .help = "Their sizes, as {post = 0.2}."},
        {"fit", FW_TYPE_CHOICE, .choices = fits},
        {"corners", .type = FW_TYPE_BOOLEAN},
        {"offset", FW_TYPE_NUMBER, .min = -1e12, .max = 1e12},
        {"upright", .type = FW_TYPE_BOOLEAN},
        FW_SEED_OPTION,
        {0},
    };
    fw_options options;
    lua_settop(lua, 1);
    fw_options_read(&options, lua, "grammar", 1, params, 1);
    const fw_value *values = options.values;
    size_t count = 0;
    while (values[MODULES].record[count].name) {
        count++;
    }
    fw_grammar_module *modules = fw_reader_alloc(&options.reader, count, sizeof *modules);
    for (size_t i = 0; i < count; i++) {
        modules[i] = read_module(&options, &values[MODULES].record[i]);
    }
    int fit = fw_option_choice(&options, FIT);
    fw_grammar_params how = {.rule = values[RULE].text,
                             .modules = modules,
                             .module_count = count,
                             .fit = fit > FW_FIT_SPREAD ? FW_FIT_CENTRE : (fw_grammar_fit)fit,
                             .corners = values[CORNERS].number != 0,
                             .offset = values[OFFSET].number,
                             .upright = values[UPRIGHT].number != 0,
                             .seed = fw_option_seed(&options, SEED),
                             .notes = fw_script_of(lua)->notes};
    return follow_path(&options, (follower){.grammar = &how});
}

const fw_script_function fw_spline_functions[] = {
    {{"spline", "options: table", "Spline",
      "A path through a list of vectors, or through `points`. It may be `smooth` and `closed`. Its "
      "methods are `length()`, `at(distance)` and `tube(radius)`."},
     make_spline},
    {{"along", "options: table", "Points",
      "Points on a `path`, by `count` or `spacing`, with +X along it. Also `fit`, `start`, "
      "`offset` and `upright`."},
     points_along},
    {{"grammar", "options: table", "Points",
      "Fills a `path` with `modules` by a `rule`, such as \"post, [panel, post]*\". Also `fit`, "
      "`corners`, `offset`, `upright` and `seed`."},
     fill_by_grammar},
    {{0}, NULL},
};
