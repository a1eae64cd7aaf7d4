#include "script/failure.h"

#include "base/error.h"
#include "script/budget.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** Finding a level of the stack takes as many steps as its number. */
#define MAX_LEVELS 200

/** Finds the first function of Lua from `*level` outwards. */
static bool find_frame(lua_State *lua, int *level, lua_Debug *frame) {
    for (; *level < MAX_LEVELS && lua_getstack(lua, *level, frame); ++*level) {
        lua_getinfo(lua, "Sl", frame);
        if (frame->currentline > 0) {
            return true;
        }
    }
    return false;
}

fw_place fw_script_place(lua_State *lua) {
    lua_Debug frame;
    int level = 0;
    return find_frame(lua, &level, &frame) ? (fw_place){frame.source + 1, frame.currentline}
                                           : (fw_place){fw_script_of(lua)->path, 0};
}

static void prefix_place(fw_error *error, fw_place place) {
    if (place.line > 0) {
        fw_error_prefix(error, "%s:%d: ", place.path, place.line);
    } else {
        fw_error_prefix(error, "%s: ", place.path);
    }
}

static _Noreturn void throw_text(lua_State *lua, const char *text) {
    lua_settop(lua, 0);
    lua_pushstring(lua, text);
    lua_error(lua);
    abort();
}

void fw_script_raise_at(lua_State *lua, fw_place place, const char *message) {
    fw_error error;
    fw_error_set(&error, FW_ERROR_INPUT, "%s", message);
    prefix_place(&error, place);
    throw_text(lua, error.message);
}

void fw_script_raise(lua_State *lua, const char *format, ...) {
    fw_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    fw_script_raise_at(lua, fw_script_place(lua), error.message);
}

void fw_script_stop(lua_State *lua, fw_status status, const char *format, ...) {
    fw_error *stop = &fw_script_of(lua)->stop;
    if (stop->status == FW_OK) {
        char message[sizeof stop->message];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        fw_error_set(stop, status, "%s", message);
        prefix_place(stop, fw_script_place(lua));
    }
    lua_sethook(lua, lua_gethook(lua), LUA_MASKCOUNT, 1);
    // A hook shares the frame of the function that it interrupts, so the stack has to stay.
    lua_pushboolean(lua, false);
    lua_error(lua);
    abort();
}

const char *fw_script_describe(lua_State *lua, int index) {
    static const char *const names[LUA_NUMTYPES] = {
        [LUA_TNIL] = "nil",           [LUA_TBOOLEAN] = "a boolean", [LUA_TNUMBER] = "a number",
        [LUA_TSTRING] = "a string",   [LUA_TTABLE] = "a table",     [LUA_TFUNCTION] = "a function",
        [LUA_TTHREAD] = "a coroutine"};
    int type = lua_type(lua, index);
    if (type == LUA_TUSERDATA && luaL_getmetafield(lua, index, "__metatable") != LUA_TNIL) {
        const char *name = lua_tostring(lua, -1);
        lua_pop(lua, 1);
        return name;
    }
    return type != LUA_TNONE && names[type] ? names[type] : "missing";
}

static int compare_texts(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/** In sorted order, since the first of equally near names wins, and Lua's order varies by run. */
void fw_script_offer_keys(lua_State *lua, int index, fw_spelling *spelling) {
    const char *names[1024];
    size_t count = 0;
    index = lua_absindex(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING && count < FW_COUNT_OF(names)) {
            names[count++] = lua_tostring(lua, -2);
        }
    }
    qsort(names, count, sizeof *names, compare_texts);
    for (size_t i = 0; i < count; i++) {
        fw_spelling_offer(spelling, names[i]);
    }
}

const char *fw_script_nearest_variable(lua_State *lua, const char *name) {
    fw_spelling spelling = {.wrong = name};
    lua_Debug frame;
    for (int level = 0; find_frame(lua, &level, &frame); level++) {
        const char *local = NULL;
        for (int i = 1; (local = lua_getlocal(lua, &frame, i)); i++) {
            lua_pop(lua, 1);
            if (local[0] != '(' && strcmp(local, name) != 0) {
                fw_spelling_offer(&spelling, local);
            }
        }
    }
    lua_pushglobaltable(lua);
    fw_script_offer_keys(lua, -1, &spelling);
    lua_pop(lua, 1);
    return spelling.nearest;
}

/** The remedy for a name that plain Lua has and a script lacks, or NULL. */
static const char *withheld(const char *name) {
    static const char *const names[][2] = {
        {"io", "read a table with read_points, and set values with param"},
        {"os", "return a function of time to animate, and set values with param"},
        {"debug", "use print"},
        {"package", "require finds modules beside the script"},
        {"load", "put the code in a file beside the script, and require it"},
        {"loadfile", "use require"},
        {"dofile", "use require"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        if (strcmp(name, names[i][0]) == 0) {
            return names[i][1];
        }
    }
    return NULL;
}

/** Lua says "attempt to call a nil value (global 'sphre')". This says what to do about it. */
static void add_remedy(lua_State *lua, fw_error *error) {
    char name[64];
    char *said = strstr(error->message, "attempt to ");
    const char *variable = said ? strstr(said, " a nil value (global '") : NULL;
    if (variable && sscanf(variable, " a nil value (global '%63[^']", name) == 1) {
        size_t room = sizeof error->message - (size_t)(said - error->message);
        const char *nearest = fw_script_nearest_variable(lua, name);
        if (withheld(name)) {
            snprintf(said, room, "scripts have no %s; %s", name, withheld(name));
        } else if (nearest) {
            snprintf(said, room, "nothing is called \"%s\"; did you mean \"%s\"?", name, nearest);
        } else {
            snprintf(said, room, "nothing is called \"%s\"; `fieldwork help` lists the nodes",
                     name);
        }
    } else if (strstr(error->message, " near 'repeat'")) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length,
                 "; repeat is a word of Lua's, so the node is called repeated");
    }
}

/** Whether the message starts with a file of the script. Lua cuts the start off a long path, which
 *  this restores. */
static bool complete_path(const fw_script *script, fw_error *error) {
    char *message = error->message;
    for (const fw_script_file *file = script->files; file; file = file->older) {
        size_t length = strlen(file->path);
        if (strncmp(message, file->path, length) == 0 && message[length] == ':') {
            return true;
        }
        size_t kept = LUA_IDSIZE - sizeof "...";
        if (length > kept && strncmp(message, "...", 3) == 0 &&
            strncmp(message + 3, file->path + length - kept, kept) == 0) {
            memmove(message, message + 3, strlen(message + 3) + 1);
            fw_error_prefix(error, "%.*s", (int)(length - kept), file->path);
            return true;
        }
    }
    return false;
}

/** A fault in a module may be its caller's. */
static void add_caller(lua_State *lua, fw_error *error) {
    const char *script = fw_script_of(lua)->path;
    if (strncmp(error->message, script, strlen(script)) == 0) {
        return;
    }
    lua_Debug frame;
    for (int level = 0; find_frame(lua, &level, &frame); level++) {
        if (strcmp(frame.source + 1, script) == 0) {
            size_t length = strlen(error->message);
            snprintf(error->message + length, sizeof error->message - length, " (from %s:%d)",
                     script, frame.currentline);
            return;
        }
    }
}

void fw_script_explain(lua_State *failed, int status, fw_error *error) {
    fw_script *script = fw_script_of(failed);
    fw_error said = script->stop;
    if (said.status == FW_OK) {
        if (status == LUA_ERRMEM) {
            fw_budget_explain_memory(&script->budget, &said);
        } else if (lua_type(failed, -1) == LUA_TSTRING) {
            fw_error_set(&said, FW_ERROR_INPUT, "%s", lua_tostring(failed, -1));
        } else {
            fw_error_set(&said, FW_ERROR_INPUT, "it raised %s as an error; give error() a string",
                         lua_typename(failed, lua_type(failed, -1)));
        }
        if (!complete_path(script, &said)) {
            prefix_place(&said, fw_script_place(failed));
        }
        if (lua_checkstack(failed, 4)) {
            add_remedy(failed, &said);
        }
    }
    add_caller(failed, &said);
    fw_error_set(error, said.status, "%s", said.message);
}
