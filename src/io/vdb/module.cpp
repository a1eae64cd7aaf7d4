/** OpenVDB, through its C++ API. No exception leaves this file.
 *
 *  Grids come from OpenVDB's registry and never from a constructor. That leaves the tree's virtual
 *  functions, which are most of its templates, to the copies in OpenVDB's own library. */
#include "io/vdb/module.h"

#include <openvdb/io/Stream.h>
#include <openvdb/openvdb.h>

#include <ext/stdio_sync_filebuf.h>

namespace {

using openvdb::Coord;
using openvdb::FloatGrid;
using leaf_node = openvdb::FloatTree::LeafNodeType;

/** The voxels of the box that was baked, from index zero. */
constexpr const char *size_key = "fieldwork_size";

constexpr double least_dense_share = 0.75;

struct level_set {
    FloatGrid::Ptr grid;
    openvdb::CoordBBox box;
};

/** A file that is sound, but of no use. */
struct unsuitable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/** Writes the offsets of its grids as io::File does, but to any stream that can seek. */
struct seekable_archive : openvdb::io::Archive {
    using Archive::write;
};

/** After a failed write OpenVDB would seek to nowhere, and errno would no longer tell of the disk.
 */
struct file_buffer : __gnu_cxx::stdio_sync_filebuf<char> {
    using stdio_sync_filebuf::stdio_sync_filebuf;

    pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode mode) override {
        return ferror(file()) ? pos_type(-1) : stdio_sync_filebuf::seekoff(offset, from, mode);
    }
};

struct memory_buffer : std::streambuf {
    memory_buffer(char *bytes, size_t size) {
        setg(bytes, bytes, bytes + size);
    }
};

template <typename Work> auto guarded(fw_vdb_fault *fault, Work work) -> decltype(work()) try {
    return work();
} catch (const std::exception &failure) {
    fault->damaged = dynamic_cast<const unsuitable *>(&failure) == nullptr;
    fault->out_of_memory = dynamic_cast<const std::bad_alloc *>(&failure) != nullptr;
    bool ended = dynamic_cast<const std::ios_base::failure *>(&failure) != nullptr;
    snprintf(fault->text, sizeof fault->text, "%s", ended ? "it ends early" : failure.what());
    return {};
}

level_set *create_level_set(const fw_vdb_level_set &shape, bool half) {
    openvdb::initialize();
    auto grid =
        openvdb::StaticPtrCast<FloatGrid>(openvdb::GridBase::createGrid(FloatGrid::gridType()));
    grid->tree().root().setBackground(static_cast<float>(shape.range), false);
    auto transform = openvdb::math::Transform::createLinearTransform(shape.grid.voxel);
    transform->postTranslate(openvdb::Vec3d(shape.grid.corner) + shape.grid.voxel / 2);
    grid->setTransform(transform);
    grid->setGridClass(openvdb::GRID_LEVEL_SET);
    grid->setName("surface");
    grid->setSaveFloatAsHalf(half);
    grid->insertMeta(size_key, openvdb::Vec3IMetadata(openvdb::Vec3i(shape.grid.size)));
    return new level_set{grid, {Coord(0), Coord(shape.grid.size).offsetBy(-1)}};
}

/** A block with none of the band becomes a tile if it is inside, and otherwise nothing. */
void add_block(level_set &set, const Coord &origin, int layers, const float *values) {
    openvdb::FloatTree::RootNodeType &root = set.grid->tree().root();
    const float range = root.background();
    const Coord size = set.box.dim();
    const Coord end = Coord::minComponent(origin.offsetBy(FW_VDB_LEAF_SIDE), size);
    auto leaf = std::make_unique<leaf_node>(origin, range, false);
    float *leaf_values = leaf->buffer().data();
    unsigned inside = 0;
    for (int z = 0; z < layers; z++) {
        for (int y = origin.y(); y < end.y(); y++) {
            const float *row = values + (ptrdiff_t{z} * size.y() + y) * size.x();
            for (int x = origin.x(); x < end.x(); x++) {
                openvdb::Index offset = leaf_node::coordToOffset(Coord(x, y, z));
                leaf_values[offset] = row[x];
                leaf->setActiveState(offset, std::abs(row[x]) < range);
                inside += row[x] < 0;
            }
        }
    }
    if (leaf->isEmpty() && inside == leaf_node::SIZE) {
        root.addTile(1, origin, -range, false);
    } else if (!leaf->isEmpty() || inside > 0) {
        root.addLeaf(leaf.release());
    }
}

void *create(const fw_vdb_level_set *shape, bool half, fw_vdb_fault *fault) {
    return guarded(fault, [&] { return create_level_set(*shape, half); });
}

bool add(void *tree, int first_z, int layers, const float *values, fw_vdb_fault *fault) {
    return guarded(fault, [&] {
        level_set &set = *static_cast<level_set *>(tree);
        for (int y = 0; y <= set.box.max().y(); y += FW_VDB_LEAF_SIDE) {
            for (int x = 0; x <= set.box.max().x(); x += FW_VDB_LEAF_SIDE) {
                add_block(set, Coord(x, y, first_z), layers, values);
            }
        }
        return true;
    });
}

bool write_file(void *tree, const char *description, FILE *file, fw_vdb_fault *fault) {
    return guarded(fault, [&] {
        file_buffer buffer(file);
        std::ostream stream(&buffer);
        openvdb::MetaMap metadata;
        metadata.insertMeta("fieldwork", openvdb::StringMetadata(description));
        openvdb::GridCPtrVec grids{static_cast<level_set *>(tree)->grid};
        seekable_archive().write(stream, grids, true, metadata);
        return true;
    });
}

/** Fog is zero wherever it is not stored. Distances with such a background have an inside, and
 *  fill their box but for the voxels that are on the surface. */
bool is_fog(const openvdb::GridBase &base) {
    const auto &grid = static_cast<const FloatGrid &>(base);
    if (base.getGridClass() == openvdb::GRID_LEVEL_SET || grid.background() != 0) {
        return false;
    }
    const openvdb::Vec3d sides = base.evalActiveVoxelDim().asVec3d();
    if (static_cast<double>(base.activeVoxelCount()) < least_dense_share * sides.product()) {
        return true;
    }
    auto value = grid.cbeginValueOn();
    while (value && !(*value < 0)) {
        ++value;
    }
    return !value;
}

FloatGrid::Ptr choose_grid(const openvdb::GridPtrVec &grids) {
    for (openvdb::GridClass wanted : {openvdb::GRID_LEVEL_SET, openvdb::GRID_UNKNOWN}) {
        for (const openvdb::GridBase::Ptr &grid : grids) {
            if (grid->type() == FloatGrid::gridType() && grid->getGridClass() == wanted &&
                !is_fog(*grid)) {
                return openvdb::StaticPtrCast<FloatGrid>(grid);
            }
        }
    }
    throw unsuitable("it has no level set of floats; convert its fog or its points to an SDF");
}

void measure(const level_set &set, fw_vdb_level_set *shape) {
    const openvdb::math::Transform &transform = set.grid->transform();
    const openvdb::Vec3d first = transform.indexToWorld(set.box.min());
    const double voxel = transform.voxelSize().x();
    for (int axis = 0; axis < 3; axis++) {
        openvdb::Vec3d step(0);
        step[axis] = 1;
        openvdb::Vec3d moved = transform.indexToWorld(set.box.min().asVec3d() + step) - first;
        if (!transform.isLinear() || !((moved - step * voxel).length() < 1e-5 * voxel)) {
            throw unsuitable("its voxels are not cubes along +x, +y and +z; resample it so");
        }
        auto index = static_cast<size_t>(axis);
        int64_t side = int64_t{set.box.max()[index]} - set.box.min()[index] + 1;
        shape->grid.size[axis] = static_cast<int>(std::min<int64_t>(side, INT_MAX));
        shape->grid.corner[axis] = first[axis] - voxel / 2;
    }
    shape->grid.voxel = voxel;
    shape->range = std::abs(set.grid->background());
}

void *read_file(char *bytes, size_t size, fw_vdb_level_set *shape, fw_vdb_fault *fault) {
    return guarded(fault, [&] {
        openvdb::initialize();
        memory_buffer buffer(bytes, size);
        std::istream stream(&buffer);
        stream.exceptions(std::ios::failbit | std::ios::badbit);
        level_set set{choose_grid(*openvdb::io::Stream(stream, false).getGrids()), {}};
        set.box = static_cast<openvdb::GridBase &>(*set.grid).evalActiveVoxelBoundingBox();
        if (auto baked = set.grid->getMetadata<openvdb::Vec3IMetadata>(size_key)) {
            set.box.expand({Coord(0), Coord(baked->value()).offsetBy(-1)});
        }
        if (set.box.empty()) {
            throw unsuitable("its level set has no active voxels; export one that has a surface");
        }
        measure(set, shape);
        return new level_set(set);
    });
}

void get_row(void *tree, int y, int z, float *values) {
    const level_set &set = *static_cast<level_set *>(tree);
    const openvdb::FloatTree::RootNodeType &root = set.grid->tree().root();
    const int width = set.box.dim().x();
    for (int x = 0; x < width; x++) {
        values[x] = root.getValue(set.box.min().offsetBy(x, y, z));
    }
}

void destroy(void *tree) {
    auto *set = static_cast<level_set *>(tree);
    // A tree's destructor lists its nodes and starts threads, and aborts if memory is short.
    set->grid->tree().root().clear();
    delete set;
}

} // namespace

FW_API_DATA const fw_vdb_module fw_vdb_module_1 = {create,    add,     write_file,
                                                   read_file, get_row, destroy};
