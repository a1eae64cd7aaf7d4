/** Lights, environments and modes, from the command line. */
#include "app/program.h"

#include <stdio.h>
#include <unistd.h>

static void faults_of_lighting_fail_before_any_rendering(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"sun_light{}", "s.lua:2: sun_light: the light has no direction"},
        {"sun_light{ direction = {0, 0, 0} }", "no direction"},
        {"sun_light{ azimuth = 3 }", "an azimuth and an elevation"},
        {"area_light{ position = {1, 2, 3}, target = {1, 2, 3} }", "no direction"},
        {"area_light{ position = {1, 2, 3}, target = {0, 0, 0}, size = 0 }", "two sides"},
        {"point_light{ strength = 2 }", "position"},
        {"point_light{ position = 1, strength = -1 }", "strength"},
        {"lights = { sphere{} }", "no list of lights"},
        {"environment = 'none.hdr'", "none.hdr: cannot read it"},
        {"environment = 'skye'", "sky"},
        {"camera = { aperture = -1 }", "aperture"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, "return scene{ sphere{},\n%s }", cases[i][0]);
        test_write("s.lua", text);
        assert_refused(&(test_command){FIELDWORK("render", "s.lua", "-o", "no.png")}, 1,
                       cases[i][1]);
    }
    assert_refused(
        &(test_command){FIELDWORK("render", "ball.csv", "-o", "no.png", "-D", "panorama=none.exr")},
        1, "none.exr");
    assert_refused(&(test_command){FIELDWORK("render", "ball.csv", "-o", "no.png", "-D",
                                             "environment=panorama")},
                   2, "none is given");
    assert_int_not_equal(access(test_path("no.png"), F_OK), 0);
}

static void a_float_file_holds_the_light_and_a_png_takes_the_exposure(void **state) {
    (void)state;
    for (int png = 0; png < 2; png++) {
        test_run_ok(FIELDWORK("render", "ball.csv", "-o", png ? "a.png" : "a.exr", "--size", "16x8",
                              "--mode", "path", "--samples", "1", "--orthographic", "-D",
                              "material=ground", "-D", "environment_colour=#ffffff", "-D",
                              "environment_strength=8", "-D", "exposure=-4", "-D",
                              "tone_map=none"));
        fw_image *image = read_image(png ? "a.png" : "a.exr");
        // 0.5 in linear light is 0.735 in sRGB.
        assert_near(pixel_at(image, 0, 0, 1), png ? 0.735 : 8, 0.005);
        fw_image_destroy(image);
    }
}

static void a_terrains_shadow_falls_away_from_the_sun(void **state) {
    (void)state;
    // The ramp rises to the east, and is lit only from the west.
    float lights[2];
    for (int west = 0; west < 2; west++) {
        test_run_ok(FIELDWORK("render", "ramp.png", "-o", "a.exr", "--size", "8x8", "--camera",
                              "4,9,2,4,0,2", "--fov", "5", "-D", "height=4", "-D",
                              west ? "sun_azimuth=270" : "sun_azimuth=90", "-D", "sun_elevation=20",
                              "-D", "environment_strength=0"));
        fw_image *image = read_image("a.exr");
        lights[west] = pixel_at(image, 4, 4, 0);
        fw_image_destroy(image);
    }
    assert_true(lights[0] < 1e-6 && lights[1] > 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_of_lighting_fail_before_any_rendering),
        cmocka_unit_test(a_float_file_holds_the_light_and_a_png_takes_the_exposure),
        cmocka_unit_test(a_terrains_shadow_falls_away_from_the_sun),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
