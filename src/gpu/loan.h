/** Buffers for work that is done again each frame. A driver is slow to make a large buffer, so the
 *  context keeps those that come back, and lends them again. */
#ifndef FW_GPU_LOAN_H
#define FW_GPU_LOAN_H

#include "gpu/resource.h"

/** A buffer whose contents are undefined, which goes back when the arena is cleared. It cannot be
 *  enlarged. */
fw_buffer *fw_buffer_borrow(fw_gpu *gpu, fw_arena *arena, size_t bytes, fw_error *error);

/** The same, holding `data`. */
fw_buffer *fw_buffer_borrow_for(fw_gpu *gpu, fw_arena *arena, size_t bytes, const void *data,
                                fw_error *error);

/** The buffer's own memory, for any thread to read and write until the arena is cleared. No pass
 *  may use the buffer meanwhile. It costs nothing on a software rasteriser, and much on a card. */
void *fw_buffer_map(fw_buffer *buffer, fw_arena *arena, fw_error *error);

#endif
