/** Errors, notes, statistics and numbers in text. fieldwork.h has the rules of every header. */
#ifndef FIELDWORK_BASE_H
#define FIELDWORK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FW_API extern "C" __attribute__((visibility("default")))
#define FW_API_DATA FW_API
#else
#define FW_API __attribute__((visibility("default")))
#define FW_API_DATA FW_API extern
#endif

/* Has the compiler check a call's arguments against its format. */
#define FW_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/** The library's version, as "MAJOR.MINOR.PATCH". */
FW_API const char *fw_version(void);

/** Whose fault a failure is. */
typedef enum fw_status {
    FW_OK,
    FW_ERROR_INPUT,  /**< A file or its data is wrong, or past a limit. */
    FW_ERROR_USAGE,  /**< A name or a value that the caller chose is wrong. */
    FW_ERROR_SYSTEM, /**< Memory, the disk or the GL driver failed. */
} fw_status;

/** A failure. The message is one line: `file:line: what is wrong; what to do`. */
typedef struct fw_error {
    fw_status status;
    char message[1024];
} fw_error;

/** Fills `error`, which may be NULL. Control characters become spaces, so that text quoted from a
 *  file stays on one line. */
FW_API void fw_error_set(fw_error *error, fw_status status, const char *format, ...) FW_PRINTF(3);

/** Puts context in front of the message. */
FW_API void fw_error_prefix(fw_error *error, const char *format, ...) FW_PRINTF(2);

/** Receives what the user should know about a run that succeeds. Zero discards it. */
typedef struct fw_notes {
    void (*say)(void *user, const char *line);
    void *user;
} fw_notes;

/** Hears how far a long call has got, from 0 to 1, on the caller's thread. To stop the call
 *  it fills `error` and returns false. Zero hears nothing. */
typedef struct fw_progress {
    bool (*advance)(void *user, double fraction, fw_error *error);
    void *user;
} fw_progress;

/** Tells `progress`, which may be NULL. If this fails, the work is to stop. */
FW_API bool fw_progress_report(const fw_progress *progress, double fraction, fw_error *error);

/** An axis-aligned box, in metres. */
typedef struct fw_box {
    double min[3], max[3];
} fw_box;

/** Reads all of `text` as a decimal number, in any locale. "nan" and "inf" are numbers. */
FW_API bool fw_number_parse(const char *text, size_t length, double *number);

enum {
    FW_NUMBER_TEXT_SIZE = 32
};

/** Writes the shortest text that reads back as `number`, and a NUL. Returns its length. */
FW_API size_t fw_number_format(double number, char text[FW_NUMBER_TEXT_SIZE]);

/** Finds the name that a misspelt one was meant to be. Set `wrong`, offer each valid name, and
 *  read `nearest`, which stays NULL if none is close. */
typedef struct fw_spelling {
    const char *wrong;
    const char *nearest;
    size_t edits;
} fw_spelling;

FW_API void fw_spelling_offer(fw_spelling *spelling, const char *name);

/** Seconds per stage and counts of work, under at most 64 names each. Every function accepts NULL,
 *  and then does nothing. */
typedef struct fw_stats fw_stats;

/** A moment, or the time between two. CPU seconds are those of all the process's threads. */
typedef struct fw_seconds {
    double wall, cpu;
} fw_seconds;

FW_API fw_seconds fw_seconds_now(void);

FW_API fw_stats *fw_stats_create(fw_error *error);
FW_API void fw_stats_destroy(fw_stats *stats);

/** Adds the time since `start` to a stage. Names must outlive `stats`. */
FW_API void fw_stats_add_stage(fw_stats *stats, const char *name, fw_seconds start);
FW_API void fw_stats_add_count(fw_stats *stats, const char *name, double count);

/** Zero for a name that was never added. */
FW_API fw_seconds fw_stats_stage(const fw_stats *stats, const char *name);
FW_API double fw_stats_count(const fw_stats *stats, const char *name);

/** The names in the order they came, then NULL. */
FW_API const char *fw_stats_stage_name(const fw_stats *stats, size_t index);
FW_API const char *fw_stats_count_name(const fw_stats *stats, size_t index);

#endif
