/** The limits of docs/limits.md, under `ulimit`, which the sanitizers cannot run under. */
#include "app/program.h"
#include "base/memory.h"
#include "io/claims.h"

#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

#define MIB ((off_t)1 << 20)

/** The command is refused within 2 CPU seconds and 512 MiB of addresses, most of which libraries
 *  take. `command` is a shell's, in which $0 is the program. */
static void assert_refused_at_once(const char *command, int status, const char *words) {
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    char script[512];
    snprintf(script, sizeof script, "ulimit -v 524288; ulimit -t 2; %s", command);
    print_message("%s\n", command);
    assert_refused(&(test_command){TEST_WORDS("sh", "-c", script, FW_PROGRAM),
                                   TEST_WORDS("FIELDWORK_THREADS", "2")},
                   status, words);
}

static void assert_file_refused(const char *name, const char *words) {
    char command[128];
    snprintf(command, sizeof command, "\"$0\" info %s", name);
    assert_refused_at_once(command, 1, words);
}

static void assert_call_refused(const char *call, const char *words) {
    char script[512];
    snprintf(script, sizeof script,
             "local land = heightmap{ file = 'ramp.png', cell = 1, height = 1 }\n"
             "local path = {{0, 0, 0}, {100, 0, 0}}\nreturn %s\n",
             call);
    test_write("call.lua", script);
    print_message("%s\n", call);
    assert_refused_at_once("\"$0\" place call.lua -o out.csv", 1, words);
}

/** The file takes no room on the disk. */
static void lengthen(const char *name, off_t bytes) {
    assert_int_equal(truncate(test_path(name), bytes), 0);
}

static void write_long(const char *name, off_t bytes) {
    test_write(name, "{");
    lengthen(name, bytes);
}

static void check_claim(test_claim claim) {
    assert_file_refused(claim.name, claim.words);
    if (claim.from_header) {
        lengthen(claim.name, 8192 * MIB);
        assert_file_refused(claim.name, claim.words);
    }
}

static void what_a_file_claims_is_refused_at_once(void **state) {
    (void)state;
    test_each_claim(check_claim);
}

static void a_file_that_is_too_long_is_not_read(void **state) {
    (void)state;
    write_long("long.csv", 16384 * MIB + 1);
    assert_file_refused("long.csv", "limit of 16 GiB");
    write_long("long.r16", (off_t)2 * 32769 * 32769);
    assert_file_refused("long.r16", "32769 by 32769, past the limit");
    write_long("long.lua", 256 * MIB + 1);
    assert_file_refused("long.lua", "limit of 256 MiB");
    write_long("long.glsl", 4 * MIB + 1);
    assert_file_refused("long.glsl", "4 MiB");
    write_long("long.json", 64 * MIB + 1);
    assert_refused_at_once("\"$0\" render long.json -o out.png", 1, "limit of 64 MiB");
    write_long("long.preset.json", MIB + 1);
    assert_refused_at_once("\"$0\" info ball.csv --preset long.preset.json", 1, "limit of 1 MiB");
    test_write("described.vf", "VF_F");
    write_long("described.vf.json", MIB + 1);
    assert_file_refused("described.vf", "limit of 1 MiB");
    write_long("long.geojson", 512 * MIB + 1);
    assert_call_refused("land:mask('geojson', { file = 'long.geojson' }):range()", "512 MiB");
    write_long("long.svg", 64 * MIB + 1);
    assert_call_refused("svg{ file = 'long.svg' }", "limit of 64 MiB");
    write_long("long.ttf", 256 * MIB + 1);
    assert_call_refused("text{ text = 'a', font = 'long.ttf' }", "limit of 256 MiB");
}

static void a_pipe_is_read_only_as_far_as_its_limit(void **state) {
    (void)state;
    assert_int_equal(symlink("/dev/stdin", test_path("piped.svg")), 0);
    test_write("piped.lua", "return svg{ file = 'piped.svg' }\n");
    assert_refused_at_once("yes | \"$0\" info ball.csv --preset /dev/stdin", 1, "limit of 1 MiB");
    assert_refused_at_once("yes | \"$0\" info piped.lua", 1, "limit of 64 MiB");
}

static void a_packed_svg_is_held_to_the_limit_of_a_plain_one(void **state) {
    (void)state;
    static char spaces[MIB];
    memset(spaces, ' ', sizeof spaces);
    gzFile file = gzopen(test_path("packed.svg"), "wb1");
    gzputs(file, "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>");
    for (int i = 0; i < 64; i++) {
        gzwrite(file, spaces, sizeof spaces);
    }
    assert_int_equal(gzclose(file), Z_OK);
    assert_call_refused("svg{ file = 'packed.svg' }", "unpacked, it is past the limit of 64 MiB");
}

static void a_texture_is_refused_from_its_header(void **state) {
    (void)state;
    test_write("wide.hdr", "#?RADIANCE\n\n-Y 16384 +X 16385\n");
    assert_call_refused("box{}:material{ texture = 'wide.hdr' }", "limit of 16384 a side");
    test_write("wide.frag", "// iChannel0: wide.hdr\n"
                            "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }\n");
    assert_file_refused("wide.frag", "limit of 16384 a side");
}

static void a_sparse_level_set_is_refused_for_the_box_that_it_spans(void **state) {
    (void)state;
    test_run_ok(TEST_WORDS("/usr/bin/python3", "-c",
                           "import pyopenvdb as vdb; grid = vdb.FloatGrid(3)\n"
                           "for at in (0, 0, 0), (1023, 1023, 1024):\n"
                           "    grid.getAccessor().setValueOn(at, 1)\n"
                           "vdb.write('apart.vdb', grids=[vdb.BoolGrid(), grid])"));
    assert_file_refused("apart.vdb", "1024 by 1024 by 1025 voxels, past the limit");
    lengthen("apart.vdb", 8192 * MIB);
    assert_file_refused("apart.vdb", "1024 by 1024 by 1025 voxels, past the limit");
}

static void a_call_that_asks_for_too_much_is_refused_at_once(void **state) {
    (void)state;
    static const char *const calls[][2] = {
        {"points(100000001)", "100000000"},
        {"grid{ count = {2^32, 2^32, 2^32} }", "100000000"},
        {"along{ path = path, spacing = 1e-9 }", "100000000"},
        {"copy_points{ source = points(1e5), target = points(1e5) }", "100000000"},
        {"scatter{ on = box{}, count = 50000001 }", "50000000"},
        {"scatter{ on = box{}, density = 1e12 }", "50000000"},
        {"scatter{ on = box{}, spacing = 1e-7 }", "50000000"},
        {"grammar{ path = path, rule = 'a*', modules = { a = 1e-9 } }", "10000000"},
        {"grammar{ path = path, rule = ('['):rep(65) .. 'a', modules = { a = 1 } }", "64 deep"},
        {"grammar{ path = path, rule = (' '):rep(65536) .. 'a', modules = { a = 1 } }", "65536"},
        {"spline{ points = grid{ count = {1001, 1000} } }", "1000000"},
        {"points(1000001):partition(points(1000001):index())", "1000000"},
        {"text{ text = ('W'):rep(60000) }", "250000"},
        {"text{ text = (' '):rep(65536) .. 'a' }", "65536"},
        {"sphere{}:repeated{ count = 1000001, spacing = 1 }", "1000000"},
        {"sphere{}:around{ count = 10001 }", "10000"},
        {"terrain{ samples = 8194 }", "8193"},
        {"land:mask('slope', { detail = 1048577 })", "1048576"},
        {"glsl{ code = (' '):rep(262145) }", "256 KiB"},
        {"simulation{ limit = 16000001, particles{ emit_point{ rate = 1 } } }", "16000000"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(calls); i++) {
        assert_call_refused(calls[i][0], calls[i][1]);
    }
}

static void an_option_that_asks_for_too_much_is_refused_at_once(void **state) {
    (void)state;
    static const char *const options[][2] = {
        {"render ball.csv --size 32769x1 -o out.png", "32768"},
        {"render ball.csv --samples 4097 -o out.png", "4096"},
        {"render ball.csv --max-steps 16777217 -o out.png", "16777216"},
        {"render ball.csv --frames 0:2147483648 -o out####.png", "--frames"},
        {"render ball.csv --size 8192x4322 --frames 0:1 -o out.mp4", "8192 a side"},
        {"bake ball.csv --mode volume --size 4097 -o out.npy", "4096"},
        {"bake ball.csv --mode mesh --size 65537 -o out.obj", "65536"},
        {"bake ramp.png --mode signed --size 1048577 -o out.png", "1048576"},
        {"export ball.csv --voxels 1000001 -o out.glsl", "1000000"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(options); i++) {
        char command[128];
        snprintf(command, sizeof command, "\"$0\" %s", options[i][0]);
        assert_refused_at_once(command, 2, options[i][1]);
    }
    assert_refused_at_once("\"$0\" bake ramp.png --mode signed --size 1048576 -o out.png", 1,
                           "past the limit");
    assert_refused_at_once("\"$0\" bake ramp.png --mode signed --padding 1048576 -o out.png", 1,
                           "past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_file_claims_is_refused_at_once),
        cmocka_unit_test(a_file_that_is_too_long_is_not_read),
        cmocka_unit_test(a_pipe_is_read_only_as_far_as_its_limit),
        cmocka_unit_test(a_packed_svg_is_held_to_the_limit_of_a_plain_one),
        cmocka_unit_test(a_texture_is_refused_from_its_header),
        cmocka_unit_test(a_sparse_level_set_is_refused_for_the_box_that_it_spans),
        cmocka_unit_test(a_call_that_asks_for_too_much_is_refused_at_once),
        cmocka_unit_test(an_option_that_asks_for_too_much_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
