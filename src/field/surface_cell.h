/** How the surface passes through one cell: as up to four sheets, each a disc whose rim runs from
 *  edge to edge over the cell's faces.
 *
 *  Corner x + 2 y + 4 z is at (x, y, z). Edge 4 a + u + 2 v runs along axis a, at u along the next
 *  axis and v along the one after. Face 2 a + s lies across axis a, at s. */
#ifndef FW_FIELD_SURFACE_CELL_H
#define FW_FIELD_SURFACE_CELL_H

#include <stdint.h>

typedef struct fw_cell_sheets {
    int count;
    uint16_t edges[4]; /**< A mask of those that each sheet crosses. */
    /** The faces that one sheet's rim passes over twice. */
    uint8_t pinched_faces;
} fw_cell_sheets;

fw_cell_sheets fw_cell_find_sheets(const float values[8]);

/** For a face whose signs alternate: the two pairs of edges that the surface joins over it. Both
 *  cells that share the face find the same. */
void fw_cell_pair_edges(const float values[8], int face, int pairs[2][2]);

/** The corner that an edge starts at. */
static inline int fw_cell_edge_start(int edge) {
    static const uint8_t starts[12] = {0, 2, 4, 6, 0, 4, 1, 5, 0, 1, 2, 3};
    return starts[edge];
}

#endif
