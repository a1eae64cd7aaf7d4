#include "base/colour.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

double fw_srgb_from_linear(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

double fw_linear_from_srgb(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

static double clamp_share(double number) {
    return fmin(fmax(number, 0), 1);
}

void fw_colour_from_hsv(double hue, double saturation, double value, double srgb[3]) {
    for (int part = 0; part < 3; part++) {
        double from_primary = fabs(remainder(hue / 60 - 2 * part, 6));
        srgb[part] =
            clamp_share(value) * (1 - clamp_share(saturation) * clamp_share(from_primary - 1));
    }
}

bool fw_colour_parse_hex(const char *text, double srgb[3]) {
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] != '\0' || (digits != 3 && digits != 6)) {
        return false;
    }
    unsigned long packed = strtoul(text, NULL, 16);
    unsigned bits = digits == 3 ? 4 : 8;
    unsigned long white = (1UL << bits) - 1;
    for (unsigned part = 0; part < 3; part++) {
        srgb[part] = (double)(packed >> (2 - part) * bits & white) / (double)white;
    }
    return true;
}
