/** Checking and copying a struct by its declaration. */
#include "biome/vocabulary.h"

#include "base/error.h"
#include "field/release.h"

#include <math.h>
#include <string.h>

static void release_mask(void *mask) {
    fw_mask_destroy(mask);
}

fw_mask *fw_own_mask(fw_arena *arena, fw_mask *mask, fw_error *error) {
    return fw_arena_own(arena, mask, release_mask, error);
}

fw_field *fw_own_field(fw_arena *arena, fw_field *field, fw_error *error) {
    return fw_arena_own(arena, field, fw_field_release, error);
}

static bool is_given(double number) {
    return number != 0 || signbit(number);
}

static fw_value load(const fw_param *param, const void *member) {
    const double *numbers = member;
    fw_value value = {.type = param->type};
    bool given;
    if (param->type == FW_TYPE_NUMBER) {
        value.number = *numbers;
        given = is_given(*numbers);
    } else if (param->type == FW_TYPE_INTEGER) {
        value.number = *(const int *)member;
        given = value.number != 0;
    } else if (param->type == FW_TYPE_COLOUR) {
        memcpy(value.vector, numbers, sizeof value.vector);
        given = param->required || is_given(numbers[0]) || numbers[1] != 0 || numbers[2] != 0;
    } else {
        value.text = *(const char *const *)member;
        given = value.text && *value.text;
    }
    return given ? value : (fw_value){0};
}

static bool keep_value(const fw_param *param, void *member, fw_arena *arena, fw_error *error) {
    fw_value value;
    const fw_arg args[] = {{param->name, load(param, member)}, {0}};
    if (!fw_params_resolve((const fw_param[]){*param, {0}}, args, &value, error)) {
        return false;
    }
    if (param->type == FW_TYPE_TEXT || param->type == FW_TYPE_CHOICE) {
        const char **text = member;
        *text = value.type ? fw_arena_copy_text(arena, value.text, error) : NULL;
        return *text || !value.type;
    }
    if (value.type && param->type == FW_TYPE_INTEGER) {
        *(int *)member = (int)value.number;
    } else if (value.type) {
        memcpy(member, value.vector, (param->type == FW_TYPE_COLOUR ? 3 : 1) * sizeof(double));
    }
    return true;
}

/** Points `*items` at a copy, which it returns. */
static char *copy_list(const char *name, void *items, size_t count, size_t item_size,
                       fw_arena *arena, fw_error *error) {
    if (count > FW_MAX_BIOME_LIST) {
        fw_error_set(error, FW_ERROR_USAGE, "%s has %zu items; give at most %d", name, count,
                     FW_MAX_BIOME_LIST);
        return NULL;
    }
    const void *given;
    memcpy(&given, items, sizeof given);
    char *copy = fw_arena_alloc(arena, count, item_size, error);
    if (copy) {
        memcpy(copy, given, count * item_size);
        memcpy(items, &copy, sizeof copy);
    }
    return copy;
}

static bool keep_curve(const char *name, fw_curve *curve, fw_arena *arena, fw_error *error) {
    for (size_t i = 0; i < curve->count; i++) {
        if (!(fabs(curve->stops[i][0]) + fabs(curve->stops[i][1]) < 1e30) ||
            (i > 0 && curve->stops[i][0] < curve->stops[i - 1][0])) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "%s has a bad stop, number %zu; give finite pairs, with rising values",
                           name, i + 1);
        }
    }
    return curve->count == 0 ||
           copy_list(name, &curve->stops, curve->count, sizeof *curve->stops, arena, error);
}

static bool keep_sections(const fw_biome_setting *setting, char *member, fw_arena *arena,
                          fw_error *error) {
    size_t count = 1;
    if (setting->form == FW_SETTING_SECTIONS) {
        memcpy(&count, member + sizeof(void *), sizeof count);
    }
    size_t size = setting->section->size;
    char *items = copy_list(setting->param.name, member, count, size, arena, error);
    for (size_t i = 0; items && i < count; i++) {
        if (!fw_section_keep(setting->section, items + i * size, arena, error)) {
            fw_error_prefix(error, "%s: ", setting->param.name);
            return false;
        }
    }
    return items != NULL;
}

static bool keep_setting(const fw_biome_setting *setting, char *member, fw_arena *arena,
                         fw_error *error) {
    const fw_param *param = &setting->param;
    if (setting->form == FW_SETTING_VALUE) {
        return keep_value(param, member, arena, error);
    }
    if (setting->form == FW_SETTING_CURVE) {
        return keep_curve(param->name, (void *)member, arena, error);
    }
    void *object;
    memcpy(&object, member, sizeof object);
    if (!object) {
        return !param->required ||
               fw_fail(error, FW_ERROR_USAGE, "%s is missing; give one", param->name);
    }
    if (setting->section) {
        return keep_sections(setting, member, arena, error);
    }
    return setting->form == FW_SETTING_MASK
               ? fw_own_mask(arena, fw_mask_retain(object), error) != NULL
               : fw_own_field(arena, fw_field_retain(object), error) != NULL;
}

bool fw_section_keep(const fw_biome_section *section, void *record, fw_arena *arena,
                     fw_error *error) {
    for (const fw_biome_setting *each = section->settings; each->param.name; each++) {
        if (!keep_setting(each, (char *)record + each->offset, arena, error)) {
            return false;
        }
    }
    return true;
}

double fw_curve_at(const fw_curve *curve, double value) {
    size_t passed = 0;
    while (passed < curve->count && curve->stops[passed][0] <= value) {
        passed++;
    }
    if (passed == 0 || passed == curve->count) {
        return curve->stops[passed ? passed - 1 : 0][1];
    }
    const double *before = curve->stops[passed - 1];
    const double *after = curve->stops[passed];
    return before[1] + (after[1] - before[1]) * (value - before[0]) / (after[0] - before[0]);
}
