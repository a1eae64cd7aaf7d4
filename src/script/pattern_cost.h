/** The work of a search in a string. Lua's matcher backtracks, in C, where no limit can interrupt
 *  it. So each search is first rehearsed here, by the rules of section 6.4.1 of Lua's manual. */
#ifndef FW_SCRIPT_PATTERN_COST_H
#define FW_SCRIPT_PATTERN_COST_H

#include "fieldwork/base.h"

typedef struct fw_search {
    const char *subject, *pattern;
    size_t subject_length, pattern_length;
    size_t start;
    bool plain;     /**< The pattern is only text. */
    bool anchors;   /**< A leading ^ is an anchor. */
    double matches; /**< The most that are looked for. */
} fw_search;

/** The steps that the search takes, or some number above `limit`. */
double fw_search_steps(const fw_search *search, double limit);

#endif
