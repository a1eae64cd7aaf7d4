/** Shaders that draw a whole picture: Shadertoy's, with all their passes, and those with a plain
 *  main(). A toy is the files, in host memory. A player runs one on the GPU, a frame at a time. */
#ifndef FIELDWORK_TOY_H
#define FIELDWORK_TOY_H

#include "fieldwork/data.h"
#include "fieldwork/gpu.h"
#include "fieldwork/param.h"

typedef struct fw_toy fw_toy;

/** A toy's passes. A frame runs the buffers in order, the cube map, then the image. */
typedef enum fw_toy_pass {
    FW_TOY_IMAGE,
    FW_TOY_BUFFER_A,
    FW_TOY_BUFFER_B,
    FW_TOY_BUFFER_C,
    FW_TOY_BUFFER_D,
    FW_TOY_CUBE_A,
    FW_TOY_PASSES
} fw_toy_pass;

/** "image", "buffer_a" and so on, in the order of fw_toy_pass, then NULL. */
FW_API_DATA const char *const fw_toy_pass_names[];

typedef struct fw_toy_params {
    /** Values for its uniforms and channels, each as "name=value", then NULL. */
    const char *const *settings;
    /** The folder of its textures. JSON can name none outside it, and a plain file none outside it
     *  and its own folder. */
    const char *media_folder;
    const char *const *include_paths; /**< Folders for `#include`, then NULL. */
    fw_notes notes;                   /**< Hears of stand-ins, and of what is skipped. */
} fw_toy_params;

/** Reads a shader's file, Shadertoy's JSON, or a folder with a file for each pass, and the textures
 *  that they name. Nothing is compiled yet. The caller destroys the result. */
FW_API fw_toy *fw_toy_open(const char *path, const fw_toy_params *params, fw_error *error);
FW_API void fw_toy_destroy(fw_toy *toy);

/** Such as "a Shadertoy shader of 3 passes". */
FW_API const char *fw_toy_description(const fw_toy *toy);

FW_API bool fw_toy_has_pass(const fw_toy *toy, fw_toy_pass pass);

enum {
    FW_TOY_CHANNELS = 8 /**< The most samplers in a pass. */
};

/** Such as "iChannel0: buffer_a, linear, clamp", or NULL if the pass does not use that channel. */
FW_API const char *fw_toy_channel_description(const fw_toy *toy, fw_toy_pass pass, int channel);

/** Whether a frame depends on the one before, so that it cannot be drawn alone. */
FW_API bool fw_toy_has_feedback(const fw_toy *toy);

/** The files that were read, then NULL. */
FW_API const char *fw_toy_path_read(const fw_toy *toy, size_t index);

/** Its uniforms in order, then NULL. `value` receives the one in use. */
FW_API const fw_param *fw_toy_param(const fw_toy *toy, size_t index, fw_value *value);

/** Gives a uniform a value, as "name=value". Its players use that from their next frame. */
FW_API bool fw_toy_set(fw_toy *toy, const char *setting, fw_error *error);

/* Playing */

typedef struct fw_toy_player fw_toy_player;

typedef struct fw_toy_player_params {
    int width, height; /**< Pixels. Default 1280 by 720. */
    /** Wait for each pass and time it, for fw_toy_player_seconds(). So does `stats`. */
    bool timed;
    fw_stats *stats;      /**< Takes a stage for each pass, named as the pass is. */
    fw_notes notes;       /**< Hears if the driver cut a shader's loops short. */
    fw_progress progress; /**< Hears how far a frame has got, and can stop it. */
    /** Only 8 bits of the image are wanted, from 0 to 1. Where that is quicker and no pass reads
     *  the image, it is clamped and rounded as it is drawn. */
    bool bytes;
} fw_toy_player_params;

/** Compiles every pass. An error in one gives the user's file and line, and harms nothing else on
 *  the context. `toy` must outlive the result, which the caller destroys. */
FW_API fw_toy_player *fw_toy_player_create(fw_gpu *gpu, const fw_toy *toy,
                                           const fw_toy_player_params *params, fw_error *error);
FW_API void fw_toy_player_destroy(fw_toy_player *player);

/** When a frame is. */
typedef struct fw_toy_moment {
    double time;  /**< Seconds: iTime. */
    double delta; /**< Seconds since the frame before: iTimeDelta. Default 1/24. */
    double rate;  /**< Frames in a second: iFrameRate. Default 1 / delta. */
    /** The year, the month from 0, the day from 1 and the seconds since midnight: iDate. Default:
     *  `time` after the start of the year 2000. */
    double date[4];
    /** Run only the passes that later frames depend on, as nobody will see this one. */
    bool unseen;
} fw_toy_moment;

/** Draws the next frame. */
FW_API bool fw_toy_player_step(fw_toy_player *player, const fw_toy_moment *moment, fw_error *error);

/** Draws and reads only some rows of a pass of the next frame, counted from the top, and stays at
 *  that frame. The passes before it are drawn whole, once for each frame and time. It is not
 *  for the cube map, or a toy with feedback. The caller destroys the result. */
FW_API fw_image *fw_toy_player_draw_rows(fw_toy_player *player, const fw_toy_moment *moment,
                                         fw_toy_pass pass, int first_row, int rows,
                                         fw_error *error);

/** The number of the next frame: iFrame. It starts at 0, and each step adds 1. */
FW_API int fw_toy_player_frame(const fw_toy_player *player);
FW_API void fw_toy_player_set_frame(fw_toy_player *player, int frame);

/** Empties the buffers, and goes back to frame 0. */
FW_API bool fw_toy_player_reset(fw_toy_player *player, fw_error *error);

/** The buffers keep what still fits, from their lower left corner, as on the site. */
FW_API bool fw_toy_player_resize(fw_toy_player *player, int width, int height, fw_error *error);

/** Where the pointer is, in pixels from the picture's lower left corner, and whether its button is
 *  down. Call it at each move and each change of the button: iMouse's signs follow from that. */
FW_API void fw_toy_player_mouse(fw_toy_player *player, double x, double y, bool down);

/** A key goes down or up. `code` is a browser's: 'A' to 'Z', '0' to '9', 32 for space, and 37 to 40
 *  for left, up, right and down. One outside 0 to 255 is ignored. */
FW_API void fw_toy_player_key(fw_toy_player *player, int code, bool down);

/** Gives `player` the mouse and the keys of `from`, which may be itself, with the mouse's pixels
 *  multiplied by `scale`. It is for a shader that has been edited, or is drawn at another size. */
FW_API void fw_toy_player_take_controls(fw_toy_player *player, const fw_toy_player *from,
                                        const double scale[2]);

/** The size of what fw_toy_player_read() gives: the player's, or for the cube map its faces in two
 *  rows, +X -X +Y above -Y +Z -Z. */
FW_API void fw_toy_player_size(const fw_toy_player *player, fw_toy_pass pass, int size[2]);

/** A pass's RGBA as its shader last wrote it, top row first. The caller destroys the result. */
FW_API fw_image *fw_toy_player_read(fw_toy_player *player, fw_toy_pass pass, fw_error *error);

/** One pixel of that image, counted from its top left corner. */
FW_API bool fw_toy_player_pixel(fw_toy_player *player, fw_toy_pass pass, int x, int y,
                                float rgba[4], fw_error *error);

/** The seconds that a pass last took, if the player is `timed`. */
FW_API double fw_toy_player_seconds(const fw_toy_player *player, fw_toy_pass pass);

/** How a pass is shown. */
typedef struct fw_toy_view {
    fw_toy_pass pass;
    /** Paint a pixel magenta if any of its parts is NaN, and cyan if one is infinite. */
    bool warn;
    bool alpha; /**< Show the fourth part, as grey. */
} fw_toy_view;

/** RGB from 0 to 1, as the site would show `pixels`. They are sRGB already: write them with no
 *  `colour`. The caller destroys the result. */
FW_API fw_image *fw_toy_for_display(const fw_image *pixels, const fw_toy_view *view,
                                    fw_error *error);

/** The same, stretched over the window of the player's context, without leaving the GPU. `width`
 *  and `height` are those of the window's framebuffer. */
FW_API bool fw_toy_player_show(fw_toy_player *player, const fw_toy_view *view, int width,
                               int height, fw_error *error);

#endif
