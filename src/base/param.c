#include "fieldwork/param.h"

#include "base/colour.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const char *fw_type_name(fw_type type) {
    static const char *const names[] = {
        [FW_TYPE_NONE] = "nothing",
        [FW_TYPE_NUMBER] = "number",
        [FW_TYPE_INTEGER] = "integer",
        [FW_TYPE_BOOLEAN] = "boolean",
        [FW_TYPE_COLOUR] = "colour",
        [FW_TYPE_CHOICE] = "choice",
        [FW_TYPE_PATH] = "path",
        [FW_TYPE_TABLE] = "table",
        [FW_TYPE_HEIGHTMAP] = "heightmap",
        [FW_TYPE_VECTOR] = "vector",
        [FW_TYPE_TEXT] = "text",
        [FW_TYPE_LIST] = "list",
        [FW_TYPE_RECORD] = "table of named values",
        [FW_TYPE_MESH] = "mesh",
        [FW_TYPE_VOLUME] = "volume",
    };
    return names[type];
}

const fw_param *fw_params_find(const fw_param *params, const char *name, fw_error *error) {
    fw_spelling spelling = {.wrong = name};
    for (const fw_param *param = params; param->name; param++) {
        if (strcmp(param->name, name) == 0) {
            return param;
        }
    }
    fw_text names = {0};
    for (const fw_param *param = params; param->name; param++) {
        fw_spelling_offer(&spelling, param->name);
        fw_text_printf(&names, "%s%s", param == params ? "" : ", ", param->name);
    }
    if (spelling.nearest) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "no parameter is called \"%.80s\"; did you mean \"%s\"?", name,
                     spelling.nearest);
    } else {
        fw_error_set(error, FW_ERROR_USAGE, "no parameter is called \"%.80s\"; use one of %s", name,
                     fw_text_string(&names));
    }
    fw_text_clear(&names);
    return NULL;
}

static void describe_range(const fw_param *param, fw_text *text) {
    fw_text_printf(text, param->type == FW_TYPE_INTEGER ? "a whole number" : "a number");
    if (isfinite(param->min)) {
        fw_text_printf(text, param->above_min ? " above %.10g" : " from %.10g", param->min);
    }
    if (isfinite(param->max)) {
        fw_text_printf(text, " up to %.10g", param->max);
    } else if (isfinite(param->min) && !param->above_min) {
        fw_text_printf(text, " up");
    }
}

static void describe_choices(const fw_param *param, const char *given, fw_text *text) {
    fw_spelling spelling = {.wrong = given};
    for (const char *const *choice = param->choices; *choice; choice++) {
        fw_text_printf(text, "%s%s", choice == param->choices ? "one of " : ", ", *choice);
        fw_spelling_offer(&spelling, *choice);
    }
    if (spelling.nearest) {
        fw_text_printf(text, " (did you mean \"%s\"?)", spelling.nearest);
    }
}

/** Fails, saying what the parameter takes in place of `given`. */
static bool refuse(const fw_param *param, const char *given, fw_error *error) {
    fw_text wanted = {0};
    switch (param->type) {
    case FW_TYPE_NUMBER:
    case FW_TYPE_INTEGER:
        describe_range(param, &wanted);
        break;
    case FW_TYPE_VECTOR:
        fw_text_printf(&wanted, "x, y and z, each ");
        describe_range(param, &wanted);
        break;
    case FW_TYPE_BOOLEAN:
        fw_text_printf(&wanted, "true or false");
        break;
    case FW_TYPE_COLOUR:
        fw_text_printf(&wanted, "#rrggbb, or r,g,b with each from 0 to 1");
        break;
    case FW_TYPE_CHOICE:
        describe_choices(param, given, &wanted);
        break;
    default:
        fw_text_printf(&wanted, "a %s", fw_type_name(param->type));
    }
    fw_error_set(error, FW_ERROR_USAGE, "%s is \"%.80s\"; give %s", param->name, given,
                 fw_text_string(&wanted));
    fw_text_clear(&wanted);
    return false;
}

static bool in_range(const fw_param *param, double number) {
    return isfinite(number) && number <= param->max &&
           (param->above_min ? number > param->min : number >= param->min);
}

/** Whether `value` suits `param`. A choice comes to point at the declaration's own text. */
static bool accept(const fw_param *param, fw_value *value) {
    bool numeric = value->type == FW_TYPE_NUMBER || value->type == FW_TYPE_INTEGER;
    if (numeric && (param->type == FW_TYPE_NUMBER || param->type == FW_TYPE_INTEGER)) {
        value->type = param->type;
        return in_range(param, value->number) &&
               (param->type == FW_TYPE_NUMBER || value->number == floor(value->number));
    }
    if (numeric && param->type == FW_TYPE_VECTOR) {
        double number = value->number;
        *value = (fw_value){FW_TYPE_VECTOR, .vector = {number, number, number}};
    }
    if (value->type != param->type) {
        return false;
    }
    switch (param->type) {
    case FW_TYPE_VECTOR:
        return in_range(param, value->vector[0]) && in_range(param, value->vector[1]) &&
               in_range(param, value->vector[2]);
    case FW_TYPE_TEXT:
        return value->text != NULL;
    case FW_TYPE_MESH:
        return value->mesh != NULL;
    case FW_TYPE_VOLUME:
        return value->volume != NULL;
    case FW_TYPE_COLOUR:
        for (int part = 0; part < 3; part++) {
            if (!(value->vector[part] >= 0 && value->vector[part] <= 1)) {
                return false;
            }
        }
        return true;
    case FW_TYPE_CHOICE:
        for (const char *const *choice = param->choices; value->text && *choice; choice++) {
            if (strcasecmp(*choice, value->text) == 0) {
                value->text = *choice;
                return true;
            }
        }
        return false;
    case FW_TYPE_PATH:
        return value->text && *value->text;
    case FW_TYPE_TABLE:
        return value->table != NULL;
    case FW_TYPE_HEIGHTMAP:
        return value->heightmap != NULL;
    default:
        return true;
    }
}

bool fw_params_resolve(const fw_param *params, const fw_arg *args, fw_value *values,
                       fw_error *error) {
    for (size_t i = 0; params[i].name; i++) {
        values[i] = params[i].fallback;
    }
    for (const fw_arg *arg = args; arg && arg->name; arg++) {
        const fw_param *param = fw_params_find(params, arg->name, error);
        if (!param) {
            return false;
        }
        if (arg->value.type == FW_TYPE_NONE) {
            continue;
        }
        values[param - params] = arg->value;
        if (!accept(param, &values[param - params])) {
            char given[128];
            fw_value_format(&arg->value, given, sizeof given);
            return refuse(param, given, error);
        }
    }
    for (size_t i = 0; params[i].name; i++) {
        if (params[i].required && values[i].type == FW_TYPE_NONE) {
            return fw_fail(error, FW_ERROR_USAGE, "%s is missing; give a %s", params[i].name,
                           fw_type_name(params[i].type));
        }
    }
    return true;
}

static bool parse_boolean(const char *text, double *number) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    for (int i = 0; words[i]; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *number = i % 2;
            return true;
        }
    }
    return false;
}

static bool parse_three_numbers(const char *text, double vector[3]) {
    const char *end = text + strlen(text);
    for (int part = 0; part < 3; part++) {
        text = fw_number_scan(text + strspn(text, " "), end, &vector[part]);
        if (!text || *text++ != (part < 2 ? ',' : '\0')) {
            return false;
        }
    }
    return true;
}

static bool parse(const char *text, fw_value *value) {
    switch (value->type) {
    case FW_TYPE_NUMBER:
    case FW_TYPE_INTEGER:
        return fw_number_parse(text, strlen(text), &value->number);
    case FW_TYPE_BOOLEAN:
        return parse_boolean(text, &value->number);
    case FW_TYPE_COLOUR:
        return fw_colour_parse_hex(text, value->vector) || parse_three_numbers(text, value->vector);
    case FW_TYPE_VECTOR:
        if (fw_number_parse(text, strlen(text), &value->number)) {
            value->type = FW_TYPE_NUMBER;
            return true;
        }
        return parse_three_numbers(text, value->vector);
    case FW_TYPE_CHOICE:
    case FW_TYPE_PATH:
    case FW_TYPE_TEXT:
        value->text = text;
        return true;
    default:
        return false;
    }
}

bool fw_param_parse(const fw_param *param, const char *text, fw_value *value, fw_error *error) {
    *value = (fw_value){.type = param->type};
    return (parse(text, value) && accept(param, value)) || refuse(param, text, error);
}

void fw_value_format(const fw_value *value, char *text, size_t size) {
    char parts[3][FW_NUMBER_TEXT_SIZE];
    switch (value->type) {
    case FW_TYPE_NUMBER:
    case FW_TYPE_INTEGER:
        fw_number_format(value->number, parts[0]);
        snprintf(text, size, "%s", parts[0]);
        break;
    case FW_TYPE_BOOLEAN:
        snprintf(text, size, "%s", value->number != 0 ? "true" : "false");
        break;
    case FW_TYPE_COLOUR:
    case FW_TYPE_VECTOR:
        for (int part = 0; part < 3; part++) {
            fw_number_format(value->vector[part], parts[part]);
        }
        snprintf(text, size, "%s,%s,%s", parts[0], parts[1], parts[2]);
        break;
    case FW_TYPE_CHOICE:
    case FW_TYPE_PATH:
    case FW_TYPE_TEXT:
        snprintf(text, size, "%s", value->text ? value->text : "");
        break;
    default:
        snprintf(text, size, "%s", fw_type_name(value->type));
    }
}
