/** Each evaluator of trees, against a recursive function in doubles. */
#include "field/field_samples.h"
#include "field/made_fields.h"
#include "field/random_tree.h"
#include "support/testing.h"

enum {
    POINTS = 600
};

static double points[POINTS][3];
static field_sample samples[POINTS];

static void scatter_points(uint64_t seed, double reach) {
    for (size_t at = 0; at < 3 * (size_t)POINTS; at++) {
        // A tenth lie far away.
        points[at / 3][at % 3] = test_random(&seed, -reach, reach) * (at / 3 % 10 ? 1 : 30);
    }
}

static void assert_searches_match(size_t shapes, uint64_t seed, fw_evaluator evaluator) {
    random_tree tree = random_tree_grow(shapes, seed);
    fw_field *field = random_tree_field(&tree);
    scatter_points(seed, 1.3);
    sample_field(field,
                 &(fw_gpu_field_params){{0.1, 0.2, 0.3}, .searched = true, .evaluator = evaluator},
                 points, POINTS, samples);
    fw_box bounds = fw_field_bounds(field);
    int wrong_gradients = 0;
    for (size_t i = 0; i < POINTS; i++) {
        double truth = random_tree_value(&tree, points[i]);
        assert_near(samples[i].distance, truth, 2e-6 * (1 + fabs(truth)));
        double error = 0;
        for (int axis = 0; axis < 3; axis++) {
            assert_true(truth >= 0 || (points[i][axis] >= bounds.min[axis] &&
                                       points[i][axis] <= bounds.max[axis]));
            double moved[3] = {points[i][0], points[i][1], points[i][2]};
            moved[axis] += 1e-7;
            error = hypot(error, (random_tree_value(&tree, moved) - truth) / 1e-7 -
                                     samples[i].gradient[axis]);
        }
        wrong_gradients += error > 0.01;
    }
    // Those few have a crease between their taps.
    assert_in_range(wrong_gradients, 0, POINTS / 25);
    fw_field_destroy(field);
    random_tree_free(&tree);
}

static void compiled_trees_match_the_reference(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        assert_searches_match(12, seed, FW_EVALUATOR_COMPILED);
    }
}

static void interpreted_trees_match_the_reference(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        assert_searches_match(20 + 5 * seed, seed,
                              seed % 3 ? FW_EVALUATOR_PRUNED : FW_EVALUATOR_UNPRUNED);
    }
}

static void pruned_values_are_whole_within_the_band(void **state) {
    (void)state;
    int within = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        random_tree tree = random_tree_grow(100, 100 + seed);
        fw_field *field = random_tree_field(&tree);
        double band = 0.01 * (double)(seed % 10);
        scatter_points(seed, 0.9);
        sample_field(field, &(fw_gpu_field_params){.band = band, .evaluator = FW_EVALUATOR_PRUNED},
                     points, POINTS, samples);
        for (size_t i = 0; i < POINTS; i++) {
            double truth = random_tree_value(&tree, points[i]);
            assert_near(fmin(fmax(samples[i].value, -band), band), fmin(fmax(truth, -band), band),
                        2e-6);
            assert_true(fabs(truth) < 2e-6 || (truth < 0) == (samples[i].value < 0));
            within += fabs(truth) < band;
        }
        fw_field_destroy(field);
        random_tree_free(&tree);
    }
    assert_true(within > 1000);
}

static void unions_nested_ten_thousand_deep_work(void **state) {
    (void)state;
    for (int side = 0; side < 2; side++) {
        // Each turn moves the row so far along by 1, and adds a ball at the origin.
        fw_field *row = ball_field(0, 0, 0, 0.3);
        for (int i = 1; i < 10000; i++) {
            fw_field *both[2];
            both[side] =
                test_node("translate", &row, 1, (fw_arg[]){VECTOR_ARG("by", 1, 0, 0), {0}});
            both[!side] = ball_field(0, 0, 0, 0.3);
            row =
                side ? test_node("smooth_union", both, 2, (fw_arg[]){NUMBER_ARG("blend", 0.1), {0}})
                     : test_node("union", both, 2, NULL);
        }
        assert_near(fw_field_bounds(row).max[0], 9999.3, 0.11);
        double places[3][3] = {{0, 0.5, 0}, {5000.5, 0, 0}, {9999, 0, -0.1}};
        sample_field(row, &(fw_gpu_field_params){{5000, 0, 0}, .band = 0.25}, places, 3, samples);
        assert_near(samples[0].value, 0.2, 1e-3);
        assert_near(samples[1].value, 0.2 - side * 0.1 / 4, 1e-6);
        assert_near(samples[2].value, -0.2, 1e-3);
        fw_field_destroy(row);
    }
}

static fw_field *painted(fw_field *field, double red, double green) {
    return test_node("paint", &field, 1,
                     (fw_arg[]){{"colour", {FW_TYPE_COLOUR, .vector = {red, green, 0}}}, {0}});
}

static void colours_follow_the_weights(void **state) {
    (void)state;
    for (fw_evaluator evaluator = FW_EVALUATOR_COMPILED; evaluator <= FW_EVALUATOR_PRUNED;
         evaluator++) {
        // At the origin these are 0.1, 0.2 and 0.3 away, so the weights are 3, 2 and 1 sixths.
        fw_field *three[] = {painted(ball_field(1, 0, 0, 0.9), 1, 0),
                             painted(ball_field(-1, 0, 0, 0.8), 0, 1), ball_field(2, 0, 0, 1.7)};
        fw_field *blend =
            test_node("smooth_union", three, 3, (fw_arg[]){NUMBER_ARG("blend", 0.6), {0}});
        fw_field *two[] = {painted(ball_field(0, 0, 0, 0.1), 1, 1), painted(blend, 0, 0)};
        fw_field *field = test_node("morph", two, 2, (fw_arg[]){NUMBER_ARG("amount", 0.75), {0}});
        sample_field(field, &(fw_gpu_field_params){.band = 1, .evaluator = evaluator},
                     (double[1][3]){{0}}, 1, samples);
        assert_near(samples[0].colour[0], 0.25 + 0.75 * 3 / 6, 1e-4);
        assert_near(samples[0].colour[1], 0.25 + 0.75 * 2 / 6, 1e-4);
        assert_near(samples[0].colour[2], 0, 1e-4);
        fw_field_destroy(field);
    }
}

static void a_tree_that_doubles_for_ever_is_refused(void **state) {
    (void)state;
    fw_error error;
    fw_field *field = ball_field(0, 0, 0, 1);
    int doublings = 0;
    for (; field; doublings++) {
        fw_field *twice =
            fw_field_combine("union", (fw_field *[]){field, field}, 2, NULL, NULL, &error);
        fw_field_destroy(field);
        field = twice;
    }
    assert_int_equal(doublings, 19);
    assert_contains(error.message, "past the limit of 1000000");
}

static void an_endless_band_gives_every_value(void **state) {
    (void)state;
    random_tree tree = random_tree_grow(60, 1);
    fw_field *field = random_tree_field(&tree);
    scatter_points(1, 1);
    sample_field(field, &(fw_gpu_field_params){.band = INFINITY}, points, POINTS, samples);
    for (size_t i = 0; i < POINTS; i++) {
        assert_near(samples[i].value, random_tree_value(&tree, points[i]), 2e-5);
    }
    fw_field_destroy(field);
    random_tree_free(&tree);
}

static void a_terrain_with_no_sides_is_refused_as_a_child(void **state) {
    (void)state;
    fw_error error;
    fw_heightmap *map = fw_heightmap_create(2, 2, &error);
    const fw_arg args[] = {{"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}},
                           {"solid", {FW_TYPE_BOOLEAN, .number = 0}},
                           {0}};
    fw_field *top = test_node("heightmap", NULL, 0, args);
    assert_null(fw_field_combine("translate", &top, 1, NULL, NULL, &error));
    assert_contains(error.message, "solid = false");
    fw_field_destroy(top);
    fw_heightmap_destroy(map);
}

static bool is_loopless(fw_field *field) {
    fw_error error;
    fw_gpu_field *on_gpu = fw_gpu_field_create(
        test_gpu(), field, &(fw_gpu_field_params){.evaluator = FW_EVALUATOR_COMPILED}, &error);
    assert_ok(on_gpu, error);
    bool loopless = on_gpu->loopless;
    fw_gpu_field_destroy(on_gpu);
    fw_field_destroy(field);
    return loopless;
}

static void loops_are_told_from_words_in_comments(void **state) {
    (void)state;
    // The comments of the box and of the ripple have the word "for". Noise has a real loop.
    fw_field *box = test_node("box", NULL, 0, NULL);
    assert_true(is_loopless(test_node("ripple", &box, 1, NULL)));
    box = test_node("box", NULL, 0, NULL);
    assert_false(is_loopless(test_node("displace", &box, 1, NULL)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compiled_trees_match_the_reference),
        cmocka_unit_test(interpreted_trees_match_the_reference),
        cmocka_unit_test(pruned_values_are_whole_within_the_band),
        cmocka_unit_test(unions_nested_ten_thousand_deep_work),
        cmocka_unit_test(an_endless_band_gives_every_value),
        cmocka_unit_test(a_terrain_with_no_sides_is_refused_as_a_child),
        cmocka_unit_test(loops_are_told_from_words_in_comments),
        cmocka_unit_test(colours_follow_the_weights),
        cmocka_unit_test(a_tree_that_doubles_for_ever_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
