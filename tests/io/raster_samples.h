/** Small files of every raster format, made by other projects' tools, to cut and to damage. */
#ifndef FW_TESTS_RASTER_SAMPLES_H
#define FW_TESTS_RASTER_SAMPLES_H

/** Writes them in the scratch folder. Returns their names, which end with NULL. */
const char *const *test_raster_samples(void);

#endif
