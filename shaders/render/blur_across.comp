// The shadow filter's first axis. It leaves each pixel's join to the one above, for the second.

layout(local_size_x = 32, local_size_y = 4) in;

#include "render/shadow_filter.glsl"

writeonly uniform imageBuffer blurred;

Lights filter_input(ivec2 pixel) {
    Lights lights = Lights(vec4(0.0), vec4(0.0));
    if (is_in_tile(pixel)) {
        lights = Lights(vec4(texelFetch(shadowed, pixel, 0).rgb, 1.0),
                        vec4(texelFetch(unshadowed, pixel, 0).rgb, filter_join(pixel, ivec2(1, 0))));
    }
    return lights;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_in_tile(pixel)) {
        Lights sum = filter_blur(pixel, ivec2(1, 0));
        int index = 2 * index_in_tile(pixel);
        imageStore(blurred, index, sum.shadowed);
        imageStore(blurred, index + 1, vec4(sum.unshadowed.rgb, filter_join(pixel, ivec2(0, 1))));
    }
}
