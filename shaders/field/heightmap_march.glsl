// heightmap_march(): where a ray first crosses a heightmap.
//
// The ray is cut into pieces, each clear of a slab or over one triangle. It carries the side of the
// surface that it is on from piece to piece, and hits where that changes. So it cannot slip between
// two triangles, and a solid's walls need no test of their own.

#include "field/field.glsl"
#include "field/heightmap_grid.glsl"

// A ray that starts within the map's box. Its x and z are grid coordinates.
struct HeightmapTrace {
    vec3 origin, direction;
    vec2 per_cell; // The length of ray that crosses one cell, with its direction's sign.
    float t, end;
    float side; // 1 outside, -1 inside, 0 not known.
    ivec2 node;
    int level;
    int status;
    // The middle of the last piece. The side is not in doubt there, as it is at a wall.
    float resume;
    int pieces;
};

// Passes on to `t`, all on one side of the surface, unless that is not the side that it was on.
void heightmap_pass(inout HeightmapTrace trace, float t, float side) {
    if (side * trace.side < 0.0) {
        trace.status = RAY_HIT;
    } else {
        trace.resume = t > trace.t ? 0.5 * (trace.t + t) : trace.resume;
        trace.pieces += int(t > trace.t);
        trace.t = t;
        trace.side = side;
    }
}

// Where the ray crosses the far sides of its node.
vec2 heightmap_exits(Heightmap map, HeightmapTrace trace) {
    ivec2 far_side = (trace.node + ivec2(greaterThan(trace.per_cell, vec2(0.0)))) << trace.level;
    vec2 exits = (vec2(far_side - map.anchor) - trace.origin.xz) * trace.per_cell;
    return mix(exits, vec2(HEIGHTMAP_VOID), equal(trace.direction.xz, vec2(0.0)));
}

// Steps to the next node, and up a level if that has another parent.
void heightmap_leave(Heightmap map, vec2 exits, inout HeightmapTrace trace) {
    ivec2 forward = ivec2(sign(trace.per_cell));
    ivec2 next = trace.node + (exits.x < exits.y ? ivec2(forward.x, 0) : ivec2(0, forward.y));
    if (trace.t >= trace.end ||
        !heightmap_is_within(next, heightmap_last_node(map.quads, trace.level))) {
        trace.status = heightmap_is_solid(map) && trace.side < 0.0 ? RAY_HIT : RAY_MISS;
    }
    int climb = int(next >> 1 != trace.node >> 1 && trace.level < map.top_level);
    trace.node = next >> climb;
    trace.level += climb;
}

// Passes as much of a node as is clear of its slab, then leaves it or enters a child.
void heightmap_cross_node(Heightmap map, inout HeightmapTrace trace) {
    bool solid = heightmap_is_solid(map);
    HeightmapSlab slab = heightmap_slab(map, trace.level, trace.node);
    vec2 exits = heightmap_exits(map, trace);
    float exit = max(min(min(exits.x, exits.y), trace.end), trace.t);
    ivec2 middle = (2 * trace.node + 1) << (trace.level - 1);
    vec2 centre = vec2(middle - map.anchor);

    vec3 p = trace.origin + trace.t * trace.direction;
    float gap = p.y - slab.height - dot(slab.rise, p.xz - centre);
    float side = gap > 0.0 ? 1.0 : -1.0;
    float approach = side * (dot(slab.rise, trace.direction.xz) - trace.direction.y);
    vec3 size = abs(trace.origin) + abs(p);
    float room = abs(gap) - slab.thickness -
                 HEIGHTMAP_ROUNDING * (size.y + dot(abs(slab.rise), size.xz));
    bool empty = heightmap_is_void(slab.height);
    bool clear = empty || (room > 0.0 && !(solid && slab.has_holes && side < 0.0));
    bool through = clear && (empty || room > approach * (exit - trace.t));
    if (clear) {
        // With no walls, a ray can change sides in a hole.
        bool open = !solid && slab.has_holes;
        trace.side = open ? 0.0 : trace.side;
        heightmap_pass(trace, through ? exit : min(trace.t + room / approach, exit),
                       empty ? 1.0 : side);
        trace.side = open && through ? 0.0 : trace.side;
    }
    if (trace.status == RAY_MARCHING && through) {
        heightmap_leave(map, exits, trace);
    } else {
        vec2 now = trace.origin.xz + trace.t * trace.direction.xz;
        trace.level--;
        trace.node = min(2 * trace.node + ivec2(greaterThanEqual(now, centre)),
                         heightmap_last_node(map.quads, trace.level));
    }
}

// Passes over one triangle up to `t`. `gaps` are the ray's heights above it, now and then.
void heightmap_cross_triangle(Heightmap map, bool exists, float t, vec2 gaps,
                              inout HeightmapTrace trace) {
    float side = exists ? (gaps.x >= 0.0 ? 1.0 : -1.0) : float(heightmap_is_solid(map));
    bool crosses = exists && (gaps.x >= 0.0) != (gaps.y >= 0.0);
    heightmap_pass(trace, crosses ? trace.t + (t - trace.t) * (gaps.x / (gaps.x - gaps.y)) : t,
                   side);
    trace.status = crosses ? RAY_HIT : trace.status;
}

void heightmap_cross_quad(Heightmap map, inout HeightmapTrace trace) {
    vec4 corners = heightmap_corners(map, trace.node);
    bvec2 exists = heightmap_triangles(corners);
    vec2 exits = heightmap_exits(map, trace);
    float exit = max(min(min(exits.x, exits.y), trace.end), trace.t);
    vec3 origin = trace.origin - vec3(trace.node - map.anchor, corners.x).xzy;
    vec3 a = origin + trace.t * trace.direction;
    vec3 c = origin + exit * trace.direction;

    // Positive north-east of the diagonal.
    vec2 lean = vec2(a.x - a.z, c.x - c.z);
    bool splits = lean.x * lean.y < 0.0;
    float diagonal = splits ? mix(trace.t, exit, lean.x / (lean.x - lean.y)) : exit;
    vec3 b = origin + diagonal * trace.direction;
    float first_lean = splits ? lean.x : lean.x + lean.y;
    bool north_east = first_lean == 0.0 ? exists.x : first_lean > 0.0;

    vec2 rise = heightmap_rise(corners, north_east);
    heightmap_cross_triangle(map, north_east ? exists.x : exists.y, diagonal,
                             vec2(a.y - dot(rise, a.xz), b.y - dot(rise, b.xz)), trace);
    if (trace.status == RAY_MARCHING && splits) {
        rise = heightmap_rise(corners, !north_east);
        heightmap_cross_triangle(map, north_east ? exists.y : exists.x, exit,
                                 vec2(b.y - dot(rise, b.xz), c.y - dot(rise, c.xz)), trace);
    }
    if (trace.status == RAY_MARCHING) {
        heightmap_leave(map, exits, trace);
    }
    field_primitives += 2;
}

// Cuts a ray to the map's box, and returns how far along it the trace starts.
float heightmap_enter(Heightmap map, Ray ray, out HeightmapTrace trace) {
    bool solid = heightmap_is_solid(map);
    vec3 origin = vec3(heightmap_grid_position(map, ray.origin), ray.origin.y).xzy;
    vec3 direction = ray.direction / vec3(map.cell.x, 1.0, map.cell.y);
    bvec3 parallel = lessThan(abs(direction), vec3(1e-18));
    direction = mix(direction, vec3(0.0), parallel);
    vec3 per_unit = 1.0 / mix(direction, vec3(1.0), parallel);

    float headroom = map.lowest - map.base;
    vec3 low = vec3(-map.anchor, map.base).xzy;
    vec3 high = vec3(map.quads - map.anchor, map.highest + headroom).xzy;
    vec3 to_low = (low - origin) * per_unit;
    vec3 to_high = (high - origin) * per_unit;
    vec3 entries = mix(min(to_low, to_high), vec3(-HEIGHTMAP_VOID), parallel);
    vec3 exits = mix(max(to_low, to_high), vec3(HEIGHTMAP_VOID), parallel);
    float entry = max(max(entries.x, entries.y), entries.z);
    float start = max(entry, ray.t);
    vec3 slack = vec3(heightmap_grid_rounding(map, origin.xz), 0.0).xzy;
    vec3 astray = vec3(parallel) * (abs(origin - clamp(origin, low, high)) - slack);
    // A ray that is no number would never leave its first node.
    bool misses = start > min(min(exits.x, exits.y), exits.z) ||
                  any(greaterThan(astray, vec3(0.0))) || any(isnan(to_low));

    trace.origin = clamp(origin + start * direction, low, high);
    trace.direction = direction;
    trace.per_cell = per_unit.xz;
    trace.t = trace.resume = 0.0;
    exits = (mix(low, high, greaterThan(direction, vec3(0.0))) - trace.origin) * per_unit;
    exits = mix(exits, vec3(HEIGHTMAP_VOID), parallel);
    trace.end = min(min(exits.x, exits.y), exits.z);
    trace.side = solid && entry > ray.t ? 1.0 : 0.0;
    trace.status = misses ? RAY_MISS : RAY_MARCHING;
    trace.pieces = 0;
    return start;
}

// A vertical ray meets one triangle at most, so it needs no walk.
void heightmap_plumb(Heightmap map, HeightmapFacet facet, inout HeightmapTrace trace) {
    float to_top = (facet.height - trace.origin.y) / trace.direction.y;
    bool solid = heightmap_is_solid(map);
    bool enters_base = trace.side > 0.0 && trace.direction.y > 0.0;
    bool leaves_base = solid && to_top < 0.0 && trace.direction.y < 0.0;
    trace.t = enters_base ? 0.0 : leaves_base ? trace.end : to_top;
    trace.status = facet.exists && trace.t >= 0.0 ? RAY_HIT : RAY_MISS;
    field_primitives++;
}

void heightmap_march(Heightmap map, inout Ray ray) {
    if (ray.status != RAY_MARCHING || ray.steps_left <= 0) {
        return;
    }
    HeightmapTrace trace;
    float start = heightmap_enter(map, ray, trace);
    vec2 grid = trace.origin.xz;
    HeightmapFacet facet = heightmap_facet_near(map, grid, heightmap_grid_rounding(map, grid));
    if (trace.status == RAY_MARCHING && trace.direction.xz == vec2(0.0)) {
        heightmap_plumb(map, facet, trace);
    }
    // Nodes about as wide as the ray is high are the largest that it is likely to clear.
    float cells_high = abs(trace.origin.y - facet.height) / min(map.cell.x, map.cell.y);
    trace.level = facet.exists ? heightmap_log2(cells_high) + 3 : map.top_level;
    trace.level = clamp(trace.level, 0, map.top_level);
    trace.node = clamp(facet.quad, ivec2(0), map.quads - 1) >> trace.level;

    // A ray goes on for two pieces even with no steps left, or it might resume where it began.
    int steps = ray.steps_left - 1;
    bool going = trace.status == RAY_MARCHING;
    do if (going) {
        bool descending = trace.level > 0;
        do if (descending) {
            heightmap_cross_node(map, trace);
            going = trace.status == RAY_MARCHING && (--steps > 0 || trace.pieces < 3);
            descending = going && trace.level > 0;
        } while (descending);
        if (going && trace.level == 0) {
            heightmap_cross_quad(map, trace);
            going = trace.status == RAY_MARCHING && (--steps > 0 || trace.pieces < 3);
        }
    } while (going);
    ray.steps_left = max(steps, 0);
    ray.status = trace.status;
    if (trace.status == RAY_HIT) {
        ray.t = start + trace.t;
    } else if (trace.pieces > 0) {
        ray.t = start + trace.resume;
    }
}
