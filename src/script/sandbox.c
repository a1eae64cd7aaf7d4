#include "script/sandbox.h"

#include "base/error.h"
#include "script/budget.h"
#include "script/failure.h"
#include "script/keys.h"
#include "script/pattern_cost.h"

#include <lualib.h>
#include <math.h>
#include <string.h>

#define MAX_PRINTS 1000
/** A coroutine's first instructions are too few to reach the hook. */
#define INSTRUCTIONS_PER_COROUTINE 200
#define SEED_FUNCTION "randomseed"

/** Each replacement has the library's own function as its upvalue, and runs it in its own frame. */
static int call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int spend_then_call(lua_State *lua, double instructions) {
    fw_budget_spend(lua, instructions);
    return call_original(lua);
}

/* Loops that run in C */

static int rehearse(lua_State *lua, fw_search search, int start_index) {
    search.subject = luaL_checklstring(lua, 1, &search.subject_length);
    search.pattern = luaL_checklstring(lua, 2, &search.pattern_length);
    double start = start_index ? (double)luaL_optinteger(lua, start_index, 1) : 1;
    double length = (double)search.subject_length;
    search.start = (size_t)fmin(fmax(start < 0 ? length + start : start - 1, 0), length + 1);
    return spend_then_call(lua, fw_search_steps(&search, fw_script_of(lua)->budget.instructions));
}

static int string_find(lua_State *lua) {
    size_t length = 0;
    const char *pattern = luaL_checklstring(lua, 2, &length);
    bool special = false;
    for (size_t i = 0; i < length && !special; i++) {
        special = pattern[i] && strchr("^$*+?.([%-", pattern[i]);
    }
    bool plain = lua_toboolean(lua, 4) || !special;
    return rehearse(lua, (fw_search){.plain = plain, .anchors = true, .matches = 1}, 3);
}

static int string_match(lua_State *lua) {
    return rehearse(lua, (fw_search){.anchors = true, .matches = 1}, 3);
}

static int string_gmatch(lua_State *lua) {
    return rehearse(lua, (fw_search){.matches = INFINITY}, 3);
}

static int string_gsub(lua_State *lua) {
    double most = (double)luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    return rehearse(lua, (fw_search){.anchors = true, .matches = most}, 0);
}

/** The memory limit bounds any other repeat. */
static int string_rep(lua_State *lua) {
    size_t length = 0;
    size_t separator = 0;
    luaL_checklstring(lua, 1, &length);
    luaL_optlstring(lua, 3, "", &separator);
    if (length + separator == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    return call_original(lua);
}

/** A table can claim any length, whatever it holds. */
static double length_of_first(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return (double)luaL_len(lua, 1);
}

static int table_insert(lua_State *lua) {
    bool shifts = lua_gettop(lua) == 3;
    return spend_then_call(lua, shifts ? length_of_first(lua) - lua_tonumber(lua, 2) : 0);
}

static int table_remove(lua_State *lua) {
    bool shifts = !lua_isnoneornil(lua, 2);
    return spend_then_call(lua, shifts ? length_of_first(lua) - lua_tonumber(lua, 2) : 0);
}

static int table_move(lua_State *lua) {
    return spend_then_call(lua, lua_tonumber(lua, 3) - lua_tonumber(lua, 2));
}

static int table_concat(lua_State *lua) {
    double last = lua_isnoneornil(lua, 4) ? length_of_first(lua) : lua_tonumber(lua, 4);
    return spend_then_call(lua, last - lua_tonumber(lua, 3));
}

static int table_sort(lua_State *lua) {
    double length = length_of_first(lua);
    return spend_then_call(lua, length * log2(fmax(length, 1)));
}

/* Places where Lua turns its hooks off */

static int set_metatable(lua_State *lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            fw_script_raise(lua, "scripts have no __gc; take it out, as there is nothing to close");
        }
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

/** The handler runs once the stack has unwound, since an error may come from within the hook. */
static int finish_xpcall(lua_State *lua, int status, lua_KContext context) {
    (void)context;
    bool succeeded = status == LUA_OK || status == LUA_YIELD;
    if (!succeeded) {
        fw_budget_spend(lua, 1);
        lua_pushvalue(lua, 1);
        lua_insert(lua, 2);
        lua_pcall(lua, 1, 1, 0);
    }
    luaL_checkstack(lua, 1, NULL);
    lua_pushboolean(lua, succeeded);
    lua_replace(lua, 1);
    return lua_gettop(lua);
}

static int call_with_handler(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 1);
    lua_copy(lua, 2, 1);
    lua_replace(lua, 2);
    int status = lua_pcallk(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0, 0, finish_xpcall);
    return finish_xpcall(lua, status, 0);
}

static int use_coroutine(lua_State *lua) {
    return spend_then_call(lua, INSTRUCTIONS_PER_COROUTINE);
}

/** Unlike Lua's own, it does not close a coroutine that has failed, perhaps within the hook. */
static int resume_wrapped(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    int count = call_original(lua);
    if (!lua_toboolean(lua, -count)) {
        return lua_error(lua);
    }
    return count - 1;
}

static int wrap_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    fw_budget_spend(lua, INSTRUCTIONS_PER_COROUTINE);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_State *coroutine = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    lua_pushcclosure(lua, resume_wrapped, 2);
    return 1;
}

/** Its settings stay the library's. */
static int collect_garbage(lua_State *lua) {
    luaL_checkoption(lua, 1, "collect", (const char *const[]){"collect", "count", "step", NULL});
    return spend_then_call(lua, 1);
}

/* The same results on every run */

static int next_pair(lua_State *lua) {
    lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3));
    while (lua_rawgeti(lua, lua_upvalueindex(2), ++place) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(lua, place);
            lua_replace(lua, lua_upvalueindex(3));
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

static int sorted_pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        return call_original(lua);
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    fw_push_sorted_keys(lua, 1, false);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    return 1;
}

void fw_sandbox_seed(lua_State *lua, lua_Integer stream) {
    lua_getfield(lua, LUA_REGISTRYINDEX, SEED_FUNCTION);
    lua_pushinteger(lua, fw_script_of(lua)->given.seed);
    lua_pushinteger(lua, stream);
    lua_call(lua, 2, 0);
}

/** With no argument, Lua's own reads the clock. */
static int random_seed(lua_State *lua) {
    if (lua_isnone(lua, 1)) {
        fw_sandbox_seed(lua, 0);
        return 0;
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/* Telling the user */

static int print_line(lua_State *lua) {
    fw_script *script = fw_script_of(lua);
    int count = lua_gettop(lua);
    if (++script->print_count > MAX_PRINTS) {
        if (script->print_count == MAX_PRINTS + 1) {
            fw_note(&script->given.prints, "%s: only %d prints are shown", script->path,
                    MAX_PRINTS);
        }
        return 0;
    }
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    if (script->given.prints.say) {
        script->given.prints.say(script->given.prints.user, lua_tostring(lua, -1));
    }
    return 0;
}

/** `radius = radus` is good Lua, and leaves the radius at its default. */
static int read_unset_global(lua_State *lua) {
    lua_pushvalue(lua, 2);
    if (lua_type(lua, 2) == LUA_TSTRING && lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        const char *name = lua_tostring(lua, 2);
        lua_pushboolean(lua, true);
        lua_setfield(lua, lua_upvalueindex(1), name);
        fw_place place = fw_script_place(lua);
        const char *nearest = fw_script_nearest_variable(lua, name);
        fw_note(&fw_script_of(lua)->notes, "%s:%d: %.80s was never set, so it is nil%s%s%s",
                place.path, place.line, name, nearest ? "; did you mean \"" : "",
                nearest ? nearest : "", nearest ? "\"?" : "");
    }
    return 0;
}

static const struct replacement {
    const char *library, *name;
    lua_CFunction call;   /**< NULL takes the function away. */
    const char *original; /**< The upvalue, if it has another name. */
} replacements[] = {
    {LUA_GNAME, "dofile", NULL, NULL},
    {LUA_GNAME, "load", NULL, NULL},
    {LUA_GNAME, "loadfile", NULL, NULL},
    {LUA_GNAME, "collectgarbage", collect_garbage, NULL},
    {LUA_GNAME, "pairs", sorted_pairs, NULL},
    {LUA_GNAME, "print", print_line, NULL},
    {LUA_GNAME, "setmetatable", set_metatable, NULL},
    {LUA_GNAME, "xpcall", call_with_handler, NULL},
    {LUA_COLIBNAME, "close", use_coroutine, NULL},
    {LUA_COLIBNAME, "create", use_coroutine, NULL},
    {LUA_COLIBNAME, "wrap", wrap_coroutine, "resume"},
    {LUA_MATHLIBNAME, "randomseed", random_seed, NULL},
    {LUA_STRLIBNAME, "dump", NULL, NULL},
    {LUA_STRLIBNAME, "find", string_find, NULL},
    {LUA_STRLIBNAME, "gmatch", string_gmatch, NULL},
    {LUA_STRLIBNAME, "gsub", string_gsub, NULL},
    {LUA_STRLIBNAME, "match", string_match, NULL},
    {LUA_STRLIBNAME, "rep", string_rep, NULL},
    {LUA_TABLIBNAME, "concat", table_concat, NULL},
    {LUA_TABLIBNAME, "insert", table_insert, NULL},
    {LUA_TABLIBNAME, "move", table_move, NULL},
    {LUA_TABLIBNAME, "remove", table_remove, NULL},
    {LUA_TABLIBNAME, "sort", table_sort, NULL},
};

void fw_sandbox_open(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (size_t i = 0; i < FW_COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "randomseed");
    lua_setfield(lua, LUA_REGISTRYINDEX, SEED_FUNCTION);
    lua_pop(lua, 1);

    for (size_t i = 0; i < FW_COUNT_OF(replacements); i++) {
        const struct replacement *each = &replacements[i];
        lua_getglobal(lua, each->library);
        if (each->call) {
            lua_getfield(lua, -1, each->original ? each->original : each->name);
            lua_pushcclosure(lua, each->call, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, each->name);
        lua_pop(lua, 1);
    }

    lua_pushglobaltable(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcclosure(lua, read_unset_global, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
