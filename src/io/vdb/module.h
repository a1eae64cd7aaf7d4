/** What the OpenVDB module provides. It is a shared object of its own, opened on demand, because
 *  loading OpenVDB would slow every start of the program. It calls nothing of the library's. */
#ifndef FW_IO_VDB_MODULE_H
#define FW_IO_VDB_MODULE_H

#include "fieldwork/volume.h"

#include <stdio.h>

/** The name of the module's one symbol, an fw_vdb_module. */
#define FW_VDB_MODULE_SYMBOL "fw_vdb_module_1"

enum {
    FW_VDB_LEAF_SIDE = 8
};

/** Why a call failed. */
typedef struct fw_vdb_fault {
    bool damaged; /**< `text` is OpenVDB's own word. Otherwise it is a whole message. */
    char text[512];
    bool out_of_memory;
} fw_vdb_fault;

typedef struct fw_vdb_level_set {
    fw_grid grid;
    double range; /**< The size of the values outside the band. Zero if it has no band. */
} fw_vdb_level_set;

/** A function that fails returns false or NULL, and fills `fault`. */
typedef struct fw_vdb_module {
    void *(*create)(const fw_vdb_level_set *shape, bool half, fw_vdb_fault *fault);
    /** Adds the layers of one run of leaves, in which values stop at the range. */
    bool (*add)(void *tree, int first_z, int layers, const float *values, fw_vdb_fault *fault);
    bool (*write)(void *tree, const char *description, FILE *file, fw_vdb_fault *fault);

    /** Reads the first level set in a file's bytes, and gives the box that holds its band. */
    void *(*read)(char *bytes, size_t size, fw_vdb_level_set *shape, fw_vdb_fault *fault);
    /** Copies one row of that box. */
    void (*get_row)(void *tree, int y, int z, float *values);

    void (*destroy)(void *tree);
} fw_vdb_module;

#endif
