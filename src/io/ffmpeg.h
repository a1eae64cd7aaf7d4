/** One run of ffmpeg. It is given descriptors and never a user's text, so no name can become an
 *  option, a protocol or a pattern. It does not outlive this process. */
#ifndef FW_IO_FFMPEG_H
#define FW_IO_FFMPEG_H

#include "fieldwork/base.h"

#include <stdio.h>
#include <sys/types.h>

/** Zero is not running. */
typedef struct fw_ffmpeg {
    pid_t id;
    FILE *complaints;
} fw_ffmpeg;

/** `arguments` have a space between each two, and are cut up. It reads `input` as standard input,
 *  and writes to `output` by opening it again, so that it can seek. */
bool fw_ffmpeg_start(fw_ffmpeg *run, char *arguments, int input, int output, fw_error *error);

/** Waits for its end. If it failed, the error quotes it. */
bool fw_ffmpeg_wait(fw_ffmpeg *run, fw_error *error);

/** Ends it at once, if it is running. */
void fw_ffmpeg_stop(fw_ffmpeg *run);

#endif
