#include "base/memory.h"
#include "compute/distance_engines.h"
#include "support/testing.h"

enum {
    LONG_LINE = 70001,
    LONG_LINES = 9,
};

static double brute_force(const fw_distance_grid *grid, size_t texel) {
    double least = INFINITY;
    for (size_t site = 0; site < grid_texels(grid); site++) {
        double square = grid->squares[site];
        for (size_t axis = 0, from = site, to = texel; axis < 3; axis++) {
            size_t length = (size_t)FW_MAX(grid->size[axis], 1);
            double span = fabs((double)(from % length) - (double)(to % length));
            span = grid->wrap ? FW_MIN(span, (double)length - span) : span;
            square += span * span;
            from /= length;
            to /= length;
        }
        least = FW_MIN(square, least);
    }
    return least;
}

static void both_engines_match_brute_force_in_any_shape_and_batch(void **state) {
    (void)state;
    float squares[40 * 9];
    for (uint64_t trial = 0; trial < 150; trial++) {
        uint64_t seed = trial;
        fw_distance_grid grid = {.squares = squares, .wrap = trial % 2};
        for (uint64_t axis = 0; axis < 3; axis++) {
            grid.size[axis] = (int)test_random(&seed, 1, axis == trial % 3 ? 41 : 4);
        }
        grid.batch_texels = trial % 5 ? (size_t)test_random(&seed, 1, 200) : 0;
        double highest = pow(10, test_random(&seed, -1, 5));
        double absent = test_random(&seed, -1, 1.1);
        for (size_t i = 0; i < grid_texels(&grid); i++) {
            // Whole numbers make ties.
            double square = test_random(&seed, 0, highest);
            square = trial % 7 < 3 ? floor(square) : square;
            squares[i] = test_random(&seed, 0, 1) < absent ? INFINITY : (float)square;
        }
        float *by_shader = transformed(&grid, FW_DISTANCE_SHADER);
        float *by_threads = transformed(&grid, FW_DISTANCE_THREADS);
        for (size_t i = 0; i < grid_texels(&grid); i++) {
            double expected = brute_force(&grid, i);
            assert_same_square(by_shader[i], expected, i);
            assert_same_square(by_threads[i], expected, i);
        }
        free(by_shader);
        free(by_threads);
    }
}

/** Each line is a plateau, whose every texel is on the envelope until a pit pops them all. The pit
 *  is elsewhere in each line, so that lines which run in step are at different stages. */
static void one_site_can_pop_more_than_a_shader_may_loop(void **state) {
    (void)state;
    static float squares[LONG_LINES][LONG_LINE];
    const float plateau = 1e12F;
    for (int wrap = 0; wrap < 2; wrap++) {
        for (int line = 0; line < LONG_LINES; line++) {
            for (int x = 0; x < LONG_LINE; x++) {
                squares[line][x] = x == LONG_LINE - 1 - line * line * 1000 ? 0 : plateau;
            }
        }
        fw_distance_grid grid = {
            .squares = *squares, .size = {LONG_LINE, LONG_LINES}, .wrap = wrap};
        assert_engines_agree(&grid);
        float *result = transformed(&grid, FW_DISTANCE_SHADER);
        for (size_t texel = 0; texel < grid_texels(&grid); texel += 99991) {
            assert_same_square(result[texel], brute_force(&grid, texel), texel);
        }
        free(result);
    }
}

static void the_engines_agree_far_along_a_line_and_at_any_scale(void **state) {
    (void)state;
    static float squares[2 * LONG_LINE];
    const double depths[] = {0.01, 3, 500, 7e4, 1e17};
    uint64_t seed = 5;
    for (size_t trial = 0; trial < FW_COUNT_OF(depths); trial++) {
        for (size_t i = 0; i < FW_COUNT_OF(squares); i++) {
            double hills = 0.45 + 0.45 * sin((double)i / 3000);
            squares[i] = (float)pow(depths[trial] * (hills + test_random(&seed, 0, 0.1)), 2);
        }
        fw_distance_grid grid = {.squares = squares, .size = {2, 2}, .wrap = trial % 3 == 0};
        grid.size[trial % 2] = LONG_LINE;
        assert_engines_agree(&grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_engines_match_brute_force_in_any_shape_and_batch),
        cmocka_unit_test(one_site_can_pop_more_than_a_shader_may_loop),
        cmocka_unit_test(the_engines_agree_far_along_a_line_and_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
