/** Long and thin outlines, at many points, against every edge. */
#include "field/made_fields.h"
#include "field/outline_reference.h"
#include "support/testing.h"

static void long_outlines_are_exact_everywhere(void **state) {
    (void)state;
    static fw_value corners[20000];
    uint64_t seed = 5;
    for (uint64_t turn = 0; turn < 60; turn++) {
        size_t count = (size_t)(3 * pow(20000 / 3.0, test_random(&seed, 0, 1)));
        double roughness = pow(10, test_random(&seed, -5, -1));
        double squash = turn % 3 ? 1 : pow(10, test_random(&seed, -3, 0));
        fw_value ring = outline_star(corners, count, 1 - roughness, 1, squash, turn);
        outline_assert_matches(test_node("polygon", NULL, 0, (fw_arg[]){{"points", ring}, {0}}),
                               &ring, 1, 2e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(long_outlines_are_exact_everywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
