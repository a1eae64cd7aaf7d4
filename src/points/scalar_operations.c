/** Operations that treat each part of a vector alone. */
#include "points/operation.h"

#include <math.h>

#define DEGREES_PER_RADIAN (180 / M_PI)

/** As Lua's, it has the sign of the divisor. */
static double modulo(double a, double b) {
    double rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/** Unlike fmin() and fmax(), these pass NaN on, and they vectorise. */
static inline double least(double a, double b) {
    return b < a || b != b ? b : a;
}

static inline double greatest(double a, double b) {
    return b > a || b != b ? b : a;
}

/** Without SSE4.1, floor() is a call that does not vectorise. Adding 2^52 rounds to a whole. */
static inline double round_down(double a) {
    double size = fabs(a);
    double whole = copysign(size < 0x1p52 ? (size + 0x1p52) - 0x1p52 : size, a);
    return whole - (whole > a ? 1 : 0);
}

static inline double smooth(double t) {
    t = least(greatest(t, 0), 1);
    return t * t * (3 - 2 * t);
}

// clang-format off
#define OPERATIONS(X) \
    X(add, "nn", SAME, A + B) \
    X(sub, "nn", SAME, A - B) \
    X(mul, "nn", SAME, A * B) \
    X(div, "nn", FLOAT, A / B) \
    X(idiv, "nn", SAME, round_down(A / B)) \
    X(mod, "nn", SAME, modulo(A, B)) \
    X(pow, "nn", FLOAT, B == 2 ? A * A : pow(A, B)) \
    X(neg, "n", SAME, 0 - A) \
    X(abs, "n", SAME, fabs(A)) \
    X(sign, "n", INTEGER, A > 0 ? 1 : A < 0 ? -1 : A) \
    X(sqrt, "n", FLOAT, sqrt(A)) \
    X(exp, "n", FLOAT, exp(A)) \
    X(log, "n", FLOAT, log(A)) \
    X(min, "nn", SAME, least(A, B)) \
    X(max, "nn", SAME, greatest(A, B)) \
    X(clamp, "nnn", SAME, least(greatest(A, B), C)) \
    X(mix, "nnn", FLOAT, C < 0.5 ? A + (B - A) * C : B - (B - A) * (1 - C)) \
    X(step, "nn", INTEGER, A >= B ? 1 : 0) \
    X(smoothstep, "nnn", FLOAT, smooth((A - B) / (C - B))) \
    X(floor, "n", INTEGER, round_down(A)) \
    X(ceil, "n", INTEGER, 0 - round_down(-A)) \
    X(round, "n", INTEGER, round(A)) \
    X(trunc, "n", INTEGER, trunc(A)) \
    X(integer, "n", INTEGER, trunc(A)) \
    X(float, "n", FLOAT, A) \
    X(fract, "n", FLOAT, A - round_down(A)) \
    X(sin, "n", FLOAT, sin(A)) \
    X(cos, "n", FLOAT, cos(A)) \
    X(tan, "n", FLOAT, tan(A)) \
    X(asin, "n", FLOAT, asin(A)) \
    X(acos, "n", FLOAT, acos(A)) \
    X(atan, "n", FLOAT, atan(A)) \
    X(atan2, "nn", FLOAT, atan2(A, B)) \
    X(deg, "n", FLOAT, A * DEGREES_PER_RADIAN) \
    X(rad, "n", FLOAT, A * (M_PI / 180)) \
    X(eq, "ff", BOOLEAN, A == B ? 1 : 0) \
    X(ne, "ff", BOOLEAN, A != B ? 1 : 0) \
    X(lt, "ff", BOOLEAN, A < B ? 1 : 0) \
    X(le, "ff", BOOLEAN, A <= B ? 1 : 0) \
    X(gt, "ff", BOOLEAN, A > B ? 1 : 0) \
    X(ge, "ff", BOOLEAN, A >= B ? 1 : 0) \
    X(between, "fff", BOOLEAN, ((A >= B) & (A < C)) ? 1 : 0) \
    X(and, "ff", BOOLEAN, ((A != 0) & (B != 0)) ? 1 : 0) \
    X(or, "ff", BOOLEAN, ((A != 0) | (B != 0)) ? 1 : 0) \
    X(xor, "ff", BOOLEAN, (A != 0) != (B != 0) ? 1 : 0) \
    X(not, "f", BOOLEAN, A == 0 ? 1 : 0) \
    X(is_finite, "f", BOOLEAN, isfinite(A) ? 1 : 0) \
    X(select, "fnn", SAME, A != 0 ? B : C)

#define A (a[i])
#define B (b[i])
#define C (c[i])
#define DEFINE(name, inputs, yields, formula) \
    static void run_##name(size_t count, double *restrict out, const double *const *in) { \
        const double *a = in[0], *b = in[1], *c = in[2]; \
        (void)b, (void)c; \
        for (size_t i = 0; i < count; i++) { \
            out[i] = (formula); \
        } \
    }
#define DECLARE(name, inputs, yield, formula) \
    {#name, inputs, .run = run_##name, .yields = FW_YIELDS_##yield},

OPERATIONS(DEFINE)

const fw_operation fw_scalar_operations[] = {OPERATIONS(DECLARE) {0}};
// clang-format on
