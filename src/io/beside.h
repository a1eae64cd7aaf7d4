/** The files that other programs keep beside a grid, to say what it does not. */
#ifndef FW_IO_BESIDE_H
#define FW_IO_BESIDE_H

#include <limits.h>
#include <stdbool.h>

/** Each has its name for `a.png`, or for `a.r16`. */
typedef enum fw_beside {
    FW_BESIDE_WORLD_FILE, /**< a.pgw, a.pngw or a.wld */
    FW_BESIDE_SYSTEM,     /**< a.prj */
    FW_BESIDE_AUX,        /**< a.png.aux.xml */
    FW_BESIDE_SIZE,       /**< a.json, for a grid with no header */
    FW_BESIDE_COUNT
} fw_beside;

/** False if there is no such file. */
bool fw_beside_find(const char *path, fw_beside kind, char found[PATH_MAX]);

/** Whole numbers, which may be of any size. */
typedef struct fw_grid_sides {
    double columns, rows;
} fw_grid_sides;

/** Finds FW_BESIDE_SIZE, and gives what it states. */
bool fw_beside_find_size(const char *path, char found[PATH_MAX], fw_grid_sides *size);

#endif
