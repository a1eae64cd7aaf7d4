/** How assimp opens a model, and the files that it names. */
#ifndef FW_IO_ASSIMP_FILES_H
#define FW_IO_ASSIMP_FILES_H

#include "io/source.h"

#include <assimp/cfileio.h>

typedef struct fw_assimp_files {
    struct aiFileIO calls;
    const char *model_path;
    const fw_source *model;
} fw_assimp_files;

/** It reads only plain files, and undoes the escapes of a glTF's URIs, as in `my%20model.bin`,
 *  which assimp leaves in. The `model` is read from memory, under the name `path`. It borrows both.
 */
fw_assimp_files fw_assimp_files_for(const char *path, const fw_source *model);

#endif
