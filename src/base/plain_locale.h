/** The host program's locale must not reach files, scripts or shaders: it may have decimal commas,
 *  or, as Turkish does, another lower case for I. */
#ifndef FW_BASE_PLAIN_LOCALE_H
#define FW_BASE_PLAIN_LOCALE_H

#include <locale.h>

/** Puts this thread in the C locale. Returns what fw_locale_leave() needs. */
static inline locale_t fw_locale_enter(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static inline void fw_locale_leave(locale_t before) {
    locale_t plain = uselocale(before);
    // They are the same if the C locale could not be made.
    if (plain != before) {
        freelocale(plain);
    }
}

#endif
