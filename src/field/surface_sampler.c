#include "field/surface_sampler.h"

#include "base/error.h"
#include "field/gpu_field.h"
#include "field/query_probe.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLE_TEXELS = 3,
    MAX_ROUNDS = 48,
    /** False position may crawl, so after these rounds every other one halves the bracket. */
    TRUSTED_ROUNDS = 5,
};

/** As in shaders/field/surface_value.comp. */
#define VOID_VALUE 3e38f
/** Stands for a value that is no number, or so great that a product of two would overflow. */
#define FAR_VALUE 1e15f
/** A crossing is known well enough when the next step would be this short, in cells. */
#define CROSSING_TOLERANCE 5e-4f
/** The least that a cell may be, over the rounding of the GPU's coordinates. */
#define MIN_CELL_ROUNDINGS 8
/** Signs are right beyond the band too, and a wider one makes every value dearer. */
#define BAND_CELLS 0.25
#define UNKNOWN_COLOUR 0.5f

typedef float texel[4];

/** How a bracket's narrowing stands. */
typedef struct narrowing {
    fw_bracket *bracket;
    float first_rise; /**< From one end to the other, at the start. */
    float weights[2]; /**< The ends' values, less what the Illinois rule has taken. */
    int last_end;
} narrowing;

typedef struct fw_sampler_state {
    fw_probe *probe;
    const fw_gpu_field *field;
    fw_stats *stats;
    fw_buffer *point_buffer, *answer_buffer;
    texel *texels;
    fw_spot *spots, **listed;
    narrowing *narrowings;
    float rounding; /**< Of coordinates on the GPU, in cells. */
} state;

fw_sampler *fw_sampler_create(fw_gpu *gpu, fw_arena *arena, const fw_field *field,
                              const fw_surface_grid *grid, const fw_extract_params *params,
                              fw_error *error) {
    const size_t n = FW_SAMPLER_BATCH;
    double centre[3];
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = fw_surface_grid_world(grid, axis, (grid->last[axis] + 1) / 2.0);
    }
    fw_probe_params how = {.capacity = n,
                           .origin = centre,
                           .band = fmin(BAND_CELLS * grid->cell, fw_field_feature_size(field))};
    fw_probe *probe = fw_probe_create(gpu, arena, field, &how, error);
    fw_sampler *sampler = probe ? fw_arena_alloc(arena, 1, sizeof *sampler, error) : NULL;
    state *s = sampler ? fw_arena_alloc(arena, 1, sizeof *s, error) : NULL;
    if (!s) {
        return NULL;
    }
    *s = (state){
        .probe = probe,
        .field = fw_probe_field(probe),
        .stats = params->stats,
        .point_buffer = fw_buffer_create(gpu, arena, n * sizeof(texel), NULL, error),
        .answer_buffer =
            fw_buffer_create(gpu, arena, SAMPLE_TEXELS * n * sizeof(texel), NULL, error),
        .texels = fw_arena_alloc(arena, SAMPLE_TEXELS * n, sizeof(texel), error),
        .spots = fw_arena_alloc(arena, n, sizeof(fw_spot), error),
        .listed = fw_arena_alloc(arena, n, sizeof(fw_spot *), error),
        .narrowings = fw_arena_alloc(arena, n, sizeof(narrowing), error),
        .rounding = (float)(fw_probe_tolerance(probe, grid->origin) / grid->cell),
    };
    *sampler = (fw_sampler){.grid = grid,
                            .progress = params->progress,
                            .points = fw_arena_alloc(arena, n, sizeof *sampler->points, error),
                            .values = fw_arena_alloc(arena, n, sizeof(float), error),
                            .state = s};
    if (s->rounding * MIN_CELL_ROUNDINGS > 1) {
        fw_error_set(
            error, FW_ERROR_USAGE,
            "cells of %g m are finer than this field is worked out; make them %g m or more",
            grid->cell, grid->cell * s->rounding * MIN_CELL_ROUNDINGS);
        return NULL;
    }
    bool made = s->point_buffer && s->answer_buffer && s->texels && s->spots && s->listed &&
                s->narrowings && sampler->points && sampler->values;
    return made ? sampler : NULL;
}

bool fw_sampler_report(const fw_sampler *sampler, fw_extract_stage stage, size_t done, size_t total,
                       fw_error *error) {
    static const double starts[] = {0, 0.4, 0.8, 1};
    double share = (double)done / (double)FW_MAX(total, 1);
    return fw_progress_report(&sampler->progress,
                              starts[stage] + share * (starts[stage + 1] - starts[stage]), error);
}

static bool run(fw_sampler *sampler, fw_gpu_pass pass, fw_texel answer, size_t count,
                fw_error *error) {
    state *s = sampler->state;
    double scale = sampler->grid->cell / s->field->unit;
    double shift[3];
    for (int axis = 0; axis < 3; axis++) {
        shift[axis] = fw_gpu_field_coordinate(s->field, axis, sampler->grid->origin[axis]);
    }
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            s->texels[i][axis] = (float)(shift[axis] + scale * sampler->points[i][axis]);
        }
    }
    const fw_binding bindings[] = {
        {"count", .value = {(double)count}},
        {"points", .buffer = s->point_buffer, .texel = FW_TEXEL_RGBA32F},
        {"answers", .buffer = s->answer_buffer, .texel = answer},
        {0},
    };
    pass.appendix = fw_text_string(&s->field->glsl);
    pass.bindings = bindings;
    pass.more_bindings = s->field->bindings;
    pass.invocations[0] = count;
    fw_stats_add_count(s->stats, "evaluations", (double)count);
    return fw_buffer_write(s->point_buffer, 0, count * sizeof(texel), s->texels, error) &&
           fw_gpu_run(s->field->gpu, &pass, error);
}

static void list_for_search(fw_sampler *sampler, size_t point, fw_spots *spots) {
    fw_spot *spot = &sampler->state->spots[point];
    for (int axis = 0; axis < 3; axis++) {
        spot->position[axis] =
            fw_surface_grid_world(sampler->grid, axis, sampler->points[point][axis]);
    }
    spots->items[spots->count++] = spot;
}

static float tamed(double value) {
    return value < FAR_VALUE ? (float)FW_MAX(value, -FAR_VALUE) : FAR_VALUE;
}

static bool search_values(fw_sampler *sampler, fw_spots spots, fw_error *error) {
    if (spots.count > 0 && !fw_probe_search(sampler->state->probe, spots, error)) {
        return false;
    }
    for (size_t i = 0; i < spots.count; i++) {
        sampler->values[spots.items[i] - sampler->state->spots] =
            tamed(spots.items[i]->value / sampler->grid->cell);
    }
    return true;
}

bool fw_sampler_search(fw_sampler *sampler, size_t count, fw_error *error) {
    fw_spots spots = {sampler->state->listed, 0};
    for (size_t i = 0; i < count; i++) {
        list_for_search(sampler, i, &spots);
    }
    return search_values(sampler, spots, error);
}

bool fw_sampler_evaluate(fw_sampler *sampler, size_t count, fw_error *error) {
    state *s = sampler->state;
    if (count == 0) {
        return true;
    }
    if (!run(sampler, (fw_gpu_pass){.shader = "field/surface_value.comp"}, FW_TEXEL_R32F, count,
             error) ||
        !fw_buffer_read(s->answer_buffer, 0, count * sizeof(float), sampler->values, error)) {
        return false;
    }
    double scale = s->field->unit / sampler->grid->cell;
    fw_spots unfinished = {s->listed, 0};
    for (size_t i = 0; i < count; i++) {
        if (sampler->values[i] == VOID_VALUE) {
            list_for_search(sampler, i, &unfinished);
        }
        sampler->values[i] = tamed(sampler->values[i] * scale);
    }
    return search_values(sampler, unfinished, error);
}

static void normalise(const float from[3], float to[3]) {
    double length =
        sqrt((double)from[0] * from[0] + (double)from[1] * from[1] + (double)from[2] * from[2]);
    bool usable = length > 0 && isfinite(length);
    for (int axis = 0; axis < 3; axis++) {
        to[axis] = usable ? (float)(from[axis] / length) : 0;
    }
}

bool fw_sampler_describe(fw_sampler *sampler, size_t count, float (*normals)[3],
                         fw_surface_look *looks, fw_error *error) {
    state *s = sampler->state;
    fw_gpu_pass pass = {.shader = "field/surface_sample.comp",
                        .prelude = looks ? NULL : "#define BARE\n"};
    if (!run(sampler, pass, FW_TEXEL_RGBA32F, count, error) ||
        !fw_buffer_read(s->answer_buffer, 0, SAMPLE_TEXELS * count * sizeof(texel), s->texels,
                        error)) {
        return false;
    }
    fw_spots unfinished = {s->listed, 0};
    for (size_t i = 0; i < count; i++) {
        texel *answer = &s->texels[SAMPLE_TEXELS * i];
        bool cut = answer[0][3] != 0;
        if (cut) {
            list_for_search(sampler, i, &unfinished);
        }
        normalise(answer[0], normals[i]);
        if (looks) {
            normalise(answer[1], looks[i].normal);
            for (int part = 0; part < 3; part++) {
                float colour = answer[2][part];
                looks[i].colour[part] = cut || !isfinite(colour) ? UNKNOWN_COLOUR : colour;
            }
        }
    }
    if (!search_values(sampler, unfinished, error)) {
        return false;
    }
    for (size_t i = 0; i < unfinished.count; i++) {
        size_t point = (size_t)(unfinished.items[i] - s->spots);
        normalise(unfinished.items[i]->gradient, normals[point]);
        if (looks) {
            memcpy(looks[point].normal, normals[point], sizeof normals[point]);
        }
    }
    return true;
}

static float false_position(const float t[2], const float values[2]) {
    float rise = values[1] - values[0];
    return t[0] + (t[1] - t[0]) * (rise > 0 ? -values[0] / rise : 0.5f);
}

/** Takes in the value at the bracket's `crossing`. Returns whether that is now final. */
static bool narrow(narrowing *n, float value, float rounding) {
    fw_bracket *b = n->bracket;
    int end = !(value < 0);
    float tried = b->crossing;
    // The slope is that from the end which this point replaces, where the field is most alike. A
    // field is flat beyond its band, and a small value there says nothing.
    float slope = fabsf(b->values[end] - value) / FW_MAX(fabsf(b->t[end] - tried), 1e-9f);
    b->t[end] = tried;
    b->values[end] = n->weights[end] = value;
    n->weights[!end] *= end == n->last_end ? 0.5f : 1;
    n->last_end = end;
    b->crossing = false_position(b->t, b->values);
    float tolerance = FW_MAX(CROSSING_TOLERANCE, rounding);
    if (fabsf(value) < tolerance * FW_MIN(slope, n->first_rise)) {
        // Beside a kink, the chord can be far from the slope that is here.
        b->crossing = FW_MIN(FW_MAX(b->crossing, tried - tolerance), tried + tolerance);
        return true;
    }
    if (fabsf(b->t[1] - b->t[0]) <= tolerance) {
        b->jumps = b->values[1] - b->values[0] > FW_MAX(n->first_rise / 4, 8 * rounding);
        return true;
    }
    return false;
}

bool fw_sampler_cross(fw_sampler *sampler, fw_bracket *brackets, size_t count, fw_error *error) {
    narrowing *list = sampler->state->narrowings;
    size_t open = 0;
    for (size_t i = 0; i < count; i++) {
        fw_bracket *b = &brackets[i];
        b->jumps = false;
        b->crossing = b->t[0];
        if (b->t[0] != b->t[1]) {
            list[open++] =
                (narrowing){b, b->values[1] - b->values[0], {b->values[0], b->values[1]}, -1};
        }
    }
    for (int round = 0; round < MAX_ROUNDS && open > 0; round++) {
        bool halve = round >= TRUSTED_ROUNDS && round % 2;
        for (size_t i = 0; i < open; i++) {
            fw_bracket *b = list[i].bracket;
            // An end may be flat at zero, and a step that stayed there would learn nothing.
            b->crossing = halve || b->values[1] == 0 ? (b->t[0] + b->t[1]) / 2
                                                     : false_position(b->t, list[i].weights);
            fw_bracket_point(b, b->crossing, sampler->points[i]);
        }
        if (!fw_sampler_evaluate(sampler, open, error)) {
            return false;
        }
        size_t kept = 0;
        for (size_t i = 0; i < open; i++) {
            if (!narrow(&list[i], sampler->values[i], sampler->state->rounding)) {
                list[kept++] = list[i];
            }
        }
        open = kept;
    }
    return true;
}
