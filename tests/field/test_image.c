#include "bake/signed_reference.h"
#include "data/image.h"
#include "field/field_samples.h"
#include "field/made_fields.h"
#include "support/testing.h"

enum {
    POINTS = 3000
};

#define FILE_ARG(name) TEXT_ARG("file", FW_TYPE_PATH, test_path(name))

/** In the texels of a mask of 120 by 80, up and to the left of its middle. */
static const double disc[] = {40.3, 30.6, 22.2};

/** The field is a circle to within `tolerance`, but may understate a distance by a share of it. */
static void assert_circle(fw_field *field, const double circle[3], double tolerance) {
    static double points[POINTS][3];
    static field_sample samples[POINTS];
    uint64_t seed = 1;
    for (size_t i = 0; i < POINTS; i++) {
        double angle = test_random(&seed, 0, 2 * M_PI);
        double radius = circle[2] * (i % 3 ? test_random(&seed, 0.3, i % 3 == 1 ? 1.4 : 20) : 1);
        points[i][0] = circle[0] + radius * cos(angle);
        points[i][1] = circle[1] + radius * sin(angle);
        points[i][2] = test_random(&seed, -50, 50);
    }
    sample_field(field, &(fw_gpu_field_params){.band = INFINITY}, points, POINTS, samples);
    for (size_t i = 0; i < POINTS; i++) {
        double exact = disc_distance(circle, points[i][0], points[i][1]);
        double short_by = (exact - samples[i].value) * (exact < 0 ? -1 : 1);
        double share = exact < 0.4 * circle[2] ? 0.04 : 0.2;
        assert_that(short_by >= -tolerance && short_by <= tolerance + share * fabs(exact),
                    "a distance of %g is given as %g", exact, samples[i].value);
    }
    fw_box box = fw_field_bounds(field);
    for (int axis = 0; axis < 2; axis++) {
        assert_near(circle[axis] - box.min[axis], 1.15 * circle[2], 0.15 * circle[2]);
        assert_near(box.max[axis] - circle[axis], 1.15 * circle[2], 0.15 * circle[2]);
        assert_near(fw_field_subject(field).max[axis], box.max[axis], 1e-9);
    }
    fw_field_destroy(field);
}

static void a_mask_is_upright_centred_and_scaled(void **state) {
    (void)state;
    fw_image *mask = covered_mask(120, 80, disc_distance, disc);
    write_mask("disc.png", mask);
    fw_image_destroy(mask);
    const fw_arg args[] = {FILE_ARG("disc.png"),
                           NUMBER_ARG("size", 12),
                           {"center", {FW_TYPE_VECTOR, .vector = {5, 7, 0}}},
                           {0}};
    assert_circle(test_node("image", NULL, 0, args),
                  (double[]){5 + (disc[0] - 59.5) / 10, 7 - (disc[1] - 39.5) / 10, disc[2] / 10},
                  0.005);
}

static void what_the_bake_writes_reads_back_as_the_same_shape(void **state) {
    (void)state;
    fw_image *mask = covered_mask(120, 80, disc_distance, disc);
    const char *names[] = {"a.exr", "a.npy", "a.png", "b.png"};
    for (int i = 0; i < 4; i++) {
        const fw_signed_params params = {
            .size = i % 2 ? 60 : 0, .range = 3, .png_bits = i == 3 ? 8 : 16};
        fw_image *baked = bake_signed(mask, &params);
        fw_error error;
        assert_ok(fw_signed_write(baked, test_path(names[i]), &params, FW_CHANNEL_AUTO, &error),
                  error);
        fw_image_destroy(baked);
        double circle[] = {disc[0] - 59.5, 39.5 - disc[1], disc[2]};
        assert_circle(test_node("image", NULL, 0,
                                (fw_arg[]){FILE_ARG(names[i]), NUMBER_ARG("size", 120), {0}}),
                      circle, 0.15);
        circle[2] += i % 2 ? 3 : 1.5;
        assert_circle(test_node("image", NULL, 0,
                                (fw_arg[]){FILE_ARG(names[i]),
                                           NUMBER_ARG("size", 120),
                                           NUMBER_ARG("threshold", 1.5),
                                           {0}}),
                      circle, 0.15);
    }
    fw_image_destroy(mask);
}

static void a_large_dark_figure_is_inverted_and_thinned_out_in_place(void **state) {
    (void)state;
    const double far_disc[] = {1900.4, 100.2, 70.3};
    fw_image *mask = covered_mask(2101, 200, disc_distance, far_disc);
    for (size_t i = 0; i < fw_image_pixel_count(mask); i++) {
        mask->pixels[i] = 1 - mask->pixels[i];
    }
    write_mask("wide.png", mask);
    fw_image_destroy(mask);
    const fw_arg args[] = {FILE_ARG("wide.png"),
                           NUMBER_ARG("size", 2101),
                           {"invert", {FW_TYPE_BOOLEAN, .number = 1}},
                           {0}};
    assert_circle(test_node("image", NULL, 0, args),
                  (double[]){far_disc[0] - 1050, 99.5 - far_disc[1], far_disc[2]}, 0.06);
}

static void the_slope_never_passes_one_even_on_noise_and_across_the_grids_border(void **state) {
    (void)state;
    static double points[POINTS][3];
    static field_sample samples[POINTS];
    uint64_t seed = 2;
    for (unsigned run = 0; run < 4; run++) {
        fw_image *mask = random_mask(run ? 15 : 1, run ? 10 : 1, run ? 0.6 / run : 1, run);
        write_mask("noise.png", mask);
        fw_field *field =
            test_node("image", NULL, 0,
                      (fw_arg[]){FILE_ARG("noise.png"), NUMBER_ARG("size", mask->width), {0}});
        for (size_t i = 0; i < POINTS; i++) {
            for (int axis = 0; axis < 2; axis++) {
                points[i][axis] = i % 2 ? points[i - 1][axis] + test_random(&seed, -0.3, 0.3)
                                        : test_random(&seed, -18, 18);
            }
        }
        sample_field(field, &(fw_gpu_field_params){.band = INFINITY}, points, POINTS, samples);
        double steepest = 0;
        for (size_t i = 0; i < POINTS; i += 2) {
            double apart = hypot(points[i][0] - points[i + 1][0], points[i][1] - points[i + 1][1]);
            steepest =
                fmax(steepest, (fabsf(samples[i].value - samples[i + 1].value) - 1e-5) / apart);
        }
        assert_near(steepest, 0.9, 0.1);
        fw_field_destroy(field);
        fw_image_destroy(mask);
    }
}

static void assert_refused(const char *name, const char *words) {
    fw_error error;
    assert_null(fw_field_create("image", (fw_arg[]){FILE_ARG(name), {0}}, NULL, &error));
    assert_contains(error.message, name);
    assert_contains(error.message, words);
}

static void a_file_with_no_shape_or_a_wrong_sidecar_is_refused(void **state) {
    (void)state;
    assert_refused("absent.png", "cannot read it");
    write_mask("dim.png", &(fw_image){2, 1, 1, (float[]){0, 0.2F}});
    assert_refused("dim.png", "none of it is inside: its values run from 0 to 0.2");
#define HEADING "{\"format\": \"fieldwork bake\", \"version\": 1, \"mode\": \"signed\""
    test_write("dim.png.json", HEADING "}");
    assert_refused("dim.png", "how to decode");
    test_write(
        "dim.png.json", HEADING
        ", \"size\": [4, 4], \"decode\": {\"type\": \"uint8\", \"scale\": 1, \"offset\": 0}}");
    assert_refused("dim.png", "its sidecar says 4 by 4");
    write_mask("lost.exr", &(fw_image){2, 1, 1, (float[]){-0.5F, 1.5F}});
    assert_refused("lost.exr", "no sidecar");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_is_upright_centred_and_scaled),
        cmocka_unit_test(what_the_bake_writes_reads_back_as_the_same_shape),
        cmocka_unit_test(a_large_dark_figure_is_inverted_and_thinned_out_in_place),
        cmocka_unit_test(the_slope_never_passes_one_even_on_noise_and_across_the_grids_border),
        cmocka_unit_test(a_file_with_no_shape_or_a_wrong_sidecar_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
