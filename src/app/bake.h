/** The modes of `fieldwork bake`. A mode is one file, bake_NAME.c, and a line in bake.c. */
#ifndef FW_APP_BAKE_H
#define FW_APP_BAKE_H

#include "app/job.h"

/** A batch calls these for each input, which is then `work->args.operand`. */
typedef struct bake_mode {
    const char *name;
    /** The options that it reads, besides --output and --mode. Any other is refused. */
    const option *const *options;
    bool has_sidecar;
    bool has_pieces; /**< It splits one output itself, if `work->split.in_pieces`. */
    /** Checks the options and the output's format, and does no work. */
    bool (*check)(const job *work, const char *output, fw_error *error);
    /** Reads, bakes and writes. The input's kind and the output's folder are already checked. */
    bool (*bake)(job *work, const char *output, fw_error *error);
} bake_mode;

extern const bake_mode signed_mode, relief_mode, volume_mode, mesh_mode;

/** The options that several modes read. --size and --padding have each mode's own default. */
extern const option wrap_option, bake_size_option, padding_option, range_option, bounds_option,
    raw_option;

/** Reads --bounds. Without it, `bounds` is all zeros. */
bool read_bounds_option(const arguments *parsed, fw_box *bounds, fw_error *error);

#endif
