/** The reference page and the editor's definitions, written from the registry. */
#ifndef FW_SCRIPT_REFERENCE_H
#define FW_SCRIPT_REFERENCE_H

#include "base/text.h"
#include "fieldwork/script.h"

void fw_reference_write_page(fw_text *text);
void fw_reference_write_luals(fw_text *text);

/** As fw_script_function_at(), and then the methods that are declared only for the reference. */
const fw_script_function_info *fw_reference_function_at(size_t index);

/** As a script would write it. */
void fw_reference_write_value(fw_text *text, const fw_value *value);

/** Writes the names of "a: type, b?: type" alone. */
void fw_reference_write_names(fw_text *text, const char *arguments);

#endif
