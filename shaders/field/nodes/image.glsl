// A grid of distances, in cells, top row first and centred on the origin. A list item holds the four
// values from an even column on, so any three neighbours in a row take one read.
//
// n.a is the columns, the rows, cells in a metre, and the value in metres of a distance of one cell.
// n.b is how far the shape stays from the grid's left, top, right and bottom, in cells.

#include "field/node.glsl"

// The quadratic B-spline's weights, at `t` from the middle one of three samples.
vec3 image_weights(float t) {
    return vec3(0.5 * (t - 0.5) * (t - 0.5), 0.75 - t * t, 0.5 * (t + 0.5) * (t + 0.5));
}

float image_distance(vec3 p, Numbers n) {
    vec2 wanted = vec2(p.x, -p.y) * n.a.z + 0.5 * (n.a.xy - 1.0);
    vec2 at = clamp(wanted, vec2(1.0), n.a.xy - 2.0);
    // Clamped again, since a NaN passes through the first.
    ivec2 middle = clamp(ivec2(at + 0.5), ivec2(1), ivec2(n.a.xy) - 2);
    vec3 along = image_weights(at.x - float(middle.x));
    vec4 across = (middle.x & 1) == 1 ? vec4(along, 0.0) : vec4(0.0, along);
    int stride = (int(n.a.x) + 1) >> 1;
    int item = middle.y * stride + ((middle.x - 1) >> 1);
    float value = dot(image_weights(at.y - float(middle.y)),
                      vec3(dot(across, list_item(n, item - stride)), dot(across, list_item(n, item)),
                           dot(across, list_item(n, item + stride))));
    // Beyond the grid, every point of the shape is at least the gap further on along each axis.
    vec2 beyond = abs(wanted - at);
    vec2 gap = mix(n.b.zw, n.b.xy, lessThan(wanted, at));
    float further = dot(beyond, beyond + 2.0 * gap);
    return n.a.w * (further > 0.0 ? sqrt(value * value + further) : value);
}
