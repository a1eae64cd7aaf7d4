/** How assimp opens a model, and the files that it names. */
#ifndef FW_IO_ASSIMP_FILES_H
#define FW_IO_ASSIMP_FILES_H

#include <assimp/cfileio.h>

typedef struct fw_assimp_files {
    struct aiFileIO calls;
    const char *model_path;
} fw_assimp_files;

/** It reads only plain files, and undoes the escapes of a glTF's URIs, as in `my%20model.bin`,
 *  which assimp leaves in. It borrows the model's `path`. */
fw_assimp_files fw_assimp_files_for(const char *path);

#endif
