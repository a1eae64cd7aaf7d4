#include "field/inner.h"

#include "field/glsl_tokens.h"
#include "field/scope.h"

#include <stdio.h>
#include <string.h>

/** Declares each macro that the text tests, so that it takes the prefix, and the outer shader's
 *  macro of that name has no say. */
static void claim_switches(const char *text, fw_text *glsl) {
    fw_token before = {0};
    for (fw_token at = fw_token_first(text); at.kind != FW_TOKEN_END; at = fw_token_after(at)) {
        bool tested =
            at.in_directive && (fw_token_is(before, "ifdef") || fw_token_is(before, "ifndef") ||
                                fw_token_is(before, "defined"));
        if (tested && at.kind == FW_TOKEN_WORD && strncmp(at.start, "GL_", 3) != 0 &&
            *at.start != '_') {
            fw_text_printf(glsl, "#define %.*s\n#undef %.*s\n", at.length, at.start, at.length,
                           at.start);
        }
        before = fw_token_is_any(at, "(") ? before : at;
    }
}

static bool write_scoped(const fw_gpu_field *inner, const char *prefix, const char *const *shared,
                         fw_text *glsl, fw_error *error) {
    fw_text expanded = {0};
    fw_text whole = {0};
    bool written = fw_scope_expand_except(fw_text_string(&inner->glsl), shared, &expanded, error) &&
                   fw_text_check(&expanded, error);
    claim_switches(fw_text_string(&expanded), &whole);
    fw_text_append(&whole, fw_text_string(&expanded), expanded.length);
    written = written && fw_text_check(&whole, error) &&
              fw_scope_close(fw_text_string(&whole), prefix, glsl, error);
    fw_text_clear(&expanded);
    fw_text_clear(&whole);
    return written;
}

bool fw_inner_adopt(fw_gpu_field *outer, const fw_gpu_field *inner, const char *prefix,
                    const char *const *shared, fw_error *error) {
    if (!write_scoped(inner, prefix, shared, &outer->glsl, error)) {
        return false;
    }
    for (const fw_binding *own = inner->bindings; own->name; own++) {
        fw_binding renamed[2] = {*own};
        size_t size = strlen(prefix) + strlen(own->name) + 1;
        char *name = fw_arena_alloc(&outer->arena, size, 1, error);
        if (!name) {
            return false;
        }
        snprintf(name, size, "%s%s", prefix, own->name);
        renamed->name = name;
        if (!fw_gpu_field_add(outer, renamed, error)) {
            return false;
        }
    }
    return true;
}

const fw_gpu_field *fw_inner_upload(fw_gpu_field *outer, const fw_field *field,
                                    const fw_gpu_field_params *params, const char *prefix,
                                    fw_error *error) {
    static const char *const shared[] = {"gpu/loop_guard.glsl", "field/field.glsl", NULL};
    const fw_gpu_field *inner = fw_gpu_field_own(
        &outer->arena, fw_gpu_field_create(outer->gpu, field, params, error), error);
    fw_text_printf(&outer->glsl, "#include \"field/field.glsl\"\n");
    return inner && fw_inner_adopt(outer, inner, prefix, shared, error) ? inner : NULL;
}
