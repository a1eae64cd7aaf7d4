#include "app/program.h"

#include <unistd.h>

#define PEERS FW_SOURCE_DIR "/tests/app/placement_peers.py"
#define CONDA_PYTHON FW_SOURCE_DIR "/build-conda/bin/python"
#define VALIDATOR FW_SOURCE_DIR "/build-npm/node_modules/gltf-validator"

static int write_recipe(void **state) {
    (void)state;
    test_write("leaf.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write(
        "all.lua",
        "local t = points(12)\n"
        "t = t:set('position', vec(500000 + t:index() / 3, t:random(), t:random(-9, 9)))\n"
        ":set('rotation', euler(t:random({0, 0, 0}, {360, 360, 360})))\n"
        ":set('scale', t:random({1, 1, 1}, {2, 2, 2})):set('id', t:index() * 1000000)\n"
        ":add('note', {'a \"b\", c', 'two\\nlines', '=1+1', 'é\\\\ %41\\t', '', 'end_header'})\n"
        ":add('species', {'oak', 'Assets', '9 \"fir\"'}):add('asset', {'leaf.obj', 'rock'})\n"
        ":add('colour', {'#123456', '#fa0'}):add('old', {true, false})\n"
        "return param('grouped', false) and t:partition('species') or t");
    test_run_ok(FIELDWORK("place", "all.lua", "-o", "all.csv"));
    return 0;
}

static void need(const char *path) {
    if (access(path, F_OK) != 0) {
        print_message("%s is absent; tools/test installs it where it can\n", path);
        skip();
    }
}

static void assert_peer_reads(const char *python, const char *name, const char *setting) {
    test_run_ok(FIELDWORK("place", "all.lua", "-D", setting, "-o", name));
    const char *script = PEERS;
    test_run_ok(TEST_WORDS(python, script, name));
}

static void python_reads_the_csv_the_json_and_the_instances(void **state) {
    (void)state;
    assert_peer_reads("python3", "all.json", "grouped=false");
    assert_peer_reads("python3", "all.glb", "grouped=false");
    assert_peer_reads("python3", "all.gltf", "grouped=true");
}

static void pixar_reads_the_usd_and_plyfile_the_ply(void **state) {
    (void)state;
    need(CONDA_PYTHON);
    assert_peer_reads(CONDA_PYTHON, "all.usda", "grouped=true");
    assert_peer_reads(CONDA_PYTHON, "all.ply", "grouped=false");
}

static void khronos_finds_no_fault_in_the_gltf(void **state) {
    (void)state;
    need(VALIDATOR);
    test_write("none.lua", "return points{}");
    test_write("balls.lua", "return points{ position = {1, 2, 3}, radius = 2, id = 7 }");
    test_run_ok(FIELDWORK("place", "all.lua", "-o", "a.gltf"));
    test_run_ok(FIELDWORK("place", "all.lua", "-o", "a.glb", "--target", "unreal"));
    test_run_ok(FIELDWORK("place", "none.lua", "-o", "none.glb"));
    test_run_ok(FIELDWORK("place", "balls.lua", "-o", "balls.glb"));
    const char *check =
        "for (const name of process.argv.slice(1)) require('" VALIDATOR "').validateBytes("
        "new Uint8Array(require('fs').readFileSync(name))).then(({issues}) => {"
        "if (issues.numErrors + issues.numWarnings) throw Error(JSON.stringify(issues)) })";
    test_run_ok(TEST_WORDS("node", "-e", check, "a.gltf", "a.glb", "none.glb", "balls.glb"));
}

static void an_asset_that_floats_cannot_hold_is_refused(void **state) {
    (void)state;
    test_write("vast.obj", "v 0 0 0\nv 1e37 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write("vast.csv", "x,y,z,asset\n0,0,0,vast.obj\n");
    const test_command in_centimetres = {
        .words = FIELDWORK("place", "vast.csv", "-q", "--target", "unreal", "-o", "vast.glb")};
    assert_refused(&in_centimetres, 1, "vast.obj: vertex 1 has a coordinate of 1e+39");
}

static void every_table_format_reads_back_the_same(void **state) {
    (void)state;
    const char *const names[] = {"back.json", "back.ply", "back.tsv"};
    for (size_t i = 0; i < 3; i++) {
        test_run_ok(FIELDWORK("place", "all.lua", "-o", names[i]));
        assert_string_equal(test_run_ok(FIELDWORK("place", names[i], "-o", "-")).out,
                            test_read(test_path("all.csv"), NULL));
    }
}

static void json_is_read_in_its_usual_layouts(void **state) {
    (void)state;
    const char *const layouts[] = {
        "\xef\xbb\xbf[{\"x\": 1, \"y\": 2, \"z\": 3},\r\n {\"z\": 6, \"y\": 5, \"x\": 4.0}]",
        "{\"title\": \"a\", \"rows\": [{\"position\": [1, 2, 3]}, {\"position\": [4, 5, 6]}]}",
        "{\"x\": [1, 4], \"y\": [2, 5], \"z\": [3, 6]}",
        "{\"x\": {\"0\": 1, \"1\": 4}, \"y\": {\"0\": 2, \"1\": 5}, \"z\": {\"0\": 3, \"1\": 6}}",
        "{\"x\": 1, \"y\": 2, \"z\": 3}\n{\"\\u0078\": 4, \"y\": 5, \"z\": 6}\n",
        "[[1, 2, 3], [4, 5, 6]]",
    };
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        test_write("in.json", layouts[i]);
        assert_string_equal(test_run_ok(FIELDWORK("place", "in.json", "-o", "-")).out,
                            "x,y,z\n1,2,3\n4,5,6\n");
    }
    const test_command command = {.words = FIELDWORK("place", "in.json", "-o", "-")};
    test_write("in.json", "[{\"x\": 1},\n{\"x\": 2");
    assert_refused(&command, 1, "in.json:2: it is cut off");
    test_write("in.json", "{\"x\": [1, 2], \"y\": [1]}");
    assert_refused(&command, 1, "y has 1 values, and the column before it 2");
}

static void ids_keep_their_digits_in_json(void **state) {
    (void)state;
    test_write("ids.csv", "x,y,z,hash,tag\n1,2,3,-9007199254740993123,007\n");
    test_run_ok(FIELDWORK("place", "ids.csv", "-o", "ids.json"));
    assert_contains(test_run_ok(FIELDWORK("place", "ids.json", "-o", "-")).out,
                    "1,2,3,-9007199254740993123,007\n");
}

/** Converting a point that was placed in a frame gives what placing it in the converted frame does.
 */
static void targets_convert_frames_as_they_do_points(void **state) {
    (void)state;
    test_write(
        "frames.lua",
        "local t = points(20) local function any() return t:random({-2, -2, -2}, {2, 2, 2}) end\n"
        "local q, s, at, v = euler(any() * 90), any(), any(), any()\n"
        "return t:set('position', at):set('rotation', q):set('scale', s):set('normal', v)\n"
        ":set('velocity', at + q * (s * v)):set('bounds_min', {-1, -2, -3}):set('radius', 2)");
    test_write("check.lua", "local t, unit = read_points('moved.csv'), param('unit', 1)\n"
                            "local placed = t:get('position') + t:get('rotation') * "
                            "(t:get('scale') * t:get('normal')) * unit\n"
                            "assert(placed:distance(t:get('velocity')):max() < 1e-9 and "
                            "t:value('radius') == 2 * unit)\n"
                            "return t:pick(0):keep('bounds_min')");
    test_run_ok(FIELDWORK("place", "frames.lua", "--target", "unity", "-o", "moved.csv"));
    assert_contains(test_run_ok(FIELDWORK("place", "check.lua", "-o", "-")).out, "\n-2,-2,-3\n");
    test_run_ok(FIELDWORK("place", "frames.lua", "--target", "unreal", "-o", "moved.csv"));
    assert_contains(test_run_ok(FIELDWORK("place", "check.lua", "-D", "unit=100", "-o", "-")).out,
                    "\n-100,-300,-200\n");
}

static void info_describes_a_group_and_place_refuses_a_field(void **state) {
    (void)state;
    const char *out = test_run_ok(FIELDWORK("info", "all.lua", "-D", "grouped=true")).out;
    assert_contains(out, "a group of 3 tables, with 12 rows");
    assert_contains(out, "0: 4 rows of oak");
    assert_contains(out, "integer     0 to 11000000");
    test_write("units.csv", "x,y,z\n1,2,3\n#DIV/0!,2,3\n");
    assert_refused(&(test_command){.words = FIELDWORK("place", "units.csv", "-o", "-")}, 1,
                   "units.csv:3: x is");
    test_write("nan.lua",
               "local t = points(2)\nreturn t:set('position.y', atan2(t:index(), 1) / t:index())");
    assert_refused(&(test_command){.words = FIELDWORK("place", "nan.lua", "-o", "-")}, 1,
                   "row 0: y is");
    test_write("ball.lua", "return sphere{}");
    assert_refused(&(test_command){.words = FIELDWORK("place", "ball.lua", "-o", "-")}, 1,
                   "no table");
    assert_refused(&(test_command){.words = FIELDWORK("place", "all.lua", "-o", "a.fbx")}, 2,
                   ".usda");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(python_reads_the_csv_the_json_and_the_instances),
        cmocka_unit_test(pixar_reads_the_usd_and_plyfile_the_ply),
        cmocka_unit_test(khronos_finds_no_fault_in_the_gltf),
        cmocka_unit_test(an_asset_that_floats_cannot_hold_is_refused),
        cmocka_unit_test(every_table_format_reads_back_the_same),
        cmocka_unit_test(json_is_read_in_its_usual_layouts),
        cmocka_unit_test(ids_keep_their_digits_in_json),
        cmocka_unit_test(targets_convert_frames_as_they_do_points),
        cmocka_unit_test(info_describes_a_group_and_place_refuses_a_field),
    };
    return cmocka_run_group_tests(tests, write_recipe, NULL);
}
