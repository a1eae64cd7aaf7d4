#include "render/lighting.h"

#include "base/text.h"
#include "field/node.h"
#include "fieldwork/material.h"
#include "render/glows.h"
#include "render/look.h"
#include "render/sky.h"

#include <string.h>

#define RADIANS (M_PI / 180)
/** What a lamp with no strength gives at the subject's middle. */
#define DEFAULT_IRRADIANCE 3.0
/** All of a lamp's shadows are filtered if it spans the second of these radians. Under the first,
 *  only those that may be wide are. */
static const double soft_radians[2] = {0.025, 0.05};
#define FLOOR_ALBEDO 0.4
/** In subjects: where the floor has faded away, and the depth of the fog that the sky shows
 * through.
 */
#define FLOOR_RADIUS 2.5
#define FOG_DEPTH 0.25
/** A share of the environment's light. It is small, since a missed glow is far the noisier. */
#define GLOW_RIVAL 0.1

enum {
    /** A panorama's sun comes on top of the scene's, and a spare one is read but not used. */
    MOST_LAMPS = FW_MAX_LIGHTS + 3,
    /** See shaders/render/journal.glsl. Few paths have more. */
    MOST_NOTED_RAYS = 96,
    MOST_CROSSINGS = 6,
    /** Of the 65,535 turns that shaders/gpu/loop_guard.glsl tells of. The rest are for occlusion,
     *  normals and the quick look. */
    TURNS_FOR_SHADOWS = 60000,
};

typedef struct stage_lamp {
    float place[3], kind, light[3], size, across[3], soft, along[3], shown;
} stage_lamp;

typedef struct stage_glow {
    float centre[3], radius, radiance, spare[3];
} stage_glow;

/** As shaders/render/stage.glsl reads it. */
typedef struct stage {
    float tolerance, feature, metres, occlusion;
    float lamp_count, bounces, steps, draws_environment;
    float material[4];
    float turn[2], globe_size[2];
    float leaning[3], strength;
    float floor_middle[3], floor_radius;
    float floor_colour[3], caustic_blur;
    float fog_density, fog_thinning, fog_base, fog_depth;
    float fog_colour[3], fog_coloured;
    float subject_middle[3], subject_radius;
    float subject_top, glow_count, glow_rival, spare;
    stage_glow glows[FW_MAX_GLOWS];
    stage_lamp lamps[MOST_LAMPS];
} stage;

_Static_assert(sizeof(stage) == (27 + 4 * MOST_LAMPS) * sizeof(float[4]), "the shader's layout");

const float fw_look_finishes[][4] = {
    [FW_MATERIAL_GLASS] = {0, 0, 0, 1.45F},   [FW_MATERIAL_GROUND] = {0, 1, 0, 1},
    [FW_MATERIAL_SOLID] = {0, 0.4F, 0, 1.5F}, [FW_MATERIAL_METAL] = {1, 0.25F, 0, 1.5F},
    [FW_MATERIAL_CLEAR] = {0, 0, 1, 1.45F},
};

static void put(float to[3], fw_vec from) {
    for (int axis = 0; axis < 3; axis++) {
        to[axis] = (float)fmin(fmax(from.at[axis], -1e30), 1e30);
    }
}

static fw_vec in_field_space(const fw_view *view, fw_vec world) {
    return fw_vec_scale(fw_vec_sub(world, fw_vec_of(view->gpu_field->origin)),
                        1 / view->gpu_field->unit);
}

static fw_vec subject_middle(const fw_view *view) {
    fw_box box = fw_field_subject(view->field);
    return fw_vec_scale(fw_vec_add(fw_vec_of(box.min), fw_vec_of(box.max)), 0.5);
}

/** Clockwise from above. */
static fw_vec turned(fw_vec way, double radians) {
    return (fw_vec){{way.at[0] * cos(radians) - way.at[2] * sin(radians), way.at[1],
                     way.at[0] * sin(radians) + way.at[2] * cos(radians)}};
}

static double ramp(const double ends[2], double value) {
    return fmin(fmax((value - ends[0]) / (ends[1] - ends[0]), 0), 1);
}

static void add_lamp(stage *set, const fw_view *view, const fw_light *light, bool shown) {
    if (light->strength.given && light->strength.value == 0) {
        return;
    }
    stage_lamp *lamp = &set->lamps[(int)set->lamp_count++];
    double unit = view->gpu_field->unit;
    fw_vec way = fw_vec_unit(fw_vec_of(light->direction));
    double away = fmax(fw_vec_length(fw_vec_sub(fw_vec_of(light->position), subject_middle(view))),
                       0.25 * fw_subject_size(view->field));
    double strength = DEFAULT_IRRADIANCE;
    put(lamp->place, in_field_space(view, fw_vec_of(light->position)));
    if (light->kind == FW_LIGHT_SUN) {
        put(lamp->place, fw_vec_scale(way, -1));
        lamp->size = (float)sin(0.5 * light->size[0] * RADIANS);
    } else if (light->kind == FW_LIGHT_POINT) {
        strength *= away * away;
        lamp->size = (float)(0.5 * light->size[0] / unit);
    } else {
        strength *= away * away / (light->size[0] * light->size[1]) + 1 / M_PI;
        fw_vec level = fw_vec_cross((fw_vec){{0, 1, 0}}, way);
        level = fw_vec_length(level) > 1e-9 ? fw_vec_unit(level) : (fw_vec){{1, 0, 0}};
        put(lamp->across, fw_vec_scale(level, 0.5 * light->size[0] / unit));
        put(lamp->along, fw_vec_scale(fw_vec_cross(way, level), 0.5 * light->size[1] / unit));
    }
    strength = light->strength.given ? light->strength.value : strength;
    fw_vec colour = fw_vec_of(light->colour);
    put(lamp->light,
        fw_vec_scale(fw_vec_length(colour) > 0 ? colour : (fw_vec){{1, 1, 1}},
                     light->kind == FW_LIGHT_POINT ? strength / (unit * unit) : strength));
    lamp->soft = (float)ramp(soft_radians, fmax(light->size[0], light->size[1]) *
                                               (light->kind == FW_LIGHT_SUN ? RADIANS : 1 / away));
    lamp->kind = (float)light->kind;
    lamp->shown = shown && light->kind == FW_LIGHT_SUN ? 1.0F : 0.0F;
}

/** The sky follows the scene's first sun. Returns the radians that the environment is turned. */
static double face_environment(const fw_view *view, fw_look *look) {
    for (size_t i = look->light_count; i-- > 0;) {
        if (look->lights[i].kind == FW_LIGHT_SUN) {
            const double *way = look->lights[i].direction;
            look->sun.azimuth.value = atan2(-way[0], way[2]) / RADIANS;
            look->sun.elevation.value = atan2(-way[1], hypot(way[0], way[2])) / RADIANS;
        }
    }
    const double *right = view->axes.right;
    switch (look->environment.kind) {
    case FW_ENVIRONMENT_SKY:
        return look->sun.azimuth.value * RADIANS;
    case FW_ENVIRONMENT_STUDIO:
        return look->environment.angle_degrees * RADIANS + atan2(right[2], right[0]);
    default:
        return look->environment.angle_degrees * RADIANS;
    }
}

static void add_lamps(stage *set, const fw_view *view, const fw_look *look, double turn) {
    const fw_environment *around = &look->environment;
    bool outdoors = around->kind == FW_ENVIRONMENT_SKY;
    for (size_t i = 0; i < look->light_count; i++) {
        add_lamp(set, view, &look->lights[i], outdoors);
    }
    if (look->light_count == 0) {
        const fw_sun *own = &look->sun;
        fw_light sun = {FW_LIGHT_SUN, .strength = own->strength, .size = {own->size.value}};
        double azimuth =
            own->azimuth.value * RADIANS + (around->kind == FW_ENVIRONMENT_STUDIO ? turn : 0);
        fw_vec toward = fw_compass_direction(azimuth, own->elevation.value * RADIANS);
        memcpy(sun.direction, fw_vec_scale(toward, -1).at, sizeof sun.direction);
        if (outdoors) {
            fw_sunlight_colour(own->elevation.value, sun.colour);
            sun.strength.value *= sun.colour[0] > 0;
        }
        add_lamp(set, view, &sun, outdoors);
    }
    const fw_light *found = NULL;
    if (around->kind == FW_ENVIRONMENT_PANORAMA) {
        fw_panorama_globe(around->panorama, &found);
    }
    if (found) {
        fw_light sun = *found;
        sun.strength = around->strength;
        memcpy(sun.direction, turned(fw_vec_of(found->direction), turn).at, sizeof sun.direction);
        add_lamp(set, view, &sun, true);
    }
}

/** Under the studio's own lamps, the floor is painted so that it meets the backdrop without a seam.
 */
static void lay_floor(stage *set, const fw_view *view, const fw_surroundings *surroundings) {
    const fw_look *look = &view->look;
    fw_vec middle = subject_middle(view);
    middle.at[1] = look->floor_height.value;
    put(set->floor_middle, in_field_space(view, middle));
    set->floor_radius =
        (float)(FLOOR_RADIUS * fw_subject_size(view->field) / view->gpu_field->unit);
    bool matched = look->environment.kind == FW_ENVIRONMENT_STUDIO && look->light_count == 0;
    for (int part = 0; part < 3; part++) {
        double lit = set->strength * surroundings->overhead[part] +
                     set->lamps[0].light[part] * fmax(set->lamps[0].place[1], 0) / M_PI;
        double albedo = set->strength * fw_studio_backdrop[part] / fmax(lit, 1e-9);
        set->floor_colour[part] = (float)(matched ? fmin(fmax(albedo, 0.15), 0.8) : FLOOR_ALBEDO);
    }
}

static void add_glows(stage *set, const fw_view *view, const fw_surroundings *surroundings) {
    fw_glow glows[FW_MAX_GLOWS];
    size_t count = view->look.mode == FW_MODE_PATH ? fw_find_glows(view->field, glows) : 0;
    for (size_t i = 0; i < count; i++) {
        put(set->glows[i].centre, in_field_space(view, fw_vec_of(glows[i].centre)));
        set->glows[i].radius = (float)(glows[i].radius / view->gpu_field->unit);
        set->glows[i].radiance = (float)glows[i].radiance;
    }
    set->glow_count = (float)count;
    set->glow_rival = (float)(GLOW_RIVAL * set->strength * surroundings->overhead[1]);
}

static void fill_fog(stage *set, const fw_view *view) {
    const fw_fog *fog = &view->look.fog;
    double unit = view->gpu_field->unit;
    double distance = fog->distance.value;
    set->fog_density = distance > 0 ? (float)fmin(M_LN2 * unit / distance, 1e20) : 0;
    set->fog_thinning = fog->height > 0 ? (float)fmin(M_LN2 * unit / fog->height, 1e6) : 0;
    set->fog_base =
        (float)fw_gpu_field_coordinate(view->gpu_field, 1, fw_field_subject(view->field).min[1]);
    set->fog_depth =
        (float)(fmax(FOG_DEPTH * fw_subject_size(view->field), 8 * fog->height) / unit);
    put(set->fog_colour, fw_vec_of(fog->colour));
    set->fog_coloured = fog->coloured;
}

/** The features of shaders/render/light.frag, so that a scene compiles and runs only its own. */
static bool choose_features(fw_view *view, const stage *set, fw_arena *arena, fw_error *error) {
    const fw_look *look = &view->look;
    unsigned uses = fw_field_material_uses(view->field);
    bool path = look->mode == FW_MODE_PATH;
    int bare = fw_field_has_bare_parts(view->field) ? (int)look->material : -1;
    bool made = uses & FW_USES_MATERIAL;
    bool quick = bare == FW_MATERIAL_GLASS || (uses & FW_USES_QUICK);
    bool glass = bare == FW_MATERIAL_CLEAR || (uses & FW_USES_TRANSMISSION) || (path && quick);
    bool gloss = made || bare == FW_MATERIAL_SOLID || bare == FW_MATERIAL_METAL;
    bool bounces = path || made || glass || bare == FW_MATERIAL_METAL;
    bool lit = gloss || bare == FW_MATERIAL_GROUND || look->floor.value > 0;
    bool see_through = !path && lit && (glass || quick || (uses & FW_USES_EMISSION));
    bool near = false;
    bool area = false;
    bool shown = false;
    for (int i = 0; i < (int)set->lamp_count; i++) {
        near |= set->lamps[i].kind != FW_LIGHT_SUN;
        area |= set->lamps[i].kind == FW_LIGHT_AREA;
        shown |= set->lamps[i].shown > 0;
    }
    // A sun that sets leaves the shader as it was.
    shown |= look->environment.kind == FW_ENVIRONMENT_SKY;
    bool loops_suffice = view->gpu_field->loopless && !bounces && !see_through &&
                         FW_MAX(set->lamp_count, 1) * (set->steps + 2) < TURNS_FOR_SHADOWS;
    fw_lighting *lighting = &view->lighting;
    lighting->filtered = !path && lit;
    bool dispersive = glass && (uses & FW_USES_DISPERSION);
    int rays = lit ? (int)set->lamp_count * (see_through ? MOST_CROSSINGS + 1 : 1) + 1 : 1;
    lighting->journal_rays =
        FW_MIN((rays + 1) * (bounces ? 2 * (int)set->bounces + 1 : 1) * (dispersive ? 3 : 1),
               MOST_NOTED_RAYS);
    const struct {
        const char *name;
        bool used;
    } features[] = {
        {"PATH", path},
        {"BOUNCES", bounces},
        {"LIT", lit},
        {"GLOSS", gloss},
        {"GLASS", glass},
        {"CONTACTS", glass && made && view->field->node->role != FW_NODE_LEAF},
        {"EMISSION", uses & FW_USES_EMISSION},
        {"DISPERSION", dispersive},
        {"QUICK", quick && !path},
        {"QUICK_DEFAULT", bare == FW_MATERIAL_GLASS},
        {"PROBES_SEE_SURFACES", see_through},
        {"FILTERED", lighting->filtered},
        {"FLOOR", look->floor.value > 0},
        {"FOG", look->fog.distance.value > 0},
        {"NEAR_LAMPS", near},
        {"AREA_LAMPS", area},
        {"ONE_LAMP", set->lamp_count <= 1},
        {"LAMPS_ARE_SEEN", shown || bounces},
        {"LOOPS_SUFFICE", loops_suffice},
    };
    fw_text text = {0};
    for (size_t i = 0; i < FW_COUNT_OF(features); i++) {
        if (features[i].used) {
            fw_text_printf(&text, "#define %s\n", features[i].name);
        }
    }
    bool written = fw_text_check(&text, error) &&
                   (lighting->defines = fw_arena_copy_text(arena, fw_text_string(&text), error));
    fw_text_clear(&text);
    return written;
}

bool fw_lighting_prepare(fw_view *view, fw_surroundings *surroundings, fw_arena *arena,
                         fw_error *error) {
    fw_look look = view->look;
    double turn = face_environment(view, &look);
    fw_gpu *gpu = view->gpu_field->gpu;
    if (!fw_surroundings_update(surroundings, gpu, &look, error)) {
        return false;
    }
    double unit = view->gpu_field->unit;
    double feature = fw_view_feature_size(view);
    stage set = {.tolerance = (float)(view->params.tolerance * feature),
                 .feature = (float)feature,
                 .metres = (float)unit,
                 .occlusion = (float)fmin(look.occlusion.value / unit, 1e20),
                 .bounces = (float)look.bounces.value,
                 .steps = (float)view->params.max_steps,
                 .draws_environment = surroundings->has_peaks,
                 .turn = {(float)cos(turn), (float)sin(turn)},
                 .globe_size = {(float)surroundings->width, (float)surroundings->height},
                 .strength = (float)look.environment.strength.value,
                 .caustic_blur = (float)sin(0.5 * look.caustic_blur.value * RADIANS)};
    memcpy(set.material, fw_look_finishes[look.material], sizeof set.material);
    put(set.leaning, turned(fw_vec_of(surroundings->leaning), turn));
    put(set.subject_middle, in_field_space(view, subject_middle(view)));
    set.subject_radius = (float)(0.5 * fw_subject_size(view->field) / unit);
    set.subject_top =
        (float)fw_gpu_field_coordinate(view->gpu_field, 1, fw_field_subject(view->field).max[1]);
    add_lamps(&set, view, &look, turn);
    lay_floor(&set, view, surroundings);
    add_glows(&set, view, surroundings);
    fill_fog(&set, view);
    view->lighting = (fw_lighting){.stage = fw_buffer_create(gpu, arena, sizeof set, &set, error),
                                   .environment = surroundings->levels,
                                   .reflectance = surroundings->reflectance};
    return view->lighting.stage && choose_features(view, &set, arena, error);
}
