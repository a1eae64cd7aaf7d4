/** Uniforms, controls, and the order and memory of passes. */
#include "toy/playing.h"

#include "base/memory.h"
#include "data/image.h"
#include "toy/player.h"

#include <stdio.h>

static void each_of_the_sites_uniforms_has_its_value_and_y_runs_up(void **state) {
    (void)state;
    playing show;
    fw_error error;
    play_text(&show,
              ENTRY "{ o = p.x < 1. ? vec4(iResolution, iSampleRate)"
                    ": p.x < 2. ? vec4(iTime, iTimeDelta, iFrame, iFrameRate)"
                    ": p.x < 3. ? iDate : vec4(p, iChannelResolution[2].x, iChannelTime[3]); }");
    fw_toy_player_set_frame(show.player, 7);
    // 2000 was a leap year, so day 60 is the first of March.
    const fw_toy_moment moment = {.time = 60 * 86400 + 2.5, .delta = 0.125};
    assert_ok(fw_toy_player_step(show.player, &moment, &error), error);
    assert_pixel(&show, FW_TOY_IMAGE, 0, 0, 0, PLAY_WIDTH, PLAY_HEIGHT, 1, 44100);
    assert_pixel(&show, FW_TOY_IMAGE, 1, 0, 0, moment.time, 0.125, 7, 8);
    assert_pixel(&show, FW_TOY_IMAGE, 2, 0, 0, 2000, 2, 1, 2.5);
    assert_pixel(&show, FW_TOY_IMAGE, 5, 1, 0, 5.5, 1.5, 0, moment.time);
    fw_image *image = fw_toy_player_read(show.player, FW_TOY_IMAGE, &error);
    assert_ok(image, error);
    assert_near(fw_image_at(image, 5, 0)[1], PLAY_HEIGHT - 0.5, 0);
    fw_image_destroy(image);
    play_end(&show);
}

static void the_mouses_signs_tell_a_click_from_a_drag_and_a_release(void **state) {
    (void)state;
    static const struct {
        double x, y;
        bool down;
        double expected[4];
    } moves[] = {
        {7, 1, false, {0, 0, 0, 0}},   {3.7, 2.2, true, {3, 2, 3, 2}}, {5, 4, true, {5, 4, 3, -2}},
        {6, 5, false, {5, 4, -3, -2}}, {1, 1, true, {1, 1, 1, 1}},
    };
    playing show;
    play_text(&show, ENTRY "{ o = iMouse; }");
    for (size_t i = 0; i < FW_COUNT_OF(moves); i++) {
        fw_toy_player_mouse(show.player, moves[i].x, moves[i].y, moves[i].down);
        play_frames(&show, 1);
        assert_pixel_at(__FILE__, __LINE__, &show, FW_TOY_IMAGE, (int[2]){0}, 0, moves[i].expected);
    }
    play_end(&show);
}

static void the_keyboards_rows_are_held_pressed_and_toggled(void **state) {
    (void)state;
    playing show;
    play_text(&show, "// iChannel1: keyboard\n"
                     "#define ROW(n) texelFetch(iChannel1, ivec2(65, n), 0).x\n" ENTRY
                     "{ o = vec4(ROW(0), ROW(1), ROW(2), iChannelResolution[1].y); }");
    static const double frames[][4] = {{1, 1, 1, 3}, {1, 0, 1, 3}, {0, 0, 1, 3}, {1, 1, 0, 3}};
    for (size_t i = 0; i < FW_COUNT_OF(frames); i++) {
        fw_toy_player_key(show.player, 'A', frames[i][0] != 0);
        fw_toy_player_key(show.player, 256, true);
        play_frames(&show, 1);
        assert_pixel_at(__FILE__, __LINE__, &show, FW_TOY_IMAGE, (int[2]){0}, 0, frames[i]);
    }
    play_end(&show);
}

static void write_pass(const char *folder, const char *name, const char *code) {
    char path[64];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    make_folder(folder);
    test_write(path, code);
}

/** Seeded wirings of four buffers, against the same sums worked out here. */
static void a_buffer_sees_earlier_passes_of_this_frame_and_the_rest_of_the_last(void **state) {
    (void)state;
    const char *sum =
        ENTRY "{ o = vec4(READ(iChannel0) + 2. * READ(iChannel1) + float(iFrame + 1)); }";
    write_pass("wired", "Common.glsl", "#define READ(c) texelFetch(c, ivec2(p), 0).x");
    const char *const files[] = {"Image.glsl", "Buffer A.glsl", "bufB.frag", "buffer_c.glsl",
                                 "my.bufferD.txt"};
    for (size_t pass = 0; pass < 5; pass++) {
        write_pass("wired", files[pass], sum);
    }
    uint64_t seed = 5;
    for (int trial = 0; trial < 8; trial++) {
        int reads[5][2];
        char texts[10][48];
        const char *settings[11] = {0};
        for (int i = 0; i < 10; i++) {
            reads[i / 2][i % 2] = (int)test_random(&seed, 1, 5);
            snprintf(texts[i], sizeof texts[i], "%s.iChannel%d=%s", fw_toy_pass_names[i / 2], i % 2,
                     fw_toy_pass_names[reads[i / 2][i % 2]]);
            settings[i] = texts[i];
        }
        playing show;
        fw_error error;
        play(&show, "wired", (fw_toy_params){.settings = settings});
        double values[5] = {0};
        for (int frame = 0; frame < 3; frame++) {
            for (int turn = 1; turn <= 5; turn++) {
                const int *from = reads[turn % 5];
                values[turn % 5] = values[from[0]] + 2 * values[from[1]] + frame + 1;
            }
            assert_ok(
                fw_toy_player_step(show.player, &(fw_toy_moment){.unseen = frame < 2}, &error),
                error);
        }
        for (fw_toy_pass pass = 0; pass < 5; pass++) {
            double value = values[pass];
            assert_pixel(&show, pass, 3, 2, 0, value, value, value, value);
        }
        play_end(&show);
    }
}

static void a_buffer_survives_a_resize_from_its_lower_left_and_a_reset_empties_it(void **state) {
    (void)state;
    write_pass("grow", "image.glsl", ENTRY "{ o = texelFetch(iChannel0, ivec2(p), 0); }");
    write_pass("grow", "buffer_a.glsl",
               ENTRY "{ o = texelFetch(iChannel0, ivec2(p), 0) + vec4(p, -1e6, 1); }");
    playing show;
    fw_error error;
    play(&show, "grow/image.glsl", (fw_toy_params){0});
    assert_true(fw_toy_has_feedback(show.toy));
    play_frames(&show, 2);
    assert_false(fw_toy_player_resize(show.player, 0, 4, &error));
    assert_ok(fw_toy_player_resize(show.player, 12, 4, &error), error);
    play_frames(&show, 1);
    assert_pixel(&show, FW_TOY_IMAGE, 1, 0, 0, 4.5, 1.5, -3e6, 3);
    assert_pixel(&show, FW_TOY_IMAGE, 10, 3, 0, 10.5, 3.5, -1e6, 1);
    assert_ok(fw_toy_player_reset(show.player, &error), error);
    play_frames(&show, 1);
    assert_pixel(&show, FW_TOY_IMAGE, 1, 0, 0, 1.5, 0.5, -1e6, 1);
    assert_int_equal(fw_toy_player_frame(show.player), 1);
    play_end(&show);
}

static void a_buffers_top_mipmap_is_its_mean_and_a_chain_is_no_feedback(void **state) {
    (void)state;
    write_pass("mean", "image.glsl",
               "// iChannel0 = Buffer A, mipmap\n" ENTRY "{ o = textureLod(iChannel0, p, 99.); }");
    write_pass("mean", "buffer_a.glsl", ENTRY "{ o = vec4(p, iFrame, 1); }");
    playing show;
    fw_error error;
    play(&show, "mean/", (fw_toy_params){0});
    assert_false(fw_toy_has_feedback(show.toy));
    assert_ok(fw_toy_player_resize(show.player, 8, 4, &error), error);
    play_frames(&show, 2);
    assert_pixel(&show, FW_TOY_IMAGE, 0, 0, 1e-5, 4, 2, 1, 1);
    play_end(&show);
}

static void a_discarded_pixel_keeps_its_colour_only_on_the_site(void **state) {
    (void)state;
    playing show;
    play_text(&show, ENTRY "{ if (int(p.x) != iFrame) discard; o = vec4(iFrame + 1); }");
    assert_true(fw_toy_has_feedback(show.toy));
    play_frames(&show, 3);
    assert_pixel(&show, FW_TOY_IMAGE, 1, 0, 0, 2, 2, 2, 2);
    play_end(&show);
    play_text(&show, "uniform int u_frame; void main() { if (u_frame > 0) discard; gl_FragColor = "
                     "vec4(1); }");
    play_frames(&show, 2);
    assert_pixel(&show, FW_TOY_IMAGE, 1, 0, 0, 0, 0, 0, 0);
    play_end(&show);
}

/** What the window would show, from the same shader, in a texture. Row 0 is the bottom. */
static void show_in_texture(playing *show, fw_toy_view view, float shown[PLAY_HEIGHT][6][4]) {
    fw_error error;
    fw_arena arena = {0};
    const fw_texture_params shape = {.width = 6, .height = PLAY_HEIGHT, .texel = FW_TEXEL_RGBA32F};
    fw_texture *target = fw_texture_create(test_gpu(), &arena, &shape, &error);
    assert_ok(
        target && fw_toy_show_in(show->player, &view, target, (int[2]){6, 6}, &error) &&
            fw_texture_read(target, &(fw_texel_block){.width = 6, .height = 6}, shown, &error),
        error);
    fw_arena_clear(&arena);
}

static void the_cube_pass_stores_each_direction_where_a_lookup_finds_it(void **state) {
    (void)state;
    write_pass("cube", "image.glsl",
               "// iChannel0: cube_a\n" ENTRY
               "{ vec3 way = normalize(vec3(p - vec2(4, 3), int(p.x + p.y) % 2 * 4 - 2));"
               "o = texture(iChannel0, way) - vec4(way, iChannelResolution[0].x); }");
    write_pass("cube", "cube_a.glsl",
               "void mainCubemap(out vec4 o, vec2 p, vec3 eye, vec3 way) "
               "{ o = vec4(eye + way, iResolution.y); }");
    playing show;
    play(&show, "cube", (fw_toy_params){0});
    play_frames(&show, 1);
    for (int i = 0; i < PLAY_WIDTH * PLAY_HEIGHT; i++) {
        assert_pixel(&show, FW_TOY_IMAGE, i % PLAY_WIDTH, i / PLAY_WIDTH, 2e-3, 0, 0, 0, 0);
    }
    assert_pixel(&show, FW_TOY_CUBE_A, 2 * 1024 + 512, 1024 + 512, 2e-3, 0, 1, 0, 1024);
    assert_pixel(&show, FW_TOY_CUBE_A, 512, 2047, 2e-3, M_SQRT1_2, M_SQRT1_2, 0, 1024);
    float shown[PLAY_HEIGHT][6][4];
    show_in_texture(&show, (fw_toy_view){.pass = FW_TOY_CUBE_A}, shown);
    assert_near(shown[4][0][0], 1 / sqrt(1.25), 2e-3);
    assert_near(shown[1][3][2], 1 / sqrt(1.25), 2e-3);
    play_end(&show);
}

static void nan_and_infinity_have_their_colours_on_the_host_and_in_the_window(void **state) {
    (void)state;
    playing show;
    fw_error error;
    play_text(&show,
              ENTRY "{ o = vec4(p.y / 4., -1, 0.25, 0.5); if (p.x < 2.) o.w = uintBitsToFloat("
                    "p.x < 1. ? 0x7fc00000u : 0xff800000u); }");
    assert_ok(fw_toy_player_resize(show.player, 6, 6, &error), error);
    play_frames(&show, 1);
    fw_image *image = fw_toy_player_read(show.player, FW_TOY_IMAGE, &error);
    for (int mode = 0; mode < 4; mode++) {
        const fw_toy_view view = {.warn = mode & 1, .alpha = mode & 2};
        float shown[PLAY_HEIGHT][6][4];
        show_in_texture(&show, view, shown);
        fw_image *display = fw_toy_for_display(image, &view, &error);
        for (int i = 0; i < 6 * 6 * 3; i++) {
            assert_near(display->pixels[i], shown[5 - i / 18][i / 3 % 6][i % 3], 1e-6);
        }
        if (mode == 1) {
            assert_memory_equal(display->pixels, ((float[]){1, 0, 1, 0, 1, 1, 1, 0, 0.25F}),
                                9 * sizeof(float));
        }
        fw_image_destroy(display);
    }
    fw_image_destroy(image);
    play_end(&show);
}

static bool count_reports(void *user, double fraction, fw_error *error) {
    (void)fraction, (void)error;
    ++*(int *)user;
    return true;
}

static void a_large_picture_is_drawn_in_strips_that_leave_no_seam(void **state) {
    (void)state;
    playing show;
    fw_error error;
    play_text(&show, ENTRY "{ o = vec4(p, dFdy(p.y), 1); }");
    int reports = 0;
    const fw_toy_player_params params = {2048, 601, .progress = {count_reports, &reports}};
    fw_toy_player *player = fw_toy_player_create(test_gpu(), show.toy, &params, &error);
    assert_ok(player && fw_toy_player_step(player, NULL, &error), error);
    assert_true(reports > 1);
    fw_image *image = fw_toy_player_read(player, FW_TOY_IMAGE, &error);
    for (int y = 0; y < image->height; y++) {
        const float expected[4] = {2047.5F, 600.5F - (float)y, 1, 1};
        assert_memory_equal(fw_image_at(image, 2047, y), expected, sizeof expected);
    }
    fw_image_destroy(image);
    fw_toy_player_destroy(player);
    play_end(&show);
}

static void a_note_comes_exactly_when_the_driver_cut_a_loop(void **state) {
    (void)state;
    playing show;
    fw_error error;
    play_text(&show, "uniform int turns = 60000;\n" ENTRY
                     "{ for (int i = 0; i < turns; i++) o.x = floor(o.x + 1.25); }");
    for (int turns = 60000; turns <= 70000; turns += 10000) {
        play_frames(&show, 1);
        fw_image *image = fw_toy_player_read(show.player, FW_TOY_IMAGE, &error);
        bool cut = image->pixels[0] < (float)turns;
        assert_int_equal(strstr(show.heard.text, "stopped its loops") != NULL, cut);
        fw_image_destroy(image);
        assert_ok(fw_toy_set(show.toy, "turns=70000", &error), error);
    }
    play_end(&show);
}

/** Two frames, by a player that may keep bytes. */
static fw_image *play_in_bytes(playing *show, const char *code) {
    fw_error error;
    play_text(show, code);
    fw_toy_player_destroy(show->player);
    const fw_toy_player_params params = {PLAY_WIDTH, PLAY_HEIGHT, .bytes = true};
    show->player = fw_toy_player_create(test_gpu(), show->toy, &params, &error);
    assert_ok(show->player, error);
    play_frames(show, 2);
    fw_image *image = fw_toy_player_read(show->player, FW_TOY_IMAGE, &error);
    assert_ok(image, error);
    return image;
}

static void bytes_round_the_image_unless_a_pass_reads_it(void **state) {
    (void)state;
    playing show;
    bool rounds = fw_gpu_describe(test_gpu())->software;
    fw_image *image = play_in_bytes(&show, ENTRY "{ o = vec4(p / 10., 2, 1); }");
    assert_pixel(&show, FW_TOY_IMAGE, 2, 1, 0.5 / 255, 0.25, 0.15, rounds ? 1 : 2, 1);
    assert_near(fw_image_at(image, 2, 0)[1], rounds ? 140.0 / 255 : 0.55, 1e-6);
    fw_image_destroy(image);
    play_end(&show);

    image = play_in_bytes(&show, "uniform sampler2D backbuffer;\n"
                                 "void main() { gl_FragColor = texture2D(backbuffer, vec2(.5))"
                                 " + vec4(1e-4, 3, 0, 0); }");
    assert_near(image->pixels[0], 2e-4, 1e-8);
    assert_near(image->pixels[1], 6, 0);
    fw_image_destroy(image);
    play_end(&show);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_the_sites_uniforms_has_its_value_and_y_runs_up),
        cmocka_unit_test(the_mouses_signs_tell_a_click_from_a_drag_and_a_release),
        cmocka_unit_test(the_keyboards_rows_are_held_pressed_and_toggled),
        cmocka_unit_test(a_buffer_sees_earlier_passes_of_this_frame_and_the_rest_of_the_last),
        cmocka_unit_test(a_buffer_survives_a_resize_from_its_lower_left_and_a_reset_empties_it),
        cmocka_unit_test(a_buffers_top_mipmap_is_its_mean_and_a_chain_is_no_feedback),
        cmocka_unit_test(a_discarded_pixel_keeps_its_colour_only_on_the_site),
        cmocka_unit_test(the_cube_pass_stores_each_direction_where_a_lookup_finds_it),
        cmocka_unit_test(nan_and_infinity_have_their_colours_on_the_host_and_in_the_window),
        cmocka_unit_test(a_large_picture_is_drawn_in_strips_that_leave_no_seam),
        cmocka_unit_test(bytes_round_the_image_unless_a_pass_reads_it),
        cmocka_unit_test(a_note_comes_exactly_when_the_driver_cut_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
