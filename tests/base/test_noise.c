#include "fieldwork/noise.h"
#include "support/testing.h"

static double noise_at(int dimensions, const double p[3], const fw_noise_params *params) {
    return dimensions == 1   ? fw_noise1(p[0], params)
           : dimensions == 2 ? fw_noise2(p[0], p[1], params)
                             : fw_noise3(p[0], p[1], p[2], params);
}

static void noise1_has_the_values_of_its_definition(void **state) {
    (void)state;
    // Worked out in Python, with its unbounded integers.
    static const double known[][2] = {{0, 0.05164278263691813},
                                      {0.3, -0.05041036823677165},
                                      {-2.7, -0.19222691404545428},
                                      {41.125, -0.581285968117786},
                                      {-123456.789, -0.3898196941600628}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        assert_near(fw_noise1(known[i][0], NULL), known[i][1], 1e-12);
    }
    assert_near(fw_noise1(-1e-9, NULL), fw_noise1(1e-9, NULL), 1e-12);
    assert_true(fw_noise1(0.3, &(fw_noise_params){.seed = 1}) != fw_noise1(0.3, NULL));
}

/** Climbs from random points to the steepest that it can find. */
static double steepest_found(int dimensions, const fw_noise_params *params, uint64_t seed) {
    double steepest = 0;
    double best[3] = {0};
    for (int i = 0; i < 6000; i++) {
        double p[3];
        for (int axis = 0; axis < 3; axis++) {
            p[axis] = i < 5500 ? test_random(&seed, -50, 50)
                               : best[axis] + test_random(&seed, -0.05, 0.05);
        }
        double value = noise_at(dimensions, p, params);
        assert_true(fabs(value) <= (dimensions == 1 ? 1.875 : 1));
        double slope = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            double q[3] = {p[0], p[1], p[2]};
            q[axis] += 1e-8;
            slope = hypot(slope, (noise_at(dimensions, q, params) - value) / 1e-8);
        }
        if (slope > steepest) {
            steepest = slope;
            memcpy(best, p, sizeof best);
        }
    }
    return steepest;
}

static void slope_bounds_hold_and_are_near_for_one_octave(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        for (fw_noise_kind kind = 0; kind <= FW_NOISE_CELLULAR; kind++) {
            fw_noise_params params = {1, .kind = kind};
            double share =
                steepest_found(dimensions, &params, kind) / fw_noise_slope(dimensions, &params);
            assert_that(share > 0.5 && share < 1.001, "%dD kind %d reaches %g of its bound",
                        dimensions, kind, share);
            params = (fw_noise_params){2, 0.7, 5, kind, 3, true, 0.5};
            assert_true(steepest_found(dimensions, &params, kind) <=
                        fw_noise_slope(dimensions, &params));
        }
    }
}

/** A cellular noise that searched too few cells would jump where the cells change. */
static void noise_is_continuous_between_cells(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 30000; i++) {
        const fw_noise_params params = {1, .kind = (fw_noise_kind)(i % 3)};
        int dimensions = 2 + i / 3 % 2;
        double p[3] = {test_random(&seed, -9, 9), test_random(&seed, -9, 9),
                       test_random(&seed, -9, 9)};
        double *crossing = &p[i / 6 % dimensions];
        *crossing = round(*crossing);
        double value = noise_at(dimensions, p, &params);
        *crossing -= 1e-9;
        assert_near(noise_at(dimensions, p, &params), value, 1e-8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise1_has_the_values_of_its_definition),
        cmocka_unit_test(slope_bounds_hold_and_are_near_for_one_octave),
        cmocka_unit_test(noise_is_continuous_between_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
