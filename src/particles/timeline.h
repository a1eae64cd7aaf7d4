/** What only a script, which may have several timelines in one cache, can ask of them. */
#ifndef FW_PARTICLES_TIMELINE_H
#define FW_PARTICLES_TIMELINE_H

#include "fieldwork/particles.h"

/** Gives a note if its cache has frames, and none is its own. So call it before any timeline of the
 *  run has written there. */
void fw_timeline_note_stale_cache(const fw_timeline *timeline);

#endif
