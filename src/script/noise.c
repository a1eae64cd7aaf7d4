/** The noises of fieldwork/noise.h. */
#include "script/functions.h"

#include "fieldwork/noise.h"
#include "script/budget.h"
#include "script/call_site.h"
#include "script/keys.h"
#include "script/objects.h"
#include "script/values.h"

#include <math.h>

#define INSTRUCTIONS_PER_DIMENSION 20

static const char *const names[] = {NULL, "noise1", "noise2", "noise3"};

/** Reads a vector, or one number for each dimension. Returns the index of the next argument. */
static int read_point(lua_State *lua, int dimensions, double point[3]) {
    bool whole = dimensions > 1 && fw_read_vector(lua, 1, point);
    for (int axis = 0; axis < dimensions; axis++) {
        if (!whole && lua_type(lua, axis + 1) != LUA_TNUMBER) {
            fw_script_raise(lua, "%s: %c is %s; give a number", names[dimensions], 'x' + axis,
                            fw_script_describe(lua, axis + 1));
        }
        point[axis] = whole ? point[axis] : lua_tonumber(lua, axis + 1);
        if (!isfinite(point[axis])) {
            fw_script_raise(lua, "%s: %c is not finite; give a number", names[dimensions],
                            'x' + axis);
        }
    }
    return whole ? 2 : dimensions + 1;
}

static fw_noise_params read_options(lua_State *lua, int index, int dimensions) {
    fw_noise_params params = {0};
    if (lua_isnoneornil(lua, index)) {
        return params;
    }
    fw_reader reader = fw_reader_start(lua, names[dimensions]);
    if (!lua_istable(lua, index) || fw_last_index(lua, index) > 0) {
        fw_reader_refuse(&reader, NULL, "its options are %s; name them, as in {octaves = 2}",
                         lua_istable(lua, index) ? "a list" : fw_script_describe(lua, index));
    }
    const fw_param *declared = fw_noise_declarations(dimensions);
    fw_value values[FW_MAX_PARAMS] = {0};
    fw_read_named(&reader, index, declared, values);
    fw_arg args[FW_MAX_PARAMS + 1] = {0};
    for (size_t i = 0; declared[i].name; i++) {
        args[i] = (fw_arg){declared[i].name, values[i]};
    }
    fw_error error;
    if (!fw_noise_resolve(dimensions, args, &params, &error)) {
        fw_script_raise_in_call(lua, reader.function, NULL, &error);
    }
    return params;
}

static int sample(lua_State *lua, int dimensions) {
    double p[3] = {0};
    const fw_noise_params params = read_options(lua, read_point(lua, dimensions, p), dimensions);
    fw_budget_spend(lua, INSTRUCTIONS_PER_DIMENSION * dimensions);
    lua_pushnumber(lua, dimensions == 1   ? fw_noise1(p[0], &params)
                        : dimensions == 2 ? fw_noise2(p[0], p[1], &params)
                                          : fw_noise3(p[0], p[1], p[2], &params));
    return 1;
}

static int noise1(lua_State *lua) {
    return sample(lua, 1);
}

static int noise2(lua_State *lua) {
    return sample(lua, 2);
}

static int noise3(lua_State *lua) {
    return sample(lua, 3);
}

const fw_script_function fw_noise_functions[] = {
    {{"noise1", "x: number, options?: NoiseOptions", "number",
      "Smooth noise along a line, the same as GLSL's. It takes `octaves`, `persistence` and "
      "`seed`."},
     noise1},
    {{"noise2", "x: Vector, y?: number|NoiseOptions, options?: NoiseOptions", "number",
      "Smooth noise from -1 to 1 on a plane. A vector may stand for x and y."},
     noise2},
    {{"noise3", "x: Vector, y?: number|NoiseOptions, z?: number, options?: NoiseOptions", "number",
      "Smooth noise from -1 to 1 in space. A vector may stand for x, y and z."},
     noise3},
    {{0}, NULL},
};
