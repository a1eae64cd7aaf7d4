// The colours of a heightmap's top and of its walls, in linear light.

#include "field/heightmap_grid.glsl"

// How steeply the ground rises all round a point, at `cells` away: positive in a valley, negative
// on a ridge. Opposite sides are taken together, so that a plain slope gives zero.
float heightmap_hollowness(Heightmap map, vec2 grid, float height, vec2 cells) {
    HeightmapFacet ahead = heightmap_facet(map, grid + cells, vec2(0.0));
    HeightmapFacet behind = heightmap_facet(map, grid - cells, vec2(0.0));
    return ahead.exists && behind.exists
               ? (0.5 * (ahead.height + behind.height) - height) / length(cells * map.cell)
               : 0.0;
}

// From -1 on a sharp ridge to 1 in a gorge, at two scales.
float heightmap_shelter(Heightmap map, vec2 grid, float height) {
    float wide = max(0.012 * float(max(map.quads.x, map.quads.y)), 4.0);
    // Short of the map's edge, so that no seam shows where one side would leave it.
    vec2 room = min(grid + vec2(map.anchor), vec2(map.quads - map.anchor) - grid);
    vec2 far = clamp(room, 0.01, wide);
    vec2 near = 0.3 * far;
    float sum = heightmap_hollowness(map, grid, height, vec2(far.x, 0.0)) +
                heightmap_hollowness(map, grid, height, vec2(0.0, far.y)) +
                heightmap_hollowness(map, grid, height, near) +
                heightmap_hollowness(map, grid, height, vec2(near.x, -near.y));
    return 2.0 * sum / sqrt(1.0 + 4.0 * sum * sum);
}

// Meadow, forest, dry grass and scree by height, bare rock where it is steep, and snow on top.
// Forest climbs the valleys and snow comes down them, and they see less of the sky.
vec3 heightmap_ground_colour(Heightmap map, vec2 grid, float height, vec3 normal) {
    float altitude = (height - map.lowest) / map.colour_span;
    float shelter = heightmap_shelter(map, grid, height);
    float steepness = length(normal.xz);
    float exposure = altitude - 0.16 * shelter;
    vec3 colour = mix(vec3(0.165, 0.215, 0.070), vec3(0.070, 0.128, 0.048),
                      smoothstep(0.02, 0.25, altitude + 0.25 * steepness + 0.15 * shelter));
    colour = mix(colour, vec3(0.235, 0.210, 0.095), smoothstep(0.26, 0.58, exposure));
    colour = mix(colour, vec3(0.250, 0.205, 0.160), smoothstep(0.55, 0.75, exposure));
    vec3 rock = vec3(0.225, 0.170, 0.125) * (1.0 + 0.08 * sin(70.0 * altitude));
    colour = mix(colour, rock, smoothstep(0.42, 0.70, steepness - 0.12 * shelter));
    float snow = smoothstep(0.68, 0.77, altitude - 0.2 * steepness + 0.08 * shelter);
    return mix(colour, vec3(0.66, 0.68, 0.73), snow) * (1.0 - 0.22 * shelter);
}

// Topsoil over paler layers, for a point `y` of a wall whose top is at `height`.
vec3 heightmap_earth_colour(Heightmap map, float y, float height) {
    float tall = map.highest - map.base;
    float level = (y - map.base) / tall;
    float layers = 1.0 + 0.07 * sin(43.0 * level) + 0.05 * sin(101.0 * level);
    return layers * mix(vec3(0.070, 0.050, 0.035), vec3(0.190, 0.135, 0.092),
                        smoothstep(0.0, 0.12, (height - y) / tall));
}
