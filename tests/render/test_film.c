/** Regions, ranges of samples, passes, lenses, shutters and the display. */
#include "data/image.h"
#include "render/pictures.h"
#include "support/testing.h"

#define PAIR                                                                                       \
    "smooth_union{ sphere{ center = {%g, 0, 0} }, sphere{ center = {1.5, 0, 0}, radius = 0.6 }, "  \
    "blend = 0.5, colour = '#ff8000' }"

static fw_input *open_pair(double x, const char *settings) {
    return open_scene("return scene{ " PAIR ", camera = { eye = {0, 2, 6}, target = {0.5, 0, 0} }, "
                      "material = 'solid', floor_height = -1, %s }",
                      x, settings);
}

static void a_region_has_the_pixels_of_the_whole_picture(void **state) {
    (void)state;
    fw_input *input = open_pair(0, "");
    // Wider than a tile, whose edge the last region lies across.
    fw_render_params params = {1040, 24, 2, .seed = 7};
    fw_image *whole = render_scene(input, params);
    static const fw_region regions[] = {{503, 5, 31, 13}, {0, 0, 1, 1}, {1011, 9, 29, 15}};
    for (size_t i = 0; i < 3; i++) {
        params.region = regions[i];
        fw_image *part = render_scene(input, params);
        assert_int_equal(part->width, regions[i].width);
        assert_near(greatest_difference(whole, regions[i].x, regions[i].y, part), 0, 2e-4);
        fw_image_destroy(part);
    }
    fw_image_destroy(whole);
    fw_input_destroy(input);
}

static void samples_taken_one_by_one_average_to_the_picture(void **state) {
    (void)state;
    fw_input *input = open_pair(0, "");
    for (int pass = 0; pass < 2; pass++) {
        fw_render_params params = {48, 32, 4, pass ? FW_PASS_ALBEDO : FW_PASS_BEAUTY,
                                   .total_samples = 4};
        fw_image *whole = render_scene(input, params);
        params.samples = 1;
        for (; params.first_sample < 4; params.first_sample++) {
            fw_image *one = render_scene(input, params);
            for (int at = 0; at < 48 * 32 * 3; at++) {
                whole->pixels[at] -= one->pixels[at] / 4;
            }
            fw_image_destroy(one);
        }
        double apart = 0;
        for (int at = 0; at < 48 * 32 * 3; at++) {
            apart += fabsf(whole->pixels[at]) / (48 * 32 * 3);
        }
        assert_near(apart, 0, 1e-6);
        fw_image_destroy(whole);
    }
    fw_input_destroy(input);
}

static void passes_from_one_march_agree_with_each_other(void **state) {
    (void)state;
    fw_input *input = open_pair(0, "");
    static const fw_pass passes[] = {FW_PASS_POSITION, FW_PASS_DEPTH,       FW_PASS_ALBEDO,
                                     FW_PASS_BEAUTY,   FW_PASS_MATERIAL_ID, FW_PASS_NORMAL};
    fw_look look = *fw_input_look(input);
    fw_error error;
    fw_render_params params = {32,
                               24,
                               1,
                               .camera = *fw_input_camera(input),
                               .look = &look,
                               .stats = fw_stats_create(&error)};
    fw_renderer *renderer = fw_renderer_create(test_gpu(), fw_input_field(input), &error);
    fw_image *images[6];
    assert_ok(fw_renderer_render_passes(renderer, &params, passes, 6, images, &error), error);
    assert_near(fw_stats_count(params.stats, "rays"), 32 * 24, 0);
    int hits = 0;
    for (size_t at = 0; at < (size_t)32 * 24; at++) {
        const float *place = images[0]->pixels + 3 * at;
        bool hit = isfinite(images[1]->pixels[at]);
        hits += hit;
        assert_near(images[4]->pixels[at], hit ? 0 : -1, 0);
        assert_near(images[2]->pixels[3 * at + 1], hit ? 0.21586 : 0, 1e-4);
        assert_near(hypotf(hypotf(place[0], place[1] - (hit ? 2 : 0)), place[2] - (hit ? 6 : 0)),
                    hit ? images[1]->pixels[at] : 0, 1e-4);
        assert_true(!hit || place[0] > 0.3 || fabsf(images[5]->pixels[3 * at] - place[0]) < 2e-3);
    }
    assert_in_range(hits, 80, 300);
    for (size_t i = 0; i < 6; i++) {
        fw_image_destroy(images[i]);
    }
    assert_false(
        fw_renderer_render_passes(renderer, &params, (fw_pass[]){1, 1}, 2, images, &error));
    assert_contains(error.message, "twice");
    fw_stats_destroy(params.stats);
    fw_renderer_destroy(renderer);
    fw_input_destroy(input);
}

static void alpha_is_the_coverage_and_the_background_is_left_out(void **state) {
    (void)state;
    for (int quick = 0; quick < 2; quick++) {
        fw_input *input =
            open_scene("return scene{ " PAIR ", environment = 'transparent', material = '%s' }",
                       0.0, quick ? "glass" : "solid");
        assert_true(fw_input_look(input)->environment.transparent);
        fw_image *beauty = render_scene(input, (fw_render_params){32, 24, 4, .alpha = true});
        fw_image *albedo = render_scene(input, (fw_render_params){32, 24, 4, FW_PASS_ALBEDO});
        for (size_t at = 0; at < (size_t)32 * 24; at++) {
            assert_near(beauty->pixels[4 * at + 3], albedo->pixels[3 * at], 1e-4);
            assert_true((beauty->pixels[4 * at] > 0) == (albedo->pixels[3 * at] > 0));
        }
        fw_image_destroy(beauty);
        fw_image_destroy(albedo);
        fw_input_destroy(input);
    }
}

/** Flicker is a pixel that jumps and jumps back. Smooth change has no second difference to speak
 * of, and an edge that crosses a sample steps once. */
static void a_slowly_moving_blob_does_not_flicker(void **state) {
    (void)state;
    enum {
        FRAMES = 10,
        VALUES = 96 * 64 * 3
    };
    for (int quick = 0; quick < 2; quick++) {
        fw_image *frames[FRAMES];
        for (int i = 0; i < FRAMES; i++) {
            fw_input *input =
                open_pair(0.002 * i, quick ? "material = 'glass', floor = false" : "");
            fw_error error;
            fw_image *light = render_scene(input, (fw_render_params){96, 64});
            frames[i] = fw_look_display(fw_input_look(input), light, FW_PASS_BEAUTY, &error);
            fw_image_destroy(light);
            fw_input_destroy(input);
        }
        int flickers = 0;
        for (int at = 0; at < (FRAMES - 2) * VALUES; at++) {
            fw_image *const *three = frames + at / VALUES;
            float rise = three[1]->pixels[at % VALUES] - three[0]->pixels[at % VALUES];
            float fall = three[1]->pixels[at % VALUES] - three[2]->pixels[at % VALUES];
            flickers += rise * fall > 0 && fminf(fabsf(rise), fabsf(fall)) > 0.01;
        }
        print_message("%d of %d values flicker\n", flickers, (FRAMES - 2) * VALUES);
        assert_in_range(flickers, 0, (FRAMES - 2) * VALUES / 10000);
        assert_true(greatest_difference(frames[0], 0, 0, frames[FRAMES - 1]) > 0.03);
        for (int i = 0; i < FRAMES; i++) {
            fw_image_destroy(frames[i]);
        }
    }
}

/** The highlight, which a ball has half way between the eye and the lamp. */
static void the_quick_looks_key_follows_the_sun(void **state) {
    (void)state;
    for (int azimuth = 120; azimuth <= 240; azimuth += 120) {
        fw_input *input = open_scene("return scene{ " PAIR ", sun_azimuth = %d, sun_elevation = 0, "
                                     "sun_strength = 100, environment_strength = 0, camera = { eye "
                                     "= {-9, 0, 400}, target = {-9, 0, 0}, fov = 0.2865 } }",
                                     -9.0, azimuth);
        fw_image *image = render_scene(input, (fw_render_params){40, 40, 1});
        double side = azimuth == 120 ? 1 : -1;
        assert_true(fw_image_at(image, 20 + (int)(10 * side), 20)[2] > 10);
        assert_true(fw_image_at(image, 20 - (int)(10 * side), 20)[2] < 10);
        fw_image_destroy(image);
        fw_input_destroy(input);
    }
}

/** The mean squared distance of the red from the picture's middle, across, in its heights. */
static double spread_across(const fw_image *image) {
    double sum = 0;
    for (int at = 0; at < image->width * image->height; at++) {
        double x = (at % image->width + 0.5 - 0.5 * image->width) / image->height;
        sum += x * x * image->pixels[3 * (size_t)at];
    }
    return sum / (mean_of(image, 0) * (double)fw_image_pixel_count(image));
}

static void a_lens_blurs_by_the_circle_of_confusion(void **state) {
    (void)state;
    // The picture is 1 high at the ball, and a disc of radius r has a spread of r^2 / 4.
    for (int focus = 5; focus <= 20; focus *= 2) {
        fw_input *input =
            open_scene("return scene{ sphere{ radius = 0.1, colour = '#ffffff' }, camera = { eye = "
                       "{0, 0, 10}, "
                       "fov = 2 * math.deg(math.atan(0.05)), aperture = 0.6, focus = %d } }",
                       focus);
        double blur = 0.3 * (1 - 10.0 / focus);
        double expected = (0.1 * 0.1 + blur * blur) / 4;
        fw_image *image = render_scene(input, (fw_render_params){48, 48, 64, FW_PASS_ALBEDO});
        assert_near(spread_across(image), expected, 0.03 * expected);
        fw_image_destroy(image);
        fw_input_destroy(input);
    }
}

static bool move_to(void *input, double seconds, fw_moment *moment, fw_error *error) {
    bool moved = fw_input_set_time(input, seconds, error);
    moment->field = fw_input_field(input);
    moment->look = fw_input_look(input);
    return moved;
}

static void a_shutter_smears_by_the_way_that_a_ball_moves(void **state) {
    (void)state;
    fw_input *input = open_scene("return function(t) return scene{ sphere{ center = {6 * t, 0, 0}, "
                                 "radius = 0.1, colour = '#ffffff' },"
                                 " camera = { eye = {0, 0, 10}, height = 1, shutter = 0.1 } } end");
    fw_image *image = render_scene(
        input, (fw_render_params){48, 48, 16, FW_PASS_ALBEDO, .motion = {move_to, input}});
    assert_near(mean_of(image, 0), M_PI * 0.01, 5e-4);
    assert_near(spread_across(image), 0.1 * 0.1 / 4 + 0.6 * 0.6 / 12, 6e-4);
    fw_image_destroy(image);
    fw_input_destroy(input);
}

static bool stop_half_way(void *calls, double fraction, fw_error *error) {
    ++*(int *)calls;
    fw_error_set(error, FW_ERROR_USAGE, "stopped");
    return fraction < 0.5;
}

static void progress_can_stop_a_picture_and_lost_shadow_rays_are_counted(void **state) {
    (void)state;
    fw_input *input = open_pair(0, "");
    fw_error error;
    int calls = 0;
    fw_render_params params = {16, 16, 8, .look = fw_input_look(input),
                               .progress = {stop_half_way, &calls}};
    fw_renderer *renderer = fw_renderer_create(test_gpu(), fw_input_field(input), &error);
    assert_null(fw_renderer_render(renderer, &params, &error));
    assert_int_equal(calls, 4);

    // It sees only the floor in the pair's shadow, so no ray from the eye takes a step.
    test_notes heard;
    params = (fw_render_params){8,
                                8,
                                1,
                                .camera = {{1, -0.9, -1.6}, {1, -1, -1.61}},
                                .look = params.look,
                                .max_steps = 1,
                                .stats = fw_stats_create(&error),
                                .notes = test_listen(&heard)};
    fw_look look = *params.look;
    look.lights[look.light_count++] = (fw_light){FW_LIGHT_SUN, .direction = {1, -1, -1.6}};
    params.look = &look;
    fw_image_destroy(fw_renderer_render(renderer, &params, &error));
    assert_near(fw_stats_count(params.stats, "steps_per_ray"), 0, 0);
    assert_near(fw_stats_count(params.stats, "rays_out_of_steps"), 64, 0);
    assert_contains(heard.text, "raise --max-steps");
    fw_stats_destroy(params.stats);
    fw_renderer_destroy(renderer);
    fw_input_destroy(input);
}

static void paths_that_run_out_of_loops_go_on_to_the_same_picture(void **state) {
    (void)state;
    bool runs_out = fw_gpu_describe(test_gpu())->software;
    fw_image *images[3];
    // The surfaces of the heaviest one's paths cannot all be taken in one pass.
    for (int heavy = 0; heavy < 3; heavy++) {
        fw_input *input =
            open_scene("return scene{ material = 'clear', bounces = 3, camera = { eye = {0, 1, "
                       "3.5} }, glsl{ bounds = {{-1, -1, -1}, {1, 1, 1}},\n"
                       "  params = { turns = %d }, code = [[float field(vec3 p) {\n"
                       "    float d = 9.0; for (float i = 0.0; i < turns; i++) d = "
                       "min(d, length(p) - 0.9 + i);\n"
                       "    return d; }]] } }",
                       (int[]){1, 700, 6000}[heavy]);
        fw_error error;
        fw_stats *stats = fw_stats_create(&error);
        images[heavy] = render_scene(input, (fw_render_params){12, 12, 1, .stats = stats});
        assert_true((fw_stats_count(stats, "extra_passes") > 0) == (heavy > 0 && runs_out));
        assert_true((fw_stats_count(stats, "paths_cut_short") > 0) == (heavy == 2 && runs_out));
        assert_near(fw_stats_count(stats, "rays_out_of_steps"), 0, 0);
        fw_stats_destroy(stats);
        fw_input_destroy(input);
    }
    assert_near(greatest_difference(images[0], 0, 0, images[1]), 0, 0.02);
    for (int heavy = 0; heavy < 3; heavy++) {
        fw_image_destroy(images[heavy]);
    }
}

static void tone_maps_rise_keep_grey_and_stay_within_the_display(void **state) {
    (void)state;
    fw_error error;
    fw_image *ramp = fw_image_create(200, 1, 4, &error);
    assert_ok(ramp, error);
    for (int x = 0; x < 200; x++) {
        float light = 0.045F * exp2f((float)(x - 50) / 8);
        memcpy(fw_image_at(ramp, x, 0), (float[]){light, light, x < 199 ? light : NAN, 0.5F},
               sizeof(float[4]));
    }
    for (fw_tone_map curve = FW_TONE_MAP_FILMIC; curve <= FW_TONE_MAP_NONE; curve++) {
        fw_image *shown = fw_look_display(&(fw_look){.exposure = 1, .tone_map = curve}, ramp,
                                          FW_PASS_BEAUTY, &error);
        assert_ok(shown, error);
        for (int x = 1; x < 199; x++) {
            const float *pixel = fw_image_at(shown, x, 0);
            assert_true(pixel[0] >= pixel[-4] - 1e-6 && pixel[0] <= 1 && pixel[0] == pixel[2] &&
                        pixel[3] == 0.5);
        }
        assert_near(*fw_image_at(shown, 50, 0), 0.18, curve == FW_TONE_MAP_FILMIC ? 0.015 : 1e-6);
        assert_near(*fw_image_at(shown, 198, 0), 1, 1e-3);
        assert_true(isfinite(fw_image_at(shown, 199, 0)[2]));
        fw_image_destroy(shown);
    }
    fw_image_destroy(ramp);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_has_the_pixels_of_the_whole_picture),
        cmocka_unit_test(samples_taken_one_by_one_average_to_the_picture),
        cmocka_unit_test(passes_from_one_march_agree_with_each_other),
        cmocka_unit_test(alpha_is_the_coverage_and_the_background_is_left_out),
        cmocka_unit_test(a_slowly_moving_blob_does_not_flicker),
        cmocka_unit_test(the_quick_looks_key_follows_the_sun),
        cmocka_unit_test(a_lens_blurs_by_the_circle_of_confusion),
        cmocka_unit_test(a_shutter_smears_by_the_way_that_a_ball_moves),
        cmocka_unit_test(progress_can_stop_a_picture_and_lost_shadow_rays_are_counted),
        cmocka_unit_test(paths_that_run_out_of_loops_go_on_to_the_same_picture),
        cmocka_unit_test(tone_maps_rise_keep_grey_and_stay_within_the_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
