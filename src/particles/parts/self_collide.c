/** The parts `self_collide` and `liquid`. Once the particles have moved, each is taken again along
 *  the line from where it was, among the others, and is then nudged to where that ends. */
#include "base/error.h"
#include "particles/contacts.h"
#include "particles/kernel.h"
#include "particles/parts/kinds.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** In radii. A collider that is further is left to the nudge. */
#define NEAR_WALL 4

enum {
    STUCK = 4,      /**< As in shaders/particles/particle.glsl. */
    WALLS_EACH = 3, /**< As in shaders/particles/walls.comp. */
    MAX_ROUNDS = 4, /**< Of solving again, when colliders have held some particles back. */
};

typedef float texel[4];

/** A type that takes part, and the columns of its particles as the GPU has them. */
typedef struct member {
    fw_use *use;
    size_t first, count;
    texel *places, *motions;
} member;

typedef struct crowd {
    fw_step *step;
    member members[FW_MAX_TYPES];
    size_t member_count;
    fw_contacts contacts;
    fw_wall *walls;
    size_t wall_capacity;
    texel *scratch; /**< One for each particle. */
} crowd;

static size_t own_column(const fw_use *use) {
    char name[FW_NAME_SIZE];
    snprintf(name, sizeof name, "own%d", use->index);
    return fw_type_find_column(use->type->stored, name);
}

static bool note_places(fw_use *use, fw_error *error) {
    const fw_particle_type *stored = use->type->stored;
    return fw_buffer_copy(stored->buffer, fw_type_column_offset(stored, own_column(use)),
                          stored->buffer, 0, stored->is.count * sizeof(texel), error);
}

static bool read_column(const member *type, size_t column, texel *texels, fw_error *error) {
    const fw_particle_type *stored = type->use->type->stored;
    return fw_buffer_read(stored->buffer, fw_type_column_offset(stored, column),
                          type->count * sizeof(texel), texels, error);
}

/** A part that stands in the simulation has a use in every type, and they all meet. */
static void find_members(crowd *all, const fw_part *part) {
    const fw_plan *plan = &all->step->plan;
    for (fw_type_plan *type = plan->types; type < plan->types + plan->type_count; type++) {
        int index = 0;
        while (index < type->use_count && type->uses[index].part != part) {
            index++;
        }
        size_t count = type->stored->is.count;
        if (index < type->use_count && count > 0) {
            all->members[all->member_count++] =
                (member){.use = &type->uses[index], .first = all->contacts.count, .count = count};
            all->contacts.count += count;
        }
    }
}

/** One that was born in the step has no place at its start, and is traced back from its end. */
static fw_body make_body(const texel start, const texel place, const texel motion, float seconds) {
    fw_body body = {.radius = place[3], .birth = FW_MAX(0.999F * seconds - motion[3], 0)};
    bool known = seconds > 0 && body.birth == 0 && start[3] > 0;
    for (int axis = 0; axis < 3; axis++) {
        body.position[axis] = known ? start[axis] : place[axis] - seconds * motion[axis];
        body.velocity[axis] = known ? (place[axis] - start[axis]) / seconds : motion[axis];
        body.kick[axis] = motion[axis] - body.velocity[axis];
    }
    return body;
}

static bool read_bodies(crowd *all, member *type, fw_error *error) {
    fw_body *bodies = all->contacts.bodies + type->first;
    texel *more = all->scratch;
    type->places = fw_arena_alloc(&all->contacts.arena, type->count, sizeof(texel), error);
    type->motions = fw_arena_alloc(&all->contacts.arena, type->count, sizeof(texel), error);
    bool read = type->places && type->motions &&
                read_column(type, FW_COLUMN_PLACE, type->places, error) &&
                read_column(type, FW_COLUMN_MOTION, type->motions, error) &&
                read_column(type, own_column(type->use), more, error);
    for (size_t i = 0; read && i < type->count; i++) {
        bodies[i] =
            make_body(more[i], type->places[i], type->motions[i], (float)all->step->seconds);
        bodies[i].index = (uint32_t)(type->first + i);
    }
    read = read && read_column(type, FW_COLUMN_LOOK, more, error);
    for (size_t i = 0; read && i < type->count; i++) {
        bodies[i].lightness = 1 / FW_MAX(more[i][3], 1e-18F);
    }
    read = read && read_column(type, FW_COLUMN_LIFE, more, error);
    for (size_t i = 0; read && i < type->count; i++) {
        uint32_t flags;
        memcpy(&flags, &more[i][1], sizeof flags);
        bodies[i].lightness = flags & STUCK ? 0 : bodies[i].lightness;
    }
    return read;
}

static bool probe_walls(const member *probed, fw_buffer *seen, fw_error *error) {
    fw_type_plan *type = probed->use->type;
    fw_kernel kernel = fw_kernel_start(probed->use->step, type);
    fw_text_printf(&kernel.glsl, "#include \"particles/event.glsl\"\n");
    bool ran = true;
    for (fw_use *wall = type->uses; ran && wall < type->uses + type->use_count; wall++) {
        ran = !wall->part->kind->solid ||
              fw_kernel_add(&kernel, wall, wall->part->kind->shader, error);
    }
    fw_text_printf(&kernel.glsl, "#define EACH_WALL(DO)");
    for (const fw_use *wall = type->uses; wall < type->uses + type->use_count; wall++) {
        if (wall->part->kind->solid) {
            fw_text_printf(&kernel.glsl, " DO(%sFieldSurface, %sfield_surface)", wall->prefix,
                           wall->prefix);
        }
    }
    fw_text_printf(&kernel.glsl, "\n");
    const fw_binding bindings[] = {{"walls", .buffer = seen, .texel = FW_TEXEL_RGBA32UI}, {0}};
    const fw_gpu_pass pass = {"particles/walls.comp", .bindings = bindings,
                              .invocations = {probed->count}};
    ran = ran && fw_kernel_run(&kernel, &pass, error);
    fw_kernel_clear(&kernel);
    return ran;
}

static bool add_wall(crowd *all, const member *type, size_t particle, fw_error *error) {
    struct {
        int16_t normal[4];
        float gap, speed;
    } seen;
    memcpy(&seen, all->scratch[particle], sizeof seen);
    const float *place = type->places[particle];
    if (!(fabsf(seen.gap) < NEAR_WALL * place[3] && isfinite(seen.speed))) {
        return true;
    }
    fw_wall *walls = fw_grow(all->walls, &all->wall_capacity, all->contacts.wall_count + 1,
                             sizeof *walls, error);
    if (!walls) {
        return false;
    }
    all->contacts.walls = all->walls = walls;
    fw_wall *wall = &walls[all->contacts.wall_count++];
    *wall = (fw_wall){(uint32_t)(type->first + particle), .gap = seen.gap, .speed = seen.speed};
    for (int axis = 0; axis < 3; axis++) {
        wall->near[axis] = place[axis];
        wall->normal[axis] = (float)seen.normal[axis] / INT16_MAX;
    }
    return true;
}

static bool read_walls(crowd *all, const member *type, fw_error *error) {
    if (!fw_type_has_colliders(type->use->type)) {
        return true;
    }
    fw_arena arena = {0};
    size_t bytes = type->count * sizeof(texel);
    fw_buffer *seen = fw_buffer_create(all->step->gpu, &arena, WALLS_EACH * bytes, NULL, error);
    bool read = seen && probe_walls(type, seen, error);
    for (size_t turn = 0; read && turn < WALLS_EACH; turn++) {
        read = fw_buffer_read(seen, turn * bytes, bytes, all->scratch, error);
        for (size_t i = 0; read && i < type->count; i++) {
            read = add_wall(all, type, i, error);
        }
    }
    fw_arena_clear(&arena);
    return read;
}

/** Puts in `scratch` where each particle is to be, and in `motions` how it is to move. */
static bool take_result(crowd *all, const member *type, bool velocities, fw_error *error) {
    memcpy(all->scratch, type->places, type->count * sizeof(texel));
    for (size_t i = 0; i < all->contacts.count; i++) {
        const fw_body *body = &all->contacts.bodies[i];
        size_t at = body->index - type->first;
        if (at >= type->count || !body->touched || body->lightness == 0) {
            continue;
        }
        for (int axis = 0; axis < 3; axis++) {
            if (!isfinite(body->position[axis] + body->velocity[axis])) {
                return fw_fail(error, FW_ERROR_INPUT,
                               "%s: a particle has flown off to infinity or NaN; weaken the forces",
                               type->use->part->label);
            }
        }
        memcpy(all->scratch[at], body->position, sizeof body->position);
        if (velocities) {
            memcpy(type->motions[at], body->velocity, sizeof body->velocity);
        }
    }
    return true;
}

/** Moves the particles to `scratch`, and the bodies to where the colliders let them come. */
static bool nudge(crowd *all, member *type, bool *held_back, fw_error *error) {
    for (size_t i = 0; i < type->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            all->scratch[i][axis] -= type->places[i][axis];
        }
    }
    fw_arena arena = {0};
    fw_buffer *offsets =
        fw_buffer_create(all->step->gpu, &arena, type->count * sizeof(texel), all->scratch, error);
    bool moved = offsets && fw_use_nudge(type->use, offsets, 1, error) &&
                 read_column(type, FW_COLUMN_PLACE, type->places, error);
    fw_arena_clear(&arena);
    for (size_t i = 0; moved && i < all->contacts.count; i++) {
        fw_body *body = &all->contacts.bodies[i];
        size_t at = body->index - type->first;
        for (int axis = 0; at < type->count && axis < 3; axis++) {
            float lost = fabsf(type->places[at][axis] - body->position[axis]);
            *held_back |= body->touched && lost > all->contacts.tolerance * body->radius;
            body->position[axis] = type->places[at][axis];
        }
    }
    return moved;
}

static bool write_back(crowd *all, member *type, bool velocities, bool *held_back,
                       fw_error *error) {
    const fw_particle_type *stored = type->use->type->stored;
    size_t bytes = type->count * sizeof(texel);
    return take_result(all, type, velocities, error) &&
           (!velocities ||
            fw_buffer_write(stored->buffer, fw_type_column_offset(stored, FW_COLUMN_MOTION), bytes,
                            type->motions, error)) &&
           (fw_type_has_colliders(type->use->type)
                ? nudge(all, type, held_back, error)
                : fw_buffer_write(stored->buffer, 0, bytes, all->scratch, error));
}

static bool solve(crowd *all, fw_error *error) {
    fw_contacts *contacts = &all->contacts;
    member *end = all->members + all->member_count;
    contacts->bodies = fw_arena_alloc(&contacts->arena, contacts->count, sizeof(fw_body), error);
    all->scratch = fw_arena_alloc(&contacts->arena, contacts->count, sizeof(texel), error);
    bool going = contacts->bodies && all->scratch;
    for (member *type = all->members; going && type < end; type++) {
        going = read_bodies(all, type, error);
    }
    bool held_back = true;
    for (int round = 0; going && held_back && round < MAX_ROUNDS; round++) {
        bool moves = round == 0 && all->step->seconds > 0;
        contacts->wall_count = 0;
        for (const member *type = all->members; going && type < end; type++) {
            going = read_walls(all, type, error);
        }
        going = going && (moves ? fw_contacts_advance(contacts, (float)all->step->seconds, error)
                                : fw_contacts_separate(contacts, error));
        held_back = false;
        for (member *type = all->members; going && type < end; type++) {
            going = write_back(all, type, moves, &held_back, error);
        }
    }
    return going;
}

static float number(const fw_use *use, const char *name) {
    return (float)fw_part_param(use->next, name).number;
}

static bool settle(fw_use *use, fw_error *error) {
    crowd all = {.step = use->step,
                 .contacts = {.bounce = number(use, "bounce"),
                              .friction = number(use, "friction"),
                              .cohesion = number(use, "cohesion"),
                              .viscosity = number(use, "viscosity"),
                              .reach = number(use, "reach"),
                              .tolerance = number(use, "tolerance"),
                              .iterations = (int)number(use, "iterations"),
                              .slices = (int)number(use, "slices")}};
    find_members(&all, use->part);
    bool solved = all.members[0].use != use || solve(&all, error);
    fw_stats_add_count(use->step->params->stats, "pairs_tested", all.contacts.pairs_tested);
    fw_contacts_clear(&all.contacts);
    free(all.walls);
    return solved;
}

#define WHOLE_NUMBER(name, value, most, words)                                                     \
    { name, FW_TYPE_INTEGER, {FW_TYPE_INTEGER, .number = (value)}, 1, most, .help = (words) }

#define CONTACT_PARAMS(bounce, cohesion, viscosity, tolerance, iterations)                         \
    FW_PART_NUMBER("bounce", bounce, 0, 1, "The share of their closing speed that two part at."),  \
        FW_PART_NUMBER("friction", 0, 0, 10, "Coulomb's, between two particles."),                 \
        FW_PART_NUMBER("cohesion", cohesion, 0, 1e6,                                               \
                       "Metres a second squared, at which two neighbours draw together."),         \
        FW_PART_NUMBER("viscosity", viscosity, 0, 1e6,                                             \
                       "How fast neighbours come to one velocity, per second."),                   \
        FW_PART_NUMBER("reach", 1.8, 1.05, 2.5, "Of those two, as a multiple of the two radii."),  \
        FW_PART_NUMBER("tolerance", tolerance, 1e-3, 0.5,                                          \
                       "The overlap that may be left, as a share of the two radii."),              \
        WHOLE_NUMBER("iterations", iterations, 10000,                                              \
                     "The most turns that a step spends on coming within that."),                  \
        WHOLE_NUMBER("slices", 8, 1000,                                                            \
                     "The most pieces that a step is cut into, for fast particles to meet.")

static const fw_param ball_params[] = {CONTACT_PARAMS(0.3, 0, 0, 0.02, 64), {0}};
static const fw_param liquid_params[] = {CONTACT_PARAMS(0, 6, 4, 0.1, 12), {0}};

const fw_part_kind fw_self_collide_kind = {
    {"self_collide", "Particles collide with each other, as balls of their radii and masses.",
     ball_params, "force", 0, 0},
    FW_PART_PASSES,
    .before = note_places,
    .settle = settle,
    .keeps_own = true,
};

const fw_part_kind fw_liquid_kind = {
    {"liquid", "As self_collide, with defaults that make particles hold together and flow.",
     liquid_params, "force", 0, 0},
    FW_PART_PASSES,
    .before = note_places,
    .settle = settle,
    .keeps_own = true,
};
