/** The formula and the project's shaders go through the reader of users' shaders, which leaves one
 *  text with only what is called, under names that an engine's will not meet. */
#include "bake/export.h"

#include "base/error.h"
#include "base/vector.h"
#include "field/user/outline.h"
#include "fieldwork/material.h"
#include "gpu/shader_source.h"
#include "io/output.h"
#include "render/look.h"

#include <stdlib.h>
#include <string.h>

#define PICTURE "bake/export_picture.glsl"
/** A subject this many times its size from the origin would lose its detail to floats. */
#define FAR_SIZES 100.0
/** Parts the formula, whose names are hidden, from what callers see. */
#define ENTRIES "// The entries.\n"

static bool write_entries(fw_export *work, fw_text *glsl, fw_error *error) {
    // As a query does, it divides by the slope within a ball that reaches as far as the value.
    fw_text_printf(glsl, "float field(vec3 p) {\n%s}\n",
                   work->stretches
                       ? "Value at = Value(0.0, 0.0, vec3(0.0));\nfloat reach = 0.0;\n"
                         "for (int i = 0; i < 2; i++) {\n"
                         "reach = abs(at.value) + 1e-20;\nat = scene(vec4(p, reach));\n}\n"
                         "return at.value * (reach / max(at.spread, reach));\n"
                       : "return scene(vec4(p, 0.0)).value;\n");
    fw_text_printf(glsl, "vec3 colour(vec3 p) {\nreturn to_srgb(scene(vec4(p, 0.0)).colour);\n}\n");
    if (work->params->form == FW_EXPORT_FUNCTION) {
        return fw_text_check(glsl, error);
    }
    fw_export_look(work, glsl);
    const char *picture = fw_shader_read(PICTURE, &work->arena, error);
    fw_text_printf(glsl, "%s", picture ? picture : "");
    return picture && fw_text_check(glsl, error);
}

static const fw_user_shader *link_text(fw_export *work, bool keyed, fw_error *error) {
    static const char *const roots[] = {"field", "colour", "mainImage", "set_time"};
    fw_user_shader *shader = fw_code_create(&work->arena, error);
    if (!shader) {
        return NULL;
    }
    char *entries = strstr(work->glsl.bytes, ENTRIES);
    for (char *later = entries; (later = strstr(later + 1, ENTRIES));) {
        entries = later;
    }
    *entries = 0;
    entries += strlen(ENTRIES);
    const char *clock =
        keyed ? "#define KEYED\nvoid set_time(float seconds) {\nread_keys(seconds);\n}\n" : "";
    const fw_user_part parts[] = {{"formula", work->glsl.bytes, .origin = FW_FILE_INTERNAL},
                                  {"clock", clock, .origin = FW_FILE_LIBRARY},
                                  {"entries", entries, .origin = FW_FILE_LIBRARY},
                                  {0}};
    fw_code_preprocess(shader, &(fw_user_request){.parts = parts});
    fw_code_study(shader);
    for (size_t i = 0; i < FW_COUNT_OF(roots); i++) {
        fw_code_word(shader, roots[i])->called = true;
    }
    if (fw_code_ok(shader)) {
        fw_code_link_library(shader);
        fw_code_write(shader);
    }
    return fw_code_check(shader, error) ? shader : NULL;
}

static void write_heading(const fw_export *work, fw_text *text) {
    fw_box box = fw_field_subject(work->root);
    const double *origin = work->origin;
    fw_text_printf(
        text,
        "// Exported by fieldwork %s, as GLSL ES 3.00.\n"
        "// field(p) is a signed distance, negative inside, with +Y up. colour(p) is in sRGB.\n"
        "// Its subject lies from %.6g,%.6g,%.6g to %.6g,%.6g,%.6g.\n",
        fw_version(), box.min[0] - origin[0], box.min[1] - origin[1], box.min[2] - origin[2],
        box.max[0] - origin[0], box.max[1] - origin[1], box.max[2] - origin[2]);
    if (fw_vec_length(fw_vec_of(origin)) > 0) {
        fw_text_printf(text, "// p is measured from %.17g,%.17g,%.17g in the scene.\n", origin[0],
                       origin[1], origin[2]);
        fw_note(&work->params->notes,
                "it is far from the origin, so its points are measured from %.17g,%.17g,%.17g",
                origin[0], origin[1], origin[2]);
    }
}

/** The formula and the entries of one moment, which the arena of `first` owns. */
static const char *write_moment(fw_export *first, const fw_moment *moment,
                                const fw_glsl_export_params *params, fw_error *error) {
    const fw_field *field = moment->field ? moment->field : first->root;
    fw_export work = {field, params, .camera = moment->camera};
    memcpy(work.origin, first->origin, sizeof work.origin);
    fw_look usual = moment->look ? *moment->look : fw_look_default(field);
    work.look = fw_look_settle(&usual, field);
    bool written = fw_export_formula(&work, error);
    fw_text_printf(&work.glsl, ENTRIES);
    const char *text = written && write_entries(&work, &work.glsl, error)
                           ? fw_arena_copy_text(&first->arena, work.glsl.bytes, error)
                           : NULL;
    fw_text_clear(&work.glsl);
    fw_arena_clear(&work.arena);
    return text;
}

/** Leaves `glsl` empty, with a note, if the motion cannot leave. */
static bool write_motion(fw_export *work, const fw_moment *first, const char *text, fw_text *glsl,
                         fw_error *error) {
    const fw_glsl_export_params *given = work->params;
    size_t count = (size_t)ceil(given->seconds * FW_EXPORT_KEYS_A_SECOND) + 1;
    const char **texts = fw_arena_alloc(&work->arena, count, sizeof *texts, error);
    if (!texts) {
        return false;
    }
    texts[0] = text;
    const fw_glsl_export_params exact = {given->form, .exact = true};
    const char *obstacle = NULL;
    for (size_t key = 1; key < count && !obstacle; key++) {
        fw_moment moment = *first;
        double seconds = given->seconds * (double)key / (double)(count - 1);
        if (!given->motion.at(given->motion.user, seconds, &moment, error)) {
            return false;
        }
        texts[key] = write_moment(work, &moment, &exact, NULL);
        obstacle = texts[key] ? NULL : "it has data that leaves as a grid";
    }
    if (!obstacle && !fw_export_key(texts, count, given->seconds, glsl, &obstacle, error)) {
        return false;
    }
    if (obstacle) {
        fw_note(&given->notes, "it moves, but %s, so it leaves as one moment", obstacle);
    } else {
        fw_note(&given->notes, "%g seconds of its motion leave, and play in a loop",
                given->seconds);
    }
    return true;
}

static void tell_of_losses(const fw_field *field, const fw_glsl_export_params *params) {
    unsigned uses = fw_field_material_uses(field);
    const fw_look *look = params->look;
    if (params->form == FW_EXPORT_FUNCTION && (uses & FW_USES_MATERIAL)) {
        fw_note(&params->notes, "of its materials, only their colours leave");
    } else if (uses & (FW_USES_TEXTURE | FW_USES_DISPERSION)) {
        fw_note(&params->notes, "its materials leave without textures or dispersion");
    }
    if (params->form != FW_EXPORT_FUNCTION && look &&
        look->environment.kind == FW_ENVIRONMENT_PANORAMA) {
        fw_note(&params->notes, "a studio stands in for its panorama");
    }
}

char *fw_export_glsl(const fw_field *field, const fw_glsl_export_params *params, fw_error *error) {
    const fw_glsl_export_params given = params ? *params : (fw_glsl_export_params){0};
    if (given.voxels < 0 || given.voxels > FW_MAX_EXPORT_VOXELS) {
        fw_error_set(error, FW_ERROR_USAGE, "voxels is %d; give up to %d", given.voxels,
                     FW_MAX_EXPORT_VOXELS);
        return NULL;
    }
    if (!(given.seconds >= 0 && given.seconds <= FW_MAX_EXPORT_SECONDS)) {
        fw_error_set(error, FW_ERROR_USAGE, "seconds is %g; give up to %d", given.seconds,
                     FW_MAX_EXPORT_SECONDS);
        return NULL;
    }
    fw_export work = {field, .params = &given};
    fw_hull subject = fw_hull_of_box(fw_field_subject(field));
    if (fw_vec_length(fw_vec_of(subject.centre)) > FAR_SIZES * 2 * subject.radius) {
        memcpy(work.origin, subject.centre, sizeof work.origin);
    }
    fw_moment first = {NULL, given.look, given.camera};
    if (fw_vec_length(fw_vec_sub(fw_vec_of(given.camera.eye), fw_vec_of(given.camera.target))) ==
        0) {
        fw_camera_fit(&first.camera, field, 16.0 / 9);
    }
    tell_of_losses(field, &given);
    const char *still = write_moment(&work, &first, &given, error);
    bool written = still && (!given.motion.at || given.seconds == 0 ||
                             write_motion(&work, &first, still, &work.glsl, error));
    bool keyed = work.glsl.length > 0;
    if (written && !keyed) {
        fw_export_unmark(still, &work.glsl);
    }
    const fw_user_shader *shader =
        written && fw_text_check(&work.glsl, error) ? link_text(&work, keyed, error) : NULL;
    fw_text text = {0};
    if (shader) {
        write_heading(&work, &text);
        fw_text_printf(&text, "%s\n%s",
                       keyed ? "// set_time(seconds) moves it, for the calls that follow.\n" : "",
                       fw_user_shader_text(shader));
    }
    if (!shader || !fw_text_check(&text, error)) {
        fw_text_clear(&text);
    }
    fw_text_clear(&work.glsl);
    fw_arena_clear(&work.arena);
    return text.bytes;
}

bool fw_export_write(const char *glsl, const char *path, fw_error *error) {
    fw_output output;
    if (!fw_output_open(&output, path, error)) {
        return false;
    }
    fputs(glsl, output.file);
    return fw_output_close(&output, true, error);
}
