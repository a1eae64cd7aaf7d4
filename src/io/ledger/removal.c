/** Removes what a finished job kept in its folders. */
#include "io/ledger/ledger.h"

#include <dirent.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

static bool is_any(const char *name, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, name, 0) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}

/** One that the user named may hold their own files, and the parts of other jobs. */
static bool is_own(const char *folder) {
    return is_any(folder, (const char *const[]){"*" FW_PARTS_SUFFIX, "*" FW_PARTS_SUFFIX "/",
                                                "*.resume", NULL});
}

/** What earlier runs with other options left goes too. */
static void sweep(const char *folder) {
    static const char *const kept[] = {"?*.receipt",
                                       "shard-*-of-*.plan",
                                       ".fieldwork-*.part",
                                       "[0-9][0-9][0-9][0-9]*.png",
                                       "[0-9][0-9][0-9][0-9]*.part",
                                       NULL};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (is_any(entry->d_name, kept)) {
            unlinkat(dirfd(listing), entry->d_name, 0);
        }
    }
    if (listing) {
        closedir(listing);
    }
}

static void remove_part(const fw_ledger *ledger, const char *folder, const char *path) {
    char receipt[PATH_MAX];
    fw_receipt_path(ledger, folder, path, receipt);
    unlink(receipt);
    if (ledger->plan.inside) {
        unlink(path);
    }
}

static void remove_share(const fw_ledger *ledger, const char *folder, int shard) {
    int shards = ledger->params.shards;
    char path[PATH_MAX];
    for (size_t i = (size_t)shard; ledger->plan.pattern && i < ledger->plan.count;
         i += (size_t)FW_MAX(shards, 1)) {
        if (fw_ledger_path(ledger, i, path, NULL)) {
            remove_part(ledger, folder, path);
        }
    }
    fw_record plan = {0};
    snprintf(path, sizeof path, "%s/" FW_PLAN_NAME, folder, shard, shards);
    if (fw_record_read(&plan, path)) {
        unlink(path);
    }
    for (size_t i = 0; i < plan.count; i++) {
        if (strcmp(plan.lines[i].key, "part") == 0) {
            snprintf(path, sizeof path, "%s%s", ledger->base, plan.lines[i].value);
            remove_part(ledger, folder, path);
        }
    }
    fw_record_clear(&plan);
}

void fw_ledger_remove_parts(const fw_ledger *ledger) {
    const char *const *folders = ledger->folders ? ledger->folders : &ledger->params.folder;
    for (int shard = 0; shard < (ledger->folders ? ledger->params.shards : 1); shard++) {
        const char *folder = folders[shard];
        if (!is_own(folder)) {
            remove_share(ledger, folder, shard);
        } else if (shard == 0 || folder != folders[shard - 1]) {
            sweep(folder);
        }
        rmdir(folder);
    }
}

void fw_ledger_finish(fw_ledger *ledger) {
    // Outputs have their receipts in the folder only where they cannot carry them.
    if (!ledger->params.shards && (ledger->plan.inside || !ledger->params.resume)) {
        fw_ledger_remove_parts(ledger);
    }
}
