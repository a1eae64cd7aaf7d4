// Fits a slab to each node of one level: to its samples if FROM_QUADS is defined, or else to the
// slabs of lower levels.

layout(local_size_x = 32, local_size_y = 4) in;

#include "field/heightmap_grid.glsl"

uniform Heightmap map;
uniform int level;
layout(rgba32f) uniform writeonly imageBuffer fitted;

// The lowest and highest of some heights, measured from the plane that a slab will follow.
const vec2 NO_EXTENT = vec2(HEIGHTMAP_VOID, -HEIGHTMAP_VOID);

vec2 widen(vec2 extent, bool counts, float height, float spread) {
    return counts ? vec2(min(extent.x, height - spread), max(extent.y, height + spread)) : extent;
}

#ifdef FROM_QUADS
// Only the rise is used, and whether the height is void.
HeightmapSlab child_slab(ivec2 node, int i) {
    vec4 h = heightmap_block(map, node)[i];
    bvec2 exists = heightmap_triangles(h);
    vec2 rise = 0.5 * (heightmap_rise(h, exists.x) + heightmap_rise(h, !exists.y));
    return HeightmapSlab(any(exists) ? h.x : HEIGHTMAP_VOID, rise, 0.0, !all(exists));
}

vec2 extent_about(ivec2 node, vec2 rise) {
    vec2 extent = NO_EXTENT;
    for (int row = 0; row < 3; row++) {
        vec3 heights = heightmap_run(map, node.x, 2 * node.y + row).yzw;
        for (int column = 0; column < 3; column++) {
            extent = widen(extent, !heightmap_is_void(heights[column]),
                           heights[column] - dot(rise, vec2(column - 1, row - 1)), 0.0);
        }
    }
    return extent;
}
#else
// A slab round slabs is looser than one round their triangles, so look this many levels down.
const int FIT_DEPTH = 3;

HeightmapSlab child_slab(ivec2 node, int i) {
    ivec2 child = min(2 * node + heightmap_child(i), heightmap_last_node(map.quads, level - 1));
    return heightmap_slab(map, level - 1, child);
}

vec2 extent_about(ivec2 node, vec2 rise) {
    int depth = min(level - 1, FIT_DEPTH);
    ivec2 last = heightmap_last_node(map.quads, level - depth);
    float radius = 0.5 * float(1 << (level - depth));
    vec2 extent = NO_EXTENT;
    for (int i = 0; i < 1 << (2 * depth); i++) {
        ivec2 place = min((node << depth) + ivec2(i & ((1 << depth) - 1), i >> depth), last);
        HeightmapSlab part = heightmap_slab(map, level - depth, place);
        vec2 centre = radius * vec2(2 * place + 1 - ((2 * node + 1) << depth));
        extent = widen(extent, !heightmap_is_void(part.height), part.height - dot(rise, centre),
                       part.thickness + dot(abs(part.rise - rise), vec2(radius)));
    }
    return extent;
}
#endif

void main() {
    ivec2 node = ivec2(gl_GlobalInvocationID.xy);
    if (!heightmap_is_within(node, heightmap_last_node(map.quads, level))) {
        return;
    }
    HeightmapSlab slab = HeightmapSlab(HEIGHTMAP_VOID, vec2(0.0), 0.0, false);
    float children = 0.0;
    for (int i = 0; i < 4; i++) {
        HeightmapSlab child = child_slab(node, i);
        bool on_map = heightmap_is_within(2 * node + heightmap_child(i),
                                          heightmap_last_node(map.quads, level - 1));
        bool counts = on_map && !heightmap_is_void(child.height);
        slab.has_holes = slab.has_holes || (on_map && child.has_holes);
        slab.rise += counts ? child.rise : vec2(0.0);
        children += float(counts);
    }
    slab.rise /= max(children, 1.0);
    vec2 extent = extent_about(node, slab.rise);
    if (children > 0.0) {
        slab.height = 0.5 * (extent.x + extent.y);
        float size =
            max(abs(extent.x), abs(extent.y)) + dot(abs(slab.rise), vec2(0.5 * float(1 << level)));
        slab.thickness = 0.5 * (extent.y - extent.x + HEIGHTMAP_ROUNDING * size);
    }
    imageStore(fitted, heightmap_slab_index(map, level, node), heightmap_pack_slab(slab));
}
