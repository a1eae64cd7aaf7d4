#include "field/surface_cell.h"

#include <stdbool.h>

/** A face's corners in turn, and the edge that leads on from each. */
static const struct {
    uint8_t corners[4], edges[4];
} faces[6] = {
    {{0, 2, 6, 4}, {4, 10, 5, 8}},  {{1, 3, 7, 5}, {6, 11, 7, 9}}, {{0, 4, 5, 1}, {8, 2, 9, 0}},
    {{2, 6, 7, 3}, {10, 3, 11, 1}}, {{0, 1, 3, 2}, {0, 6, 1, 4}},  {{4, 5, 7, 6}, {2, 7, 3, 5}},
};

void fw_cell_pair_edges(const float values[8], int face, int pairs[2][2]) {
    const uint8_t *c = faces[face].corners;
    // The bilinear interpolant joins the diagonal whose product is greater, and cuts the other two
    // corners off.
    int cut = (double)values[c[0]] * values[c[2]] > (double)values[c[1]] * values[c[3]];
    for (int pair = 0; pair < 2; pair++) {
        pairs[pair][0] = faces[face].edges[(cut + 2 * pair + 3) % 4];
        pairs[pair][1] = faces[face].edges[cut + 2 * pair];
    }
}

/** Makes one sheet of those that hold any of `edges`. */
static void join(uint16_t *sheets, int *count, unsigned edges) {
    int kept = 0;
    unsigned joined = edges;
    for (int i = 0; i < *count; i++) {
        if (sheets[i] & edges) {
            joined |= sheets[i];
        } else {
            sheets[kept++] = sheets[i];
        }
    }
    sheets[kept] = (uint16_t)joined;
    *count = kept + 1;
}

fw_cell_sheets fw_cell_find_sheets(const float values[8]) {
    unsigned inside = 0;
    for (int corner = 0; corner < 8; corner++) {
        inside |= (unsigned)(values[corner] < 0) << corner;
    }
    uint16_t sheets[12];
    int count = 0;
    unsigned alternating[6] = {0};
    for (int face = 0; face < 6; face++) {
        unsigned crossed = 0;
        int crossings = 0;
        for (int i = 0; i < 4; i++) {
            const uint8_t *c = faces[face].corners;
            unsigned differs = (inside >> c[i] ^ inside >> c[(i + 1) % 4]) & 1;
            crossed |= differs << faces[face].edges[i];
            crossings += (int)differs;
        }
        if (crossings == 2) {
            join(sheets, &count, crossed);
        } else if (crossings == 4) {
            int pairs[2][2];
            fw_cell_pair_edges(values, face, pairs);
            join(sheets, &count, 1u << pairs[0][0] | 1u << pairs[0][1]);
            join(sheets, &count, 1u << pairs[1][0] | 1u << pairs[1][1]);
            alternating[face] = crossed;
        }
    }
    fw_cell_sheets found = {.count = count};
    for (int i = 0; i < count; i++) {
        found.edges[i] = sheets[i];
        for (int face = 0; face < 6; face++) {
            bool pinched = alternating[face] && !(alternating[face] & ~(unsigned)sheets[i]);
            found.pinched_faces |= (uint8_t)(pinched << face);
        }
    }
    return found;
}
