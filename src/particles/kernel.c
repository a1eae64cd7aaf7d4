#include "particles/kernel.h"

#include "base/error.h"
#include "particles/moving_field.h"
#include "particles/scope.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/** A user's lines are numbered from a multiple of this, which tells whose they are. */
#define LINES_PER_PART 10000
#define FIRST_USER_LINE 200000
#define NO_LIFETIME 1e30
/** How the message for a line of the prelude starts. */
#define PRELUDE "prelude:"

static const char *type_of(int size) {
    return size == 1 ? "float" : size == 3 ? "vec3" : "vec4";
}

static const char *swizzle_of(int size) {
    return size == 1 ? "x" : size == 3 ? "xyz" : "xyzw";
}

static void add_binding(fw_kernel *kernel, fw_binding binding) {
    fw_text_append(&kernel->bindings, (const char *)&binding, sizeof binding);
}

void fw_kernel_write_loader(fw_kernel *kernel, const fw_type_plan *type, const char *name,
                            const char *fetch) {
    fw_text *glsl = &kernel->glsl;
    fw_text_printf(glsl,
                   "Particle %s(int at) {\n    Particle p = particle_new();\n"
                   "    particle_unpack(p, %s(at, 0), %s(at, 1), %s(at, 2), %s(at, 3));\n",
                   name, fetch, fetch, fetch, fetch);
    for (const fw_particle_attribute *each = type->attributes;
         each < type->attributes + type->attribute_count; each++) {
        fw_text_printf(glsl, "    p.%s = uintBitsToFloat(%s(at, %zu).%s);\n", each->name, fetch,
                       fw_type_find_column(type->stored, each->name), swizzle_of(each->size));
    }
    fw_text_printf(glsl, "    return p;\n}\n");
}

static void write_new(fw_kernel *kernel) {
    const fw_type_plan *type = kernel->type;
    const fw_plan *plan = &kernel->step->plan;
    fw_text *glsl = &kernel->glsl;
    fw_text_printf(glsl, "Particle particle_new() {\n    Particle p;\n    particle_clear(p);\n");
    for (int i = 0; i < plan->attribute_count; i++) {
        fw_text_printf(glsl, "    p.%s = %s(0.0);\n", plan->attributes[i].name,
                       type_of(plan->attributes[i].size));
    }
    for (int i = 0; i < type->attribute_count; i++) {
        const fw_particle_attribute *each = &type->attributes[i];
        fw_text_printf(glsl, "    p.%s = initial%d.%s;\n", each->name, i, swizzle_of(each->size));
    }
    fw_text_printf(glsl, "    return p;\n}\n");
}

static void write_storage(fw_kernel *kernel) {
    const fw_type_plan *type = kernel->type;
    fw_text *glsl = &kernel->glsl;
    fw_kernel_write_loader(kernel, type, "particle_load", "particle_fetch");
    fw_text_printf(glsl, "#define PARTICLE_STORE_ATTRIBUTES(STORE, at, p)");
    for (const fw_particle_attribute *each = type->attributes;
         each < type->attributes + type->attribute_count; each++) {
        fw_text_printf(glsl, " STORE(at, %zu, particle_texel(p.%s));",
                       fw_type_find_column(type->stored, each->name), each->name);
    }
    fw_text_printf(glsl, "\nbool attributes_are_finite(Particle p) {\n    return true");
    for (int i = 0; i < type->attribute_count; i++) {
        fw_text_printf(glsl, " && is_finite(particle_texel(p.%s))", type->attributes[i].name);
    }
    fw_text_printf(glsl, ";\n}\n#include \"particles/store.glsl\"\n");
}

/** A type's own value, or else the simulation's. */
static fw_value default_of(const fw_kernel *kernel, const char *name, double otherwise) {
    fw_value value = fw_part_param(kernel->type->part, name);
    value = value.type ? value : fw_part_param(kernel->step->params->from, name);
    return value.type ? value : (fw_value){FW_TYPE_NUMBER, .number = otherwise};
}

static void bind_defaults(fw_kernel *kernel) {
    const fw_step *step = kernel->step;
    const fw_type_plan *type = kernel->type;
    fw_value colour = default_of(kernel, "colour", 0);
    const fw_binding bindings[] = {
        {"step_start", .value = {step->start}},
        {"dt", .value = {step->seconds}},
        {"step_seed", .value = {step->params->seed}},
        {"Report", .buffer = step->report},
        {"type_colour", .value = {colour.vector[0], colour.vector[1], colour.vector[2]}},
        {"type_numbers", .value = {default_of(kernel, "radius", 0).number,
                                   default_of(kernel, "lifetime", NO_LIFETIME).number,
                                   default_of(kernel, "mass", 1).number}},
    };
    fw_text_append(&kernel->bindings, (const char *)bindings, sizeof bindings);
    for (int i = 0; i < type->attribute_count; i++) {
        char name[FW_NAME_SIZE];
        snprintf(name, sizeof name, "initial%d", i);
        const float *v = type->attributes[i].initial;
        const char *kept = fw_arena_copy_text(&kernel->step->arena, name, NULL);
        kernel->bindings.failed |= !kept;
        fw_text_printf(&kernel->glsl, "uniform vec4 %s;\n", name);
        add_binding(kernel, (fw_binding){kept, .value = {v[0], v[1], v[2], v[3]}});
    }
}

fw_kernel fw_kernel_start(fw_step *step, const fw_type_plan *type) {
    fw_kernel kernel = {.step = step, .type = type, .parts = type};
    fw_text_printf(&kernel.glsl, "#define PARTICLE_ATTRIBUTES");
    for (int i = 0; i < step->plan.attribute_count; i++) {
        const fw_particle_attribute *each = &step->plan.attributes[i];
        fw_text_printf(&kernel.glsl, " %s %s;", type_of(each->size), each->name);
    }
    fw_text_printf(&kernel.glsl, "\n#include \"particles/particle.glsl\"\n");
    bind_defaults(&kernel);
    write_new(&kernel);
    write_storage(&kernel);
    return kernel;
}

static bool write_part(fw_use *use, const char *shader, fw_text *text, fw_error *error) {
    const fw_part *part = use->part;
    fw_text_printf(text, "const int PART = %d;\nconst int EVENT = %d;\n#define own(p) p.own%d\n%s",
                   use->index, use->event, use->index, use->declarations);
    if (part->field && !fw_moving_field_write(use, text, error)) {
        return false;
    }
    fw_text_printf(text, "%s", use->glsl ? use->glsl : "");
    if (part->code) {
        fw_text_printf(text, "#line %d\n%s\n#line 1\n",
                       FIRST_USER_LINE + use->index * LINES_PER_PART + 1, part->code);
    }
    char include[96];
    snprintf(include, sizeof include, "#include \"%s\"\n", shader ? shader : "");
    return (!shader || fw_scope_expand(include, text, error)) && fw_text_check(text, error);
}

/** A field's text is long, and is the same at nearly every step, so its scope is kept. */
static bool add_in_scope(fw_kernel *kernel, const fw_text *text, const char *prefix,
                         fw_error *error) {
    uint64_t seed = XXH3_64bits(prefix, strlen(prefix));
    fw_kept *kept =
        fw_step_keep(kernel->step, XXH3_64bits_withSeed(text->bytes, text->length, seed), error);
    fw_text closed = {0};
    if (kept && !kept->data && fw_scope_close(text->bytes, prefix, &closed, error)) {
        kept->data = fw_arena_copy_text(&kept->arena, closed.bytes, error);
    }
    fw_text_clear(&closed);
    if (kept && kept->data) {
        fw_text_append(&kernel->glsl, kept->data, strlen(kept->data));
    }
    return kept && kept->data;
}

bool fw_kernel_add(fw_kernel *kernel, fw_use *use, const char *shader, fw_error *error) {
    fw_text text = {0};
    const char *prefix = shader ? use->prefix : "";
    bool added = fw_use_prepare(use, error) && write_part(use, shader, &text, error) &&
                 add_in_scope(kernel, &text, prefix, error);
    fw_text_clear(&text);
    kernel->parts = use->type;
    for (size_t i = 0; added && i < use->binding_count; i++) {
        fw_binding binding = use->bindings[i];
        binding.name += strlen(use->prefix) - strlen(prefix);
        add_binding(kernel, binding);
    }
    return added;
}

/** Takes the scopes' prefixes off the names in a driver's message. */
static void copy_plainly(char *to, const char *from, const char *prefix) {
    size_t length = strlen(prefix);
    while (*from) {
        from += strncmp(from, prefix, length) == 0 ? length : 0;
        if (*from) {
            *to++ = *from++;
        }
    }
    *to = 0;
}

/** Turns an error in the prelude into one at the user's own file and line. */
static void blame_user(const fw_kernel *kernel, fw_error *error) {
    const char *cause = strstr(error->message, "does not compile: ");
    if (!cause || strncmp(error->message, PRELUDE, strlen(PRELUDE)) != 0) {
        return;
    }
    long line = strtol(error->message + strlen(PRELUDE), NULL, 10) - FIRST_USER_LINE;
    long index = line / LINES_PER_PART;
    if (line < 0 || index >= kernel->parts->use_count || !kernel->parts->uses[index].part->code) {
        return;
    }
    const fw_use *use = &kernel->parts->uses[index];
    const char *words = strstr(cause, "error: ");
    char plain[sizeof error->message];
    copy_plainly(plain, words ? words + strlen("error: ") : cause, use->prefix);
    if (use->part->assigned && strstr(plain, "convert")) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%s: an expression does not suit its attribute; give a float, or a vec3 for a "
                     "vector",
                     use->part->label);
    } else if (use->part->code_source == use->part->label) {
        fw_error_set(error, FW_ERROR_INPUT, "%s: its GLSL does not compile: %s", use->part->label,
                     plain);
    } else {
        fw_error_set(error, FW_ERROR_INPUT, "%s:%ld: the GLSL does not compile: %s",
                     use->part->code_source, use->part->code_line + line % LINES_PER_PART - 1,
                     plain);
    }
}

bool fw_kernel_run(fw_kernel *kernel, const fw_gpu_pass *pass, fw_error *error) {
    // The buffer is looked up last, since making room replaces it.
    const fw_particle_type *stored = kernel->type->stored;
    const fw_binding storage[] = {
        {"particles", .buffer = stored->buffer, .texel = FW_TEXEL_RGBA32UI},
        {"particles_out", .buffer = stored->buffer, .texel = FW_TEXEL_RGBA32UI},
        {"particle_capacity", .value = {(double)stored->capacity}},
        {"particle_count", .value = {stored->is.count}},
        {0},
    };
    fw_text_append(&kernel->bindings, (const char *)storage, sizeof storage);
    if (!fw_text_check(&kernel->glsl, error) || !fw_text_check(&kernel->bindings, error)) {
        return false;
    }
    kernel->bindings.length -= sizeof storage;
    fw_gpu_pass whole = *pass;
    whole.prelude = kernel->glsl.bytes;
    whole.more_bindings = (const fw_binding *)(const void *)kernel->bindings.bytes;
    if (fw_gpu_run(kernel->step->gpu, &whole, error)) {
        return true;
    }
    if (error) {
        blame_user(kernel, error);
    }
    return false;
}

void fw_kernel_clear(fw_kernel *kernel) {
    fw_text_clear(&kernel->glsl);
    fw_text_clear(&kernel->bindings);
}
