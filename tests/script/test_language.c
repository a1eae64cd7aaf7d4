/** What scripts have besides nodes: parameters, scenes, time, vectors and keyframes. */
#include "base/memory.h"
#include "fieldwork/noise.h"
#include "script/scripts.h"
#include "support/process.h"

#include <stdio.h>
#include <unistd.h>

#define SET(...) (&(fw_script_params){.settings = TEST_WORDS(__VA_ARGS__)})

#define EVERY_TYPE                                                                                 \
    "local k = param('k', 12, { min = 0, max = 40, help = 'How much.' })\n"                        \
    "local n = param('n', 3, { type = 'integer' })\n"                                              \
    "local on = param('on', true)\n"                                                               \
    "local tint = param('tint', '#ff0033')\n"                                                      \
    "local at = param('at', {1, 2, 3})\n"                                                          \
    "local kind = param('kind', 'oak', { choices = {'oak', 'fir'} })\n"                            \
    "local file = param('file', 'a.csv', { type = 'path' })\n"                                     \
    "local label = param('label', 'a=b')\n"

static void a_parameter_of_each_type_has_its_default_or_its_setting(void **state) {
    (void)state;
    assert_script_passes(EVERY_TYPE "assert(k .. n .. kind .. file .. label == '123oaka.csva=b')\n"
                                    "assert(on) near(tint, {1, 0, 0.2}) near(at * 2, {2, 4, 6})",
                         NULL);
    assert_script_passes(EVERY_TYPE
                         "assert(k .. n .. kind .. file .. label == '2.57fir/b.csvc=d')\n"
                         "assert(not on) near(tint, {0, 1, 0}) near(at, 5)\n"
                         "assert(param('k', 12) == 2.5)",
                         SET("k=1", "k=2.5", "n=7", "on=no", "tint=#0f0", "at=5", "kind=FIR",
                             "file=/b.csv", "label=c=d"));
    char folder[256];
    char check[512];
    assert_non_null(getcwd(folder, sizeof folder));
    snprintf(check, sizeof check, "assert(param('f', 'a', { type = 'path' }) == [[%s/b]])", folder);
    assert_script_passes(check, SET("f=b"));
}

static void a_wrong_setting_is_wrong_usage(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"k=41", "k is \"41\"; give a number from 0 up to 40"},
        {"n=1.5", "give a whole number"},
        {"kind=firr", "did you mean \"fir\"?"},
        {"tnit=#fff", "did you mean \"tint\"?"},
        {"shadow_stpe=1", "did you mean \"shadow_step\"?"},
        {"refraction=2", "refraction is \"2\""},
        {"k", "k has no value"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_error error;
        assert_null(try_script("pcall(function()\n" EVERY_TYPE "end) return sphere{}",
                               SET(cases[i][0]), &error)
                        .field);
        assert_int_equal(error.status, FW_ERROR_USAGE);
        assert_contains(error.message, cases[i][1]);
    }
}

static void a_wrong_declaration_names_its_line(void **state) {
    (void)state;
    assert_script_fails("param('k', 50, { max = 40 })", NULL, 1, "k is \"50\"");
    assert_script_fails("param('k', 5, {\n mxa = 40 })", NULL, 2, "did you mean \"max\"?");
    assert_script_fails("param('k', 5, {0, 40})", NULL, 1, "write {min = 0, max = 1}");
    assert_script_fails("param('k')", NULL, 1, "k is nil");
    assert_script_fails("param('a b', 1)", NULL, 1, "no name that -D can set");
    assert_script_fails("param('k', 'c', { choices = {'a', 'b'} })", NULL, 1, "one of a, b");
    assert_script_fails("param('k', 'c', { type = 'choice' })", NULL, 1, "has choices");
    assert_script_fails("param('k', 1)\nparam('k', 2)", NULL, 2, "declared already");
    assert_script_fails("for i = 1, 999 do param('k' .. i, 1) end", NULL, 1, "limit of 256");
}

static void a_scene_has_its_camera_and_look_unless_a_setting_wins(void **state) {
    (void)state;
    const char *texts[] = {
        "return scene{ box{}, camera = { eye = {1, 2, 3}, target = {0, 1, 0}, fov = 25 },\n"
        "  material = 'ground', refraction = 0, shadow = 2, shadow_step = 10 }",
        "return scene{ box{}, camera = { {1, 2, 3}, vec(0, 1, 0), 25 }, material = 'ground',\n"
        "  refraction = 0, shadow = param('shadow', 1) * 2 - 3, shadow_step = 10 }"};
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        fw_error error;
        fw_scene scene = try_script(texts[i], SET("shadow=3"), &error);
        assert_ok(scene.field, error);
        assert_near(scene.camera.eye[2], 3, 0);
        assert_near(scene.camera.target[1], 1, 0);
        assert_near(scene.camera.fov_degrees, 25, 0);
        assert_int_equal(scene.look.material, FW_MATERIAL_GROUND);
        assert_near(scene.look.refraction, 0, 0);
        assert_near(scene.look.shadow, 3, 0);
        assert_near(scene.look.shadow_step, 10, 0);
        fw_field_destroy(scene.field);
    }
}

static double reach_at(fw_script *script, double time) {
    fw_error error;
    fw_scene scene;
    assert_ok(fw_script_scene(script, time, &scene, &error), error);
    double reach = fw_field_bounds(scene.field).max[0];
    fw_field_destroy(scene.field);
    return reach;
}

static void a_frame_depends_on_its_time_and_the_seed_alone(void **state) {
    (void)state;
    const char *path = test_write("moving.lua", "local a = math.random()\nreturn function(t)\n"
                                                "  return sphere(t + (a + math.random()) / 2) end");
    double reaches[3];
    for (uint32_t i = 0; i < 3; i++) {
        fw_error error;
        fw_script *script = fw_script_open(path, &(fw_script_params){.seed = i / 2}, &error);
        assert_ok(script, error);
        assert_true(fw_script_moves(script));
        if (i == 1) {
            reach_at(script, 7);
            fw_scene scene;
            assert_false(fw_script_scene(script, -5, &scene, &error));
            assert_contains(error.message, "moving.lua:3: sphere: radius is");
        }
        reaches[i] = reach_at(script, 2);
        assert_near(reach_at(script, 5), reaches[i] + 3, 1e-6);
        fw_script_destroy(script);
    }
    assert_near(reaches[0], reaches[1], 0);
    assert_true(reaches[0] != reaches[2]);
}

static void pairs_has_one_order(void **state) {
    (void)state;
    assert_script_passes("local t, seen = { 'x', 'y', [-1] = 0, [2.5] = 0 }, ''\n"
                         "for letter in ('qwertyuiop'):gmatch('.') do t[letter] = true end\n"
                         "for key in pairs(t) do seen = seen .. key t.w = nil end\n"
                         "assert(seen == '-1122.5eiopqrtuy', seen)",
                         NULL);
}

static void vectors_follow_their_algebra(void **state) {
    (void)state;
    assert_script_passes(
        "local a, b = vec(1, 2, 3), vec{4, 5, 6}\n"
        "near(a + b, {5, 7, 9}) near({1, 1, 1} - a, {0, -1, -2}) near(2 * a * b, {8, 20, 36})\n"
        "near(b / 2, {2, 2.5, 3}) near(-a, {-1, -2, -3}) near(a:dot(b), 32)\n"
        "near(a:cross(b), {-3, 6, -3}) near(vec(3, 4):length(), 5) near(vec(0, 3, 4):normalize(), "
        "{0, .6, .8})\n"
        "near(a:rotate({0, 2, 0}, 90), {3, 2, -1}) near(a:rotate(1, 120), {3, 1, 2})\n"
        "assert(a == vec(a:unpack()) and a ~= b and a.x + a.y * a[3] == 7 and #a == 3)\n"
        "assert(tostring(a / 2) == '{0.5, 1, 1.5}' and not pcall(a.normalize, vec(0)))\n"
        "near(mix(a, b, 0.25), a + 0.75) near(mix('#000', '#fff', 0.5), 0.5) assert(mix(2, 4, 2) "
        "== 6)\n"
        "near(hsv(0), {1, 0, 0}) near(hsv(-150, 0.5, 0.8), {0.4, 0.6, 0.8}) near(hsv(420), {1, 1, "
        "0})\n"
        "near(clamp(5, 1, 3), 3) near(clamp(-1), 0) near(smoothstep(2, 6, 3), 5 / 32)",
        NULL);
}

static void keyframes_pass_through_their_keys(void **state) {
    (void)state;
    assert_script_passes(
        "local f = keyframes{ {1, 10}, {3, 20}, {4, 0, 'in'}, {5, 7, ease = 'step'} }\n"
        "near(f(-9), 10) near(f(2), 15) near(f(3), 20) near(f(3.5), 17.5) near(f(4.9), 0) "
        "near(f(5), 7) near(f(99), 7)\n"
        "local g = keyframes{ loop = true, ease = 'smooth', {1, {0, 0, 0}}, {2, {32, 0, 0}}, {3, "
        "{0, 0, 0}} }\n"
        "near(g(1.25), {5, 0, 0}) near(g(7.25), {5, 0, 0}) near(g(-0.75), {5, 0, 0})\n"
        "near(keyframes{ {0, '#f00'} }(3), {1, 0, 0})\n"
        "for name in ('linear smooth in out in_out sine back elastic bounce'):gmatch('%S+') do\n"
        "  assert(ease(name, 0) == 0 and ease(name, 1) == 1)\n"
        "  for i = 0, 999 do\n"
        "    assert(math.abs(ease(name, (i + 1) / 1000) - ease(name, i / 1000)) < 0.02, name)\n"
        "  end\n"
        "end",
        NULL);
    assert_script_fails("keyframes{ {1, 0}, {1, 1} }", NULL, 1, "key 2 is no later than key 1");
    assert_script_fails("keyframes{ {0, 0, 'smoth'} }", NULL, 1, "did you mean \"smooth\"?");
    assert_script_fails("keyframes{ 1, 2 }", NULL, 1, "key 1 is no {TIME, VALUE}");
    assert_script_fails("keyframes{}", NULL, 1, "no list of keys");
}

static void the_noises_are_the_librarys(void **state) {
    (void)state;
    const fw_noise_params rough = {.octaves = 2, .persistence = 0.7, .seed = 9};
    const fw_noise_params cells = {.kind = FW_NOISE_CELLULAR, .ridged = true, .warp = 0.5};
    char text[1024];
    snprintf(
        text, sizeof text,
        "near(noise1(-3.3), %.17g)\n"
        "near(noise1(2.5, { octaves = 2, persistence = 0.7, seed = 9 }), %.17g)\n"
        "near(noise2(1.5, -2.25), %.17g) near(noise2{1.5, -2.25}, noise2(1.5, -2.25))\n"
        "near(noise3(vec(0.1, 2, 3.5), { kind = 'cellular', ridged = true, warp = 0.5 }), %.17g)",
        fw_noise1(-3.3, NULL), fw_noise1(2.5, &rough), fw_noise2(1.5, -2.25, NULL),
        fw_noise3(0.1, 2, 3.5, &cells));
    assert_script_passes(text, NULL);
    assert_script_fails("noise1(1, {\n octave = 2 })", NULL, 2, "did you mean \"octaves\"?");
    assert_script_fails("noise3(1, 2)", NULL, 1, "noise3: z is missing");
    assert_script_fails("noise1(1, 2)", NULL, 1, "its options are a number");
    assert_script_fails("noise1(1 / 0)", NULL, 1, "x is not finite");
}

static void points_take_a_list_or_one_value_for_each_column(void **state) {
    (void)state;
    assert_script_passes(
        "local t = points{ position = {{0, 1, 2}, vec(3, 4, 5), {6, 7}}, radius = {1, 2, 3},\n"
        "  colour = {'#f00', {0, 1, 0}, hsv(240)}, kind = 'oak', up = vec(0, 1, 0) }\n"
        "local row = t:row(2)\n"
        "near(row.position, {6, 7, 0}) near({row.red, row.green, row.blue}, {0, 0, 1})\n"
        "assert(#t == 3 and row.radius == 3 and row.kind == 'oak' and row['up.y'] == 1)\n"
        "assert(not pcall(t.row, t, 3) and t:row(0).red == 1)\n"
        "assert(points{ position = {{0, 0, 0}, {1, 0, 0}}, color = {0, 0.5, 1} }:row(1).green == "
        "0.5)",
        NULL);
    fw_field *field = script_field("return points{ position = {4, 0, 0}, radius = 2 }");
    assert_int_equal(fw_field_param(field, "blend").type, FW_TYPE_NUMBER);
    fw_field_destroy(field);
}

static void the_reference_and_the_definitions_are_current(void **state) {
    (void)state;
    const char *paths[] = {[FW_REFERENCE_MARKDOWN] = FW_SOURCE_DIR "/docs/nodes.md",
                           [FW_REFERENCE_LUALS] = FW_SOURCE_DIR "/assets/luals/fieldwork.lua"};
    for (size_t format = 0; format < FW_COUNT_OF(paths); format++) {
        const char *kept = test_read(paths[format], NULL);
        char *text = fw_script_reference((fw_reference_format)format, NULL);
        bool current = text && strcmp(text, kept) == 0;
        free(text);
        assert_that(current, "%s is out of date; run tools/reference", paths[format]);
        for (size_t i = 0; fw_node_at(i); i++) {
            char entry[128];
            snprintf(entry, sizeof entry, format ? "\nfunction %s(" : "\n### %s\n",
                     fw_node_at(i)->name);
            assert_that(strstr(kept, entry), "%s lacks %s", paths[format], fw_node_at(i)->name);
        }
    }
    fw_error error;
    fw_script *script = fw_script_open(paths[FW_REFERENCE_LUALS], NULL, &error);
    assert_ok(script, error);
    fw_script_destroy(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parameter_of_each_type_has_its_default_or_its_setting),
        cmocka_unit_test(a_wrong_setting_is_wrong_usage),
        cmocka_unit_test(a_wrong_declaration_names_its_line),
        cmocka_unit_test(a_scene_has_its_camera_and_look_unless_a_setting_wins),
        cmocka_unit_test(a_frame_depends_on_its_time_and_the_seed_alone),
        cmocka_unit_test(pairs_has_one_order),
        cmocka_unit_test(vectors_follow_their_algebra),
        cmocka_unit_test(keyframes_pass_through_their_keys),
        cmocka_unit_test(the_noises_are_the_librarys),
        cmocka_unit_test(points_take_a_list_or_one_value_for_each_column),
        cmocka_unit_test(the_reference_and_the_definitions_are_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
