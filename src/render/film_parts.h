/** The parts of a picture, which are bands of its passes' true values; and those of a video, which
 *  are its frames as 16-bit PNGs. */
#ifndef FW_RENDER_FILM_PARTS_H
#define FW_RENDER_FILM_PARTS_H

#include "io/ledger/ledger.h"
#include "render/print.h"

#define FW_VIDEO_PARTS "####.png"

/** Makes the bands that are this run's. A single run would write `writer_rows` at a time. */
bool fw_picture_make_parts(fw_ledger *ledger, fw_print *print, const fw_band_source *source,
                           int writer_rows, fw_error *error);
bool fw_picture_join(const fw_ledger *ledger, const char *path, const fw_progress *progress,
                     fw_error *error);

bool fw_video_plan(fw_ledger *ledger, const fw_video_params *params, double first, size_t count,
                   fw_error *error);
bool fw_video_add_kept(fw_video *video, const char *path, fw_error *error);
bool fw_video_join(const fw_ledger *ledger, const char *path, const fw_notes *notes,
                   const fw_progress *progress, fw_error *error);

#endif
