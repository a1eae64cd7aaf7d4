/** Surfaces on very fine grids, and of real particles and molecules. */
#include "base/memory.h"
#include "field/made_fields.h"
#include "field/mesh_facts.h"
#include "fieldwork/input.h"
#include "fieldwork/surface.h"
#include "support/testing.h"

static void a_sphere_of_millions_of_triangles_has_its_volume(void **state) {
    (void)state;
    fw_error error;
    fw_field *ball = ball_field(0, 0, 0, 1);
    fw_mesh *mesh = fw_field_extract(test_gpu(), ball, &(fw_extract_params){.size = 512}, &error);
    assert_ok(mesh, error);
    mesh_facts facts = assert_closed(mesh);
    assert_int_equal(facts.euler, 2);
    assert_near(facts.volume, 4 * M_PI / 3, 1e-4);
    fw_mesh_destroy(mesh);
    assert_null(fw_field_extract(test_gpu(), ball, &(fw_extract_params){.size = 30000}, &error));
    assert_contains(error.message, "use a smaller size");
    fw_field_destroy(ball);
}

static void real_inputs_give_closed_meshes(void **state) {
    (void)state;
    static const char *const names[] = {"spheres/double_dam_break_frame_26_4732_particles.csv",
                                        "spheres/4hhb.pdb", "meshes/stanford-bunny.obj",
                                        "terrain/rmnp-dem.tif"};
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        fw_error error;
        fw_input *input = fw_input_open(test_data(names[i]), NULL, &error);
        assert_ok(input, error);
        fw_mesh *mesh = fw_field_extract(test_gpu(), fw_input_field(input), NULL, &error);
        assert_ok(mesh, error);
        assert_true(assert_closed(mesh).volume > 0);
        fw_mesh_destroy(mesh);
        fw_input_destroy(input);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_of_millions_of_triangles_has_its_volume),
        cmocka_unit_test(real_inputs_give_closed_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
