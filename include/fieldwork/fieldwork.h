/** The whole library. Each group of headers below uses no later one.
 *
 *  Throughout the library:
 *  - A call that can fail takes an `fw_error *` last. It returns false or NULL and fills it.
 *  - In a `_params` struct zero means default, and a NULL struct means all defaults. A member that
 *    has no default, such as a video's size, then fails with FW_ERROR_USAGE.
 *  - Every `_destroy` accepts NULL.
 *  - Nothing prints or exits. Objects that never change may be read from any thread; any other
 *    belongs to one thread at a time. */
#ifndef FIELDWORK_FIELDWORK_H
#define FIELDWORK_FIELDWORK_H

#include "fieldwork/base.h"
#include "fieldwork/noise.h"
#include "fieldwork/param.h"

#include "fieldwork/data.h"
#include "fieldwork/map.h"
#include "fieldwork/mesh.h"
#include "fieldwork/spline.h"
#include "fieldwork/target.h"
#include "fieldwork/volume.h"

#include "fieldwork/cache.h"
#include "fieldwork/folder.h"
#include "fieldwork/frames.h"
#include "fieldwork/io.h"
#include "fieldwork/ledger.h"
#include "fieldwork/map_file.h"
#include "fieldwork/preset.h"
#include "fieldwork/volume_file.h"

#include "fieldwork/gl_state.h"
#include "fieldwork/gpu.h"
#include "fieldwork/screen.h"

#include "fieldwork/field.h"
#include "fieldwork/gauge.h"
#include "fieldwork/guest.h"
#include "fieldwork/material.h"
#include "fieldwork/query.h"
#include "fieldwork/surface.h"

#include "fieldwork/film.h"
#include "fieldwork/light.h"
#include "fieldwork/render.h"

#include "fieldwork/toy.h"

#include "fieldwork/bake.h"
#include "fieldwork/export.h"

#include "fieldwork/terrain.h"

#include "fieldwork/coordinates.h"
#include "fieldwork/editor.h"
#include "fieldwork/points.h"
#include "fieldwork/space.h"

#include "fieldwork/biome.h"

#include "fieldwork/particles.h"

#include "fieldwork/script.h"

#include "fieldwork/input.h"

#include "fieldwork/merge.h"

#endif
