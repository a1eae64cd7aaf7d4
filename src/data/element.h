/** The chemical elements, as spheres. */
#ifndef FW_DATA_ELEMENT_H
#define FW_DATA_ELEMENT_H

#include <stddef.h>
#include <stdint.h>

typedef struct fw_element {
    char symbol[3];
    uint32_t colour; /**< sRGB, as 0xrrggbb. */
    double radius;   /**< Van der Waals, in angstroms. */
} fw_element;

/** The element with this atomic number, or NULL. Number 0 stands in for an unknown one. */
const fw_element *fw_element_numbered(size_t number);

/** The element with this symbol, in any letter case, or NULL. D and T are hydrogen. */
const fw_element *fw_element_find(const char *symbol, size_t length);

#endif
