/** Bands, alpha and the framing of a turntable. */
#include "support/testing.h"

#include "base/colour.h"
#include "base/memory.h"
#include "fieldwork/film.h"

enum {
    WIDTH = 48,
    HEIGHT = 37,
};

static fw_field *make_box(void) {
    fw_error error;
    const fw_arg args[] = {{"size", {FW_TYPE_VECTOR, .vector = {6, 1, 2}}},
                           {"center", {FW_TYPE_VECTOR, .vector = {10, 3, -4}}},
                           {0}};
    fw_field *field = fw_field_create("box", args, NULL, &error);
    assert_ok(field, error);
    return field;
}

static fw_image *film(const char *name, fw_reel_params how, const fw_render_params *params) {
    fw_error error;
    fw_field *field = make_box();
    fw_renderer *renderer = fw_renderer_create(test_gpu(), field, &error);
    how.path = test_path(name);
    how.width = WIDTH;
    how.height = HEIGHT;
    fw_reel *reel = fw_reel_create(&how, &error);
    assert_ok(reel && fw_reel_render(reel, 0, renderer, params, &error) &&
                  fw_reel_finish(reel, &error),
              error);
    fw_reel_destroy(reel);
    fw_renderer_destroy(renderer);
    fw_field_destroy(field);
    fw_image *image = fw_image_read(how.path, &error);
    assert_ok(image, error);
    return image;
}

static void bands_give_the_pixels_of_the_whole_picture(void **state) {
    (void)state;
    const struct {
        const char *name;
        fw_pass pass;
    } files[] = {{"a.png", FW_PASS_BEAUTY}, {"a.exr", FW_PASS_BEAUTY},   {"a.tif", FW_PASS_NORMAL},
                 {"a.png", FW_PASS_DEPTH},  {"a.png", FW_PASS_POSITION}, {"a.npy", FW_PASS_DEPTH}};
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        const fw_render_params params = {.pass = files[i].pass, .samples = 2};
        fw_image *whole = film(files[i].name, (fw_reel_params){0}, &params);
        fw_image *banded = film(files[i].name, (fw_reel_params){.band_rows = 10}, &params);
        assert_memory_equal(whole->pixels, banded->pixels,
                            sizeof(float) * WIDTH * HEIGHT * (size_t)whole->channels);
        fw_image_destroy(whole);
        fw_image_destroy(banded);
    }
}

static void alpha_is_premultiplied_in_an_exr_and_straight_in_a_png(void **state) {
    (void)state;
    fw_field *field = make_box();
    fw_look look = fw_look_default(field);
    fw_field_destroy(field);
    look.tone_map = FW_TONE_MAP_NONE;
    // A PNG holds bright samples down before it takes their mean.
    look.environment.strength = look.sun.strength = (fw_optional){true, 0.02};
    const fw_render_params params = {.alpha = true, .look = &look};
    fw_image *exr = film("a.exr", (fw_reel_params){0}, &params);
    fw_image *png = film("a.png", (fw_reel_params){.png_bits = 16}, &params);
    int edges = 0;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i += 4) {
        double alpha = exr->pixels[i + 3];
        edges += alpha > 0 && alpha < 1;
        assert_near(png->pixels[i + 3], alpha, 1e-5);
        assert_near(fw_linear_from_srgb(png->pixels[i]) * alpha, fmin(exr->pixels[i], alpha), 1e-4);
    }
    assert_true(edges > 10);
    fw_image_destroy(exr);
    fw_image_destroy(png);
}

static void a_turntable_keeps_all_of_its_subject_in_view(void **state) {
    (void)state;
    fw_field *field = make_box();
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        fw_render_params params = {.pass = FW_PASS_DEPTH, .camera.orthographic = orthographic};
        fw_camera_fit_turning(&params.camera, field, (double)WIDTH / HEIGHT);
        int nearest_edge = WIDTH;
        for (int step = 0; step < 16; step++) {
            fw_camera_turn(&params.camera, 23);
            fw_image *depth = film("a.exr", (fw_reel_params){0}, &params);
            for (int i = 0; i < WIDTH * HEIGHT; i++) {
                int across = FW_MIN(i % WIDTH, WIDTH - 1 - i % WIDTH);
                int down = FW_MIN(i / WIDTH, HEIGHT - 1 - i / WIDTH);
                int edge = isfinite(depth->pixels[i]) ? FW_MIN(across, down) : WIDTH;
                nearest_edge = FW_MIN(nearest_edge, edge);
            }
            fw_image_destroy(depth);
        }
        assert_in_range(nearest_edge, 1, 3);
    }
    fw_field_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_give_the_pixels_of_the_whole_picture),
        cmocka_unit_test(alpha_is_premultiplied_in_an_exr_and_straight_in_a_png),
        cmocka_unit_test(a_turntable_keeps_all_of_its_subject_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
