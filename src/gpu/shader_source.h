/** A shader's whole text: `#version`, then its parts with each `#include "file"` expanded once. */
#ifndef FW_GPU_SHADER_SOURCE_H
#define FW_GPU_SHADER_SOURCE_H

#include "base/text.h"
#include "gpu/pass.h"

enum {
    FW_MAX_SHADER_FILES = 256,
    FW_SHADER_NAME_SIZE = 64,
};

typedef struct fw_shader_source {
    fw_text text;
    /** A file's index is its source string number in `#line`, and so in the driver's messages. */
    char files[FW_MAX_SHADER_FILES][FW_SHADER_NAME_SIZE];
    int file_count;
    /** A fragment shader's line `flat uniform TYPE NAME;` becomes a flat input while this many
     *  numbers are left, and is otherwise a plain uniform. See gpu/screen.vert. */
    int flat_room;
    fw_text *vertex_prelude; /**< Takes the lines that fill those inputs. */
} fw_shader_source;

/** Fills a zeroed `source` from the pass's shader, prelude and appendix. The caller clears its
 *  text, also on failure. */
bool fw_shader_source_build(fw_shader_source *source, const fw_gpu_pass *pass, fw_error *error);

/** The same for a pass of either stage, as a compute shader. */
bool fw_shader_source_build_compute(fw_shader_source *source, const fw_gpu_pass *pass,
                                    fw_error *error);

/** Fails with the first error in a driver's log, at its own file and line. */
bool fw_shader_source_blame(const fw_shader_source *source, const char *log, fw_error *error);

/** One file's own text, which lasts as long as the arena. */
const char *fw_shader_read(const char *name, fw_arena *arena, fw_error *error);

#endif
