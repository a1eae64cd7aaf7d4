/** OpenEXR, through its C++ API. No exception leaves this file. */
extern "C" {
#include "base/error.h"
#include "io/format.h"
}

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace {

using channel_names = std::vector<std::string>;

/** A failed write shows in the stream's error flag, which fw_output_close() reads. */
class file_stream : public Imf::OStream {
  public:
    explicit file_stream(fw_output *output) : Imf::OStream(output->path), file(output->file) {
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

Imf::FrameBuffer frame_of(const fw_image &image, const channel_names &names,
                          const Imath::Box2i &window) {
    Imf::FrameBuffer frame;
    size_t pixel_bytes = names.size() * sizeof(float);
    for (size_t i = 0; i < names.size(); i++) {
        frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, image.pixels + i, window, pixel_bytes,
                                                pixel_bytes * static_cast<size_t>(image.width)));
    }
    return frame;
}

/** Uncompressed: 32-bit floats shrink little, and slowly. */
bool write_exr(const fw_image *image, const fw_image_write_params *, fw_output *output,
               fw_error *error) try {
    channel_names names = image->channels < 3 ? channel_names{"Y"} : channel_names{"R", "G", "B"};
    if (image->channels % 2 == 0) {
        names.emplace_back("A");
    }
    Imf::Header header(image->width, image->height);
    header.compression() = Imf::NO_COMPRESSION;
    for (const std::string &name : names) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    }
    file_stream stream(output);
    Imf::OutputFile file(stream, header, 0);
    file.setFrameBuffer(frame_of(*image, names, header.dataWindow()));
    file.writePixels(image->height);
    return true;
} catch (const std::exception &failure) {
    return fw_fail(error, FW_ERROR_SYSTEM,
                   "cannot write it (%s); write to a plain file on a disk with room",
                   failure.what());
}

constexpr fw_format describe_format() noexcept {
    fw_format format{};
    format.extensions = ".exr";
    format.write_image = write_exr;
    format.holds_floats = true;
    return format;
}

} // namespace

extern "C" const fw_format fw_exr_format = describe_format();
