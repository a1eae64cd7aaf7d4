/** What tasks and tools ask of the stage's field, apart from the picture. */
#include "app/view/stage.h"

#include "app/view/orbit.h"

#include <math.h>

/** The picture's own renderer would rebuild its lists for a pass that needs a narrower band. */
static fw_image *render_aside(stage *set, const fw_render_params *params, fw_error *error) {
    set->picker = set->picker ? set->picker : fw_renderer_create(set->gpu, set->field, error);
    return set->picker ? fw_renderer_render(set->picker, params, error) : NULL;
}

bool stage_pick(stage *set, const fw_camera *camera, const double at[2], bool *hit, double point[3],
                fw_error *error) {
    *hit = false;
    if (!set->field || set->wanted.params.width == 0) {
        return true;
    }
    fw_render_params params = {.width = 1,
                               .height = 1,
                               .pass = FW_PASS_DEPTH,
                               .max_steps = set->wanted.params.max_steps,
                               .tolerance = set->wanted.params.tolerance};
    double direction[3];
    const int size[2] = {set->wanted.params.width, set->wanted.params.height};
    camera_ray(camera, size, at, params.camera.eye, direction);
    for (int axis = 0; axis < 3; axis++) {
        params.camera.target[axis] =
            params.camera.eye[axis] + camera_distance(camera) * direction[axis];
    }
    fw_image *depth = render_aside(set, &params, error);
    if (!depth) {
        return false;
    }
    *hit = isfinite(depth->pixels[0]);
    for (int axis = 0; *hit && axis < 3; axis++) {
        point[axis] = params.camera.eye[axis] + depth->pixels[0] * direction[axis];
    }
    fw_image_destroy(depth);
    return true;
}

fw_gauge *stage_gauge(stage *set, fw_error *error) {
    set->gauge = set->gauge ? set->gauge : fw_gauge_create(set->gpu, set->field, error);
    return set->gauge;
}

fw_image *stage_pass(stage *set, const fw_render_params *params, fw_pass pass, fw_error *error) {
    fw_render_params plain = *params;
    plain.pass = pass;
    plain.samples = 1;
    plain.camera.aperture = plain.camera.shutter = 0;
    return render_aside(set, &plain, error);
}
