/** A state's insides. Each type has one buffer of columns, `capacity` texels of four words apart.
 *  The first four columns are those of shaders/particles/particle.glsl, and each further attribute
 *  has one of its own. */
#ifndef FW_PARTICLES_STATE_H
#define FW_PARTICLES_STATE_H

#include "base/text.h"
#include "fieldwork/particles.h"
#include "gpu/pass.h"

enum {
    FW_COLUMN_PLACE,  /**< position, radius */
    FW_COLUMN_MOTION, /**< velocity, age */
    FW_COLUMN_LIFE,   /**< id, flags, lifetime, clock */
    FW_COLUMN_LOOK,   /**< colour, mass */
    FW_CORE_COLUMNS,
    FW_PARTICLE_TEXEL = 16,

    FW_MAX_TYPES = 32,
    FW_MAX_ATTRIBUTES = 24, /**< Of one type. */
    FW_MAX_TYPE_PARTS = 64, /**< Of one type, actions counted. */
    FW_NAME_SIZE = 48,
};

/** That of `blobs`. While every particle has it, their material chooses the colour. */
#define FW_USUAL_COLOUR                                                                            \
    { 0.25, 0.7, 0.95 }

/** One whose name starts with "own" is a part's own, and is in no table. */
typedef struct fw_stored_attribute {
    char name[FW_NAME_SIZE];
    uint32_t size;
} fw_stored_attribute;

/** All of a type but its buffer. It is saved as it stands, so it has no padding. */
typedef struct fw_type_record {
    char name[FW_NAME_SIZE];
    uint32_t count, attribute_count;
    fw_stored_attribute attributes[FW_MAX_ATTRIBUTES];
    /** Two numbers for each part to carry from step to step, such as how many it has emitted. */
    double tallies[FW_MAX_TYPE_PARTS][2];
} fw_type_record;

typedef struct fw_particle_type {
    fw_type_record is;
    size_t capacity;
    fw_arena arena; /**< Holds only the buffer. */
    fw_buffer *buffer;
} fw_particle_type;

struct fw_particles {
    fw_gpu *gpu;
    double time;
    uint64_t next_id;
    /** Where the last emitter was, and its radius. With no particles, that is the place to show. */
    double source[4];
    size_t type_count;
    fw_particle_type types[FW_MAX_TYPES];
    /** What steps have uploaded. It is no part of the state's value. See step.h. */
    struct fw_kept *kept;
};

static inline size_t fw_type_columns(const fw_particle_type *type) {
    return FW_CORE_COLUMNS + type->is.attribute_count;
}

/** Where a column starts in the buffer, in bytes. */
static inline size_t fw_type_column_offset(const fw_particle_type *type, size_t column) {
    return column * type->capacity * FW_PARTICLE_TEXEL;
}

/** The type called `name`, which is added if the state lacks it. */
fw_particle_type *fw_particles_type(fw_particles *state, const char *name, fw_error *error);

/** The column of an attribute, or zero. */
size_t fw_type_find_column(const fw_particle_type *type, const char *name);

/** Gives the type an attribute unless it has it. Every particle starts with `initial`. */
bool fw_type_add_attribute(fw_gpu *gpu, fw_particle_type *type, const char *name, int size,
                           const float initial[4], fw_error *error);

/** Makes room for `count` particles. The buffer and the capacity may change. */
bool fw_type_reserve(fw_gpu *gpu, fw_particle_type *type, size_t count, fw_error *error);

/** Makes `to` the same as `from`, in a buffer of its own. */
bool fw_type_copy(fw_gpu *gpu, fw_particle_type *to, const fw_particle_type *from, fw_error *error);

/** Drops the `dead` particles that are marked so, keeps the order of the rest, and shrinks. */
bool fw_type_compact(fw_gpu *gpu, fw_particle_type *type, size_t dead, fw_error *error);

/** One column of the living, as four words each. The caller frees it. */
void *fw_type_read_column(const fw_particle_type *type, size_t column, fw_error *error);

/** Appends the state's bytes, and the way back. Those that are read must pass their checksum. */
bool fw_particles_pack(const fw_particles *state, uint64_t key, fw_text *bytes, fw_error *error);
fw_particles *fw_particles_unpack(fw_gpu *gpu, const char *bytes, size_t size, uint64_t key,
                                  fw_error *error);

/** Releases what steps have kept: all of it, or what the last step did not use. */
void fw_particles_forget(fw_particles *state, bool all);

#endif
