/** The examples whose particles collide, from the frames that they write. */
#include "app/program.h"
#include "fieldwork/io.h"
#include "particles/overlaps.h"
#include "particles/simulations.h"

#include <stdio.h>
#include <stdlib.h>

static const char morph[] = FW_SOURCE_DIR "/assets/particles/morph.lua";
static const char lamp[] = FW_SOURCE_DIR "/assets/particles/lava_lamp.lua";
static const char logo[] = FW_SOURCE_DIR "/assets/particles/liquid_logo.lua";

static void the_morph_never_overlaps_and_comes_to_rest_on_its_goals(void **state) {
    (void)state;
    const size_t counts[] = {12, 150, 2500};
    for (size_t i = 0; i < 3; i++) {
        char text[32];
        snprintf(text, sizeof text, "count=%zu", counts[i]);
        test_run_ok(FIELDWORK("sim", morph, "-D", text, "--frames", "0:49", "-o", "m_##.csv"));
        size_t arrived = 0;
        for (int frame = 0; frame <= 48; frame++) {
            snprintf(text, sizeof text, "m_%02d.csv", frame);
            fw_table *now = test_table_read(test_path(text), NULL);
            assert_int_equal(fw_table_rows(now), counts[i]);
            assert_true(worst_overlap(now) < 0.1);
            for (size_t row = 0; frame == 48 && row < counts[i]; row++) {
                arrived += distance_to_goal(now, row) < column_of(now, "radius")[row] &&
                           column_of(now, "x")[row] > 0 && fabs(column_of(now, "vx")[row]) < 1e-3;
            }
            fw_table_destroy(now);
        }
        assert_true(100 * arrived >= 99 * counts[i]);
    }
}

static void threads_and_a_saved_state_change_no_byte(void **state) {
    (void)state;
    setenv("FIELDWORK_THREADS", "1", 1);
    test_run_ok(FIELDWORK("sim", morph, "-D", "count=5000", "--time", "0.75", "-o", "a.csv"));
    setenv("FIELDWORK_THREADS", "5", 1);
    for (int i = 0; i < 2; i++) {
        test_run_ok(FIELDWORK("sim", morph, "-D", "count=5000", "--time", i ? "0.75" : "0.5",
                              "--cache", "kept", "-o", "b.csv"));
    }
    unsetenv("FIELDWORK_THREADS");
    assert_true(strcmp(test_read(test_path("a.csv"), NULL), test_read(test_path("b.csv"), NULL)) ==
                0);
}

static void the_wax_stays_in_its_lamp(void **state) {
    (void)state;
    test_run_ok(FIELDWORK("sim", lamp, "-D", "count=100", "--time", "6", "-o", "wax.csv"));
    fw_table *wax = test_table_read(test_path("wax.csv"), NULL);
    assert_int_equal(fw_table_rows(wax), 100);
    for (size_t i = 0; i < 100; i++) {
        assert_true(hypot(column_of(wax, "x")[i], column_of(wax, "z")[i]) < 0.42);
        assert_near(column_of(wax, "y")[i], 1.41, 0.93);
    }
    fw_table_destroy(wax);
}

static void drops_gather_into_a_drawing(void **state) {
    (void)state;
    test_write("ring.svg",
               "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 40'><circle "
               "cx='20' cy='20' r='8' fill='none' stroke='black' stroke-width='4'/></svg>");
    test_run_ok(FIELDWORK("sim", logo, "-D", "count=400", "-D", "file=ring.svg", "--time", "3",
                          "-o", "drops.csv"));
    fw_table *drops = test_table_read(test_path("drops.csv"), NULL);
    assert_int_equal(fw_table_rows(drops), 400);
    for (size_t i = 0; i < 400; i++) {
        assert_near(hypot(column_of(drops, "x")[i], column_of(drops, "y")[i] - 1.1), 0.68, 0.19);
    }
    fw_table_destroy(drops);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_morph_never_overlaps_and_comes_to_rest_on_its_goals),
        cmocka_unit_test(threads_and_a_saved_state_change_no_byte),
        cmocka_unit_test(the_wax_stays_in_its_lamp),
        cmocka_unit_test(drops_gather_into_a_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
