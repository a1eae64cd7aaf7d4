/** Ctrl-C, hang-up and termination end the program at once, except while it has a temporary file.
 *  Then they wait for the write to end, unless the same one comes again. */
#ifndef FW_APP_INTERRUPT_H
#define FW_APP_INTERRUPT_H

#include <stdbool.h>

/** Has them print a line as they end the program. */
void catch_interrupts(bool resumable);

/** Call before writing `path`. A stream has no temporary file, so for one it does nothing. */
void hold_interrupts(const char *path);

/** Whether a signal is being held, so that a long write should give up. */
bool is_interrupted(void);

/** Ends the program by the signal that was held, if one was. */
void release_interrupts(void);

/** Holds them across any calls of the above, for files that another thread or program writes. */
void keep_interrupts_held(const char *path);

/** Ends that, and releases them. */
void let_interrupts_go(void);

#endif
