/** Running the real program, from the scratch folder. */
#ifndef FW_TESTS_APP_PROGRAM_H
#define FW_TESTS_APP_PROGRAM_H

#include "fieldwork/data.h"
#include "io/raster_check.h"
#include "support/process.h"

#define FIELDWORK(...) TEST_WORDS(FW_PROGRAM, __VA_ARGS__)

/** Writes `ball.csv`, a sphere of radius 1 at the origin; `trio.csv`, three that differ in size and
 *  colour; and `ramp.png`, 9 by 5 samples that rise from black in the west to white in the east. */
int write_inputs(void **state);

/** The command ends with `status`, prints nothing but one line on standard error, which has
 *  `words`, and leaves no temporary file. */
void assert_refused(const test_command *command, int status, const char *words);

/** One channel of one pixel. */
float pixel_at(const fw_image *image, int x, int y, int channel);

#endif
