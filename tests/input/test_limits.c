/** app_long_limits gives the same files to the program, under `ulimit`. */
#include "fieldwork/input.h"
#include "fieldwork/io.h"
#include "io/claims.h"
#include "io/mesh_samples.h"
#include "io/source.h"
#include "support/testing.h"

#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
/** A reader that allocates first then speaks of memory, and not of the file. */
__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "allocator_may_return_null=1:max_allocation_size_mb=128";
}
#endif

static void assert_not_opened(test_claim claim) {
    fw_error error;
    assert_null(fw_input_open(test_path(claim.name), NULL, &error));
    assert_contains(error.message, claim.name);
    assert_contains(error.message, claim.words);
    assert_int_equal(error.status, FW_ERROR_INPUT);
}

static void check_claim(test_claim claim) {
    assert_not_opened(claim);
    if (claim.from_header) {
        assert_int_equal(truncate(test_path(claim.name), (off_t)200 << 20), 0);
        assert_not_opened(claim);
    }
}

static void what_a_file_claims_is_refused_before_room_is_made_for_it(void **state) {
    (void)state;
    test_each_claim(check_claim);
}

static void a_file_may_be_as_long_as_its_limit_and_no_longer(void **state) {
    (void)state;
    const fw_source_limit limit = {1 << 20, "trim it"};
    const char *path = test_write("long", "");
    fw_arena arena = {0};
    fw_source source;
    fw_error error;
    assert_int_equal(truncate(path, 1 << 20), 0);
    assert_ok(fw_source_read_within(&source, path, limit, &arena, &error), error);
    assert_int_equal(source.size, 1 << 20);
    assert_int_equal(truncate(path, (1 << 20) + 1), 0);
    assert_false(fw_source_read_within(&source, path, limit, &arena, &error));
    assert_contains(error.message, "past the limit of 1 MiB; trim it");
    assert_false(fw_source_read_within(&source, "/dev/zero", limit, &arena, &error));
    assert_int_equal(source.size, (1 << 20) + 1);
    fw_arena_clear(&arena);
}

static void a_gltf_may_use_a_node_twice_and_have_a_nul_in_a_string(void **state) {
    (void)state;
    const char *path =
        test_write_gltf("twice.gltf", "{'children':[1,1]},{'mesh':0}", "'note':'a\\u0000b',");
    fw_error error;
    fw_mesh *mesh = fw_mesh_read(path, NULL, &error);
    assert_ok(mesh, error);
    assert_int_equal(mesh->triangle_count, 8);
    fw_mesh_destroy(mesh);
}

static void a_large_file_within_the_limits_is_read_whole(void **state) {
    (void)state;
    const char *path = test_write("large.r16", "");
    assert_int_equal(truncate(path, (off_t)2 * 4097 * 4097), 0);
    fw_error error;
    fw_heightmap *map = fw_heightmap_read(path, NULL, &error);
    assert_ok(map, error);
    assert_int_equal(map->rows, 4097);
    fw_heightmap_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_file_claims_is_refused_before_room_is_made_for_it),
        cmocka_unit_test(a_file_may_be_as_long_as_its_limit_and_no_longer),
        cmocka_unit_test(a_gltf_may_use_a_node_twice_and_have_a_nul_in_a_string),
        cmocka_unit_test(a_large_file_within_the_limits_is_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
