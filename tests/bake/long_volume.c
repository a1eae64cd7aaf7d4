/** Volumes of the default size and of 1024 voxels a side. */
#include "bake/volume_checks.h"
#include "base/memory.h"
#include "field/made_fields.h"
#include "field/mesh.h"

#include <sys/resource.h>

/** Memory is at its peak once the first slab is out, so the bake is stopped there. */
static bool check_first_slab(void *user, int first_z, int layers, const float *values,
                             fw_error *error) {
    fw_grid slab = *(const fw_grid *)user;
    slab.size[2] = layers;
    assert_int_equal(first_z, 0);
    for (size_t i = 0; i < fw_grid_voxel_count(&slab); i += 101) {
        double p[3];
        voxel_centre(&slab, i, p);
        assert_near(values[i], hypot(hypot(p[0], p[1]), p[2]) - 1, 0.1 * slab.voxel);
    }
    fw_error_set(error, FW_ERROR_SYSTEM, "enough");
    return false;
}

static void a_ball_of_1024_voxels_needs_under_2_gib(void **state) {
    (void)state;
    fw_field *field = field_over("union", ball_field(0, 0, 0, 1), ball_field(0, 0, 0, 0.5), NULL);
    fw_volume_params params = {.grid = baked_grid(field, 1024, NULL)};
    fw_error error;
    fw_slab_sink sink = {check_first_slab, &params.grid};
    assert_false(fw_bake_volume(test_gpu(), field, &params, sink, &error));
    assert_string_equal(error.message, "enough");
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    print_message("peak memory: %ld MiB\n", used.ru_maxrss >> 10);
    assert_in_range(used.ru_maxrss >> 10, 1, 2047);
    fw_field_destroy(field);
}

/** A raw bake measures to every face. Leaving out the buried ones changes nothing outside. */
static void check_only_the_inside_deepens(const fw_field *field, fw_grid grid) {
    fw_volume *raw = baked_volume(field, (fw_volume_params){.grid = grid, .raw = true});
    fw_volume *skin = baked_volume(field, (fw_volume_params){.grid = grid});
    double tolerance = 0.05 * grid.voxel;
    for (size_t i = 0; i < fw_grid_voxel_count(&grid); i++) {
        double change = skin->values[i] - raw->values[i];
        assert_that(change < tolerance && (change > -tolerance || raw->values[i] < tolerance),
                    "voxel %zu is %g, and %g when raw", i, skin->values[i], raw->values[i]);
    }
    fw_volume_destroy(raw);
    fw_volume_destroy(skin);
}

static void real_meshes_bake_true_at_the_default_size(void **state) {
    (void)state;
    static const char *const names[] = {
        "meshes/spot.obj",        "meshes/stanford-bunny.obj",  "meshes/featuretype.STL",
        "meshes/plate_holes.STL", "meshes/20mm-xyz-cube.stl",   "meshes/multibody.stl",
        "meshes/cycloidal.ply",   "meshes/CesiumMilkTruck.glb",
    };
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        fw_error error;
        const fw_arg args[] = {{"file", {FW_TYPE_PATH, .text = test_data(names[i])}}, {0}};
        fw_field *field = fw_field_create("mesh", args, NULL, &error);
        assert_ok(field, error);
        const fw_mesh *mesh = fw_field_solid(field)->patches.mesh;
        fw_grid grid = baked_grid(field, 0, NULL);
        double inside = check_raw_bake_against_mesh(field, grid, mesh,
                                                    100000000 / (mesh->triangle_count + 2000));
        check_only_the_inside_deepens(field, grid);
        assert_that(inside > 0.01, "%s has nothing inside", names[i]);
        fw_field_destroy(field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_of_1024_voxels_needs_under_2_gib),
        cmocka_unit_test(real_meshes_bake_true_at_the_default_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
