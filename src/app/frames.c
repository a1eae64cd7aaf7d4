#include "app/frames.h"

#include "app/shared_options.h"
#include "fieldwork/frames.h"

#include <limits.h>
#include <math.h>

const option frames_option = {
    {"--frames", FW_TYPE_PATH,
     .help = "Frames from A up to but not including B, each to the name that #### gives it"},
    .shape = "A:B",
};
const option fps_option = {
    {"--fps",
     FW_TYPE_NUMBER,
     {FW_TYPE_NUMBER, .number = FW_DEFAULT_FPS},
     .min = 1e-6,
     .max = 1e6,
     .help = "Frames in a second"},
    .shape = "N",
};

const option resume_option = {
    .param = {"--resume", FW_TYPE_BOOLEAN,
              .help = "Keep what a run that was stopped has finished, and do the rest"},
};

static bool is_frame(double number) {
    return number >= 0 && number <= INT_MAX && number == floor(number);
}

bool read_frames(const arguments *parsed, frame_range *frames, fw_error *error) {
    double fps = option_value(parsed, &fps_option).number;
    double time = option_value(parsed, &time_option).number;
    const char *text = option_value(parsed, &frames_option).text;
    *frames = (frame_range){round(time * fps), 1, fps, time};
    if (!text) {
        return true;
    }
    double ends[2];
    if (!parse_numbers(text, ":", ends, 2) || !is_frame(ends[0]) || !is_frame(ends[1]) ||
        ends[0] >= ends[1]) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--frames is \"%.80s\"; give whole numbers A:B with B above A, such as 0:48, "
                     "which ends with frame 47",
                     text);
        return false;
    }
    if (option_is_given(parsed, &time_option)) {
        fw_error_set(error, FW_ERROR_USAGE, "--frames and --time are both given; give one");
        return false;
    }
    *frames = (frame_range){ends[0], (size_t)(ends[1] - ends[0]), fps, ends[0] / fps};
    return true;
}

double time_of_frame(const frame_range *frames, size_t index) {
    return index == 0 ? frames->first_time : (frames->first + (double)index) / frames->fps;
}
