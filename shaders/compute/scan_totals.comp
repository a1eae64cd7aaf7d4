// The first half of a prefix sum: the total of each run of values.

layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"

uniform usamplerBuffer values;
uniform int count;
uniform int run;
writeonly uniform uimageBuffer totals;

void main() {
    int first = invocation_index() * run;
    if (first > count) {
        return;
    }
    uvec4 total = uvec4(0);
    for (int i = first; i < min(first + run, count); i++) {
        total += texelFetch(values, i);
    }
    imageStore(totals, invocation_index(), total);
}
