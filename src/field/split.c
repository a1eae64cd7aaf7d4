#include "field/split.h"

#include "base/error.h"
#include "field/inner.h"
#include "field/lone_leaf.h"
#include "field/node.h"
#include "field/release.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /** Each is one more marcher to compile. */
    MAX_LEAVES = 6,
    /** Moved leaves are set apart only up to this many in all, since each part has textures of its
     *  own for its materials, and the tree would share them. */
    MAX_WITH_MOVED = 4,
};

/** The band that tells which part a hit is on, in sizes of the union's features. */
#define TELLING_BAND 0.05

/** Bounds that overlap by less of the smaller's size than this only touch. */
#define TOUCHING 1e-3

typedef struct parts {
    fw_field *leaves[MAX_LEAVES];
    size_t leaf_count, rest_count;
    fw_field **rest;
    size_t clear_count; /**< Of the rest, the first that are glass with something sunk in it. */
} parts;

static bool is_hard_union(const fw_field *field) {
    return field->node->role == FW_NODE_BLEND && field->blend.boolean == FW_UNION &&
           field->blend.style == FW_BLEND_HARD;
}

static bool is_clear(const fw_field *field, const fw_gpu_field_params *params) {
    unsigned uses = field->material_uses;
    bool bare = !(uses & FW_USES_MATERIAL) || (uses & FW_USES_DEFAULT);
    return (uses & FW_USES_TRANSMISSION) || (bare && params->bare_is_clear);
}

static bool overlap(const fw_box *a, const fw_box *b) {
    bool deep = true;
    for (int axis = 0; deep && axis < 3; axis++) {
        double shared = fmin(a->max[axis], b->max[axis]) - fmax(a->min[axis], b->min[axis]);
        double smaller = fmin(a->max[axis] - a->min[axis], b->max[axis] - b->min[axis]);
        deep = shared > (isfinite(smaller) ? TOUCHING * smaller : 0);
    }
    return deep;
}

/** Puts glass first. It gets a marcher of its own only if something opaque may be in it. */
static void set_glass_apart(parts *found, const fw_gpu_field_params *params) {
    size_t clear = 0;
    for (size_t i = 0; params->materials && i < found->rest_count; i++) {
        fw_field *part = found->rest[i];
        if (is_clear(part, params)) {
            found->rest[i] = found->rest[clear];
            found->rest[clear++] = part;
        }
    }
    for (size_t i = 0; i < clear && !found->clear_count; i++) {
        for (size_t j = clear; j < found->rest_count; j++) {
            found->clear_count = overlap(&found->rest[i]->bounds, &found->rest[j]->bounds)
                                     ? clear
                                     : found->clear_count;
        }
    }
}

/** Copies of one leaf stay in the tree, which uploads it once for them all. */
static void set_moved_leaves_apart(parts *found) {
    size_t places[MAX_WITH_MOVED];
    size_t count = 0;
    for (size_t i = 0; i < found->rest_count; i++) {
        const fw_field *core = fw_field_core(found->rest[i], true);
        if (core->node->role != FW_NODE_LEAF) {
            continue;
        }
        bool fits = found->leaf_count + count < MAX_WITH_MOVED;
        for (size_t j = 0; j < count; j++) {
            fits &= fw_field_core(found->rest[places[j]], true) != core;
        }
        if (!fits) {
            return;
        }
        places[count++] = i;
    }
    while (count-- > 0) {
        found->leaves[found->leaf_count++] = found->rest[places[count]];
        found->rest[places[count]] = found->rest[--found->rest_count];
    }
}

/** The caller frees `rest`. A union that has too many leaves is given none. */
static bool find_parts(const fw_field *root, const fw_gpu_field_params *params, parts *found,
                       fw_error *error) {
    *found = (parts){.rest = fw_alloc(root->node_count, sizeof(fw_field *), error)};
    const fw_field **pending = fw_alloc(root->node_count, sizeof(fw_field *), error);
    bool made = found->rest && pending;
    size_t waiting = 0;
    for (const fw_field *at = made ? root : NULL; at; at = waiting ? pending[--waiting] : NULL) {
        for (size_t i = 0; i < at->child_count; i++) {
            fw_field *child = at->children[i];
            if (is_hard_union(child)) {
                pending[waiting++] = child;
            } else if (fw_field_core(child, false)->node->role != FW_NODE_LEAF) {
                found->rest[found->rest_count++] = child;
            } else if (found->leaf_count++ < MAX_LEAVES) {
                found->leaves[found->leaf_count - 1] = child;
            }
        }
    }
    free(pending);
    if (found->leaf_count > MAX_LEAVES) {
        found->leaf_count = 0;
    } else if (made) {
        set_moved_leaves_apart(found);
        set_glass_apart(found, params);
    }
    return made;
}

bool fw_split_suits(const fw_field *field, const fw_gpu_field_params *params) {
    parts found = {0};
    bool suits = is_hard_union(field) && find_parts(field, params, &found, NULL) &&
                 found.leaf_count + found.clear_count > 0;
    free(found.rest);
    return suits;
}

/** Instances come last, since they gain the most from knowing of a nearer hit. */
static size_t put_in_order(const parts *found, const fw_field **order, size_t count) {
    for (int last = 0; last < 2; last++) {
        for (size_t i = 0; i < found->leaf_count; i++) {
            if ((fw_field_core(found->leaves[i], true)->child_count > 0) == last) {
                order[count++] = found->leaves[i];
            }
        }
    }
    return count;
}

static bool upload_part(fw_gpu_field *target, const fw_field *part, size_t index,
                        const fw_gpu_field_params *params, fw_error *error) {
    char name[32];
    snprintf(name, sizeof name, "part%zu_", index);
    const fw_gpu_field *inner = fw_inner_upload(target, part, params, name, error);
    snprintf(name, sizeof name, "part%zu_units", index);
    fw_text_printf(&target->glsl, "uniform float %s;\n", name);
    const char *kept = inner ? fw_arena_copy_text(&target->arena, name, error) : NULL;
    return kept &&
           fw_gpu_field_add(
               target, (fw_binding[]){{kept, .value = {target->unit / inner->unit}}, {0}}, error);
}

bool fw_split_upload(fw_gpu_field *target, const fw_field *field, const fw_gpu_field_params *params,
                     fw_error *error) {
    parts found;
    const fw_field *order[MAX_LEAVES + 2];
    size_t count = 0;
    bool going = find_parts(field, params, &found, error);
    const size_t ends[3] = {0, found.clear_count, found.rest_count};
    for (int group = 0; going && group < 2; group++) {
        if (ends[group + 1] > ends[group]) {
            fw_field *joined = fw_field_combine("union", found.rest + ends[group],
                                                ends[group + 1] - ends[group], NULL, NULL, error);
            going =
                (order[count++] = fw_arena_own(&target->arena, joined, fw_field_release, error));
        }
    }
    free(found.rest);

    fw_gpu_field_params inner = *params;
    inner.band = fmax(params->band, TELLING_BAND * fw_field_feature_size(field));
    inner.span = fmax(params->span, fw_hull_of_box(fw_field_subject(field)).radius * 1000);
    inner.whole = field;
    inner.rendered = inner.outermost = false;
    inner.opaque = true;
    count = put_in_order(&found, order, count);
    unsigned clear = 0;
    for (size_t i = 0; going && i < count; i++) {
        clear |= (unsigned)(params->materials && is_clear(order[i], params)) << i;
        going = upload_part(target, order[i], i, &inner, error);
    }
    const fw_binding band[] = {{"split_band", .value = {0.99 * inner.band / target->unit}}, {0}};
    going = going && fw_gpu_field_add(target, band, error);
    fw_text_printf(&target->glsl, "#define CLEAR_PARTS %u\n#define EACH_PART(DO)", clear);
    for (size_t i = 0; i < count; i++) {
        fw_text_printf(&target->glsl, " DO(%zu)", i);
    }
    fw_text_printf(&target->glsl, "\n%s%s#include \"field/split.glsl\"\n",
                   params->opaque ? "" : "#define SPLIT_IS_ENTERED\n",
                   params->materials ? "#define SPLIT_MATERIALS\n" : "");
    return going;
}
