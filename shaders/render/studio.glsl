// The room that glass stands in. It turns with the camera, so every view is well lit. Directions
// are in the camera's frame: x right, y up, z toward the viewer.

const vec3 STUDIO_KEY = normalize(vec3(-0.55, 0.68, 0.48));

// How much of a rectangular lamp lies in a direction. Sizes are tangents of half its angles.
float studio_lamp(vec3 direction, vec3 toward, vec2 size, float softness) {
    vec3 side = normalize(cross(vec3(0.0, 1.0, 0.0), toward));
    vec2 place = vec2(dot(direction, side), dot(direction, cross(toward, side)));
    vec2 outside = abs(place) / max(dot(direction, toward), 1e-3) - size;
    float edge = length(max(outside + 0.06, 0.0)) - 0.06;
    return 1.0 - smoothstep(-softness, softness, edge);
}

// The walls: a dark floor, a glow behind the subject, and a pale ceiling.
vec3 studio_walls(vec3 direction) {
    vec3 light = mix(vec3(0.012, 0.014, 0.022), vec3(0.030, 0.036, 0.058),
                     smoothstep(-0.45, 0.35, direction.y));
    float behind = max(-direction.z, 0.0);
    light += vec3(0.035, 0.048, 0.075) * pow(behind, 12.0);
    return light + vec3(0.42, 0.50, 0.62) * smoothstep(0.42, 1.0, direction.y);
}

// Everything. A larger `softness` blurs the lamps, as thick glass does.
vec3 studio_light(vec3 direction, float softness) {
    return studio_walls(direction) +
           vec3(9.0, 8.6, 8.0) * studio_lamp(direction, STUDIO_KEY, vec2(0.36, 0.24), softness) +
           vec3(2.6, 3.1, 3.8) * studio_lamp(direction, normalize(vec3(0.9, 0.15, -0.42)),
                                             vec2(0.13, 0.8), softness) +
           vec3(2.2, 1.7, 1.3) * studio_lamp(direction, normalize(vec3(-0.88, 0.05, -0.47)),
                                             vec2(0.08, 0.6), softness) +
           vec3(1.2, 1.3, 1.5) * studio_lamp(direction, normalize(vec3(0.65, -0.1, 0.75)),
                                             vec2(0.16, 0.3), softness);
}
