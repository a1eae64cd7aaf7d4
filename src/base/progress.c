#include "fieldwork/base.h"

bool fw_progress_report(const fw_progress *progress, double fraction, fw_error *error) {
    return !progress || !progress->advance || progress->advance(progress->user, fraction, error);
}
