/** Room for what has to be gathered before an output can be written. */
#ifndef FW_IO_SPOOL_H
#define FW_IO_SPOOL_H

#include "io/output.h"

/** A file with no name. It lies beside an output that is on a disk, since the folder for temporary
 *  files may be in memory. On failure, `errno` says why. */
static inline FILE *fw_spool_open(const fw_output *output) {
    if (!output->draft) {
        return tmpfile();
    }
    fw_output beside;
    if (!fw_output_open(&beside, output->path, NULL)) {
        return NULL;
    }
    FILE *spool = beside.file;
    beside.file = NULL;
    fw_output_close(&beside, false, NULL);
    return spool;
}

#endif
