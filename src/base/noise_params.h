/** The declarations of a noise's parameters, for the lists of the nodes that have one. */
#ifndef FW_BASE_NOISE_PARAMS_H
#define FW_BASE_NOISE_PARAMS_H

#include "fieldwork/noise.h"

extern const char *const fw_noise_kinds[];

// clang-format off
#define FW_OCTAVE_PARAMS(octaves, persistence) \
    {"octaves", FW_TYPE_INTEGER, {FW_TYPE_INTEGER, .number = (octaves)}, 1, FW_MAX_OCTAVES, \
     .help = "How many layers of finer and finer detail."}, \
    {"persistence", FW_TYPE_NUMBER, {FW_TYPE_NUMBER, .number = (persistence)}, 0, 2, \
     .above_min = true, .help = "Each octave's amplitude over that of the one before. More is rougher."}, \
    {"seed", FW_TYPE_INTEGER, {FW_TYPE_INTEGER, .number = 0}, 0, UINT32_MAX, \
     .help = "Picks another pattern."}

/** Initialisers for seven parameters in a row, with four of their defaults. */
#define FW_NOISE_PARAMS(octaves, persistence, ridged, warp) \
    FW_OCTAVE_PARAMS(octaves, persistence), \
    {"kind", FW_TYPE_CHOICE, {FW_TYPE_CHOICE, .text = "gradient"}, .choices = fw_noise_kinds, \
     .help = "Rolling, blocky or pitted."}, \
    {"lacunarity", FW_TYPE_NUMBER, {FW_TYPE_NUMBER, .number = 2}, 1, 4, \
     .help = "Each octave's frequency over that of the one before."}, \
    {"ridged", FW_TYPE_BOOLEAN, {FW_TYPE_BOOLEAN, .number = (ridged)}, \
     .help = "Fold each octave into sharp crests."}, \
    {"warp", FW_TYPE_NUMBER, {FW_TYPE_NUMBER, .number = (warp)}, 0, 16, \
     .help = "How far more noise swirls the pattern, in sizes of its largest features."}
// clang-format on

/** From the values of FW_NOISE_PARAMS. */
fw_noise_params fw_noise_from_values(const fw_value *values);

#endif
