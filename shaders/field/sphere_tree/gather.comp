// Turns one level's ids into the spheres themselves, so that reading a list takes one fetch each.

layout(local_size_x = 64) in;
#include "gpu/invocation.glsl"

uniform usamplerBuffer ids;
uniform int first_id;
uniform int count;
uniform int first_leaf;
uniform samplerBuffer spheres;
writeonly uniform imageBuffer lists;
#ifdef COLOURS
uniform usamplerBuffer colours;
writeonly uniform uimageBuffer list_colours;
#endif

void main() {
    int index = invocation_index();
    if (index >= count) {
        return;
    }
    int id = int(texelFetch(ids, first_id + index).x);
    imageStore(lists, first_leaf + index, texelFetch(spheres, id));
#ifdef COLOURS
    imageStore(list_colours, first_leaf + index, texelFetch(colours, id));
#endif
}
