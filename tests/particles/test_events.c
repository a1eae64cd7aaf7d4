/** Births, deaths, events and users' parts. */
#include "particles/simulations.h"

#include <stdio.h>

static void counts_are_exact_and_births_even_along_a_moving_emitter(void **state) {
    (void)state;
    const double rates[] = {24, 29.97, 240};
    for (size_t i = 0; i < 3; i++) {
        fw_script *script =
            open_simulation("return simulation{ emit_point{ rate = 1001, stop = 1,\n"
                            "  position = function(t) return {10 * t, 0, 0} end } }",
                            rates[i]);
        assert_int_equal(fw_table_rows(state_at(script, 0)), 0);
        assert_int_equal(fw_table_rows(state_at(script, 0.5)), 500);
        const fw_table *end = state_at(script, 1.25);
        assert_int_equal(fw_table_rows(end), 1001);
        for (size_t row = 0; row < 1001; row++) {
            double born = (double)(row + 1) / 1001;
            assert_near(column_of(end, "id")[row], row, 0);
            assert_near(column_of(end, "x")[row], 10 * born, 1e-5);
            assert_near(column_of(end, "age")[row], 1.25 - born, 2e-5);
        }
        close_simulation(script);
    }
}

static void the_dead_go_ids_stay_and_memory_follows_the_living(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "return simulation{ lifetime = 1, emit_point{ count = 50, every = 0.25, stop = 2 },\n"
        "  emit_point{ count = 30000, start = 0.5, lifetime_variation = 0.5 } }",
        24);
    assert_int_equal(fw_table_rows(state_at(script, 0)), 50);
    assert_int_equal(fw_table_rows(state_at(script, 0.75)), 30200);
    fw_error error;
    for (int frame = 24; frame <= 60; frame += 3) {
        const fw_table *now = state_at(script, frame / 24.0);
        const double *id = column_of(now, "id");
        const double *age = column_of(now, "age");
        for (size_t row = 0; row < fw_table_rows(now); row++) {
            double burst = floor((id[row] < 150 ? id[row] : id[row] - 30000) / 50);
            assert_true(row == 0 || id[row] > id[row - 1]);
            assert_near(age[row],
                        frame / 24.0 - (id[row] < 150 || id[row] >= 30150 ? burst / 4 : 0.5), 1e-5);
        }
        const fw_particles *held = fw_script_particles(script, frame / 24.0, NULL, &error);
        assert_true(fw_particles_bytes(held) <= 64 * fw_table_rows(now) * 3 / 2);
    }
    assert_int_equal(fw_table_rows(state_at(script, 2.5)), 50);
    assert_int_equal(fw_table_rows(state_at(script, 2.75)), 0);
    close_simulation(script);
}

static void events_of_one_step_fire_in_order_at_their_moments(void **state) {
    (void)state;
    static const char format[] =
        "local function note(name) return assign{ [name] = 'time', order = 'p.order + 1.0' } end\n"
        "return simulation{ max_events = %d,\n"
        "  attributes = { entered = 0, aged = 0, left = 0, passed = 0, hit = 0, order = 0 },\n"
        "  emit_point{ count = 1, velocity = {10, 0, 0} },\n"
        "  on_hit{ sphere{ center = {9.05, 0, 0} }, note 'hit', bounce(1) },\n"
        "  on_condition{ 'p.position.x > 6.5', note 'passed' },\n"
        "  on_leave{ sphere(5), note 'left' }, on_age{ 0.3, note 'aged' },\n"
        "  on_enter{ sphere{ center = {2, 0, 0}, radius = 0.5 }, note 'entered' } }";
    char text[1024];
    snprintf(text, sizeof text, format, 10);
    fw_script *script = open_simulation(text, 1);
    const fw_table *end = state_at(script, 1);
    const char *names[] = {"entered", "aged", "left", "passed", "hit", "order", "x"};
    const double expected[] = {0.15, 0.3, 0.5, 0.65, 0.8, 5, 6};
    for (size_t i = 0; i < 7; i++) {
        assert_near(column_of(end, names[i])[0], expected[i], 1e-3);
    }
    close_simulation(script);

    snprintf(text, sizeof text, format, 2);
    script = open_simulation(text, 1);
    end = state_at(script, 1);
    assert_near(column_of(end, "order")[0], 2, 0);
    assert_near(column_of(end, "x")[0], 3, 1e-4);
    assert_near(column_of(end, "age")[0], 1, 1e-6);
    close_simulation(script);
}

static void children_trails_and_new_types_start_at_their_moments(void **state) {
    (void)state;
    for (int fps = 3; fps <= 30; fps *= 10) {
        fw_script *script = open_simulation(
            "return simulation{\n"
            "  particles{ name = 'rocket', lifetime = 0.61, attributes = { heat = 7 },\n"
            "    emit_point{ count = 1500, velocity = {5, 0, 0} }, trail{ 'smoke', spacing = 0.5 "
            "},\n"
            "    on_death{ spawn{ 'spark', count = 3, speed = 2, set = { heat = 'parent.heat' } "
            "},\n"
            "      become 'shell' } },\n"
            "  particles{ name = 'smoke' }, particles{ name = 'shell', radius = 1 },\n"
            "  particles{ name = 'spark', attributes = { heat = 0 } } }",
            fps);
        const fw_table *end = state_at(script, 1);
        assert_int_equal(count_of_type(end, "rocket"), 0);
        assert_int_equal(count_of_type(end, "smoke"), 9000);
        assert_int_equal(count_of_type(end, "shell"), 1500);
        assert_int_equal(count_of_type(end, "spark"), 4500);
        const double *x = column_of(end, "x");
        const double *y = column_of(end, "y");
        const double *z = column_of(end, "z");
        const double *age = column_of(end, "age");
        for (size_t row = 0; row < 9000; row++) {
            assert_near(x[row], round(2 * x[row]) / 2, 1e-5);
            assert_near(age[row], 1 - x[row] / 5, 1e-5);
        }
        for (size_t row = 9000; row < 10500; row++) {
            assert_near(column_of(end, "id")[row], row - 9000, 0);
            assert_near(x[row], 5, 1e-4);
        }
        for (size_t row = 10500; row < 15000; row++) {
            assert_near(hypot(hypot(x[row] - 3.05, y[row]), z[row]), 2 * 0.39, 1e-4);
        }
        assert_near(column_of(end, "heat")[14999], 7, 0);
        close_simulation(script);
    }
}

static void the_stuck_ride_on_a_turning_field(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "local disc = box{ size = {8, 1, 8} }\n"
        "return simulation{ emit_point{ count = 1, position = {2, 0.55, 0} }, gravity(),\n"
        "  on_hit{ function(t) return disc:rotate{ axis = 'y', angle = 90 * t } end, stick() },\n"
        "  update{ radius = 'p.radius + 0.1 * seconds' }, on_age{ 1.5, kill() } }",
        24);
    const fw_table *end = state_at(script, 1);
    assert_near(column_of(end, "x")[0], 0, 0.01);
    assert_near(column_of(end, "y")[0], 0.55, 1e-3);
    assert_near(column_of(end, "z")[0], -2, 1e-3);
    assert_near(column_of(end, "radius")[0], 0.15, 1e-5);
    assert_int_equal(fw_table_rows(state_at(script, 1.5)), 0);
    close_simulation(script);
}

static void fields_and_tables_emit_where_they_are(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "local ball = sphere(2):translate{ 5, 0, 0 }\n"
        "local rows = points{ position = {{1, 2, 3}, {4, 5, 6}}, radius = {0.5, 0.25},\n"
        "  velocity = {{0, 1, 0}, {0, 2, 0}}, heat = {8, 9} }\n"
        "return simulation{ attributes = { heat = 0 }, emit_table(rows),\n"
        "  emit_surface{ ball, count = 1000, speed = 1 }, emit_volume{ ball, count = 1000 } }",
        24);
    const fw_table *end = state_at(script, 1);
    const double *x = column_of(end, "x");
    const double *y = column_of(end, "y");
    const double *z = column_of(end, "z");
    assert_int_equal(fw_table_rows(end), 2002);
    assert_near(y[1], 7, 1e-4);
    assert_near(column_of(end, "radius")[1], 0.25, 0);
    assert_near(column_of(end, "heat")[1], 9, 0);
    size_t inner = 0;
    for (size_t row = 2; row < 2002; row++) {
        double reach = hypot(hypot(x[row] - 5, y[row]), z[row]);
        assert_true(row < 1002 ? fabs(reach - 3) < 5e-3 : reach < 2.001);
        inner += reach < 2 * cbrt(0.5);
    }
    assert_near(inner, 500, 60);
    close_simulation(script);
}

static void every_kind_of_part_can_be_a_users(void **state) {
    (void)state;
    fw_script *script = open_simulation(
        "return simulation{ attributes = { way = 0, rung = 0 },\n"
        "  glsl_emitter{ count = 1, code = 'void emit(inout Particle p) { p.position.x = 1.0; "
        "p.velocity.y = 2.0; }' },\n"
        "  glsl_force{ params = { k = 4 }, code = 'vec3 force(Particle p) { return -k * "
        "p.position; }' },\n"
        "  glsl_integrator [[vec3 integrate(Particle p, float seconds) {\n"
        "    p.position += 0.5 * seconds * p.velocity; return acceleration(p); }]],\n"
        "  glsl_handler [[void handle(inout Particle p, Path path) {\n"
        "    p.way += distance(p.position, path_position(p, path, path.duration)); }]],\n"
        "  glsl_event{ 'float moment(Particle p, Path path) { return p.rung > 0.0 ? NEVER : 0.7 - "
        "time; }',\n"
        "    glsl_action 'void action(inout Particle p) { p.rung = p.position.x; }' } }",
        100);
    const fw_table *end = state_at(script, 1);
    assert_near(column_of(end, "x")[0], cos(2), 1e-3);
    assert_near(column_of(end, "y")[0], sin(2), 1e-3);
    assert_near(column_of(end, "way")[0], 2, 1e-3);
    assert_near(column_of(end, "rung")[0], cos(1.4), 1e-3);
    close_simulation(script);
}

static void faults_name_their_line_and_cause(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"emit_point{}", "sim.lua:2: emit_point: it emits nothing"},
        {"emit_point{ rat = 3 }", "sim.lua:2: emit_point: no parameter is called \"rat\"; did"},
        {"kill()", "kill is an action; put it in an event"},
        {"emit_surface{ plane{}, rate = 1 }", "sim.lua:2: emit_surface: its field has no end"},
        {"collide{}", "sim.lua:2: collide: it has no field"},
        {"on_age{ 1, spawn 'partcle' }", "sim.lua:2: spawn: no type is called \"partcle\"; did"},
        {"on_age{ 1, assign{ raduis = 1 } }", "no attribute is called \"raduis\"; did you mean"},
        {"attributes = { age = 1 }", "every particle has age already"},
        {"attributes = { ['a; b'] = 1 }", "\"a; b\" cannot be a name"},
        {"emit_point{ count = 1e12, start = 0.5 }", "past the limit of 10000000"},
        {"emit_point{ rate = 1e12 }", "(in frame 1 of the simulation)"},
        {"gravity(function(t) return t < 0.5 and 1 or 0 / 0 end)",
         "sim.lua:2: gravity: acceleration is"},
        {"glsl_force [[\nvec3 force(Particle p) {\n return wrong; }]]",
         "sim.lua:4: the GLSL does not compile"},
        {"glsl_force 'vec3 pull(Particle p) { return vec3(0.0); }'", "no function called force"},
        {"glsl_force 'vec3 force(Particle p) { while (p.age >= 0.0) {} return vec3(0.0); }'",
         "sim.lua:2: glsl_force: a loop in GLSL does not end"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[512];
        snprintf(text, sizeof text, "return simulation{ emit_point{ count = 1 },\n%s }",
                 cases[i][0]);
        assert_simulation_fails(text, 1, cases[i][1]);
    }
    assert_simulation_fails("local s\ns = simulation{ gravity(function(t)\n"
                            "  return s and #s:at(t) or 0 end) }\nreturn s",
                            1, "asks for its own state");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_exact_and_births_even_along_a_moving_emitter),
        cmocka_unit_test(the_dead_go_ids_stay_and_memory_follows_the_living),
        cmocka_unit_test(events_of_one_step_fire_in_order_at_their_moments),
        cmocka_unit_test(children_trails_and_new_types_start_at_their_moments),
        cmocka_unit_test(the_stuck_ride_on_a_turning_field),
        cmocka_unit_test(fields_and_tables_emit_where_they_are),
        cmocka_unit_test(every_kind_of_part_can_be_a_users),
        cmocka_unit_test(faults_name_their_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
