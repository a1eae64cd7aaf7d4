/** An atlas as an uncompressed EXR. No exception leaves this file. */
extern "C" {
#include "base/error.h"
#include "io/atlas.h"
}
#include "io/exr_stream.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStringAttribute.h>
#include <half.h>

#include <vector>

namespace {

constexpr const char *channel = "Y";

class encoder {
  public:
    encoder(fw_output *output, const Imf::Header &header)
        : stream(output), file(stream, header, 0) {
    }

    void write_rows(const float *stored, int count) {
        int width = file.header().dataWindow().max.x + 1;
        Imf::PixelType type = file.header().channels()[channel].type;
        std::vector<Imath::half> halves(
            stored, stored + (type == Imf::HALF ? ptrdiff_t{width} * count : 0));
        const void *pixels = type == Imf::HALF ? static_cast<const void *>(halves.data()) : stored;
        Imf::FrameBuffer frame;
        frame.insert(channel,
                     Imf::Slice::Make(type, pixels, {0, file.currentScanLine()}, width, count));
        file.setFrameBuffer(frame);
        file.writePixels(count);
    }

  private:
    fw_exr_stream stream;
    Imf::OutputFile file;
};

/** This also writes the table of rows. */
void release(void *state) {
    delete static_cast<encoder *>(state);
}

void *begin(fw_volume_stream *stream, int width, int height, fw_error *error) try {
    Imf::Header header(width, height);
    header.compression() = Imf::NO_COMPRESSION;
    bool half = stream->layout.type == FW_VOXEL_FLOAT16;
    header.channels().insert(channel, Imf::Channel(half ? Imf::HALF : Imf::FLOAT));
    header.insert("fieldwork", Imf::StringAttribute(stream->description));
    return fw_arena_own(&stream->arena, new encoder(&stream->output, header), release, error);
} catch (const std::exception &failure) {
    fw_exr_fail_writing(failure, error);
    return nullptr;
}

bool write_rows(void *state, const float *stored, int count, fw_error *error) try {
    static_cast<encoder *>(state)->write_rows(stored, count);
    return true;
} catch (const std::exception &failure) {
    return fw_exr_fail_writing(failure, error);
}

} // namespace

extern "C" const fw_atlas_image fw_exr_atlas_image = {begin, write_rows};
