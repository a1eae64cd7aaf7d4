/** Meshes in each engine's axes and unit. */
#include "fieldwork/mesh.h"
#include "fieldwork/target.h"
#include "support/testing.h"

static void a_mesh_keeps_facing_outwards_in_every_target(void **state) {
    (void)state;
    const double corners[FW_TARGET_COUNT][3] = {
        {1, 2, 3}, {-1, 2, 3}, {100, 300, 200}, {1, 2, 3}, {1, -3, 2}};
    for (fw_target target = 0; target < FW_TARGET_COUNT; target++) {
        double positions[][3] = {{1, 2, 3}, {2, 1, 3}, {1, 3, 2}};
        float normals[][3] = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}};
        uint32_t triangle[] = {0, 1, 2};
        fw_mesh mesh = {3, 1, positions, &triangle, .normals = normals};
        fw_mesh_to_target(&mesh, target);
        assert_memory_equal(positions[0], corners[target], sizeof positions[0]);
        const double *a = positions[triangle[0]];
        const double *b = positions[triangle[1]];
        const double *c = positions[triangle[2]];
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            int k = (i + 2) % 3;
            double cross = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
            assert_true(cross * normals[0][i] > 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_keeps_facing_outwards_in_every_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
