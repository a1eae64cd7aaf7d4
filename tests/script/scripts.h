/** Running a script that a test spells out. It is `scene.lua` in the scratch folder. */
#ifndef FW_TESTS_SCRIPTS_H
#define FW_TESTS_SCRIPTS_H

#include "fieldwork/script.h"
#include "support/testing.h"

/** Its scene at time zero, or one with no field if it fails. `params` may be NULL. */
fw_scene try_script(const char *text, const fw_script_params *params, fw_error *error);

/** The field of a script that has to succeed. The caller destroys it. */
fw_field *script_field(const char *text);

/** Runs statements that check themselves, with `assert`, or `near(a, b)` for numbers and vectors.
 */
void assert_script_passes(const char *statements, const fw_script_params *params);

/** The script fails as bad input, with a message that starts with its path and `line`, and has
 *  `words`. */
void assert_script_fails(const char *text, const fw_script_params *params, int line,
                         const char *words);

#endif
