// The materials of the rows of `blobs`, by the blend's weights. In the store, a mask of the parts
// that the rows have comes before them.

#include "field/blobs/value.glsl"

#ifdef BLOBS_ROWS
void blobs_weigh_row(Blobs blobs, int listed, vec3 p, float level, inout Coat sum, inout float total) {
    vec4 sphere = texelFetch(blobs.lists, listed);
    float excess = max(level - (distance(p, sphere.xyz) - sphere.w), 0.0);
    mat4 row = material_parts(blobs_row(blobs, listed));
    sum = coat_add(sum, excess, Coat(row, vec2(1.0, row[3].w), 0.0));
    total += excess;
}

// `coat` has what the rows lack.
Coat blobs_coat(Blobs blobs, vec3 p, Coat coat) {
    float level = blobs.reach + 0.01 + 8.0 * rounding_near(p);
    BlobsLeaf leaf = blobs_leaf(blobs, blobs_grid(blobs), p);
    blobs_solve(blobs, leaf, p, -BLOBS_FAR, false, level);
    Coat sum = NO_COAT;
    float total = 0.0;
    int listed = leaf.first + leaf.count;
    bool going = loop_starts();
    do if (going) {
        blobs_weigh_row(blobs, --listed, p, level, sum, total);
        going = listed > leaf.first;
    } while (going);
    mat4 mask = material_parts(blobs.first_row - 4) * float(total > 0.0);
    float scale = 1.0 / max(total, 1e-30);
    for (int i = 0; i < 4; i++) {
        coat.parts[i] = mix(coat.parts[i], sum.parts[i] * scale, greaterThan(mask[i], vec4(0.0)));
    }
    coat.heaviest.y = mask[3].w > 0.0 ? sum.heaviest.y : coat.heaviest.y;
    return coat;
}
#endif
