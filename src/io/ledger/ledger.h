/** A ledger's insides, for those who make parts and those who join them.
 *
 *  The folder has a plan from each shard, `shard-I-of-N.plan`, and a receipt for each part. Where a
 *  part is itself an output, its receipt is also an extended attribute of it, so that a run which
 * is no shard needs no folder. */
#ifndef FW_IO_LEDGER_LEDGER_H
#define FW_IO_LEDGER_LEDGER_H

#include "base/memory.h"
#include "io/cache.h"
#include "io/ledger/record.h"

#include <limits.h>
#include <stdio.h>

#define FW_PLAN_NAME "shard-%d-of-%d.plan"

typedef struct fw_plan {
    const char *kind; /**< Picks the function that joins the parts. */
    /** Names the parts, with #### for their numbers. NULL if the plan lists them. */
    const char *pattern;
    bool inside; /**< The parts lie in the folder. Otherwise they are the outputs themselves. */
    double first;
    size_t count;
} fw_plan;

/** A part on its way to being finished. Zero is none. */
typedef struct fw_receipt {
    char *path;
    fw_text text;
    bool kept;
} fw_receipt;

enum {
    FW_KNOWN_FILES = 64
};

struct fw_ledger {
    fw_arena arena;
    fw_ledger_params params; /**< With every default filled in, but `shards`. */
    const char *base;        /**< The folder of the outputs, with its slash; or "". */
    const char *version;
    const char **folders; /**< In a merge, that of each shard. */
    fw_plan plan;
    fw_record record; /**< The plan as it is written, with the lines of its layout. */
    fw_digest layout;
    fw_receipt in_hand;
    /** A script may read one large file for every frame. */
    struct {
        fw_cache_key state;
        fw_digest digest;
    } known[FW_KNOWN_FILES];
};

/** Says what the parts are. `layout` has lines with all else that joining them takes, and `own` any
 *  that may differ between shards. Both are cleared, and either may be NULL. */
bool fw_ledger_plan(fw_ledger *ledger, const fw_plan *plan, fw_text *layout, fw_text *own,
                    fw_error *error);

/** The file of a part, counted from 0. The plan has a pattern. */
bool fw_ledger_path(const fw_ledger *ledger, size_t index, char path[PATH_MAX], fw_error *error);

/** How many parts to cut a long job into, so that shards finish together and a stop loses little.
 */
int fw_ledger_wanted_parts(const fw_ledger *ledger);

/** Fails for a plan that is sealed, but makes no sense. */
bool fw_ledger_fail_plan(const fw_ledger *ledger, fw_error *error);

/** Call before writing a part other than by fw_ledger_write(). */
bool fw_ledger_make_folder(const fw_ledger *ledger, fw_error *error);

/** Removes the job's plans and receipts, the parts that lie with them, and folders left empty. */
void fw_ledger_remove_parts(const fw_ledger *ledger);

/** Adds a regular file's bytes to `*digest`. */
bool fw_digest_bytes_of(const char *path, fw_digest *digest);

/* Receipts */

typedef enum fw_part_health {
    FW_PART_WHOLE,
    FW_PART_MISSING,
    FW_PART_DAMAGED,
    FW_PART_FOREIGN,
} fw_part_health;

/** Where in `folder` the receipt of a part lies. */
void fw_receipt_path(const fw_ledger *ledger, const char *folder, const char *path,
                     char receipt[PATH_MAX]);

/** Checks a part against its receipt in `folder`, which replaces `receipt`. */
fw_part_health fw_ledger_examine(const fw_ledger *ledger, const char *folder, const char *path,
                                 fw_record *receipt);

/** If a line of a receipt is of a file that the part depends on, that file's path. Otherwise NULL.
 */
const char *fw_receipt_input(const fw_record_line *line, fw_digest *digest);

/** Takes the part in hand out of the ledger, for a thread that will write it. */
fw_receipt fw_ledger_take(fw_ledger *ledger);

/** fw_ledger_end() for such a part, on any thread. */
bool fw_receipt_file(fw_receipt *receipt, const fw_ledger *ledger, bool has_sidecar,
                     fw_error *error);
void fw_receipt_clear(fw_receipt *receipt);

/* Parts that are plain numbers, in the machine's own order of bytes */

typedef struct fw_byte_run {
    const void *bytes;
    size_t size;
} fw_byte_run;

/** Writes the part in hand, and ends it. */
bool fw_ledger_write(fw_ledger *ledger, const fw_byte_run *spans, size_t count, fw_error *error);

/** Reads exactly `size` bytes of a part. */
bool fw_ledger_read(const fw_ledger *ledger, size_t index, size_t offset, void *bytes, size_t size,
                    fw_error *error);

/* Merging */

/** A ledger of the job whose plans lie in `folders`, once every part is found whole. */
fw_ledger *fw_ledger_gather(const char *output, const char *const *folders, const fw_notes *faults,
                            const fw_notes *notes, const fw_progress *progress, fw_error *error);

#endif
