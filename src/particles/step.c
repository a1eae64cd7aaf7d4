#include "particles/step.h"

#include "base/error.h"

#include <math.h>

enum {
    /** Of particles that spawn within one step. The next waits where it was born. */
    MAX_GENERATIONS = 10,
    FAULT_BITS = 8,
    /** As in shaders/particles/report.glsl. Lower ones are the index of a part. */
    FAULT_OVERFLOW = 100,
    FAULT_LOOP = 128,
};

bool fw_step_clear_report(fw_step *step, fw_error *error) {
    const fw_report clear = {.fault = UINT32_MAX};
    return fw_buffer_write(step->report, 0, sizeof clear, &clear, error);
}

bool fw_step_read_report(fw_step *step, const fw_type_plan *type, const fw_type_plan *blamed,
                         fw_report *report, fw_error *error) {
    if (!fw_buffer_read(step->report, 0, sizeof *report, report, error)) {
        return false;
    }
    if (report->fault == UINT32_MAX) {
        return true;
    }
    const fw_particle_type *stored = type->stored;
    size_t texel = FW_COLUMN_LIFE * stored->capacity + (report->fault >> FAULT_BITS);
    uint32_t cause = report->fault % FAULT_LOOP;
    uint32_t id = 0;
    if (!fw_buffer_read(stored->buffer, texel * FW_PARTICLE_TEXEL, sizeof id, &id, error)) {
        return false;
    }
    const fw_part *part = (int)cause < blamed->use_count ? blamed->uses[cause].part : type->part;
    if (report->fault & FAULT_LOOP) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: a loop in GLSL does not end for particle %u; keep a step's loops under "
                       "10,000 turns",
                       part->label, id);
    }
    return fw_fail(error, FW_ERROR_INPUT,
                   cause == FAULT_OVERFLOW
                       ? "%s: particle %u has flown off to infinity or NaN; weaken the forces, or "
                         "raise `substeps`"
                       : "%s: it gives NaN or infinity for particle %u; look for a division by "
                         "zero, or the root of a negative number",
                   part->label, id);
}

bool fw_step_make_room(const fw_use *use, fw_type_plan *type, double count, fw_error *error) {
    const fw_step *step = use->step;
    double limit = fw_part_param(step->params->from, "limit").number;
    double living = (double)fw_particles_count(step->state) + count;
    for (size_t i = 0; i < step->plan.type_count; i++) {
        living -= (double)step->plan.types[i].dead;
    }
    // The dead have places until the step ends, and a fault has room for only so long an index.
    if (living > limit || type->stored->is.count + count >= 1 << (32 - FAULT_BITS)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: %.0f more would make %.0f particles, past the limit of %.0f; emit "
                       "fewer, shorten their lifetime, or raise the simulation's `limit` (up to "
                       "%zu)",
                       use->part->label, count, living, limit, FW_MAX_PARTICLES);
    }
    if ((double)step->state->next_id + count > UINT32_MAX) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: all %u ids are used up; emit fewer",
                       use->part->label, UINT32_MAX);
    }
    return fw_type_reserve(step->gpu, type->stored, type->stored->is.count + (size_t)count, error);
}

/** Gives the state each type and attribute of the plan. */
static bool fit_state(fw_step *step, fw_error *error) {
    for (size_t i = 0; i < step->plan.type_count; i++) {
        fw_type_plan *type = &step->plan.types[i];
        type->stored = fw_particles_type(step->state, type->name, error);
        if (!type->stored || !fw_type_reserve(step->gpu, type->stored, 0, error)) {
            return false;
        }
        for (const fw_particle_attribute *each = type->attributes;
             each < type->attributes + type->attribute_count; each++) {
            if (!fw_type_add_attribute(step->gpu, type->stored, each->name, each->size,
                                       each->initial, error)) {
                return false;
            }
        }
        for (int use = 0; use < type->use_count; use++) {
            type->uses[use].step = step;
        }
    }
    return true;
}

static bool emit(fw_use *use, fw_error *error) {
    return use->part->kind->role != FW_PART_EMITTER || fw_step_emit(use, error);
}

static bool run_before(fw_use *use, fw_error *error) {
    const fw_part_kind *kind = use->part->kind;
    return !kind->before || use->type->stored->is.count == 0 || kind->before(use, error);
}

static bool run_after(fw_use *use, fw_error *error) {
    const fw_part_kind *kind = use->part->kind;
    return !kind->after || use->type->stored->is.count == 0 || kind->after(use, error);
}

static bool run_settle(fw_use *use, fw_error *error) {
    const fw_part_kind *kind = use->part->kind;
    return !kind->settle || use->type->stored->is.count == 0 || kind->settle(use, error);
}

static bool for_each_use(fw_step *step, bool (*run)(fw_use *, fw_error *), fw_error *error) {
    for (size_t i = 0; i < step->plan.type_count; i++) {
        fw_type_plan *type = &step->plan.types[i];
        for (int use = 0; use < type->use_count; use++) {
            if (!run(&type->uses[use], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool move_all(fw_step *step, fw_error *error) {
    fw_type_plan *end = step->plan.types + step->plan.type_count;
    for (int generation = 0; generation <= MAX_GENERATIONS; generation++) {
        for (fw_type_plan *type = step->plan.types; type < end; type++) {
            if (type->moved < type->stored->is.count && !fw_step_move(step, type, error)) {
                return false;
            }
        }
    }
    for (fw_type_plan *type = step->plan.types; type < end; type++) {
        if (type->dead > 0 && !fw_type_compact(step->gpu, type->stored, type->dead, error)) {
            return false;
        }
        type->dead = 0;
    }
    return true;
}

bool fw_particles_step(fw_particles *state, const fw_step_params *params, fw_error *error) {
    params = params ? params : &(const fw_step_params){0};
    fw_step step = {.gpu = state->gpu,
                    .state = state,
                    .params = params,
                    .start = state->time,
                    .seconds = params->until - state->time};
    if (!params->from || !(step.seconds >= 0 && params->until <= FW_PART_VAST)) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "a step needs a simulation, and an end that is not before %g s", step.start);
    }
    fw_seconds began = fw_seconds_now();
    step.report = fw_buffer_create(step.gpu, &step.arena, sizeof(fw_report), NULL, error);
    bool done = step.report &&
                fw_plan_make(&step.plan, &step.arena, params->from, params->to, error) &&
                fit_state(&step, error) && for_each_use(&step, emit, error);
    fw_gpu_end_stage(step.gpu, params->stats, "emit", &began);
    if (done && step.seconds > 0) {
        fw_stats_add_count(params->stats, "simulation_steps", 1);
        fw_stats_add_count(params->stats, "particle_steps", (double)fw_particles_count(state));
        done = for_each_use(&step, run_before, error) && move_all(&step, error);
    }
    done = done && for_each_use(&step, run_after, error) && for_each_use(&step, run_settle, error);
    fw_gpu_end_stage(step.gpu, params->stats, "step", &began);
    fw_arena_clear(&step.arena);
    fw_particles_forget(state, false);
    state->time = params->until;
    return done;
}
