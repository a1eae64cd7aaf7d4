#include "field/outline_grid.h"

#include "base/error.h"
#include "field/nodes/shape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    EDGES_PER_TURN = 4, /**< Of the shader's loop. */
    /** A gradient's four taps then take a quarter of Mesa's budget of loops. */
    MAX_CELL_EDGES = 16000,
    CELLS_PER_EDGE = 4,
    MAX_CELLS = 200000,
    MAX_MARGIN = 24,
    MAX_SIDE = 8192,
    MAX_ITEMS = 3000000,
    MAX_DEPTH = 32, /**< Of halving both sides. */
};

/** In longer sides: how far points may move, and how far the outermost cells are taken to reach. */
#define TOLERANCE 5e-7
#define HORIZON 1e4
/** In cells. It covers the shader's rounding. */
#define OVERLAP 0.01

typedef struct edge {
    double a[2], b[2];
} edge;

/** A block of cells, with a point in it whose side is known. */
typedef struct block {
    int low[2], high[2];
    size_t first, count; /**< Of its edges in `grid.chosen`. */
    double witness[2];
    bool inside;
} block;

typedef struct grid {
    edge *edges; /**< From the middle of the bounds, rounded as the shader has them. */
    size_t edge_count;
    double half[2];
    int size[2];
    int margin; /**< The cells on each side that lie beyond the bounds, and grow geometrically. */
    uint32_t *chosen; /**< A stack of lists of edges. */
    float (*items)[4];
    size_t item_count, item_capacity, chosen_capacity;
} grid;

/** GCC 12's vectoriser drops a plain cast to float and back. */
static double as_float(double number) {
    volatile float rounded = (float)number;
    return rounded;
}

/** Inner cells in a metre. */
static double density(const grid *g, int axis) {
    return (g->size[axis] - 2 * g->margin) / (2 * g->half[axis]);
}

/** Cells of the margin for each doubling of the distance from the bounds. */
static double margin_gain(const grid *g, int axis) {
    return g->margin / log2(1 + HORIZON * 2 * fmax(g->half[0], g->half[1]) * density(g, axis));
}

static double coordinate(const grid *g, int axis, double cell) {
    double from_middle = cell - g->size[axis] / 2.0;
    double past = fmax(fabs(from_middle) - (g->size[axis] / 2.0 - g->margin), 0);
    double stretched = past > 0 ? exp2(past / margin_gain(g, axis)) - 1 : 0;
    return copysign(fabs(from_middle) - past + stretched, from_middle) / density(g, axis);
}

static double find_nearest(const grid *g, const block *b, const double p[2], double nearest[2]) {
    double least = INFINITY;
    for (size_t i = 0; i < b->count; i++) {
        const edge *e = &g->edges[g->chosen[b->first + i]];
        double point[2];
        double squared = fw_segment_nearest(p, e->a, e->b, point);
        if (squared < least) {
            least = squared;
            memcpy(nearest, point, sizeof point);
        }
    }
    return least;
}

/** Narrows the parent's list, which `b` starts with. The points that are nearer to a rival point
 *  than to an edge form a convex set, so an edge that loses at all four corners loses throughout.
 */
static void choose_edges(grid *g, block *b) {
    enum {
        RIVALS = 5
    };
    double places[RIVALS][2];
    double to_rival[RIVALS][4];
    for (int i = 0; i < 2 * RIVALS; i++) {
        int axis = i % 2;
        double cell = i / 2 == 4          ? (b->low[axis] + b->high[axis]) / 2.0
                      : i / 2 >> axis & 1 ? b->high[axis] + OVERLAP
                                          : b->low[axis] - OVERLAP;
        places[i / 2][axis] = coordinate(g, axis, cell);
    }
    for (int rival = 0; rival < RIVALS; rival++) {
        double point[2] = {0};
        find_nearest(g, b, places[rival], point);
        for (int corner = 0; corner < 4; corner++) {
            double x = places[corner][0] - point[0];
            double y = places[corner][1] - point[1];
            to_rival[rival][corner] = (x * x + y * y) * (1 + 1e-12);
        }
    }
    size_t end = b->first + b->count;
    size_t count = 0;
    for (size_t i = b->first; i < end; i++) {
        const edge *e = &g->edges[g->chosen[i]];
        unsigned winners = (1U << RIVALS) - 1;
        for (int corner = 0; winners && corner < 4; corner++) {
            double point[2];
            double squared = fw_segment_nearest(places[corner], e->a, e->b, point);
            for (int rival = 0; rival < RIVALS; rival++) {
                winners &= ~((unsigned)(squared <= to_rival[rival][corner]) << rival);
            }
        }
        g->chosen[end + count] = g->chosen[i];
        count += winners == 0;
    }
    b->first = end;
    b->count = count;
}

/** Of two places that line up with nothing, the one further from the edges. The way there from the
 *  parent's witness lies in the parent, so it can cross only the parent's edges. */
static void move_witness(const grid *g, block *b, const block *parent) {
    static const double shares[][2] = {{0.41421356, 0.73205081}, {0.64575131, 0.31662479}};
    double clearest = -1;
    for (size_t i = 0; i < FW_COUNT_OF(shares); i++) {
        double place[2];
        double nearest[2];
        for (int axis = 0; axis < 2; axis++) {
            place[axis] = as_float(coordinate(
                g, axis, b->low[axis] + shares[i][axis] * (b->high[axis] - b->low[axis])));
        }
        double clearance = find_nearest(g, b, place, nearest);
        if (clearance > clearest) {
            clearest = clearance;
            memcpy(b->witness, place, sizeof place);
        }
    }
    for (size_t i = 0; i < parent->count; i++) {
        const edge *e = &g->edges[g->chosen[parent->first + i]];
        b->inside ^= fw_segments_cross(parent->witness, b->witness, e->a, e->b);
    }
}

/** The list is padded with edges of no length. */
static bool write_block(grid *g, const block *b, fw_error *error) {
    size_t padded = (b->count + EDGES_PER_TURN - 1) / EDGES_PER_TURN * EDGES_PER_TURN;
    float(*items)[4] =
        fw_grow(g->items, &g->item_capacity, g->item_count + padded, sizeof *items, error);
    if (!items) {
        return false;
    }
    g->items = items;
    const float cell[4] = {(float)g->item_count, (b->inside ? -1.0F : 1.0F) * (float)padded,
                           (float)b->witness[0], (float)b->witness[1]};
    for (int y = b->low[1]; y < b->high[1]; y++) {
        for (int x = b->low[0]; x < b->high[0]; x++) {
            memcpy(items[y * g->size[0] + x], cell, sizeof cell);
        }
    }
    for (size_t i = 0; i < padded; i++) {
        const edge *e = &g->edges[g->chosen[b->first + i % b->count]];
        const double *end = i < b->count ? e->b : e->a;
        const float item[4] = {(float)e->a[0], (float)e->a[1], (float)end[0], (float)end[1]};
        memcpy(items[g->item_count++], item, sizeof item);
    }
    return b->count <= MAX_CELL_EDGES ||
           fw_fail(error, FW_ERROR_INPUT,
                   "over %d of its edges are about as near to one place; simplify it",
                   MAX_CELL_EDGES);
}

static bool reserve_lists(grid *g, size_t count, fw_error *error) {
    uint32_t *chosen = fw_grow(g->chosen, &g->chosen_capacity, count, sizeof *chosen, error);
    g->chosen = chosen ? chosen : g->chosen;
    return chosen != NULL;
}

/** Halves blocks until their lists are short. It stops early once there are too many items. */
static bool fill_grid(grid *g, fw_error *error) {
    if (!reserve_lists(g, g->edge_count, error)) {
        return false;
    }
    for (uint32_t i = 0; i < g->edge_count; i++) {
        g->chosen[i] = i;
    }
    g->item_count = (size_t)g->size[0] * (size_t)g->size[1];
    block waiting[MAX_DEPTH] = {{.high = {g->size[0], g->size[1]},
                                 .count = g->edge_count,
                                 .witness = {M_SQRT2 * g->half[0], M_PI * g->half[1]}}};
    for (int depth = 1; depth > 0 && g->item_count <= MAX_ITEMS;) {
        const block parent = waiting[--depth];
        block b = parent;
        if (!reserve_lists(g, b.first + 2 * b.count, error)) {
            return false;
        }
        choose_edges(g, &b);
        move_witness(g, &b, &parent);
        int axis = b.high[1] - b.low[1] > b.high[0] - b.low[0];
        if (b.count > EDGES_PER_TURN && b.high[axis] - b.low[axis] > 1) {
            waiting[depth] = waiting[depth + 1] = b;
            waiting[depth].high[axis] = waiting[depth + 1].low[axis] =
                (b.low[axis] + b.high[axis]) / 2;
            depth += 2;
        } else if (!write_block(g, &b, error)) {
            return false;
        }
    }
    return true;
}

static bool build_grid(grid *g, fw_error *error) {
    double cells = fmin(CELLS_PER_EDGE * (double)g->edge_count + 40, MAX_CELLS);
    g->margin = (int)FW_MIN(2 + g->edge_count / 8, (size_t)MAX_MARGIN);
    do {
        for (int axis = 0; axis < 2; axis++) {
            double wanted = sqrt(cells * g->half[axis] / g->half[!axis]);
            g->size[axis] = 2 * g->margin + (int)fmax(fmin(fmin(wanted, cells / 2), MAX_SIDE), 2);
        }
        if (!fill_grid(g, error)) {
            return false;
        }
        cells /= 4;
    } while (g->item_count > MAX_ITEMS && cells > 1);
    return g->item_count <= MAX_ITEMS ||
           fw_fail(error, FW_ERROR_INPUT, "its outline is too intricate; simplify it");
}

/** Returns twice the area over the perimeter: a disc's radius, or a stroke's width. */
static double list_edges(grid *g, const fw_outline *outline, const double middle[2], double scale) {
    double twice_area = 0;
    double perimeter = 0;
    for (size_t first = 0, end = 0; first < outline->count; first = end) {
        end = fw_outline_ring_end(outline, first);
        for (size_t i = 2 * first; i < 2 * end; i++) {
            g->edges[i / 2].a[i % 2] =
                as_float((outline->points[i / 2].at[i % 2] - middle[i % 2]) * scale);
        }
        for (size_t i = first; i < end; i++) {
            edge *e = &g->edges[i];
            memcpy(e->b, g->edges[i + 1 < end ? i + 1 : first].a, sizeof e->b);
            twice_area += e->a[0] * e->b[1] - e->a[1] * e->b[0];
            perimeter += hypot(e->b[0] - e->a[0], e->b[1] - e->a[1]);
        }
    }
    return fabs(twice_area) / perimeter;
}

bool fw_outline_place(fw_field *field, fw_outline *outline, double scale, const double shift[2],
                      fw_error *error) {
    double low[2];
    double high[2];
    fw_outline_bounds(outline, low, high);
    fw_outline_simplify(outline, 0, TOLERANCE * fmax(high[0] - low[0], high[1] - low[1]));
    grid g = {.edge_count = outline->count,
              .half = {(high[0] - low[0]) * scale / 2, (high[1] - low[1]) * scale / 2}};
    if (outline->count == 0 || 2 * fmax(g.half[0], g.half[1]) < FW_MIN_LENGTH) {
        return fw_fail(error, FW_ERROR_INPUT, "it has no area; give it something to fill");
    }
    const double middle[] = {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2};
    g.edges = fw_alloc(g.edge_count, sizeof *g.edges, error);
    if (!g.edges) {
        return false;
    }
    double feature_size = list_edges(&g, outline, middle, scale);
    bool built = build_grid(&g, error);
    free(g.edges);
    free(g.chosen);
    field->call.list = fw_arena_own(&field->arena, g.items, free, error);
    field->call.list_length = g.item_count;
    field->call.function = "polygon_distance";
    fw_shape_set(field, 0, density(&g, 0), density(&g, 1), g.size[0], g.size[1]);
    fw_shape_set(field, 1, margin_gain(&g, 0), margin_gain(&g, 1), g.margin, 0);
    fw_shape_place_flat(
        field, (const double[3]){shift[0] + middle[0] * scale, shift[1] + middle[1] * scale},
        g.half[0], g.half[1], feature_size);
    return built && field->call.list;
}
