// What the two query shaders share with src/field/query_probe.c: a batch of questions in, and an
// answer to each out.

layout(local_size_x = 64) in;

#include "field/field.glsl"
#include "gpu/invocation.glsl"

uniform int count;
uniform samplerBuffer questions;

const uint ANSWER_DONE = 0u;
const uint ANSWER_MISS = 1u;
const uint ANSWER_UNFINISHED = 2u;
const uint ANSWER_STUCK = 3u; // Unfinished, and no further on.

layout(std430) writeonly buffer Outcomes {
    uint outcomes[]; // The status in two bits, under the count of primitives.
};

void report(int index, uint status) {
    outcomes[index] = uint(field_primitives) << 2 | status;
}
