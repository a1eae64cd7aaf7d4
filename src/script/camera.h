/** A scene's camera, which may pass through keys. */
#ifndef FW_SCRIPT_CAMERA_H
#define FW_SCRIPT_CAMERA_H

#include "script/values.h"

/** From the table of its parts at `index`. */
fw_camera fw_read_camera(fw_reader *reader, int index);

#endif
