#include "base/error.h"
#include "field/lone_leaf.h"
#include "field/material_store.h"
#include "field/split.h"
#include "field/tree.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool fw_gpu_field_add(fw_gpu_field *field, const fw_binding *bindings, fw_error *error) {
    for (; bindings->name; bindings++) {
        if (field->binding_count + 1 == FW_MAX_FIELD_BINDINGS) {
            return fw_fail(error, FW_ERROR_INPUT, "a field may have %d uniforms; use fewer nodes",
                           FW_MAX_FIELD_BINDINGS - 1);
        }
        field->bindings[field->binding_count++] = *bindings;
    }
    return true;
}

bool fw_gpu_field_bind(fw_gpu_field *field, const fw_binding *members, fw_error *error) {
    for (; members->name; members++) {
        size_t size = strlen(field->uniform) + 1 + strlen(members->name) + 1;
        char *name = fw_arena_alloc(&field->arena, size, 1, error);
        if (!name) {
            return false;
        }
        snprintf(name, size, "%s.%s", field->uniform, members->name);
        fw_binding whole[2] = {*members};
        whole[0].name = name;
        if (!fw_gpu_field_add(field, whole, error)) {
            return false;
        }
    }
    return true;
}

static void set_space(fw_gpu_field *target, fw_gpu *gpu, const fw_field *field,
                      const fw_gpu_field_params *params) {
    target->gpu = gpu;
    target->band = params->band;
    target->searched = params->searched;
    target->materials = params->materials;
    target->opaque = params->opaque;
    target->bare_is_clear = params->bare_is_clear;
    target->outermost = params->outermost;
    target->placed = params->placed;
    target->store = params->store;
    target->span = params->span;
    target->march_band = params->march_band;
    target->unit = ldexp(1, ilogb(fw_field_feature_size(field)));
    target->finest = fw_field_feature_size(field);
    memcpy(target->origin, params->origin, sizeof target->origin);
}

bool fw_gpu_field_upload_leaf(fw_gpu_field *target, fw_gpu *gpu, const fw_field *leaf,
                              const fw_gpu_field_params *params, const char *uniform,
                              fw_error *error) {
    set_space(target, gpu, leaf, params);
    target->uniform = uniform;
    return leaf->node->upload(leaf, target, error);
}

static bool upload(fw_gpu_field *target, fw_gpu *gpu, const fw_field *field,
                   const fw_gpu_field_params *params, fw_error *error) {
    bool has_materials = field->material_uses & FW_USES_MATERIAL;
    if (params->materials && has_materials &&
        !fw_store_add_materials(params->store, params->store->root, &target->glsl, error)) {
        return false;
    }
    set_space(target, gpu, field, params);
    return fw_lone_leaf_suits(field, params) ? fw_lone_leaf_upload(target, field, params, error)
                                             : fw_tree_upload(target, field, params, error);
}

fw_gpu_field *fw_gpu_field_create(fw_gpu *gpu, const fw_field *field,
                                  const fw_gpu_field_params *params, fw_error *error) {
    fw_gpu_field *target = fw_alloc(1, sizeof *target, error);
    if (!target) {
        return NULL;
    }
    fw_material_store store = {.root = params->whole ? params->whole : field};
    fw_gpu_field_params stored = *params;
    stored.store = &store;
    bool uploaded;
    if (params->rendered && params->evaluator == FW_EVALUATOR_AUTO &&
        fw_split_suits(field, params)) {
        set_space(target, gpu, field, params);
        uploaded = fw_split_upload(target, field, params, error);
    } else {
        uploaded =
            upload(target, gpu, field, &stored, error) && fw_store_upload(&store, target, error);
    }
    uploaded = uploaded && fw_text_check(&target->glsl, error);
    fw_store_clear(&store);
    target->store = NULL;
    if (!uploaded) {
        fw_gpu_field_destroy(target);
        return NULL;
    }
    return target;
}

void fw_gpu_field_destroy(fw_gpu_field *field) {
    if (field) {
        fw_arena_clear(&field->arena);
        fw_text_clear(&field->glsl);
        free(field);
    }
}

static void release(void *field) {
    fw_gpu_field_destroy(field);
}

fw_gpu_field *fw_gpu_field_own(fw_arena *arena, fw_gpu_field *field, fw_error *error) {
    return fw_arena_own(arena, field, release, error);
}
