// The second half of a prefix sum: each run goes on from the sum of the runs before it.

layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"

uniform usamplerBuffer values;
uniform usamplerBuffer starts;
uniform int count;
uniform int run;
writeonly uniform uimageBuffer sums;

void main() {
    int first = invocation_index() * run;
    if (first > count) {
        return;
    }
    uvec4 sum = first > 0 ? texelFetch(starts, invocation_index()) : uvec4(0);
    for (int i = first; i < min(first + run, count + 1); i++) {
        imageStore(sums, i, sum);
        sum += texelFetch(values, min(i, count - 1));
    }
}
