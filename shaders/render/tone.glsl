// tone_map(): light of any strength into 0..1. Dim light stays as it is, and bright light rolls off
// toward white.

vec3 tone_map(vec3 light) {
    const float KNEE = 0.6;
    float peak = max(light.r, max(light.g, light.b));
    float over = max(peak - KNEE, 0.0);
    float mapped = peak - over + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    float bleach = 1.0 - 1.0 / (1.0 + 0.25 * (peak - mapped));
    return mix(light * (mapped / max(peak, 1e-9)), vec3(mapped), bleach);
}
