/** A user's GLSL, made fit to stand in a shader beside the library's and other users'. */
#ifndef FW_FIELD_USER_REWRITE_H
#define FW_FIELD_USER_REWRITE_H

#include "base/text.h"
#include "fieldwork/param.h"

typedef struct fw_user_code {
    const char *text;
    const char *source; /**< The file that messages name. */
    int line;           /**< Where in that file the text starts. */
    const char *prefix;
    const fw_arg *params; /**< Globals that have no value until `field` is called. */
    const char *entry;    /**< The function that it has to define. Default: `field`. */
} fw_user_code;

/** Appends the code, line for line, without its comments. Every name but those of the language and
 *  of the noises gains the prefix, and every loop asks user_turn() of field/nodes/glsl.glsl whether
 *  to go on. Fails if it has no `field`, leaves anything open, or reaches outside itself. */
bool fw_user_code_rewrite(const fw_user_code *code, fw_text *glsl, fw_error *error);

/** Whether a name is free for a user to declare. */
bool fw_user_code_may_declare(const char *name);

#endif
