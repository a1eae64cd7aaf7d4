/** Easing and keyframes. */
#include "script/functions.h"

#include "script/easing.h"
#include "script/keys.h"
#include "script/objects.h"
#include "script/values.h"

#include <math.h>

enum {
    LINEAR,
    SMOOTH,
    IN,
    OUT,
    IN_OUT,
    SINE,
    BACK,
    ELASTIC,
    BOUNCE,
    STEP,
};

static const char *const easings[] = {"linear", "smooth",  "in",     "out",  "in_out", "sine",
                                      "back",   "elastic", "bounce", "step", NULL};

static const fw_param ease_param = {"ease", FW_TYPE_CHOICE, .choices = easings};

/** A ball dropped from 0 onto 1, which keeps half its speed at each of three bounces. */
static double bounce(double t) {
    // In units of the first fall, the hops last 1, 1/2 and 1/4.
    double time = 2.75 * t;
    double half = 1;
    while (time > half && half > 0.125) {
        time -= 1.5 * half;
        half /= 2;
    }
    return 1 - (half * half - time * time);
}

static double ease_by(int easing, double t) {
    if (!(t > 0 && t < 1)) {
        return t >= 1;
    }
    double left = 1 - t;
    switch (easing) {
    case SMOOTH:
        return t * t * (3 - 2 * t);
    case IN:
        return t * t * t;
    case OUT:
        return 1 - left * left * left;
    case IN_OUT:
        return t < 0.5 ? 4 * t * t * t : 1 - 4 * left * left * left;
    case SINE:
        return (1 - cos(M_PI * t)) / 2;
    case BACK:
        return 1 - left * left * (1 - 2.7 * t);
    case ELASTIC:
        return 1 - left * left * left * cos(6 * M_PI * t);
    case BOUNCE:
        return bounce(t);
    case STEP:
        return 0;
    default:
        return t;
    }
}

static int index_of_easing(const fw_value *choice) {
    int easing = 0;
    while (easings[easing] != choice->text) {
        easing++;
    }
    return easing;
}

const fw_param *fw_ease_param(void) {
    return &ease_param;
}

double fw_ease(const fw_value *choice, double t) {
    return ease_by(choice->type ? index_of_easing(choice) : LINEAR, t);
}

static int read_easing(fw_reader *reader, int index) {
    fw_value choice = fw_read_value(reader, index, &ease_param);
    fw_reader_resolve(reader, (const fw_param[]){ease_param, {0}}, &choice);
    return index_of_easing(&choice);
}

static int ease(lua_State *lua) {
    double t = luaL_checknumber(lua, 2);
    fw_reader reader = fw_reader_start(lua, "ease");
    lua_pushnumber(lua, ease_by(read_easing(&reader, 1), t));
    return 1;
}

typedef struct keyframe {
    double time;
    int easing; /**< Of the way to this key. */
} keyframe;

typedef struct track {
    bool loops;
    size_t count;
    keyframe keys[];
} track;

/** Its upvalues are the track and the list of values. */
static int play_track(lua_State *lua) {
    const track *played = lua_touserdata(lua, lua_upvalueindex(1));
    const keyframe *keys = played->keys;
    double time = luaL_checknumber(lua, 1);
    double span = keys[played->count - 1].time - keys[0].time;
    if (played->loops && span > 0) {
        time -= span * floor((time - keys[0].time) / span);
    }
    size_t before = 0;
    size_t after = played->count - 1;
    while (after - before > 1) {
        size_t middle = (before + after) / 2;
        *(keys[middle].time <= time ? &before : &after) = middle;
    }
    double t = span > 0 ? (time - keys[before].time) / (keys[after].time - keys[before].time) : 0;
    lua_settop(lua, 0);
    lua_rawgeti(lua, lua_upvalueindex(2), (lua_Integer)before + 1);
    lua_rawgeti(lua, lua_upvalueindex(2), (lua_Integer)after + 1);
    fw_push_mix(lua, 1, 2, ease_by(keys[after].easing, t));
    return 1;
}

/** Reads the key on top, and leaves its value there in its place. */
static keyframe read_keyframe(fw_reader *reader, size_t number, int easing) {
    lua_State *lua = reader->lua;
    int key = lua_gettop(lua);
    lua_Integer parts = lua_istable(lua, key) ? fw_last_index(lua, key) : 0;
    if (parts < 2 || parts > 3 || lua_rawgeti(lua, key, 1) != LUA_TNUMBER ||
        !isfinite(lua_tonumber(lua, -1))) {
        fw_reader_refuse(reader, NULL, "key %zu is no {TIME, VALUE} or {TIME, VALUE, EASE}",
                         number);
    }
    keyframe read = {lua_tonumber(lua, -1), easing};
    fw_value named = {0};
    const fw_param params[] = {ease_param, {0}};
    if (lua_rawgeti(lua, key, 3) != LUA_TNIL) {
        named = fw_read_value(reader, -1, &ease_param);
    }
    fw_read_named(reader, key, params, &named);
    fw_reader_resolve(reader, params, &named);
    read.easing = named.type ? index_of_easing(&named) : easing;
    lua_rawgeti(lua, key, 2);
    fw_push_mix(lua, lua_gettop(lua), lua_gettop(lua), 0);
    lua_replace(lua, key);
    lua_settop(lua, key);
    return read;
}

static int make_track(lua_State *lua) {
    lua_settop(lua, 1);
    fw_reader reader = fw_reader_start(lua, "keyframes");
    size_t count = lua_istable(lua, 1) ? (size_t)fw_last_index(lua, 1) : 0;
    if (count == 0 || count != lua_rawlen(lua, 1)) {
        fw_reader_refuse(&reader, NULL,
                         "it has no list of keys; write keyframes{ {TIME, VALUE}, ... }");
    }
    const fw_param params[] = {ease_param, {.name = "loop", .type = FW_TYPE_BOOLEAN}, {0}};
    fw_value options[2] = {0};
    fw_read_named(&reader, 1, params, options);
    fw_reader_resolve(&reader, params, options);
    int easing = options[0].type ? index_of_easing(&options[0]) : LINEAR;

    track *made = fw_reader_alloc(&reader, count + 1, FW_MAX(sizeof(track), sizeof(keyframe)));
    lua_rawgeti(lua, reader.keeper, reader.kept);
    *made = (track){.loops = options[1].type && options[1].number != 0, .count = count};
    lua_newtable(lua);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, 1, (lua_Integer)i + 1);
        made->keys[i] = read_keyframe(&reader, i + 1, easing);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
        if (i > 0 && made->keys[i].time <= made->keys[i - 1].time) {
            fw_reader_refuse(&reader, NULL, "key %zu is no later than key %zu; put them in order",
                             i + 1, i);
        }
    }
    lua_pushcclosure(lua, play_track, 2);
    return 1;
}

const fw_script_function fw_animation_functions[] = {
    {{"keyframes", "keys: table", "fun(time: number): any",
      "A function of time through keys, each `{TIME, VALUE}` or `{TIME, VALUE, EASE}`. Values are "
      "numbers, vectors or colours. `ease` is for keys with none, and `loop = true` repeats."},
     make_track},
    {{"ease", "name: string, t: number", "number",
      "Goes from 0 to 1 as `t` does: \"linear\", \"smooth\", \"in\", \"out\", \"in_out\", "
      "\"sine\", \"back\", \"elastic\", \"bounce\" or \"step\"."},
     ease},
    {{0}, NULL},
};
