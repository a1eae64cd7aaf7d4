/** sRGB (IEC 61966-2-1), and colours in text. */
#ifndef FW_BASE_COLOUR_H
#define FW_BASE_COLOUR_H

#include <stdbool.h>

double fw_srgb_from_linear(double linear);
double fw_linear_from_srgb(double srgb);

/** `hue` is in degrees. The other two are held between 0 and 1. */
void fw_colour_from_hsv(double hue, double saturation, double value, double srgb[3]);

/** Reads `#rrggbb` or `#rgb`, with or without the `#`, as three parts from 0 to 1. */
bool fw_colour_parse_hex(const char *text, double srgb[3]);

#endif
