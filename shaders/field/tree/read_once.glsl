// Where a compiled tree's numbers come from under a software rasteriser. See gpu/screen.vert.

uniform samplerBuffer tree_texels;

#ifdef FLAT_VECTORS
flat in vec4 flat_vectors[FLAT_VECTORS];
#define FLAT_VECTOR(index) flat_vectors[index]
#else
uniform samplerBuffer flat_source;
#define FLAT_VECTOR(index) texelFetch(flat_source, index)
#endif
