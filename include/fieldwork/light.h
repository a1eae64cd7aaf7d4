/** Lamps, and what surrounds a scene. Colours here are linear light. */
#ifndef FIELDWORK_LIGHT_H
#define FIELDWORK_LIGHT_H

#include "fieldwork/data.h"

/** A number for which zero is a useful value, and so is marked as given. */
typedef struct fw_optional {
    bool given;
    double value;
} fw_optional;

typedef enum fw_light_kind {
    FW_LIGHT_SUN,   /**< A disc, infinitely far away. */
    FW_LIGHT_POINT, /**< A small ball. */
    FW_LIGHT_AREA,  /**< A rectangle that shines from one side. */
} fw_light_kind;

enum {
    FW_MAX_LIGHTS = 16
};

/** A lamp. The camera does not see one that has a position, but mirrors and glass do. */
typedef struct fw_light {
    fw_light_kind kind;
    double position[3];
    double direction[3]; /**< The way that its light travels, of any length. A point has none. */
    double colour[3];    /**< Default white. */
    /** A sun's irradiance, a point's irradiance at one metre, or an area's radiance. A white
     *  surface that faces an irradiance of pi shows as 1. Default: 3 at the subject's middle. */
    fw_optional strength;
    /** A sun's diameter in degrees, a point's in metres, or an area's width and height. The width
     *  is level. Only an area needs a size. */
    double size[2];
} fw_light;

/** Fails if the light has no direction or size that it needs, or a number that is out of range. */
FW_API bool fw_light_check(const fw_light *light, fw_error *error);

/** An equirectangular picture of all directions, ready to light a scene. Its middle is north, -Z,
 *  and east is to the right of that. It never changes. */
typedef struct fw_panorama fw_panorama;

/** Reads Radiance HDR, EXR, TIFF, or a PNG or a JPEG as sRGB. */
FW_API fw_panorama *fw_panorama_read(const char *path, const fw_notes *notes, fw_error *error);
/** From linear light. What is negative or not finite becomes black. */
FW_API fw_panorama *fw_panorama_create(const fw_image *image, fw_error *error);
/** Adds an owner. Each owner calls fw_panorama_destroy(). */
FW_API fw_panorama *fw_panorama_retain(fw_panorama *panorama);
FW_API void fw_panorama_destroy(fw_panorama *panorama);
/** The file that it was read from, or NULL. */
FW_API const char *fw_panorama_path(const fw_panorama *panorama);

typedef enum fw_environment_kind {
    FW_ENVIRONMENT_AUTO,   /**< The panorama if there is one, the sky for ground, or the studio. */
    FW_ENVIRONMENT_STUDIO, /**< A grey backdrop and soft lamps, which turn with the camera. */
    FW_ENVIRONMENT_SKY,    /**< A clear sky, whose colours follow the sun. */
    FW_ENVIRONMENT_COLOUR, /**< The same light from every direction. */
    FW_ENVIRONMENT_PANORAMA,
} fw_environment_kind;

typedef struct fw_environment {
    fw_environment_kind kind;
    double colour[3];      /**< Of FW_ENVIRONMENT_COLOUR. */
    fw_panorama *panorama; /**< Borrowed. */
    fw_optional strength;  /**< Multiplies its light. Default 1. */
    double angle_degrees;  /**< Turns a panorama or the studio, clockwise from above. */
    bool transparent;      /**< It lights the scene, but pictures should have alpha in its place. */
} fw_environment;

/** The sky's sun, or the studio's key lamp. Any fw_light takes its place. */
typedef struct fw_sun {
    /** Degrees clockwise from north; in the studio, from the way that the camera looks. */
    fw_optional azimuth;
    fw_optional elevation; /**< Degrees. */
    fw_optional size;      /**< Its diameter in degrees. */
    fw_optional strength;  /**< Irradiance. Default: none but in the studio or under the sky. */
} fw_sun;

/** Air that hides what is far away. It dims no lamp. */
typedef struct fw_fog {
    /** Metres in which it hides half. Zero is clear air. Default: a light haze under the sky. */
    fw_optional distance;
    double height; /**< It halves in this many metres above the subject's base. Zero is even. */
    bool coloured; /**< Default: it has the colours of the environment's horizon. */
    double colour[3];
} fw_fog;

#endif
