/** fw_points_kernel(): batches of rows go through shaders/points/kernel.comp. */
#include "base/error.h"
#include "base/random.h"
#include "field/node.h"
#include "field/query_moves.h"
#include "points/kernel_code.h"
#include "points/parts.h"

#include <string.h>

enum {
    BATCH_ROWS = 16384
};

/** As in the shader. */
enum {
    KEPT = -1,
    DROPPED = -2,
    LATE = -3,
};

typedef union texel {
    float floats[4];
    int32_t integers[4];
} texel;

typedef struct kernel {
    fw_kernel_code code;
    fw_gpu *gpu;
    fw_arena arena;
    size_t rows;
    size_t first, count; /**< The batch. */
    fw_buffer *constant_buffer, *before_buffer, *after_buffer, *answer_buffer, *outcome_buffer;
    texel *before, *after, *outcomes, *answers;
    fw_probe *probes[FW_MAX_KERNEL_FIELDS];
    fw_spot *spots;
    fw_spot **list;
    fw_attribute *changed[FW_MAX_KERNEL_ATTRIBUTES]; /**< Made when a row first changes. */
    bool *keep;
} kernel;

static bool prepare(kernel *k, fw_error *error) {
    size_t rows = FW_MIN(k->rows, (size_t)BATCH_ROWS);
    size_t cells = rows * FW_MAX(k->code.slot_count, 1);
    fw_arena *arena = &k->arena;
    k->constant_buffer = fw_buffer_create(k->gpu, arena, FW_MAX_KERNEL_ATTRIBUTES * sizeof(texel),
                                          k->code.constants, error);
    k->before_buffer = fw_buffer_create(k->gpu, arena, cells * sizeof(texel), NULL, error);
    k->after_buffer = fw_buffer_create(k->gpu, arena, cells * sizeof(texel), NULL, error);
    k->answer_buffer = fw_buffer_create(k->gpu, arena, rows * sizeof(texel), NULL, error);
    k->outcome_buffer = fw_buffer_create(k->gpu, arena, rows * sizeof(texel), NULL, error);
    k->before = fw_arena_alloc(arena, cells, sizeof(texel), error);
    k->after = fw_arena_alloc(arena, cells, sizeof(texel), error);
    k->outcomes = fw_arena_alloc(arena, rows, sizeof(texel), error);
    k->answers = fw_arena_alloc(arena, rows, sizeof(texel), error);
    k->spots = fw_arena_alloc(arena, rows, sizeof(fw_spot), error);
    k->list = fw_arena_alloc(arena, rows, sizeof(fw_spot *), error);
    return k->constant_buffer && k->before_buffer && k->after_buffer && k->answer_buffer &&
           k->outcome_buffer && k->before && k->after && k->outcomes && k->answers && k->spots &&
           k->list;
}

static bool is_whole(fw_kind kind) {
    return kind == FW_KIND_INTEGER || kind == FW_KIND_BOOLEAN;
}

static bool upload(kernel *k, fw_error *error) {
    for (size_t slot = 0; slot < k->code.slot_count; slot++) {
        const fw_attribute *values = k->code.slots[slot].values;
        fw_kind kind = fw_attribute_kind(values);
        texel *cells = k->before + slot * k->count;
        for (int part = 0; part < fw_kind_parts(kind); part++) {
            const double *from = fw_attribute_values(values, part) + k->first;
            for (size_t i = 0; i < k->count; i++) {
                if (is_whole(kind)) {
                    cells[i].integers[part] = (int32_t)fmin(fmax(from[i], INT32_MIN), INT32_MAX);
                } else {
                    cells[i].floats[part] = (float)from[i];
                }
            }
        }
    }
    return fw_buffer_write(k->before_buffer, 0, k->code.slot_count * k->count * sizeof(texel),
                           k->before, error);
}

static bool run_pass(kernel *k, size_t answered, fw_error *error) {
    const fw_binding bindings[] = {
        {"kernel_count", .value = {(double)k->count}},
        {"kernel_first_row", .value = {(double)k->first}},
        {"kernel_all_rows", .value = {(double)k->rows}},
        {"kernel_answered", .value = {(double)answered}},
        {"kernel_seed", .value = {floor(fw_random_unit(k->code.how->seed, 0) * 0x1p32)}},
        {"kernel_constants", .buffer = k->constant_buffer, .texel = FW_TEXEL_RGBA32F},
        {"kernel_before", .buffer = k->before_buffer, .texel = FW_TEXEL_RGBA32UI},
        {"kernel_after", .buffer = k->after_buffer, .texel = FW_TEXEL_RGBA32UI},
        {"kernel_answers", .buffer = k->answer_buffer, .texel = FW_TEXEL_RGBA32F},
        {"kernel_outcomes", .buffer = k->outcome_buffer, .texel = FW_TEXEL_RGBA32F},
        {0},
    };
    fw_gpu_pass pass = {.shader = "points/kernel.comp",
                        .appendix = fw_text_string(&k->code.glsl),
                        .bindings = bindings,
                        .invocations = {k->count}};
    return (fw_gpu_run(k->gpu, &pass, error) || fw_kernel_code_blame(&k->code, error)) &&
           fw_buffer_read(k->outcome_buffer, 0, k->count * sizeof(texel), k->outcomes, error);
}

/** An endless field has to be told how far out it will be asked: here, well past the points. */
static fw_probe *make_probe(kernel *k, const fw_field *field, fw_error *error) {
    fw_box subject = fw_field_subject(field);
    fw_parts positions;
    fw_probe_params how = {.capacity = FW_MIN(k->rows, (size_t)BATCH_ROWS),
                           .stats = k->code.how->stats};
    if (!fw_box_is_finite(&field->bounds)) {
        if (!fw_parts_read(k->code.points, "position", FW_KIND_VECTOR3, &k->arena, &positions,
                           error)) {
            return NULL;
        }
        for (size_t i = 0; i < 3 * k->rows; i++) {
            double centre = (subject.min[i % 3] + subject.max[i % 3]) / 2;
            how.span = fmax(how.span, 2 * fabs(positions.at[i % 3][i / 3] - centre));
        }
    }
    return fw_probe_create(k->gpu, &k->arena, field, &how, error);
}

static bool answer_field(kernel *k, size_t field, fw_error *error) {
    const fw_kernel_params *how = k->code.how;
    fw_spots asked = {k->list, 0};
    for (size_t i = 0; i < k->count; i++) {
        const float *question = k->outcomes[i].floats;
        if (question[3] != (float)field) {
            continue;
        }
        if (!(fw_vec_length(fw_vec_of_floats(question)) <= FW_MAX_LENGTH)) {
            return fw_fail(
                error, FW_ERROR_INPUT,
                "%s:%d: row %zu calls %s at %g, %g, %g; give it a finite point within %g",
                how->source, how->line, k->first + i, how->fields[field].name, question[0],
                question[1], question[2], FW_MAX_LENGTH);
        }
        k->spots[i] = (fw_spot){.position = {question[0], question[1], question[2]}};
        asked.items[asked.count++] = &k->spots[i];
    }
    if (asked.count == 0) {
        return true;
    }
    if (!k->probes[field]) {
        k->probes[field] = make_probe(k, how->fields[field].field, error);
    }
    if (!k->probes[field] || !fw_probe_search(k->probes[field], asked, error)) {
        return false;
    }
    for (size_t i = 0; i < asked.count; i++) {
        const fw_spot *spot = asked.items[i];
        double n[3];
        fw_spot_normal(spot, n);
        k->answers[spot - k->spots] =
            (texel){{(float)n[0], (float)n[1], (float)n[2], (float)spot->value}};
    }
    return true;
}

static bool check_outcomes(const kernel *k, size_t answered, bool *waiting, fw_error *error) {
    const fw_kernel_params *how = k->code.how;
    *waiting = false;
    for (size_t i = 0; i < k->count; i++) {
        const float *outcome = k->outcomes[i].floats;
        if (outcome[3] == LATE) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s:%d: the loops here run past 10,000 turns at row %zu; give them an "
                           "end, or fewer turns",
                           how->source,
                           outcome[0] > 0 ? k->code.first_line + (int)outcome[0] - 1 : how->line,
                           k->first + i);
        }
        *waiting |= outcome[3] >= 0;
        if (*waiting && answered == FW_MAX_KERNEL_FIELD_CALLS) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s:%d: row %zu calls fields over %d times; call them less, or use "
                           "project, drop or ray",
                           how->source, how->line, k->first + i, FW_MAX_KERNEL_FIELD_CALLS);
        }
    }
    return true;
}

static fw_attribute *changed_values(kernel *k, size_t slot, fw_error *error) {
    if (!k->changed[slot]) {
        const fw_attribute *values = k->code.slots[slot].values;
        fw_kind kind = fw_attribute_kind(values);
        fw_attribute *copy = k->changed[slot] =
            fw_attribute_in(&k->arena, fw_attribute_create(kind, k->rows, error), error);
        for (int part = 0; copy && part < fw_kind_parts(kind); part++) {
            memcpy(fw_attribute_fill(copy, part), fw_attribute_values(values, part),
                   k->rows * sizeof(double));
        }
    }
    return k->changed[slot];
}

static bool download(kernel *k, fw_error *error) {
    if (!fw_buffer_read(k->after_buffer, 0, k->code.slot_count * k->count * sizeof(texel), k->after,
                        error)) {
        return false;
    }
    for (size_t i = 0; i < k->count; i++) {
        k->keep[k->first + i] = k->outcomes[i].floats[3] != DROPPED;
    }
    for (size_t slot = 0; slot < k->code.slot_count; slot++) {
        fw_kind kind = fw_attribute_kind(k->code.slots[slot].values);
        const texel *before = k->before + slot * k->count;
        const texel *after = k->after + slot * k->count;
        for (int part = 0; part < fw_kind_parts(kind); part++) {
            double *into = NULL;
            for (size_t i = 0; i < k->count; i++) {
                if (after[i].integers[part] == before[i].integers[part]) {
                    continue;
                }
                if (!into && !changed_values(k, slot, error)) {
                    return false;
                }
                into = into ? into : fw_attribute_fill(k->changed[slot], part) + k->first;
                into[i] =
                    is_whole(kind) ? (double)after[i].integers[part] : after[i].floats[part] + 0.0;
            }
        }
    }
    return true;
}

static bool run_batch(kernel *k, fw_error *error) {
    size_t bytes = k->count * sizeof(texel);
    bool going = upload(k, error);
    bool waiting = true;
    for (size_t answered = 0; going && waiting; answered++) {
        going = run_pass(k, answered, error) && check_outcomes(k, answered, &waiting, error);
        for (size_t field = 0; going && waiting && field < k->code.field_count; field++) {
            going = answer_field(k, field, error);
        }
        if (going && waiting) {
            // The next call reads the place after the last answer.
            size_t needed = (answered + 2) * bytes;
            going = (fw_buffer_size(k->answer_buffer) >= needed ||
                     fw_buffer_reserve(k->answer_buffer, 2 * needed, error)) &&
                    fw_buffer_write(k->answer_buffer, answered * bytes, bytes, k->answers, error);
        }
    }
    return going && download(k, error);
}

static bool run(kernel *k, fw_table *results[2], fw_error *error) {
    k->keep = fw_arena_alloc(&k->arena, k->rows, sizeof *k->keep, error);
    fw_table *table = fw_table_in(&k->arena, fw_table_copy(k->code.points, error), error);
    bool going = k->keep && table && fw_kernel_code_write(&k->code, &k->arena, error) &&
                 (k->rows == 0 || prepare(k, error));
    for (k->first = 0; going && k->first < k->rows; k->first += k->count) {
        k->count = FW_MIN(k->rows - k->first, (size_t)BATCH_ROWS);
        going = run_batch(k, error);
    }
    for (size_t i = 0; going && i < k->code.slot_count; i++) {
        const fw_kernel_slot *slot = &k->code.slots[i];
        going =
            !(k->changed[i] || slot->declared) ||
            fw_table_set(table, slot->name, k->changed[i] ? k->changed[i] : slot->values, error);
    }
    return going && fw_table_split(table, k->keep, &results[0], &results[1], error);
}

bool fw_points_kernel(fw_gpu *gpu, const fw_table *points, const fw_kernel_params *params,
                      fw_table *results[2], fw_error *error) {
    fw_kernel_params how = params ? *params : (fw_kernel_params){0};
    how.code = how.code ? how.code : "";
    how.source = how.source ? how.source : "code";
    how.line = FW_MAX(how.line, 1);
    kernel k = {.code = {.how = &how, .points = points}, .gpu = gpu, .rows = fw_table_rows(points)};
    bool done = run(&k, results, error);
    fw_text_clear(&k.code.glsl);
    fw_arena_clear(&k.arena);
    return done;
}
