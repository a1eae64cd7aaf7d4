// The filter that src/render/shadow_filter.h describes, one axis at a time.

uniform sampler2D shadowed, unshadowed;
uniform ivec2 tile_size;

const int FILTER_RADIUS = 3;

// The fourth parts hold the pixel's weight, and how well it joins the one before it.
struct Lights {
    vec4 shadowed, unshadowed;
};

// Each axis's shader defines this. It gives zeros beyond the tile.
Lights filter_input(ivec2 pixel);

bool is_in_tile(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(tile_size)));
}

int index_in_tile(ivec2 pixel) {
    return pixel.y * tile_size.x + pixel.x;
}

// The normal, then the depth.
vec4 filter_guide(ivec2 pixel) {
    int bits = int(texelFetch(unshadowed, pixel, 0).w);
    vec3 normal = vec3((bits & 255) - 128, (bits >> 8 & 255) - 128, bits >> 16) * (1.0 / 127.0);
    return vec4(bits != 0 ? normal : vec3(0.0), texelFetch(shadowed, pixel, 0).w);
}

// 1 for neighbours on one smooth surface, and 0 across a crease or an outline.
float filter_join(ivec2 pixel, ivec2 axis) {
    vec4 a = filter_guide(pixel);
    vec4 b = filter_guide(max(pixel - axis, 0));
    float weight = min(4.0 * (dot(a.xyz, b.xyz) - 0.65), 1.0);
    bool joins = is_in_tile(pixel - axis) && weight > 0.0 && abs(a.w - b.w) * min(a.z, b.z) < 2.5;
    return joins ? weight : 0.0;
}

Lights filter_blur(ivec2 pixel, ivec2 axis) {
    Lights sum = filter_input(pixel);
    float before = sum.unshadowed.w;
    float after = 1.0;
    for (int step = 1; step <= FILTER_RADIUS; step++) {
        Lights low = filter_input(pixel - step * axis);
        Lights high = filter_input(pixel + step * axis);
        float tap = 1.0 - 0.25 * float(step);
        after *= high.unshadowed.w;
        sum.shadowed += tap * (before * low.shadowed + after * high.shadowed);
        sum.unshadowed += tap * (before * low.unshadowed + after * high.unshadowed);
        before *= low.unshadowed.w;
    }
    return sum;
}
