/** The file that an output is written in, until it is whole.
 *
 *  Where the file system allows, a draft has no name, so that however the process ends it leaves
 *  nothing. Elsewhere, and just before it is put in place, it has a hidden name that follows from
 *  the final one. It is locked, so the next writer of that file can tell that it was abandoned. */
#ifndef FW_IO_DRAFT_H
#define FW_IO_DRAFT_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

/** Calls that fail set errno. */
typedef struct fw_draft {
    char path[PATH_MAX];       /**< As the user gave it. */
    char final_path[PATH_MAX]; /**< With links followed, so that they stay links. */
    int descriptor;            /**< Holds the lock. -1 once that is given up. */
    int slot;                  /**< Which of its hidden names it has, or -1. */
    ino_t inode;
    bool displaced; /**< The earlier file has been kept. */
    bool placed;
    struct fw_draft *older, *newer; /**< In its set. */
} fw_draft;

/** `old` is the file that is there now, if any, whose permissions carry over. */
fw_draft *fw_draft_create(const char *path, const struct stat *old);

/** Removes the file, unless it is in place, and any earlier one that was kept. */
void fw_draft_destroy(fw_draft *draft);

/** Gives it a hidden name. This is the last step that needs room on the disk. */
bool fw_draft_name(fw_draft *draft);

/** Gives it the final name. */
bool fw_draft_place(fw_draft *draft);

/* For a draft that is one of a set */

/** If it is to replace a file, sends its bytes on their way to the disk. ext4 does so for a rename
 *  over a file, lest a power cut leave neither, but not for one to a name that was emptied first.
 */
void fw_draft_start_writing_back(const fw_draft *draft);

/** Moves any earlier file to a hidden name, where it stays until the draft is destroyed. */
bool fw_draft_withdraw_earlier(fw_draft *draft);

/** These undo fw_draft_place() and fw_draft_withdraw_earlier(). */
void fw_draft_unplace(fw_draft *draft);
void fw_draft_restore_earlier(const fw_draft *draft);

/** Whether an earlier file of this path lies under that hidden name. */
bool fw_was_withdrawn(const char *path);

#endif
