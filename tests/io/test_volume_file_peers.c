/** Volumes beside other projects' readers and writers. */
#include "base/memory.h"
#include "io/raster_check.h"
#include "io/volume_samples.h"
#include "support/process.h"

#include <jansson.h>
#include <stdio.h>
#include <unistd.h>

static double take_number(const char **text) {
    char *end = NULL;
    double number = strtod(*text, &end);
    assert_true(end != *text);
    *text = end;
    return number;
}

/** The distance at a point of an engine's space, in that engine's unit. */
static double distance_in(fw_target target, const double p[3]) {
    if (target == FW_TARGET_BLENDER) {
        return lopsided_distance((double[]){p[0], p[2], -p[1]});
    }
    if (target == FW_TARGET_UNREAL) {
        return 100 * lopsided_distance((double[]){p[0] / 100, p[2] / 100, p[1] / 100});
    }
    return lopsided_distance((double[]){target == FW_TARGET_UNITY ? -p[0] : p[0], p[1], p[2]});
}

/** Decodes as a user would: with another project's reader, and the sidecar. */
static void assert_peer_reads(const char *extension, fw_target target, bool half) {
    fw_volume *volume = lopsided_volume(1);
    const char *path =
        write_volume(volume, "peer", extension, (fw_volume_write_params){target, half, 0, false});
    fw_volume_destroy(volume);
    json_t *sidecar = json_load_file(sidecar_of(path), 0, NULL);
    int version, size[3];
    double min[3], voxel, scale, offset, range = INFINITY;
    assert_int_equal(json_unpack(sidecar, "{si s[iii] s{s[FFF]} sF s{sF sF s?F}}", "version",
                                 &version, "size", size, size + 1, size + 2, "bounds", "min", min,
                                 min + 1, min + 2, "voxel_size", &voxel, "decode", "scale", &scale,
                                 "offset", &offset, "range", &range),
                     0);
    json_decref(sidecar);
    assert_int_equal(version, 1);
    const char *text = run_volume_peer("dump", path);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(take_number(&text), size[axis], 0);
    }
    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        const int at[] = {i % size[0], i / size[0] % size[1], i / size[0] / size[1]};
        double p[3];
        for (int axis = 0; axis < 3; axis++) {
            p[axis] = min[axis] + (at[axis] + 0.5) * voxel;
        }
        assert_near(take_number(&text) * scale + offset,
                    fmax(fmin(distance_in(target, p), range), -range),
                    (half ? 4e-3 : 3e-4) * voxel);
    }
    if (strcmp(extension, ".vdb") == 0) {
        assert_near(take_number(&text), voxel, 1e-9);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(take_number(&text), min[axis] + voxel / 2, 1e-9);
        }
    }
}

static void numpy_reads_the_array_for_every_target(void **state) {
    (void)state;
    for (fw_target target = 0; target < FW_TARGET_COUNT; target++) {
        assert_peer_reads(".npy", target, target == FW_TARGET_GODOT);
    }
}

static void teem_reads_the_nrrd_and_its_place(void **state) {
    (void)state;
    assert_peer_reads(".nrrd", FW_TARGET_UNREAL, false);
    const char *header = test_read(test_path("peer.nrrd.nhdr"), NULL);
    assert_contains(header, "space directions: (50,0,0) (0,50,0) (0,0,50)");
    assert_contains(header, "space origin: (125,525,-175)");
    assert_contains(header, "space units: \"cm\" \"cm\" \"cm\"");
}

static void openvdb_reads_the_level_set(void **state) {
    (void)state;
    assert_peer_reads(".vdb", FW_TARGET_NONE, false);
    assert_peer_reads(".vdb", FW_TARGET_UNREAL, true);
}

static void openimageio_reads_the_atlases(void **state) {
    (void)state;
    assert_peer_reads(".exr", FW_TARGET_UNREAL, false);
    assert_peer_reads(".exr", FW_TARGET_UNITY, true);
    assert_peer_reads(".png", FW_TARGET_GODOT, false);
}

static void ktx_parse_reads_the_ktx2(void **state) {
    (void)state;
    if (access(FW_SOURCE_DIR "/build-npm/node_modules/ktx-parse", F_OK) != 0) {
        print_message("ktx-parse is not in build-npm; tools/test installs it where npm is\n");
        skip();
    }
    assert_peer_reads(".ktx2", FW_TARGET_NONE, false);
    assert_peer_reads(".ktx2", FW_TARGET_UNITY, true);
}

static void nvidias_tool_describes_the_dds(void **state) {
    (void)state;
    assert_peer_reads(".dds", FW_TARGET_UNREAL, false);
    assert_peer_reads(".dds", FW_TARGET_NONE, true);
}

static void a_vf_has_a_longest_side_of_one(void **state) {
    (void)state;
    assert_peer_reads(".vf", FW_TARGET_UNITY, false);
    assert_contains(test_read(test_path("peer.vf.json"), NULL), "\"scale\": 5.5,");
}

static void assert_unreadable(const char *name, const char *words) {
    fw_error error;
    assert_null(fw_volume_read(test_path(name), NULL, &error));
    assert_contains(error.message, words);
}

static void arrays_as_numpy_saves_them_are_read(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(1);
    const char *path = write_volume(volume, "a", ".npy", (fw_volume_write_params){0});
    run_volume_peer("variants", path);
    const char *names[] = {"a.npy.double.npy", "a.npy.fortran.npy", "a.npy.v2.npy"};
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        assert_int_equal(link(sidecar_of(path), sidecar_of(test_path(names[i]))), 0);
        assert_volume_file(test_path(names[i]), volume, 0);
    }
    assert_unreadable("a.npy.mask.npy", "its type is \"|b1\"");
    assert_unreadable("a.npy.flat.npy", "2 dimensions");
    fw_image *whole = read_image("a.npy.whole.npy");
    fw_image *truth = read_image("a.npy.truth.npy");
    assert_memory_equal(whole->pixels, ((float[]){-300, 1, 2, 4000}), sizeof(float[4]));
    assert_memory_equal(truth->pixels, ((float[]){0, 1, 0, 1}), sizeof(float[4]));
    fw_image_destroy(whole);
    fw_image_destroy(truth);
    fw_volume_destroy(volume);
}

static void nrrds_as_teem_saves_them_are_read(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(1);
    write_volume(volume, "a", ".nrrd", (fw_volume_write_params){.target = FW_TARGET_UNREAL});
    test_run_ok(TEST_WORDS("teem-unu", "save", "-i", "a.nrrd", "-f", "nrrd", "-e", "gzip", "-en",
                           "big", "-o", "packed.nrrd"));
    assert_volume_file(test_path("packed.nrrd"), volume, 1e-5);
    for (int axis = 0; axis < 3; axis++) {
        test_tool("teem-unu flip -a %d -i packed.nrrd -o packed.nrrd", axis);
        test_tool("teem-unu save -f nrrd -e %s -i packed.nrrd -o packed.nrrd",
                  (const char *[]){"ascii", "hex", "raw"}[axis]);
        assert_volume_file(test_path("packed.nrrd"), volume, 1e-5);
    }
    test_tool("teem-unu swap -a 0 1 -i a.nrrd -o turned.nrrd");
    assert_unreadable("turned.nrrd", "not cubes along x, y and z");
    test_run_ok(TEST_WORDS("teem-unu", "quantize", "-b", "8", "-i", "a.nrrd", "-o", "bytes.nrrd"));
    assert_unreadable("bytes.nrrd", "distances are floats");
    fw_volume_destroy(volume);
}

static double ball_distance(const double p[3]) {
    return hypot(hypot(p[0] + 2, p[1] - 1), p[2] - 3) - 1.5;
}

static void openvdbs_own_level_set_is_read_and_filled_in(void **state) {
    (void)state;
    const char *path = test_path("ball.vdb");
    run_volume_peer("ball", path);
    fw_volume *ball =
        sampled_volume((fw_grid){{29, 29, 29}, {-3.8125, -0.8125, 1.1875}, 0.125}, ball_distance);
    assert_volume_file(path, ball, 0.25);
    assert_volume_file(test_path("ball.vdb.dense.vdb"), ball, 1e-5);
    assert_volume_file(test_path("ball.vdb.clamped.vdb"), ball, 0.25);
    assert_volume_file(test_path("ball.vdb.shallow.vdb"), ball, 0.25);
    fw_volume_destroy(ball);
    assert_unreadable("ball.vdb.fog.vdb", "no level set");
    assert_unreadable("ball.vdb.puff.vdb", "no level set");
    assert_unreadable("ball.vdb.haze.vdb", "no level set");
    assert_unreadable("ball.vdb.noisy.vdb", "no level set");
    size_t size;
    const char *bytes = test_read(path, &size);
    for (size_t length = 60; length < size; length += size / 6) {
        test_write_bytes("cut.vdb", bytes, length);
        assert_unreadable("cut.vdb", "cut off or damaged");
    }
}

static void a_nrrd_may_skip_bytes_and_place_each_axis_by_itself(void **state) {
    (void)state;
#define NRRD(rest) "NRRD0004\ntype: float\ndimension: 3\nsizes: 2 2 2\n" rest
#define IN_MICRONS "spacings: 2 2 2\naxis mins: 1 2 3\nunits: \"um\" \"um\" \"um\"\n"
#define FLOATS "@@@@@@@@@@@@@@@@@@@@@@@@@@@@AAAA"
    static const struct {
        const char *text;
        double corner, voxel, last;
    } cases[] = {
        {NRRD(IN_MICRONS "encoding: txt\nline skip: 1\n\nwords\n1 2 3 4\n5 6 7 8"), 3e-6, 2e-6,
         8e-6},
        {NRRD("axis mins: 1 2 3\naxis maxs: 2 3 4\ncenters: node node node\nendian: big\n"
              "encoding: raw\nbyte skip: -1\n\nheader" FLOATS),
         2.5, 1, 12.078431},
        {NRRD("axismins: 1 2 3\naxismaxs: 2 3 4\nendian: big\nencoding: raw\nbyte skip: "
              "2\n\nab" FLOATS),
         3, 0.5, 12.078431},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_error error;
        fw_volume *volume = fw_volume_read(test_write("own.nrrd", cases[i].text), NULL, &error);
        assert_ok(volume, error);
        assert_near(volume->grid.corner[2] / cases[i].corner, 1, 1e-9);
        assert_near(volume->grid.voxel / cases[i].voxel, 1, 1e-9);
        assert_near(volume->values[7] / cases[i].last, 1, 1e-6);
        fw_volume_destroy(volume);
    }
    test_write("start", NRRD("spacings: 1 1 1\nendian: big\nencoding: gzip\nbyte skip: 2\n\n"));
    test_run_ok(TEST_WORDS("sh", "-c",
                           "(cat start; printf ab | gzip; printf " FLOATS " | gzip) >two.nrrd"));
    fw_error error;
    fw_volume *volume = fw_volume_read(test_path("two.nrrd"), NULL, &error);
    assert_ok(volume, error);
    assert_near(volume->values[7], 12.078431, 1e-5);
    fw_volume_destroy(volume);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numpy_reads_the_array_for_every_target),
        cmocka_unit_test(teem_reads_the_nrrd_and_its_place),
        cmocka_unit_test(openvdb_reads_the_level_set),
        cmocka_unit_test(openimageio_reads_the_atlases),
        cmocka_unit_test(ktx_parse_reads_the_ktx2),
        cmocka_unit_test(nvidias_tool_describes_the_dds),
        cmocka_unit_test(a_vf_has_a_longest_side_of_one),
        cmocka_unit_test(arrays_as_numpy_saves_them_are_read),
        cmocka_unit_test(nrrds_as_teem_saves_them_are_read),
        cmocka_unit_test(openvdbs_own_level_set_is_read_and_filled_in),
        cmocka_unit_test(a_nrrd_may_skip_bytes_and_place_each_axis_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
