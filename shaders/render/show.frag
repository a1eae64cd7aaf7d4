// Stretches a picture over the window, top row at the top.

uniform sampler2D picture;
uniform vec2 window_size;
uniform bool grey;
uniform bool linear_light;
out vec4 result;

vec3 texel(ivec2 place) {
    vec4 value = texelFetch(picture, clamp(place, ivec2(0), textureSize(picture, 0) - 1), 0);
    return grey ? value.rrr : value.rgb;
}

void main() {
    vec2 from_top = vec2(gl_FragCoord.x, window_size.y - gl_FragCoord.y);
    vec2 place = from_top * (vec2(textureSize(picture, 0)) / window_size) - 0.5;
    ivec2 corner = ivec2(floor(place));
    vec2 share = fract(place);
    vec3 value = mix(mix(texel(corner), texel(corner + ivec2(1, 0)), share.x),
                     mix(texel(corner + ivec2(0, 1)), texel(corner + 1), share.x), share.y);
    vec3 srgb = mix(12.92 * value, 1.055 * pow(max(value, 0.0), vec3(1.0 / 2.4)) - 0.055,
                    greaterThan(value, vec3(0.0031308)));
    result = vec4(linear_light ? srgb : value, 1.0);
}
