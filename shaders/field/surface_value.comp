// The field's value at each point, or VOID where the loops ran out.

layout(local_size_x = 64) in;

#include "field/field.glsl"
#include "gpu/invocation.glsl"

uniform int count;
uniform samplerBuffer points;
layout(r32f) uniform writeonly imageBuffer answers;

// As in src/field/surface_sampler.c.
const float VOID = 3e38;

void main() {
    int index = invocation_index();
    if (index >= count) {
        return;
    }
    float value = field_value(texelFetch(points, index).xyz);
    imageStore(answers, index, vec4(loops_were_cut() ? VOID : value));
}
