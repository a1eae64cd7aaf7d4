#include "script/camera.h"

#include "field/node.h"
#include "script/easing.h"
#include "script/functions.h"
#include "script/keys.h"

#include <math.h>
#include <string.h>

/** The parts of a camera come first. All that follow TIME belong to the whole move. */
enum {
    EYE,
    TARGET,
    FOV,
    HEIGHT,
    APERTURE,
    FOCUS,
    SHUTTER,
    PARTS,
    EASE = PARTS,
    TIME,
    ORTHOGRAPHIC = TIME,
    LOOP,
    CURVED,
    COUNT,
};

static const fw_param parts[PARTS] = {
    {"eye", FW_TYPE_VECTOR, .min = -FW_MAX_LENGTH, .max = FW_MAX_LENGTH},
    {"target", FW_TYPE_VECTOR, .min = -FW_MAX_LENGTH, .max = FW_MAX_LENGTH},
    {"fov", FW_TYPE_NUMBER, .above_min = true, .max = 179},
    {"height", FW_TYPE_NUMBER, .above_min = true, .max = FW_MAX_LENGTH},
    {"aperture", FW_TYPE_NUMBER, .max = FW_MAX_LENGTH},
    {"focus", FW_TYPE_NUMBER, .above_min = true, .max = FW_MAX_LENGTH},
    {"shutter", FW_TYPE_NUMBER, .max = 1e6},
};

fw_camera fw_read_camera(fw_reader *reader, int index) {
    fw_param params[PARTS + 2] = {[PARTS] = {.name = "orthographic", .type = FW_TYPE_BOOLEAN}};
    memcpy(params, parts, sizeof parts);
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, index) || fw_last_index(lua, index) > FOV + 1) {
        fw_reader_refuse(reader, "camera", "camera is no {eye = ..., target = ..., fov = ...}");
    }
    fw_value values[PARTS + 1] = {0};
    for (int i = 0; i < fw_last_index(lua, index); i++) {
        bool is_table = lua_rawgeti(lua, index, i + 1) != LUA_TNUMBER;
        if (i != FOV && !is_table) {
            fw_reader_refuse(reader, "camera", "%s is a number; give {x, y, z}", params[i].name);
        }
        values[i] = fw_read_value(reader, -1, &params[i]);
        lua_pop(lua, 1);
    }
    fw_read_named(reader, index, params, values);
    fw_reader_resolve(reader, params, values);
    const fw_value *orthographic = &values[PARTS];
    fw_camera camera = {.fov_degrees = values[FOV].number,
                        .orthographic = orthographic->type ? orthographic->number != 0
                                                           : values[HEIGHT].number > 0,
                        .height = values[HEIGHT].number,
                        .aperture = values[APERTURE].number,
                        .focus = values[FOCUS].number,
                        .shutter = values[SHUTTER].number};
    bool apart = false;
    for (int axis = 0; axis < 3; axis++) {
        camera.eye[axis] = values[EYE].type ? values[EYE].vector[axis] : 0;
        camera.target[axis] = values[TARGET].type ? values[TARGET].vector[axis] : 0;
        apart |= camera.eye[axis] != camera.target[axis];
    }
    if (values[EYE].type ? !apart : values[TARGET].type != FW_TYPE_NONE) {
        fw_reader_refuse(reader, "camera", "the camera has no eye apart from its target; give one");
    }
    return camera;
}

typedef struct key {
    double time, value[3];
    fw_value ease; /**< Of the way to this key. */
} key;

/** Each part has its own list of keys, with room for `room`. */
typedef struct move {
    fw_value whole[COUNT];
    double start, end;
    size_t room, counts[PARTS];
    key keys[];
} move;

static bool is_on(const move *camera, int option) {
    return camera->whole[option].type != FW_TYPE_NONE && camera->whole[option].number != 0;
}

/** Between the keys on either side. In a loop the last key stands for the first. */
static double velocity(const key *keys, size_t count, size_t at, int axis, bool loops) {
    if (loops && (at == 0 || at + 1 == count)) {
        const key *last = keys + count - 1;
        return (keys[1].value[axis] - keys[0].value[axis] + last->value[axis] -
                last[-1].value[axis]) /
               (keys[1].time - keys[0].time + last->time - last[-1].time);
    }
    const key *before = keys + at - (at > 0);
    const key *after = keys + at + (at + 1 < count);
    return (after->value[axis] - before->value[axis]) / (after->time - before->time);
}

static fw_value part_at(const move *camera, int part, double time) {
    const key *keys = camera->keys + (size_t)part * camera->room;
    size_t count = camera->counts[part];
    if (count == 0) {
        return camera->whole[part];
    }
    size_t from = 0;
    size_t to = count - 1;
    while (to - from > 1) {
        size_t middle = (from + to) / 2;
        *(keys[middle].time <= time ? &from : &to) = middle;
    }
    double span = keys[to].time - keys[from].time;
    double t = span > 0 ? fw_ease(&keys[to].ease, (time - keys[from].time) / span) : 0;
    double at[3];
    for (int axis = 0; axis < 3; axis++) {
        double change = keys[to].value[axis] - keys[from].value[axis];
        at[axis] = keys[from].value[axis] + t * change;
        if (part <= TARGET && span > 0 && is_on(camera, CURVED)) {
            // Hermite's cubic, as its departure from the straight line.
            double leaving = span * velocity(keys, count, from, axis, is_on(camera, LOOP)) - change;
            double arriving = span * velocity(keys, count, to, axis, is_on(camera, LOOP)) - change;
            at[axis] += t * (1 - t) * ((1 - t) * leaving - t * arriving);
        }
    }
    return part <= TARGET ? (fw_value){FW_TYPE_VECTOR, .vector = {at[0], at[1], at[2]}}
                          : (fw_value){FW_TYPE_NUMBER, .number = at[0]};
}

static int play(lua_State *lua) {
    const move *camera = lua_touserdata(lua, lua_upvalueindex(1));
    double time = luaL_checknumber(lua, 1);
    double span = camera->end - camera->start;
    if (is_on(camera, LOOP) && span > 0) {
        time -= span * floor((time - camera->start) / span);
    }
    lua_newtable(lua);
    for (int part = 0; part < PARTS; part++) {
        fw_value value = part_at(camera, part, time);
        if (value.type != FW_TYPE_NONE) {
            fw_push_value(lua, &value);
            lua_setfield(lua, -2, parts[part].name);
        }
    }
    if (camera->whole[ORTHOGRAPHIC].type != FW_TYPE_NONE) {
        lua_pushboolean(lua, is_on(camera, ORTHOGRAPHIC));
        lua_setfield(lua, -2, "orthographic");
    }
    return 1;
}

/** Adds the key on top. */
static void read_key(fw_reader *reader, move *camera, size_t number) {
    lua_State *lua = reader->lua;
    fw_param params[TIME + 2] = {
        [EASE] = *fw_ease_param(), [TIME] = {"time", FW_TYPE_NUMBER, .min = -1e12, .max = 1e12}};
    memcpy(params, parts, sizeof parts);
    fw_value values[TIME + 1] = {0};
    if (lua_istable(lua, -1) && fw_last_index(lua, lua_gettop(lua)) == 0) {
        fw_read_named(reader, lua_gettop(lua), params, values);
        fw_reader_resolve(reader, params, values);
    }
    if (values[TIME].type == FW_TYPE_NONE) {
        fw_reader_refuse(reader, NULL, "key %zu is no { time = T, eye = ..., target = ... }",
                         number);
    }
    double time = values[TIME].number;
    if (number > 1 && time <= camera->end) {
        fw_reader_refuse(reader, NULL, "key %zu is no later than key %zu; put them in order",
                         number, number - 1);
    }
    camera->start = number == 1 ? time : camera->start;
    camera->end = time;
    for (size_t part = 0; part < PARTS; part++) {
        if (values[part].type != FW_TYPE_NONE) {
            key *added = &camera->keys[part * camera->room + camera->counts[part]++];
            *added = (key){time, .ease = values[EASE].type ? values[EASE] : camera->whole[EASE]};
            if (part <= TARGET) {
                memcpy(added->value, values[part].vector, sizeof added->value);
            } else {
                added->value[0] = values[part].number;
            }
        }
    }
}

static int make_move(lua_State *lua) {
    lua_settop(lua, 1);
    fw_reader reader = fw_reader_start(lua, "camera_keys");
    size_t count = lua_istable(lua, 1) ? (size_t)fw_last_index(lua, 1) : 0;
    if (count == 0 || count != lua_rawlen(lua, 1)) {
        fw_reader_refuse(
            &reader, NULL,
            "it has no list of keys; write camera_keys{ { time = 0, eye = ... }, ... }");
    }
    move *camera = fw_reader_alloc(&reader, 1, sizeof(move) + PARTS * count * sizeof(key));
    lua_rawgeti(lua, reader.keeper, reader.kept);
    int held = lua_gettop(lua);
    camera->room = count;
    fw_param params[COUNT + 1] = {
        [EASE] = *fw_ease_param(),
        [ORTHOGRAPHIC] = {.name = "orthographic", .type = FW_TYPE_BOOLEAN},
        [LOOP] = {.name = "loop", .type = FW_TYPE_BOOLEAN},
        [CURVED] = {.name = "curved", .type = FW_TYPE_BOOLEAN}};
    memcpy(params, parts, sizeof parts);
    fw_read_named(&reader, 1, params, camera->whole);
    fw_reader_resolve(&reader, params, camera->whole);
    for (size_t number = 1; number <= count; number++) {
        lua_rawgeti(lua, 1, (lua_Integer)number);
        read_key(&reader, camera, number);
        lua_settop(lua, held);
    }
    lua_pushcclosure(lua, play, 1);
    return 1;
}

const fw_script_function fw_camera_key_functions[] = {
    {{"camera_keys", "keys: table", "fun(time: number): CameraParts",
      "A scene's `camera` that moves through keys, each with a `time`, an `ease` and any parts "
      "of a camera. Parts beside the keys hold throughout. `curved = true` rounds the path's "
      "corners, and `loop = true` repeats."},
     make_move},
    {{0}, NULL},
};
