/** The options that several commands take. */
#ifndef FW_APP_SHARED_OPTIONS_H
#define FW_APP_SHARED_OPTIONS_H

#include "app/options.h"
#include "fieldwork/render.h"

extern const option time_option, exact_option;

/** Its choices are in the order of fw_target. */
extern const option target_option;

/** These choose a picture. The choices of `pass_option` are in the order of fw_pass. */
extern const option size_option, camera_option, fov_option, pass_option, samples_option,
    max_steps_option, tolerance_option;

/** The lens and the shutter, and `--mode`, which stands for the setting of that name. */
extern const option orthographic_option, aperture_option, focus_option, shutter_option, mode_option;

/** Takes from a scene's camera the parts of the lens that no option gives. */
void take_scene_lens(const arguments *parsed, const fw_camera *own, fw_camera *camera);

/** A scene's look, with --mode applied. */
fw_look take_scene_look(const arguments *parsed, const fw_look *own);

/** Fills `params` from the options that choose a picture, and from --seed. */
bool read_picture_options(const arguments *parsed, fw_render_params *params, fw_error *error);

/** Whether an input's parameter is one of fw_look_params(), and not its own by the same name. */
bool param_is_of_look(const fw_param *param);

#endif
