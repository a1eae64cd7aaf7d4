// The field's value and gradient at each point. A question is the point, and the slot that keeps
// its search between passes.

#include "field/query_batch.glsl"

uniform bool resume;
uniform usamplerBuffer paused_before;
layout(rgba32ui) uniform writeonly uimageBuffer paused;
layout(rgba32f) uniform writeonly imageBuffer answers;

void main() {
    int index = invocation_index();
    if (index >= count) {
        return;
    }
    vec4 question = texelFetch(questions, index);
    int slot = 4 * int(question.w);
    FieldSearch before = FieldSearch(uvec4(0u), uvec4(0u), uvec4(0u), uvec4(0u));
    if (resume) {
        before = FieldSearch(texelFetch(paused_before, slot), texelFetch(paused_before, slot + 1),
                             texelFetch(paused_before, slot + 2),
                             texelFetch(paused_before, slot + 3));
    }
    FieldSearch search = before;
    FieldSample result;
    bool done = field_search(question.xyz, search, result);
    if (!done) {
        imageStore(paused, slot, search.a);
        imageStore(paused, slot + 1, search.b);
        imageStore(paused, slot + 2, search.c);
        imageStore(paused, slot + 3, search.d);
    }
    imageStore(answers, index, vec4(result.gradient, result.value));
    report(index, done ? ANSWER_DONE : search == before ? ANSWER_STUCK : ANSWER_UNFINISHED);
}
