/** A ray is narrowed to the span that lies in each node's slab, and at last to each triangle. All
 * of those are taken a little too large, so it cannot slip between two, or along a rim. */
#include "field/heightmap_ray.h"

#include "field/heightmap_walls.h"

/** In parts of the slabs' rim and tolerance: how much too wide and too thick things are taken. */
#define SEAM (1.0 / 16)
#define SKIN (1.0 / 1024)
/** The level below that of the blocks. */
#define QUADS (-1)

/** Lengths along the ray. It is empty if it ends before it starts. */
typedef struct span {
    double from, to;
} span;

/** Something that changes steadily along the ray. */
typedef struct measure {
    double start, rate;
} measure;

typedef struct trace {
    const fw_heightmap_slabs *slabs;
    measure grid[2], y;
    double seam, skin; /**< In cells and in metres. */
    double length;     /**< To the first crossing so far. */
    fw_crossing crossing;
} trace;

static double value_at(measure m, double length) {
    return m.start + length * m.rate;
}

static bool is_empty(span s) {
    return !(s.from <= s.to);
}

/** The part of a span where a measure is from `low` to `high`. */
static span narrow(span s, measure m, double low, double high) {
    if (m.rate == 0) {
        return m.start >= low && m.start <= high ? s : (span){INFINITY, -INFINITY};
    }
    double first = ((m.rate > 0 ? low : high) - m.start) / m.rate;
    double last = ((m.rate > 0 ? high : low) - m.start) / m.rate;
    return (span){FW_MAX(first, s.from), FW_MIN(last, s.to)};
}

/** How far the ray is from a grid position, as a sum over the two axes with these weights. */
static measure across(const trace *ray, double column, double row, double east, double south) {
    return (measure){east * (ray->grid[0].start - column) + south * (ray->grid[1].start - row),
                     east * ray->grid[0].rate + south * ray->grid[1].rate};
}

/** The ray's height over a plane that is `ground` high, and `height` more. */
static measure above(const trace *ray, double height, measure ground) {
    return (measure){ray->y.start - height - ground.start, ray->y.rate - ground.rate};
}

static void offer(trace *ray, double length, fw_vec normal) {
    if (length >= 0 && length < ray->length) {
        ray->length = length;
        ray->crossing.normal = normal;
    }
}

/** Offers the place where a measure is zero, if it comes within `slack` of that. */
static void offer_zero(trace *ray, span s, measure m, double slack, fw_vec normal) {
    s = narrow(s, m, -slack, slack);
    if (!is_empty(s)) {
        double zero = m.rate == 0 ? s.from : -m.start / m.rate;
        offer(ray, FW_MIN(FW_MAX(zero, s.from), s.to), normal);
    }
}

static fw_vec normal_of(const fw_heightmap *map, const fw_facet *facet) {
    return (fw_vec){{-facet->rise[0] / map->cell_x, 1, -facet->rise[1] / map->cell_z}};
}

static void cross_walls(trace *ray, const fw_facet *facet, span below) {
    const fw_heightmap *map = ray->slabs->map;
    fw_wall walls[3];
    below = narrow(below, ray->y, ray->slabs->base - ray->skin, INFINITY);
    for (int i = is_empty(below) ? 0 : fw_facet_walls(map, facet, walls); i--;) {
        const fw_wall *wall = &walls[i];
        offer_zero(ray, below,
                   across(ray, wall->from[0], wall->from[1], wall->out[0], wall->out[1]), ray->seam,
                   fw_wall_normal(map, wall));
    }
}

static void cross_quad(trace *ray, int column, int row, span s) {
    const fw_heightmap *map = ray->slabs->map;
    for (int side = -1; side <= 1; side += 2) {
        span over = narrow(s, across(ray, column, row, side, -side), -ray->seam, INFINITY);
        if (is_empty(over)) {
            continue;
        }
        fw_facet facet = fw_facet_of(map, column, row, side > 0);
        ray->crossing.triangles++;
        if (!fw_facet_exists(&facet)) {
            continue;
        }
        measure gap =
            above(ray, facet.corner, across(ray, column, row, facet.rise[0], facet.rise[1]));
        offer_zero(ray, over, gap, ray->skin, normal_of(map, &facet));
        if (fw_slabs_are_solid(ray->slabs)) {
            cross_walls(ray, &facet, narrow(over, gap, -INFINITY, 0));
        }
    }
}

static void cross_nodes(trace *ray, int index, const int first[2], span s);

static void cross_node(trace *ray, int index, int column, int row, span s) {
    const fw_slab_level *level = &ray->slabs->levels[index];
    size_t at = (size_t)row * level->pitch + (size_t)column;
    if (isnan(level->height[at])) {
        return;
    }
    double size = fw_slab_quads(index);
    double rise_x = level->rise_x[at];
    double rise_z = level->rise_z[at];
    double thickness = level->thickness[at] + ray->skin + ray->seam * (fabs(rise_x) + fabs(rise_z));
    measure plane = across(ray, (column + 0.5) * size, (row + 0.5) * size, rise_x, rise_z);
    s = narrow(s, above(ray, level->height[at], plane),
               level->walled && level->walled[at] ? -INFINITY : -thickness, thickness);
    if (!is_empty(s)) {
        int fan = index > 0 ? FW_SLAB_FAN : fw_slab_quads(0);
        cross_nodes(ray, index - 1, (int[]){fan * column, fan * row}, s);
    }
}

/** Some nodes along one axis, in the order in which the ray meets them. */
typedef struct run {
    int next, step, left;
    double size; /**< Of each, in cells. */
} run;

/** Of the siblings that start at `first`, those that a span passes. */
static run run_of(const trace *ray, int index, int axis, int first, span s) {
    measure m = ray->grid[axis];
    int size = index == QUADS ? 1 : fw_slab_quads(index);
    int last = first + (index == QUADS ? fw_slab_quads(0) : FW_SLAB_FAN) - 1;
    bool back = m.rate < 0;
    // Twice the seam, as the span's ends are rounded.
    int low = (int)((value_at(m, back ? s.to : s.from) - 2 * ray->seam) / size);
    int high = (int)((value_at(m, back ? s.from : s.to) + 2 * ray->seam) / size);
    low = FW_MAX(low, first);
    high = FW_MIN(high, last);
    return (run){back ? high : low, back ? -1 : 1, high - low + 1, size};
}

static span span_in(const trace *ray, int axis, const run *nodes, span s) {
    s.to = FW_MIN(s.to, ray->length);
    return narrow(s, ray->grid[axis], nodes->next * nodes->size - ray->seam,
                  (nodes->next + 1) * nodes->size + ray->seam);
}

static void cross_nodes(trace *ray, int index, const int first[2], span s) {
    for (run rows = run_of(ray, index, 1, first[1], s); rows.left-- > 0; rows.next += rows.step) {
        span strip = span_in(ray, 1, &rows, s);
        run columns = is_empty(strip) ? (run){0} : run_of(ray, index, 0, first[0], strip);
        for (; columns.left-- > 0; columns.next += columns.step) {
            span part = span_in(ray, 0, &columns, strip);
            if (is_empty(part)) {
                continue;
            }
            if (index == QUADS) {
                cross_quad(ray, columns.next, rows.next, part);
            } else {
                cross_node(ray, index, columns.next, rows.next, part);
            }
        }
    }
}

static fw_facet facet_after(const trace *ray, double length, double grid[2]) {
    grid[0] = value_at(ray->grid[0], length);
    grid[1] = value_at(ray->grid[1], length);
    return fw_facet_near(ray->slabs->map, grid, ray->slabs->rim);
}

static void cross_base(trace *ray) {
    double length = (ray->slabs->base - ray->y.start) / ray->y.rate;
    double grid[2];
    fw_facet facet = facet_after(ray, length, grid);
    if (fw_facet_exists(&facet)) {
        offer(ray, length, (fw_vec){{0, -1, 0}});
    }
}

static trace trace_from(const fw_heightmap_slabs *slabs, fw_vec origin, fw_vec direction) {
    const fw_heightmap *map = slabs->map;
    trace ray = {.slabs = slabs,
                 .grid = {{origin.at[0] / map->cell_x, direction.at[0] / map->cell_x},
                          {origin.at[2] / map->cell_z, direction.at[2] / map->cell_z}},
                 .y = {origin.at[1], direction.at[1]},
                 .seam = SEAM * slabs->rim,
                 .skin = SKIN * slabs->tolerance,
                 .length = INFINITY};
    if (fw_slabs_are_solid(slabs) && direction.at[1] != 0) {
        cross_base(&ray);
    }
    return ray;
}

/** A vertical ray meets one triangle at most, and ends at its very height. */
static fw_crossing plumb(const fw_heightmap_slabs *slabs, fw_vec origin, fw_vec direction) {
    trace ray = trace_from(slabs, origin, direction);
    double grid[2];
    fw_facet facet = facet_after(&ray, 0, grid);
    double height = fw_facet_height(&facet, grid);
    offer(&ray, (height - origin.at[1]) / direction.at[1], normal_of(slabs->map, &facet));
    origin.at[1] = ray.crossing.normal.at[1] > 0 ? height : slabs->base;
    return (fw_crossing){isfinite(ray.length), origin, ray.crossing.normal, 1};
}

fw_crossing fw_heightmap_cross(const fw_heightmap_slabs *slabs, fw_vec origin, fw_vec direction) {
    if (direction.at[0] == 0 && direction.at[2] == 0) {
        return plumb(slabs, origin, direction);
    }
    const double margins[] = {slabs->map->cell_x, slabs->map->cell_x, slabs->map->cell_z};
    span s = {0, INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        s = narrow(s, (measure){origin.at[axis], direction.at[axis]},
                   slabs->bounds.min[axis] - margins[axis],
                   slabs->bounds.max[axis] + margins[axis]);
    }
    if (is_empty(s)) {
        return (fw_crossing){0};
    }
    // Lengths are measured from near the map, so that a ray from afar has seams as tight.
    origin = fw_vec_add(origin, fw_vec_scale(direction, s.from));
    trace ray = trace_from(slabs, origin, direction);
    cross_nodes(&ray, slabs->top_level, (int[]){0, 0}, (span){0, s.to - s.from});
    ray.crossing.hit = isfinite(ray.length);
    ray.crossing.point = fw_vec_add(origin, fw_vec_scale(direction, ray.length));
    return ray.crossing;
}
