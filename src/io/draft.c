// NOLINTNEXTLINE(bugprone-reserved-identifier): for O_TMPFILE and sync_file_range().
#define _GNU_SOURCE
#include "io/draft.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#define EARLIER_PREFIX ".fieldwork-old-"

enum {
    EARLIER_SLOT = 0,
    FIRST_SLOT = 1,
    /** A writer and its spool take two. Others are for runs that write one file at once. */
    USUAL_SLOTS = 2,
    MAX_SLOTS = 10000,
    HIDDEN_PATH_SIZE = PATH_MAX + 64,
    LINK_SIZE = 32,
    /** As long as an encrypted home folder allows. */
    SHORT_NAME_BYTES = 143,
};

static int folder_length(const char *path) {
    return (int)(fw_path_name(path) - path);
}

/** In the folder of the final one, since a rename cannot cross file systems. */
static const char *hidden_path(const char *final_path, int slot, char path[HIDDEN_PATH_SIZE]) {
    int folder = folder_length(final_path);
    const char *name = final_path + folder;
    if (slot == EARLIER_SLOT && strlen(EARLIER_PREFIX) + strlen(name) <= SHORT_NAME_BYTES) {
        snprintf(path, HIDDEN_PATH_SIZE, "%.*s" EARLIER_PREFIX "%s", folder, final_path, name);
    } else {
        snprintf(path, HIDDEN_PATH_SIZE, "%.*s.fieldwork-%016" PRIx64 "-%d.part", folder,
                 final_path, (uint64_t)XXH3_64bits(name, strlen(name)), slot);
    }
    return path;
}

static const char *link_to(int descriptor, char link[LINK_SIZE]) {
    snprintf(link, LINK_SIZE, "/proc/self/fd/%d", descriptor);
    return link;
}

static ino_t inode_of(int descriptor) {
    struct stat about;
    return fstat(descriptor, &about) == 0 ? about.st_ino : 0;
}

static bool leads_to(const char *path, ino_t inode) {
    struct stat about;
    return lstat(path, &about) == 0 && about.st_ino == inode;
}

/** Returns whether there was a file. */
static bool remove_if_abandoned(const char *path) {
    int file = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && leads_to(path, inode_of(file))) {
        unlink(path);
    }
    close(file);
    return true;
}

static void remove_abandoned(const fw_draft *draft) {
    char path[HIDDEN_PATH_SIZE];
    for (int slot = FIRST_SLOT;
         slot < MAX_SLOTS &&
         (remove_if_abandoned(hidden_path(draft->final_path, slot, path)) || slot < USUAL_SLOTS);
         slot++) {
    }
}

/** A file system with no locks has abandoned drafts left alone. */
static bool lock(fw_draft *draft) {
    draft->inode = inode_of(draft->descriptor);
    return flock(draft->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

static bool open_nameless(fw_draft *draft) {
    char folder[HIDDEN_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(draft->final_path), draft->final_path);
    draft->descriptor = open(folder, O_RDWR | O_TMPFILE | O_CLOEXEC, 0666);
    if (draft->descriptor < 0) {
        return false;
    }
    char link[LINK_SIZE];
    if (access(link_to(draft->descriptor, link), F_OK) == 0 && lock(draft)) {
        return true;
    }
    close(draft->descriptor);
    draft->descriptor = -1;
    return false;
}

static bool open_named(fw_draft *draft) {
    for (int slot = FIRST_SLOT; slot < MAX_SLOTS; slot++) {
        char path[HIDDEN_PATH_SIZE];
        draft->descriptor = open(hidden_path(draft->final_path, slot, path),
                                 O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (draft->descriptor < 0 && errno != EEXIST) {
            return false;
        }
        // Before it was locked, another run may have taken it for abandoned.
        if (draft->descriptor >= 0 && lock(draft) && leads_to(path, draft->inode)) {
            draft->slot = slot;
            return true;
        }
        if (draft->descriptor >= 0) {
            close(draft->descriptor);
            draft->descriptor = -1;
        }
    }
    errno = EEXIST;
    return false;
}

fw_draft *fw_draft_create(const char *path, const struct stat *old) {
    fw_draft *draft = !old || access(path, W_OK) == 0 ? calloc(1, sizeof *draft) : NULL;
    if (!draft) {
        return NULL;
    }
    draft->descriptor = draft->slot = -1;
    snprintf(draft->path, PATH_MAX, "%s", path);
    memcpy(draft->final_path, draft->path, PATH_MAX);
    bool found = !old || realpath(path, draft->final_path);
    if (found) {
        remove_abandoned(draft);
    }
    if (!found || !(open_nameless(draft) || open_named(draft))) {
        fw_draft_destroy(draft);
        return NULL;
    }
    if (old) {
        fchmod(draft->descriptor, old->st_mode & 0777);
    }
    return draft;
}

void fw_draft_destroy(fw_draft *draft) {
    if (!draft) {
        return;
    }
    int cause = errno;
    char path[HIDDEN_PATH_SIZE];
    bool named = draft->slot >= 0 &&
                 leads_to(hidden_path(draft->final_path, draft->slot, path), draft->inode);
    if (named) {
        unlink(path);
    }
    if (draft->descriptor >= 0) {
        close(draft->descriptor);
    }
    // One that a killed run left is kept until now, as this run might have failed too.
    if (draft->placed) {
        unlink(hidden_path(draft->final_path, EARLIER_SLOT, path));
    }
    free(draft);
    errno = cause;
}

bool fw_draft_name(fw_draft *draft) {
    for (int slot = FIRST_SLOT; draft->slot < 0 && slot < MAX_SLOTS; slot++) {
        char link[LINK_SIZE];
        char path[HIDDEN_PATH_SIZE];
        if (linkat(AT_FDCWD, link_to(draft->descriptor, link), AT_FDCWD,
                   hidden_path(draft->final_path, slot, path), AT_SYMLINK_FOLLOW) == 0) {
            draft->slot = slot;
        } else if (errno != EEXIST) {
            return false;
        }
    }
    return draft->slot >= 0;
}

bool fw_draft_withdraw_earlier(fw_draft *draft) {
    struct stat about;
    if (lstat(draft->final_path, &about) != 0) {
        return errno == ENOENT;
    }
    if (S_ISDIR(about.st_mode)) {
        errno = EISDIR;
        return false;
    }
    char path[HIDDEN_PATH_SIZE];
    draft->displaced =
        rename(draft->final_path, hidden_path(draft->final_path, EARLIER_SLOT, path)) == 0;
    return draft->displaced || errno == ENOENT;
}

void fw_draft_restore_earlier(const fw_draft *draft) {
    char path[HIDDEN_PATH_SIZE];
    if (draft->displaced) {
        rename(hidden_path(draft->final_path, EARLIER_SLOT, path), draft->final_path);
    }
}

void fw_draft_start_writing_back(const fw_draft *draft) {
    if (draft->descriptor >= 0 && access(draft->final_path, F_OK) == 0) {
        sync_file_range(draft->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
}

bool fw_draft_place(fw_draft *draft) {
    char path[HIDDEN_PATH_SIZE];
    if (!fw_draft_name(draft)) {
        return false;
    }
    // Where locks do not reach from one machine to another, the name may now be another run's.
    if (!leads_to(hidden_path(draft->final_path, draft->slot, path), draft->inode)) {
        errno = EBUSY;
        return false;
    }
    if (rename(path, draft->final_path) != 0) {
        return false;
    }
    draft->slot = -1;
    draft->placed = true;
    return true;
}

void fw_draft_unplace(fw_draft *draft) {
    draft->placed = false;
    unlink(draft->final_path);
}

bool fw_was_withdrawn(const char *path) {
    char hidden[HIDDEN_PATH_SIZE];
    return access(hidden_path(path, EARLIER_SLOT, hidden), F_OK) == 0;
}
