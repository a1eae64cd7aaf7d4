/** Running a simulation that a test spells out in Lua. */
#ifndef FW_TESTS_SIMULATIONS_H
#define FW_TESTS_SIMULATIONS_H

#include "fieldwork/script.h"
#include "io/table_check.h"
#include "support/testing.h"

/** Opens `sim.lua` in the scratch folder, with the test's context. NULL if its body fails. */
fw_script *try_simulation(const char *text, double fps, fw_error *error);
fw_script *open_simulation(const char *text, double fps);

/** One emitter, with these parameters, over a plane. All such simulations share their shaders. */
fw_script *on_a_floor(const char *emitter, double bounce, double friction, double fps);

/** Its state at a time, which lasts until the next call. */
const fw_table *state_at(fw_script *script, double time);

/** Destroys the script, and the last table that state_at() gave. */
void close_simulation(fw_script *script);

size_t count_of_type(const fw_table *table, const char *type);

/** It fails on being opened, or by this time, with a message that has `words`. */
void assert_simulation_fails(const char *text, double time, const char *words);

/** The scratch file that `STEM####.csv` names at a frame. */
const char *frame_path(const char *stem, int frame);

#endif
