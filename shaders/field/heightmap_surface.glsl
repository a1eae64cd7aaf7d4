// heightmap_sample(): the normals and the colour at a point of a heightmap's top, walls or base.

#include "field/field.glsl"
#include "field/heightmap_grid.glsl"

// The rise along one axis at a sample, from those of its neighbours that have data.
float heightmap_difference(float before, float here, float after, float otherwise) {
    bvec2 has = bvec2(!heightmap_is_void(before), !heightmap_is_void(after));
    float span = (has.y ? after : here) - (has.x ? before : here);
    return heightmap_is_void(here) || !any(has) ? otherwise : all(has) ? 0.5 * span : span;
}

vec2 heightmap_sample_rise(Heightmap map, ivec2 index, vec2 otherwise) {
    float here = heightmap_height(map, index);
    return vec2(heightmap_difference(heightmap_height(map, index - ivec2(1, 0)), here,
                                     heightmap_height(map, index + ivec2(1, 0)), otherwise.x),
                heightmap_difference(heightmap_height(map, index - ivec2(0, 1)), here,
                                     heightmap_height(map, index + ivec2(0, 1)), otherwise.y));
}

// Blended over the quad and not the triangle, so that the diagonals do not show.
vec3 heightmap_smooth_normal(Heightmap map, HeightmapFacet facet) {
    vec2 within = clamp(facet.within, 0.0, 1.0);
    vec2 north = mix(heightmap_sample_rise(map, facet.quad, facet.rise),
                     heightmap_sample_rise(map, facet.quad + ivec2(1, 0), facet.rise), within.x);
    vec2 south = mix(heightmap_sample_rise(map, facet.quad + ivec2(0, 1), facet.rise),
                     heightmap_sample_rise(map, facet.quad + 1, facet.rise), within.x);
    return normalize(heightmap_normal(map, mix(north, south, within.y)));
}

// From 0 at the lowest sample to 1 at the highest.
float heightmap_altitude(Heightmap map, float y) {
    return (y - map.lowest) / max(map.highest - map.lowest, 1e-3 * map.cell.x);
}

// Meadow, forest, dry grass and scree by height, bare rock where it is steep, and snow on top.
vec3 heightmap_ground_colour(float altitude, vec3 normal) {
    float steepness = length(normal.xz);
    vec3 colour = mix(vec3(0.135, 0.215, 0.060), vec3(0.070, 0.140, 0.045),
                      smoothstep(0.02, 0.25, altitude + 0.25 * steepness));
    colour = mix(colour, vec3(0.245, 0.225, 0.095), smoothstep(0.28, 0.58, altitude));
    colour = mix(colour, vec3(0.270, 0.225, 0.180), smoothstep(0.55, 0.75, altitude));
    colour = mix(colour, vec3(0.215, 0.175, 0.140), smoothstep(0.45, 0.72, steepness));
    return mix(colour, vec3(0.80, 0.82, 0.86), smoothstep(0.70, 0.78, altitude - 0.2 * steepness));
}

// Topsoil over paler layers. `depth` is in units of the solid's height.
vec3 heightmap_earth_colour(float depth, float altitude) {
    float layers = 1.0 + 0.07 * sin(43.0 * altitude) + 0.05 * sin(101.0 * altitude);
    return layers *
           mix(vec3(0.085, 0.055, 0.035), vec3(0.235, 0.155, 0.095), smoothstep(0.0, 0.12, depth));
}

// The way out through the walls within about `reach` cells, or zero if there are none.
vec2 heightmap_way_out(Heightmap map, vec2 grid, vec2 reach, bool wanted) {
    vec2 way = vec2(0.0);
    int probe = 0;
    do {
        vec2 direction = heightmap_probe(probe);
        way += heightmap_facet(map, grid, reach * direction).exists ? vec2(0.0) : direction;
    } while (wanted && ++probe < 8);
    return wanted ? way / map.cell : vec2(0.0);
}

FieldSample heightmap_sample(Heightmap map, vec3 p) {
    vec2 given = heightmap_grid_position(map, p);
    vec2 grid = clamp(given, vec2(-map.anchor), vec2(map.quads - map.anchor));
    vec2 rounding = heightmap_grid_rounding(map, grid);
    // A hit on a wall, seen from afar, can be off by more than its own coordinates' rounding.
    HeightmapFacet facet = heightmap_facet_near(map, grid, 4.0 * rounding + 1.0 / 256.0);
    if (!facet.exists) {
        facet.rise = vec2(0.0);
        facet.height = p.y;
    }
    float altitude = heightmap_altitude(map, p.y);
    FieldSample result;
    result.gradient = normalize(heightmap_normal(map, facet.rise));
    result.value = (p.y - facet.height) * result.gradient.y;
    result.shading_normal = heightmap_smooth_normal(map, facet);
    result.colour = heightmap_ground_colour(altitude, result.shading_normal);
    if (heightmap_is_solid(map)) {
        vec3 edges = abs(vec3(min(facet.within, 1.0 - facet.within),
                              facet.within.x - facet.within.y));
        float to_edge = min(min(edges.x, edges.y), edges.z);
        float cell = min(map.cell.x, map.cell.y);
        float to_wall = (to_edge + 2.0 * rounding.x) * cell + HEIGHTMAP_ROUNDING * abs(p.y);
        float to_base = abs(p.y - map.base);
        bool wall_may_be_nearest = to_wall < min(-result.value, to_base);
        vec2 way = heightmap_way_out(map, grid, 2.0 * (to_edge + rounding), wall_may_be_nearest);
        bool on_wall = way != vec2(0.0);
        if (on_wall || to_base < -result.value) {
            result.value = on_wall ? 0.0 : map.base - p.y;
            result.gradient = on_wall ? vec3(normalize(way), 0.0).xzy : vec3(0.0, -1.0, 0.0);
            result.shading_normal = result.gradient;
            float height = map.highest - map.base;
            result.colour = heightmap_earth_colour((facet.height - p.y) / height,
                                                   (p.y - map.base) / height);
        }
    }
    return result;
}
