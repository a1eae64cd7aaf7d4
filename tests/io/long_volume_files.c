/** Volumes of 1024^3, and level sets that OpenVDB itself has to cope with. */
#include "io/volume_samples.h"

#include <sys/resource.h>
#include <unistd.h>

enum {
    SIDE = 1024,
    DAMAGED_LEVEL_SETS = 200,
};

static void write_ball(const char *name, fw_volume_write_params params) {
    const fw_grid grid = {{SIDE, SIDE, SIDE}, .voxel = 0.001};
    fw_error error;
    fw_volume_writer *writer = fw_volume_writer_create(test_path(name), &grid, &params, &error);
    assert_ok(writer, error);
    fw_slab_sink sink = fw_volume_writer_sink(writer);
    static float layer[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++) {
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                int squared = (x - 512) * (x - 512) + (y - 512) * (y - 512) + (z - 512) * (z - 512);
                layer[y][x] = 0.001f * (sqrtf((float)squared) - 505);
            }
        }
        assert_ok(sink.take(sink.user, z, 1, layer[0], &error), error);
    }
    assert_ok(fw_volume_writer_finish(writer, &error), error);
    fw_volume_writer_destroy(writer);
    assert_int_equal(unlink(test_path(name)), 0);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    print_message("%s: the peak so far is %ld MiB\n", name, usage.ru_maxrss >> 10);
    assert_in_range(usage.ru_maxrss >> 10, 1, 1024);
}

static void a_huge_volume_is_written_in_under_a_gibibyte(void **state) {
    (void)state;
    write_ball("turned.ktx2", (fw_volume_write_params){.target = FW_TARGET_UNREAL, .half = true});
    write_ball("atlas.png", (fw_volume_write_params){0});
    write_ball("atlas.exr", (fw_volume_write_params){.half = true});
    write_ball("band.vdb", (fw_volume_write_params){0});
}

/** With its UUID changed, the file is another program's, and has no checksum. */
static void a_damaged_level_set_is_read_or_refused_in_one_line(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(2);
    size_t size;
    const char *whole =
        test_read(write_volume(volume, "whole", ".vdb", (fw_volume_write_params){0}), &size);
    fw_volume_destroy(volume);
    char *bytes = malloc(size);
    assert_ok(bytes, (fw_error){.message = "no memory"});
    size_t refused = 0;
    for (uint64_t trial = 0; trial < DAMAGED_LEVEL_SETS; trial++) {
        uint64_t seed = trial;
        memcpy(bytes, whole, size);
        bytes[21] = '0';
        size_t place = (size_t)test_random(&seed, 8, trial % 2 ? 1500 : (double)size);
        bytes[place] = (char)(int)test_random(&seed, -128, 128);
        fw_error error;
        volume = fw_volume_read(test_write_bytes("damaged.vdb", bytes, size), NULL, &error);
        if (!volume) {
            assert_contains(error.message, "damaged.vdb:");
            refused++;
        }
        fw_volume_destroy(volume);
    }
    free(bytes);
    assert_in_range(refused, 1, DAMAGED_LEVEL_SETS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_volume_is_written_in_under_a_gibibyte),
        cmocka_unit_test(a_damaged_level_set_is_read_or_refused_in_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
