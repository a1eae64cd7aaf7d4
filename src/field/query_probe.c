#include "field/query_probe.h"

#include "base/error.h"
#include "base/vector.h"
#include "field/heightmap_probe.h"
#include "field/hull.h"
#include "field/node.h"

#include <float.h>
#include <math.h>

/** As in shaders/field/query_batch.glsl. */
enum {
    ANSWER_DONE,
    ANSWER_MISS,
    ANSWER_UNFINISHED,
    ANSWER_STUCK,
    STATUS_BITS = 2,
    STATUS_MASK = 3,
    SEARCH_STATE_BYTES = 64,
};

#define REACH_UNITS 1e15
#define LEAST_SLOPE 1e-3

typedef float texel[4];

struct fw_probe {
    fw_gpu_field *field;
    const fw_heightmap_probe *exact; /**< In place of the field and its buffers. */
    double origin[3], unit;
    fw_box bounds;
    fw_stats *stats;
    fw_seconds stage_start;
    fw_buffer *question_buffer, *answer_buffer, *outcome_buffer, *paused_buffer;
    texel *questions, *answers;
    uint32_t *outcomes;
    uint32_t *asked;    /**< Which spot each question is about. */
    double *head_start; /**< For each ray, the metres that the host has already moved it. */
};

static void end_host_stage(fw_probe *probe, const char *name) {
    fw_stats_add_stage(probe->stats, name, probe->stage_start);
    probe->stage_start = fw_seconds_now();
}

/** Points are kept within reach of the origin. Only a map that is too is within reach of them. */
static bool check_place(const fw_probe *probe, fw_error *error) {
    double furthest = fw_box_largest_coordinate(&probe->bounds);
    return furthest <= fw_probe_reach(probe) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "the heightmap reaches %g m from the origin, and the limit for such small cells "
                   "is %g; move it nearer, or make it larger",
                   furthest, fw_probe_reach(probe));
}

fw_probe *fw_probe_create(fw_gpu *gpu, fw_arena *arena, const fw_field *field,
                          const fw_probe_params *params, fw_error *error) {
    fw_probe *probe = fw_arena_alloc(arena, 1, sizeof *probe, error);
    if (!probe) {
        return NULL;
    }
    *probe = (fw_probe){
        .bounds = fw_field_bounds(field), .stats = params->stats, .stage_start = fw_seconds_now()};
    fw_gpu_field_params space = {.band = params->band, .searched = true, .span = params->span};
    fw_box subject = fw_field_subject(field);
    for (int axis = 0; axis < 3; axis++) {
        probe->origin[axis] = space.origin[axis] =
            params->origin ? params->origin[axis] : (subject.min[axis] + subject.max[axis]) / 2;
    }
    if (params->answers_only && fw_heightmap_probe_suits(field)) {
        probe->unit = ldexp(1, ilogb(fw_field_feature_size(field)));
        probe->exact =
            check_place(probe, error) ? fw_heightmap_probe_create(field, arena, error) : NULL;
        end_host_stage(probe, "build");
        return probe->exact ? probe : NULL;
    }
    probe->field = fw_gpu_field_own(arena, fw_gpu_field_create(gpu, field, &space, error), error);
    if (!probe->field) {
        return NULL;
    }
    probe->unit = probe->field->unit;
    size_t n = params->capacity;
    probe->question_buffer = fw_buffer_create(gpu, arena, 2 * n * sizeof(texel), NULL, error);
    probe->answer_buffer = fw_buffer_create(gpu, arena, n * sizeof(texel), NULL, error);
    probe->outcome_buffer = fw_buffer_create(gpu, arena, n * sizeof(uint32_t), NULL, error);
    probe->paused_buffer = fw_buffer_create(gpu, arena, n * SEARCH_STATE_BYTES, NULL, error);
    probe->questions = fw_arena_alloc(arena, 2 * n, sizeof(texel), error);
    probe->answers = fw_arena_alloc(arena, n, sizeof(texel), error);
    probe->outcomes = fw_arena_alloc(arena, n, sizeof(uint32_t), error);
    probe->asked = fw_arena_alloc(arena, n, sizeof(uint32_t), error);
    probe->head_start = fw_arena_alloc(arena, n, sizeof(double), error);
    fw_gpu_end_stage(gpu, probe->stats, "build", &probe->stage_start);
    bool made = probe->question_buffer && probe->answer_buffer && probe->outcome_buffer &&
                probe->paused_buffer && probe->questions && probe->answers && probe->outcomes &&
                probe->asked && probe->head_start;
    return made ? probe : NULL;
}

bool fw_probe_is_exact(const fw_probe *probe) {
    return probe->exact != NULL;
}

const fw_gpu_field *fw_probe_field(const fw_probe *probe) {
    return probe->field;
}

double fw_probe_reach(const fw_probe *probe) {
    return REACH_UNITS * probe->unit;
}

double fw_probe_tolerance(const fw_probe *probe, const double position[3]) {
    if (probe->exact) {
        return fw_heightmap_probe_tolerance(probe->exact);
    }
    double size = 0;
    for (int axis = 0; axis < 3; axis++) {
        size = FW_MAX(size, fabs(position[axis] - probe->origin[axis]));
    }
    return 2 * FLT_EPSILON * (size + 8 * probe->unit);
}

bool fw_probe_is_on_surface(const fw_probe *probe, const fw_spot *spot, double tolerances) {
    // A warp's value is divided by its greatest slope, and so is its gradient.
    fw_vec gradient = fw_vec_of_floats(spot->gradient);
    double slope =
        fw_vec_dot(gradient, gradient) > 0.25 ? 1 : fmax(2 * fw_vec_length(gradient), LEAST_SLOPE);
    return fabs(spot->value) <= slope * tolerances * fw_probe_tolerance(probe, spot->position);
}

void fw_probe_restart_clock(fw_probe *probe) {
    probe->stage_start = fw_seconds_now();
}

static void ask_threads(fw_probe *probe, fw_heightmap_task task, fw_spots spots) {
    size_t triangles = fw_heightmap_probe_run(probe->exact, task, spots);
    fw_stats_add_count(probe->stats, "primitives", (double)triangles);
    end_host_stage(probe, task == FW_HEIGHTMAP_MARCH ? "march" : "search");
}

void fw_probe_project(fw_probe *probe, fw_spots spots) {
    fw_stats_add_count(probe->stats, "searches", (double)spots.count);
    ask_threads(probe, FW_HEIGHTMAP_PROJECT, spots);
}

typedef struct question_kind {
    const char *shader;
    size_t texels;
} question_kind;

/** Runs one pass over the first `count` questions, and reads its answers. */
static bool ask(fw_probe *probe, const question_kind *kind, size_t count, bool resume,
                fw_error *error) {
    const fw_binding bindings[] = {
        {"count", .value = {(double)count}},
        {"resume", .value = {resume}},
        {"questions", .buffer = probe->question_buffer, .texel = FW_TEXEL_RGBA32F},
        {"answers", .buffer = probe->answer_buffer, .texel = FW_TEXEL_RGBA32F},
        {"Outcomes", .buffer = probe->outcome_buffer},
        {"paused_before", .buffer = probe->paused_buffer, .texel = FW_TEXEL_RGBA32UI},
        {"paused", .buffer = probe->paused_buffer, .texel = FW_TEXEL_RGBA32UI},
        {0},
    };
    fw_gpu_pass pass = {.shader = kind->shader,
                        .appendix = fw_text_string(&probe->field->glsl),
                        .bindings = bindings,
                        .more_bindings = probe->field->bindings,
                        .invocations = {count}};
    if (!fw_buffer_write(probe->question_buffer, 0, count * kind->texels * sizeof(texel),
                         probe->questions, error) ||
        !fw_gpu_run(probe->field->gpu, &pass, error) ||
        !fw_buffer_read(probe->answer_buffer, 0, count * sizeof(texel), probe->answers, error) ||
        !fw_buffer_read(probe->outcome_buffer, 0, count * sizeof(uint32_t), probe->outcomes,
                        error)) {
        return false;
    }
    size_t primitives = 0;
    size_t stuck = 0;
    for (size_t i = 0; i < count; i++) {
        primitives += probe->outcomes[i] >> STATUS_BITS;
        stuck += (probe->outcomes[i] & STATUS_MASK) == ANSWER_STUCK;
    }
    fw_stats_add_count(probe->stats, "primitives", (double)primitives);
    fw_stats_add_count(probe->stats, resume ? "resumed_passes" : "passes", 1);
    // Neighbours share their loops, so one row may stand still while the others use them up.
    return stuck < count ||
           fw_fail(error, FW_ERROR_SYSTEM,
                   "%s gets no further with %zu of the points, however often it is run; simplify "
                   "the field, or use another driver",
                   fw_gpu_describe(probe->field->gpu)->renderer, stuck);
}

/** Moves a question down the list, to be asked again. */
static void keep_question(fw_probe *probe, const question_kind *kind, size_t from, size_t to) {
    for (size_t i = 0; i < kind->texels; i++) {
        for (int part = 0; part < 4; part++) {
            probe->questions[to * kind->texels + i][part] =
                probe->questions[from * kind->texels + i][part];
        }
    }
    probe->asked[to] = probe->asked[from];
}

/** The gradient makes up for the rounding of the point to floats. */
static void take_value(const fw_gpu_field *field, const texel question, const texel answer,
                       fw_spot *spot) {
    spot->value = answer[3] * field->unit;
    for (int axis = 0; axis < 3; axis++) {
        double lost = spot->position[axis] - field->origin[axis] - question[axis] * field->unit;
        spot->gradient[axis] = answer[axis];
        spot->value += answer[axis] * lost;
    }
}

bool fw_probe_search(fw_probe *probe, fw_spots spots, fw_error *error) {
    static const question_kind kind = {"field/query_search.comp", 1};
    fw_stats_add_count(probe->stats, "searches", (double)spots.count);
    if (probe->exact) {
        ask_threads(probe, FW_HEIGHTMAP_SEARCH, spots);
        return true;
    }
    const fw_gpu_field *field = probe->field;
    for (size_t i = 0; i < spots.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            probe->questions[i][axis] =
                (float)fw_gpu_field_coordinate(field, axis, spots.items[i]->position[axis]);
        }
        probe->questions[i][3] = (float)i;
        probe->asked[i] = (uint32_t)i;
    }
    for (size_t count = spots.count, pass = 0; count > 0; pass++) {
        if (!ask(probe, &kind, count, pass > 0, error)) {
            return false;
        }
        size_t unfinished = 0;
        for (size_t i = 0; i < count; i++) {
            if ((probe->outcomes[i] & STATUS_MASK) == ANSWER_DONE) {
                take_value(field, probe->questions[i], probe->answers[i],
                           spots.items[probe->asked[i]]);
            } else {
                keep_question(probe, &kind, i, unfinished++);
            }
        }
        count = unfinished;
    }
    fw_gpu_end_stage(field->gpu, probe->stats, "search", &probe->stage_start);
    return true;
}

/** How far a ray goes before it nears the bounds, or infinity if it never does. Covering that here,
 *  in double, makes a hit as precise from afar as from close by. */
static double distance_to_bounds(const fw_probe *probe, const fw_spot *ray) {
    double entry = 0;
    double exit = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double margin =
            probe->field->unit + 1e-3 * (probe->bounds.max[axis] - probe->bounds.min[axis]);
        double low = probe->bounds.min[axis] - margin - ray->position[axis];
        double high = probe->bounds.max[axis] + margin - ray->position[axis];
        double along = ray->direction[axis];
        if (along != 0) {
            entry = FW_MAX(entry, (along > 0 ? low : high) / along);
            exit = FW_MIN(exit, (along > 0 ? high : low) / along);
        } else if (low > 0 || high < 0) {
            return INFINITY;
        }
    }
    return entry <= exit ? entry : INFINITY;
}

/** Returns how many of the rays reach the bounds. */
static size_t pose_rays(fw_probe *probe, fw_spots spots) {
    size_t count = 0;
    for (size_t i = 0; i < spots.count; i++) {
        fw_spot *ray = spots.items[i];
        ray->hit = false;
        probe->head_start[i] = distance_to_bounds(probe, ray);
        if (isinf(probe->head_start[i])) {
            continue;
        }
        float *from = probe->questions[2 * count];
        float *along = probe->questions[2 * count + 1];
        double start[3];
        for (int axis = 0; axis < 3; axis++) {
            start[axis] = ray->position[axis] + probe->head_start[i] * ray->direction[axis];
            from[axis] = (float)fw_gpu_field_coordinate(probe->field, axis, start[axis]);
            along[axis] = (float)ray->direction[axis];
        }
        from[3] = 0;
        along[3] = (float)(fw_probe_tolerance(probe, start) / probe->field->unit);
        probe->asked[count++] = (uint32_t)i;
    }
    return count;
}

bool fw_probe_march(fw_probe *probe, fw_spots spots, fw_error *error) {
    static const question_kind kind = {"field/query_march.comp", 2};
    fw_stats_add_count(probe->stats, "rays", (double)spots.count);
    if (probe->exact) {
        ask_threads(probe, FW_HEIGHTMAP_MARCH, spots);
        return true;
    }
    double steps = 0;
    for (size_t count = pose_rays(probe, spots), pass = 0; count > 0; pass++) {
        if (!ask(probe, &kind, count, pass > 0, error)) {
            return false;
        }
        size_t unfinished = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t status = probe->outcomes[i] & STATUS_MASK;
            float t = probe->answers[i][0];
            steps += probe->answers[i][1];
            if (status == ANSWER_DONE) {
                fw_spot *ray = spots.items[probe->asked[i]];
                double metres = probe->head_start[probe->asked[i]] + t * probe->field->unit;
                for (int axis = 0; axis < 3; axis++) {
                    ray->position[axis] += metres * ray->direction[axis];
                }
                ray->hit = true;
            } else if (status != ANSWER_MISS) {
                probe->questions[2 * i][3] = t;
                keep_question(probe, &kind, i, unfinished++);
            }
        }
        count = unfinished;
    }
    fw_stats_add_count(probe->stats, "steps", steps);
    fw_gpu_end_stage(probe->field->gpu, probe->stats, "march", &probe->stage_start);
    return true;
}
