/** The JSON file beside a bake, which says how it was made and how to decode it. */
#ifndef FW_IO_SIDECAR_H
#define FW_IO_SIDECAR_H

#include "io/output.h"

#include <jansson.h>

/** Adds to `set`, after `path` itself, its sidecar: the format, its version and `mode`, then the
 * members of `description`. It releases `description`, and fails if that is NULL. */
bool fw_sidecar_write(fw_output_set *set, const char *path, const char *mode, json_t *description,
                      fw_error *error);

/** Writes an image and its sidecar, both or neither. */
bool fw_sidecar_write_image(const char *path, const char *mode, json_t *description,
                            const fw_image *image, const fw_image_write_params *params,
                            fw_error *error);

/** The sidecar's text on one line, for a file to hold within itself. The caller frees it. */
char *fw_sidecar_format(const char *mode, json_t *description);

/** Reads such text, and checks its format and version. The caller releases the result. The error
 *  starts with `name`. */
json_t *fw_sidecar_parse(const char *name, const char *text, size_t size, fw_error *error);

/** The same for the sidecar of `path`. If there is none, `*sidecar` is NULL. */
bool fw_sidecar_read(const char *path, json_t **sidecar, fw_error *error);

#endif
