#include "fieldwork/guest.h"

#include "base/error.h"
#include "field/inner.h"
#include "gpu/foreign.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_TOLERANCE 1e-4
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    DEFAULT_MAX_STEPS = 20000,
    MAX_PREFIX = 32,
};

struct fw_guest {
    fw_gpu_field scoped; /**< The field's GLSL and bindings, with the prefix. */
    int first_unit, units;
};

static bool check(const fw_guest_params *params, fw_error *error) {
    const char *prefix = params->prefix;
    size_t length = strspn(prefix, LETTERS "0123456789_");
    if (strspn(prefix, LETTERS) == 0 || prefix[length] || length > MAX_PREFIX ||
        strncmp(prefix, "gl_", 3) == 0 || strncmp(prefix, "GL_", 3) == 0) {
        return fw_fail(
            error, FW_ERROR_USAGE,
            "prefix is \"%.80s\"; give up to %d characters that can start a name in GLSL", prefix,
            MAX_PREFIX);
    }
    const double *origin = params->origin;
    bool finite = isfinite(origin[0] + origin[1] + origin[2] + params->band + params->tolerance);
    return (finite && params->band >= 0 && params->tolerance >= 0 && params->max_steps >= 0) ||
           fw_fail(error, FW_ERROR_USAGE,
                   "the origin, band, tolerance or max_steps is out of range; give finite numbers, "
                   "and for the last three none below zero");
}

static bool upload(fw_guest *guest, const fw_field *field, const fw_guest_params *params,
                   fw_error *error) {
    fw_gpu_field *scoped = &guest->scoped;
    fw_gpu_field_params how = {.band = params->band, .rendered = true};
    memcpy(how.origin, params->origin, sizeof how.origin);
    fw_gpu_field *own = fw_gpu_field_own(
        &scoped->arena, fw_gpu_field_create(scoped->gpu, field, &how, error), error);
    if (!own) {
        return false;
    }
    double tolerance = params->tolerance > 0 ? params->tolerance : DEFAULT_TOLERANCE;
    const fw_binding settings[] = {
        {"guest_unit", .value = {own->unit}},
        {"guest_tolerance", .value = {tolerance * own->finest / own->unit}},
        {"guest_max_steps", .value = {params->max_steps ? params->max_steps : DEFAULT_MAX_STEPS}},
        {0},
    };
    fw_text glsl = {0};
    fw_text_printf(&glsl, "#include \"field/guest.glsl\"\n%s", fw_text_string(&own->glsl));
    fw_text_clear(&own->glsl);
    own->glsl = glsl;
    if (!fw_text_check(&own->glsl, error) || !fw_gpu_field_add(own, settings, error) ||
        !fw_inner_adopt(scoped, own, params->prefix, (const char *const[]){NULL}, error)) {
        return false;
    }
    // The driver's messages about the caller's own code then have its own line numbers.
    fw_text_printf(&scoped->glsl, "#line 1\n");
    return fw_text_check(&scoped->glsl, error) &&
           fw_foreign_prepare(scoped->gpu, scoped->bindings, guest->first_unit, &guest->units,
                              error);
}

fw_guest *fw_guest_create(fw_gpu *gpu, const fw_field *field, const fw_guest_params *params,
                          fw_error *error) {
    fw_guest_params given = params ? *params : (fw_guest_params){0};
    given.prefix = given.prefix ? given.prefix : "fw_";
    fw_gl_state *state = check(&given, error) ? fw_gpu_save_state(gpu, error) : NULL;
    fw_guest *guest = state ? fw_alloc(1, sizeof *guest, error) : NULL;
    if (guest) {
        guest->scoped.gpu = gpu;
        guest->first_unit = given.first_texture_unit;
    }
    if (guest && !upload(guest, field, &given, error)) {
        fw_guest_destroy(guest);
        guest = NULL;
    }
    fw_gl_state_restore(state);
    return guest;
}

void fw_guest_destroy(fw_guest *guest) {
    if (guest) {
        fw_arena_clear(&guest->scoped.arena);
        fw_text_clear(&guest->scoped.glsl);
        free(guest);
    }
}

const char *fw_guest_glsl(const fw_guest *guest) {
    return fw_text_string(&guest->scoped.glsl);
}

int fw_guest_texture_units(const fw_guest *guest) {
    return guest->units;
}

bool fw_guest_bind(const fw_guest *guest, fw_error *error) {
    return fw_foreign_bind(guest->scoped.gpu, guest->scoped.bindings, guest->first_unit, error);
}
