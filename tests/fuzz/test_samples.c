/** A target that refused all its samples would spend its time on the first check of a header. */
#include "fuzz/target.h"

typedef struct tally {
    const fuzz_target *target;
    size_t accepted[FW_COUNT_OF(((fuzz_target *)0)->formats)];
} tally;

static void try_sample(void *user, const char *name, const uint8_t *bytes, size_t size) {
    tally *count = user;
    fw_error error;
    bool accepted = fuzz_run(count->target, bytes, size, &error);
    // Some of the examples are one tab of a larger shader.
    assert_that(accepted || strstr(name, "/assets/"), "%s: %s", name, error.message);
    count->accepted[bytes[0]] += accepted;
}

static void every_format_has_samples_and_accepts_them(void **state) {
    (void)state;
    for (const fuzz_target *const *target = fuzz_targets; *target; target++) {
        tally count = {*target};
        fuzz_sow(*target, try_sample, &count);
        for (size_t i = 0; (*target)->formats[i].suffix; i++) {
            assert_that(count.accepted[i] > 0, "%s has no sample", (*target)->formats[i].suffix);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_format_has_samples_and_accepts_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
