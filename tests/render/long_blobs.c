/** Clouds too large for the quick suite, against brute force on a sample of pixels. */
#include "render/cloud.h"
#include "support/testing.h"

static void check_in_ball(size_t count, int stride) {
    cloud spheres = cloud_in_ball(count, count);
    fw_look look = {.refraction = 0.4, .shadow = 0.4 * spheres.blend, .shadow_step = spheres.blend};
    fw_render_params params = {640, 360, .camera = {{0, 0, 3.6}, {0}, 25}, .look = &look};
    assert_matches_brute_force(&spheres, params, stride, 0.4);
    cloud_free(&spheres);
}

static void a_thousand_match_brute_force(void **state) {
    (void)state;
    check_in_ball(1000, 7);
}

static void a_hundred_thousand_match_brute_force(void **state) {
    (void)state;
    check_in_ball(100000, 229);
}

static void three_million_match_brute_force(void **state) {
    (void)state;
    check_in_ball(3000000, 7001);
}

static void random_scenes_match_brute_force(void **state) {
    (void)state;
    int in_view = 0;
    for (uint64_t scene = 0; scene < 150; scene++) {
        uint64_t seed = scene;
        cloud spheres = cloud_in_ball((size_t)pow(400, test_random(&seed, 0, 1)), scene);
        double decades = test_random(&seed, 0, 3);
        double largest = spheres.blend * test_random(&seed, 1, 4);
        for (size_t i = 0; i < spheres.count; i++) {
            spheres.spheres[i][3] = largest * pow(10, test_random(&seed, -decades, 0));
        }
        spheres.blend *= scene % 5 ? pow(10, test_random(&seed, -2, 0.7)) : 0;
        fw_render_params params = {48, 32, .camera.fov_degrees = test_random(&seed, 20, 120)};
        for (int axis = 0; axis < 3; axis++) {
            params.camera.eye[axis] = test_random(&seed, -2, 2);
        }
        in_view += assert_matches_brute_force(&spheres, params, 1, 0) > 0;
        cloud_free(&spheres);
    }
    assert_true(in_view > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_match_brute_force),
        cmocka_unit_test(a_hundred_thousand_match_brute_force),
        cmocka_unit_test(three_million_match_brute_force),
        cmocka_unit_test(random_scenes_match_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
