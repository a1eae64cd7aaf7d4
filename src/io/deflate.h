/** What a reader can know of a deflated stream before it decodes it. */
#ifndef FW_IO_DEFLATE_H
#define FW_IO_DEFLATE_H

enum {
    /** The most bytes that one can give: a match of 258 takes at least two bits. */
    FW_MAX_DEFLATE_RATIO = 1032
};

#endif
