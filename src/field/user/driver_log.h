/** What a driver says of a user's GLSL, in the user's own terms. */
#ifndef FW_FIELD_USER_DRIVER_LOG_H
#define FW_FIELD_USER_DRIVER_LOG_H

/** Where the cause starts in a message of fw_gpu_run(), or NULL unless that says that a program
 *  does not compile or link. */
char *fw_driver_log_cause(char *message);

/** Takes a prefix that the library added off every name in `text`. */
void fw_driver_log_unprefix(char *text, const char *prefix);

#endif
