/** The window's tools, against closed forms. */
#include "app/desktop.h"

#include "fieldwork/io.h"

#include <stdio.h>
#include <unistd.h>

/** It spans 4 metres from top to bottom, with x to the right and y up. */
#define FRONT "--camera", "0,0,10,0,0,0", "--fov", "22.619864948", "--orthographic"
/** 60 pixels to a metre, with the origin at 120, 120. */
#define SMALL "--size", "240x240", "--samples", "1", FRONT
#define CLICK "mousedown", "1", "mouseup", "1"

/** Reads the numbers that follow `text` in the next line that has it. */
static void await_numbers(const char *text, double *numbers, int count) {
    const char *at = await_line(text) + strlen(text);
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(at, &end);
        assert_true(end > at);
        at = end;
    }
}

/** Waits until one part of a pixel is well above another. */
static void assert_part_comes_to_lead(int x, int y, int more, int less) {
    for (bool leads = false; !leads;) {
        await_line("finished");
        fw_image *seen = grab_window();
        leads = pixel_at(seen, x, y, more) > pixel_at(seen, x, y, less) + 0.2;
        fw_image_destroy(seen);
    }
}

static void a_slice_shows_the_sign_and_the_cursor_reads_the_field(void **state) {
    (void)state;
    open_window(VIEW("ball.csv", SMALL));
    await_line("finished");
    double read[7];
    XDOTOOL("key", "i", "mousemove", "150", "120");
    await_numbers("under 150 120 surface", read, 7);
    const double x = 30.5 / 60, y = -0.5 / 60, z = sqrt(1 - x * x - y * y);
    const double expected[] = {x, y, z, x, y, z, 10 - z};
    for (int i = 0; i < 7; i++) {
        assert_near(read[i], expected[i], 1e-3);
    }
    // Five steps of a fiftieth of the ball's width.
    XDOTOOL("key", "k", "bracketright", "bracketright", "bracketright", "bracketright",
            "bracketright", "mousemove", "150", "121");
    await_numbers("under 150 121 slice", read, 7);
    assert_near(read[2], 0.2, 1e-9);
    assert_near(read[6], hypot(hypot(x, 1.5 / 60), 0.2) - 1, 1e-5);
    XDOTOOL("key", "i");
    // The surface cuts this plane at 0.98 metres, or 58.8 pixels.
    assert_part_comes_to_lead(44, 120, 0, 2);
    fw_image *seen = grab_window();
    assert_true(pixel_at(seen, 80, 120, 2) > pixel_at(seen, 80, 120, 0) + 0.2);
    assert_true(pixel_at(seen, 61, 120, 0) > 0.8 && pixel_at(seen, 61, 120, 2) > 0.8);
    // The contour of 0.2 is at 1.183 metres, or 71 pixels.
    assert_true(pixel_at(seen, 49, 120, 0) < 0.8 * pixel_at(seen, 52, 120, 0));
    fw_image_destroy(seen);
    close_window();
}

static void a_ball_fits_a_gap_only_if_it_is_narrower(void **state) {
    (void)state;
    // From the top of the middle sphere, a ball touches the others at a radius of 1.125.
    test_write("gap.csv", "x,y,z,radius\n0,0,-1,1\n1.875,0,1.125,0.75\n-1.875,0,1.125,0.75\n");
    open_window(VIEW("gap.csv", SMALL, "-D", "blend=0"));
    await_line("finished");
    XDOTOOL("key", "p", "mousemove", "120", "120");
    assert_contains(await_line("probe 120 120"), "radius 0.2 fits");
    XDOTOOL("keydown", "shift", "click", "--repeat", "17", "--delay", "1", "4");
    assert_contains(await_line("radius 1.0108"), "fits");
    XDOTOOL("click", "--repeat", "2", "--delay", "1", "4", "keyup", "shift");
    assert_contains(await_line("radius 1.223"), "blocked");
    close_window();
}

static void a_shader_has_sliders_and_shows_its_steps_and_its_steepness(void **state) {
    (void)state;
    test_write("steep.glsl", "uniform float gain = 1.0;\n"
                             "float field(vec3 p) { return gain * (length(p) - 1.0); }\n");
    open_window(VIEW("steep.glsl", "--size", "600x240", "--samples", "1", FRONT, "-D",
                     "lipschitz=1", "--bounds", "-2,-2,-2,2,2,2", "--pass", "normal"));
    await_line("finished");
    XDOTOOL("key", "g");
    await_line("steepest 1.00");
    type_in_widget("gain", "1.5");
    await_line("steepest 1.50");
    // Two thirds magenta, over the normal's 0x8080ff.
    assert_pixel_becomes(299, 119, 0xd22dff);
    XDOTOOL("mousemove", "10", "10", "key", "g", "h");
    // A ray that misses the bounds takes no step.
    assert_pixel_becomes(5, 200, 0x100c28);
    assert_part_comes_to_lead(299, 119, 0, 1);
    close_window();
}

static void assert_row(const fw_table *table, size_t row, const double ball[4], const char *name) {
    for (size_t part = 0; part < 4; part++) {
        assert_near(fw_table_numbers(table, part, NULL)[row], ball[part], 1e-6);
    }
    assert_string_equal(fw_table_text(table, 4, row), name);
}

static void spheres_are_edited_undone_and_saved_with_their_columns(void **state) {
    (void)state;
    const char *given = "X,Y,Z,r,name\n-1,0,0,0.5,\"a, b\"\n1,0,0,0.5,007\n0,-1.5,0,0.25,c\n";
    test_write("edit.csv", given);
    test_write("edit_edited.csv", "precious");
    open_window(VIEW("edit.csv", SMALL, "-D", "blend=0.25", "--pass", "normal"));
    await_line("finished");
    XDOTOOL("mousemove", "120", "210", CLICK);
    await_line("selected 3");
    XDOTOOL("key", "Delete", "mousemove", "180", "120", CLICK);
    await_line("selected 2");
    XDOTOOL("key", "Delete", "ctrl+z", "mousemove", "170", "130", "mousedown", "1", "mousemove",
            "160", "100", "mousemove", "140", "70", "mouseup", "1", "click", "4", "click", "4");
    // A copy of it, which is then dragged by the knob of its x axis, 64 pixels away.
    XDOTOOL("mousemove", "120", "180", "key", "n", "mousemove", "184", "180", "mousedown", "1",
            "mousemove", "199", "150", "mouseup", "1", "key", "Escape", "Escape");
    await_line("asked Save the edits to edit.csv first?");
    XDOTOOL("key", "Return");
    await_line("asked edit_edited.csv already exists");
    assert_string_equal(test_read(test_path("edit_edited.csv"), NULL), "precious");
    XDOTOOL("key", "Escape", "ctrl+s");
    await_line("asked edit_edited.csv already exists");
    XDOTOOL("key", "Return");
    await_line("said Saved 3 spheres");
    fw_table *saved = fw_table_read(test_path("edit_edited.csv"), NULL, NULL);
    assert_int_equal(fw_table_columns(saved), 5);
    assert_string_equal(fw_table_column_name(saved, 3), "r");
    assert_row(saved, 0, (const double[]){-1, 0, 0, 0.5}, "a, b");
    assert_row(saved, 1, (const double[]){0.5, 1, 0, 0.605}, "007");
    assert_row(saved, 2, (const double[]){15.5 / 60, -60.5 / 60, 0, 0.605}, "007");
    fw_table_destroy(saved);
    assert_string_equal(test_read(test_path("edit.csv"), NULL), given);
    assert_part_comes_to_show(
        EXPECTED("edit_edited.csv", SMALL, "-D", "blend=0.25", "--pass", "normal"),
        (fw_region){0, 0, 240, 190});
    close_window();
}

/** From the bottom up, so that none moves before it is clicked. */
static void fold_sections(void) {
    int before = await_widget("Glass").y;
    click_widget("Light");
    click_widget("Glass");
    click_widget("Parameters");
    for (double last = fw_seconds_now().wall + 120; await_widget("Glass").y == before;) {
        assert_true(fw_seconds_now().wall < last);
        usleep(20000);
    }
}

static void run_copied_command(void) {
    XDOTOOL("key", "ctrl+c");
    char line[4096];
    snprintf(line, sizeof line, "\"$0\"%s", await_line("fieldwork bake") + strlen("fieldwork"));
    test_run_ok(TEST_WORDS("sh", "-c", line, FW_PROGRAM));
}

static void a_previewed_texture_is_what_its_command_writes(void **state) {
    (void)state;
    float white[16][16];
    for (int i = 0; i < 16 * 16; i++) {
        white[i / 16][i % 16] = i % 16 >= 8 ? 1.0F : 0.0F;
    }
    assert_true(
        fw_image_write(&(fw_image){16, 16, 1, &white[0][0]}, test_path("half.png"), NULL, NULL));
    open_window(VIEW("half.png", "--size", "240x240", "--pass", "normal"));
    await_line("finished");
    // Twelve pixels to a texel, from 24 on.
    XDOTOOL("key", "b", "mousemove", "54", "54");
    assert_string_equal(await_line("texel 2 2"), "texel 2 2 is 5.5");
    assert_pixel_becomes(119, 198, 0xffffff);
    run_copied_command();
    fw_image *written = read_image("half_signed.png");
    assert_near(pixel_at(written, 2, 2, 0), 0.5 - 5.5 / 32, 1e-4);
    fw_image_destroy(written);
    XDOTOOL("key", "b");
    await_line("baked relief 16 16");
    double value = 0;
    await_numbers("texel 2 2 is", &value, 1);
    assert_near(value, 1, 1e-5);
    XDOTOOL("mousemove", "114", "54");
    await_numbers("texel 7 2 is", &value, 1);
    assert_near(value, 1 / (16 * 0.1), 1e-5);
    run_copied_command();
    written = read_image("half_relief.png");
    assert_near(pixel_at(written, 7, 2, 0), value, 1e-4);
    fw_image_destroy(written);
    close_window();
}

static void a_previewed_volume_is_what_its_command_writes(void **state) {
    (void)state;
    open_window(VIEW("trio.csv", "--size", "654x600", FRONT, "--pass", "normal"));
    await_line("finished");
    fold_sections();
    await_widget("Table");
    click_widget("Bake");
    click_widget("preview");
    click_widget("volume");
    type_in_widget("voxels", "16");
    await_line("baked volume 16 ");
    run_copied_command();
    // Each half is 180 pixels wide, and spans what the whole window did.
    char fov[32];
    snprintf(fov, sizeof fov, "%.9g", 360 / M_PI * atan(0.2 * 654 / 180));
    fw_image *both = fw_image_create(654, 600, 3, NULL);
    for (int side = 0; side < 2; side++) {
        test_run_ok(EXPECTED(side ? "trio_volume.ktx2" : "trio.csv", "--size", "180x600",
                             "--camera", "0,0,10,0,0,0", "--fov", fov, "--orthographic", "--pass",
                             "normal"));
        fw_image *half = read_image("expected.png");
        for (int i = 0; i < 180 * 600 * 3; i++) {
            both->pixels[i / 540 * 654 * 3 + side * 540 + i % 540] = half->pixels[i];
        }
        fw_image_destroy(half);
    }
    assert_true(fw_image_write(both, test_path("both.png"), NULL, NULL));
    fw_image_destroy(both);
    assert_part_comes_to_show_file("both.png", (fw_region){0, 200, 178, 200});
    assert_part_comes_to_show_file("both.png", (fw_region){182, 200, 178, 200});
    close_window();
}

static void a_shader_shows_its_buffers_its_pixels_and_its_faults(void **state) {
    (void)state;
    test_write(
        "two.json",
        "{\"Shader\":{\"renderpass\":[{\"type\":\"image\",\"inputs\":[],\"outputs\":[],"
        "\"code\":\"void mainImage(out vec4 c, vec2 p) { c = vec4(p.x < 100. ? "
        "uintBitsToFloat(p.y < 100. ? 0x7fc00000u : 0x7f800000u) : 0., 0, 0, 1); }\"},"
        "{\"type\":\"buffer\",\"name\":\"Buffer A\",\"inputs\":[],\"outputs\":[{\"id\":257}],"
        "\"code\":\"void mainImage(out vec4 c, vec2 p) { c = vec4(p, -3, 0.25); }\"}]}}");
    open_window(VIEW("two.json", "--size", "240x240", "--time", "0"));
    await_line("finished");
    XDOTOOL("key", "F3");
    assert_pixel_becomes(20, 220, 0xff00ff);
    assert_pixel_becomes(20, 20, 0x00ffff);
    XDOTOOL("key", "F4", "F2", "mousemove", "30", "40");
    await_line("pixel 30 199 is 30.5 199.5 -3 0.25");
    double seconds = 0;
    await_numbers("pass image seconds", &seconds, 1);
    assert_true(seconds > 0);
    assert_pixel_becomes(220, 20, 0xffff00);
    close_window();
}

static void a_table_is_coloured_by_a_column_and_lists_its_rows(void **state) {
    (void)state;
    test_write("mass.csv", "x,y,z,radius,mass\n-2,1,0,0.4,3\n-1,1,0,0.4,7\n0,1,0,0.4,11\n");
    open_window(VIEW("mass.csv", "--size", "800x600", FRONT, "--pass", "albedo"));
    await_line("finished");
    fold_sections();
    XDOTOOL("key", "t");
    await_widget("cells");
    click_widget("Table");
    click_widget("colour by");
    click_widget("mass");
    assert_pixel_becomes(100, 150, 0x3838c0);
    assert_pixel_becomes(250, 150, 0x20b098);
    assert_pixel_becomes(400, 150, 0xf8e030);
    type_in_widget("3 rows, from", "2");
    fw_region cells = await_widget("cells");
    char y[16];
    snprintf(y, sizeof y, "%d", cells.y + 30);
    XDOTOOL("mousemove", "60", y, CLICK);
    await_line("marked 3");
    assert_pixel_becomes(400, 150, 0xfbec7e);

    test_write("mass.csv", "name,mass\nanvil,40\nfeather,0.001\n");
    await_line("loaded 2 a table of 2 rows");
    await_widget("2 rows, from");
    close_window();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slice_shows_the_sign_and_the_cursor_reads_the_field),
        cmocka_unit_test(a_ball_fits_a_gap_only_if_it_is_narrower),
        cmocka_unit_test(a_shader_has_sliders_and_shows_its_steps_and_its_steepness),
        cmocka_unit_test(spheres_are_edited_undone_and_saved_with_their_columns),
        cmocka_unit_test(a_previewed_texture_is_what_its_command_writes),
        cmocka_unit_test(a_previewed_volume_is_what_its_command_writes),
        cmocka_unit_test(a_shader_shows_its_buffers_its_pixels_and_its_faults),
        cmocka_unit_test(a_table_is_coloured_by_a_column_and_lists_its_rows),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
