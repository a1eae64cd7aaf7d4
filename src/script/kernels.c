/** Points:kernel(): a user's GLSL on each row. */
#include "script/space.h"

#include "script/call_site.h"
#include "script/keys.h"

#include <string.h>

enum {
    CODE,
    COLUMNS,
    FIELDS,
    PARAMS,
    SEED,
};

static const fw_kernel_column *read_columns(fw_options *options) {
    static const fw_kernel_column types[] = {{"float", FW_KIND_FLOAT},    {"int", FW_KIND_INTEGER},
                                             {"bool", FW_KIND_BOOLEAN},   {"vec2", FW_KIND_VECTOR2},
                                             {"vec3", FW_KIND_VECTOR3},   {"vec4", FW_KIND_VECTOR4},
                                             {"quat", FW_KIND_QUATERNION}};
    const fw_arg *given = options->values[COLUMNS].type ? options->values[COLUMNS].record : NULL;
    size_t count = 0;
    while (given && given[count].name) {
        count++;
    }
    fw_kernel_column *columns = fw_reader_alloc(&options->reader, count + 1, sizeof *columns);
    for (size_t i = 0; i < count; i++) {
        const char *type = given[i].value.type == FW_TYPE_TEXT ? given[i].value.text : "";
        for (size_t j = 0; j < FW_COUNT_OF(types); j++) {
            if (strcmp(type, types[j].name) == 0 ||
                strcmp(type, fw_kind_name(types[j].kind)) == 0) {
                columns[i] = (fw_kernel_column){given[i].name, types[j].kind};
            }
        }
        if (!columns[i].name) {
            fw_reader_refuse(&options->reader, "columns",
                             "%s has no known type; give \"float\", \"int\", \"bool\", \"vec2\", "
                             "\"vec3\", \"vec4\" or \"quat\"",
                             given[i].name);
        }
    }
    return columns;
}

static const fw_kernel_field *read_fields(fw_options *options) {
    lua_State *lua = options->reader.lua;
    int index = fw_option_push(options, FIELDS, 0);
    if (!index) {
        return NULL;
    }
    bool named = lua_istable(lua, index) && fw_last_index(lua, index) == 0;
    size_t count = named ? fw_push_sorted_keys(lua, index, true) : 0;
    fw_kernel_field *fields = fw_reader_alloc(&options->reader, count + 1, sizeof *fields);
    for (size_t i = 0; named && i < count; i++) {
        named = lua_rawgeti(lua, index + 1, (lua_Integer)i + 1) == LUA_TSTRING;
        fields[i].name = named ? lua_tostring(lua, -1) : "a key";
        lua_rawget(lua, index);
        fields[i].field = fw_option_field(options, lua_gettop(lua), fields[i].name);
        lua_pop(lua, 1);
    }
    if (!named) {
        fw_reader_refuse(&options->reader, "fields", "fields has no names; write {NAME = FIELD}");
    }
    return fields;
}

typedef struct running {
    fw_gpu *gpu;
    fw_kernel_params how;
    fw_error fault; /**< One in the code, which has its own file and line. */
} running;

static bool run_kernel(void *user, const fw_table *table, size_t index, fw_table **results,
                       fw_error *error) {
    running *work = user;
    fw_kernel_params how = work->how;
    how.seed += index;
    bool done = fw_points_kernel(work->gpu, table, &how, results, error);
    if (!done && strncmp(error->message, how.source, strlen(how.source)) == 0) {
        work->fault = *error;
    }
    return done;
}

/** Its arguments are the work and the points. */
static int map_kernel(lua_State *lua) {
    return fw_map_tables(lua, "kernel", fw_check_tables(lua, 2, "kernel", "the points"), 2,
                         run_kernel, lua_touserdata(lua, 1));
}

static int kernel(lua_State *lua) {
    static const fw_param params[] = {
        [CODE] = {.name = "code"},     [COLUMNS] = {"columns", .type = FW_TYPE_RECORD},
        [FIELDS] = {.name = "fields"}, [PARAMS] = {"params", .type = FW_TYPE_RECORD},
        [SEED] = FW_SEED_OPTION,       {0},
    };
    fw_tables points = fw_check_tables(lua, 1, "kernel", NULL);
    lua_settop(lua, 3);
    bool bare = lua_type(lua, 2) == LUA_TSTRING;
    fw_options options;
    fw_options_read(&options, lua, "kernel", bare ? 3 : 2, params, !bare);
    fw_option_push(&options, CODE, 1);
    fw_param as_text = {"code", .type = FW_TYPE_TEXT};
    const char *code = fw_read_value(&options.reader, bare ? 2 : -1, &as_text).text;
    fw_place place = fw_script_place_of_code(lua, "kernel", code);
    running work = {
        .how = {.code = code,
                .source = place.path,
                .line = place.line,
                .columns = read_columns(&options),
                .fields = read_fields(&options),
                .params = options.values[PARAMS].type ? options.values[PARAMS].record : NULL,
                .seed = fw_option_seed(&options, SEED),
                .stats = fw_script_of(lua)->given.stats}};
    work.gpu = fw_tables_have_rows(points) ? fw_script_gpu(lua) : NULL;
    lua_pushcfunction(lua, map_kernel);
    lua_pushlightuserdata(lua, &work);
    lua_pushvalue(lua, 1);
    int status = lua_pcall(lua, 2, 2, 0);
    if (work.fault.status != FW_OK) {
        lua_pushstring(lua, work.fault.message);
    }
    return status == LUA_OK ? 2 : lua_error(lua);
}

const fw_script_function fw_kernel_functions[] = {
    {{"Points:kernel", "options: table|string", "Points, Points",
      "Runs GLSL `code` on each row, with columns as variables, and gives the rows that it kept "
      "and those that it dropped. Also new `columns`, `fields`, `params` and `seed`."},
     kernel},
    {{0}, NULL},
};
