// The `heightmap` leaf: the exact signed distance to a terrain's triangles. See field/field.glsl.

#include "field/heightmap_march.glsl"
#include "field/heightmap_nearest.glsl"
#include "field/heightmap_surface.glsl"

// Its square is still a float.
const float HEIGHTMAP_ALL_OF_SPACE = 1e18;

float heightmap_distance(HeightmapQuery query, HeightmapWalk walk) {
    float size = sqrt(walk.best.w + query.below_base * query.below_base);
    return query.inside ? -size : size;
}

float heightmap_value(Heightmap map, vec3 p) {
    HeightmapQuery query;
    HeightmapWalk walk;
    heightmap_start(map, p, min(map.band, HEIGHTMAP_ALL_OF_SPACE), query, walk);
    heightmap_descend(map, query, 0x7fffffff, walk);
    return heightmap_distance(query, walk);
}

bool heightmap_search(Heightmap map, vec3 p, inout FieldSearch search, out FieldSample result) {
    HeightmapQuery query;
    HeightmapWalk walk;
    heightmap_start(map, p, HEIGHTMAP_ALL_OF_SPACE, query, walk);
    bool resumed = search.c.y != 0u;
    if (resumed) {
        walk = HeightmapWalk(uintBitsToFloat(search.a), ivec2(search.b.xy), int(search.c.x),
                             search.b.zw);
    }
    // A search that ends as the loops run out is described in the next pass.
    bool done = heightmap_descend(map, query, HEIGHTMAP_STEPS_PER_PASS, walk);
    search.a = floatBitsToUint(walk.best);
    search.b = uvec4(walk.node, walk.trail);
    search.c = uvec4(walk.level, 1u, 0u, 0u);

    vec3 offset = walk.best.xyz + vec3(0.0, query.below_base, 0.0);
    result = heightmap_sample(map, p + offset);
    result.value = heightmap_distance(query, walk);
    // On the surface the offset is all rounding, and the triangle's normal stands.
    float size = max(max(abs(p.x), abs(p.y)), abs(p.z)) + map.cell.x + map.cell.y;
    if (abs(result.value) > 2.0 * HEIGHTMAP_ROUNDING * size) {
        result.gradient = offset / -result.value;
    }
    return done && !loops_were_cut();
}
