#include "field/tree.h"

#include "base/error.h"
#include "base/number.h"
#include "field/material_store.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /** Past these the interpreter was faster on Mesa's software rasteriser. Cells help it less in a
     *  field that repeats for ever. */
    MOST_COMPILED_TERMS = 20,
    MOST_COMPILED_ENDLESS_TERMS = 64,
    /** Past this many nodes, pruning the instances of repeats would keep a first picture waiting.
     */
    MOST_WRITTEN_NODES = 30000,
    FIRST_VECTOR = 4, // Of a record's numbers.
};

/** How far rays follow a field with no bounds, in sizes of its subject. */
#define HORIZON 2000.0
/** Half the span of the differences that give the gradient, in sizes of the finest feature. */
#define GRADIENT_STEP 1e-3
/** The span of the wide differences: this much of the longest length that is rounded, which is some
 *  500 roundings, and at most this much of the finest feature. */
#define WIDE_STEP 6e-5
#define WIDEST_STEP 0.25

static void name_function(const fw_field *field, int kind, char name[FW_KIND_NAME_SIZE]) {
    fw_node_role role = field->node->role;
    if (role == FW_NODE_LEAF) {
        snprintf(name, FW_KIND_NAME_SIZE, "leaf%d", kind);
    } else if (field->call.function) {
        snprintf(name, FW_KIND_NAME_SIZE, "%s", field->call.function);
    } else {
        snprintf(name, FW_KIND_NAME_SIZE, "%s_%s", field->node->info.name,
                 role == FW_NODE_SHAPE  ? "distance"
                 : role == FW_NODE_WARP ? "warp"
                                        : "term");
    }
}

static bool share_function(const fw_field *a, const fw_field *b) {
    if (a->node != b->node || a->node->role == FW_NODE_LEAF) {
        return a == b;
    }
    const char *first = a->call.function;
    const char *second = b->call.function;
    return first && second ? strcmp(first, second) == 0 : first == second;
}

static bool list_kinds(fw_tree *tree, fw_error *error) {
    int leaves = 0;
    for (size_t i = 0; i < tree->formula.call_count; i++) {
        fw_call *call = &tree->formula.calls[i];
        while (call->kind < tree->kind_count &&
               !share_function(tree->kinds[call->kind].field, call->field)) {
            call->kind++;
        }
        if (call->kind == tree->kind_count) {
            leaves += call->field->node->role == FW_NODE_LEAF;
            if (leaves > FW_MAX_TREE_LEAVES || tree->kind_count == FW_MAX_TREE_KINDS) {
                return fw_fail(error, FW_ERROR_INPUT,
                               "a field may have %d leaves of data and %d kinds of function; make "
                               "each once and use it many times, or merge their files",
                               FW_MAX_TREE_LEAVES, FW_MAX_TREE_KINDS);
            }
            tree->kinds[tree->kind_count++].field = call->field;
            name_function(call->field, call->kind, tree->kinds[call->kind].function);
        }
        fw_kind *kind = &tree->kinds[call->kind];
        kind->band = fmax(kind->band, call->band);
        kind->outer_band = fmax(kind->outer_band, call->outer_band);
    }
    return true;
}

static bool upload_leaf(fw_tree *tree, fw_kind *kind, fw_error *error) {
    fw_gpu_field *target = tree->target;
    const fw_field *field = kind->field;
    // What the band has beyond the need is the longest step beside the leaf.
    double band = field->node->skips_space ? kind->band + 0.5 * field->feature_size : INFINITY;
    double widest = FW_MAX_LENGTH * field->feature_size;
    fw_gpu_field_params params = {.band = fmin(band + kind->outer_band, widest),
                                  .march_band = fmin(band, widest),
                                  .materials = tree->coated,
                                  .opaque = true,
                                  .store = target->store};
    fw_box box = fw_field_subject(field);
    for (int axis = 0; axis < 3; axis++) {
        params.origin[axis] = 0.5 * (box.min[axis] + box.max[axis]);
    }
    kind->leaf = fw_gpu_field_own(&target->arena, fw_alloc(1, sizeof *kind->leaf, error), error);
    const char *uniform = fw_arena_copy_text(&target->arena, kind->function, error);
    if (!kind->leaf || !uniform ||
        !fw_gpu_field_upload_leaf(kind->leaf, target->gpu, field, &params, uniform, error)) {
        return false;
    }
    fw_text_printf(&target->glsl, "%s", fw_text_string(&kind->leaf->glsl));
    return fw_gpu_field_add(target, kind->leaf->bindings, error);
}

/** Every leaf's defines come before any shader, since leaves of one node share theirs. */
static bool write_kinds(fw_tree *tree, fw_error *error) {
    fw_text *glsl = &tree->target->glsl;
    int vectors = 0;
    for (fw_kind *kind = tree->kinds; kind < tree->kinds + tree->kind_count; kind++) {
        if (kind->field->node->role == FW_NODE_LEAF && !upload_leaf(tree, kind, error)) {
            return false;
        }
        if (kind->field->node->check &&
            !kind->field->node->check(kind->field, tree->target->gpu, error)) {
            return false;
        }
        vectors = FW_MAX(vectors, kind->field->node->vectors);
    }
    tree->record_size = FIRST_VECTOR + (size_t)vectors + 1;
    fw_text_printf(glsl,
                   "#include \"field/node.glsl\"\n"
                   "const int TREE_VECTORS = %d;\nconst bool TREE_STRETCHES = %s;\n",
                   vectors, tree->formula.stretches ? "true" : "false");
    for (const fw_kind *kind = tree->kinds; kind < tree->kinds + tree->kind_count; kind++) {
        const fw_node *node = kind->field->node;
        if (node->shader) {
            fw_text_printf(glsl, "#include \"%s\"\n", node->shader);
        }
        if (kind->leaf) {
            fw_text_printf(glsl, "uniform %s %s;\n", node->glsl_struct, kind->function);
        } else if (kind->field->call.glsl) {
            fw_text_printf(glsl, "%s\n", kind->field->call.glsl);
        }
    }
    return true;
}

void fw_kind_write_term(const fw_kind *kind, const char *ball, const char *numbers, fw_text *glsl) {
    const fw_node *node = kind->field->node;
    if (kind->leaf) {
        fw_text_printf(glsl, "vec2(%s_value(%s, %s.xyz), %s.w%s)", node->info.name, kind->function,
                       ball, ball, node->interpolates ? " * sqrt(3.0)" : "");
    } else if (node->role == FW_NODE_SHAPE) {
        fw_text_printf(glsl, "vec2(%s(%s.xyz, %s), %s.w)", kind->function, ball, numbers, ball);
    } else {
        fw_text_printf(glsl, "%s(%s, %s)", kind->function, ball, numbers);
    }
}

bool fw_kind_has_colour(const fw_kind *kind) {
    return kind->leaf || kind->field->call.coloured;
}

void fw_kind_write_colour(const fw_kind *kind, const char *ball, fw_text *glsl) {
    if (kind->leaf) {
        fw_text_printf(glsl, "%s_sample(%s, %s.xyz).colour;\n", kind->field->node->info.name,
                       kind->function, ball);
    } else {
        fw_text_printf(glsl, "%s_colour(%s.xyz);\n", kind->function, ball);
    }
}

void fw_kind_write_coat(const fw_kind *kind, const char *ball, const char *coat, fw_text *glsl) {
    if (kind->leaf) {
        fw_text_printf(glsl, "%s = %s_coat(%s, %s.xyz, %s);\n", coat, kind->field->node->info.name,
                       kind->function, ball, coat);
    } else {
        fw_text_printf(glsl, "%s = %s_coat(%s.xyz, %s);\n", coat, kind->function, ball, coat);
    }
}

bool fw_kind_has_rows(const fw_kind *kind) {
    return kind->field->material && kind->field->material->has_rows;
}

/** A leaf has a field space of its own. */
static void enter_leaf(fw_call *call, const fw_gpu_field *leaf) {
    for (int row = 0; row < 3; row++) {
        call->to_local.rows[row][3] -= leaf->origin[row];
        for (int column = 0; column < 4; column++) {
            call->to_local.rows[row][column] /= leaf->unit;
        }
    }
    call->stretch /= leaf->unit;
    call->scale *= leaf->unit;
    call->turned = call->scaled = true;
}

static void write_record(const fw_tree *tree, const fw_call *call, float (*record)[4]) {
    const double ends[3] = {call->stretch, call->scale, call->offset};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            record[row][column] = (float)call->to_local.rows[row][column];
        }
        record[row][3] = (float)ends[row];
        record[3][row] = (float)call->to_local.rows[row][3];
    }
    record[3][3] = (float)call->copy;
    if (!tree->kinds[call->kind].leaf) {
        memcpy(record[FIRST_VECTOR], call->field->call.numbers,
               (size_t)call->field->node->vectors * sizeof *record);
    }
    float *colour = record[tree->record_size - 1];
    for (int part = 0; part < 3; part++) {
        colour[part] = (float)fw_call_colour(call)[part];
    }
    colour[3] = call->finish.colour ? 1 : 0;
}

static int compare_lists(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)(*(const fw_call *const *)a)->field;
    uintptr_t second = (uintptr_t)(*(const fw_call *const *)b)->field;
    return (first > second) - (first < second);
}

/** Uploads each field's list once, however many calls share it, and tells their records where. */
static fw_buffer *upload_lists(fw_tree *tree, fw_error *error) {
    const fw_formula *formula = &tree->formula;
    const fw_call **calls =
        fw_arena_alloc(&tree->scratch, formula->call_count, sizeof(fw_call *), error);
    if (!calls) {
        return NULL;
    }
    size_t count = 0;
    for (const fw_call *call = formula->calls; call < formula->calls + formula->call_count;
         call++) {
        if (!tree->kinds[call->kind].leaf && call->field->call.list_length > 0) {
            calls[count++] = call;
        }
    }
    qsort(calls, count, sizeof(fw_call *), compare_lists);
    fw_text items = {0};
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        const fw_field *field = calls[i]->field;
        if (i == 0 || field != calls[i - 1]->field) {
            first = items.length / sizeof *field->call.list;
            fw_text_append(&items, (const char *)field->call.list,
                           field->call.list_length * sizeof *field->call.list);
        }
        size_t record = (size_t)(calls[i] - formula->calls) * tree->record_size;
        tree->numbers[record + FIRST_VECTOR + 3][3] = (float)first;
    }
    bool fits = first < 1 << 24 ||
                fw_fail(error, FW_ERROR_INPUT,
                        "a field's outlines may have 16 million points in all; simplify them");
    fw_buffer *buffer = fits && fw_text_check(&items, error)
                            ? fw_buffer_create(tree->target->gpu, &tree->target->arena,
                                               items.length, items.bytes, error)
                            : NULL;
    fw_text_clear(&items);
    return buffer;
}

static bool write_numbers(fw_tree *tree, fw_error *error) {
    fw_formula *formula = &tree->formula;
    tree->numbers = fw_arena_alloc(&tree->scratch,
                                   formula->call_count * tree->record_size + formula->step_count,
                                   sizeof *tree->numbers, error);
    for (size_t i = 0; tree->numbers && i < formula->call_count; i++) {
        fw_call *call = &formula->calls[i];
        if (tree->kinds[call->kind].leaf) {
            enter_leaf(call, tree->kinds[call->kind].leaf);
        }
        write_record(tree, call, tree->numbers + i * tree->record_size);
    }
    return tree->numbers != NULL;
}

/** The bounds, cut off at the horizon, with room for the tolerance. */
static fw_box find_reach(const fw_tree *tree) {
    const double *origin = tree->target->origin;
    fw_box subject = fw_field_subject(tree->root);
    fw_box here = {{origin[0], origin[1], origin[2]}, {origin[0], origin[1], origin[2]}};
    fw_box near = fw_box_join(&subject, &here);
    fw_box far =
        fw_box_grow(&near, fmax(HORIZON * 2 * fw_hull_of_box(near).radius, 4 * tree->target->span));
    fw_box reach = fw_box_meet(&tree->root->bounds, &far);
    return fw_box_grow(&reach, 0.01 * fw_field_feature_size(tree->root) +
                                   1e-5 * fw_hull_of_box(near).radius);
}

/** On a shape the point is within its hull. A warp or an endless shape gets it from the origin. */
static double longest_length(const fw_tree *tree) {
    const fw_formula *formula = &tree->formula;
    double longest = 0;
    for (size_t i = 0; i < formula->call_count; i++) {
        const fw_call *call = &formula->calls[i];
        const fw_field *field = call->field;
        const double(*rows)[4] = call->to_local.rows;
        double length = field->node->role == FW_NODE_WARP || isinf(field->hull.radius)
                            ? hypot(hypot(rows[0][3], rows[1][3]), rows[2][3])
                            : field->hull.radius;
        const fw_gpu_field *leaf = tree->kinds[call->kind].leaf;
        longest = fmax(longest, length * fabs(call->scale) / (leaf ? leaf->unit : 1));
    }
    return longest;
}

void fw_tree_write_constants(const char *name, const float *vectors, size_t count, fw_text *glsl) {
    fw_text_printf(glsl, "const vec4 %s[] = vec4[](", name);
    for (size_t i = 0; i < 4 * count; i++) {
        char text[FW_NUMBER_TEXT_SIZE];
        fw_number_format_float(fminf(fmaxf(vectors[i], -1e38F), 1e38F), text);
        const char *before = i % 4 ? ", " : i ? ",\n    vec4(" : "\n    vec4(";
        fw_text_printf(glsl, "%s%s%s%s", before, text, strpbrk(text, ".e") ? "" : ".0",
                       i % 4 == 3 ? ")" : "");
    }
    fw_text_printf(glsl, ");\n");
}

static bool bind_shared(fw_tree *tree, fw_error *error) {
    fw_gpu_field *target = tree->target;
    double finest = fw_field_feature_size(tree->root);
    for (size_t i = 0; i < tree->formula.call_count; i++) {
        double size = tree->formula.calls[i].feature_size;
        finest = size > 0 ? fmin(finest, size) : finest;
    }
    target->finest = finest;
    double wide_step = fmin(WIDE_STEP * longest_length(tree), WIDEST_STEP * finest);
    tree->reach = find_reach(tree);
    for (int axis = 0; axis < 3; axis++) {
        tree->flat[0][axis] = (float)fw_gpu_field_coordinate(target, axis, tree->reach.min[axis]);
        tree->flat[1][axis] = (float)fw_gpu_field_coordinate(target, axis, tree->reach.max[axis]);
    }
    const float scales[4] = {(float)target->unit, (float)(1 / target->unit),
                             (float)(GRADIENT_STEP * finest / target->unit),
                             (float)(wide_step / target->unit)};
    memcpy(tree->flat[2], scales, sizeof scales);
    tree->flat_count = 3;
    if (target->placed) {
        fw_text_printf(&target->glsl, "#define TREE_IS_PLACED\n");
        fw_tree_write_constants("placed_frame", tree->flat[0], 3, &target->glsl);
    }
    const fw_binding lists[] = {
        {"node_lists", .buffer = upload_lists(tree, error), .texel = FW_TEXEL_RGBA32F}, {0}};
    return lists[0].buffer && fw_gpu_field_add(target, lists, error);
}

static bool bind_flat_vectors(const fw_tree *tree, fw_error *error) {
    fw_gpu_field *target = tree->target;
    fw_buffer *flat =
        fw_buffer_create(target->gpu, &target->arena, sizeof tree->flat, tree->flat, error);
    const fw_binding bindings[] = {{"flat_source", .buffer = flat, .texel = FW_TEXEL_RGBA32F}, {0}};
    target->flat_vectors = fw_gpu_describe(target->gpu)->software ? tree->flat_count : 0;
    return flat && fw_gpu_field_add(target, bindings, error);
}

static bool evaluate_by(fw_tree *tree, fw_evaluator evaluator, fw_error *error) {
    size_t most = MOST_COMPILED_TERMS;
    for (int i = 0; i < tree->kind_count; i++) {
        const fw_field *field = tree->kinds[i].field;
        if (field->node->role == FW_NODE_WARP && !field->flat &&
            !fw_box_is_finite(&field->bounds)) {
            most = MOST_COMPILED_ENDLESS_TERMS;
        }
    }
    if (evaluator == FW_EVALUATOR_COMPILED ||
        (evaluator == FW_EVALUATOR_AUTO && tree->formula.term_count <= most)) {
        return fw_tree_compile(tree, error);
    }
    return fw_tree_interpret(tree, evaluator != FW_EVALUATOR_UNPRUNED, error);
}

/** Only a tree that is pruned gains. A search, far outside it, would visit every instance. */
static bool writes_out_repeats(const fw_tree *tree, const fw_gpu_field_params *params) {
    const fw_field *root = tree->root;
    if (params->evaluator != FW_EVALUATOR_AUTO || tree->searched || params->placed ||
        root->written_count == (double)root->node_count ||
        root->written_count > MOST_WRITTEN_NODES) {
        return false;
    }
    fw_arena arena = {0};
    fw_formula trial;
    bool many = fw_formula_lower(&trial, &arena, root, &(fw_gpu_field_params){0}, NULL) &&
                trial.term_count > (fw_box_is_finite(&root->bounds) ? MOST_COMPILED_TERMS
                                                                    : MOST_COMPILED_ENDLESS_TERMS);
    fw_arena_clear(&arena);
    return many;
}

static bool lower(fw_tree *tree, const fw_gpu_field_params *params, fw_error *error) {
    if (!(writes_out_repeats(tree, params) ? fw_formula_write_out : fw_formula_lower)(
            &tree->formula, &tree->scratch, tree->root, params, error)) {
        return false;
    }
    for (size_t i = 0; tree->coated && i < tree->formula.call_count; i++) {
        const fw_call *call = &tree->formula.calls[i];
        fw_store_add_call(params->store, call->finish.material, call->placement);
    }
    return true;
}

bool fw_tree_upload(fw_gpu_field *target, const fw_field *root, const fw_gpu_field_params *params,
                    fw_error *error) {
    fw_tree *tree = fw_alloc(1, sizeof *tree, error);
    if (!tree) {
        return false;
    }
    tree->target = target;
    tree->root = root;
    tree->searched = params->searched || isinf(params->band);
    tree->coated = params->store->layers != NULL;
    bool uploaded = lower(tree, params, error) && list_kinds(tree, error) &&
                    write_kinds(tree, error) && write_numbers(tree, error) &&
                    bind_shared(tree, error) && evaluate_by(tree, params->evaluator, error) &&
                    bind_flat_vectors(tree, error);
    fw_text_printf(&target->glsl, "#include \"field/tree/march.glsl\"\n"
                                  "#include \"field/tree/sample.glsl\"\n");
    fw_arena_clear(&tree->scratch);
    free(tree);
    return uploaded;
}
