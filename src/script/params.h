/** A script's own parameters, and the settings that override them. */
#ifndef FW_SCRIPT_PARAMS_H
#define FW_SCRIPT_PARAMS_H

#include "script/state.h"

/** The text of the last setting of `name`, or NULL. */
const char *fw_script_setting(const fw_script *script, const char *name);

/** The parameter that the script has declared under `name`, or NULL. */
const fw_param *fw_script_declared(const fw_script *script, const char *name);

/** Whether each setting names a parameter of the script or of the look. */
bool fw_script_check_settings(const fw_script *script, fw_error *error);

#endif
