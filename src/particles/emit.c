/** When an emitter's particles are born. Its shader says where. */
#include "particles/kernel.h"

#include <math.h>

/** Of a particle: what rounding may take from a whole count. */
#define COUNT_SLACK 1e-6

enum {
    /** Its tallies: how many its rate has earned, and how many bursts it has had. */
    EARNED,
    BURSTS,
};

/** Births in groups, at even intervals. Times are from the start of the step. */
typedef struct births {
    double count, group;
    double first_time, interval;
    double first_serial; /**< How many the emitter gave before. */
} births;

static bool give(fw_use *use, const births *born, fw_error *error) {
    if (born->count < 1) {
        return true;
    }
    fw_step *step = use->step;
    fw_particle_type *stored = use->type->stored;
    if (!fw_step_make_room(use, use->type, born->count, error)) {
        return false;
    }
    const fw_binding bindings[] = {
        {"birth_count", .value = {born->count}},
        {"birth_group", .value = {born->group}},
        {"birth_times", .value = {born->first_time, born->interval}},
        {"first_serial", .value = {fmod(born->first_serial, UINT32_MAX)}},
        {"first_id", .value = {(double)step->state->next_id}},
        {0},
    };
    const fw_gpu_pass pass = {"particles/emit.comp", .bindings = bindings,
                              .invocations = {(size_t)born->count}};
    fw_kernel kernel = fw_kernel_start(step, use->type);
    fw_report report;
    bool given = fw_kernel_add(&kernel, use, use->part->kind->shader, error);
    fw_text_printf(&kernel.glsl, "#define part_emit %spart_emit\n#define PART %sPART\n",
                   use->prefix, use->prefix);
    given = given && fw_step_clear_report(step, error) && fw_kernel_run(&kernel, &pass, error) &&
            fw_step_read_report(step, use->type, use->type, &report, error);
    fw_kernel_clear(&kernel);
    stored->is.count += (uint32_t)born->count;
    step->state->next_id += (uint64_t)born->count;
    return given;
}

static double number(const fw_part *part, const char *name, double otherwise) {
    fw_value value = fw_part_param(part, name);
    return value.type ? value.number : otherwise;
}

/** The nth particle is born when the rate has earned n, so counts do not depend on the steps. */
static births by_rate(fw_use *use, double start, double stop) {
    const fw_step *step = use->step;
    double rate = number(use->part, "rate", 0);
    rate = (rate + number(use->next, "rate", rate)) / 2;
    double from = fmax(start, step->start);
    double *earned = &fw_use_tallies(use)[EARNED];
    double before = *earned;
    *earned += rate * fmax(fmin(stop, step->start + step->seconds) - from, 0);
    double given = floor(before + COUNT_SLACK);
    double count = floor(*earned + COUNT_SLACK) - given;
    return count < 1 ? (births){0}
                     : (births){count, 1, from - step->start + (given + 1 - before) / rate,
                                1 / rate, given};
}

static births by_burst(fw_use *use, double start, double stop) {
    const fw_step *step = use->step;
    const fw_table *points = fw_part_param(use->part, "points").table;
    bool flows = fw_part_param(use->part, "rate").type != FW_TYPE_NONE;
    double size = number(use->part, "count", flows || !points ? 0 : (double)fw_table_rows(points));
    double every = number(use->part, "every", 0);
    double since = fmin(step->start + step->seconds + FW_TIME_SLACK, stop - FW_TIME_SLACK) - start;
    double due = since < 0 ? 0 : 1 + (every > 0 ? floor(since / every) : 0);
    double *had = &fw_use_tallies(use)[BURSTS];
    births born = {(due - *had) * size, size, start + *had * every - step->start, every,
                   *had * size};
    *had = fmax(*had, due);
    return born;
}

static void note_source(const fw_use *use) {
    const fw_part *part = use->part;
    double *source = use->step->state->source;
    fw_box box = part->field ? fw_field_subject(part->field) : (fw_box){0};
    fw_value position = fw_part_param(part, "position");
    for (int axis = 0; axis < 3; axis++) {
        source[axis] = position.vector[axis] + (box.min[axis] + box.max[axis]) / 2;
    }
    double usual = number(use->type->part, "radius", number(use->step->params->from, "radius", 0));
    source[3] = number(part, "radius", usual);
}

bool fw_step_emit(fw_use *emitter, fw_error *error) {
    note_source(emitter);
    double start = number(emitter->part, "start", 0);
    double stop = number(emitter->part, "stop", INFINITY);
    births burst = by_burst(emitter, start, stop);
    births flow = by_rate(emitter, start, stop);
    return give(emitter, &burst, error) && give(emitter, &flow, error);
}
