/** Pictures of blended spheres, against brute force. */
#include "base/random.h"
#include "render/cloud.h"
#include "support/testing.h"

static const fw_render_params front = {
    .width = 64, .height = 40, .camera = {.eye = {0, 0, 3.6}, .fov_degrees = 40}};

static fw_look look_for(double radius) {
    return (fw_look){.refraction = 0.4, .shadow = 0.5 * radius, .shadow_step = 0.35 * radius};
}

/** Compares every pass, and frees the cloud. Returns how many rays hit. */
static int check(cloud spheres, fw_render_params params, double radius, double least_hits) {
    fw_look look = look_for(radius);
    params.look = &look;
    int hits = assert_matches_brute_force(&spheres, params, 1, least_hits);
    cloud_free(&spheres);
    return hits;
}

static void clouds_of_any_size_match_brute_force(void **state) {
    (void)state;
    static const size_t counts[] = {1, 2, 3, 5, 40, 300};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        cloud spheres = cloud_in_ball(counts[i], i);
        check(spheres, front, spheres.blend, 0.03);
    }
}

static void any_blend_matches_brute_force(void **state) {
    (void)state;
    static const double blends[] = {0, 1e-7, 1e-3, 0.03, 0.5, 3};
    for (size_t i = 0; i < sizeof blends / sizeof *blends; i++) {
        cloud spheres = cloud_in_ball(80, 10 + i);
        spheres.blend = blends[i];
        check(spheres, front, 0.1, 0.1);
    }
}

static void a_packed_fluid_matches_brute_force(void **state) {
    (void)state;
    cloud spheres = cloud_in_ball(500, 20);
    for (size_t i = 0; i < spheres.count; i++) {
        spheres.spheres[i][3] *= 2.5;
    }
    spheres.blend *= 4;
    fw_render_params params = front;
    params.width = 40;
    params.height = 30;
    check(spheres, params, 0.14, 0.4);
}

static void radii_a_thousand_times_apart_match_brute_force(void **state) {
    (void)state;
    // Grains on the top of a planet, seen from near by, then from afar.
    for (int far = 0; far < 2; far++) {
        cloud spheres = cloud_in_ball(150, 21);
        for (size_t i = 0; i < spheres.count; i++) {
            spheres.spheres[i][1] *= 0.2;
        }
        memcpy(spheres.spheres[7], (double[]){0, -85, 0, 85}, sizeof *spheres.spheres);
        memcpy(spheres.spheres[8], (double[]){-5, 2, -12, 4}, sizeof *spheres.spheres);
        fw_render_params params = front;
        params.camera = (fw_camera){{0, far ? 40 : 1, far ? 200 : 2.5}, {0, 0, 0}, 40};
        check(spheres, params, 0.085, 0.2);
    }
}

static void radii_spread_over_three_decades_match_brute_force(void **state) {
    (void)state;
    cloud spheres = cloud_in_ball(200, 22);
    uint64_t seed = 22;
    for (size_t i = 0; i < spheres.count; i++) {
        spheres.spheres[i][3] = 0.3 * pow(10, test_random(&seed, -3, 0));
    }
    spheres.blend = 0.01;
    check(spheres, front, 0.01, 0.1);
}

static void any_scale_and_place_match_brute_force(void **state) {
    (void)state;
    static const double scales[] = {1e-9, 1e-3, 1e3, 1e9, 1};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        double scale = scales[i];
        // The last lies at map coordinates, where a float's step is half a metre.
        const double offset[3] = {scale == 1 ? 5e5 : 0, 0, scale == 1 ? 4.9e6 : 0};
        cloud spheres = cloud_in_ball(50, 30);
        cloud_transform(&spheres, scale, offset);
        fw_render_params params = front;
        params.camera =
            (fw_camera){{offset[0], 0, offset[2] + 3.6 * scale}, {offset[0], 0, offset[2]}, 40};
        check(spheres, params, spheres.blend, 0.1);
    }
}

static void each_of_two_far_clusters_matches_brute_force(void **state) {
    (void)state;
    for (int side = 0; side < 2; side++) {
        cloud spheres = cloud_in_ball(100, 31);
        for (size_t i = 0; i < spheres.count; i += 2) {
            spheres.spheres[i][0] += 1e6;
            spheres.spheres[i][1] += 3e5;
        }
        fw_render_params params = front;
        params.camera = (fw_camera){{side * 1e6, side * 3e5, 3.6}, {side * 1e6, side * 3e5, 0}, 40};
        check(spheres, params, spheres.blend, 0.05);
    }
}

static void a_far_camera_with_a_long_lens_matches_brute_force(void **state) {
    (void)state;
    cloud spheres = cloud_in_ball(50, 32);
    fw_render_params params = front;
    params.camera = (fw_camera){{300, 200, 400}, {0, 0, 0}, 0.27};
    check(spheres, params, spheres.blend, 0.1);
}

/** Only the part of a picture that the spheres can cover is drawn. */
static void spheres_anywhere_in_the_picture_match_brute_force(void **state) {
    (void)state;
    int in_view = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        cloud spheres = cloud_in_ball(1 + seed % 6, 40 + seed);
        fw_render_params params = front;
        params.camera.fov_degrees = 30 + 100 * fw_random_unit(seed, 6);
        for (uint64_t axis = 0; axis < 3; axis++) {
            params.camera.eye[axis] = 8 * fw_random_unit(seed, axis) - 4;
            params.camera.target[axis] = 4 * fw_random_unit(seed, 3 + axis) - 2;
        }
        in_view += check(spheres, params, spheres.blend, 0) > 0;
    }
    assert_true(in_view > 12);
}

static void pixels_that_are_not_drawn_equal_those_that_miss(void **state) {
    (void)state;
    cloud spheres = cloud_in_ball(3, 2);
    fw_look look = look_for(spheres.blend);
    fw_render_params params = front;
    params.look = &look;
    params.pass = FW_PASS_DEPTH;
    fw_image *depth = cloud_render(&spheres, &params);
    static const fw_pass passes[] = {FW_PASS_NORMAL, FW_PASS_ACCUMULATION, FW_PASS_ALBEDO,
                                     FW_PASS_POSITION, FW_PASS_MATERIAL_ID};
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++) {
        params.pass = passes[i];
        fw_image *image = cloud_render(&spheres, &params);
        size_t channels = (size_t)image->channels;
        for (size_t pixel = 0; pixel < (size_t)front.width * (size_t)front.height; pixel++) {
            for (size_t part = 0; isinf(depth->pixels[pixel]) && part < channels; part++) {
                assert_near(image->pixels[pixel * channels + part],
                            passes[i] == FW_PASS_MATERIAL_ID ? -1 : 0, 0);
            }
        }
        fw_image_destroy(image);
    }
    assert_true(isinf(depth->pixels[0]));
    fw_image_destroy(depth);
    cloud_free(&spheres);
}

static void parallel_rays_see_all_of_a_sphere_near_the_edge(void **state) {
    (void)state;
    double sphere[1][4] = {{1.4, -0.6, 0, 0.5}};
    fw_render_params params = front;
    params.pass = FW_PASS_DEPTH;
    params.camera.orthographic = true;
    fw_image *depth = cloud_render(&(cloud){1, sphere, NULL, 0}, &params);
    double pixel = 2 * 3.6 * tan(20 * M_PI / 180) / front.height;
    for (int y = 0; y < front.height; y++) {
        for (int x = 0; x < front.width; x++) {
            double miss = hypot((x + 0.5 - 0.5 * front.width) * pixel - sphere[0][0],
                                (0.5 * front.height - y - 0.5) * pixel - sphere[0][1]);
            assert_int_equal(isinf(depth->pixels[y * front.width + x]) != 0, miss > sphere[0][3]);
        }
    }
    fw_image_destroy(depth);
}

/** A lone sphere's shell is the sphere, so one step reaches it and one more confirms that. */
static void a_lone_sphere_is_met_in_closed_form(void **state) {
    (void)state;
    double sphere[1][4] = {{0, 0, 0, 1}};
    fw_render_params params = front;
    params.pass = FW_PASS_STEPS;
    fw_image *steps = cloud_render(&(cloud){1, sphere, NULL, 0.5}, &params);
    float most = 0;
    for (int pixel = 0; pixel < front.width * front.height; pixel++) {
        most = fmaxf(most, steps->pixels[pixel]);
    }
    assert_near(most, 2, 0);
    fw_image_destroy(steps);
}

static void an_eye_inside_sees_the_way_out(void **state) {
    (void)state;
    static const double blends[] = {0, 0.05, 0.4};
    for (size_t i = 0; i < sizeof blends / sizeof *blends; i++) {
        cloud spheres = cloud_in_ball(120, 33);
        for (size_t j = 0; j < spheres.count; j++) {
            spheres.spheres[j][3] *= 2.5;
        }
        spheres.blend = blends[i];
        fw_render_params params = front;
        memcpy(params.camera.eye, spheres.spheres[i], sizeof params.camera.eye);
        params.camera.eye[0] += i == 0 ? 0 : 0.05;
        params.camera.fov_degrees = 100;
        check(spheres, params, 0.2, 1);
    }
}

static void a_shadow_wider_than_the_spheres_matches_brute_force(void **state) {
    (void)state;
    cloud spheres = cloud_in_ball(60, 34);
    check(spheres, front, 12 * spheres.blend, 0.1);
}

static void rays_that_run_out_of_loops_go_on(void **state) {
    (void)state;
    // Thousands blend at every point, so a few steps use up the software rasteriser's loops.
    cloud spheres = cloud_in_ball(2000, 35);
    spheres.blend = 1.5;
    fw_render_params params = front;
    params.width = 12;
    params.height = 8;
    params.camera.fov_degrees = 60;
    check(spheres, params, 0.5, 0.2);
}

static void lists_of_many_thousands_match_brute_force(void **state) {
    (void)state;
    cloud spheres = cloud_in_ball(9000, 36);
    cloud_transform(&spheres, 0.05, (double[]){0, 0, 0});
    spheres.blend = 2;
    fw_render_params params = front;
    params.width = 6;
    params.height = 4;
    check(spheres, params, 0.3, 0.1);
}

static void shuffled_spheres_give_the_same_picture(void **state) {
    (void)state;
    cloud spheres = cloud_in_ball(2000, 37);
    fw_render_params params = front;
    params.width = 160;
    params.height = 100;
    fw_image *before = cloud_render(&spheres, &params);
    uint64_t seed = 37;
    for (size_t i = spheres.count - 1; i > 0; i--) {
        size_t other = (size_t)test_random(&seed, 0, (double)i);
        for (int part = 0; part < 4; part++) {
            double kept = spheres.spheres[i][part];
            spheres.spheres[i][part] = spheres.spheres[other][part];
            spheres.spheres[other][part] = kept;
        }
    }
    fw_image *after = cloud_render(&spheres, &params);
    for (size_t i = 0; i < 3 * (size_t)params.width * (size_t)params.height; i++) {
        assert_near(after->pixels[i], before->pixels[i], 0.002);
    }
    fw_image_destroy(before);
    fw_image_destroy(after);
    cloud_free(&spheres);
}

/** The work is counted, not timed. An extra pass means that a ray lost its place in a loop. */
static void work_hardly_grows_with_the_spheres(void **state) {
    (void)state;
    double primitives[2];
    for (int many = 0; many < 2; many++) {
        cloud spheres = cloud_in_ball(many ? 30000 : 300, 38);
        fw_error error;
        fw_render_params params = front;
        params.stats = fw_stats_create(&error);
        fw_image_destroy(cloud_render(&spheres, &params));
        primitives[many] = fw_stats_count(params.stats, "primitives_per_ray");
        assert_near(fw_stats_count(params.stats, "extra_passes"), 0, 0);
        fw_stats_destroy(params.stats);
        cloud_free(&spheres);
    }
    assert_that(primitives[0] > 1 && primitives[1] < 2 * primitives[0], "%g spheres a ray, then %g",
                primitives[0], primitives[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clouds_of_any_size_match_brute_force),
        cmocka_unit_test(any_blend_matches_brute_force),
        cmocka_unit_test(a_packed_fluid_matches_brute_force),
        cmocka_unit_test(radii_a_thousand_times_apart_match_brute_force),
        cmocka_unit_test(radii_spread_over_three_decades_match_brute_force),
        cmocka_unit_test(any_scale_and_place_match_brute_force),
        cmocka_unit_test(each_of_two_far_clusters_matches_brute_force),
        cmocka_unit_test(a_far_camera_with_a_long_lens_matches_brute_force),
        cmocka_unit_test(spheres_anywhere_in_the_picture_match_brute_force),
        cmocka_unit_test(pixels_that_are_not_drawn_equal_those_that_miss),
        cmocka_unit_test(parallel_rays_see_all_of_a_sphere_near_the_edge),
        cmocka_unit_test(a_lone_sphere_is_met_in_closed_form),
        cmocka_unit_test(an_eye_inside_sees_the_way_out),
        cmocka_unit_test(a_shadow_wider_than_the_spheres_matches_brute_force),
        cmocka_unit_test(rays_that_run_out_of_loops_go_on),
        cmocka_unit_test(lists_of_many_thousands_match_brute_force),
        cmocka_unit_test(shuffled_spheres_give_the_same_picture),
        cmocka_unit_test(work_hardly_grows_with_the_spheres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
