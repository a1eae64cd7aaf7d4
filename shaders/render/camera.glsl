// The ray of this pixel. Row 0 of a picture is its top.

#include "render/sampling.glsl"

flat uniform vec3 eye;
flat uniform vec3 forward;
flat uniform vec3 right;
flat uniform vec3 up;
flat uniform vec2 first_pixel; // Where the picture's corner is sampled, in pixels from its centre.
flat uniform float pixel_size; // At one unit in front of the eye; with ORTHOGRAPHIC, everywhere.
uniform vec2 lens; // With LENS, its radius and how far ahead is sharp.

const int LENS_DIMENSION = -1;

struct CameraRay {
    vec3 origin, direction;
    float width, spread; // Its pixel is width + spread * t across.
};

// At one unit in front of the eye, or on the plane of an orthographic one. The tile's corner is
// added as an integer, so that no rounding depends on the tile.
vec2 camera_offset() {
    return (first_pixel + vec2(ivec2(sampling_pixel))) * pixel_size;
}

CameraRay camera_ray() {
    vec2 offset = camera_offset();
    vec3 across = offset.x * right - offset.y * up;
#ifdef ORTHOGRAPHIC
    CameraRay ray = CameraRay(eye + across, forward, pixel_size, 0.0);
#else
    CameraRay ray = CameraRay(eye, forward + across, 0.0, pixel_size);
#endif
#ifdef LENS
    vec2 place = lens.x * disc_point(random_pair(LENS_DIMENSION));
    vec3 shift = place.x * right + place.y * up;
    ray.origin += shift;
    ray.direction -= shift / lens.y;
#endif
    ray.direction = normalize(ray.direction);
    return ray;
}

// A direction in the camera's own frame, with z toward the viewer.
vec3 seen_from_camera(vec3 direction) {
    return vec3(dot(direction, right), dot(direction, up), -dot(direction, forward));
}
