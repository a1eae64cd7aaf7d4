/** Textures of materials and of heightmaps, against closed forms. */
#include "base/colour.h"
#include "field/field_probes.h"
#include "fieldwork/io.h"
#include "fieldwork/noise.h"
#include "script/scripts.h"

enum {
    SIDE = 4,
    TEXELS = SIDE * SIDE,
    POINTS = 64,
};

static double stored(int x, int y, int part) {
    return (part == 0 ? 40 + 60 * x : part == 1 ? 20 + 70 * y : 255 * ((x + y) % 2)) / 255.0;
}

static double decoded(int x, int y, int part) {
    return fw_linear_from_srgb(stored(x, y, part));
}

static int write_image(void **state) {
    (void)state;
    fw_error error;
    fw_image *image = fw_image_create(SIDE, SIDE, 3, &error);
    assert_ok(image, error);
    for (int i = 0; i < 3 * TEXELS; i++) {
        image->pixels[i] = (float)stored(i / 3 % SIDE, i / 3 / SIDE, i % 3);
    }
    assert_ok(fw_image_write(image, test_path("tile.png"), NULL, &error), error);
    fw_image_destroy(image);
    return 0;
}

/** How far a texel's middle is from the image's, in tiles. */
static double offset_of(int texel) {
    return (texel + 0.5) / SIDE - 0.5;
}

static void assert_texels(const probed_material *found) {
    for (int i = 0; i < TEXELS; i++) {
        for (int part = 0; part < 3; part++) {
            assert_near(found[i].colour[part], decoded(i % SIDE, i / SIDE, part), 2e-3);
        }
    }
}

static void an_image_moves_with_its_node(void **state) {
    (void)state;
    // The front of the box is turned to face +x, doubled, and repeated 10 further along z.
    fw_field *field = script_field(
        "return box{ size = 1, center = {0, 3, 0} }"
        ":material{ texture = 'tile.png', roughness_texture = 'tile.png', roughness = 0.5 }"
        ":rotate{ axis = 'y', angle = 90 }:scale(2):repeated{ spacing = {0, 0, 10} }");
    double points[TEXELS][3];
    for (int i = 0; i < TEXELS; i++) {
        const double p[3] = {1, 6 - 2 * offset_of(i / SIDE), 10 - 2 * offset_of(i % SIDE)};
        memcpy(points[i], p, sizeof p);
    }
    for (fw_evaluator how = FW_EVALUATOR_COMPILED; how <= FW_EVALUATOR_PRUNED; how++) {
        probed_material found[TEXELS];
        probe_materials(field, how, 0, points, TEXELS, found);
        assert_texels(found);
        for (int i = 0; i < TEXELS; i++) {
            assert_near(found[i].roughness, 0.5 * stored(i % SIDE, i / SIDE, 1), 1e-3);
        }
    }
    fw_field_destroy(field);
}

static void images_are_filtered_in_linear_light_and_mixed_by_the_normal(void **state) {
    (void)state;
    fw_field *field =
        script_field("return blobs{ points = points{ position = {{0,0,0}}, radius = 1 } }"
                     ":material{ texture = 'tile.png', texture_size = 4 * math.sqrt(2) }");
    // The second is an eighth of a tile along x and z: at column 2 from the front, 1 from the side.
    double points[2][3] = {{0, 0, 1}, {sqrt(0.5), 0, sqrt(0.5)}};
    probed_material found[2];
    probe_materials(field, FW_EVALUATOR_AUTO, 0, points, 2, found);
    for (int i = 0; i < 2; i++) {
        assert_near(found[i].colour[0], (decoded(1, 0, 0) + decoded(2, 0, 0)) / 2, 1e-3);
        assert_near(found[i].colour[2], 0.5, 1e-3);
    }
    double mean = 0;
    for (int x = 0; x < SIDE; x++) {
        mean += decoded(x, 0, 0) / SIDE;
    }
    probe_materials(field, FW_EVALUATOR_AUTO, 100, points, 2, found);
    assert_near(found[0].colour[0], mean, 2e-3);
    fw_field_destroy(field);
}

static void a_slanted_pixel_is_blurred_along_its_length_alone(void **state) {
    (void)state;
    fw_field *field =
        script_field("return blobs{ points = points{ position = {{0,0,0}}, radius = 1 } }"
                     ":material{ texture = 'tile.png', texture_size = 4 * math.sqrt(2) }");
    // The view is along z. A pixel near the top is a texel wide, and all of a tile long.
    double texel = M_SQRT2;
    double point[1][3] = {{0, sqrt(15) / 4, 0.25}};
    probed_material found;
    probe_materials(field, FW_EVALUATOR_AUTO, texel, point, 1, &found);
    double mean = 0;
    for (int y = 0; y < SIDE; y++) {
        mean += decoded(0, y, 1) / SIDE;
    }
    assert_near(found.colour[0], (decoded(1, 0, 0) + decoded(2, 0, 0)) / 2, 2e-3);
    assert_near(found.colour[1], mean, 0.015);
    fw_field_destroy(field);
}

static double noise_share(const double p[3], double x, double size, uint32_t seed) {
    double noise =
        fw_noise3((p[0] - x) / size, p[1] / size, p[2] / size, &(fw_noise_params){.seed = seed});
    return 0.5 + 0.5 * fmin(fmax(3 * noise, -1), 1);
}

static void noises_of_two_nodes_blend_by_their_weights(void **state) {
    (void)state;
    fw_field *field = script_field(
        "return smooth_union{ blend = 1,"
        "sphere{ center = {-1,0,0} }:material{ noise = { color = '#000000', size = 0.3, seed = 1 } "
        "},"
        "sphere{}:material{ color = '#000000', roughness = 0,"
        "  noise = { roughness = 1, size = 0.2, seed = 70000 } }:translate{1,0,0} }");
    double points[POINTS][3];
    for (int i = 0; i < POINTS; i++) {
        const double p[3] = {0.01 * (i - 32), 0.75 * cos(i), 0.75 * sin(i)};
        memcpy(points[i], p, sizeof p);
    }
    probed_material found[POINTS];
    probe_materials(field, FW_EVALUATOR_AUTO, 0, points, POINTS, found);
    for (int i = 0; i < POINTS; i++) {
        const double *p = points[i];
        double left = 0.5 + 0.5 * (hypot(p[0] - 1, 0.75) - hypot(p[0] + 1, 0.75));
        assert_near(found[i].colour[0], left * (1 - noise_share(p, -1, 0.3, 1)), 1e-3);
        assert_near(found[i].roughness, left + (1 - left) * noise_share(p, 1, 0.2, 70000), 1e-3);
    }
    fw_field_destroy(field);
}

/** It rises 10 m in each cell of 10 m, toward the east. */
#define SLOPE_ROW "0 10 20 30\n"
#define SLOPE                                                                                      \
    "ncols 4\nnrows 4\nxllcorner 500000\nyllcorner 500000\ncellsize 10\n" SLOPE_ROW SLOPE_ROW      \
        SLOPE_ROW SLOPE_ROW

static void a_heightmap_takes_a_draped_image(void **state) {
    (void)state;
    test_write("slope.asc", SLOPE);
    fw_field *field =
        script_field("return heightmap{ file = 'slope.asc', texture = 'tile.png', solid = false }");
    double points[TEXELS][3];
    for (int i = 0; i < TEXELS; i++) {
        int row = i / SIDE;
        points[i][0] = points[i][1] = 10 * (i % SIDE);
        points[i][2] = 10 * row;
    }
    probed_material found[TEXELS];
    probe_materials(field, FW_EVALUATOR_AUTO, 0, points, TEXELS, found);
    assert_texels(found);
    fw_field_destroy(field);
}

static void a_heightmap_takes_colours_by_height_and_slope(void **state) {
    (void)state;
    test_write("slope.asc", SLOPE);
    fw_field *field =
        script_field("return heightmap{ file = 'slope.asc', solid = false, steep_colour = "
                     "'#0000ff', steep_angle = 45,"
                     "ramp = {{5, '#000000'}, {15, {1, 0, 0}}, {25, '#ffff00'}} }");
    double points[4][3] = {{2, 2, 15}, {7.5, 7.5, 15}, {20, 20, 15}, {28, 28, 15}};
    const double expected[4][2] = {{0, 0}, {0.25, 0}, {1, 0.5}, {1, 1}};
    probed_material found[4];
    probe_materials(field, FW_EVALUATOR_AUTO, 0, points, 4, found);
    for (int i = 0; i < 4; i++) {
        assert_near(found[i].colour[0], 0.5 * expected[i][0], 1e-3);
        assert_near(found[i].colour[1], 0.5 * expected[i][1], 1e-3);
        assert_near(found[i].colour[2], 0.5, 1e-3);
    }
    fw_field_destroy(field);
}

static void an_image_named_in_a_loop_is_read_once(void **state) {
    (void)state;
    fw_field *field = script_field("local all = {}\n"
                                   "for i = 0, 299 do all[i + 1] = sphere{ center = {4 * i, 0, 0} }"
                                   ":material{ texture = 'tile.png', metallic = i / 299 } end\n"
                                   "return union(all)");
    probed_material found;
    probe_materials(field, FW_EVALUATOR_AUTO, 0, (double[][3]){{4 * 299, 0, 1}}, 1, &found);
    assert_near(found.metallic, 1, 0);
    assert_near(found.id, 300, 0);
    assert_near(found.colour[2], 0.5, 2e-3);
    fw_field_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_moves_with_its_node),
        cmocka_unit_test(images_are_filtered_in_linear_light_and_mixed_by_the_normal),
        cmocka_unit_test(a_slanted_pixel_is_blurred_along_its_length_alone),
        cmocka_unit_test(noises_of_two_nodes_blend_by_their_weights),
        cmocka_unit_test(a_heightmap_takes_a_draped_image),
        cmocka_unit_test(a_heightmap_takes_colours_by_height_and_slope),
        cmocka_unit_test(an_image_named_in_a_loop_is_read_once),
    };
    return cmocka_run_group_tests(tests, write_image, NULL);
}
