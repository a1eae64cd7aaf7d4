/** One step, and what a part that runs passes of its own can call.
 *
 *  A step goes in this order:
 *  1. Emitters add their particles, each with a negative age: the time until it is born.
 *  2. Each part's `before` runs. A force that needs neighbours works them out here, into `own(p)`.
 *  3. Every particle moves, through its events. What they spawn then moves too, and so on.
 *  4. The dead are dropped.
 *  5. Each part's `after` runs. A constraint is solved here, with fw_use_nudge().
 *  6. Each part's `settle` runs, for what has to have the last word.
 *  Parts run type by type, in the order that they were given. A step of no length, which is how a
 *  state starts, has only 1, 5 and 6. Between 2 and 5 a particle's index may change, so whatever is
 *  to last goes in an attribute. The simulation's `substeps` repeats the whole. */
#ifndef FW_PARTICLES_STEP_H
#define FW_PARTICLES_STEP_H

#include "particles/plan.h"

/** In seconds: what rounding may take from a frame's time. */
#define FW_TIME_SLACK 1e-9

typedef struct fw_step {
    fw_gpu *gpu;
    fw_particles *state;
    const fw_step_params *params;
    fw_plan plan;
    double start, seconds;
    fw_arena arena;    /**< For anything that lasts until the step ends. */
    fw_buffer *report; /**< See shaders/particles/report.glsl. */
} fw_step;

/** Something that was uploaded for a field or a part. It lasts while each step asks for it. */
typedef struct fw_kept {
    struct fw_kept *next;
    const void *owner;
    uint64_t tag;
    bool used;
    fw_arena arena;
    void *data; /**< NULL until whoever first asks fills it, from the arena. */
} fw_kept;

/** These keep their owner alive. The tag tells apart the things that are kept for one owner. */
fw_kept *fw_step_keep_for_part(fw_step *step, fw_part *part, uint64_t tag, fw_error *error);
fw_kept *fw_step_keep_for_field(fw_step *step, fw_field *field, uint64_t tag, fw_error *error);

/** The same for something that its tag alone stands for, such as a hash of what it is made from. */
fw_kept *fw_step_keep(fw_step *step, uint64_t tag, fw_error *error);

/** For a kind's `bind`: gives values to uniforms of the part's shader, by their own names. */
bool fw_use_bind(fw_use *use, const fw_binding *bindings, fw_error *error);

/** Two numbers that the part carries from step to step. They are saved with the state. */
static inline double *fw_use_tallies(const fw_use *use) {
    return use->type->stored->is.tallies[use->index];
}

/** Moves each particle of the type by xyz of its texel in `offsets`, four floats each. It stops at
 *  the type's colliders, as they stand at `share` of the step, from 0 to 1, and slides along them.
 *  No event fires, and velocities stay, but for what points into a collider that was touched. */
bool fw_use_nudge(fw_use *use, fw_buffer *offsets, double share, fw_error *error);

/* The stages, for step.c and each other. */

/** Makes room for `count` more of a type, within the limit. `use` is blamed if there is none. */
bool fw_step_make_room(const fw_use *use, fw_type_plan *type, double count, fw_error *error);

bool fw_step_emit(fw_use *emitter, fw_error *error);

/** Moves those of a type that have not moved yet, and adds what they spawn. */
bool fw_step_move(fw_step *step, fw_type_plan *type, fw_error *error);

/** As shaders/particles/report.glsl. */
typedef struct fw_report {
    uint32_t dead, unfinished, records, fault;
} fw_report;

bool fw_step_clear_report(fw_step *step, fw_error *error);
/** Fails if a particle of `type` has a fault, which one of the parts of `blamed` gave it. */
bool fw_step_read_report(fw_step *step, const fw_type_plan *type, const fw_type_plan *blamed,
                         fw_report *report, fw_error *error);

/** What spawn() has written. See shaders/particles/spawn.glsl. */
typedef struct fw_spawn_records {
    fw_buffer *buffer;
    size_t count, capacity;
} fw_spawn_records;

enum {
    FW_RECORD_COLUMNS = 4 /**< Before the parent's. */
};

bool fw_step_spawn(fw_type_plan *parents, const fw_spawn_records *records, fw_error *error);

#endif
