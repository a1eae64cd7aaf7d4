#include "particles/simulations.h"

#include <stdio.h>

static fw_table *last_table;

fw_script *try_simulation(const char *text, double fps, fw_error *error) {
    const fw_script_params params = {.gpu = test_gpu_source(), .fps = fps};
    return fw_script_open(test_write("sim.lua", text), &params, error);
}

fw_script *open_simulation(const char *text, double fps) {
    fw_error error;
    fw_script *script = try_simulation(text, fps, &error);
    assert_ok(script, error);
    return script;
}

const fw_table *state_at(fw_script *script, double time) {
    fw_error error;
    const fw_particles *state = fw_script_particles(script, time, NULL, &error);
    assert_ok(state, error);
    fw_table_destroy(last_table);
    last_table = fw_particles_table(state, &error);
    assert_ok(last_table, error);
    return last_table;
}

void close_simulation(fw_script *script) {
    fw_table_destroy(last_table);
    last_table = NULL;
    fw_script_destroy(script);
}

size_t count_of_type(const fw_table *table, const char *type) {
    size_t column = fw_table_find(table, "type");
    size_t count = 0;
    for (size_t row = 0; row < fw_table_rows(table); row++) {
        count += strcmp(fw_table_text(table, column, row), type) == 0;
    }
    return count;
}

void assert_simulation_fails(const char *text, double time, const char *words) {
    fw_error error;
    fw_script *script = try_simulation(text, 24, &error);
    assert_that(!script || !fw_script_particles(script, time, NULL, &error), "it ran: %s", text);
    assert_contains(error.message, words);
    close_simulation(script);
}

fw_script *on_a_floor(const char *emitter, double bounce, double friction, double fps) {
    char text[512];
    snprintf(text, sizeof text,
             "return simulation{ emit_point{ %s }, gravity(),\n"
             "  collide{ plane{}, bounce = %g, friction = %g } }",
             emitter, bounce, friction);
    return open_simulation(text, fps);
}

const char *frame_path(const char *stem, int frame) {
    char name[64];
    snprintf(name, sizeof name, "%s%04d.csv", stem, frame);
    return test_path(name);
}
