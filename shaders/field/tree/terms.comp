// The range of one term in each of a cell's eight children, for pruning. A question is the cell's
// number and where the term's instructions start. An answer is eight lows, then eight highs.

layout(local_size_x = 64) in;
#include "field/sphere_tree/node.glsl"
#include "gpu/invocation.glsl"
#include "gpu/loop_guard.glsl"

uniform int count;
uniform usamplerBuffer questions;
uniform samplerBuffer centres; // Of the cells, in metres.
uniform float quarter;         // Of a cell's width.
uniform float margin;          // How far outside itself a cell's formula must hold.
writeonly uniform imageBuffer ranges;

// The host's text defines these.
void tape_choose_term(int first);
vec2 tape_term_range(vec4 ball);

void main() {
    int index = invocation_index();
    if (index >= count) {
        return;
    }
    uvec2 question = texelFetch(questions, index).xy;
    vec4 centre = texelFetch(centres, int(question.x));
    tape_choose_term(int(question.y));
    // Each child's ends go in at the back. A store is slow, and an array that a loop indexes slower.
    mat4 ends = mat4(0.0);
    for (int child = loop_guard_zero; child < 8; child++) {
        vec3 p = centre.xyz + quarter * vec3(2 * child_offset(child) - 1);
        float radius = sqrt(3.0) * (quarter + margin + 8.0 * rounding_near(p));
        vec2 range = tape_term_range(vec4(p, radius));
        ends = mat4(ends[0].yzw, ends[1], range.x, ends[2].yzw, ends[3], range.y);
    }
    bool cut = loops_were_cut();
    for (int part = 0; part < 4; part++) {
        imageStore(ranges, 4 * index + part, cut ? vec4(part < 2 ? -1e30 : 1e30) : ends[part]);
    }
}
