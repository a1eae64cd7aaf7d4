#include "compute/scan.h"
#include "support/testing.h"

static void sums_match_a_running_total(void **state) {
    (void)state;
    static const size_t counts[] = {1, 2, 63, 64, 65, 4096, 4097, 300001};
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        size_t count = counts[i];
        fw_error error;
        fw_arena arena = {0};
        uint32_t(*values)[4] = fw_arena_alloc(&arena, count, sizeof *values, &error);
        uint32_t(*sums)[4] = fw_arena_alloc(&arena, count + 1, sizeof *sums, &error);
        assert_ok(values && sums, error);
        for (size_t at = 0; at < 4 * count; at++) {
            values[at / 4][at % 4] = (uint32_t)test_random(&seed, 0, 10000);
        }
        fw_buffer *given =
            fw_buffer_create(test_gpu(), &arena, count * sizeof *values, values, &error);
        fw_buffer *summed = given ? fw_scan(test_gpu(), &arena, given, count, &error) : NULL;
        assert_ok(summed && fw_buffer_read(summed, 0, (count + 1) * sizeof *sums, sums, &error),
                  error);
        for (int part = 0; part < 4; part++) {
            uint32_t total = 0;
            for (size_t at = 0; at < count; at++) {
                assert_int_equal(sums[at][part], total);
                total += values[at][part];
            }
            assert_int_equal(sums[count][part], total);
        }
        fw_arena_clear(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sums_match_a_running_total)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
