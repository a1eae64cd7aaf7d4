"""Usage: volume_peers.py ACTION PATH

`dump` reads a volume with another project's reader, and prints its sizes and then its stored
numbers, x fastest. For a level set the voxel and the first voxel's centre follow. The other actions
write a ball as another project would."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

KTX_SCRIPT = """
import {read} from 'ktx-parse';
import {readFileSync, writeFileSync} from 'node:fs';
const texture = read(readFileSync(process.argv[1]));
writeFileSync(process.argv[1] + '.level', texture.levels[0].levelData);
console.log(JSON.stringify({...texture, levels: texture.levels.length}));
"""
PEERS = Path(__file__).parents[2] / "build-npm"


def run(*words, cwd=None):
    return subprocess.run(words, check=True, capture_output=True, text=True, cwd=cwd).stdout


def sidecar(path):
    return json.loads(Path(path + ".json").read_text())


def read_nrrd(path):
    sizes = run("teem-unu", "head", path).split("sizes:")[1].split()[:3]
    run("teem-unu", "save", "-i", path, "-f", "nrrd", "-e", "raw", "-o", path + ".nhdr")
    return np.fromfile(path + ".raw", "<f4").reshape([int(side) for side in sizes[::-1]])


def read_ktx2(path):
    texture = json.loads(run("node", "--input-type=module", "-e", KTX_SCRIPT, path, cwd=PEERS))
    size = {76: 2, 100: 4}[texture["vkFormat"]]
    (block,) = texture["dataFormatDescriptor"]
    (sample,) = block["samples"]
    assert (texture["typeSize"], block["bytesPlane"][0]) == (size, size)
    assert (texture["levels"], texture["layerCount"], texture["faceCount"]) == (1, 0, 1)
    assert (block["versionNumber"], block["colorModel"], block["transferFunction"]) == (2, 1, 1)
    assert (sample["bitLength"], sample["channelType"]) == (8 * size - 1, 0xC0)
    assert list(texture["keyValue"]) == ["KTXwriter", "fieldwork"]
    shape = [texture["pixelDepth"], texture["pixelHeight"], texture["pixelWidth"]]
    return np.fromfile(path + ".level", f"<f{size}").reshape(shape)


def read_dds(path):
    """NVIDIA's tool describes the header, but decodes no floats."""
    text = run("nvddsinfo", path)
    assert "DDSCAPS2_VOLUME" in text and "TEXTURE3D" in text, text
    size = 2 if "R16_FLOAT" in text else 4 if "R32_FLOAT" in text else 0
    shape = [int(text.split(f"{name}: ")[1].split()[0]) for name in ("Depth", "Height", "Width")]
    return np.fromfile(path, f"<f{size}", offset=4 + 124 + 20).reshape(shape)


def read_vf(path):
    """As Unity's importer does, which also asks for the exact length."""
    data = Path(path).read_bytes()
    assert data[:4] == b"VF_F"
    return np.frombuffer(data, "<f4", offset=10).reshape(np.frombuffer(data, "<u2", 3, 4)[::-1])


def read_atlas(path):
    lines = run("oiiotool", "--dumpdata", path).splitlines()[1:]
    pixels = np.array([float(line.split(":")[1].split()[0]) for line in lines])
    (width, height, depth), atlas = sidecar(path)["size"], sidecar(path)["atlas"]
    tiles = pixels.reshape(atlas["rows"], height, atlas["columns"], width).swapaxes(1, 2)
    return tiles.reshape(-1, height, width)[:depth, ::-1 if atlas["y_up"] else 1]


def read_vdb(path):
    import pyopenvdb
    grid = pyopenvdb.read(path, "surface")
    voxel = grid.transform.voxelSize()[0]
    assert grid.gridClass == "level set" and abs(grid.background / voxel - 3) < 1e-3
    assert "level set" in run("vdb_print", "-l", path)
    assert all(abs(item.value) <= grid.background for item in grid.citerOnValues())
    values = np.zeros(sidecar(path)["size"], "f4")
    grid.copyToArray(values)
    return values.T, [voxel, *grid.transform.indexToWorld((0, 0, 0))]


def dump(path):
    readers = {".npy": np.load, ".nrrd": read_nrrd, ".ktx2": read_ktx2, ".dds": read_dds,
               ".vf": read_vf, ".exr": read_atlas, ".png": read_atlas}
    suffix = Path(path).suffix
    values, place = read_vdb(path) if suffix == ".vdb" else (readers[suffix](path), [])
    print(*values.shape[::-1], *values.astype("f8").ravel(), *place)


def save_variants(path):
    values = np.load(path)
    np.save(path + ".double.npy", values.astype(">f8"))
    np.save(path + ".fortran.npy", np.asfortranarray(values))
    with open(path + ".v2.npy", "wb") as file:
        np.lib.format.write_array(file, values, (2, 0))
    np.save(path + ".mask.npy", values < 0)
    np.save(path + ".flat.npy", values[0])
    np.save(path + ".whole.npy", np.array([[-300, 1], [2, 4000]], ">i2"))
    np.save(path + ".truth.npy", np.array([[False, False], [True, True]]).T)


def save_level_set(path):
    import pyopenvdb
    fog = pyopenvdb.FloatGrid()
    fog.gridClass, fog.name = "fog volume", "density"
    ball = pyopenvdb.createLevelSetSphere(radius=1.5, center=(-2, 1, 3), voxelSize=0.125)
    pyopenvdb.write(path, [fog, ball])
    pyopenvdb.write(path + ".fog.vdb", [fog])

    x, y, z = np.mgrid[-14:15, -14:15, -14:15] * 0.125
    distances = np.sqrt(x * x + y * y + z * z) - 1.5

    def grid_of(values, background):
        grid = pyopenvdb.FloatGrid(background)
        grid.transform = ball.transform
        grid.copyFromArray(values.astype(np.float32), (-30, -6, 10))
        return grid

    puff = grid_of(np.clip(-distances, 0, 1), 0)
    pyopenvdb.write(path + ".puff.vdb", [puff])
    pyopenvdb.write(path + ".haze.vdb", [grid_of(distances + 2, 0)])
    pyopenvdb.write(path + ".noisy.vdb", [grid_of(np.where(distances < 0, x, 0), 0)])
    pyopenvdb.write(path + ".dense.vdb", [puff, grid_of(distances, 0)])
    shallow = grid_of(np.maximum(distances, -0.375), 2)
    pyopenvdb.write(path + ".clamped.vdb", [shallow])
    voxels = shallow.getAccessor()
    for index in np.argwhere(distances <= -0.375) + (-30, -6, 10):
        voxels.setActiveState(tuple(index.tolist()), False)
    pyopenvdb.write(path + ".shallow.vdb", [shallow])


if __name__ == "__main__":
    {"dump": dump, "variants": save_variants, "ball": save_level_set}[sys.argv[1]](sys.argv[2])
