#include "particles/part.h"

#include "base/error.h"
#include "data/release.h"
#include "field/user/rewrite.h"
#include "particles/plan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NAME_LENGTH = 40
};

static bool own_value(fw_arena *arena, fw_value *value, fw_error *error);

static bool own_record(fw_arena *arena, fw_value *value, fw_error *error) {
    size_t count = 0;
    while (value->record && value->record[count].name) {
        count++;
    }
    fw_arg *copy = fw_arena_alloc(arena, count + 1, sizeof *copy, error);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = (fw_arg){fw_arena_copy_text(arena, value->record[i].name, error),
                           value->record[i].value};
        if (!copy[i].name || !own_value(arena, &copy[i].value, error)) {
            return false;
        }
    }
    value->record = copy;
    return copy != NULL;
}

static bool own_list(fw_arena *arena, fw_value *value, fw_error *error) {
    fw_value *copy = fw_arena_alloc(arena, value->list.count, sizeof *copy, error);
    for (size_t i = 0; copy && i < value->list.count; i++) {
        copy[i] = value->list.items[i];
        if (!own_value(arena, &copy[i], error)) {
            return false;
        }
    }
    value->list.items = copy;
    return copy != NULL;
}

static bool own_value(fw_arena *arena, fw_value *value, fw_error *error) {
    switch (value->type) {
    case FW_TYPE_TEXT:
    case FW_TYPE_PATH:
        value->text = fw_arena_copy_text(arena, value->text, error);
        return value->text != NULL;
    case FW_TYPE_TABLE:
        value->table =
            fw_arena_own(arena, fw_table_copy(value->table, error), fw_table_release, error);
        return value->table != NULL;
    case FW_TYPE_RECORD:
        return own_record(arena, value, error);
    case FW_TYPE_LIST:
        return own_list(arena, value, error);
    default:
        return true;
    }
}

static bool may_hold(const fw_part_kind *holder, const fw_part_kind *held, fw_error *error) {
    const char *name = held->info.name;
    if (holder->role == FW_PART_EVENT) {
        return held->role == FW_PART_ACTION ||
               fw_fail(error, FW_ERROR_USAGE, "%s is no action; move it out to the type", name);
    }
    if (holder->role != FW_PART_SIMULATION && holder->role != FW_PART_TYPE) {
        return fw_fail(error, FW_ERROR_USAGE, "it holds no parts; move %s out of it", name);
    }
    if (held->role == FW_PART_ACTION) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "%s is an action; put it in an event, as in on_age{ 1, %s{...} }", name,
                       name);
    }
    return held->role > holder->role ||
           fw_fail(error, FW_ERROR_USAGE, "it cannot hold %s{...}; put them side by side", name);
}

static bool adopt(fw_part *part, const fw_part_params *params, fw_error *error) {
    const fw_node_info *info = &part->kind->info;
    if (params->field ? info->max_children == 0 : info->min_children > 0) {
        return fw_fail(error, FW_ERROR_USAGE,
                       params->field ? "it takes no field; give that to collide, or to an emitter"
                                     : "it has no field; give it one as its first item");
    }
    part->field = params->field ? fw_field_retain(params->field) : NULL;
    part->parts = fw_arena_alloc(&part->arena, params->part_count, sizeof(fw_part *), error);
    for (size_t i = 0; part->parts && i < params->part_count; i++) {
        if (!may_hold(part->kind, params->parts[i]->kind, error)) {
            return false;
        }
        part->parts[part->part_count++] = fw_part_retain(params->parts[i]);
    }
    return part->parts != NULL;
}

static bool fill(fw_part *part, const fw_part_params *params, fw_error *error) {
    const fw_part_kind *kind = part->kind;
    char label[512];
    snprintf(label, sizeof label, "%.400s%s%s", params->place ? params->place : "",
             params->place ? ": " : "", kind->info.name);
    part->label = fw_arena_copy_text(&part->arena, label, error);
    bool filled = part->label &&
                  fw_params_resolve(kind->info.params, params->args, part->values, error) &&
                  adopt(part, params, error);
    for (size_t i = 0; filled && kind->info.params[i].name; i++) {
        filled = own_value(&part->arena, &part->values[i], error);
    }
    if (filled && (!kind->prepare || kind->prepare(part, error))) {
        return kind->role != FW_PART_SIMULATION || fw_plan_check(part, error);
    }
    // A fault in a user's GLSL has its file and line already.
    if (error && error->status == FW_ERROR_USAGE) {
        fw_error_prefix(error, "%s: ", kind->info.name);
    }
    return false;
}

fw_part *fw_part_create(const char *kind, const fw_part_params *params, fw_error *error) {
    static const fw_part_params none;
    const fw_part_kind *found = fw_part_kind_find(kind, error);
    fw_part *part = found ? fw_alloc(1, sizeof *part, error) : NULL;
    if (!part) {
        return NULL;
    }
    part->kind = found;
    part->owners = 1;
    if (!fill(part, params ? params : &none, error)) {
        fw_part_destroy(part);
        return NULL;
    }
    return part;
}

fw_part *fw_part_retain(fw_part *part) {
    part->owners++;
    return part;
}

void fw_part_destroy(fw_part *part) {
    if (part && --part->owners == 0) {
        for (size_t i = 0; i < part->part_count; i++) {
            fw_part_destroy(part->parts[i]);
        }
        fw_field_destroy(part->field);
        fw_arena_clear(&part->arena);
        free(part);
    }
}

fw_value fw_part_param(const fw_part *part, const char *name) {
    const fw_param *params = part->kind->info.params;
    for (size_t i = 0; params[i].name; i++) {
        if (strcmp(params[i].name, name) == 0) {
            return part->values[i];
        }
    }
    return (fw_value){0};
}

bool fw_part_check_name(const char *name, fw_error *error) {
    static const char reserved[] = " active asm cast class common enum extern external filter fixed"
                                   " flat goto half inline input interface long namespace output"
                                   " partition patch public resource sample short sizeof smooth"
                                   " static template this union unsigned using volatile ";
    char spaced[MAX_NAME_LENGTH + 3];
    bool fits = snprintf(spaced, sizeof spaced, " %s ", name) < (int)sizeof spaced;
    return (fits && fw_user_code_may_declare(name) && name[0] != '_' && !strstr(name, "__") &&
            strncmp(name, "gl_", 3) != 0 && strncmp(name, "own", 3) != 0 &&
            !strstr(reserved, spaced)) ||
           fw_fail(error, FW_ERROR_USAGE,
                   "\"%.60s\" cannot be a name in GLSL; choose a word of up to %d letters, digits "
                   "and _ that the language does not use",
                   name, MAX_NAME_LENGTH);
}

bool fw_part_take_code(fw_part *part, const char *text, const char *entry, fw_error *error) {
    fw_value source = fw_part_param(part, "source");
    fw_value line = fw_part_param(part, "line");
    part->code_source = source.type ? source.text : part->label;
    part->code_line = line.type ? (int)line.number : 1;
    const fw_user_code code = {.text = text,
                               .source = part->code_source,
                               .line = part->code_line,
                               .prefix = "",
                               .entry = entry};
    fw_text glsl = {0};
    if (fw_user_code_rewrite(&code, &glsl, error) && fw_text_check(&glsl, error)) {
        part->code = fw_arena_copy_text(&part->arena, fw_text_string(&glsl), error);
    }
    fw_text_clear(&glsl);
    return part->code != NULL;
}
