/** A scene's camera, lamps and surroundings, as the macros that bake/export_picture.glsl reads. */
#include "bake/export.h"

#include "base/vector.h"
#include "fieldwork/material.h"
#include "render/look.h"
#include "render/sky.h"

#define RADIANS (M_PI / 180)
#define ENDLESS_REACH 100.0
/** What a lamp with no strength gives at the subject's middle. */
#define DEFAULT_IRRADIANCE 3.0

static void define(fw_text *glsl, const char *name, const double *numbers, int count) {
    fw_text_printf(glsl, "#define %s (", name);
    fw_export_write_numbers(glsl, numbers, count);
    fw_text_printf(glsl, ")\n");
}

static void define_number(fw_text *glsl, const char *name, double number) {
    define(glsl, name, &number, 1);
}

static void write_camera(const fw_export *work, fw_text *glsl) {
    const fw_camera *camera = &work->camera;
    fw_vec eye = fw_vec_of(camera->eye);
    fw_vec target = fw_vec_of(camera->target);
    double fov = camera->fov_degrees > 0 ? camera->fov_degrees : 40;
    double away = fw_vec_length(fw_vec_sub(eye, target));
    double height = camera->height > 0 ? camera->height : 2 * away * tan(fov * M_PI / 360);
    fw_hull subject = fw_hull_of_box(fw_field_subject(work->root));
    double reach =
        away + fw_vec_length(fw_vec_sub(target, fw_vec_of(subject.centre))) + 1.1 * subject.radius;
    define(glsl, "EYE", fw_vec_sub(eye, fw_vec_of(work->origin)).at, 3);
    define(glsl, "TARGET", fw_vec_sub(target, fw_vec_of(work->origin)).at, 3);
    define(glsl, "MIDDLE", fw_vec_sub(fw_vec_of(subject.centre), fw_vec_of(work->origin)).at, 3);
    define_number(glsl, "FOV", fov);
    define_number(glsl, "HEIGHT", camera->orthographic ? height : 0);
    define_number(glsl, "SIZE", 2 * subject.radius);
    define_number(glsl, "REACH",
                  reach * (fw_box_is_finite(&work->root->bounds) ? 1 : ENDLESS_REACH));
}

/** The scene's own sun, or the studio's key lamp, which turns with the camera. */
static fw_light own_sun(const fw_export *work) {
    const fw_look *look = &work->look;
    fw_vec ahead = fw_vec_sub(fw_vec_of(work->camera.target), fw_vec_of(work->camera.eye));
    double azimuth = look->sun.azimuth.value * RADIANS;
    if (look->environment.kind == FW_ENVIRONMENT_STUDIO) {
        azimuth += look->environment.angle_degrees * RADIANS + atan2(ahead.at[0], -ahead.at[2]);
    }
    fw_vec to = fw_compass_direction(azimuth, look->sun.elevation.value * RADIANS);
    fw_light sun = {FW_LIGHT_SUN, .direction = {-to.at[0], -to.at[1], -to.at[2]},
                    .strength = look->sun.strength, .size = {look->sun.size.value}};
    if (look->environment.kind == FW_ENVIRONMENT_SKY) {
        fw_sunlight_colour(look->sun.elevation.value, sun.colour);
        sun.strength.value *= sun.colour[0] > 0;
    }
    return sun;
}

/** An area light leaves as a ball that is as bright ahead. */
static void write_lamp(const fw_export *work, const fw_light *light, fw_text *glsl) {
    fw_hull subject = fw_hull_of_box(fw_field_subject(work->root));
    bool sun = light->kind == FW_LIGHT_SUN;
    fw_vec position = fw_vec_of(light->position);
    double away =
        fmax(fw_vec_length(fw_vec_sub(position, fw_vec_of(subject.centre))), 0.5 * subject.radius);
    double area = light->kind == FW_LIGHT_AREA ? light->size[0] * light->size[1] : 1;
    double strength = light->strength.given ? light->strength.value * area
                                            : DEFAULT_IRRADIANCE * (sun ? 1 : away * away);
    fw_vec place = sun ? fw_vec_scale(fw_vec_unit(fw_vec_of(light->direction)), -1)
                       : fw_vec_sub(position, fw_vec_of(work->origin));
    fw_vec colour = fw_vec_of(light->colour);
    colour = fw_vec_scale(fw_vec_length(colour) > 0 ? colour : (fw_vec){{1, 1, 1}}, strength);
    double size = 0.5 * light->size[0] * (sun ? RADIANS : 1);
    fw_export_write_numbers(glsl, (double[]){place.at[0], place.at[1], place.at[2], !sun}, 4);
    fw_text_printf(glsl, ", ");
    fw_export_write_numbers(glsl, (double[]){colour.at[0], colour.at[1], colour.at[2], size}, 4);
}

void fw_export_look(const fw_export *work, fw_text *glsl) {
    const fw_look *look = &work->look;
    const fw_environment *around = &look->environment;
    unsigned uses = fw_field_material_uses(work->root);
    write_camera(work, glsl);
    fw_light sun = own_sun(work);
    size_t count = FW_MAX(look->light_count, 1);
    fw_text_printf(glsl, "#define LAMP_COUNT %zu\n#define LAMPS vec4[](", count);
    for (size_t i = 0; i < count; i++) {
        write_lamp(work, look->light_count ? &look->lights[i] : &sun, glsl);
        fw_text_printf(glsl, i + 1 < count ? ", " : ")\n");
    }
    bool bounces = (uses & (FW_USES_METAL | FW_USES_TRANSMISSION)) ||
                   look->material == FW_MATERIAL_METAL || look->material == FW_MATERIAL_CLEAR;
    fw_text_printf(glsl,
                   "#define RAYS %d\n#define QUICK %d\n#define ONLY_QUICK %d\n#define FLOOR %d\n"
                   "#define SKY %d\n#define EVEN %d\n#define FILMIC %d\n#define NEUTRAL %d\n",
                   bounces ? 5 : 1, fw_look_accumulates(look, work->root),
                   fw_look_is_quick(look, work->root), look->floor.value > 0,
                   around->kind == FW_ENVIRONMENT_SKY, around->kind == FW_ENVIRONMENT_COLOUR,
                   fw_look_tone_map(look) == FW_TONE_MAP_FILMIC,
                   fw_look_tone_map(look) == FW_TONE_MAP_NEUTRAL);
    define(glsl, "AMBIENT",
           around->kind == FW_ENVIRONMENT_COLOUR ? around->colour : fw_studio_backdrop, 3);
    define(glsl, "QUICK_LOOK", (double[]){look->refraction, look->shadow, look->shadow_step}, 3);
    define_number(glsl, "AMBIENT_STRENGTH", around->strength.value);
    define_number(glsl, "FLOOR_HEIGHT", look->floor_height.value - work->origin[1]);
    define_number(glsl, "EXPOSURE", exp2(look->exposure));
}
