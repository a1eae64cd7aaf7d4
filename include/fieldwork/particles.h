/** Particles. A description is a tree of parts, a state holds particles on the GPU, and
 *  fw_particles_step() moves a state on as a description says. A timeline takes such steps from
 *  frame to frame, and remembers enough of them to go back. docs/particles.md has the rules. */
#ifndef FIELDWORK_PARTICLES_H
#define FIELDWORK_PARTICLES_H

#include "fieldwork/field.h"
#include "fieldwork/gpu.h"

/** The most that a simulation's `limit` may be. */
#define FW_MAX_PARTICLES ((size_t)16000000)
/** The last frame that a timeline goes to. */
#define FW_MAX_SIMULATION_FRAME 1000000

/* Descriptions */

/** A simulation, one of its types, an emitter, a force and so on. It never changes, and holds
 *  nothing on the GPU. */
typedef struct fw_part fw_part;

/** The registry's entries in order, then NULL. Their groups are "simulation", "emitter", "force",
 *  "event", "action" and "handler", and the children that they count are fields. */
FW_API const fw_node_info *fw_part_at(size_t index);

typedef struct fw_part_params {
    const fw_arg *args;
    /** A simulation's types, a type's emitters, forces and events, or an event's actions. */
    fw_part *const *parts;
    size_t part_count;
    fw_field *field;   /**< For a kind that takes one. */
    const char *place; /**< Where messages say that it was made, such as "rain.lua:12". */
} fw_part_params;

/** The part keeps what it needs of `params`. */
FW_API fw_part *fw_part_create(const char *kind, const fw_part_params *params, fw_error *error);
/** Adds an owner. Each owner calls fw_part_destroy(). */
FW_API fw_part *fw_part_retain(fw_part *part);
FW_API void fw_part_destroy(fw_part *part);

/** The value of a parameter. Its type is FW_TYPE_NONE if it has none. */
FW_API fw_value fw_part_param(const fw_part *part, const char *name);

/* States */

typedef struct fw_particles fw_particles;

/** A state with no particles, at time 0. A step of no length gives it those born at that time. */
FW_API fw_particles *fw_particles_create(fw_gpu *gpu, fw_error *error);
FW_API fw_particles *fw_particles_copy(const fw_particles *state, fw_error *error);
FW_API void fw_particles_destroy(fw_particles *state);

FW_API double fw_particles_time(const fw_particles *state);
FW_API size_t fw_particles_count(const fw_particles *state);
/** What its buffers take on the GPU. */
FW_API size_t fw_particles_bytes(const fw_particles *state);

typedef struct fw_step_params {
    /** The simulation as the step starts, and as it ends. Its numbers and fields go evenly from
     *  one to the other. Default for `to`: nothing changes. */
    fw_part *from, *to;
    double until; /**< Seconds. */
    uint32_t seed;
    fw_stats *stats;
} fw_step_params;

/** After a failure the state is fit only to be destroyed. */
FW_API bool fw_particles_step(fw_particles *state, const fw_step_params *params, fw_error *error);

/** A row for each particle, type by type: id, x, y, z, radius, vx, vy, vz, age, mass, red, green,
 *  blue and type, then the types' own attributes. The caller destroys it. */
FW_API fw_table *fw_particles_table(const fw_particles *state, fw_error *error);

/** The particles as the node `blobs`, with its `args` other than `points`. The spheres stay on the
 *  GPU, so the state's context must outlive the field. With no particles nothing is inside. */
FW_API fw_field *fw_particles_blobs(const fw_particles *state, const fw_arg *args,
                                    const fw_notes *notes, fw_error *error);

/* Timelines */

typedef struct fw_timeline fw_timeline;

typedef struct fw_timeline_params {
    /** Returns the simulation at a time in seconds, which the timeline destroys. */
    fw_part *(*describe)(void *user, double time, fw_error *error);
    void *user;
    double fps; /**< Unless the simulation gives its own. Default 24. */
    uint32_t seed;
    /** Stands for all that `describe` depends on. A saved frame with another is not used. */
    uint64_t key;
    const char *cache; /**< A folder that keeps every frame from run to run. Default: none. */
    /** Host memory for earlier frames, from the first time that it goes back. Default 256 MiB. */
    size_t memory_bytes;
    fw_progress progress; /**< Can stop a seek between frames. It always hears zero. */
    fw_notes notes;
    fw_stats *stats;
} fw_timeline_params;

FW_API fw_timeline *fw_timeline_create(fw_gpu *gpu, const fw_timeline_params *params,
                                       fw_error *error);
FW_API void fw_timeline_destroy(fw_timeline *timeline);

/** The state at a time in seconds, which lasts until the next call on the timeline. It is the same
 *  whatever times were asked for before. A failure names the frame. */
FW_API const fw_particles *fw_timeline_seek(fw_timeline *timeline, double time, fw_error *error);

/** Writes the last whole frame that it came to, with a `mark` of the caller's. */
FW_API bool fw_timeline_save(const fw_timeline *timeline, const char *path, uint64_t mark,
                             fw_error *error);

/** Goes to the frame in such a file, and gives its time. Fails if the file is damaged, or is of
 *  another version, simulation or mark. */
FW_API bool fw_timeline_restore(fw_timeline *timeline, const char *path, uint64_t mark,
                                double *time, fw_error *error);

#endif
