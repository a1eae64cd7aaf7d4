// One triangle that covers the viewport, for every fragment pass. With FLAT_VECTORS it hands that
// many texels of a buffer to the fragment shader, which a software rasteriser reads for nothing.
// The prelude does the same for each `flat uniform` of that shader; see src/gpu/shader_source.h.

#ifdef FLAT_VECTORS
uniform samplerBuffer flat_source;
flat out vec4 flat_vectors[FLAT_VECTORS];
#endif

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
#ifdef FLAT_VECTORS
    for (int i = 0; i < FLAT_VECTORS; i++) {
        flat_vectors[i] = texelFetch(flat_source, i);
    }
#endif
}
