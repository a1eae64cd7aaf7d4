#include "data/element.h"

#include "base/memory.h"

// Radii are Bondi's (1964), then those of Mantina et al. (2009) for the rest of the main group,
// then the Blue Obelisk Data Repository's, and 2 where none is known. Colours follow Jmol's scheme.
static const fw_element elements[] = {
    {"X", 0xff1493, 1.70},  {"H", 0xffffff, 1.20},  {"He", 0xd9ffff, 1.40}, {"Li", 0xcc80ff, 1.82},
    {"Be", 0xc2ff00, 1.53}, {"B", 0xffb5b5, 1.92},  {"C", 0x909090, 1.70},  {"N", 0x3050f8, 1.55},
    {"O", 0xff0d0d, 1.52},  {"F", 0x90e050, 1.47},  {"Ne", 0xb2e3f5, 1.54}, {"Na", 0xab5cf2, 2.27},
    {"Mg", 0x8aff00, 1.73}, {"Al", 0xbfa6a6, 1.84}, {"Si", 0xf0c8a0, 2.10}, {"P", 0xff8000, 1.80},
    {"S", 0xffff30, 1.80},  {"Cl", 0x1ff01f, 1.75}, {"Ar", 0x80d1e3, 1.88}, {"K", 0x8f40d4, 2.75},
    {"Ca", 0x3dff00, 2.31}, {"Sc", 0xe6e6e6, 2.30}, {"Ti", 0xbfc2c7, 2.15}, {"V", 0xa6a6ab, 2.05},
    {"Cr", 0x8a99c7, 2.05}, {"Mn", 0x9c7ac7, 2.05}, {"Fe", 0xe06633, 2.05}, {"Co", 0xf090a0, 2.00},
    {"Ni", 0x50d050, 1.63}, {"Cu", 0xc88033, 1.40}, {"Zn", 0x7d80b0, 1.39}, {"Ga", 0xc28f8f, 1.87},
    {"Ge", 0x668f8f, 2.11}, {"As", 0xbd80e3, 1.85}, {"Se", 0xffa100, 1.90}, {"Br", 0xa62929, 1.85},
    {"Kr", 0x5cb8d1, 2.02}, {"Rb", 0x702eb0, 3.03}, {"Sr", 0x00ff00, 2.49}, {"Y", 0x94ffff, 2.40},
    {"Zr", 0x94e0e0, 2.30}, {"Nb", 0x73c2c9, 2.15}, {"Mo", 0x54b5b5, 2.10}, {"Tc", 0x3b9e9e, 2.05},
    {"Ru", 0x248f8f, 2.05}, {"Rh", 0x0a7d8c, 2.00}, {"Pd", 0x006985, 1.63}, {"Ag", 0xc0c0c0, 1.72},
    {"Cd", 0xffd98f, 1.58}, {"In", 0xa67573, 1.93}, {"Sn", 0x668080, 2.17}, {"Sb", 0x9e63b5, 2.06},
    {"Te", 0xd47a00, 2.06}, {"I", 0x940094, 1.98},  {"Xe", 0x429eb0, 2.16}, {"Cs", 0x57178f, 3.43},
    {"Ba", 0x00c900, 2.68}, {"La", 0x70d4ff, 2.50}, {"Ce", 0xffffc7, 2.48}, {"Pr", 0xd9ffc7, 2.47},
    {"Nd", 0xc7ffc7, 2.45}, {"Pm", 0xa3ffc7, 2.43}, {"Sm", 0x8fffc7, 2.42}, {"Eu", 0x61ffc7, 2.40},
    {"Gd", 0x45ffc7, 2.38}, {"Tb", 0x30ffc7, 2.37}, {"Dy", 0x1fffc7, 2.35}, {"Ho", 0x00ff9c, 2.33},
    {"Er", 0x00e675, 2.32}, {"Tm", 0x00d452, 2.30}, {"Yb", 0x00bf38, 2.28}, {"Lu", 0x00ab24, 2.27},
    {"Hf", 0x4cc2ff, 2.25}, {"Ta", 0x4ca6ff, 2.20}, {"W", 0x2194d6, 2.10},  {"Re", 0x267dab, 2.05},
    {"Os", 0x266696, 2.00}, {"Ir", 0x175487, 2.00}, {"Pt", 0xd0d0e0, 1.75}, {"Au", 0xffd123, 1.66},
    {"Hg", 0xb5b5c2, 1.55}, {"Tl", 0xa6544c, 1.96}, {"Pb", 0x575961, 2.02}, {"Bi", 0x9e4fb5, 2.07},
    {"Po", 0xab5c00, 1.97}, {"At", 0x754f45, 2.02}, {"Rn", 0x428296, 2.20}, {"Fr", 0x420066, 3.48},
    {"Ra", 0x007d00, 2.83}, {"Ac", 0x70abfa, 2.00}, {"Th", 0x00baff, 2.40}, {"Pa", 0x00a1ff, 2.00},
    {"U", 0x008fff, 1.86},  {"Np", 0x0080ff, 2.00}, {"Pu", 0x006bff, 2.00}, {"Am", 0x545cf2, 2.00},
    {"Cm", 0x785ce3, 2.00}, {"Bk", 0x8a4fe3, 2.00}, {"Cf", 0xa136d4, 2.00}, {"Es", 0xb21fd4, 2.00},
    {"Fm", 0xb21fba, 2.00}, {"Md", 0xb20da6, 2.00}, {"No", 0xbd0d87, 2.00}, {"Lr", 0xc70066, 2.00},
    {"Rf", 0xcc0059, 2.00}, {"Db", 0xd1004f, 2.00}, {"Sg", 0xd90045, 2.00}, {"Bh", 0xe00038, 2.00},
    {"Hs", 0xe6002e, 2.00}, {"Mt", 0xe80026, 2.00}, {"Ds", 0xeb0024, 2.00}, {"Rg", 0xed0021, 2.00},
    {"Cn", 0xf0001f, 2.00}, {"Nh", 0xf2001c, 2.00}, {"Fl", 0xf5001a, 2.00}, {"Mc", 0xf70017, 2.00},
    {"Lv", 0xfa0014, 2.00}, {"Ts", 0xfc0012, 2.00}, {"Og", 0xff000f, 2.00},
};

const fw_element *fw_element_numbered(size_t number) {
    return number < FW_COUNT_OF(elements) ? &elements[number] : NULL;
}

static int lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

const fw_element *fw_element_find(const char *symbol, size_t length) {
    if (length < 1 || length > 2) {
        return NULL;
    }
    int first = lower_case(symbol[0]);
    int second = length == 2 ? lower_case(symbol[1]) : 0;
    first = length == 1 && (first == 'd' || first == 't') ? 'h' : first;
    for (size_t number = 1; number < FW_COUNT_OF(elements); number++) {
        const fw_element *element = &elements[number];
        if (lower_case(element->symbol[0]) == first && element->symbol[1] == second) {
            return element;
        }
    }
    return NULL;
}
