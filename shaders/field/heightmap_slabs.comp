// Fits a slab to each node of one level: to its quads if FROM_QUADS is defined, or else to the
// slabs of its children.

layout(local_size_x = 32, local_size_y = 4) in;

#include "field/heightmap_grid.glsl"

uniform Heightmap map;
uniform int level;
layout(rgba32f) uniform writeonly imageBuffer fitted;

#ifdef FROM_QUADS
HeightmapSlab child_slab(ivec2 quad) {
    vec4 h = heightmap_corners(map, quad);
    bvec2 exists = heightmap_triangles(h);
    if (all(exists)) {
        // The two diagonals lie on either side of the mean plane.
        float twist = 0.25 * ((h.x - h.y) + (h.w - h.z));
        vec2 rise = 0.5 * (heightmap_rise(h, true) + heightmap_rise(h, false));
        return HeightmapSlab(0.5 * (h.x + h.w) - twist, rise, abs(twist), false);
    }
    return HeightmapSlab(any(exists) ? 0.5 * (h.x + h.w) : HEIGHTMAP_VOID,
                         heightmap_rise(h, exists.x), 0.0, true);
}
#else
HeightmapSlab child_slab(ivec2 node) {
    return heightmap_slab(map, level - 1, min(node, heightmap_last_node(map.quads, level - 1)));
}
#endif

void main() {
    ivec2 node = ivec2(gl_GlobalInvocationID.xy);
    if (!heightmap_is_within(node, heightmap_last_node(map.quads, level))) {
        return;
    }
    HeightmapSlab children[4] =
        HeightmapSlab[](child_slab(2 * node), child_slab(2 * node + ivec2(1, 0)),
                        child_slab(2 * node + ivec2(0, 1)), child_slab(2 * node + 1));
    HeightmapSlab slab = HeightmapSlab(HEIGHTMAP_VOID, vec2(0.0), 0.0, false);
    bvec4 counts;
    for (int i = 0; i < 4; i++) {
        bool on_map = heightmap_is_within(2 * node + heightmap_child(i),
                                          heightmap_last_node(map.quads, level - 1));
        counts[i] = on_map && !heightmap_is_void(children[i].height);
        slab.has_holes = slab.has_holes || (on_map && children[i].has_holes);
        slab.rise += counts[i] ? children[i].rise : vec2(0.0);
    }
    slab.rise /= max(dot(vec4(counts), vec4(1.0)), 1.0);

    float child_radius = 0.25 * float(1 << level);
    float low = HEIGHTMAP_VOID;
    float high = -HEIGHTMAP_VOID;
    for (int i = 0; i < 4; i++) {
        vec2 centre = child_radius * vec2(2 * heightmap_child(i) - 1);
        float height = children[i].height - dot(slab.rise, centre);
        float spread =
            children[i].thickness + dot(abs(children[i].rise - slab.rise), vec2(child_radius));
        low = counts[i] ? min(low, height - spread) : low;
        high = counts[i] ? max(high, height + spread) : high;
    }
    if (any(counts)) {
        slab.height = 0.5 * (low + high);
        float size = max(abs(low), abs(high)) + dot(abs(slab.rise), vec2(child_radius));
        slab.thickness = 0.5 * (high - low + HEIGHTMAP_ROUNDING * size);
    }
    imageStore(fitted, heightmap_slab_index(map, level, node), heightmap_pack_slab(slab));
}
