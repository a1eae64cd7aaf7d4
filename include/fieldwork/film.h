/** From a renderer to files: stills of any size, layers of passes, numbered frames and videos. */
#ifndef FIELDWORK_FILM_H
#define FIELDWORK_FILM_H

#include "fieldwork/frames.h"
#include "fieldwork/ledger.h"
#include "fieldwork/render.h"

/** Carries the eye round the upright line through the target, anticlockwise from above. */
FW_API void fw_camera_turn(fw_camera *camera, double degrees);

/** As fw_camera_fit(), so that all of `field` stays in view through a whole fw_camera_turn(). */
FW_API void fw_camera_fit_turning(fw_camera *camera, const fw_field *field, double aspect);

/** Writes frames on a thread of its own, each while the caller makes the next. So a failure to
 *  write one is reported by a later call. */
typedef struct fw_reel fw_reel;

typedef struct fw_reel_params {
    /** A video, or an image in whose name #### is each frame's number. EXR, TIFF and NPY get true
     *  values, and alpha that is premultiplied; the rest get fw_look_display(). */
    const char *path;
    int width, height;
    double fps; /**< Of a video. Default 24. */
    /** Several are the layers of an EXR: R, G, B and A, `depth.Z`, `normal.X` and so on. Default:
     *  the `pass` of each picture's own parameters. */
    fw_pass passes[FW_PASS_COUNT];
    size_t pass_count;
    int png_bits;    /**< 8 or 16. Default 8. */
    bool undithered; /**< Default: the beauty of an 8-bit PNG is dithered. */
    /** See fw_reel_has(). A video then keeps its frames in a hidden folder until it is finished. */
    bool resume;
    /** Rows to render at once into an image. Default: all, up to 128 MiB of them. */
    int band_rows;
    fw_stats *stats;
    fw_notes notes;
    /** Hears, on the caller's thread, each file that is about to be begun. From the first until
     *  fw_reel_destroy() there may be a temporary file. */
    fw_notes begins;
} fw_reel_params;

/** Makes every check that needs no picture, that of a video's encoder among them. */
FW_API fw_reel *fw_reel_create(const fw_reel_params *params, fw_error *error);

/** Waits for the frame that is being written. An unfinished video is dropped. */
FW_API void fw_reel_destroy(fw_reel *reel);

/* Call the next two before the first frame. The ledger has to outlive the reel. For the same bytes
 * as a single run, give each picture an `anchor`. */

/** Makes the frames the ledger's parts, which then says whether to resume. A shard writes only the
 *  frames that it owns, and leaves a video to fw_merge(). */
FW_API bool fw_reel_split_frames(fw_reel *reel, fw_ledger *ledger, double first, size_t count,
                                 fw_error *error);

/** For a reel of one image: makes bands of its rows the ledger's parts. A shard leaves the image to
 *  fw_merge(). It is not for fw_reel_add(). */
FW_API bool fw_reel_split_rows(fw_reel *reel, fw_ledger *ledger, fw_error *error);

/** False for another shard's frame, which the reel is not to be given. */
FW_API bool fw_reel_owns(const fw_reel *reel, double frame);

/** Whether the reel resumes, and an earlier run of the same job left this frame whole. With no
 *  ledger, the job is told by the reel's parameters alone. */
FW_API bool fw_reel_has(const fw_reel *reel, double frame);

/* Each of the next four gives the reel one frame. A video takes them in the order they come. */

/** Uses the frame that fw_reel_has(). */
FW_API bool fw_reel_keep(fw_reel *reel, double frame, fw_error *error);

/** Renders it, at the reel's size. One that takes several bands is written before this returns. */
FW_API bool fw_reel_render(fw_reel *reel, double frame, fw_renderer *renderer,
                           const fw_render_params *params, fw_error *error);

/** Writes the numbers of `image` as they are. The reel destroys it, also on failure. */
FW_API bool fw_reel_add(fw_reel *reel, double frame, fw_image *image, fw_error *error);

/** A picture at the reel's size, of which any rows can be drawn alone. */
typedef struct fw_painter {
    int channels;
    fw_image *(*draw)(void *user, int y, int rows, fw_error *error); /**< The reel destroys it. */
    void *user;
    fw_progress progress;
} fw_painter;

/** As fw_reel_add(), in the memory of a band. */
FW_API bool fw_reel_paint(fw_reel *reel, double frame, const fw_painter *painter, fw_error *error);

/** Waits until all is written. */
FW_API bool fw_reel_finish(fw_reel *reel, fw_error *error);

#endif
