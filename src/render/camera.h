/** A camera's axes. */
#ifndef FW_RENDER_CAMERA_H
#define FW_RENDER_CAMERA_H

#include "fieldwork/render.h"

#define FW_DEFAULT_FOV_DEGREES 40.0
/** How much of the picture's width or height the field may fill. */
#define FW_FRAME_FILL 0.92

/** Unit vectors, in doubles: a float's direction is coarse beside a pixel of a narrow view. */
typedef struct fw_camera_axes {
    double forward[3], right[3], up[3];
    double height; /**< Of the picture: at one metre, or everywhere if it is orthographic. */
    double focus;  /**< Metres. */
} fw_camera_axes;

/** Fails if the camera has no direction, or a field of view that makes no picture. */
bool fw_camera_orient(const fw_camera *camera, fw_camera_axes *axes, fw_error *error);

/** The least and the greatest distance along the view of any point of `box`. Neither is negative.
 */
void fw_camera_depth_range(const fw_camera *camera, const fw_camera_axes *axes, const fw_box *box,
                           double range[2]);

#endif
