/** A state as metaballs. The host reads only a few thousand boxes, which give the field its bounds
 *  and its typical radius. */
#include "base/error.h"
#include "data/table.h"
#include "field/resident_spheres.h"
#include "gpu/loan.h"
#include "particles/state.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define MOST_RUNS 4096
#define LEAST_RADIUS 1e-9

/** As shaders/particles/spheres.comp writes it. */
typedef struct run_box {
    float low[3], least_radius, high[3], mean_radius, coloured[4];
} run_box;

static bool copy_out(const fw_particles *state, fw_resident_spheres *spheres, fw_buffer *runs,
                     size_t run, size_t *run_count, fw_error *error) {
    size_t first = 0;
    for (const fw_particle_type *type = state->types; type < state->types + state->type_count;
         type++) {
        const fw_binding bindings[] = {
            {"particles", .buffer = type->buffer, .texel = FW_TEXEL_RGBA32UI},
            {"count", .value = {type->is.count}},
            {"capacity", .value = {(double)type->capacity}},
            {"usual_colour", .value = FW_USUAL_COLOUR},
            {"run", .value = {(double)run}},
            {"first_sphere", .value = {(double)first}},
            {"first_run", .value = {(double)*run_count}},
            {"spheres", .buffer = spheres->spheres, .texel = FW_TEXEL_RGBA32F},
            {"colours", .buffer = spheres->colours, .texel = FW_TEXEL_R32UI},
            {"runs", .buffer = runs, .texel = FW_TEXEL_RGBA32F},
            {0},
        };
        size_t count = (type->is.count + run - 1) / run;
        fw_gpu_pass pass = {"particles/spheres.comp", .bindings = bindings, .invocations = {count}};
        if (count > 0 && !fw_gpu_run(state->gpu, &pass, error)) {
            return false;
        }
        first += type->is.count;
        *run_count += count;
    }
    return true;
}

/** A sphere of each run's mean radius in each corner of its box. */
static fw_table *outline_of(const run_box *boxes, size_t count, fw_error *error) {
    static const char *const names[] = {"x", "y", "z", "radius"};
    fw_table *table = fw_table_create_for("the simulation", 8 * count, error);
    for (int part = 0; table && part < 4; part++) {
        double *values = fw_table_set_numbers(table, names[part], FW_COLUMN_FLOAT64, error);
        if (!values) {
            fw_table_destroy(table);
            return NULL;
        }
        for (size_t i = 0; i < 8 * count; i++) {
            const run_box *box = &boxes[i / 8];
            double radius = fmax(box->mean_radius, LEAST_RADIUS);
            values[i] = part == 3       ? radius
                        : i >> part & 1 ? box->high[part] - radius
                                        : box->low[part] + radius;
        }
    }
    return table;
}

/** A sphere of less than no radius has no surface. */
static bool stand_in_for_nothing(const fw_particles *state, fw_resident_spheres *spheres,
                                 run_box *box, fw_error *error) {
    float radius = state->source[3] > 0 ? (float)state->source[3] : 1;
    float sphere[4] = {[3] = -radius / 2};
    *box = (run_box){.least_radius = radius, .mean_radius = radius};
    for (int axis = 0; axis < 3; axis++) {
        sphere[axis] = (float)state->source[axis];
        box->low[axis] = sphere[axis] - radius;
        box->high[axis] = sphere[axis] + radius;
    }
    return fw_buffer_write(spheres->spheres, 0, sizeof sphere, sphere, error);
}

static fw_table *gather(const fw_particles *state, fw_resident_spheres *spheres, fw_arena *scratch,
                        fw_error *error) {
    fw_gpu *gpu = state->gpu;
    size_t count = spheres->count;
    size_t room = MOST_RUNS + FW_MAX_TYPES;
    spheres->spheres = fw_buffer_borrow(gpu, &spheres->arena, count * FW_PARTICLE_TEXEL, error);
    spheres->colours = fw_buffer_borrow(gpu, &spheres->arena, count * sizeof(uint32_t), error);
    fw_buffer *runs = fw_buffer_create(gpu, scratch, room * sizeof(run_box), NULL, error);
    run_box *boxes = fw_arena_alloc(scratch, room, sizeof *boxes, error);
    size_t run_count = 0;
    if (!spheres->spheres || !spheres->colours || !runs || !boxes ||
        !copy_out(state, spheres, runs, count / MOST_RUNS + 1, &run_count, error) ||
        !(run_count > 0 ? fw_buffer_read(runs, 0, run_count * sizeof *boxes, boxes, error)
                        : stand_in_for_nothing(state, spheres, boxes, error))) {
        return NULL;
    }
    run_count = FW_MAX(run_count, 1);
    spheres->least_radius = FLT_MAX;
    bool coloured = false;
    for (size_t i = 0; i < run_count; i++) {
        coloured |= boxes[i].coloured[0] != 0;
        spheres->least_radius = fmin(spheres->least_radius, boxes[i].least_radius);
    }
    spheres->colours = coloured ? spheres->colours : NULL;
    return outline_of(boxes, run_count, error);
}

fw_field *fw_particles_blobs(const fw_particles *state, const fw_arg *args, const fw_notes *notes,
                             fw_error *error) {
    fw_resident_spheres spheres = {.gpu = state->gpu,
                                   .count = FW_MAX(fw_particles_count(state), 1)};
    fw_arena scratch = {0};
    fw_table *outline = gather(state, &spheres, &scratch, error);
    fw_arena_clear(&scratch);
    fw_arg all[FW_MAX_PARAMS + 2] = {{"points", {FW_TYPE_TABLE, .table = outline}}};
    for (size_t count = 1; args && args->name && count <= FW_MAX_PARAMS; args++) {
        if (strcmp(args->name, "points") != 0) {
            all[count++] = *args;
        }
        if (strcmp(args->name, "colour") == 0 && args->value.type != FW_TYPE_NONE) {
            spheres.colours = NULL;
        }
    }
    fw_field *field = outline ? fw_field_create("blobs", all, notes, error) : NULL;
    fw_table_destroy(outline);
    if (field && !fw_blobs_take_resident(field, &spheres, error)) {
        fw_field_destroy(field);
        field = NULL;
    }
    fw_arena_clear(&spheres.arena);
    return field;
}
