/** The rules that fieldwork.h states for the whole library. */
#include "support/testing.h"

#include "fieldwork/fieldwork.h"

/** One that does not would crash. */
static void every_destroy_accepts_null(void **state) {
    (void)state;
    fw_attribute_destroy(NULL);
    fw_biome_destroy(NULL);
    fw_cache_destroy(NULL);
    fw_editor_destroy(NULL);
    fw_field_destroy(NULL);
    fw_gauge_destroy(NULL);
    fw_gpu_destroy(NULL);
    fw_group_destroy(NULL);
    fw_guest_destroy(NULL);
    fw_heightmap_destroy(NULL);
    fw_image_destroy(NULL);
    fw_input_destroy(NULL);
    fw_ledger_destroy(NULL);
    fw_mask_destroy(NULL);
    fw_mask_reader_destroy(NULL);
    fw_mesh_destroy(NULL);
    fw_panorama_destroy(NULL);
    fw_part_destroy(NULL);
    fw_particles_destroy(NULL);
    fw_planting_destroy(NULL);
    fw_reel_destroy(NULL);
    fw_renderer_destroy(NULL);
    fw_screen_destroy(NULL);
    fw_script_destroy(NULL);
    fw_sequence_destroy(NULL);
    fw_species_destroy(NULL);
    fw_spline_destroy(NULL);
    fw_stats_destroy(NULL);
    fw_table_destroy(NULL);
    fw_terrain_destroy(NULL);
    fw_timeline_destroy(NULL);
    fw_toy_destroy(NULL);
    fw_toy_player_destroy(NULL);
    fw_video_destroy(NULL);
    fw_volume_destroy(NULL);
    fw_volume_writer_destroy(NULL);
    fw_gl_state_restore(NULL);
}

static void no_params_are_the_defaults(void **state) {
    (void)state;
    fw_error error;
    assert_ok(fw_signed_check(NULL, &error), error);
    assert_int_equal(fw_render_default_samples(NULL), 4);
}

static void samples_that_were_left_to_the_default_count_in_a_mean(void **state) {
    (void)state;
    float later[3] = {0.5F, 0.5F, 0.5F};
    const fw_image added = {1, 1, 3, later};
    float means[3] = {0.1F, 0.1F, 0.1F};
    fw_render_add_samples(&(fw_render_params){.first_sample = 12}, &added, means);
    assert_near(means[0], (12 * 0.1 + 4 * 0.5) / 16, 1e-6);
    fw_render_add_samples(NULL, &added, means);
    assert_near(means[0], 0.5, 0);
}

static void assert_refused(bool done, fw_error *error, const char *cause) {
    assert_false(done);
    assert_int_equal(error->status, FW_ERROR_USAGE);
    assert_contains(error->message, cause);
    *error = (fw_error){0};
}

static void a_member_with_no_default_is_asked_for(void **state) {
    (void)state;
    fw_error error = {0};
    assert_refused(fw_video_check(test_path("a.mp4"), NULL, &error), &error, "no size");
    assert_refused(fw_video_create(test_path("a.mp4"), NULL, &error), &error, "no size");
    assert_refused(fw_reel_create(NULL, &error), &error, "no path");
    assert_refused(fw_reel_create(&(fw_reel_params){.width = 1, .height = 1}, &error), &error,
                   "no path");
    assert_refused(fw_ledger_create(NULL, &error), &error, "needs an output");
    assert_refused(fw_merge(NULL, &error), &error, "no output");
    assert_refused(fw_biome_create(NULL, &error), &error, "no terrain");
    assert_refused(fw_timeline_create(test_gpu(), NULL, &error), &error, "no simulation");
    assert_refused(fw_timeline_create(test_gpu(), &(fw_timeline_params){.fps = 30}, &error), &error,
                   "no simulation");

    fw_particles *particles = fw_particles_create(test_gpu(), &error);
    assert_ok(particles, error);
    assert_refused(fw_particles_step(particles, NULL, &error), &error, "needs a simulation");
    fw_particles_destroy(particles);

    fw_field *ball = fw_field_create("sphere", NULL, NULL, &error);
    fw_gauge *gauge = ball ? fw_gauge_create(test_gpu(), ball, &error) : NULL;
    assert_ok(gauge, error);
    assert_refused(fw_gauge_touch(gauge, NULL, &(fw_touch){0}, &error), &error, "no direction");
    fw_gauge_destroy(gauge);
    fw_field_destroy(ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_destroy_accepts_null),
        cmocka_unit_test(no_params_are_the_defaults),
        cmocka_unit_test(samples_that_were_left_to_the_default_count_in_a_mean),
        cmocka_unit_test(a_member_with_no_default_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
