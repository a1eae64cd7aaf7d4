/** A user's own function. Its text follows the code and the names and types of its parameters,
 * whose values are in the field's list. */
#include "field/nodes/glsl.h"

#include "base/error.h"
#include "field/glsl_tokens.h"
#include "field/nodes/change.h"
#include "field/release.h"
#include "field/user/rewrite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    CODE,
    BOUNDS,
    PARAMS,
    LIPSCHITZ,
    SOURCE,
    LINE,
    FILE_NAME,
    FUNCTION,
    TIME,
    INCLUDE
};

enum {
    MAX_CODE_BYTES = 1 << 18,
    MAX_USER_PARAMS = 256,
    MAX_NAME = 64,
};

/** Half the side of a box that cuts nothing. */
#define UNCUT 1e30

static const fw_param params[] = {
    [CODE] = {"code", FW_TYPE_TEXT,
              .help = "GLSL that defines `float field(vec3 p)`, which is negative inside."},
    [BOUNDS] = {"bounds", FW_TYPE_LIST,
                .help = "{MIN, MAX}: the corners of the box that it is cut to. Default: -1 to 1, "
                        "or a search in a file."},
    [PARAMS] = {"params", FW_TYPE_RECORD,
                .help = "Numbers, vectors and booleans that the code reads by name."},
    [LIPSCHITZ] = {"lipschitz", FW_TYPE_NUMBER, .max = 1e6, .above_min = true,
                   .help =
                       "The most that the value changes in a metre. Raise it if there are holes. "
                       "Default: 1, or measured in a file."},
    [SOURCE] = {"source",
                FW_TYPE_TEXT,
                {FW_TYPE_TEXT, .text = "code"},
                .help = "The file that messages say the code is in."},
    [LINE] = {"line",
              FW_TYPE_INTEGER,
              {FW_TYPE_INTEGER, .number = 1},
              1,
              1e9,
              .help = "The line of that file on which the code starts."},
    [FILE_NAME] = {"file", FW_TYPE_PATH,
                   .help = "A shader's file, in place of `code`. `params` sets its uniforms."},
    [FUNCTION] = {"field", FW_TYPE_TEXT,
                  .help = "The function to take from the file. Default: field, map or sdf."},
    [TIME] = {"time",
              FW_TYPE_NUMBER,
              {FW_TYPE_NUMBER, .number = 0},
              -1e12,
              1e12,
              .help = "What the file reads as iTime or u_time."},
    [INCLUDE] = {"include", FW_TYPE_PATH, .help = "A further folder for the file's #include."},
    {0},
};

/** By how many numbers a value has. A boolean has none. */
static const char *const type_names[] = {"bool", "float", "vec2", "vec3", "vec4"};

/** Reads one to four numbers, each within range. Returns how many, or zero. */
static size_t read_numbers(const fw_value *value, double numbers[4]) {
    bool vector = value->type == FW_TYPE_VECTOR || value->type == FW_TYPE_COLOUR;
    bool list = value->type == FW_TYPE_LIST;
    size_t count = vector ? 3 : list ? value->list.count : 1;
    for (size_t i = 0; i < count; i++) {
        const fw_value *item = list ? &value->list.items[i] : value;
        if (i == 4 || !(vector || item->type == FW_TYPE_NUMBER || item->type == FW_TYPE_INTEGER)) {
            return 0;
        }
        numbers[i] = vector ? value->vector[i % 3] : item->number;
        if (!(fabs(numbers[i]) <= FW_ENDLESS)) {
            return 0;
        }
    }
    return count;
}

static bool read_bounds(const fw_value *value, fw_box *box, fw_error *error) {
    *box = fw_box_around_origin(1, 1, 1);
    for (size_t end = 0; value->type && end < 2; end++) {
        double numbers[4];
        size_t count = value->list.count == 2 ? read_numbers(&value->list.items[end], numbers) : 0;
        if (count != 1 && count != 3) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "glsl: bounds is not two corners; give {{x0, y0, z0}, {x1, y1, z1}}");
        }
        for (size_t axis = 0; axis < 3; axis++) {
            (end ? box->max : box->min)[axis] = numbers[axis % count];
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        if (box->max[axis] - box->min[axis] < FW_MIN_LENGTH ||
            fmax(-box->min[axis], box->max[axis]) > FW_MAX_LENGTH) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "glsl: bounds run from %g to %g in %c; give the lower corner first, and "
                           "keep within %g",
                           box->min[axis], box->max[axis], 'x' + axis, FW_MAX_LENGTH);
        }
    }
    return true;
}

/** The user's parameters, sorted by name, and how many numbers each has. */
typedef struct user_params {
    fw_arg args[MAX_USER_PARAMS + 1];
    size_t sizes[MAX_USER_PARAMS];
    size_t count;
} user_params;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const fw_arg *)a)->name, ((const fw_arg *)b)->name);
}

static bool read_params(fw_field *field, user_params *user, fw_error *error) {
    const fw_value *given = &field->values[PARAMS];
    for (const fw_arg *arg = given->type ? given->record : NULL; arg && arg->name; arg++) {
        if (user->count == MAX_USER_PARAMS) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "glsl: it has over %d params; put some in the code", MAX_USER_PARAMS);
        }
        user->args[user->count++] = *arg;
    }
    qsort(user->args, user->count, sizeof *user->args, compare_names);
    field->call.list_length = user->count;
    field->call.list = fw_arena_alloc(&field->arena, user->count, sizeof *field->call.list, error);
    for (size_t i = 0; field->call.list && i < user->count; i++) {
        const fw_arg *arg = &user->args[i];
        if (strlen(arg->name) > MAX_NAME || !fw_user_code_may_declare(arg->name)) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "glsl: a param cannot be called \"%.80s\"; use letters, digits and _, "
                           "and no name of GLSL's own",
                           arg->name);
        }
        bool boolean = arg->value.type == FW_TYPE_BOOLEAN;
        double numbers[4] = {boolean ? arg->value.number : 0};
        user->sizes[i] = read_numbers(&arg->value, numbers);
        if (user->sizes[i] == 0 && !boolean) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "glsl: params.%s is of no type that the code can read; give a boolean, "
                           "or one to four finite numbers",
                           arg->name);
        }
        for (int part = 0; part < 4; part++) {
            field->call.list[i][part] = (float)numbers[part];
        }
    }
    return field->call.list != NULL;
}

static bool write_function(fw_field *field, const user_params *user, fw_text *glsl,
                           fw_error *error) {
    const char *text = field->values[CODE].text;
    uint64_t key = XXH3_64bits(text, strlen(text));
    for (size_t i = 0; i < user->count; i++) {
        key = XXH3_64bits_withSeed(user->args[i].name, strlen(user->args[i].name),
                                   key + user->sizes[i]);
    }
    char prefix[32];
    snprintf(prefix, sizeof prefix, "user_%016llx", (unsigned long long)key);
    for (size_t i = 0; i < user->count; i++) {
        fw_text_printf(glsl, "%s %s%s; ", type_names[user->sizes[i]], prefix, user->args[i].name);
    }
    fw_text_printf(glsl, "\n");
    fw_glsl_place *place = field->data;
    if (!fw_user_code_rewrite(
            &(fw_user_code){text, place->source, place->line, prefix, user->args, NULL}, glsl,
            error)) {
        return false;
    }
    for (const char *at = fw_text_string(glsl); (at = strchr(at, '\n')); at++) {
        place->line_count += at[1] != 0;
    }
    fw_text_printf(glsl, "vec2 %s(vec4 ball, Numbers n) {\n", prefix);
    for (size_t i = 0; i < user->count; i++) {
        fw_text_printf(glsl, "    %s%s = %s(list_item(n, %zu));\n", prefix, user->args[i].name,
                       type_names[user->sizes[i]], i);
    }
    fw_text_printf(glsl, "    return user_term(%sfield(ball.xyz), ball, n);\n}\n", prefix);
    field->call.function = fw_arena_copy_text(&field->arena, prefix, error);
    field->call.glsl =
        fw_text_check(glsl, error) ? fw_arena_copy_text(&field->arena, glsl->bytes, error) : NULL;
    return field->call.function && field->call.glsl;
}

void fw_glsl_fit(fw_field *field, fw_box box, bool endless, bool clipped, double lipschitz) {
    fw_hull hull = fw_hull_of_box(box);
    fw_field_fit(field, endless ? fw_hull_of_box(fw_box_everywhere()) : hull);
    field->subject = box;
    field->has_subject = true;
    fw_vec half = fw_vec_scale(fw_vec_sub(fw_vec_of(box.max), fw_vec_of(box.min)), 0.5);
    field->feature_size = 0.5 * fmin(fmin(half.at[0], half.at[1]), half.at[2]);
    field->values[LIPSCHITZ] = (fw_value){FW_TYPE_NUMBER, .number = lipschitz};
    fw_field_set_vector(field, 0, fw_vec_of(hull.centre), fmax(lipschitz, 1));
    fw_field_set_vector(field, 1, clipped ? half : (fw_vec){{UNCUT, UNCUT, UNCUT}},
                        0.1 * field->feature_size);
}

/** A uniform takes the same values as on a command line. */
static bool set_uniform(fw_user_uniforms *uniforms, const fw_arg *arg, fw_error *error) {
    fw_text setting = {0};
    fw_text_printf(&setting, "%s", arg->name);
    bool list = arg->value.type == FW_TYPE_LIST;
    for (size_t i = 0; i < (list ? arg->value.list.count : 1); i++) {
        char text[128];
        fw_value_format(list ? &arg->value.list.items[i] : &arg->value, text, sizeof text);
        fw_text_printf(&setting, "%c%s", i ? ',' : '=', text);
    }
    bool set = fw_user_uniforms_set(uniforms, fw_text_string(&setting), error);
    fw_text_clear(&setting);
    if (!set) {
        fw_error_prefix(error, "glsl: params: ");
    }
    return set;
}

static void release_source(void *source) {
    fw_shader_field_destroy(source);
}

bool fw_glsl_has_includes(const char *code) {
    for (fw_token at = fw_token_first(code); at.kind != FW_TOKEN_END; at = fw_token_after(at)) {
        if (at.starts_line && fw_token_is(at, "#") && fw_token_is(fw_token_after(at), "include")) {
            return true;
        }
    }
    return false;
}

/** Code as a file would have it: on its own lines, and with its params declared on the first. */
static const char *code_as_file(fw_field *field, fw_error *error) {
    const fw_value *values = field->values;
    user_params user = {0};
    if (!read_params(field, &user, error)) {
        return NULL;
    }
    fw_text text = {0};
    for (size_t i = 0; i < user.count; i++) {
        fw_text_printf(&text, "uniform %s %s; ", type_names[user.sizes[i]], user.args[i].name);
    }
    int first_line = FW_MAX((int)fmin(values[LINE].number, MAX_CODE_BYTES), user.count ? 2 : 1);
    for (int line = 1; line < first_line; line++) {
        fw_text_printf(&text, "\n");
    }
    fw_text_printf(&text, "%s", values[CODE].text);
    const char *whole =
        fw_text_check(&text, error) ? fw_arena_copy_text(&field->arena, text.bytes, error) : NULL;
    fw_text_clear(&text);
    return whole;
}

/** `include` may hold several folders, a line each. */
static fw_shader_field *read_file(fw_field *field, const fw_notes *notes, fw_error *error) {
    const fw_value *values = field->values;
    char *lines =
        fw_arena_copy_text(&field->arena, values[INCLUDE].type ? values[INCLUDE].text : "", error);
    const char **folders =
        lines ? fw_arena_alloc(&field->arena, strlen(lines) + 1, sizeof *folders, error) : NULL;
    if (!folders) {
        return NULL;
    }
    size_t count = 0;
    for (char *rest = NULL, *each; (each = strtok_r(count ? NULL : lines, "\n", &rest));) {
        folders[count++] = each;
    }
    fw_user_part parts[2] = {{.name = values[values[CODE].type ? SOURCE : FILE_NAME].text}};
    if (values[CODE].type && !(parts[0].text = code_as_file(field, error))) {
        return NULL;
    }
    const fw_shader_field_params how = {
        parts, folders, values[FUNCTION].type ? values[FUNCTION].text : NULL, notes};
    return fw_arena_own(&field->arena, fw_shader_field_read(&how, error), release_source, error);
}

/** The file gives the code of another such field, which this one then stands for. */
static bool prepare_file(fw_field *field, const fw_notes *notes, fw_error *error) {
    fw_value *values = field->values;
    fw_shader_field *source = read_file(field, notes, error);
    for (const fw_arg *arg = values[PARAMS].type ? values[PARAMS].record : NULL;
         source && arg && arg->name; arg++) {
        if (!set_uniform(fw_shader_field_uniforms(source), arg, error)) {
            return false;
        }
    }
    fw_field *inner = source ? fw_shader_field_make(source, values[TIME].number, values[BOUNDS],
                                                    values[LIPSCHITZ], error)
                             : NULL;
    if (!inner || !fw_arena_own(&field->arena, inner, fw_field_release, error)) {
        return false;
    }
    field->call = inner->call;
    field->data = inner->data;
    field->painted = inner->painted;
    field->material = inner->material;
    field->material_uses = inner->material_uses;
    fw_glsl_fit(field, inner->subject, false, true, inner->values[LIPSCHITZ].number);
    return true;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    const fw_value *values = field->values;
    if (values[CODE].type == FW_TYPE_NONE) {
        return values[FILE_NAME].type
                   ? prepare_file(field, notes, error)
                   : fw_fail(error, FW_ERROR_USAGE, "glsl: code is missing; give it, or a file");
    }
    if (fw_glsl_has_includes(values[CODE].text) && !values[FILE_NAME].type) {
        return prepare_file(field, notes, error);
    }
    if (values[FILE_NAME].type || values[FUNCTION].type || values[INCLUDE].type) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "glsl: file, field and include do not go with code; leave one out");
    }
    if (strlen(values[CODE].text) > MAX_CODE_BYTES) {
        return fw_fail(error, FW_ERROR_USAGE, "glsl: the code is over %d KiB; shorten it",
                       MAX_CODE_BYTES / 1024);
    }
    fw_glsl_place *place = field->data = fw_arena_alloc(&field->arena, 1, sizeof *place, error);
    fw_box box;
    if (!place || !read_bounds(&values[BOUNDS], &box, error)) {
        return false;
    }
    place->source = fw_arena_copy_text(&field->arena, values[SOURCE].text, error);
    place->line = (int)values[LINE].number;
    place->has_bounds = values[BOUNDS].type != FW_TYPE_NONE;
    place->has_lipschitz = values[LIPSCHITZ].type != FW_TYPE_NONE;
    fw_glsl_fit(field, box, false, true, place->has_lipschitz ? values[LIPSCHITZ].number : 1);

    user_params user = {0};
    fw_text glsl = {0};
    bool written = place->source && read_params(field, &user, error) &&
                   write_function(field, &user, &glsl, error);
    fw_text_clear(&glsl);
    return written;
}

const fw_node fw_glsl_node = {
    .info = {"glsl", "A function of your own, in GLSL.", params, "data"},
    .role = FW_NODE_TERM,
    .shader = "field/nodes/glsl.glsl",
    .vectors = 4,
    .prepare = prepare,
    .check = fw_glsl_try,
};
