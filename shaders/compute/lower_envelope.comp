// The distance transform of a batch of lines, one to an invocation, in place. Each texel is the
// site of a parabola, square + (x - site)^2, and gets the lowest of them all (Felzenszwalb and
// Huttenlocher 2012, with the whole-numbered boundaries of Meijster et al. 2000).
//
// No loop is nested, and each turn is one step, so a line stops when its budget is spent, whatever
// it holds, and the next dispatch resumes it.

layout(local_size_x = 32) in;

#include "gpu/invocation.glsl"

// Laid out as src/compute/grid_lines.h says.
layout(r32f) uniform restrict imageBuffer squares;
// Each line's stack of parabolas, laid out in the same way.
layout(rgba32ui) uniform restrict uimageBuffer envelopes;
layout(rgba32ui) uniform restrict uimageBuffer progress;

uniform int line_count, line_length, group_lines, step_budget;
uniform bool wrap, resume;

// A square past this is infinity: no site.
const float FAR = 1e36;

struct Parabola {
    int site;
    int start; // The first texel at which it is the lowest.
    float square;
};

int line_base;

int address(int i) {
    return line_base + i * group_lines;
}

Parabola load_parabola(int depth) {
    uvec4 entry = imageLoad(envelopes, address(max(depth - 1, 0)));
    return Parabola(int(entry.x), int(entry.y), uintBitsToFloat(entry.z));
}

// The address of the texel that is `i` on from `origin`, round the line.
int turned(int origin, int i) {
    i += origin;
    return address(i >= line_length ? i - line_length : i);
}

// The first texel at which a parabola is no higher than an earlier one. It is found relative to
// the site, since float32 would lose the square of a position beyond 4096.
int crossing(Parabola earlier, int site, float square) {
    float gap = float(site - earlier.site);
    float ahead = 0.5 * ((square - earlier.square) / gap - gap);
    return site + int(ceil(clamp(ahead, -4e6, 4e6)));
}

void main() {
    int line = invocation_index();
    if (line >= line_count) {
        return;
    }
    int lane = line % group_lines;
    line_base = (line - lane) * line_length + lane;

    // `next` counts through the three stages, each of which has a range of its own.
    ivec4 state = resume ? ivec4(imageLoad(progress, line)) : ivec4(0);
    int next = state.x;
    int origin = state.y;
    int depth = state.z;
    int budget = step_budget;

    // A line that tiles is cut at its lowest site, which then stands at both ends: no site beyond
    // either can be lower between them.
    int search_end = wrap ? line_length : 0;
    float least = imageLoad(squares, address(origin)).x;
    for (; next < search_end && budget > 0; next++, budget--) {
        float square = imageLoad(squares, address(next)).x;
        origin = square < least ? next : origin;
        least = min(square, least);
    }

    int build_end = search_end + line_length + int(wrap);
    Parabola top = load_parabola(depth);
    for (; next < build_end && budget > 0; budget--) {
        int site = next - search_end;
        float square = imageLoad(squares, turned(origin, site)).x;
        int start = square > FAR ? line_length : depth == 0 ? 0 : crossing(top, site, square);
        bool hidden = depth > 0 && start <= top.start;
        bool shows = !hidden && start < line_length;
        if (shows) {
            imageStore(envelopes, address(depth), uvec4(site, start, floatBitsToUint(square), 0));
        }
        depth += int(shows) - int(hidden);
        next += int(!hidden);
        top = load_parabola(depth);
    }

    // Starts rise strictly from zero, so going backwards pops at most one for each texel.
    int fill_end = build_end + line_length;
    for (; next < fill_end && depth > 0 && budget > 0; next++, budget--) {
        int x = fill_end - 1 - next;
        float offset = float(x - top.site);
        imageStore(squares, turned(origin, x), vec4(top.square + offset * offset));
        depth -= int(x == top.start);
        top = load_parabola(depth);
    }

    imageStore(progress, line, uvec4(next, origin, depth, 0));
}
