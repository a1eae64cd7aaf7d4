// The nearest point of a heightmap: heightmap_start(), then heightmap_descend() until it is done.
//
// The search is branch and bound over the slabs, nearest child first, and ends on blocks of two
// quads each way. It starts from the smallest four nodes that cover its first guess, so near the
// ground its cost does not depend on the size of the map.

#include "field/field.glsl"
#include "field/heightmap_grid.glsl"

// What stays the same throughout a search.
struct HeightmapQuery {
    vec3 p; // From the anchor, and no lower than a solid's base.
    float below_base;
    bool inside;
    // From outside, a solid is its triangles swept downwards. From inside, its walls are as near
    // as the nearest column with no triangle.
    bool swept_down, holes_are_columns;
    ivec2 root; // The first of the four nodes that the search starts from.
    int root_level;
};

// What changes. Every turn of a loop leaves it fit to go on from.
struct HeightmapWalk {
    vec4 best;   // The offset to the nearest point so far, and its squared length.
    ivec2 node;  // Counted from the root.
    int level;   // Zero when the search is done.
    uvec2 trail; // Four bits for each level from 1: the nodes that are still to be visited.
};

// So that no pass runs long enough for a driver to reset the card.
const int HEIGHTMAP_STEPS_PER_PASS = 30000;

// A bound that no search gets past.
const float HEIGHTMAP_NEVER = 3e38;

void heightmap_offer(vec3 offset, bool valid, inout vec4 best) {
    float squared = dot(offset, offset);
    best = valid && squared < best.w ? vec4(offset, squared) : best;
}

// The edge from `a` along `edge`, of a triangle that `exists`, or that is `missing`, or of both.
void heightmap_offer_edge(HeightmapQuery query, vec3 a, vec3 edge, bool exists, bool missing,
                          inout vec4 best) {
    vec3 on_edge = a + edge * clamp(-dot(a, edge) / dot(edge, edge), 0.0, 1.0);
    vec3 abreast = a + edge * clamp(-dot(a.xz, edge.xz) / dot(edge.xz, edge.xz), 0.0, 1.0);
    bool on_wall = (query.swept_down && exists && abreast.y > 0.0) ||
                   (query.holes_are_columns && missing);
    heightmap_offer(on_wall ? vec3(abreast.x, 0.0, abreast.z) : on_edge, exists || on_wall, best);
}

void heightmap_offer_face(Heightmap map, vec3 a, vec4 corners, bool north_east, bool exists,
                          inout vec4 best) {
    vec2 per_cell = 1.0 / map.cell;
    vec2 slope = heightmap_rise(corners, north_east) * per_cell;
    vec3 normal = vec3(-slope.x, 1.0, -slope.y);
    vec3 foot = normal * (dot(a, normal) / dot(normal, normal));
    vec2 within = (foot.xz - a.xz) * per_cell;
    within = north_east ? within : within.yx;
    heightmap_offer(foot, exists && within.x <= 1.0 && within.x >= within.y && within.y >= 0.0,
                    best);
}

// `corner` is the quad's north-west one, from the point.
void heightmap_offer_quad(Heightmap map, HeightmapQuery query, vec2 corner, vec4 h,
                          inout vec4 best) {
    bvec2 exists = heightmap_triangles(h);
    vec2 cell = map.cell;
    vec3 nw = vec3(corner.x, h.x - query.p.y, corner.y);
    vec3 ne = vec3(corner.x + cell.x, h.y - query.p.y, corner.y);
    vec3 sw = vec3(corner.x, h.z - query.p.y, corner.y + cell.y);
    heightmap_offer_face(map, nw, h, true, exists.x, best);
    heightmap_offer_face(map, nw, h, false, exists.y, best);
    heightmap_offer_edge(query, nw, vec3(cell.x, h.y - h.x, 0.0), exists.x, !exists.x, best);
    heightmap_offer_edge(query, ne, vec3(0.0, h.w - h.y, cell.y), exists.x, !exists.x, best);
    heightmap_offer_edge(query, nw, vec3(0.0, h.z - h.x, cell.y), exists.y, !exists.y, best);
    heightmap_offer_edge(query, sw, vec3(cell.x, h.w - h.z, 0.0), exists.y, !exists.y, best);
    heightmap_offer_edge(query, nw, vec3(cell.x, h.w - h.x, cell.y), any(exists), !all(exists),
                         best);
}

void heightmap_offer_block(Heightmap map, HeightmapQuery query, ivec2 node, inout vec4 best) {
    vec2 first = vec2(2 * node - map.anchor) * map.cell - query.p.xz;
    vec2 middle = first + map.cell;
    mat4 quads = heightmap_block(map, node);
    heightmap_offer_quad(map, query, first, quads[0], best);
    heightmap_offer_quad(map, query, vec2(middle.x, first.y), quads[1], best);
    heightmap_offer_quad(map, query, vec2(first.x, middle.y), quads[2], best);
    heightmap_offer_quad(map, query, middle, quads[3], best);
    field_primitives += 8;
}

// A lower bound on the squared distance to a node, with `p` measured from its centre. Along any
// direction, the slab's least extent is such a bound; the direction to a guess at its nearest point
// makes it a tight one.
float heightmap_slab_bound(Heightmap map, HeightmapQuery query, HeightmapSlab slab, vec2 p,
                           vec2 radius) {
    bool column = query.holes_are_columns && slab.has_holes;
    float y = query.p.y - slab.height;
    vec2 slope = slab.rise * (1.0 / map.cell);
    float floor_of_slab = query.swept_down ? -HEIGHTMAP_VOID : -slab.thickness;

    float gap = y - dot(slope, p);
    gap -= clamp(gap, floor_of_slab, slab.thickness);
    vec2 guess = clamp(p + slope * (gap / (1.0 + dot(slope, slope))), -radius, radius);
    float up = y - dot(slope, guess);
    up -= clamp(up, floor_of_slab, slab.thickness);
    vec2 across = p - guess;

    float along = dot(across, p) + up * y - abs(up) * slab.thickness -
                  dot(abs(across + up * slope), radius);
    float sheared = max(along, 0.0) * (along / (dot(across, across) + up * up + 1e-30));
    vec2 beside = max(abs(p) - radius, 0.0);
    return column                           ? dot(beside, beside)
           : heightmap_is_void(slab.height) ? HEIGHTMAP_NEVER
                                            : sheared;
}

// The bounds of four nodes, of which `first` is the north-west one.
vec4 heightmap_bounds(Heightmap map, HeightmapQuery query, int level, ivec2 first) {
    bvec2 has_next = lessThan(first, heightmap_last_node(map.quads, level));
    int index = heightmap_slab_index(map, level, first);
    ivec2 next = ivec2(has_next) * ivec2(1, heightmap_slab_pitch(map));
    vec2 size = map.cell * float(1 << level);
    vec2 p = query.p.xz - vec2((first << level) - map.anchor) * map.cell - 0.5 * size;
    vec4 bounds;
    bounds.x = heightmap_slab_bound(map, query, heightmap_slab_at(map, index), p, 0.5 * size);
    bounds.y = heightmap_slab_bound(map, query, heightmap_slab_at(map, index + next.x),
                                    p - vec2(size.x, 0.0), 0.5 * size);
    bounds.z = heightmap_slab_bound(map, query, heightmap_slab_at(map, index + next.y),
                                    p - vec2(0.0, size.y), 0.5 * size);
    bounds.w = heightmap_slab_bound(map, query, heightmap_slab_at(map, index + next.x + next.y),
                                    p - size, 0.5 * size);
    return mix(vec4(HEIGHTMAP_NEVER), bounds, bvec4(true, has_next, all(has_next)));
}

// Sets the four bits of a level in the trail.
void heightmap_mark(inout HeightmapWalk walk, int level, uint nodes) {
    uint bits = nodes << (4 * ((level - 1) & 7));
    walk.trail |= level > 8 ? uvec2(0u, bits) : uvec2(bits, 0u);
}

// Moves to the deepest node that is still to be visited.
void heightmap_backtrack(inout HeightmapWalk walk) {
    bool deep = walk.trail.x != 0u;
    uint word = deep ? walk.trail.x : walk.trail.y;
    uint lowest = word & (0u - word);
    int bit = heightmap_log2(float(lowest));
    int level = (bit >> 2) + (deep ? 1 : 9);
    walk.trail ^= deep ? uvec2(lowest, 0u) : uvec2(0u, lowest);
    walk.node = (walk.node >> max(level + 1 - walk.level, 0)) * 2 + heightmap_child(bit & 3);
    walk.level = word == 0u ? 0 : level;
}

// A bit for each of four bounds that is under the limit.
uint heightmap_under(vec4 bounds, float limit) {
    uvec4 bits = uvec4(lessThan(bounds, vec4(limit))) << uvec4(0u, 1u, 2u, 3u);
    return bits.x | bits.y | bits.z | bits.w;
}

// Moves to the nearest child that could hold something nearer than the best, and notes the others.
// `waiting` keeps the bounds that go with the trail's first three levels.
void heightmap_expand(Heightmap map, HeightmapQuery query, float keenness, inout mat3x4 waiting,
                      inout HeightmapWalk walk) {
    int level = walk.level - 1;
    ivec2 first = (query.root << (query.root_level - level)) + 2 * walk.node;
    vec4 bounds = heightmap_bounds(map, query, level, first);
    uint wanted = heightmap_under(bounds, walk.best.w * keenness);
    waiting = mat3x4(level == 1 ? bounds : waiting[0], level == 2 ? bounds : waiting[1],
                     level == 3 ? bounds : waiting[2]);
    int nearest = min(bounds.x, bounds.y) <= min(bounds.z, bounds.w)
                      ? int(bounds.y < bounds.x)
                      : 2 + int(bounds.w < bounds.z);
    if (wanted == 0u) {
        heightmap_backtrack(walk);
    } else {
        heightmap_mark(walk, level, wanted & ~(1u << nearest));
        walk.node = 2 * walk.node + heightmap_child(nearest);
        walk.level = level;
    }
}

// Offers the ground downhill or uphill of a point `gap` above `facet`, where a plane as steep as
// the ground round it would be nearest. The better the first guess, the fewer nodes are visited.
void heightmap_offer_guess(Heightmap map, vec2 grid, HeightmapFacet facet, float gap,
                           inout vec4 best) {
    int level = clamp(heightmap_log2(abs(gap) / map.cell.x), 1, map.top_level);
    ivec2 node = clamp(facet.quad, ivec2(0), map.quads - 1) >> level;
    vec2 slope = heightmap_slab(map, level, node).rise / map.cell;
    vec2 across = slope * (gap / (1.0 + dot(slope, slope)));
    HeightmapFacet there = heightmap_facet(map, grid + across / map.cell, vec2(0.0));
    heightmap_offer(vec3(across.x, there.height - facet.height - gap, across.y),
                    facet.exists && there.exists, best);
}

// Starts a search for what is within `reach` of `p`.
void heightmap_start(Heightmap map, vec3 p, float reach, out HeightmapQuery query,
                     out HeightmapWalk walk) {
    bool solid = heightmap_is_solid(map);
    vec2 grid = heightmap_grid_position(map, p);
    HeightmapFacet facet = heightmap_facet_near(map, grid, heightmap_grid_rounding(map, grid));
    query.below_base = solid ? max(map.base - p.y, 0.0) : 0.0;
    query.p = vec3(p.xz - map.anchor_position, solid ? max(p.y, map.base) : p.y).xzy;
    query.inside = facet.exists && p.y < facet.height && query.below_base == 0.0;
    query.swept_down = solid && !query.inside;
    query.holes_are_columns = solid && query.inside;

    walk.best = vec4(0.0, 0.0, 0.0, reach * reach);
    float gap = query.below_base > 0.0 ? 0.0 : facet.height - p.y;
    heightmap_offer(vec3(0.0, gap, 0.0), facet.exists, walk.best);
    heightmap_offer_guess(map, grid, facet, -gap, walk.best);
    vec2 west_north = vec2(-map.anchor) * map.cell - query.p.xz;
    vec2 east_south = vec2(map.quads - map.anchor) * map.cell - query.p.xz;
    vec2 side = mix(west_north, east_south, lessThan(east_south, -west_north));
    heightmap_offer(vec3(side.x, 0.0, 0.0), query.holes_are_columns, walk.best);
    heightmap_offer(vec3(0.0, 0.0, side.y), query.holes_are_columns, walk.best);
    heightmap_offer(vec3(0.0, map.base - p.y, 0.0), query.holes_are_columns, walk.best);

    vec2 radius = sqrt(walk.best.w) / map.cell;
    ivec2 low = clamp(heightmap_quad_at(map, grid - radius), ivec2(0), map.quads - 1);
    ivec2 high = clamp(heightmap_quad_at(map, grid + radius), ivec2(0), map.quads - 1);
    int level = max(heightmap_log2(float(max(high.x - low.x, high.y - low.y))), 1);
    level += int(any(greaterThan((high >> level) - (low >> level), ivec2(1))));
    query.root_level = level;
    query.root = low >> level;
    walk.node = ivec2(0);
    walk.level = level + 1;
    walk.trail = uvec2(0u);
}

// Returns whether the search is done.
bool heightmap_descend(Heightmap map, HeightmapQuery query, int steps, inout HeightmapWalk walk) {
    // From very far away, floats cannot tell one node from another, and all would be visited.
    float size = length(vec3(vec2(map.quads) * map.cell, map.highest - map.base));
    float keenness = length(query.p) > 16.0 * size ? 1.0 - 4.0 * HEIGHTMAP_ROUNDING : 1.0;
    mat3x4 waiting = mat3x4(0.0);
    bool going = loop_starts();
    do if (going) {
        // Neighbouring searches wait for each other here, and then test their blocks together.
        bool descending = walk.level > 1;
        do if (descending) {
            heightmap_expand(map, query, keenness, waiting, walk);
            descending = walk.level > 1;
        } while (descending);
        if (walk.level == 1) {
            ivec2 node = (query.root << (query.root_level - 1)) + walk.node;
            heightmap_offer_block(map, query, node, walk.best);
            float limit = walk.best.w * keenness;
            walk.trail.x &= ~0xfffu | heightmap_under(waiting[0], limit) |
                            heightmap_under(waiting[1], limit) << 4 |
                            heightmap_under(waiting[2], limit) << 8;
            heightmap_backtrack(walk);
        }
        going = walk.level > 0 && --steps > 0;
    } while (going);
    return walk.level == 0;
}
