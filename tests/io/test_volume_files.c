/** Volumes written, read back, and refused. */
#include "base/memory.h"
#include "io/volume_samples.h"

#include <stdio.h>
#include <unistd.h>

static const fw_volume_write_params plain;

static bool is_among(const char *extension, const char *list) {
    return strstr(list, extension) != NULL;
}

/** A level set and a PNG hold only a band, and the rest is worked out. */
static double tolerance_for(const char *extension, bool half) {
    return is_among(extension, ".vdb") ? 0.5 : is_among(extension, ".png") || half ? 0.1 : 1e-5;
}

static void assert_unreadable(const char *path, const char *words) {
    fw_error error;
    assert_null(fw_volume_read(path, NULL, &error));
    assert_int_equal(error.status, FW_ERROR_INPUT);
    assert_contains(error.message, path);
    assert_contains(error.message, words);
}

static void every_format_reads_back_for_every_target(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(4);
    for (const char *const *extension = volume_extensions; *extension; extension++) {
        for (fw_target target = 0; target < FW_TARGET_COUNT; target++) {
            bool half = target % 2 && !is_among(*extension, ".nrrd .png .vf");
            const char *path =
                write_volume(volume, "back", *extension,
                             (fw_volume_write_params){.target = target, .half = half});
            assert_true(fw_file_is_volume(path));
            assert_volume_file(path, volume, tolerance_for(*extension, half));
            if (!is_among(*extension, ".npy .dds .vf")) {
                unlink(sidecar_of(path));
                assert_true(fw_file_is_volume(path));
                assert_volume_file(path, volume, tolerance_for(*extension, half));
            }
        }
    }
    fw_volume_destroy(volume);
}

static void one_voxel_and_a_prime_number_of_layers_read_back(void **state) {
    (void)state;
    const fw_grid grids[] = {{{1, 1, 1}, {2, -1, 6}, 0.7}, {{2, 3, 263}, {2, -1, 4}, 0.02}};
    for (size_t i = 0; i < FW_COUNT_OF(grids); i++) {
        fw_volume *volume = sampled_volume(grids[i], lopsided_distance);
        for (const char *const *extension = volume_extensions; *extension; extension++) {
            fw_volume_write_params params = {.range = is_among(*extension, ".vdb .png") ? 99 : 0};
            assert_volume_file(write_volume(volume, "thin", *extension, params), volume, 2e-3);
        }
        fw_volume_destroy(volume);
    }
}

static void a_bare_array_takes_its_voxel_from_its_slope(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(4);
    const char *extensions[] = {".npy", ".dds", ".vf"};
    for (size_t i = 0; i < FW_COUNT_OF(extensions); i++) {
        const char *path = write_volume(volume, "bare", extensions[i], plain);
        unlink(sidecar_of(path));
        test_notes heard = {0};
        fw_error error;
        fw_volume *bare =
            fw_volume_read(path, &(fw_volume_read_params){.notes = test_listen(&heard)}, &error);
        assert_ok(bare, error);
        assert_contains(heard.text, "centred on the origin");
        double voxel = is_among(extensions[i], ".vf") ? 1.0 / 44 : 0.125;
        assert_near(bare->grid.voxel, voxel, 0.005 * voxel);
        assert_near(bare->grid.corner[0], -22 * bare->grid.voxel, 1e-12);
        fw_volume_destroy(bare);
    }
    fw_volume_destroy(volume);
}

static void a_given_voxel_scales_a_placed_volume(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(1);
    fw_error error;
    fw_volume *twice = fw_volume_read(write_volume(volume, "small", ".nrrd", plain),
                                      &(fw_volume_read_params){.voxel = 1}, &error);
    assert_ok(twice, error);
    assert_near(twice->grid.corner[1], -4, 0);
    assert_near(twice->values[100], 2 * volume->values[100], 0);
    fw_volume_destroy(twice);
    fw_volume_destroy(volume);
}

static void slabs_of_any_size_give_the_same_bytes(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(3);
    uint64_t seed = 1;
    for (const char *const *extension = volume_extensions; *extension; extension++) {
        for (fw_target target = FW_TARGET_UNITY; target <= FW_TARGET_UNREAL; target++) {
            const fw_volume_write_params params = {.target = target};
            const char *path = write_volume(volume, "slabs", *extension, params);
            size_t whole_size, size;
            const char *whole = test_read(path, &whole_size);
            unlink(path);
            fw_error error;
            fw_volume_writer *writer =
                fw_volume_writer_create(path, &volume->grid, &params, &error);
            fw_slab_sink sink = fw_volume_writer_sink(writer);
            for (int z = 0, layers; z < 18; z += layers) {
                layers = (int)fmin(test_random(&seed, 1, 6), 18 - z);
                const float *slab = volume->values + fw_grid_index(&volume->grid, 0, 0, z);
                assert_ok(sink.take(sink.user, z, layers, slab, &error), error);
            }
            assert_int_not_equal(access(path, F_OK), 0);
            assert_ok(fw_volume_writer_finish(writer, &error), error);
            fw_volume_writer_destroy(writer);
            assert_memory_equal(test_read(path, &size), whole, whole_size);
            assert_int_equal(size, whole_size);
        }
    }
    fw_volume_destroy(volume);
}

static void an_unfinished_writer_leaves_the_earlier_file(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(2);
    for (const char *const *extension = volume_extensions; *extension; extension++) {
        const char *path = write_volume(volume, "kept", *extension, plain);
        fw_error error;
        fw_volume_writer *writer = fw_volume_writer_create(path, &volume->grid, NULL, &error);
        fw_slab_sink sink = fw_volume_writer_sink(writer);
        assert_ok(sink.take(sink.user, 0, 9, volume->values, &error), error);
        assert_false(sink.take(sink.user, 10, 1, volume->values, &error));
        assert_contains(error.message, "out of turn");
        assert_false(fw_volume_writer_finish(writer, &error));
        fw_volume_writer_destroy(writer);
        assert_false(test_has_temporary_file());
        assert_volume_file(path, volume, tolerance_for(*extension, false));
    }
    fw_volume_destroy(volume);
}

static void assert_unwritable(const fw_volume *volume, const char *name,
                              fw_volume_write_params params, const char *words) {
    fw_error error;
    assert_false(fw_volume_write(volume, test_path(name), &params, &error));
    assert_contains(error.message, name);
    assert_contains(error.message, words);
    assert_int_not_equal(access(test_path(name), F_OK), 0);
    assert_false(test_has_temporary_file());
}

static void what_a_format_cannot_hold_is_refused(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(1);
    assert_unwritable(volume, "no.tif", plain, "use one of");
    assert_unwritable(volume, "no.nrrd", (fw_volume_write_params){.half = true}, "no half floats");
    assert_unwritable(volume, "no.npy", (fw_volume_write_params){.range = 4}, "every distance");
    assert_unwritable(volume, "no.vdb", (fw_volume_write_params){.range = 0.5}, "from 1 to");
    volume->values[400] = 700;
    assert_unwritable(volume, "no.dds",
                      (fw_volume_write_params){.target = FW_TARGET_UNREAL, .half = true},
                      "70000 cm does not fit a half");
    volume->values[400] = NAN;
    assert_unwritable(volume, "no.png", plain, "does not fit");
    volume->grid = (fw_grid){{2048, 2048, 512}, .voxel = 1};
    assert_unwritable(volume, "no.exr", plain, "past the limit");
    fw_volume_destroy(volume);
}

static void cut_off_and_misnamed_files_are_refused(void **state) {
    (void)state;
    fw_volume *volume = lopsided_volume(1);
    for (const char *const *extension = volume_extensions; *extension; extension++) {
        const char *path = write_volume(volume, "cut", *extension, plain);
        const char *name = strrchr(path, '/') + 1;
        size_t size;
        const char *bytes = test_read(path, &size);
        for (size_t length = size - 1; length > 0; length = length * 7 / 8) {
            assert_unreadable(test_write_bytes(name, bytes, length), "; ");
        }
        assert_unreadable(test_write_bytes(name, bytes, size - 1), "cut off or damaged");
        assert_unreadable(test_write(name, "x,y,z\n1,2,3\n"), "the extension of its real format");
    }
    fw_volume_destroy(volume);
}

static void a_value_that_is_no_number_is_named(void **state) {
    (void)state;
    const char *path = test_write_bytes("nan.vf", "VF_F\1\0\2\0\1\0\0\0\0\0\0\0\xc0\x7f", 18);
    assert_unreadable(path, "voxel 0,1,0 is nan");
}

/** Rewrites the sidecar with `to` in place of the first `from`. */
static void edit_sidecar(const char *path, const char *from, const char *to) {
    const char *text = test_read(sidecar_of(path), NULL);
    const char *found = strstr(text, from);
    assert_that(found, "the sidecar lacks %s", from);
    char edited[4096];
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(found - text), text, to,
             found + strlen(from));
    test_write(strrchr(sidecar_of(path), '/') + 1, edited);
}

static void a_wrong_sidecar_is_refused(void **state) {
    (void)state;
    const char *edits[][3] = {
        {"\"version\": 1", "\"version\": 2", "format version is 2"},
        {"\"version\": 1", "\"version\" 1", ".json:3: it is not JSON"},
        {"fieldwork bake", "other", "lacks the format"},
        {"\"volume\"", "\"relief\"", "describes no volume"},
        {"voxel_size", "cell", "voxel_size"},
        {"\"voxel_size\": 0.5", "\"voxel_size\": 0.6", "make them agree"},
        {"\"voxel_size\": 0.5", "\"voxel_size\": -1", "give them a size"},
        {"\"none\"", "\"maya\"", "its target is \"maya\""},
        {"\"columns\": 2", "\"columns\": 1", "no tile for each layer"},
        {"\"columns\": 2", "\"columns\": 3", "its sidecar describes 33 by 21"},
        {"\"scale\": 1.0", "\"scale\": 0", "scale is zero"},
    };
    fw_volume *volume = lopsided_volume(1);
    for (size_t i = 0; i < FW_COUNT_OF(edits); i++) {
        const char *path = write_volume(volume, "edited", ".exr", plain);
        edit_sidecar(path, edits[i][0], edits[i][1]);
        assert_unreadable(path, edits[i][2]);
    }
    const char *path = write_volume(volume, "stale", ".npy", plain);
    edit_sidecar(path, "{", "\xef\xbb\xbf{");
    assert_volume_file(path, volume, 0);
    fw_volume *other = lopsided_volume(2);
    assert_int_equal(rename(write_volume(other, "other", ".npy", plain), path), 0);
    assert_unreadable(path, "its sidecar describes 11 by 7 by 6");
    fw_volume_destroy(other);
    fw_volume_destroy(volume);
}

static void a_plain_image_is_no_volume(void **state) {
    (void)state;
    const char *path = test_path("image.png");
    fw_error error;
    assert_ok(fw_image_write(&(fw_image){2, 1, 1, (float[]){0, 1}}, path, NULL, &error), error);
    assert_false(fw_file_is_volume(path));
    assert_unreadable(path, "how it is cut into slices");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_reads_back_for_every_target),
        cmocka_unit_test(one_voxel_and_a_prime_number_of_layers_read_back),
        cmocka_unit_test(a_bare_array_takes_its_voxel_from_its_slope),
        cmocka_unit_test(a_given_voxel_scales_a_placed_volume),
        cmocka_unit_test(slabs_of_any_size_give_the_same_bytes),
        cmocka_unit_test(an_unfinished_writer_leaves_the_earlier_file),
        cmocka_unit_test(what_a_format_cannot_hold_is_refused),
        cmocka_unit_test(cut_off_and_misnamed_files_are_refused),
        cmocka_unit_test(a_value_that_is_no_number_is_named),
        cmocka_unit_test(a_wrong_sidecar_is_refused),
        cmocka_unit_test(a_plain_image_is_no_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
