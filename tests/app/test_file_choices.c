/** Which way is up, which atoms are read, and files that come through pipes or have odd names. */
#include "app/program.h"
#include "base/memory.h"
#include "fieldwork/io.h"

#include <stdio.h>
#include <sys/stat.h>

/** In the command, $0 is the program. */
static const char *shell(const char *command) {
    return test_run_ok(TEST_WORDS("bash", "-eo", "pipefail", "-c", command, FW_PROGRAM)).out;
}

static void a_z_up_file_is_stood_up_and_written_back(void **state) {
    (void)state;
    test_write("up.csv", "pos_x,pos_y,pos_z,nx,ny,nz,id\n1,2,3,0,0,1,007\n");
    test_write("up.lua", "return read_points('up.csv', { up = 'z' })");
    const char *stood = "x,y,z,nx,ny,nz,id\n1,3,-2,0,1,0,007\n";
    assert_string_equal(shell("$0 place up.csv -D up=z -o -"), stood);
    assert_string_equal(shell("$0 place up.lua -o -"), stood);
    assert_string_equal(shell("$0 place up.lua --target blender -o -"),
                        "x,y,z,nx,ny,nz,id\n1,2,3,0,0,1,007\n");
    test_write("flat.csv", "x,y,height\n1,2,3\n");
    assert_refused(&(test_command){FIELDWORK("info", "flat.csv", "-D", "up=z")}, 1, "no column z");

    test_write("PART.OBJ",
               "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    test_outcome outcome = test_run_ok(FIELDWORK("info", "PART.OBJ", "-D", "up=z"));
    assert_contains(outcome.out, "bounds: 0,0,-2 to 1,3,0\n");
    // A mirror image would be inside out, and noted as such.
    assert_string_equal(outcome.err, "");
}

#define ATOM(location, residue, x)                                                                 \
    "ATOM      1  CA " location "ALA A   " residue "       " x                                     \
    ".000   0.000   0.000  1.00  0.00           C\n"

static void a_model_and_a_location_can_be_chosen(void **state) {
    (void)state;
    test_write("m.pdb",
               "MODEL        1\n" ATOM(" ", "1", "1") "ENDMDL\nMODEL        2\n" ATOM("A", "1", "2")
                   ATOM("B", "1", "3") ATOM("A", "2", "4") ATOM("C", "2", "5")
                       ATOM(" ", "3", "6") "ENDMDL\nEND\n");
    test_write("m.xyz", "1\n\nC 1 0 0\n2\nthe next\nC 2 0 0\nO 3 0 0\n1\n7\nN 4 0 0\n");
    const char *const cases[][2] = {
        {"m.pdb", "1"},
        {"m.pdb -D model=2", "246"},
        {"m.pdb -D model=2 -D altloc=B", "346"},
        {"m.pdb -D model=2 -D altloc=C", "256"},
        {"m.pdb -D model=0 -D altloc=all", "123456"},
        {"m.xyz -D model=2", "23"},
        {"m.xyz -D model=3", "4"},
        {"m.xyz -D model=0", "1234"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        char command[256];
        snprintf(command, sizeof command, "$0 place %s -o - | cut -d, -f1 | tr -d 'x\\n'",
                 cases[i][0]);
        assert_string_equal(shell(command), cases[i][1]);
    }
    test_write("m.lua", "return read_points('m.pdb', { model = 0 })");
    assert_string_equal(shell("$0 place m.lua -o - | cut -d, -f8"), "model\n1\n2\n2\n2\n");
    assert_refused(&(test_command){FIELDWORK("info", "m.pdb", "-D", "model=3")}, 1, "from 1 to 2");
    assert_refused(&(test_command){FIELDWORK("info", "m.pdb", "-D", "model=2", "-D", "altloc=D")},
                   1, "A, B, C, or all");
    assert_refused(&(test_command){FIELDWORK("info", "ball.csv", "-D", "model=2")}, 2,
                   "for a molecule");
}

static void real_entries_have_the_atoms_that_their_sources_count(void **state) {
    (void)state;
    const struct {
        const char *name;
        fw_table_read_params how;
        size_t atoms;
    } cases[] = {{"spheres/1lcd.pdb", {.model = 2}, 1125},
                 {"spheres/1lcd.pdb", {.model = 3}, 1122},
                 {"spheres/1lcd.pdb", {.all_models = true}, 3384},
                 {"spheres/3pqr.pdb", {.altloc = "B"}, 2881},
                 {"spheres/3pqr.pdb", {.altloc = "all"}, 2904}};
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_error error;
        fw_table *table = fw_table_read_with(test_data(cases[i].name), &cases[i].how, &error);
        assert_ok(table, error);
        assert_int_equal(fw_table_rows(table), cases[i].atoms);
        fw_table_destroy(table);
    }
}

static void tables_go_through_every_kind_of_pipe(void **state) {
    (void)state;
    const char *const commands[] = {
        "cat ball.csv | $0 place /dev/stdin -o /dev/stdout | cat",
        "$0 place /dev/stdin -o - < ball.csv",
        "$0 place <(cat ball.csv) -o >(cat); wait $!",
        "mkfifo in out; cat ball.csv > in & $0 place in -o out & cat out; wait $!",
        "$0 place ball.csv -o b.json; mkfifo in.json; cat b.json > in.json & $0 place in.json -o -",
        "cat b.json | $0 place - -o -",
        "$0 place ball.csv -o b.ply; $0 place <(cat b.ply) -o -",
        "mkfifo p.ply; $0 place ball.csv -o p.ply & $0 place p.ply -o -",
        "echo \"return read_points('/dev/stdin')\" > in.lua; cat ball.csv | $0 place in.lua -o -",
        "echo kept > log; $0 place ball.csv -o /dev/stdout >> log; grep -q kept log; tail -n 2 log",
    };
    for (size_t i = 0; i < FW_COUNT_OF(commands); i++) {
        assert_string_equal(shell(commands[i]), "x,y,z,radius\n0,0,0,1\n");
    }
    test_write("atom", "REMARK\n" ATOM(" ", "1", "1"));
    assert_contains(shell("$0 info - < atom"), "1 atom");
    assert_contains(shell("printf '1\\n\\nC 1 0 0\\n' | $0 info -"), "1 atom");
}

static void a_gltf_finds_its_buffer_by_an_escaped_name_even_from_a_pipe(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path("%41"), 0777), 0);
    test_write_bytes("%41/my \xc3\xa9.bin", (float[]){0, 0, 0, 1, 0, 0, 0, 2, 3}, sizeof(float[9]));
    test_write("%41/a.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
               "\"nodes\": [{\"mesh\": 0}],"
               "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
               "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
               "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
               "\"buffers\": [{\"uri\": \"my%20%C3%A9.bin\", \"byteLength\": 36}]}");
    assert_contains(shell("$0 info %41/a.gltf"), "bounds: 0,0,0 to 1,2,3\n");
    assert_contains(shell("cd %41; mkfifo p.gltf; cat a.gltf > p.gltf & timeout 60 $0 info p.gltf"),
                    "bounds: 0,0,0 to 1,2,3\n");
    shell("cp %41/a.gltf alone.gltf");
    assert_refused(&(test_command){FIELDWORK("info", "alone.gltf")}, 1, "put that file beside it");
}

#define ODD                                                                                        \
    "a b'c\"d\\e $(f) %s %d @g:h,[i];* \xe5\xb1\xb1 \xd8\xac\xd8\xa8\xd9\x84 \xf0\x9f\x8c\x8b"

static void any_name_serves_in_every_command(void **state) {
    (void)state;
    assert_int_equal(mkdir(test_path(ODD), 0777), 0);
    test_write(ODD "/" ODD ".csv", "x,y,z,radius\n0,0,0,1\n");
    test_write(ODD "/" ODD ".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write(ODD "/" ODD ".lua",
               "return read_points([==[" ODD ".csv]==]):set('asset', [==[" ODD ".obj]==])");
#define FILE_OF(extension) (ODD "/" ODD extension)
    test_run_ok(
        FIELDWORK("place", FILE_OF(".lua"), "-o", FILE_OF(".gltf"), "--stats", FILE_OF(".stats")));
    test_run_ok(TEST_WORDS("python3", "-m", "json.tool", FILE_OF(".gltf")));
    assert_contains(test_run_ok(FIELDWORK("info", FILE_OF(".gltf"))).out, "1 triangle");
    test_run_ok(FIELDWORK("place", FILE_OF(".lua"), "-o", FILE_OF(".usda")));
    assert_contains(test_read(test_path(FILE_OF(".usda")), NULL),
                    "asset = \"a b'c\\\"d\\\\e $(f) %s %d @g:h,[i];* \xe5\xb1\xb1");
    test_run_ok(FIELDWORK("bake", FILE_OF(".obj"), "--size", "8", "-o", FILE_OF(".exr")));
    test_run_ok(TEST_WORDS("python3", "-m", "json.tool", FILE_OF(".exr.json")));
    assert_contains(test_run_ok(FIELDWORK("info", FILE_OF(".exr"))).out, "volume");
    test_run_ok(FIELDWORK("terrain", "ramp.png", "--mask", "slope", "-o", FILE_OF(".tif")));
    test_run_ok(FIELDWORK("info", FILE_OF(".tif")));
    test_run_ok(FIELDWORK("render", FILE_OF(".csv"), "--size", "16x16", "--frames", "0:2", "--pass",
                          "depth", "-o", FILE_OF(".mp4")));
    const test_command count = {TEST_WORDS("ffprobe", "-v", "error", "-show_entries",
                                           "stream=nb_frames", "-of", "csv=p=0", "-"),
                                .input = test_path(FILE_OF(".mp4"))};
    assert_string_equal(test_run(&count).out, "2\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_z_up_file_is_stood_up_and_written_back),
        cmocka_unit_test(a_model_and_a_location_can_be_chosen),
        cmocka_unit_test(real_entries_have_the_atoms_that_their_sources_count),
        cmocka_unit_test(tables_go_through_every_kind_of_pipe),
        cmocka_unit_test(a_gltf_finds_its_buffer_by_an_escaped_name_even_from_a_pipe),
        cmocka_unit_test(any_name_serves_in_every_command),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
