/** What shows that a part is finished, whole and of this job. */
#include "io/ledger/ledger.h"

#include "base/error.h"
#include "fieldwork/folder.h"
#include "io/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ATTRIBUTE "user.fieldwork.receipt"

enum {
    /** As much as ext4 has room for. */
    MAX_ATTRIBUTE_BYTES = 4096,
    DIGEST_DIGITS = 16,
};

static const char *last_part(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/** The same on every machine, wherever the folders are. */
static const char *name_of(const fw_ledger *ledger, const char *path) {
    size_t base = strlen(ledger->base);
    return ledger->plan.inside ? last_part(path)
                               : path + (strncmp(path, ledger->base, base) == 0 ? base : 0);
}

void fw_receipt_path(const fw_ledger *ledger, const char *folder, const char *path,
                     char receipt[PATH_MAX]) {
    if (ledger->plan.inside) {
        snprintf(receipt, PATH_MAX, "%s/%s.receipt", folder, last_part(path));
    } else {
        snprintf(receipt, PATH_MAX, "%s/%.200s.%016" PRIx64 ".receipt", folder, last_part(path),
                 fw_digest_text(0, name_of(ledger, path)));
    }
}

/** An output stays good when a job gains frames or files, so the plan is not in its digest. */
static fw_digest job_of(const fw_ledger *ledger, const char *path) {
    fw_digest digest = ledger->params.input ^ (ledger->plan.inside ? ledger->layout : 0);
    digest = fw_digest_text(fw_digest_text(digest, ledger->version), ledger->params.options);
    return fw_digest_text(digest, name_of(ledger, path));
}

static bool digest_part(const char *path, bool has_sidecar, fw_digest *digest) {
    char sidecar[PATH_MAX + sizeof FW_SIDECAR_SUFFIX];
    snprintf(sidecar, sizeof sidecar, "%s" FW_SIDECAR_SUFFIX, path);
    *digest = 0;
    return fw_digest_bytes_of(path, digest) &&
           (!has_sidecar || fw_digest_bytes_of(sidecar, digest));
}

static fw_part_health judge(const fw_ledger *ledger, const fw_record *receipt, const char *path) {
    if (fw_record_digest(receipt, "job") != job_of(ledger, path)) {
        return FW_PART_FOREIGN;
    }
    fw_digest digest;
    bool has_sidecar = strcmp(fw_record_text(receipt, "sidecar"), "yes") == 0;
    return digest_part(path, has_sidecar, &digest) && digest == fw_record_digest(receipt, "bytes")
               ? FW_PART_WHOLE
               : FW_PART_DAMAGED;
}

fw_part_health fw_ledger_examine(const fw_ledger *ledger, const char *folder, const char *path,
                                 fw_record *receipt) {
    char name[PATH_MAX];
    fw_receipt_path(ledger, folder, path, name);
    if (access(path, F_OK) != 0 || access(name, F_OK) != 0) {
        return FW_PART_MISSING;
    }
    return fw_record_read(receipt, name) ? judge(ledger, receipt, path) : FW_PART_DAMAGED;
}

const char *fw_receipt_input(const fw_record_line *line, fw_digest *digest) {
    if (strcmp(line->key, "read") != 0 || strlen(line->value) <= DIGEST_DIGITS) {
        return NULL;
    }
    *digest = strtoull(line->value, NULL, 16);
    return line->value + DIGEST_DIGITS + 1;
}

static fw_digest digest_input(fw_ledger *ledger, const char *path) {
    fw_cache_key state = fw_key_of_file(0, path);
    size_t slot = state % FW_KNOWN_FILES;
    if (ledger->known[slot].state != state) {
        ledger->known[slot].state = state;
        ledger->known[slot].digest = fw_digest_file(0, path);
    }
    return ledger->known[slot].digest;
}

static bool inputs_stand(fw_ledger *ledger, const fw_record *receipt, const char *source) {
    bool same_source = strcmp(fw_record_text(receipt, "source"), source) == 0;
    for (const fw_record_line *line = receipt->lines; line < receipt->lines + receipt->count;
         line++) {
        fw_digest digest;
        const char *path = fw_receipt_input(line, &digest);
        if (path && !(same_source && digest == digest_input(ledger, path))) {
            return false;
        }
    }
    return true;
}

static bool vouches(fw_ledger *ledger, const fw_record *receipt, const char *path,
                    const char *source) {
    return inputs_stand(ledger, receipt, source) && judge(ledger, receipt, path) == FW_PART_WHOLE;
}

static bool is_finished(fw_ledger *ledger, const char *path, const char *source) {
    const char *folder = ledger->params.folder;
    char name[PATH_MAX];
    fw_receipt_path(ledger, folder, path, name);
    fw_record receipt = {0};
    bool finished = fw_record_read(&receipt, name) && vouches(ledger, &receipt, path, source);
    if (!finished && !ledger->plan.inside) {
        char carried[MAX_ATTRIBUTE_BYTES];
        ssize_t length = getxattr(path, ATTRIBUTE, carried, sizeof carried);
        const fw_text text = {.bytes = carried, .length = (size_t)FW_MAX(length, 0)};
        finished = fw_record_parse(&receipt, carried, text.length) &&
                   vouches(ledger, &receipt, path, source) &&
                   (!ledger->params.shards || fw_record_write(&text, name, NULL));
    }
    fw_record_clear(&receipt);
    return finished;
}

bool fw_ledger_begin(fw_ledger *ledger, const char *path, const char *source) {
    fw_receipt *part = &ledger->in_hand;
    if (part->path && strcmp(part->path, path) == 0) {
        return part->kept;
    }
    source = source ? source : ledger->params.source;
    fw_receipt_clear(part);
    part->path = strdup(path);
    part->text.failed = !part->path;
    part->kept = ledger->params.resume && is_finished(ledger, path, source);
    fw_record_put_digest(&part->text, "job", job_of(ledger, path));
    fw_record_put(&part->text, "source", source);
    if (part->kept) {
        fw_stats_add_count(ledger->params.stats, "parts_kept", 1);
    }
    return part->kept;
}

void fw_ledger_depend(fw_ledger *ledger, const char *path) {
    if (!ledger || !ledger->in_hand.path) {
        return;
    }
    char value[DIGEST_DIGITS + 1 + PATH_MAX];
    snprintf(value, sizeof value, "%016" PRIx64 " %s", digest_input(ledger, path), path);
    fw_text line = {0};
    fw_record_put(&line, "read", value);
    fw_text *text = &ledger->in_hand.text;
    text->failed |= line.failed;
    if (!strstr(fw_text_string(text), fw_text_string(&line))) {
        fw_text_append(text, line.bytes, line.length);
    }
    fw_text_clear(&line);
}

fw_receipt fw_ledger_take(fw_ledger *ledger) {
    fw_receipt taken = ledger->in_hand;
    ledger->in_hand = (fw_receipt){0};
    return taken;
}

bool fw_receipt_file(fw_receipt *receipt, const fw_ledger *ledger, bool has_sidecar,
                     fw_error *error) {
    const fw_ledger_params *params = &ledger->params;
    if (!receipt->path) {
        return fw_text_check(&receipt->text, error) &&
               fw_fail(error, FW_ERROR_USAGE, "%s: no part is in hand; begin one", params->output);
    }
    fw_digest digest;
    if (!digest_part(receipt->path, has_sidecar, &digest)) {
        // A pipe or a device is an output too, though none that can be kept.
        return !(params->shards || ledger->plan.inside) ||
               fw_fail(error, FW_ERROR_SYSTEM,
                       "%s: cannot read it back; write parts to plain files", receipt->path);
    }
    fw_text *text = &receipt->text;
    fw_record_put_digest(text, "bytes", digest);
    fw_record_put(text, "sidecar", has_sidecar ? "yes" : "no");
    fw_record_seal(text);
    bool carried = !ledger->plan.inside && !text->failed && text->length <= MAX_ATTRIBUTE_BYTES &&
                   setxattr(receipt->path, ATTRIBUTE, text->bytes, text->length, 0) == 0;
    if (carried && !params->shards) {
        return true;
    }
    char name[PATH_MAX];
    fw_receipt_path(ledger, params->folder, receipt->path, name);
    // A run that asked for neither shards nor resuming is no worse without one.
    return (fw_folder_make(params->folder, NULL, error) && fw_record_write(text, name, error)) ||
           !(params->shards || params->resume);
}

bool fw_ledger_end(fw_ledger *ledger, bool has_sidecar, fw_error *error) {
    bool filed = fw_receipt_file(&ledger->in_hand, ledger, has_sidecar, error);
    fw_receipt_clear(&ledger->in_hand);
    return filed;
}

void fw_receipt_clear(fw_receipt *receipt) {
    free(receipt->path);
    fw_text_clear(&receipt->text);
    *receipt = (fw_receipt){0};
}
