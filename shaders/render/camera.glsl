// The ray of this fragment. Row 0 of a picture is its top.

uniform vec3 eye;
uniform vec3 forward, right, up;
uniform vec2 first_pixel; // Where the tile's corner is sampled, in pixels from the picture's centre.
uniform float pixel_size; // At one unit in front of the eye.

ivec2 this_pixel() {
    return ivec2(gl_FragCoord.xy);
}

vec3 camera_direction() {
    vec2 offset = (first_pixel + vec2(this_pixel())) * pixel_size;
    return normalize(forward + offset.x * right - offset.y * up);
}

// A direction in the camera's own frame, with z toward the viewer.
vec3 seen_from_camera(vec3 direction) {
    return vec3(dot(direction, right), dot(direction, up), -dot(direction, forward));
}
