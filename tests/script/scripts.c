#include "script/scripts.h"

#include "base/text.h"

#include <stdio.h>

fw_scene try_script(const char *text, const fw_script_params *params, fw_error *error) {
    fw_scene scene = {0};
    fw_script *script = fw_script_open(test_write("scene.lua", text), params, error);
    if (script) {
        fw_script_scene(script, 0, &scene, error);
    }
    fw_script_destroy(script);
    return scene;
}

fw_field *script_field(const char *text) {
    fw_error error = {0};
    fw_field *field = try_script(text, NULL, &error).field;
    assert_that(field, "%s\n%s", text, error.message);
    return field;
}

void assert_script_passes(const char *statements, const fw_script_params *params) {
    fw_text text = {0};
    fw_text_printf(&text,
                   "local function near(a, b) if not ((vec(a) - b):length() < 1e-9) then "
                   "error(tostring(a) .. ' is not ' .. tostring(vec(b)), 2) end end %s\n"
                   "return sphere{}",
                   statements);
    fw_error error = {0};
    fw_field *field = try_script(fw_text_string(&text), params, &error).field;
    fw_text_clear(&text);
    assert_ok(field, error);
    fw_field_destroy(field);
}

void assert_script_fails(const char *text, const fw_script_params *params, int line,
                         const char *words) {
    fw_error error = {0};
    assert_that(!try_script(text, params, &error).field, "it succeeds: %s", text);
    char place[512];
    snprintf(place, sizeof place, line ? "%s:%d: " : "%s: ", test_path("scene.lua"), line);
    assert_that(strncmp(error.message, place, strlen(place)) == 0 && strstr(error.message, words),
                "%s\ngives \"%s\", not line %d and \"%s\"", text, error.message, line, words);
    assert_int_equal(error.status, FW_ERROR_INPUT);
}
