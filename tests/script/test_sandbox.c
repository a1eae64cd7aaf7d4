/** A script that goes wrong ends, with its line. The limits are scaled down, to end it sooner. */
#include "base/memory.h"
#include "script/pattern_cost.h"
#include "script/scripts.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

/** A million instructions and 2 MiB. */
static const fw_script_params tight = {.limit_scale = 0.002};
/** Ten times that. */
static const fw_script_params roomy = {.limit_scale = 0.02};

static void nothing_reaches_files_or_programs(void **state) {
    (void)state;
    assert_script_passes(
        "assert(not (io or os or debug or package or load or loadfile or dofile or "
        "string.dump))\nassert(not pcall(require, 'os'))",
        NULL);
    assert_script_fails("\nio.open('a')", NULL, 2, "scripts have no io; read a table with");
    assert_script_fails("local t = os.time()", NULL, 1, "scripts have no os");
    assert_script_fails("\x1bLuaT", NULL, 0, "bytecode");
    fw_error error;
    assert_null(fw_script_open(test_write_bytes("wide.lua", "\xFF\xFEr\0", 4), NULL, &error));
    assert_contains(error.message, "save it as UTF-8");
}

static void an_endless_loop_ends_with_its_line(void **state) {
    (void)state;
    const char *loops[] = {
        "while true do end",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "local function f() while true do end end while true do xpcall(f, f) end",
        "pcall(function() while true do end end) return sphere{}",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        ("coroutine.wrap(function() local x <close> = setmetatable({}, { __close = function() "
         "while true do end end }) while true do end end)()"),
        ("local c = coroutine.create(function() local x <close> = setmetatable({}, { __close = "
         "function() while true do end end }) while true do end end) coroutine.resume(c) "
         "coroutine.close(c)"),
        ("local function f(n) if n > 0 then coroutine.wrap(f)(n - 1) coroutine.wrap(f)(n - 1) end "
         "end f(60)"),
        "table.sort({3, 2, 1}, function() while true do end end)",
        "return function(time) while true do end end",
        "while true do print(1) end",
        "while true do sphere{} end",
        "local s = ('x'):rep(1e5) while true do s:upper() end",
        "local s = ('x'):rep(5e5) while true do utf8.len(s) end",
        "table.move({}, 1, 1e15, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
        "table.remove(setmetatable({}, { __len = function() return 1 << 60 end }), 1)",
        "local t = {{}} for i = 1, 50 do t = {t, t} end union(t)",
        "('a'):rep(40):match(('a*'):rep(30) .. 'b')",
        "('a'):rep(1e5):find('.-.-b')",
        "('a'):rep(1e5):gsub('a+b', '')",
        "for _ in ('('):rep(1e5):gmatch('%b()') do end",
        "('a'):rep(4e5):find(('a'):rep(2e5) .. 'b', 1, true)",
    };
    for (size_t i = 0; i < FW_COUNT_OF(loops); i++) {
        char text[512];
        snprintf(text, sizeof text, "local a = 1;\n%s\n", loops[i]);
        assert_script_fails(text, &tight, 2, "end its loop, or raise --script-limit");
    }
    assert_script_fails("local function f() return 1 + f() end\nf()", NULL, 1, "stack overflow");
    assert_script_fails("setmetatable({}, { __gc = function() end })", NULL, 1, "no __gc");
}

static void memory_is_limited_inside_and_outside_the_heap(void **state) {
    (void)state;
    const char *hoards[] = {
        "local s = 'x' while true do s = s .. s end",
        "local s = ('x'):rep(1e9)",
        "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e5) end",
        ("local all, v = {}, vec(0) "
         "for i = 1, 1e9 do all[i] = points{ x = many, a = v, b = v, c = v, d = v } end"),
        ("local p, all = points{ x = many, y = 0, z = 0, radius = 1 }, sphere{} "
         "for i = 1, 1e9 do all = all + blobs{ p, blend = 0 } end"),
    };
    for (size_t i = 0; i < FW_COUNT_OF(hoards); i++) {
        char text[512];
        snprintf(text, sizeof text, "local many = {} for i = 1, 2000 do many[i] = i end\n%s",
                 hoards[i]);
        assert_script_fails(text, &(fw_script_params){.limit_scale = 0.005}, 2, "more than 5 MiB");
    }
    assert_script_passes("for i = 1, 300 do local s = ('x'):rep(1e5) end", &roomy);
    assert_script_passes("assert((''):rep(1 << 60) == '')", &tight);
}

static void what_is_replaced_still_behaves_as_lua_does(void **state) {
    (void)state;
    assert_script_passes(
        "local ok, a, b = xpcall(function(x, y) return y, x end, error, 1, 2)\n"
        "assert(ok and a == 2 and b == 1)\n"
        "ok, a = xpcall(error, function(e) return e .. '!' end, 'no')\n"
        "assert(not ok and a == 'no!')\n"
        "local f = coroutine.wrap(function(x) xpcall(function() x = coroutine.yield(x, 5) end, "
        "print) return x end)\n"
        "assert(select(2, f(1)) == 5 and f(7) == 7 and not pcall(f))\n"
        "local t = {3, 1} table.insert(t, 2) table.insert(t, 1, 9) table.sort(t)\n"
        "assert(table.remove(t, 1) == 1 and table.concat(table.move(t, 1, 2, 2), ',') == '2,2,3')\n"
        "assert(('a,b'):gsub('(%a)', '<%1>') == '<a>,<b>' and ('ab'):rep(2, '-') == 'ab-ab')\n"
        "local csv, rows = ('1.5,22,333,4,5,6\\n'):rep(2000), 0\n"
        "for _ in csv:gmatch('(.-),(.-),(.-),(.-),(.-),(.-)\\n') do rows = rows + 1 end\n"
        "assert(rows == 2000 and csv:find('22', -20) == #csv - 12)\n"
        "math.randomseed(4) a = math.random() math.randomseed(4) assert(a == math.random())",
        &roomy);
}

static void printing_reaches_the_caller(void **state) {
    (void)state;
    test_notes heard = {0};
    assert_script_passes("print('at', vec(1, 2), nil)",
                         &(fw_script_params){.prints = test_listen(&heard)});
    assert_string_equal(heard.text, "at\t{1, 2, 0}\tnil\n");
}

static void append_random(char *text, const char *const *pieces, size_t kinds, int most,
                          uint64_t *seed) {
    for (int count = (int)test_random(seed, 0, most + 1); count > 0; count--) {
        const char *piece = pieces[(size_t)test_random(seed, 0, (double)kinds)];
        memcpy(text + strlen(text), piece, strlen(piece) + 1);
    }
}

/** Lua's own matcher says where the first match starts. The rehearsal has found a match if a limit
 *  of one match saves it steps, since the subject goes on beyond it. */
static void the_rehearsal_matches_where_lua_does(void **state) {
    (void)state;
    const char *items[] = {
        "a", "b", "1", ".", "%a",   "%D",  "[a-b]", "[^a]", "[]a]", "[%d(]", "[a-]", "*", "*", "+",
        "-", "?", "(", ")", "(a*)", "(.)", "()",    "%1",   "%b()", "%f[a]", "%(",   "$", "%", "["};
    const char *letters[] = {"a", "a", "b", "1", "(", ")", "-", "]"};
    lua_State *lua = luaL_newstate();
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, false);
    uint64_t seed = 3;
    int outcomes[2] = {0};
    for (int trial = 0; trial < 40000; trial++) {
        char pattern[64] = "";
        char subject[64] = "";
        append_random(pattern, items, FW_COUNT_OF(items), 6, &seed);
        append_random(subject, letters, FW_COUNT_OF(letters), 10, &seed);
        fw_search search = {subject, pattern, strlen(subject), strlen(pattern), .matches = 1};
        double first = fw_search_steps(&search, INFINITY);
        search.matches = 2;
        bool found = fw_search_steps(&search, INFINITY) > first;
        lua_settop(lua, 1);
        lua_getfield(lua, 1, "match");
        lua_pushstring(lua, subject);
        lua_pushstring(lua, pattern);
        if (lua_pcall(lua, 2, 1, 0) == LUA_OK) {
            assert_that(found == !lua_isnil(lua, -1), "\"%s\" in \"%s\"", pattern, subject);
            outcomes[found]++;
        }
    }
    lua_close(lua);
    assert_true(outcomes[0] > 5000 && outcomes[1] > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_reaches_files_or_programs),
        cmocka_unit_test(an_endless_loop_ends_with_its_line),
        cmocka_unit_test(memory_is_limited_inside_and_outside_the_heap),
        cmocka_unit_test(what_is_replaced_still_behaves_as_lua_does),
        cmocka_unit_test(printing_reaches_the_caller),
        cmocka_unit_test(the_rehearsal_matches_where_lua_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
