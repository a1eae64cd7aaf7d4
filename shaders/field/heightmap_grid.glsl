// A heightmap's data: its samples, the triangles between them, and the slabs that bound those.
//
// A quad is named by its north-west sample. A node of level L covers 2^L quads each way. Grid
// coordinates count cells from the anchor, a sample near the origin, where floats are finest.

struct Heightmap {
    sampler2D heights;   // In field space.
    samplerBuffer slabs; // Levels 1 to `top_level`.
    ivec2 quads;
    int top_level; // Two nodes each way cover the map.
    ivec2 anchor;
    vec2 anchor_position;
    vec2 cell;
    float lowest, highest, base;
    float band;
    bool solid;
};

// The height of a sample with no data, and of a node with no triangles. GLSL promises nothing
// about NaN.
const float HEIGHTMAP_VOID = 1e30;

// A few units in a float's last place.
const float HEIGHTMAP_ROUNDING = 4e-7;

// Without a solid map in the tree, the code for walls is compiled away.
bool heightmap_is_solid(Heightmap map) {
#ifdef HEIGHTMAP_SOLIDS
    return map.solid;
#else
    return false;
#endif
}

bool heightmap_is_void(float height) {
    return height > 0.5 * HEIGHTMAP_VOID;
}

// Unsigned, so that a negative index is past the end too.
bool heightmap_is_within(ivec2 index, ivec2 last) {
    return all(lessThanEqual(uvec2(index), uvec2(last)));
}

float heightmap_height(Heightmap map, ivec2 index) {
    float height = texelFetch(map.heights, clamp(index, ivec2(0), map.quads), 0).x;
    return heightmap_is_within(index, map.quads) ? height : HEIGHTMAP_VOID;
}

// North-west, north-east, south-west, south-east.
vec4 heightmap_corners(Heightmap map, ivec2 quad) {
    return vec4(heightmap_height(map, quad), heightmap_height(map, quad + ivec2(1, 0)),
                heightmap_height(map, quad + ivec2(0, 1)), heightmap_height(map, quad + 1));
}

// Whether a quad has its north-east triangle, and its south-west one.
bvec2 heightmap_triangles(vec4 corners) {
    float diagonal = max(corners.x, corners.w);
    return bvec2(!heightmap_is_void(max(diagonal, corners.y)),
                 !heightmap_is_void(max(diagonal, corners.z)));
}

// A triangle's rise over one cell, in x and in z.
vec2 heightmap_rise(vec4 corners, bool north_east) {
    return north_east ? corners.yw - corners.xy : corners.wz - corners.zx;
}

vec3 heightmap_normal(Heightmap map, vec2 rise) {
    vec2 slope = rise / map.cell;
    return vec3(-slope.x, 1.0, -slope.y);
}

vec2 heightmap_grid_position(Heightmap map, vec3 p) {
    return (p.xz - map.anchor_position) / map.cell;
}

// How far rounding may have moved a grid position, in cells.
vec2 heightmap_grid_rounding(Heightmap map, vec2 grid) {
    vec2 cells = min(abs(grid), vec2(map.quads)) + abs(map.anchor_position) / map.cell + 1.0;
    return vec2(HEIGHTMAP_ROUNDING * max(cells.x, cells.y));
}

// The quad at a grid position, or one just off the map.
ivec2 heightmap_quad_at(Heightmap map, vec2 grid) {
    return ivec2(floor(clamp(grid, vec2(-1 - map.anchor), vec2(map.quads - map.anchor)))) +
           map.anchor;
}

// The triangle above or below a point.
struct HeightmapFacet {
    bool exists;
    ivec2 quad;
    vec2 within; // The point's place in the quad, from 0 to 1.
    vec2 rise;
    float height; // At the point.
};

// The triangle at `grid + nudge`, extended to `grid`.
HeightmapFacet heightmap_facet(Heightmap map, vec2 grid, vec2 nudge) {
    HeightmapFacet facet;
    facet.quad = heightmap_quad_at(map, grid + nudge);
    facet.within = grid - vec2(facet.quad - map.anchor);
    bool north_east = facet.within.x + nudge.x > facet.within.y + nudge.y;
    float third = heightmap_height(map, facet.quad + (north_east ? ivec2(1, 0) : ivec2(0, 1)));
    vec4 corners = vec4(heightmap_height(map, facet.quad), third, third,
                        heightmap_height(map, facet.quad + 1));
    facet.exists = heightmap_triangles(corners).x;
    facet.rise = heightmap_rise(corners, north_east);
    facet.height = corners.x + dot(facet.rise, facet.within);
    return facet;
}

// Eight directions, symmetric about each kind of edge, that enter all six triangles at a sample.
vec2 heightmap_probe(int i) {
    vec2 direction = (i & 4) == 0 ? vec2(2.0, 1.0) : vec2(1.0, 2.0);
    return direction * vec2((i & 1) == 0 ? 1.0 : -1.0, (i & 2) == 0 ? 1.0 : -1.0);
}

// The triangle at a grid position, or failing that one within about `reach`: the rim of the map
// or of a hole belongs to the surface.
HeightmapFacet heightmap_facet_near(Heightmap map, vec2 grid, vec2 reach) {
    HeightmapFacet facet;
    int probe = -1;
    do {
        facet = heightmap_facet(map, grid, probe < 0 ? vec2(0.0) : reach * heightmap_probe(probe));
    } while (!facet.exists && ++probe < 8);
    return facet;
}

// All of a node's triangles lie within `thickness`, measured vertically, of a plane. On a slope
// that is far tighter than a lowest and a highest height.
struct HeightmapSlab {
    float height; // At the node's centre.
    vec2 rise;    // Over one cell.
    float thickness;
    bool has_holes; // On the map; a node may also overhang its edge.
};

ivec2 heightmap_last_node(ivec2 quads, int level) {
    return (quads - 1) >> level;
}

// Level 1 fills the first rows, and the others stand side by side after it. heightmap.c sizes the
// buffer to match.
int heightmap_slab_index(Heightmap map, int level, ivec2 node) {
    ivec2 first = heightmap_last_node(map.quads, 1) + 1;
    int halvings = max(level - 2, 0);
    node += ivec2(first.x - (first.x >> halvings) + halvings, level > 1 ? first.y : 0);
    return node.y * (first.x + map.top_level) + node.x;
}

vec4 heightmap_pack_slab(HeightmapSlab slab) {
    float thickness = max(slab.thickness, 1e-20);
    return vec4(slab.height, slab.rise, slab.has_holes ? -thickness : thickness);
}

HeightmapSlab heightmap_unpack_slab(vec4 texel) {
    return HeightmapSlab(texel.x, texel.yz, abs(texel.w), texel.w < 0.0);
}

HeightmapSlab heightmap_slab(Heightmap map, int level, ivec2 node) {
    return heightmap_unpack_slab(texelFetch(map.slabs, heightmap_slab_index(map, level, node)));
}

// The four children of a node, in the order of a quad's corners.
ivec2 heightmap_child(int i) {
    return ivec2(i & 1, i >> 1);
}
