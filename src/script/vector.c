/** Vectors with operators. A number or a plain table may stand on either side of one. */
#include "script/objects.h"

#include "base/colour.h"
#include "script/failure.h"
#include "script/functions.h"

#include <math.h>
#include <string.h>

static bool read_part(lua_State *lua, int type, double *part) {
    *part = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return type == LUA_TNUMBER;
}

bool fw_read_vector(lua_State *lua, int index, double vector[3]) {
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index)) {
        const double *own = luaL_testudata(lua, index, FW_LUA_VECTOR);
        return own && memcpy(vector, own, 3 * sizeof *own);
    }
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (++count > 3) {
            lua_pop(lua, 2);
            return false;
        }
    }
    bool listed = lua_rawlen(lua, index) > 0;
    vector[2] = 0;
    for (int axis = 0; axis < count; axis++) {
        if (listed) {
            lua_pushinteger(lua, axis + 1);
        } else {
            lua_pushlstring(lua, &"xyz"[axis], 1);
        }
        if (!read_part(lua, lua_rawget(lua, index), &vector[axis])) {
            return false;
        }
    }
    return count >= 2;
}

void fw_push_vector(lua_State *lua, const double vector[3]) {
    memcpy(lua_newuserdatauv(lua, 3 * sizeof *vector, 0), vector, 3 * sizeof *vector);
    luaL_setmetatable(lua, FW_LUA_VECTOR);
}

static int give_vector(lua_State *lua, double x, double y, double z) {
    fw_push_vector(lua, (const double[]){x, y, z});
    return 1;
}

static int give_number(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

static void check_operand(lua_State *lua, int index, double vector[3]) {
    int type = lua_type(lua, index);
    const char *text = type == LUA_TSTRING ? lua_tostring(lua, index) : "";
    if (type == LUA_TNUMBER) {
        vector[0] = vector[1] = vector[2] = lua_tonumber(lua, index);
    } else if (!(*text == '#' ? fw_colour_parse_hex(text, vector)
                              : fw_read_vector(lua, index, vector))) {
        fw_script_raise(lua, "a vector is needed, and this is %s; give {x, y, z} or a number",
                        fw_script_describe(lua, index));
    }
}

typedef struct operands {
    double a[3], b[3];
} operands;

static operands check_operands(lua_State *lua) {
    operands both;
    check_operand(lua, 1, both.a);
    check_operand(lua, 2, both.b);
    return both;
}

static int add(lua_State *lua) {
    operands v = check_operands(lua);
    return give_vector(lua, v.a[0] + v.b[0], v.a[1] + v.b[1], v.a[2] + v.b[2]);
}

static int subtract(lua_State *lua) {
    operands v = check_operands(lua);
    return give_vector(lua, v.a[0] - v.b[0], v.a[1] - v.b[1], v.a[2] - v.b[2]);
}

static int multiply(lua_State *lua) {
    operands v = check_operands(lua);
    return give_vector(lua, v.a[0] * v.b[0], v.a[1] * v.b[1], v.a[2] * v.b[2]);
}

static int divide(lua_State *lua) {
    operands v = check_operands(lua);
    return give_vector(lua, v.a[0] / v.b[0], v.a[1] / v.b[1], v.a[2] / v.b[2]);
}

static int negate(lua_State *lua) {
    const double *v = fw_check_self(lua, FW_LUA_VECTOR);
    return give_vector(lua, -v[0], -v[1], -v[2]);
}

static int equal(lua_State *lua) {
    const double *a = luaL_testudata(lua, 1, FW_LUA_VECTOR);
    const double *b = luaL_testudata(lua, 2, FW_LUA_VECTOR);
    lua_pushboolean(lua, a && b && a[0] == b[0] && a[1] == b[1] && a[2] == b[2]);
    return 1;
}

static int count_parts(lua_State *lua) {
    lua_pushinteger(lua, 3);
    return 1;
}

static int spell(lua_State *lua) {
    const double *v = fw_check_self(lua, FW_LUA_VECTOR);
    char parts[3][FW_NUMBER_TEXT_SIZE];
    for (int axis = 0; axis < 3; axis++) {
        fw_number_format(v[axis], parts[axis]);
    }
    lua_pushfstring(lua, "{%s, %s, %s}", parts[0], parts[1], parts[2]);
    return 1;
}

static int get_part(lua_State *lua) {
    const double *v = fw_check_self(lua, FW_LUA_VECTOR);
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : NULL;
    double axis = !name                 ? (double)lua_tointeger(lua, 2) - 1
                  : name[0] && !name[1] ? *name - 'x'
                                        : -1;
    return axis >= 0 && axis < 3 && give_number(lua, v[(int)axis]);
}

static double dot_of(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static int dot(lua_State *lua) {
    operands v = check_operands(lua);
    return give_number(lua, dot_of(v.a, v.b));
}

static int cross(lua_State *lua) {
    operands v = check_operands(lua);
    return give_vector(lua, v.a[1] * v.b[2] - v.a[2] * v.b[1], v.a[2] * v.b[0] - v.a[0] * v.b[2],
                       v.a[0] * v.b[1] - v.a[1] * v.b[0]);
}

static int length(lua_State *lua) {
    const double *v = fw_check_self(lua, FW_LUA_VECTOR);
    return give_number(lua, sqrt(dot_of(v, v)));
}

static void make_unit(lua_State *lua, const double v[3], double unit[3]) {
    double size = sqrt(dot_of(v, v));
    if (size == 0) {
        fw_script_raise(lua, "the vector is zero, so it has no direction; give another");
    }
    for (int axis = 0; axis < 3; axis++) {
        unit[axis] = v[axis] / size;
    }
}

static int normalize(lua_State *lua) {
    double unit[3];
    make_unit(lua, fw_check_self(lua, FW_LUA_VECTOR), unit);
    fw_push_vector(lua, unit);
    return 1;
}

/** Rodrigues' formula. */
static int rotate(lua_State *lua) {
    operands v = check_operands(lua);
    double radians = luaL_checknumber(lua, 3) * M_PI / 180;
    double axis[3];
    make_unit(lua, v.b, axis);
    double turned[3];
    for (int i = 0; i < 3; i++) {
        double across = axis[(i + 1) % 3] * v.a[(i + 2) % 3] - axis[(i + 2) % 3] * v.a[(i + 1) % 3];
        turned[i] = v.a[i] * cos(radians) + across * sin(radians) +
                    axis[i] * dot_of(axis, v.a) * (1 - cos(radians));
    }
    fw_push_vector(lua, turned);
    return 1;
}

static int unpack(lua_State *lua) {
    const double *v = fw_check_self(lua, FW_LUA_VECTOR);
    return give_number(lua, v[0]) + give_number(lua, v[1]) + give_number(lua, v[2]);
}

void fw_define_vectors(lua_State *lua) {
    static const luaL_Reg operators[] = {
        {"__add", add},        {"__sub", subtract},    {"__mul", multiply},
        {"__div", divide},     {"__unm", negate},      {"__eq", equal},
        {"__tostring", spell}, {"__len", count_parts}, {0}};
    static const luaL_Reg methods[] = {{"dot", dot},
                                       {"cross", cross},
                                       {"length", length},
                                       {"normalize", normalize},
                                       {"normalise", normalize},
                                       {"rotate", rotate},
                                       {"unpack", unpack},
                                       {0}};
    fw_define_object(lua, FW_LUA_VECTOR, operators, methods, get_part);
    lua_pop(lua, 1);
}

static int make_vector(lua_State *lua) {
    if (lua_gettop(lua) > 3) {
        fw_script_raise(lua, "vec: it has %d parts; give x, y and z", lua_gettop(lua));
    }
    if (lua_gettop(lua) != 1) {
        return give_vector(lua, luaL_checknumber(lua, 1), luaL_checknumber(lua, 2),
                           lua_isnone(lua, 3) ? 0 : luaL_checknumber(lua, 3));
    }
    double vector[3];
    check_operand(lua, 1, vector);
    fw_push_vector(lua, vector);
    return 1;
}

/** It gives each end exactly. */
static double mix_numbers(double from, double to, double share) {
    return share < 0.5 ? from + (to - from) * share : to - (to - from) * (1 - share);
}

void fw_push_mix(lua_State *lua, int from, int to, double share) {
    double a[3];
    double b[3];
    check_operand(lua, from, a);
    check_operand(lua, to, b);
    for (int axis = 0; axis < 3; axis++) {
        a[axis] = mix_numbers(a[axis], b[axis], share);
    }
    if (lua_type(lua, from) == LUA_TNUMBER && lua_type(lua, to) == LUA_TNUMBER) {
        lua_pushnumber(lua, a[0]);
    } else {
        fw_push_vector(lua, a);
    }
}

static int mix(lua_State *lua) {
    fw_push_mix(lua, 1, 2, luaL_checknumber(lua, 3));
    return 1;
}

static double clamp_number(double number, double low, double high) {
    return fmin(fmax(number, low), high);
}

static int clamp(lua_State *lua) {
    return give_number(lua, clamp_number(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 0),
                                         luaL_optnumber(lua, 3, 1)));
}

static int smoothstep(lua_State *lua) {
    double from = luaL_checknumber(lua, 1);
    double t = (luaL_checknumber(lua, 3) - from) / (luaL_checknumber(lua, 2) - from);
    t = clamp_number(t, 0, 1);
    return give_number(lua, t * t * (3 - 2 * t));
}

static int hsv(lua_State *lua) {
    double hue = luaL_checknumber(lua, 1);
    double saturation = luaL_optnumber(lua, 2, 1);
    double colour[3];
    fw_colour_from_hsv(hue, saturation, luaL_optnumber(lua, 3, 1), colour);
    fw_push_vector(lua, colour);
    return 1;
}

const fw_script_function fw_vector_functions[] = {
    {{"vec", "x: Vector|Colour, y?: number, z?: number", "vec",
      "A vector with operators, from its parts, a table, a colour, or one number for all three."},
     make_vector},
    {{"mix", "from: Vector|Colour, to: Vector|Colour, share: number", "any",
      "The number, vector or colour that lies `share` of the way from one to another."},
     mix},
    {{"clamp", "x: number, low?: number, high?: number", "number",
      "`x`, held between two ends, which are 0 and 1 unless given."},
     clamp},
    {{"smoothstep", "from: number, to: number, x: number", "number",
      "Rises smoothly from 0 to 1 as `x` goes from one end to the other."},
     smoothstep},
    {{"hsv", "hue: number, saturation?: number, value?: number", "vec",
      "A colour, from a hue in degrees, and a saturation and a value from 0 to 1."},
     hsv},
    {{0}, NULL},
};
