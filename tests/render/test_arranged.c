/** Moved leaves and repeats take quicker ways in a picture. Each is set beside the plain tree. */
#include "base/memory.h"
#include "data/image.h"
#include "render/pictures.h"
#include "support/testing.h"

#define CAMERA "camera = { eye = {1, 2.5, 5}, target = {0, 0, 0} }"
#define DROPS                                                                                      \
    "local drops = blobs{ points = grid{ count = {3, 2, 2} }:set('radius', 0.4), blend = 0.3 }\n"  \
    "local marbled = material{ colour = '#ffffff', noise = { colour = '#203040', size = 0.7 } }\n"

static const fw_render_params small = {.width = 48, .height = 32};

static fw_image *render_pass(const fw_input *input, fw_pass pass, fw_evaluator evaluator) {
    fw_render_params params = small;
    params.pass = pass;
    params.evaluator = evaluator;
    return render_scene(input, params);
}

static void assert_pass_matches(const fw_input *input, fw_pass pass, fw_evaluator plain,
                                double tolerance) {
    fw_image *ours = render_pass(input, pass, FW_EVALUATOR_AUTO);
    fw_image *theirs = render_pass(input, pass, plain);
    int shown = 0;
    int unlike = 0;
    for (size_t i = 0; i < fw_image_pixel_count(ours) * (size_t)ours->channels; i++) {
        float wanted = theirs->pixels[i];
        shown += isfinite(wanted) && wanted != 0;
        unlike += ours->pixels[i] != wanted && !(fabsf(ours->pixels[i] - wanted) < tolerance);
    }
    assert_in_range(shown, 100 * ours->channels, 1400 * ours->channels);
    assert_in_range(unlike, 0, 3 * ours->channels);
    fw_image_destroy(ours);
    fw_image_destroy(theirs);
}

/** The plain tree's primitives for each ray, over ours. */
static double work_spared(const fw_input *input, fw_evaluator plain) {
    fw_render_params params = small;
    params.pass = FW_PASS_DEPTH;
    params.camera = *fw_input_camera(input);
    double ours = count_in_picture(fw_input_field(input), params, "primitives_per_ray");
    params.evaluator = plain;
    return count_in_picture(fw_input_field(input), params, "primitives_per_ray") / ours;
}

static void a_moved_leaf_keeps_its_surface_and_its_texture(void **state) {
    (void)state;
    fw_input *input = open_scene(
        DROPS
        "return scene{ drops:scale{ by = {0.7, -0.4, 0.9} }:material(marbled)"
        ":rotate{ axis = {1, 2, 3}, angle = 50 }:scale{ by = 1.3 }:translate{0.3, 0, 0}, " CAMERA
        " }");
    assert_pass_matches(input, FW_PASS_DEPTH, FW_EVALUATOR_COMPILED, 2e-3);
    assert_pass_matches(input, FW_PASS_NORMAL, FW_EVALUATOR_COMPILED, 0.02);
    assert_pass_matches(input, FW_PASS_ALBEDO, FW_EVALUATOR_COMPILED, 0.02);
    assert_pass_matches(input, FW_PASS_ACCUMULATION, FW_EVALUATOR_COMPILED, 0.02);
    assert_true(work_spared(input, FW_EVALUATOR_COMPILED) > 1.5);
    fw_input_destroy(input);
}

static void a_moved_leaf_in_a_union_hides_and_is_hidden(void **state) {
    (void)state;
    fw_input *input =
        open_scene(DROPS "return scene{ drops:rotate{ angle = 30 }:translate{0.3, 0, 0} +"
                         " box{ size = {4, 0.2, 2} }, " CAMERA " }");
    assert_pass_matches(input, FW_PASS_DEPTH, FW_EVALUATOR_COMPILED, 2e-3);
    assert_true(work_spared(input, FW_EVALUATOR_COMPILED) > 1.5);
    fw_input_destroy(input);
}

static void repeats_of_many_shapes_are_pruned_by_instance(void **state) {
    (void)state;
    static const char *const arrangements[] = {
        "part:repeated{ spacing = {0.9, 0, -0.8}, count = {4, 1, 3} }:translate{-1.4, 0, 1}"
        " + part:translate{0, 0.8, 1}:around{ count = 7, axis = {0, 2, 1}, center = {0.2, 0, 0} }",
        "sphere{ radius = 1.5 } - part:repeated{ spacing = {0.7, 0.7, 0}, count = {3, 3, 1} }"
        ":translate{-0.7, -0.7, 1.2}:around{ count = 5 }",
    };
    for (size_t i = 0; i < FW_COUNT_OF(arrangements); i++) {
        fw_input *input =
            open_scene("local parts = {}\n"
                       "for i = 1, 8 do parts[i] = sphere{ radius = 0.12, center ="
                       " {0.5 * math.random(), 0.5 * math.random(), 0.5 * math.random()} } end\n"
                       "local part = smooth_union{ blend = 0.1, table.unpack(parts) }\n"
                       "return scene{ %s, " CAMERA " }",
                       arrangements[i]);
        assert_pass_matches(input, FW_PASS_DEPTH, FW_EVALUATOR_UNPRUNED, 2e-3);
        assert_true(work_spared(input, FW_EVALUATOR_PRUNED) > 2);
        fw_input_destroy(input);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moved_leaf_keeps_its_surface_and_its_texture),
        cmocka_unit_test(a_moved_leaf_in_a_union_hides_and_is_hidden),
        cmocka_unit_test(repeats_of_many_shapes_are_pruned_by_instance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
