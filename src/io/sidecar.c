#include "io/sidecar.h"

#include "base/error.h"
#include "base/text.h"
#include "io/set_members.h"
#include "io/source.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FORMAT_NAME "fieldwork bake"
#define MAX_BYTES ((size_t)1 << 20)
#define UTF8_BOM "\xef\xbb\xbf"
/** Any more digits would write 0.1 as 0.10000000000000001. */
#define DIGITS JSON_REAL_PRECISION(15)

enum {
    VERSION = 1
};

static json_t *with_heading(const char *mode, json_t *description) {
    json_t *all = json_pack("{ss si ss}", "format", FORMAT_NAME, "version", VERSION, "mode", mode);
    if (json_object_update(all, description) != 0) {
        json_decref(all);
        return NULL;
    }
    return all;
}

char *fw_sidecar_format(const char *mode, json_t *description) {
    json_t *all = with_heading(mode, description);
    char *text = json_dumps(all, JSON_COMPACT | DIGITS);
    json_decref(all);
    return text;
}

static bool write_text(fw_output_set *set, const char *path, const char *mode, json_t *description,
                       fw_error *error) {
    json_t *all = with_heading(mode, description);
    char *text = json_dumps(all, JSON_INDENT(2) | DIGITS);
    json_decref(all);
    if (!text) {
        return fw_fail(
            error, FW_ERROR_SYSTEM,
            "%s: cannot describe the bake; give it finite parameters, or free some memory", path);
    }
    fw_output sidecar;
    bool written = fw_output_open_in(set, &sidecar, path, error);
    if (written) {
        fprintf(sidecar.file, "%s\n", text);
        written = fw_output_close(&sidecar, true, error);
    }
    free(text);
    return written;
}

bool fw_sidecar_write(fw_output_set *set, const char *path, const char *mode, json_t *description,
                      fw_error *error) {
    fw_text name = {0};
    fw_text_printf(&name, "%s" FW_SIDECAR_SUFFIX, path);
    bool written =
        fw_text_check(&name, error) && write_text(set, name.bytes, mode, description, error);
    json_decref(description);
    fw_text_clear(&name);
    return written;
}

bool fw_sidecar_write_image(const char *path, const char *mode, json_t *description,
                            const fw_image *image, const fw_image_write_params *params,
                            fw_error *error) {
    fw_output_set set = {0};
    bool written = fw_image_write_in(&set, image, path, params, error) &&
                   fw_sidecar_write(&set, path, mode, json_incref(description), error);
    json_decref(description);
    return fw_output_set_close(&set, written, error);
}

static bool check_heading(const char *name, json_t *sidecar, fw_error *error) {
    const char *format = "";
    const char *mode = NULL;
    json_int_t version = 0;
    if (json_unpack(sidecar, "{ss sI ss}", "format", &format, "version", &version, "mode", &mode) ||
        strcmp(format, FORMAT_NAME) != 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it lacks the format, version and mode of a bake's sidecar; bake again, "
                       "or rename it",
                       name);
    }
    return version == VERSION ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: its format version is %lld, and this program reads %d; bake again, or use "
                   "the program that wrote it",
                   name, (long long)version, VERSION);
}

json_t *fw_sidecar_parse(const char *name, const char *text, size_t size, fw_error *error) {
    size_t start = sizeof UTF8_BOM - 1;
    start = size >= start && memcmp(text, UTF8_BOM, start) == 0 ? start : 0;
    json_error_t fault;
    json_t *sidecar = json_loadb(text + start, size - start, JSON_REJECT_DUPLICATES, &fault);
    if (!sidecar) {
        fw_error_set(error, FW_ERROR_INPUT, "%s:%d: it is not JSON (%s); correct it, or bake again",
                     name, fault.line, fault.text);
    } else if (!check_heading(name, sidecar, error)) {
        json_decref(sidecar);
        return NULL;
    }
    return sidecar;
}

bool fw_sidecar_read(const char *path, json_t **sidecar, fw_error *error) {
    *sidecar = NULL;
    fw_text name = {0};
    fw_text_printf(&name, "%s" FW_SIDECAR_SUFFIX, path);
    bool read = fw_text_check(&name, error);
    if (read && access(name.bytes, F_OK) == 0) {
        fw_arena arena = {0};
        fw_source source;
        const fw_source_limit limit = {MAX_BYTES, "bake again, or remove it"};
        if (fw_source_read_within(&source, name.bytes, limit, &arena, error)) {
            *sidecar = fw_sidecar_parse(name.bytes, source.bytes, source.size, error);
        }
        read = *sidecar != NULL;
        fw_arena_clear(&arena);
    }
    fw_text_clear(&name);
    return read;
}
