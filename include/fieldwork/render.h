/** Pictures of any field. */
#ifndef FIELDWORK_RENDER_H
#define FIELDWORK_RENDER_H

#include "fieldwork/field.h"
#include "fieldwork/gpu.h"

/** A pinhole camera whose up is +Y. Looking straight down, the top of the picture is north, -Z. */
typedef struct fw_camera {
    double eye[3], target[3];
    double fov_degrees; /**< Vertical. Default 40. */
} fw_camera;

/** A camera that shows all of `field`, from the front and above, in a picture `aspect` times as
 *  wide as it is high. `fov_degrees` may be zero. */
FW_API fw_camera fw_camera_frame(const fw_field *field, double aspect, double fov_degrees);

typedef enum fw_material {
    FW_MATERIAL_GLASS,  /**< Refraction and shadow accumulation. */
    FW_MATERIAL_GROUND, /**< Matte, under a sun that casts shadows. */
} fw_material;

/** How a surface is shaded. Zero is a real value here, so start from fw_look_default().
 *
 *  At a hit p with normal n and ray direction d, let b = mix(d, -n, refraction). The accumulation
 *  is the sum over i = 0..15 of max(0, shadow - max(0, f(p + i * shadow_step * b))). */
typedef struct fw_look {
    fw_material material;
    double refraction;  /**< 0 goes straight on; 1 follows the normal inward. */
    double shadow;      /**< How near the surface a sample must be to count, in metres. */
    double shadow_step; /**< Metres between samples. */
} fw_look;

/** Glass that suits the size of the field's detail. */
FW_API fw_look fw_look_default(const fw_field *field);

/** The declarations of `refraction`, `shadow` and `shadow_step`. */
FW_API const fw_param *fw_look_params(void);

typedef enum fw_pass {
    FW_PASS_BEAUTY,       /**< RGB in linear light. */
    FW_PASS_DEPTH,        /**< Distance from the eye along the ray; infinity on a miss. */
    FW_PASS_NORMAL,       /**< The unit world normal; zero on a miss. */
    FW_PASS_ACCUMULATION, /**< See fw_look; zero on a miss. */
    FW_PASS_STEPS,        /**< Steps of the march. */
} fw_pass;

/** The channels in a pass's picture: 3 or 1. */
FW_API int fw_pass_channels(fw_pass pass);

#define FW_MAX_RENDER_SIDE 32768
#define FW_MAX_RENDER_SAMPLES 4096

typedef struct fw_render_params {
    int width, height; /**< Default 1280 by 720. */
    /** Rays for each pixel. One goes through its centre. Default 4 for beauty, and otherwise 1. */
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
} fw_render_params;

/** Keeps a field on the GPU from one picture to the next. */
typedef struct fw_renderer fw_renderer;

FW_API fw_renderer *fw_renderer_create(fw_gpu *gpu, fw_field *field, fw_error *error);
FW_API void fw_renderer_destroy(fw_renderer *renderer);

/** Changes the field, as for a new frame. If only its numbers differ, no shader is compiled. */
FW_API void fw_renderer_set_field(fw_renderer *renderer, fw_field *field);

/** Renders a picture, which the caller destroys. */
FW_API fw_image *fw_renderer_render(fw_renderer *renderer, const fw_render_params *params,
                                    fw_error *error);

/** Maps a pass's true values to 0..1 for the eye, as a PNG or a window shows them. Beauty stays
 *  linear light. The caller destroys the result. */
FW_API fw_image *fw_pass_for_display(const fw_image *image, fw_pass pass, fw_error *error);

/** Stretches a result of fw_pass_for_display() over the window of the context that `gpu` uses.
 *  `width` and `height` are those of the window's framebuffer. */
FW_API bool fw_pass_show(fw_gpu *gpu, const fw_image *display, fw_pass pass, int width, int height,
                         fw_error *error);

#endif
