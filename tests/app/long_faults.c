/** Every fault, at every place, in every command. To narrow it: long_faults TEST [JOB...] */
#include "app/faults/sweep.h"

#include <signal.h>

static char **chosen_jobs;

static const faulty_job *job_at(size_t index) {
    return !chosen_jobs         ? faulty_job_at(index)
           : chosen_jobs[index] ? faulty_job_named(chosen_jobs[index])
                                : NULL;
}

static void sweep_all(fault trouble) {
    int wrong = 0;
    for (size_t i = 0; job_at(i); i++) {
        wrong += sweep(job_at(i), trouble);
    }
    assert_int_equal(wrong, 0);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    sweep_all((fault){"memory"});
}

static void any_call_on_the_disk_may_fail(void **state) {
    (void)state;
    sweep_all((fault){"disk"});
    assert_int_equal(sweep(faulty_job_named("layers"), (fault){"disk", .repeats = true}), 0);
}

static void the_disk_may_fill_within_a_file(void **state) {
    (void)state;
    int wrong = 0;
    for (size_t i = 0; job_at(i); i++) {
        wrong += sweep_file_sizes(job_at(i));
    }
    assert_int_equal(wrong, 0);
}

static void an_interrupt_may_come_at_any_write(void **state) {
    (void)state;
    sweep_all((fault){"disk", SIGINT, .plain_disk = true});
}

static void a_kill_may_come_at_any_write(void **state) {
    (void)state;
    sweep_all((fault){"disk", SIGKILL, .plain_disk = true});
}

static void a_kill_at_any_rename_mixes_no_set(void **state) {
    (void)state;
    // One for each piece of code that fills a set, and for each way of resuming it.
    const char *const sets[] = {"signed", "mesh", "batch", "slabs", "layers", "merged biome"};
    int wrong = 0;
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
        wrong += sweep(faulty_job_named(sets[i]), (fault){"rename", SIGKILL, .repeats = true});
    }
    assert_int_equal(wrong, 0);
}

static void the_context_may_be_lost_at_any_call(void **state) {
    (void)state;
    sweep_all((fault){"context"});
}

int main(int count, char **words) {
    if (count > 1) {
        cmocka_set_test_filter(words[1]);
    }
    chosen_jobs = count > 2 ? words + 2 : NULL;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(any_call_on_the_disk_may_fail),
        cmocka_unit_test(the_disk_may_fill_within_a_file),
        cmocka_unit_test(an_interrupt_may_come_at_any_write),
        cmocka_unit_test(a_kill_may_come_at_any_write),
        cmocka_unit_test(a_kill_at_any_rename_mixes_no_set),
        cmocka_unit_test(the_context_may_be_lost_at_any_call),
    };
    return cmocka_run_group_tests(tests, write_faulty_inputs, NULL);
}
