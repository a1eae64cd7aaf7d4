/** What glTF demands of numbers that a caller's mesh need not have. */
#include "fieldwork/io.h"
#include "support/testing.h"

static void normals_are_unit_and_uvs_finite(void **state) {
    (void)state;
    const fw_mesh mesh = {
        .vertex_count = 3,
        .triangle_count = 1,
        .positions = (double[][3]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
        .triangles = (uint32_t[][3]){{0, 1, 2}},
        .normals = (float[][3]){{3, 0, -4}, {0, 0, 0}, {NAN, 0, 1}},
        .uvs = (float[][2]){{0.5F, 0.25F}, {NAN, 1}, {1, INFINITY}},
    };
    fw_error error;
    assert_ok(fw_mesh_write(&mesh, test_path("a.glb"), NULL, &error), error);
    size_t size = 0;
    const char *bytes = test_read(test_path("a.glb"), &size);
    const float expected[] = {0.6F, 0, -0.8F, 0, 1, 0, 0, 1, 0, 0.5F, 0.75F, 0, 0, 1, 1};
    assert_memory_equal(bytes + size - sizeof *mesh.triangles - sizeof expected, expected,
                        sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_are_unit_and_uvs_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
