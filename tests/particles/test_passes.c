/** What the registry offers a part that runs passes of its own, through the C API. */
#include "particles/kernel.h"
#include "particles/simulations.h"
#include "particles/step.h"

static const char lift[] = "layout(local_size_x = 64) in;\n"
                           "void main() {\n"
                           "    int index = int(gl_GlobalInvocationID.x);\n"
                           "    if (index < particle_count) {\n"
                           "        Particle p = particle_load(index);\n"
                           "        own(p).x += acceleration.y * dt;\n"
                           "        p.mass = own(p).x;\n"
                           "        particle_store(index, p);\n"
                           "    }\n"
                           "}\n";

static bool tally(fw_use *use, fw_error *error) {
    const fw_gpu_pass pass = {"lift.comp", .text = lift, .invocations = {1}};
    fw_kernel kernel = fw_kernel_start(use->step, use->type);
    bool ran = fw_kernel_add(&kernel, use, NULL, error) && fw_kernel_run(&kernel, &pass, error);
    fw_kernel_clear(&kernel);
    return ran;
}

static bool shove(fw_use *use, fw_error *error) {
    const float offset[4] = {3, -100, 0, 0};
    fw_step *step = use->step;
    fw_buffer *offsets = fw_buffer_create(step->gpu, &step->arena, sizeof offset, offset, error);
    return offsets && fw_use_nudge(use, offsets, 1, error);
}

static fw_part *make(const char *kind, const fw_part_params *params) {
    fw_error error;
    fw_part *part = fw_part_create(kind, params, &error);
    assert_ok(part, error);
    return part;
}

static void own_passes_keep_data_and_a_nudge_slides_on_colliders(void **state) {
    (void)state;
    fw_error error;
    fw_field *floor = fw_field_create("plane", NULL, NULL, &error);
    const fw_arg burst[] = {{"count", {FW_TYPE_INTEGER, .number = 1}},
                            {"position", {FW_TYPE_VECTOR, .vector = {0, 1, 0}}},
                            {0}};
    fw_part *parts[] = {make("emit_point", &(fw_part_params){.args = burst}), make("gravity", NULL),
                        make("collide", &(fw_part_params){.field = floor})};
    const fw_part_kind passes = {parts[1]->kind->info, FW_PART_PASSES, .before = tally,
                                 .after = shove, .keeps_own = true};
    parts[1]->kind = &passes;
    fw_part *whole = make("simulation", &(fw_part_params){.parts = parts, .part_count = 3});

    fw_particles *particles = fw_particles_create(test_gpu(), &error);
    for (int step = 1; step <= 2; step++) {
        assert_ok(fw_particles_step(particles, &(fw_step_params){whole, .until = step}, &error),
                  error);
    }
    fw_table *table = fw_particles_table(particles, &error);
    assert_near(column_of(table, "x")[0], 6, 1e-3);
    assert_near(column_of(table, "y")[0], 0.05, 3e-3);
    assert_near(column_of(table, "mass")[0], -2 * 9.81, 1e-5);
    assert_int_equal(fw_table_columns(table), 14);

    fw_table_destroy(table);
    fw_particles_destroy(particles);
    fw_part_destroy(whole);
    for (size_t i = 0; i < 3; i++) {
        fw_part_destroy(parts[i]);
    }
    fw_field_destroy(floor);
}

static void balls_land_on_a_mesh_and_never_enter_it(void **state) {
    (void)state;
    test_write("pyramid.obj", "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nv 0 9 0\n"
                              "f 1 2 3 4\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n");
    fw_script *script = open_simulation(
        "return simulation{ radius = 0.1, on_hit{ mesh{ file = 'pyramid.obj' }, stick() },\n"
        "  emit_point{ count = 100, position = {5, 20, 0}, jitter = 1, velocity = {0, -900, 0} } }",
        24);
    const fw_table *end = state_at(script, 0.25);
    for (size_t i = 0; i < 100; i++) {
        assert_near((column_of(end, "x")[i] + column_of(end, "y")[i] - 9) / sqrt(2), 0.1, 1e-3);
    }
    close_simulation(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_passes_keep_data_and_a_nudge_slides_on_colliders),
        cmocka_unit_test(balls_land_on_a_mesh_and_never_enter_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
