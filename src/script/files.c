#include "script/files.h"

#include "base/error.h"
#include "fieldwork/frames.h"
#include "io/source.h"
#include "script/failure.h"
#include "script/functions.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Tables in Lua's registry, whose keys are paths. */
#define MODULES "modules"
#define PATHS_READ "paths read"

/** Drops a byte-order mark, makes a comment of a #! line, and ends lines as Lua's strings do. */
static char *tidy(char *text) {
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (text[0] == '#' && text[1] == '!') {
        text[0] = text[1] = '-';
    }
    char *kept = text;
    for (const char *at = text; *at; at++) {
        if (*at != '\r') {
            *kept++ = *at;
        } else if (at[1] != '\n') {
            *kept++ = '\n';
        }
    }
    *kept = '\0';
    return text;
}

static bool check_text(const fw_source *source, fw_error *error) {
    if (source->bytes[0] == LUA_SIGNATURE[0]) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: it is compiled bytecode; give its source",
                       source->path);
    }
    return strlen(source->bytes) == source->size ||
           fw_fail(error, FW_ERROR_INPUT, "%s: it is UTF-16, or not text; save it as UTF-8",
                   source->path);
}

const fw_script_file *fw_script_read(fw_script *script, const char *path, fw_error *error) {
    const fw_source_limit limit = {FW_MAX_SCRIPT_FILE_BYTES,
                                   "move its data to a table, and use read_points"};
    fw_script_file *file = fw_arena_alloc(&script->arena, 1, sizeof *file, error);
    const char *name = file ? fw_arena_copy_text(&script->arena, path, error) : NULL;
    fw_source source;
    if (!name || !fw_source_read_within(&source, name, limit, &script->arena, error) ||
        !check_text(&source, error)) {
        return NULL;
    }
    *file = (fw_script_file){name, tidy(source.bytes), script->files};
    script->files = file;
    return file;
}

void fw_script_compile(lua_State *lua, const fw_script_file *file) {
    const char *name = lua_pushfstring(lua, "@%s", file->path);
    if (luaL_loadbufferx(lua, file->text, strlen(file->text), name, "t") != LUA_OK) {
        lua_error(lua);
    }
    lua_remove(lua, -2);
}

static const char *push_joined(lua_State *lua, const char *path) {
    const char *script = fw_script_of(lua)->path;
    const char *slash = strrchr(script, '/');
    if (path[0] == '/' || path[0] == '\0') {
        return lua_pushstring(lua, path);
    }
    // By itself "-" would be standard input.
    lua_pushstring(lua, !slash && strcmp(path, "-") == 0 ? "./" : "");
    lua_pushlstring(lua, script, slash ? (size_t)(slash + 1 - script) : 0);
    lua_pushstring(lua, path);
    lua_concat(lua, 3);
    return lua_tostring(lua, -1);
}

/** Puts the file of the present frame in place of the sequence's name on top. */
static const char *number_path(lua_State *lua, const char *pattern) {
    const fw_script *script = fw_script_of(lua);
    double frame =
        round(script->now.value * (script->given.fps > 0 ? script->given.fps : FW_DEFAULT_FPS));
    fw_error error;
    fw_sequence *files = fw_sequence_list(pattern, &error);
    char *path = NULL;
    if (files) {
        frame = script->given.holds_frames ? fw_sequence_held(files, frame) : frame;
        path = fw_sequence_check(files, frame, 1, &error)
                   ? fw_path_for_frame(pattern, frame, &error)
                   : NULL;
    }
    char numbered[PATH_MAX];
    snprintf(numbered, sizeof numbered, "%s", path ? path : "");
    free(path);
    fw_sequence_destroy(files);
    if (!*numbered) {
        fw_script_raise(lua, "%s", error.message);
    }
    lua_pop(lua, 1);
    return lua_pushstring(lua, numbered);
}

const char *fw_script_push_path(lua_State *lua, const char *path) {
    fw_script *script = fw_script_of(lua);
    const char *joined = push_joined(lua, path);
    if (script->now.given && script->moves && fw_path_is_sequence(joined)) {
        joined = number_path(lua, joined);
    }
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, PATHS_READ);
    if (lua_getfield(lua, -1, joined) == LUA_TNIL) {
        lua_pushvalue(lua, -3);
        lua_setfield(lua, -3, joined);
        fw_error error;
        const char **paths = fw_grow(script->paths_read, &script->path_capacity,
                                     script->path_count + 1, sizeof *paths, &error);
        if (!paths) {
            fw_script_stop(lua, error.status, "%s", error.message);
        }
        script->paths_read = paths;
        paths[script->path_count++] = joined;
    }
    if (script->given.reads.say) {
        script->given.reads.say(script->given.reads.user, joined);
    }
    lua_pop(lua, 2);
    return joined;
}

const char *fw_script_path_read(const fw_script *script, size_t index) {
    return index == 0                    ? script->path
           : index <= script->path_count ? script->paths_read[index - 1]
                                         : NULL;
}

/** "parts.bolt", "parts/bolt" and "./parts/bolt.lua" are one module. */
static const char *push_module_path(lua_State *lua, const char *name) {
    const char *rest = name + (strncmp(name, "./", 2) == 0 ? 2 : 0);
    size_t length = strlen(rest);
    length -= length > 4 && strcmp(rest + length - 4, ".lua") == 0 ? 4 : 0;
    if (length == 0 || length > NAME_MAX || rest[0] == '/' || rest[0] == '.' ||
        strstr(rest, "..")) {
        fw_script_raise(lua,
                        "require: \"%.80s\" is not beside the script; put the module in the "
                        "script's folder, or in one within it",
                        name);
    }
    char path[NAME_MAX + sizeof ".lua"];
    snprintf(path, sizeof path, "%.*s.lua", (int)length, rest);
    for (char *dot = memchr(path, '.', length); dot; dot = memchr(path, '.', length)) {
        *dot = '/';
    }
    return fw_script_push_path(lua, path);
}

static int require_module(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    const char *path = push_module_path(lua, name);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, MODULES);
    int type = lua_getfield(lua, 3, path);
    if (type == LUA_TLIGHTUSERDATA) {
        fw_script_raise(lua,
                        "require: \"%.80s\" has not finished loading; move what two modules need "
                        "of each other into a third",
                        name);
    }
    if (type != LUA_TNIL) {
        return 1;
    }
    fw_error error;
    const fw_script_file *file = fw_script_read(fw_script_of(lua), path, &error);
    if (!file) {
        fw_script_raise(lua, "require: %s", error.message);
    }
    lua_pushlightuserdata(lua, NULL);
    lua_setfield(lua, 3, path);
    fw_script_compile(lua, file);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 3, path);
    return 1;
}

const fw_script_function fw_file_functions[] = {
    {{"require", "name: string", "any",
      "What the module NAME.lua beside the script returns. It runs once."},
     require_module},
    {{0}, NULL},
};
