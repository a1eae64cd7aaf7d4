/** The files of shaders/, which the build turns into C. */
#ifndef FW_GPU_EMBEDDED_H
#define FW_GPU_EMBEDDED_H

typedef struct fw_embedded_file {
    const char *name; /**< Relative to shaders/. NULL ends the list. */
    const char *text;
} fw_embedded_file;

extern const fw_embedded_file fw_embedded_shaders[];

#endif
