#include "bake/signed_reference.h"
#include "compute/edge_distance.h"
#include "data/image.h"
#include "support/testing.h"

static void random_masks_are_exact_with_and_without_wrap(void **state) {
    (void)state;
    uint64_t seed = 1;
    const double shares[] = {0.002, 0.03, 0.5, 0.97, 0.998};
    for (unsigned i = 0; i < 120; i++) {
        int width = (int)test_random(&seed, 1, i % 3 ? 45 : 4);
        int height = (int)test_random(&seed, 1, i % 7 ? 30 : 4);
        fw_image *mask = random_mask(width, height, shares[i % 5], i);
        assert_signed_is_exact(mask, i % 2, 0);
        fw_image_destroy(mask);
    }
}

static fw_image *measured(const fw_image *mask, bool wrap, fw_distance_engine engine) {
    fw_arena arena = {0};
    fw_error error;
    fw_contour contour;
    assert_ok(
        fw_contour_find(&contour, mask, (fw_mask_rule){0.5F, .wrap = wrap}, 0, &arena, &error),
        error);
    fw_image *field = fw_edge_distance(test_gpu(), &contour,
                                       &(fw_edge_distance_params){.engine = engine}, &error);
    assert_ok(field, error);
    fw_arena_clear(&arena);
    return field;
}

/** The shader works in bands of 32 rows and on levels of 8 texels, so these span several of each.
 */
static void both_engines_measure_specks_and_blocks_exactly(void **state) {
    (void)state;
    uint64_t seed = 2;
    const double shares[] = {0, 0.0005, 0.01, 0.5, 0.99};
    for (unsigned run = 0; run < 60; run++) {
        int width = (int)test_random(&seed, 1, run % 4 ? 140 : 700);
        int height = run % 7 ? (int)test_random(&seed, 2, run % 4 ? 110 : 9) : 64;
        fw_image *mask = random_mask(width, height, shares[run % 5], run);
        int corner[] = {(int)test_random(&seed, 0, width), (int)test_random(&seed, 1, height)};
        for (int i = 0; run % 3 == 0 && i < corner[0] * corner[1]; i++) {
            *fw_image_at(mask, i % corner[0], i / corner[0]) = 1;
        }
        size_t count = fw_image_pixel_count(mask);
        mask->pixels[count - 1] = 1 - mask->pixels[0];
        bool wrap = run % 2;
        fw_image *by_shader = measured(mask, wrap, FW_DISTANCE_SHADER);
        fw_image *by_threads = measured(mask, wrap, FW_DISTANCE_THREADS);
        for (size_t i = 0; i < count; i++) {
            float got = by_shader->pixels[i];
            assert_near(got, by_threads->pixels[i], 3e-7 * fabsf(got));
            if (i % 97 == 0) {
                assert_near(got, signed_by_brute_force(mask, (int)i % width, (int)i / width, wrap),
                            3e-7 * fabsf(got));
            }
        }
        fw_image_destroy(by_shader);
        fw_image_destroy(by_threads);
        fw_image_destroy(mask);
    }
}

static void strips_past_the_texture_limit_are_exact(void **state) {
    (void)state;
    const int sizes[][2] = {{65536, 2}, {2, 65536}, {1, 20000}, {20000, 1}};
    for (size_t i = 0; i < FW_COUNT_OF(sizes); i++) {
        fw_image *mask = random_mask(sizes[i][0], sizes[i][1], 0, 0);
        mask->pixels[5] = 1;
        assert_signed_is_exact(mask, false, 20);
        assert_signed_is_exact(mask, true, 20);
        fw_image_destroy(mask);
    }
}

static void any_two_values_give_the_same_texture(void **state) {
    (void)state;
    fw_image *mask = random_mask(40, 30, 0.1, 2);
    for (size_t i = 0; i < fw_image_pixel_count(mask); i++) {
        mask->pixels[i] = mask->pixels[i] > 0 ? 0.55F : i % 9 ? 0.1F : NAN;
    }
    assert_signed_is_exact(mask, false, 0);
    fw_image_destroy(mask);
}

/** Threads look at a large mask in shares, and no share here holds more than two values. */
static void a_third_value_counts_however_far_from_the_others(void **state) {
    (void)state;
    fw_image *mask = random_mask(1024, 600, 0, 0);
    mask->pixels[0] = 1;
    for (int third = 0; third < 2; third++) {
        mask->pixels[fw_image_pixel_count(mask) - 1] = third ? 0.75F : 1;
        fw_arena arena = {0};
        fw_error error;
        fw_contour contour;
        assert_ok(
            fw_contour_find(&contour, mask, (fw_mask_rule){.threshold = 0.5F}, 0, &arena, &error),
            error);
        assert_int_equal(contour.two_valued, !third);
        assert_int_equal(contour.inside_count, 2);
        fw_arena_clear(&arena);
    }
    fw_image_destroy(mask);
}

static void an_image_with_no_edge_holds_a_stated_value_and_says_so(void **state) {
    (void)state;
    fw_image *mask = random_mask(1, 1, 1, 0);
    assert_signed_is_exact(mask, false, 0);
    fw_image_destroy(mask);
    mask = random_mask(30, 20, 0, 0);
    mask->pixels[3] = 0.25F;
    test_notes heard = {0};
    fw_image *field = bake_signed(mask, &(fw_signed_params){.notes = test_listen(&heard)});
    assert_contains(heard.text, "no edge, so every texel holds 50: its values run from 0 to 0.25");
    assert_near(field->pixels[17], 50, 0);
    fw_image_destroy(field);
    field = bake_signed(mask, &(fw_signed_params){.threshold = {true, 0}});
    assert_near(field->pixels[3], -0.5, 0);
    fw_image_destroy(field);
    fw_image_destroy(mask);
}

/** `numbers` are the normal's angle, and the offset from (40, 40). */
static double line_distance(const double *numbers, double x, double y) {
    return (x - 40) * cos(numbers[0]) + (y - 40) * sin(numbers[0]) - numbers[1];
}

/** The greatest error among the texels that are at least `border` from the image's. */
static double worst_error(const fw_image *mask, exact_distance *distance, const double *numbers,
                          int border) {
    fw_image *field = bake_signed(mask, NULL);
    double worst = 0;
    for (int y = border; y < mask->height - border; y++) {
        for (int x = border; x < mask->width - border; x++) {
            double miss = fabs(*fw_image_at(field, x, y) - distance(numbers, x, y));
            worst = isnan(miss) ? INFINITY : fmax(worst, miss);
        }
    }
    fw_image_destroy(field);
    return worst;
}

static void greys_place_a_straight_edge_at_any_angle(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int degrees = 0; degrees < 360; degrees += 9) {
        const double line[] = {degrees * M_PI / 180, test_random(&seed, -0.45, 0.45)};
        fw_image *mask = covered_mask(81, 81, line_distance, line);
        assert_near(worst_error(mask, line_distance, line, 20), 0, 0.025);
        fw_image_destroy(mask);
    }
}

static void greys_place_a_disc(void **state) {
    (void)state;
    const double discs[][4] = {
        {50.3, 44.8, 4.2, 0.08}, {47.5, 50, 17.7, 0.035}, {50.1, 49.6, 43.3, 0.025}};
    for (size_t i = 0; i < FW_COUNT_OF(discs); i++) {
        fw_image *mask = covered_mask(100, 100, disc_distance, discs[i]);
        assert_near(worst_error(mask, disc_distance, discs[i], 0), 0, discs[i][3]);
        fw_image_destroy(mask);
    }
}

static void a_blurred_or_faint_edge_lies_where_it_passes_the_threshold(void **state) {
    (void)state;
    const double disc[] = {40.2, 39.7, 25.4};
    fw_image *mask = random_mask(80, 80, 0, 0);
    for (int y = 0; y < 80; y++) {
        for (int x = 0; x < 80; x++) {
            *fw_image_at(mask, x, y) = (float)(0.5 - 0.3 * tanh(disc_distance(disc, x, y) / 3));
        }
    }
    assert_near(worst_error(mask, disc_distance, disc, 0), 0, 0.03);
    fw_image *field =
        bake_signed(mask, &(fw_signed_params){.threshold = {true, 0.5 - 0.3 * tanh(0.7)}});
    assert_near(*fw_image_at(field, 2, 9), disc_distance(disc, 2, 9) - 2.1, 0.08);
    fw_image_destroy(field);
    fw_image_destroy(mask);
}

typedef struct nearest_segment {
    const fw_image *mask;
    bool wrap;
    double *least;
} nearest_segment;

static void try_segment(void *user, const fw_contour_segment *segment) {
    const nearest_segment *search = user;
    const fw_image *mask = search->mask;
    const float(*ends)[2] = segment->ends;
    double span[] = {ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]};
    double square = fmax(span[0] * span[0] + span[1] * span[1], 1e-30);
    for (int tile = search->wrap ? 0 : 4; tile < (search->wrap ? 9 : 5); tile++) {
        for (int i = 0; i < mask->width * mask->height; i++) {
            int column = i % mask->width + (tile % 3 - 1) * mask->width - segment->x;
            int row = i / mask->width + (tile / 3 - 1) * mask->height - segment->y;
            double x = column - (double)ends[0][0];
            double y = row - (double)ends[0][1];
            double t = fmin(fmax((x * span[0] + y * span[1]) / square, 0), 1);
            search->least[i] = fmin(search->least[i], hypot(x - t * span[0], y - t * span[1]));
        }
    }
}

static void random_greys_give_the_distance_to_their_contour_on_both_engines(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (unsigned run = 0; run < 24; run++) {
        fw_image *mask =
            random_mask((int)test_random(&seed, 2, 24), (int)test_random(&seed, 2, 16), 0, 0);
        size_t count = fw_image_pixel_count(mask);
        double least[24 * 16];
        for (size_t i = 0; i < count; i++) {
            mask->pixels[i] = (float)test_random(&seed, 0, run % 3 ? 0.51 : 1);
            least[i] = INFINITY;
        }
        mask->pixels[0] = run % 3 == 1 ? INFINITY : 0.9F;
        mask->pixels[1] = run % 3 == 1 ? NAN : 0.5F;
        fw_arena arena = {0};
        fw_error error;
        fw_contour contour;
        bool wrap = run % 2;
        assert_ok(
            fw_contour_find(&contour, mask, (fw_mask_rule){0.5F, .wrap = wrap}, 0, &arena, &error),
            error);
        fw_contour_visit(&contour, try_segment, &(nearest_segment){mask, wrap, least});
        const fw_edge_distance_params params = {.engine = run % 4 < 2 ? FW_DISTANCE_SHADER
                                                                      : FW_DISTANCE_THREADS};
        fw_image *field = fw_edge_distance(test_gpu(), &contour, &params, &error);
        assert_ok(field, error);
        for (size_t i = 0; i < count; i++) {
            assert_near(field->pixels[i], mask->pixels[i] > 0.5F ? -least[i] : least[i],
                        least[i] < 15 ? 1e-4 : 1.0 / 60);
        }
        fw_image_destroy(field);
        fw_image_destroy(mask);
        fw_arena_clear(&arena);
    }
}

static void inverting_changes_only_the_sign(void **state) {
    (void)state;
    fw_image *masks[] = {random_mask(30, 30, 0.2, 5),
                         covered_mask(30, 30, disc_distance, (double[]){12.3, 16.1, 8.4})};
    for (size_t i = 0; i < FW_COUNT_OF(masks); i++) {
        fw_image *plain = bake_signed(masks[i], NULL);
        fw_image *inverted = bake_signed(masks[i], &(fw_signed_params){.invert = true});
        for (size_t j = 0; j < fw_image_pixel_count(plain); j++) {
            assert_near(inverted->pixels[j], -plain->pixels[j], 1e-4);
        }
        fw_image_destroy(plain);
        fw_image_destroy(inverted);
        fw_image_destroy(masks[i]);
    }
}

static void padding_is_outside_and_closes_a_shape_at_the_border(void **state) {
    (void)state;
    fw_image *mask = random_mask(9, 7, 0.8, 6);
    for (int invert = 0; invert < 2; invert++) {
        fw_image *padded = random_mask(15, 13, 0, 0);
        for (int i = 0; i < 9 * 7; i++) {
            *fw_image_at(padded, 3 + i % 9, 3 + i / 9) = fabsf((float)invert - mask->pixels[i]);
        }
        fw_image *field = bake_signed(mask, &(fw_signed_params){.padding = 3, .invert = invert});
        assert_true(field->width == 15 && field->height == 13);
        for (int i = 0; i < 15 * 13; i++) {
            assert_near(field->pixels[i], signed_by_brute_force(padded, i % 15, i / 15, false),
                        1e-6);
        }
        fw_image_destroy(field);
        fw_image_destroy(padded);
    }
    fw_image_destroy(mask);
}

static void a_smaller_output_measures_in_its_own_texels(void **state) {
    (void)state;
    const double disc[] = {130.2, 101.7, 70.4};
    fw_image *mask = covered_mask(300, 205, disc_distance, disc);
    for (int padding = 0; padding < 8; padding += 4) {
        fw_image *field = bake_signed(mask, &(fw_signed_params){.size = 32, .padding = padding});
        double step = 300.0 / (32 - 2 * padding);
        assert_int_equal(field->width, 32);
        assert_int_equal(field->height, padding ? 24 : 22);
        for (int y = 0; y < field->height; y++) {
            for (int x = 0; x < 32; x++) {
                double d = disc_distance(disc, 149.5 + (x - 15.5) * step,
                                         102 + (y - (field->height - 1) / 2.0) * step);
                assert_near(*fw_image_at(field, x, y), d / step, 0.01);
            }
        }
        fw_image_destroy(field);
    }
    fw_image_destroy(mask);
}

static void a_smaller_tile_still_tiles(void **state) {
    (void)state;
    fw_image *mask = random_mask(60, 31, 0, 0);
    mask->pixels[0] = *fw_image_at(mask, 0, 30) = *fw_image_at(mask, 59, 0) =
        *fw_image_at(mask, 59, 30) = 1;
    fw_image *field = bake_signed(mask, &(fw_signed_params){.size = 12, .wrap = true});
    assert_true(field->width == 12 && field->height == 6);
    assert_near(field->pixels[0], (hypot(2, 31.0 / 12 - 0.5) - 0.5) / 5, 0.01);
    for (int i = 0; i < 72; i++) {
        assert_near(field->pixels[i], field->pixels[71 - i], 1e-6);
    }
    fw_image_destroy(field);
    fw_image_destroy(mask);
}

static bool stop_half_way(void *user, double fraction, fw_error *error) {
    double *last = user;
    assert_true(fraction > *last && fraction <= 1);
    *last = fraction;
    fw_error_set(error, FW_ERROR_SYSTEM, "stopped");
    return fraction < 0.5;
}

static void progress_rises_and_can_stop_the_bake(void **state) {
    (void)state;
    fw_image *mask = random_mask(8, 8, 0.5, 8);
    double last = 0;
    fw_error error;
    assert_null(fw_bake_signed(NULL, mask, &(fw_signed_params){.progress = {stop_half_way, &last}},
                               &error));
    assert_string_equal(error.message, "stopped");
    assert_true(last >= 0.5 && last < 1);
    fw_image_destroy(mask);
}

static void impossible_parameters_are_refused(void **state) {
    (void)state;
    const struct {
        fw_signed_params params;
        const char *words;
    } cases[] = {
        {{.threshold = {true, NAN}}, "the threshold"},
        {{.range = -1}, "the range"},
        {{.padding = -1}, "from 0"},
        {{.size = 8, .padding = 4}, "leaves nothing"},
        {{.wrap = true, .padding = 1}, "no margin"},
        {{.padding = 100000}, "past the limit"},
        {{.size = FW_MAX_IMAGE_SIDE}, "past the limit"},
    };
    fw_image *mask = random_mask(8, 8, 0.5, 8);
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        fw_error error;
        assert_null(fw_bake_signed(NULL, mask, &cases[i].params, &error));
        assert_contains(error.message, cases[i].words);
    }
    fw_image_destroy(mask);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_masks_are_exact_with_and_without_wrap),
        cmocka_unit_test(both_engines_measure_specks_and_blocks_exactly),
        cmocka_unit_test(strips_past_the_texture_limit_are_exact),
        cmocka_unit_test(any_two_values_give_the_same_texture),
        cmocka_unit_test(a_third_value_counts_however_far_from_the_others),
        cmocka_unit_test(an_image_with_no_edge_holds_a_stated_value_and_says_so),
        cmocka_unit_test(greys_place_a_straight_edge_at_any_angle),
        cmocka_unit_test(greys_place_a_disc),
        cmocka_unit_test(a_blurred_or_faint_edge_lies_where_it_passes_the_threshold),
        cmocka_unit_test(random_greys_give_the_distance_to_their_contour_on_both_engines),
        cmocka_unit_test(inverting_changes_only_the_sign),
        cmocka_unit_test(padding_is_outside_and_closes_a_shape_at_the_border),
        cmocka_unit_test(a_smaller_output_measures_in_its_own_texels),
        cmocka_unit_test(a_smaller_tile_still_tiles),
        cmocka_unit_test(progress_rises_and_can_stop_the_bake),
        cmocka_unit_test(impossible_parameters_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
