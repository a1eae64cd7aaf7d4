/** The environments that are made rather than read. */
#ifndef FW_RENDER_SKY_H
#define FW_RENDER_SKY_H

#include "render/globe.h"

enum {
    FW_PAINTED_WIDTH = 256 /**< The widest globe that can be painted. */
};

/** The studio's backdrop, where the camera looks. */
extern const double fw_studio_backdrop[3];

/** For a camera that looks north. The key lamp is not in it. */
void fw_paint_studio(const fw_globe *globe);

/** For a sun in the north, which is not in it. */
void fw_paint_sky(const fw_globe *globe, double sun_elevation_degrees);

/** What the air leaves of a white sun, in linear light. */
void fw_sunlight_colour(double elevation_degrees, double colour[3]);

#endif
