/** Pictures of any field. */
#ifndef FIELDWORK_RENDER_H
#define FIELDWORK_RENDER_H

#include "fieldwork/field.h"
#include "fieldwork/gpu.h"
#include "fieldwork/light.h"

/** A camera whose up is +Y. Looking straight down, the top of the picture is north, -Z. */
typedef struct fw_camera {
    double eye[3], target[3];
    double fov_degrees; /**< Vertical. Default 40. */
    bool orthographic;
    /** Metres that an orthographic picture spans, top to bottom. Default: what `fov_degrees` spans
     *  at the target. */
    double height;
    double aperture; /**< The lens's diameter in metres. Zero is a pinhole. */
    double focus;    /**< Metres along the view to what is sharp. Default: to the target. */
    double shutter;  /**< Seconds that it is open, around the picture's moment. See fw_motion. */
} fw_camera;

/** A camera that shows all of `field`, from the front and above, in a picture `aspect` times as
 *  wide as it is high. `fov_degrees` may be zero. */
FW_API fw_camera fw_camera_frame(const fw_field *field, double aspect, double fov_degrees);

/** Places `camera` so, and keeps its lens. An orthographic one with no height gets one. */
FW_API void fw_camera_fit(fw_camera *camera, const fw_field *field, double aspect);

/** What the parts of a field are made of that have only a colour. */
typedef enum fw_material {
    FW_MATERIAL_GLASS,  /**< The quick look: refraction and shadow accumulation. */
    FW_MATERIAL_GROUND, /**< Matte, and by default under the sky. */
    FW_MATERIAL_SOLID,  /**< Satin, like plastic or paint. */
    FW_MATERIAL_METAL,
    FW_MATERIAL_CLEAR, /**< Real glass. */
} fw_material;

typedef enum fw_mode {
    FW_MODE_DIRECT, /**< Lamps, occlusion, mirrors and glass, with little noise. */
    FW_MODE_PATH,   /**< Every bounce of light. It converges as samples are added. */
} fw_mode;

typedef enum fw_tone_map {
    FW_TONE_MAP_AUTO,    /**< Neutral for FW_MATERIAL_GLASS, and otherwise filmic. */
    FW_TONE_MAP_FILMIC,  /**< A toe, and a long shoulder on which colours fade to white. */
    FW_TONE_MAP_NEUTRAL, /**< Light under 0.6 stays as it is. */
    FW_TONE_MAP_NONE,    /**< Light over 1 is clipped. */
} fw_tone_map;

enum {
    FW_MAX_BOUNCES = 128
};

/** How a field is lit and shaded. Zero is a real value for the first four members, so start from
 *  fw_look_default().
 *
 *  At a hit p with normal n and ray direction d, let b = mix(d, -n, refraction). The accumulation
 *  is the sum over i = 0..15 of max(0, shadow - max(0, f(p + i * shadow_step * b))). */
typedef struct fw_look {
    fw_material material;
    double refraction;  /**< 0 goes straight on; 1 follows the normal inward. */
    double shadow;      /**< How near the surface a sample must be to count, in metres. */
    double shadow_step; /**< Metres between samples. */

    fw_mode mode;
    /** Reflections and refractions on one path. Default 8, or 16 in path mode. */
    fw_optional bounces;
    double exposure; /**< Stops. Like `tone_map`, it acts only in fw_look_display(). */
    fw_tone_map tone_map;
    fw_environment environment;
    fw_sun sun;
    fw_light lights[FW_MAX_LIGHTS];
    size_t light_count;
    fw_fog fog;
    /** 1 for a floor that takes shadows, and is only in the beauty. Default: in the studio. */
    fw_optional floor;
    fw_optional floor_height; /**< Metres. Default: the field's lowest point. */
    /** Direct mode: how far things shade each other from the environment, in metres. Default: the
     *  subject's size. */
    fw_optional occlusion;
    /** Path mode: the least degrees that a lamp spans in a caustic. Zero is exact. Default 15. */
    fw_optional caustic_blur;
} fw_look;

/** The quick look for metaballs, ground for a heightmap, and otherwise a solid in the studio. */
FW_API fw_look fw_look_default(const fw_field *field);

/** The settings of a look, as scenes and `-D` name them: `refraction`, `shadow`, `shadow_step`,
 *  `material`, `exposure` and so on. */
FW_API const fw_param *fw_look_params(void);

/** Checks a setting and applies it. `panorama` is a path, which the look's owner has to read. */
FW_API bool fw_look_set(fw_look *look, const char *name, fw_value value, fw_error *error);

/** A setting, with its default worked out for `field`. FW_TYPE_NONE if it has no value. */
FW_API fw_value fw_look_get(const fw_look *look, const fw_field *field, const char *name);

/** Fails on a setting that is out of range, a light with no direction or a missing panorama. */
FW_API bool fw_look_check(const fw_look *look, fw_error *error);

typedef enum fw_pass {
    FW_PASS_BEAUTY,       /**< RGB in linear light, of any strength. */
    FW_PASS_DEPTH,        /**< Distance from the eye along the ray; infinity on a miss. */
    FW_PASS_NORMAL,       /**< The unit world normal; zero on a miss. */
    FW_PASS_ACCUMULATION, /**< See fw_look; zero on a miss. */
    FW_PASS_STEPS,        /**< Steps of the march. */
    FW_PASS_ALBEDO,       /**< The base colour in linear light; zero on a miss. */
    FW_PASS_POSITION,     /**< The hit in world space; zero on a miss. */
    FW_PASS_MATERIAL_ID,  /**< Of the first sample: 0 for no material, and -1 on a miss. */
    FW_PASS_COUNT,
} fw_pass;

/** In the order of fw_pass, then NULL. */
FW_API_DATA const char *const fw_pass_names[];

/** The channels in a pass's picture: 3 or 1. `alpha` adds one to the beauty's. */
FW_API int fw_pass_channels(fw_pass pass);

#define FW_MAX_RENDER_SIDE 32768
#define FW_MAX_RENDER_SAMPLES 4096

/** Pixels of a picture, from its top left corner. */
typedef struct fw_region {
    int x, y, width, height;
} fw_region;

/** A scene at one moment. All of it is borrowed until the next is asked for. */
typedef struct fw_moment {
    fw_field *field;
    const fw_look *look;
    fw_camera camera;
} fw_moment;

/** Gives the scene at `seconds` from the picture's own moment, for motion blur. `moment` arrives
 *  filled with the picture's own, so a part that does not move can be left. */
typedef struct fw_motion {
    bool (*at)(void *user, double seconds, fw_moment *moment, fw_error *error);
    void *user;
} fw_motion;

typedef struct fw_render_params {
    int width, height; /**< Default 1280 by 720. */
    /** Rays for each pixel. One goes through its centre. Default: fw_render_default_samples(). */
    int samples;
    fw_pass pass;
    fw_camera camera;    /**< With the eye and the target both zero, the view frames the field. */
    const fw_look *look; /**< Default fw_look_default(). */
    int max_steps;       /**< A ray that needs more is a miss, and is noted. Default 20,000. */
    /** How near is a hit, as a fraction of the field's feature size. Default 1e-4. */
    double tolerance;
    uint32_t seed; /**< Moves the samples within their pixels, when there are several. */
    fw_evaluator evaluator;
    fw_stats *stats;
    fw_notes notes;
    fw_progress progress; /**< Hears after each sample of each tile, and can stop the picture. */
    /** The result is the mean of `samples` samples from this one on, so a caller can refine a
     *  picture by averaging more. */
    int first_sample;
    /** How many there will be in the end, which lets them be spread as one call would spread them.
     *  Default: `samples` if `first_sample` is zero, and otherwise no end. */
    int total_samples;
    /** The part of the picture to render, which is then the result's size. Its pixels are the whole
     *  picture's, bit for bit. Default: all. */
    fw_region region;
    /** The beauty has no background, and a fourth channel of coverage, by which the others are
     *  already multiplied. */
    bool alpha;
    fw_motion motion; /**< Used if the camera has a `shutter`. */
    /** The beauty is only for fw_look_display(). In direct mode a pixel's samples are then mixed as
     *  that will show them, which smooths the edges of highlights but loses some of their light. */
    bool for_display;
    /** The eye of a film's first frame. With it a picture has the same bits whichever pictures the
     *  renderer made before. Default: it keeps the field about an origin that they chose. */
    const double *anchor;
} fw_render_params;

/** For beauty 4, or 16 with a lens or a shutter, or 64 in path mode. For any other pass 1. */
FW_API int fw_render_default_samples(const fw_render_params *params);

/** Mixes what `params` rendered into the `means` of the samples before its `first_sample`, as one
 *  call for all of them would have. `means` is laid out as `added` is. */
FW_API void fw_render_add_samples(const fw_render_params *params, const fw_image *added,
                                  float *means);

/** Keeps a field on the GPU from one picture to the next. */
typedef struct fw_renderer fw_renderer;

/** It becomes one more owner of `field`, as it does of any that it is given later. */
FW_API fw_renderer *fw_renderer_create(fw_gpu *gpu, fw_field *field, fw_error *error);
FW_API void fw_renderer_destroy(fw_renderer *renderer);

/** Changes the field, as for a new frame. If only its numbers differ, no shader is compiled. */
FW_API void fw_renderer_set_field(fw_renderer *renderer, fw_field *field);

/** Renders a picture, which the caller destroys. */
FW_API fw_image *fw_renderer_render(fw_renderer *renderer, const fw_render_params *params,
                                    fw_error *error);

/** Renders `count` different passes from the same rays, in place of `params->pass`. The caller
 *  destroys each of `images`; on failure they are all NULL. */
FW_API bool fw_renderer_render_passes(fw_renderer *renderer, const fw_render_params *params,
                                      const fw_pass *passes, size_t count, fw_image **images,
                                      fw_error *error);

/** Maps a pass's true values to 0..1 for the eye, as a PNG or a window shows them. Beauty takes the
 *  look's exposure and tone map, is no longer multiplied by any alpha, and like albedo stays linear
 *  light. `look` may be NULL. The caller destroys the result. */
FW_API fw_image *fw_look_display(const fw_look *look, const fw_image *image, fw_pass pass,
                                 fw_error *error);

/** Whether a pass is linear light, which a PNG or a window encodes as sRGB. */
FW_API bool fw_pass_is_colour(fw_pass pass);

/** fw_look_display() with no exposure and the neutral tone map. */
FW_API fw_image *fw_pass_for_display(const fw_image *image, fw_pass pass, fw_error *error);

/** Stretches a result of fw_pass_for_display() over the window of the context that `gpu` uses.
 *  `width` and `height` are those of the window's framebuffer. */
FW_API bool fw_pass_show(fw_gpu *gpu, const fw_image *display, fw_pass pass, int width, int height,
                         fw_error *error);

#endif
