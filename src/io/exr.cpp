/** OpenEXR, through its C++ API. No exception leaves this file. */
extern "C" {
#include "base/error.h"
#include "io/atlas.h"
#include "io/raster.h"
}
#include "io/exr_stream.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfVersion.h>
#include <ImfXdr.h>

#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using channel_names = std::vector<std::string>;

/** A tile may overhang a small image, but only so far. */
constexpr unsigned max_overhanging_tile_side = 4096;
constexpr size_t max_unchecked_bytes = 64 << 20;
/** DWAB packs this many together. */
constexpr int max_chunk_rows = 256;

class memory_stream : public Imf::IStream {
  public:
    explicit memory_stream(const fw_source *whole) : Imf::IStream(whole->path), source(whole) {
    }
    bool read(char bytes[], int size) override {
        if (place > source->size || static_cast<uint64_t>(size) > source->size - place) {
            throw std::runtime_error("it ends early");
        }
        memcpy(bytes, source->bytes + place, static_cast<size_t>(size));
        place += static_cast<uint64_t>(size);
        return place < source->size;
    }
    uint64_t tellg() override {
        return place;
    }
    void seekg(uint64_t to) override {
        place = to;
    }

  private:
    const fw_source *source;
    uint64_t place = 0;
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

/** RGB, or else Y, in the unnamed layer or the first that has either; or else the first channel. */
channel_names choose_channels(const Imf::ChannelList &list) {
    std::set<std::string> layers;
    list.layers(layers);
    layers.insert("");
    for (const std::string &layer : layers) {
        std::string prefix = layer.empty() ? "" : layer + ".";
        auto has = [&](const char *name) { return list.findChannel(prefix + name) != nullptr; };
        bool colour = has("R") && has("G") && has("B");
        if (colour || has("Y")) {
            channel_names names = colour ? channel_names{prefix + "R", prefix + "G", prefix + "B"}
                                         : channel_names{prefix + "Y"};
            if (has("A")) {
                names.push_back(prefix + "A");
            }
            return names;
        }
    }
    for (auto channel = list.begin(); channel != list.end(); ++channel) {
        if (strcmp(channel.name(), "A") != 0) {
            return {channel.name()};
        }
    }
    if (!list.findChannel("A")) {
        throw std::runtime_error("it has no channels");
    }
    return {"A"};
}

std::string take_name(memory_stream &stream) {
    std::string name;
    for (char c = 0; stream.read(&c, 1), c != 0;) {
        name += c;
    }
    return name;
}

/** OpenEXR allocates the size that an attribute claims before it reads any of it, and ignores the
 *  size of a type that it knows. An attribute is a name, a type, a size and a value, and an empty
 *  name ends a header. */
void check_attribute_sizes(memory_stream &stream, const fw_source *source, int version) {
    Imf::staticInitialize();
    while (!take_name(stream).empty() ||
           (Imf::isMultiPart(version) && !take_name(stream).empty())) {
        std::string type = take_name(stream);
        int size = 0;
        Imf::Xdr::read<Imf::StreamIO>(stream, size);
        uint64_t end = stream.tellg() + static_cast<unsigned>(size);
        if (size < 0 || end > source->size) {
            throw std::runtime_error("it ends within its header");
        }
        if (!Imf::Attribute::knownType(type.c_str())) {
            stream.seekg(end);
            continue;
        }
        std::unique_ptr<Imf::Attribute> value(Imf::Attribute::newAttribute(type.c_str()));
        value->readValueFrom(stream, size, version);
        if (stream.tellg() != end) {
            throw std::runtime_error("an attribute has the wrong size");
        }
    }
}

/** Reads the header alone, since opening the file allocates tables of the size that it claims. */
bool read_size(memory_stream &stream, const fw_source *source, fw_raster *raster, fw_error *error) {
    int version = 0;
    stream.seekg(sizeof Imf::MAGIC);
    Imf::Xdr::read<Imf::StreamIO>(stream, version);
    uint64_t start = stream.tellg();
    check_attribute_sizes(stream, source, version);
    stream.seekg(start);
    Imf::Header header;
    header.readFrom(stream, version);
    stream.seekg(0);
    const Imath::Box2i &window = header.dataWindow();
    if (!fw_raster_set_size(raster, int64_t{window.max.x} - window.min.x + 1,
                            int64_t{window.max.y} - window.min.y + 1, error)) {
        return false;
    }
    double channels = 0;
    for (auto each = header.channels().begin(); each != header.channels().end(); ++each) {
        channels++;
    }
    if (!fw_raster_check_block(channels * raster->width * FW_MIN(raster->height, max_chunk_rows),
                               error)) {
        return false;
    }
    Imf::TileDescription tile =
        header.hasTileDescription() ? header.tileDescription() : Imf::TileDescription();
    return (tile.xSize <=
                FW_MAX(2U * static_cast<unsigned>(raster->width), max_overhanging_tile_side) &&
            tile.ySize <=
                FW_MAX(2U * static_cast<unsigned>(raster->height), max_overhanging_tile_side)) ||
           fw_raster_fail_damaged("its tiles have an impossible size", error);
}

/** A file that is cut off keeps its table of rows. This finds it out in the memory of one row. */
void read_end_rows(Imf::InputFile &file, const channel_names &names, int width) {
    const Imath::Box2i &window = file.header().dataWindow();
    std::vector<float> row(static_cast<size_t>(width) * names.size());
    const fw_image image = {width, 1, static_cast<int>(names.size()), row.data()};
    for (int y : {window.min.y, window.max.y}) {
        file.setFrameBuffer(frame_of(image, names, {{window.min.x, y}, {window.max.x, y}}));
        file.readPixels(y);
    }
}

bool read_exr(fw_source *source, fw_raster *raster, fw_error *error) try {
    if (source->size < sizeof Imf::MAGIC || !Imf::isImfMagic(source->bytes)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it is not an EXR file; give it the extension of its real format");
    }
    memory_stream stream(source);
    if (!read_size(stream, source, raster, error)) {
        return false;
    }
    Imf::InputFile file(stream, 0);
    if (!file.isComplete()) {
        throw std::runtime_error("some of its pixels are missing");
    }
    channel_names names = choose_channels(file.header().channels());
    raster->channels = static_cast<int>(names.size());
    raster->colour = raster->channels >= 3;
    raster->alpha = raster->channels % 2 == 0;
    raster->kind = FW_SAMPLE_FLOAT;
    raster->sample_bytes = sizeof(float);
    if (fw_raster_row_bytes(raster) * static_cast<size_t>(raster->height) > max_unchecked_bytes) {
        read_end_rows(file, names, raster->width);
    }
    if (!fw_raster_allocate(raster, error)) {
        return false;
    }
    const Imath::Box2i &window = file.header().dataWindow();
    fw_image image = {raster->width, raster->height, raster->channels,
                      static_cast<float *>(raster->samples)};
    file.setFrameBuffer(frame_of(image, names, window));
    file.readPixels(window.min.y, window.max.y);
    return true;
} catch (const std::bad_alloc &) {
    return fw_fail(error, FW_ERROR_SYSTEM, "out of memory to decode it; free some");
} catch (const std::exception &failure) {
    return fw_raster_fail_damaged(failure.what(), error);
}

/** Uncompressed: 32-bit floats shrink little, and slowly. */
bool write_exr(const fw_image_bands *bands, fw_output *output, fw_error *error) try {
    channel_names names = bands->channels < 3 ? channel_names{"Y"} : channel_names{"R", "G", "B"};
    if (bands->channel_names) {
        names.assign(bands->channel_names, bands->channel_names + bands->channels);
    } else if (bands->channels % 2 == 0) {
        names.emplace_back("A");
    }
    Imf::Header header(bands->width, bands->height);
    header.compression() = Imf::NO_COMPRESSION;
    for (const std::string &name : names) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    }
    fw_exr_stream stream(output);
    Imf::OutputFile file(stream, header, 0);
    for (int y = 0; y < bands->height && !ferror(output->file);) {
        const fw_image *band = bands->next(bands->user, y, error);
        if (!band) {
            return false;
        }
        const Imath::Box2i rows({0, y}, {bands->width - 1, y + band->height - 1});
        file.setFrameBuffer(frame_of(*band, names, rows));
        file.writePixels(band->height);
        y += band->height;
    }
    return true;
} catch (const std::exception &failure) {
    return fw_exr_fail_writing(failure, error);
}

constexpr fw_format describe_format() noexcept {
    fw_format format{};
    format.extensions = ".exr";
    format.read_raster = read_exr;
    format.write_image = write_exr;
    format.holds_floats = true;
    format.volume = &fw_exr_atlas;
    return format;
}

} // namespace

extern "C" const fw_format fw_exr_format = describe_format();
