/** Where a script's scene lies on a map. */
#ifndef FW_SCRIPT_MAPS_H
#define FW_SCRIPT_MAPS_H

#include "script/state.h"

/** Hears of each field that the script makes, for fw_script_map(). */
void fw_script_watch_maps(fw_script *script, const fw_field *made);

extern const fw_script_function fw_map_functions[];

#endif
