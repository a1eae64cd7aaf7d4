/** The JSON file beside a bake, which says how it was made and how to decode it. */
#ifndef FW_IO_SIDECAR_H
#define FW_IO_SIDECAR_H

#include "fieldwork/io.h"

#include <jansson.h>

/** Has `write` put the file at `path` in place, and writes its sidecar: the format, its version and
 *  `mode`, then the members of `description`. It releases `description`, and fails if that is NULL.
 *  A failure never leaves a new file beside an old sidecar. */
bool fw_sidecar_write(const char *path, const char *mode, json_t *description,
                      bool (*write)(void *user, fw_error *error), void *user, fw_error *error);

/** The same, where the file is an image. */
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
