/** An output, as OpenEXR writes to it. C++ only. */
#ifndef FW_IO_EXR_STREAM_H
#define FW_IO_EXR_STREAM_H

extern "C" {
#include "io/output.h"
}

#include <ImfIO.h>

#include <stdexcept>

/** A failed write shows in the stream's error flag, which fw_output_close() reads. */
class fw_exr_stream : public Imf::OStream {
  public:
    explicit fw_exr_stream(fw_output *output) : Imf::OStream(output->path), file(output->file) {
    }
    void write(const char bytes[], int size) override {
        fwrite(bytes, 1, static_cast<size_t>(size), file);
    }
    uint64_t tellp() override {
        off_t place = ftello(file);
        if (place < 0) {
            throw std::runtime_error("it cannot seek");
        }
        return static_cast<uint64_t>(place);
    }
    void seekp(uint64_t place) override {
        fseeko(file, static_cast<off_t>(place), SEEK_SET);
    }

  private:
    FILE *file;
};

/** Fills the error, and is false. */
inline bool fw_exr_fail_writing(const std::exception &failure, fw_error *error) {
    if (dynamic_cast<const std::bad_alloc *>(&failure)) {
        fw_error_set(error, FW_ERROR_SYSTEM, "out of memory to write it; free some");
    } else {
        fw_error_set(error, FW_ERROR_SYSTEM,
                     "cannot write it (%s); write to a plain file on a disk with room",
                     failure.what());
    }
    return false;
}

#endif
