/** Moving a camera about its target. Drags are right and down, in heights of the window. */
#ifndef FW_APP_ORBIT_H
#define FW_APP_ORBIT_H

#include "fieldwork/render.h"

/** The scene turns with the pointer, by half a turn for the window's height. */
void orbit_turn(fw_camera *camera, double right, double down);

/** What lies at the target's distance stays under the pointer. */
void orbit_pan(fw_camera *camera, double right, double down);

/** Each notch takes the eye a fifth of the way to the target. `detail` is the size of the scene's
 *  detail, which bounds how near and how far the eye goes. */
void orbit_zoom(fw_camera *camera, double notches, double detail);

#endif
