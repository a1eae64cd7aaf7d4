/** Splines, points along them, and grammars. */
#include "fieldwork/space.h"

#include "base/vector.h"
#include "script/scripts.h"

static double gap(const double a[3], const double b[3]) {
    return fw_vec_length(fw_vec_sub(fw_vec_of(a), fw_vec_of(b)));
}

static void a_spline_passes_its_points_at_an_even_speed(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 8; trial++) {
        double points[7 * 3];
        for (int i = 0; i < 7 * 3; i++) {
            points[i] = test_random(&seed, -10, 10);
        }
        fw_error error;
        fw_spline *spline =
            fw_spline_create(points, 7, &(fw_spline_params){trial & 1, trial & 2}, &error);
        assert_ok(spline, error);
        assert_int_equal(fw_spline_spans(spline), trial & 2 ? 7 : 6);
        for (size_t i = 0; i <= fw_spline_spans(spline); i++) {
            assert_near(gap(fw_spline_at(spline, fw_spline_span_start(spline, i)).position,
                            points + i % 7 * 3),
                        0, 1e-9);
        }
        for (int i = 0; i < 200; i++) {
            double along = test_random(&seed, 0, fw_spline_length(spline));
            fw_spline_frame here = fw_spline_at(spline, along);
            fw_vec step = fw_vec_sub(fw_vec_of(fw_spline_at(spline, along + 1e-5).position),
                                     fw_vec_of(here.position));
            assert_near(gap(fw_vec_scale(step, 1e5).at, here.forward), 0, 1e-2);
            assert_near(
                gap(fw_vec_cross(fw_vec_of(here.forward), fw_vec_of(here.up)).at, here.right), 0,
                1e-9);
            assert_true(here.right[1] == 0 && here.up[1] >= 0);
        }
        size_t count = 0;
        double *corners = fw_spline_flatten(spline, 1e-5, &count, &error);
        double length = 0;
        for (size_t i = 1; i < count; i++) {
            length += gap(corners + 3 * i, corners + 3 * i - 3);
        }
        assert_near(fw_spline_length(spline), length, 1e-3);
        free(corners);
        fw_spline_destroy(spline);
    }
}

static void points_stand_along_a_path(void **state) {
    (void)state;
    assert_script_passes(
        "local corners = {{0, 0, 0}, {4, 0, 0}, {4, 0, 0}, {4, 0, 3}}\n"
        "local t = along{path = corners, spacing = 1, offset = 0.5}\n"
        "assert(#t == 8) near(t:row(1).position, {1, 0, 0.5}) near(t:row(7).position, {3.5, 0, "
        "3})\n"
        "local ahead = copy_points{source = points{position = {{1, 0, 0}}}, target = t}\n"
        "near(ahead:row(7).position, {3.5, 0, 4})\n"
        "local loop = spline{points = corners, closed = true}\n"
        "near(loop:length(), 12) near(loop:at(-5), {4, 0, 3})\n"
        "assert(#along{loop, spacing = 3} == 4 and #along{loop} == 3)\n"
        "near(along{loop, count = 6}:value('along', 5), 10)\n"
        "near(along{corners, spacing = 3, fit = true}:value('along', 1), 3.5)\n"
        "local round = {}\n"
        "for i = 1, 64 do round[i] = {math.cos(i * math.pi / 32), 0, math.sin(i * math.pi / 32)} "
        "end\n"
        "local circle = spline{round, smooth = true, closed = true}\n"
        "assert(math.abs(circle:length() - 2 * math.pi) < 1e-4)\n"
        "assert(#along{gather(t, t), count = 3} == 2)",
        NULL);
    assert_script_fails("spline{{1, 2, 3}, {1, 2, 3}}", NULL, 1, "at least 2");
    assert_script_fails("spline{{0, 0, 0}, {0 / 0, 2, 3}}", NULL, 1, "point 1");
    assert_script_fails("along{{{0, 0, 0}, {9, 0, 0}}, spacing = 1e-9}", NULL, 1, "past the limit");
}

#define FILL                                                                                       \
    "local function fill(rule, length, fit) return grammar{rule = rule, fit = fit, "               \
    "path = {{0, 0, 0}, {length, 0, 0}}, "                                                         \
    "modules = {a = 1, b = 2, c = 5, d2 = 0.1, p = {size = 1, fixed = true}}} end "

static void each_kind_of_rule_gives_its_modules(void **state) {
    (void)state;
    assert_script_passes(
        FILL "for _, case in ipairs{\n"
             "  {'a, b c', 9, 'abc'}, {'b*', 7, 'bbb'}, {'p, [b, p]*', 8, 'pbpbp'},\n"
             "  {'[a, b]2, a3', 99, 'ababaaa'}, {'a*, c, a*', 11, 'aaacaaa'},\n"
             "  {'<c, b, a>*', 13, 'ccba'}, {'<c, b>, b', 6, 'bb'}, {'{c:9, a}', 4, 'a'},\n"
             "  {'{a:0, b}+', 5, 'bb'}, {'[c*]*, a', 3, 'a'}, {'[p, a*]2', 6, 'paapaa'},\n"
             "  {'d2*', 1, ('d2'):rep(10)}, {'c+', 4, ''}, {'[a, [p0]9999]2', 9, 'aa'},\n"
             "} do\n"
             "  local got = fill(case[1], case[2]):reduce('module', 'join', '')\n"
             "  assert(got == case[3], case[1] .. ' gives ' .. tostring(got))\n"
             "end\n"
             "local bs = 6000 - fill('{a:3, b}3000', 9000):reduce('length', 'sum')\n"
             "assert(math.abs(bs - 2250) < 100, bs)",
        NULL);
}

static void spare_length_goes_where_it_is_told(void **state) {
    (void)state;
    assert_script_passes(
        FILL
        "near(fill('b*', 7):value('x', 2), 5)\n"
        "near(fill('b*', 7, 'centre'):value('x', 0), 1.5)\n"
        "near(fill('b*', 7, 'end'):value('x', 2), 6)\n"
        "near(fill('b*', 7, 'spread'):value('x', 1), 3.5)\n"
        "local t = fill('p, b*, p', 7, 'stretch')\n"
        "near(t:value('scale', 1), {1.25, 1, 1}) near(t:value('scale', 3), 1)\n"
        "near(t:value('x', 3), 6.5)\n"
        "t = grammar{path = {{0, 0, 0}, {3, 0, 0}, {3, 0, 5}}, corners = true, rule = 'w*',\n"
        "            modules = {w = 2}}\n"
        "assert(#t == 3) near(t:row(1).position, {3, 0, 1}) near(t:value('tangent', 1), {0, 0, 1})",
        NULL);
}

static void a_bad_rule_is_explained(void **state) {
    (void)state;
    assert_script_fails(FILL "fill('a, wall', 9)", NULL, 1, "the modules are a, b, c, d2, p");
    assert_script_fails(FILL "fill('[a, b', 9)", NULL, 1, "put a comma or ]");
    assert_script_fails(FILL "fill('a**', 9)", NULL, 1, "character 3");
    assert_script_fails(FILL "fill('', 9)", NULL, 1, "ends too soon");
    assert_script_fails(FILL "fill('{a:0}', 9)", NULL, 1, "all 0");
    assert_script_fails(FILL "fill(('['):rep(999), 9)", NULL, 1, "nested");
    assert_script_fails(FILL "fill('a99999999999', 9)", NULL, 1, "ten million");
    assert_script_fails(FILL "fill('a*', 1e9)", NULL, 1, "over 10000000 modules");
    assert_script_fails(FILL "fill('[a, [p0]5555555]7', 9)", NULL, 1, "gives no module");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spline_passes_its_points_at_an_even_speed),
        cmocka_unit_test(points_stand_along_a_path),
        cmocka_unit_test(each_kind_of_rule_gives_its_modules),
        cmocka_unit_test(spare_length_goes_where_it_is_told),
        cmocka_unit_test(a_bad_rule_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
