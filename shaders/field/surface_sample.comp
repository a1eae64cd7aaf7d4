// Three texels for each point of the surface: the gradient, with whether the loops ran out, then
// the shading normal and the colour.

layout(local_size_x = 64) in;

#include "field/field.glsl"
#include "gpu/invocation.glsl"

uniform int count;
uniform samplerBuffer points;
layout(rgba32f) uniform writeonly imageBuffer answers;

void main() {
    int index = invocation_index();
    if (index >= count) {
        return;
    }
    FieldSample found = field_sample(texelFetch(points, index).xyz);
    imageStore(answers, 3 * index, vec4(found.gradient, loops_were_cut()));
#ifndef BARE
    imageStore(answers, 3 * index + 1, vec4(found.shading_normal, 0.0));
    imageStore(answers, 3 * index + 2, vec4(found.colour, 0.0));
#endif
}
