/** A lopsided shape with a closed form, as a volume. */
#ifndef FW_TESTS_VOLUME_SAMPLES_H
#define FW_TESTS_VOLUME_SAMPLES_H

#include "data/volume.h"
#include "fieldwork/volume_file.h"
#include "support/testing.h"

/** Every format's extension, then NULL. */
extern const char *const volume_extensions[];

/** The distance to two separate balls of different sizes, which no mirror or turn leaves alike. */
double lopsided_distance(const double p[3]);

/** Samples `distance` at the voxels' centres. */
fw_volume *sampled_volume(fw_grid grid, double (*distance)(const double p[3]));

/** The balls, with each side a different multiple of `detail` voxels. At 1 it is 11 by 7 by 6. */
fw_volume *lopsided_volume(int detail);

/** Writes `stem` and `extension` in the scratch folder, and returns the path. */
const char *write_volume(const fw_volume *volume, const char *stem, const char *extension,
                         fw_volume_write_params params);

/** The path of the sidecar of `path`. */
const char *sidecar_of(const char *path);

/** The file reads as `expected`, to within so many voxels. */
void assert_volume_file(const char *path, const fw_volume *expected, double tolerance);

/** Runs tests/io/volume_peers.py with Debian's Python, which has OpenVDB, and returns its output.
 */
const char *run_volume_peer(const char *action, const char *path);

#endif
