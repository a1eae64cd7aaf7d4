/** Where the frames of `render` go, whatever draws them. */
#ifndef FW_APP_FOOTAGE_H
#define FW_APP_FOOTAGE_H

#include "app/job.h"

extern const option footage_option, passes_option, alpha_option, png_bits_option, no_dither_option,
    turntable_option;

typedef struct footage {
    job *work;
    fw_reel_params params;
    fw_reel *reel;
} footage;

/** Settles the job's frames, and makes every check that needs no picture. */
bool footage_open(footage *out, job *work, const fw_render_params *picture, fw_error *error);

/** Splits it for --shard and --resume, once the input is open. `more` is as for
 *  open_output_ledger(). A picture that is not `banded` cannot be drawn a few rows at a time. */
bool footage_split(footage *out, const char *more, bool banded, fw_error *error);

/** Ends the footage, whole if it is `done`. Returns whether it is. */
bool footage_close(footage *out, bool done, fw_error *error);

/** The number of the frame that comes `index` after the first. */
double footage_frame(const footage *out, size_t index);

/** Shows that frame's progress, and checks its name. */
bool footage_begin_frame(footage *out, size_t index, fw_error *error);

#endif
