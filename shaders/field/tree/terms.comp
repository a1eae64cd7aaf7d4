// The range of one term in each of a cell's eight children, for pruning. A question is the cell's
// number and where the term's instructions start.

layout(local_size_x = 64) in;
#include "field/sphere_tree/node.glsl"
#include "gpu/invocation.glsl"

uniform int count;
uniform usamplerBuffer questions;
uniform samplerBuffer centres; // Of the cells, in metres.
uniform float quarter;         // Of a cell's width.
uniform float margin;          // How far outside itself a cell's formula must hold.
writeonly uniform imageBuffer ranges;

// The host's text defines this.
vec2 tape_term_range(int first, vec4 ball);

void main() {
    int index = invocation_index();
    if (index >= count) {
        return;
    }
    uvec2 question = texelFetch(questions, index).xy;
    vec4 centre = texelFetch(centres, int(question.x));
    for (int child = 0; child < 8; child++) {
        vec3 p = centre.xyz + quarter * vec3(2 * child_offset(child) - 1);
        float radius = sqrt(3.0) * (quarter + margin + 8.0 * rounding_near(p));
        imageStore(ranges, 8 * index + child, tape_term_range(int(question.y), vec4(p, radius)).xyxy);
    }
}
