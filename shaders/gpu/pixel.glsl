// What lets one picture shader run as a fragment shader or as a compute shader. It declares its
// targets from 0 up, each as PIXEL_OUTPUT(0, name), a vec4. It defines shade_pixel() in place of
// main(), and returns false from it to leave the targets as they were.

bool shade_pixel();

#ifdef PIXEL_TARGETS

layout(local_size_x = 8, local_size_y = 8) in;

uniform ivec2 pixel_extent;

ivec2 this_pixel() {
    return ivec2(gl_GlobalInvocationID.xy);
}

#define PIXEL_OUTPUT(location, name)                                                               \
    vec4 name;                                                                                     \
    writeonly uniform image2D pixel_target_##location;                                             \
    void pixel_store_##location() {                                                                \
        imageStore(pixel_target_##location, this_pixel(), name);                                   \
    }

void pixel_store_0();
void pixel_store_1();
void pixel_store_2();
void pixel_store_3();

void main() {
    if (all(lessThan(this_pixel(), pixel_extent)) && shade_pixel()) {
        pixel_store_0();
#if PIXEL_TARGETS > 1
        pixel_store_1();
#endif
#if PIXEL_TARGETS > 2
        pixel_store_2();
#endif
#if PIXEL_TARGETS > 3
        pixel_store_3();
#endif
    }
}

#else

ivec2 this_pixel() {
    return ivec2(gl_FragCoord.xy);
}

#define PIXEL_OUTPUT(place, name) layout(location = place) out vec4 name;

void main() {
    if (!shade_pixel()) {
        discard;
    }
}

#endif
