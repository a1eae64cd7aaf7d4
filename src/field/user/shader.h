/** A user's shader as text. It is read as a browser or a live viewer would read it, and written as
 *  GLSL 4.30 with no directives, for a pass's `text` or `appendix`. */
#ifndef FW_FIELD_USER_SHADER_H
#define FW_FIELD_USER_SHADER_H

#include "field/user/uniforms.h"

enum {
    FW_MAX_USER_BYTES = 4 << 20, /**< Of one file. */
    FW_MAX_USER_FILES = 1024,
    FW_MAX_INCLUDE_DEPTH = 64,
};

#define FW_USER_FILE_LIMIT ((fw_source_limit){FW_MAX_USER_BYTES, "shorten the shader"})

/** What a shader is, by the first of these that it defines. */
typedef enum fw_user_kind {
    FW_USER_NOTHING,
    FW_USER_TOY,   /**< mainImage, mainCubemap or mainSound. */
    FW_USER_PLAIN, /**< main, which the text calls user_main. */
    FW_USER_FIELD, /**< field, map or sdf. */
} fw_user_kind;

/** Whose a file is. */
typedef enum fw_file_origin {
    FW_FILE_TEXT,
    FW_FILE_DISK,
    FW_FILE_LIBRARY,  /**< In shaders/field/library, whose names are the user's to call. */
    FW_FILE_INTERNAL, /**< Any other file of shaders/. Its names are kept from the user's. */
} fw_file_origin;

/** A file, or text that stands for one. */
typedef struct fw_user_part {
    const char *name; /**< As messages give it. With no `text`, the path to read. */
    const char *text;
    const char *path; /**< The file beside which its includes lie. Default: `name`. */
    bool sealed;      /**< It came in JSON, and may include only the project's library. */
    /** Of a `text`. The includes of the project's own are files of shaders/. */
    fw_file_origin origin;
} fw_user_part;

typedef struct fw_user_request {
    /** Read one after another, such as Common and then a pass. Ends with a NULL name. */
    const fw_user_part *parts;
    const char *const *include_paths; /**< Ends with NULL. */
    const char *const *defines;       /**< Each "NAME VALUE", as after #define. Ends with NULL. */
    /** Uniforms that the host declares, with a space between each two. The user's own declarations
     *  of them are dropped. */
    const char *declared;
    /** Uniforms that the host sets if the user declares them, and which are thus no parameters. */
    const char *fed;
    /** If not NULL, every other uniform of one to four numbers joins these. Passes may share it. */
    fw_user_uniforms *uniforms;
} fw_user_request;

typedef enum fw_user_role {
    FW_USER_UNIFORM, /**< One that is no parameter: a sampler, a matrix, an array, or `fed`. */
    FW_USER_VARYING, /**< `varying` or `in`. The text has it as a plain global, for the host to set.
                      */
    FW_USER_OUTPUT,  /**< `out` or gl_FragColor. A plain global too, for the host to read. */
} fw_user_role;

typedef struct fw_user_variable {
    fw_user_role role;
    const char *type, *name; /**< The name is as the text has it. */
    bool array;
    const char *comment; /**< What follows // on its line, or "". */
} fw_user_variable;

typedef struct fw_user_shader fw_user_shader;

/** The arena owns the result, and all that the functions below return. */
fw_user_shader *fw_user_shader_read(const fw_user_request *request, fw_arena *arena,
                                    fw_error *error);

fw_user_kind fw_user_shader_kind(const fw_user_shader *shader);

/** The kind of a file. One that cannot be read fails, as it would in fw_user_shader_read(). */
bool fw_user_kind_of_file(const char *path, const char *const *include_paths, fw_user_kind *kind,
                          fw_error *error);

const char *fw_user_shader_text(const fw_user_shader *shader);

/** Whether the text has a body for a function of this name. */
bool fw_user_shader_defines(const fw_user_shader *shader, const char *function);
/** Whether the text declares a variable of this name outside any function. */
bool fw_user_shader_declares(const fw_user_shader *shader, const char *variable);
/** Whether the text has this word anywhere. */
bool fw_user_shader_mentions(const fw_user_shader *shader, const char *word);

/** What the host must set or read, in order, then NULL. */
const fw_user_variable *fw_user_shader_variable(const fw_user_shader *shader, size_t index);

/** The files that were read from disk, in order, then NULL. */
const char *fw_user_shader_path(const fw_user_shader *shader, size_t index);

/** Rewords an error of fw_gpu_run() to name the user's file and line, if it says that a program
 * does not compile or link. `unit` is what the pass called the text: its `shader`, or "appendix".
 *  `lines_before` counts the host's own lines ahead of the text there. Is false. */
bool fw_user_shader_blame(const fw_user_shader *shader, const char *unit, int lines_before,
                          fw_error *error);

#endif
