#include "particles/moving_field.h"

#include "base/vector.h"
#include "field/node.h"
#include "particles/scope.h"
#include "particles/shape_change.h"

#include <stdio.h>
#include <string.h>

#define UPLOAD_TAG 1

typedef struct fw_kept_field {
    fw_gpu_field *uploaded;
    const char *glsl[2]; /**< In the scope of the first shape, and of the second. */
} kept_field;

static const char *const scopes[2] = {"first_", "second_"};

/** A shape, and the rigid map from its space to the world's. */
typedef struct pose {
    fw_field *shape;
    fw_affine to_world;
} pose;

static bool is_rigid(const fw_field *field) {
    if (field->node->role != FW_NODE_AFFINE || field->affine.scales) {
        return false;
    }
    const fw_affine *map = &field->affine.to_parent;
    return fw_vec_dot(fw_vec_cross(fw_affine_column(map, 0), fw_affine_column(map, 1)),
                      fw_affine_column(map, 2)) > 0;
}

static pose pose_of(fw_field *field) {
    pose found = {field, fw_affine_translation(0, 0, 0)};
    for (; is_rigid(found.shape); found.shape = found.shape->children[0]) {
        found.to_world = fw_affine_then(&found.shape->affine.to_parent, &found.to_world);
    }
    return found;
}

fw_field *fw_moving_field_shape(const fw_use *use) {
    return pose_of(use->part->field).shape;
}

bool fw_moving_field_changes(const fw_use *use) {
    return use->next->field && pose_of(use->next->field).shape != fw_moving_field_shape(use);
}

static fw_vec middle_of(const fw_field *field) {
    fw_box box = fw_field_subject(field);
    return fw_vec_scale(fw_vec_add(fw_vec_of(box.min), fw_vec_of(box.max)), 0.5);
}

/** How far a shape has gone that moves whole, as a sphere does whose centre is moved. Its box may
 *  move while a part stays, such as a floor, which must not then carry what lies on it. */
static fw_vec drift_between(const fw_field *from, const fw_field *to) {
    fw_box a = fw_field_subject(from);
    fw_box b = fw_field_subject(to);
    for (int axis = 0; axis < 3; axis++) {
        double size = a.max[axis] - a.min[axis];
        if (fabs(b.max[axis] - b.min[axis] - size) > 1e-6 * size) {
            return (fw_vec){0};
        }
    }
    fw_vec drift = fw_vec_sub(middle_of(to), middle_of(from));
    double length = fw_vec_length(drift);
    bool whole = length > 0 && fw_shape_change_between(from, to, drift).metres < 0.5 * length;
    return whole ? drift : (fw_vec){0};
}

double fw_moving_field_thicknesses(fw_field *from, fw_field *to) {
    const fw_field *first = pose_of(from).shape;
    const fw_field *second = pose_of(to).shape;
    return first == second
               ? 0
               : fw_shape_change_between(first, second, drift_between(first, second)).thicknesses;
}

/** The axis and the angle, up to a half turn, that take one map's directions to the other's. */
static fw_binding turn_between(const fw_affine *from, const fw_affine *to) {
    fw_vec sines = {0};
    double trace = 0;
    fw_vec longest = {0};
    for (int i = 0; i < 3; i++) {
        fw_vec sum = fw_vec_add(fw_affine_column(from, i), fw_affine_column(to, i));
        sines = fw_vec_add(sines, fw_vec_cross(fw_affine_column(from, i), fw_affine_column(to, i)));
        trace += fw_vec_dot(fw_affine_column(from, i), fw_affine_column(to, i));
        longest = fw_vec_length(sum) > fw_vec_length(longest) ? sum : longest;
    }
    double size = fw_vec_length(sines);
    fw_vec axis = fw_vec_unit(size > 1e-9 ? sines : longest);
    return (fw_binding){"field_turn",
                        .value = {axis.at[0], axis.at[1], axis.at[2], atan2(size, trace - 1)}};
}

static const char *write_scope(const fw_text *text, int which, fw_arena *arena, fw_error *error) {
    fw_text closed = {0};
    const char *glsl = fw_scope_close(fw_text_string(text), scopes[which], &closed, error)
                           ? fw_arena_copy_text(arena, closed.bytes, error)
                           : NULL;
    fw_text_clear(&closed);
    return glsl;
}

static bool upload(fw_step *step, const fw_field *shape, fw_kept *kept, fw_error *error) {
    fw_gpu_field_params params = {.band = INFINITY, .searched = true};
    memcpy(params.origin, middle_of(shape).at, sizeof params.origin);
    kept_field *field = fw_arena_alloc(&kept->arena, 1, sizeof *field, error);
    if (field) {
        field->uploaded = fw_gpu_field_own(
            &kept->arena, fw_gpu_field_create(step->gpu, shape, &params, error), error);
    }
    if (!field || !field->uploaded) {
        return false;
    }
    fw_text whole = {0};
    fw_text expanded = {0};
    fw_text_printf(&whole, "#include \"field/field.glsl\"\n%s\n#include \"particles/%s.glsl\"\n",
                   fw_text_string(&field->uploaded->glsl),
                   shape->node->role == FW_NODE_LEAF ? "shape_leaf" : "shape_tree");
    if (fw_text_check(&whole, error) && fw_scope_expand(whole.bytes, &expanded, error) &&
        (field->glsl[0] = write_scope(&expanded, 0, &kept->arena, error)) &&
        (field->glsl[1] = write_scope(&expanded, 1, &kept->arena, error))) {
        kept->data = field;
    }
    fw_text_clear(&whole);
    fw_text_clear(&expanded);
    return kept->data != NULL;
}

/** `pivot` is the point of the shape's own space that the motion carries along a line. */
static bool bind_shape(fw_use *use, int which, fw_field *shape, fw_vec pivot, fw_error *error) {
    fw_kept *kept = fw_step_keep_for_field(use->step, shape, UPLOAD_TAG, error);
    if (!kept || (!kept->data && !upload(use->step, shape, kept, error))) {
        return false;
    }
    use->fields[which] = kept->data;
    const fw_gpu_field *uploaded = use->fields[which]->uploaded;
    fw_vec offset = fw_vec_sub(pivot, fw_vec_of(uploaded->origin));
    const fw_binding space = {"shape_space",
                              .value = {offset.at[0], offset.at[1], offset.at[2], uploaded->unit}};
    for (size_t i = 0; i <= uploaded->binding_count; i++) {
        fw_binding one[2] = {i < uploaded->binding_count ? uploaded->bindings[i] : space};
        char name[128];
        snprintf(name, sizeof name, "%s%s", scopes[which], one[0].name);
        one[0].name = name;
        if (!fw_use_bind(use, one, error)) {
            return false;
        }
    }
    return true;
}

static fw_binding vector_binding(const char *name, fw_vec vector) {
    return (fw_binding){name, .value = {vector.at[0], vector.at[1], vector.at[2]}};
}

bool fw_moving_field_bind(fw_use *use, fw_error *error) {
    pose from = pose_of(use->part->field);
    pose to = use->next->field ? pose_of(use->next->field) : from;
    fw_vec pivot = middle_of(from.shape);
    fw_vec last_pivot = fw_vec_add(pivot, drift_between(from.shape, to.shape));
    fw_vec start;
    fw_vec end;
    fw_affine_apply(&from.to_world, pivot.at, start.at);
    fw_affine_apply(&to.to_world, last_pivot.at, end.at);
    const fw_binding motion[] = {
        vector_binding("field_pivot", start),
        vector_binding("field_shift", fw_vec_sub(end, start)),
        vector_binding("field_x", fw_affine_column(&from.to_world, 0)),
        vector_binding("field_y", fw_affine_column(&from.to_world, 1)),
        vector_binding("field_z", fw_affine_column(&from.to_world, 2)),
        turn_between(&from.to_world, &to.to_world),
        {"field_detail", .value = {fw_field_feature_size(from.shape)}},
        {0},
    };
    // An emitter has sites, which were found on the shape beforehand, and needs only the motion.
    bool emits = use->part->kind->role == FW_PART_EMITTER && use->part->kind->bind;
    return fw_use_bind(use, motion, error) &&
           (emits || (bind_shape(use, 0, from.shape, pivot, error) &&
                      (to.shape == from.shape || bind_shape(use, 1, to.shape, last_pivot, error))));
}

bool fw_moving_field_write(const fw_use *use, fw_text *glsl, fw_error *error) {
    bool moves = use->next->field != use->part->field;
    fw_text_printf(glsl, "const bool FIELD_MOVES = %s;\n", moves ? "true" : "false");
    if (!use->fields[0]) {
        return fw_scope_expand("#include \"particles/motion.glsl\"\n", glsl, error);
    }
    const char *second = use->fields[1] ? use->fields[1]->glsl[1]
                                        : "#define second_shape_value first_shape_value\n"
                                          "#define second_shape_gradient first_shape_gradient\n";
    fw_text_printf(glsl, "const bool FIELD_CHANGES = %s;\n%s%s", use->fields[1] ? "true" : "false",
                   use->fields[0]->glsl[0], second);
    return fw_scope_expand("#include \"particles/field.glsl\"\n", glsl, error);
}
