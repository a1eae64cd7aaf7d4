#include "base/error.h"
#include "field/node.h"

#include <math.h>
#include <stdlib.h>

enum {
    /** Writing out a repeat costs pruning for each instance, and spares rays each of its nodes. */
    INSTANCES_PER_NODE = 8
};

static size_t count_params(const fw_node *node) {
    size_t count = 0;
    while (node->info.params[count].name) {
        count++;
    }
    return count;
}

static void forget_borrowed_values(fw_field *field) {
    for (fw_value *value = field->values + count_params(field->node); value-- > field->values;) {
        fw_type type = value->type;
        if (type != FW_TYPE_NUMBER && type != FW_TYPE_INTEGER && type != FW_TYPE_BOOLEAN &&
            type != FW_TYPE_COLOUR && type != FW_TYPE_VECTOR && type != FW_TYPE_CHOICE) {
            *value = (fw_value){0};
        }
    }
}

static bool check_child_count(const fw_node_info *info, size_t count, fw_error *error) {
    if (count >= info->min_children && count <= info->max_children) {
        return true;
    }
    if (info->max_children == 0) {
        return fw_fail(error, FW_ERROR_USAGE, "it takes no fields; combine them with union");
    }
    return fw_fail(error, FW_ERROR_USAGE, "it has %zu field%s; give it %s%zu", count,
                   count == 1 ? "" : "s",
                   info->min_children == info->max_children ? "" : "at least ", info->min_children);
}

/** The feature size is the children's geometric mean, weighted by their nodes. */
static bool adopt(fw_field *field, fw_field *const *children, size_t count, fw_error *error) {
    field->children = fw_arena_alloc(&field->arena, count, sizeof(fw_field *), error);
    if (!field->children) {
        return false;
    }
    double log_sizes = 0;
    double weights = 0;
    field->flat = true;
    for (size_t i = 0; i < count; i++) {
        fw_field *child = field->children[field->child_count++] = fw_field_retain(children[i]);
        if (child->top_only) {
            return fw_fail(
                error, FW_ERROR_USAGE,
                "its %s has solid = false, so it has no inside to work on; leave `solid` out",
                child->node->info.name);
        }
        field->node_count += child->node_count;
        field->written_count += child->written_count;
        field->flat &= child->flat;
        field->material_uses |= child->material_uses;
        field->bounds = i ? fw_box_join(&field->bounds, &child->bounds) : child->bounds;
        field->hull = i ? fw_hull_join(&field->hull, &child->hull) : child->hull;
        if (child->has_subject) {
            field->subject =
                field->has_subject ? fw_box_join(&field->subject, &child->subject) : child->subject;
            field->has_subject = true;
        } else if (i == 0) {
            field->subject = child->subject;
        }
        if (child->feature_size > 0) {
            log_sizes += (double)child->node_count * log(child->feature_size);
            weights += (double)child->node_count;
        }
    }
    field->feature_size = weights > 0 ? exp(log_sizes / weights) : 0;
    return true;
}

/** Fills in what follows from what the node set. */
static bool finish(fw_field *field, fw_error *error) {
    if (field->node->role == FW_NODE_LEAF && field->hull.growth == 0) {
        field->hull = fw_hull_of_box(field->bounds);
    }
    if (fw_box_is_finite(&field->bounds)) {
        field->subject = field->bounds;
        field->has_subject = true;
    }
    if (field->node->role == FW_NODE_WARP && field->call.copies > 1) {
        field->node_count *= (size_t)field->call.copies;
    }
    if (field->node->role == FW_NODE_WARP) {
        bool pays = field->call.instances > field->call.copies &&
                    (size_t)field->call.instances <= INSTANCES_PER_NODE * field->node_count;
        field->call.instances = pays ? field->call.instances : 0;
        field->written_count *= pays ? field->call.instances : FW_MAX(field->call.copies, 1);
    }
    forget_borrowed_values(field);
    return field->node_count <= FW_MAX_FIELD_NODES ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it has %zu nodes, past the limit of %zu; use fewer, or blobs for spheres",
                   field->node->info.name, field->node_count, FW_MAX_FIELD_NODES);
}

fw_field *fw_field_make(const fw_node *node, fw_field *const *children, size_t child_count,
                        const fw_arg *args, const fw_notes *notes, fw_error *error) {
    fw_field *field = fw_alloc(1, sizeof *field, error);
    if (!field) {
        return NULL;
    }
    field->node = node;
    field->owners = 1;
    field->node_count = 1;
    field->written_count = 1;
    field->material_uses = child_count ? 0 : FW_USES_DEFAULT;
    field->values = fw_arena_alloc(&field->arena, count_params(node), sizeof(fw_value), error);
    fw_field *made = NULL;
    if (!field->values || !check_child_count(&node->info, child_count, error) ||
        !fw_params_resolve(node->info.params, args, field->values, error) ||
        (child_count > 0 && !adopt(field, children, child_count, error))) {
        fw_error_prefix(error, "%s: ", node->info.name);
    } else if (node->role == FW_NODE_RECIPE) {
        made = node->expand(field, notes, error);
    } else if (node->prepare(field, notes, error) && finish(field, error)) {
        return field;
    }
    fw_field_destroy(field);
    return made;
}

fw_field *fw_field_combine(const char *node, fw_field *const *children, size_t child_count,
                           const fw_arg *args, const fw_notes *notes, fw_error *error) {
    const fw_node *kind = fw_node_find(node, error);
    return kind ? fw_field_make(kind, children, child_count, args, notes, error) : NULL;
}

fw_field *fw_field_create(const char *node, const fw_arg *args, const fw_notes *notes,
                          fw_error *error) {
    return fw_field_combine(node, NULL, 0, args, notes, error);
}

fw_field *fw_field_retain(fw_field *field) {
    field->owners++;
    return field;
}

/** A list stands in for recursion, since a tree may be as deep as it is large. */
void fw_field_destroy(fw_field *field) {
    fw_field *next = field && --field->owners == 0 ? field : NULL;
    while (next) {
        field = next;
        next = field->next_to_destroy;
        for (size_t i = 0; i < field->child_count; i++) {
            fw_field *child = field->children[i];
            if (--child->owners == 0) {
                child->next_to_destroy = next;
                next = child;
            }
        }
        fw_arena_clear(&field->arena);
        free(field);
    }
}

void fw_field_fit(fw_field *field, fw_hull hull) {
    field->hull = hull;
    field->bounds = fw_hull_bounds(&hull, 0);
}

fw_box fw_field_bounds(const fw_field *field) {
    return field->bounds;
}

fw_box fw_field_subject(const fw_field *field) {
    if (field->has_subject) {
        return field->subject;
    }
    return fw_box_grow(&field->subject, 4 * fw_field_feature_size(field));
}

double fw_field_feature_size(const fw_field *field) {
    return field->feature_size > 0 ? field->feature_size : 1;
}

fw_value fw_field_param(const fw_field *field, const char *name) {
    const fw_param *params = field->node->info.params;
    const fw_param *param = fw_params_find(params, name, NULL);
    return param ? field->values[param - params] : (fw_value){0};
}
