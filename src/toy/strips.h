/** Drawing a pass in strips, since a card's driver resets it after a draw of a second or two. */
#ifndef FW_TOY_STRIPS_H
#define FW_TOY_STRIPS_H

#include "gpu/pass.h"

/** What has been learnt of a pass. Zero is nothing. */
typedef struct fw_strips {
    double pixels; /**< In a strip. */
    int draws_until_timed;
} fw_strips;

/** Runs `pass` over its crop. Now and then it waits for each strip, to fit them to the
 *  shader's cost, so a quick shader is soon one draw. `progress` hears the fractions in `span`. */
bool fw_strips_draw(fw_strips *strips, fw_gpu *gpu, fw_gpu_pass pass, const fw_progress *progress,
                    const double span[2], fw_error *error);

#endif
