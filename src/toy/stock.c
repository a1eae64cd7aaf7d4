/** What the site's media are: their names, kinds and sizes, and the colour of each on average. */
#include "toy/media.h"

#include "base/path.h"

#include <string.h>
#include <strings.h>

#define PHOTO(side, ...) FW_TEXTURE_2D, FW_PATTERN_MOTTLE, side, side, 4, __VA_ARGS__
#define MADE(pattern, side, channels)                                                              \
    FW_TEXTURE_2D, FW_PATTERN_##pattern, side, side, channels, {0}, 0
#define CUBE(side, ...) FW_TEXTURE_CUBE, FW_PATTERN_SKY, side, side, 4, __VA_ARGS__
#define VOLUME(channels) FW_TEXTURE_3D, FW_PATTERN_NOISE, 32, 32, channels, {0}, 0

static const fw_stock stock[] = {
    {"rock_tiles", "10eb4fe0", "tex00", PHOTO(512, {153, 128, 115}, 27)},
    {"organic_1", "cd4c518b", "tex01", PHOTO(1024, {142, 122, 90}, 50)},
    {"rusty_metal", "95b90082", "tex02", PHOTO(512, {121, 118, 123}, 18)},
    {"stars", "e6e5631c", "tex03", PHOTO(512, {85, 65, 49}, 34)},
    {"london", "8de3a392", "tex04", PHOTO(512, {147, 136, 123}, 66)},
    {"wood", "1f7dca9c", "tex05", PHOTO(1024, {147, 80, 41}, 19)},
    {"lichen", "fb918796", "tex06", PHOTO(1024, {80, 85, 80}, 51)},
    {"abstract_1", "52d2a8f5", "tex07", PHOTO(1024, {63, 70, 55}, 53)},
    {"abstract_2", "bd646477", "tex08", PHOTO(512, {123, 102, 78}, 48)},
    {"organic_2", "92d7758c", "tex09", PHOTO(1024, {105, 69, 51}, 51)},
    {"organic_4", "3871e838", "tex17", PHOTO(1024, {128, 112, 96}, 45)},
    {"organic_3", "79520a3d", "tex18", PHOTO(1024, {128, 112, 96}, 45)},
    {"abstract_3", "8979352a", "tex20", PHOTO(1024, {128, 112, 96}, 45)},
    {"pebbles", "ad56fba9", "tex19", FW_TEXTURE_2D, FW_PATTERN_MOTTLE, 512, 512, 1, {110}, 50},
    {"nyancat",
     "cbcbb5a6",
     "tex14",
     FW_TEXTURE_2D,
     FW_PATTERN_MOTTLE,
     256,
     32,
     4,
     {218, 203, 213},
     40},
    {"gray_noise_small", "0a405623", "tex10", MADE(NOISE, 64, 1)},
    {"rgba_noise_small", "3083c722", "tex11", MADE(NOISE, 64, 4)},
    {"gray_noise_medium", "0c7bf5fe", "tex12", MADE(NOISE, 256, 1)},
    {"rgba_noise_medium", "f735bee5", "tex16", MADE(LAYERED_NOISE, 256, 4)},
    {"bayer", "85a6d686", "tex15", MADE(BAYER, 8, 1)},
    {"blue_noise", "cb49c003", NULL, MADE(BLUE_NOISE, 1024, 4)},
    {"font_1", "08b42b43", "tex21", MADE(FONT, 1024, 4)},
    {"uffizi_gallery", "585f9546", "cube00_0", CUBE(512, {90, 80, 70}, 40)},
    {"uffizi_gallery_blurred", "793a1056", "cube01_0", CUBE(64, {90, 80, 70}, 8)},
    {"st_peters_basilica", "488bd403", "cube02_0", CUBE(256, {110, 80, 55}, 40)},
    {"st_peters_basilica_blurred", "550a8cce", "cube03_0", CUBE(64, {110, 80, 55}, 8)},
    {"forest", "94284d43", "cube04_0", CUBE(128, {70, 85, 50}, 40)},
    {"forest_blurred", "0681c014", "cube05_0", CUBE(64, {70, 85, 50}, 8)},
    {"grey_noise3d", "27012b4e", NULL, VOLUME(1)},
    {"rgba_noise3d", "aea6b99d", NULL, VOLUME(4)},
};

const fw_stock fw_stock_video = {.name = "video",
                                 .pattern = FW_PATTERN_MOTTLE,
                                 .width = 640,
                                 .height = 360,
                                 .channels = 4,
                                 .mean = {128, 128, 128},
                                 .spread = 50};
const fw_stock fw_stock_sound = {
    .name = "sound", .pattern = FW_PATTERN_SILENCE, .width = 512, .height = 2, .channels = 1};

static bool is_stem(const char *file, const char *stem) {
    size_t length = strcspn(file, ".");
    return stem && strlen(stem) == length && strncasecmp(file, stem, length) == 0;
}

const fw_stock *fw_stock_find(const char *name) {
    const char *file = fw_path_name(name);
    for (size_t i = 0; i < FW_COUNT_OF(stock); i++) {
        if (strcasecmp(name, stock[i].name) == 0 || is_stem(file, stock[i].preset) ||
            strncmp(file, stock[i].hash, strlen(stock[i].hash)) == 0) {
            return &stock[i];
        }
    }
    return NULL;
}

const fw_stock *fw_stock_unknown(fw_texture_shape shape) {
    static const char *const names[] = {[FW_TEXTURE_2D] = "rgba_noise_medium",
                                        [FW_TEXTURE_CUBE] = "forest",
                                        [FW_TEXTURE_3D] = "rgba_noise3d"};
    return fw_stock_find(names[shape]);
}
