// Takes a ray from leaf to leaf, while one pass over each list shows that it is clear.

#include "field/blobs/blend.glsl"
#include "field/blobs/list.glsl"
#include "field/ray.glsl"

// The stretch of a ray that lies in one leaf, and the spheres of its list that the ray can feel.
struct BlobsSpan {
    float end;
    BlobsChoice felt;
};

// Adds four spheres' greatest excesses along a span, at level k, to `crowd`.
void blobs_skim_past(BlobsFour four, vec3 direction, float span, float k, inout float crowd, inout int felt) {
    vec4 along = clamp(four.x * direction.x + four.y * direction.y + four.z * direction.z, 0.0, span);
    vec4 x = four.x - along * direction.x;
    vec4 y = four.y - along * direction.y;
    vec4 z = four.z - along * direction.z;
    vec4 excess = max(k + four.radius - sqrt(x * x + y * y + z * z), 0.0);
    crowd += blend_sum(excess * excess);
    ivec4 bits = -ivec4(greaterThan(excess, vec4(0.0))) & ivec4(1, 2, 4, 8);
    felt = felt << 4 | (bits.x | bits.y) | (bits.z | bits.w);
}

// Moves the ray on to the first leaf where it may meet the surface, and returns whether there is
// one. If every sphere were at its nearest at once, and the lower bound at level k still positive,
// the whole span is clear.
bool blobs_skim(Blobs blobs, BlobsGrid grid, float k, inout Ray ray, vec3 inverse, float t_end,
                bool inside, out BlobsSpan span) {
    span = BlobsSpan(0.0, BlobsChoice(0, 0, 0));
    ivec3 ahead = ivec3(greaterThan(inverse, vec3(0.0)));
    bool found = false;
    bool going = loop_starts();
    do if (going) {
        vec3 p = ray.origin + ray.t * ray.direction;
        BlobsLeaf leaf = blobs_leaf(blobs, grid, p);
        // The span ends a hair past the leaf, which the lists are wide enough to cover.
        float hair = 0.5 * ray_rounding(ray) + 1e-4 * grid.frame.size;
        vec3 far_corner = cell_corner(grid.frame, leaf.corner + (ahead << leaf.height));
        vec3 exits = (far_corner - ray.origin) * inverse + hair * abs(inverse);
        span.end = max(min(exits.x, min(exits.y, exits.z)), ray.t + hair);

        float crowd = 0.0;
        int felt = 0;
        int left = (leaf.count + 3) & ~3;
        BLOBS_REPEAT(left > 0, {
            left -= 4;
            ivec4 places = left + ivec4(0, 1, 2, 3);
            BlobsFour four = blobs_fetch(blobs, leaf.first + min(places, leaf.count - 1),
                                         lessThan(places, ivec4(leaf.count)), p);
            blobs_skim_past(four, ray.direction, span.end - ray.t, k, crowd, felt);
        });
        field_primitives += leaf.count;
        span.felt = BlobsChoice(leaf.first, leaf.count, felt);
        found = left == 0 && (inside || crowd > k * k);
        bool clear = left == 0 && !found;
        ray.t = clear ? span.end : ray.t;
        ray.steps_left -= int(clear);
        going = clear && ray.t < t_end && ray.steps_left > 0;
    } while (going);
    return found;
}
