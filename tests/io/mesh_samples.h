/** One small solid, in every format of mesh that is read. */
#ifndef FW_TESTS_MESH_SAMPLES_H
#define FW_TESTS_MESH_SAMPLES_H

/** Writes the files to the scratch folder, and returns their names, then NULL. Each holds the
 *  tetrahedron on the origin, (1, 0, 0), (0, 2, 0) and (0, 0, 3), whose volume is 1. assimp's own
 *  program writes some of them. */
const char *const *test_mesh_samples(void);

/** The tetrahedron as a glTF with the given nodes, of which the first is the root, and with `more`
 *  members at the top level. Its mesh 1 has every vertex bound to joint 0. Returns the path. */
const char *test_write_gltf(const char *name, const char *nodes, const char *more);

/** The same as a text FBX, with the given lines among its global settings and its model's. */
const char *test_write_fbx(const char *name, const char *settings, const char *model);

#endif
