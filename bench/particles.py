"""A million particles that fall on a floor, beside Blender's particle system."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import (BENCH, NOT_INSTALLED, Job, Row, program_seconds, require, run_fieldwork,
                     run_measured, stage_seconds)
from ply import read_positions

SCRIPT = BENCH / "particles.lua"
COUNT = 1_000_000
STEPS = 24

# The same cloud, floor, bounce and second. Blender's Z is up. Its cache is left in memory, and
# the first frame, which places the particles, is not timed.
BLENDER = """
import bpy, json, sys, time
count, steps = map(int, sys.argv[-2:])
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 24
bpy.ops.mesh.primitive_plane_add(size=100)
floor = bpy.context.object
floor.modifiers.new("floor", "COLLISION")
floor.collision.damping_factor = 0.5
bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 1.5), scale=(4, 4, 2))
cloud = bpy.context.object
cloud.modifiers.new("cloud", "PARTICLE_SYSTEM")
how = cloud.particle_systems[0].settings
how.count, how.frame_start, how.frame_end, how.lifetime = count, 1, 1, 1000
how.emit_from, how.distribution, how.normal_factor = "VOLUME", "RAND", 0
how.particle_size, how.use_size_deflect, how.timestep = 0.01, True, 1 / 24
how.display_method, how.render_type = "NONE", "NONE"
scene.frame_set(1)
cpu, wall = time.process_time(), time.perf_counter()
for frame in range(2, 2 + steps):
    scene.frame_set(frame)
cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
moved = cloud.evaluated_get(bpy.context.evaluated_depsgraph_get()).particle_systems[0].particles
heights = [moved[i].location.z for i in range(0, count, 997)]
print("RESULT", json.dumps({"cpu": cpu, "wall": wall, "count": len(moved), "lowest": min(heights),
                            "mean": sum(heights) / len(heights)}))
"""


def require_fallen(count: int, lowest: float, mean: float) -> None:
    require(count == COUNT and lowest > 0 and mean < 0.6,
            f"of {count} particles the lowest is at {lowest}, and the mean at {mean}")


def blender_step(folder: Path) -> float:
    output = run_measured(["blender", "-b", "--factory-startup", "--python-expr", BLENDER, "--",
                           str(COUNT), str(STEPS)], folder).output
    result = json.loads(output.partition("RESULT")[2].splitlines()[0])
    require_fallen(result["count"], result["lowest"], result["mean"])
    return program_seconds(result) / STEPS


def simulate(build: Path, folder: Path, frame: int, *settings: str) -> Job:
    return run_fieldwork(build, folder, "sim", SCRIPT, "--frames", f"{frame}:{frame + 1}", "-o",
                         "last.ply", *(f"-D{setting}" for setting in settings))


def our_step(build: Path, folder: Path) -> float:
    job = simulate(build, folder, STEPS, f"count={COUNT}")
    heights = read_positions(folder / "last.ply")[:, 1]
    require_fallen(len(heights), heights.min(), heights.mean())
    return stage_seconds(job.stats, "step") / STEPS


def rows(build: Path, folder: Path) -> Iterator[Row]:
    simulate(build, folder, 1, "count=30000")  # The driver compiles the shaders.
    work = f"A step of {COUNT:,} particles on a floor"
    ours = [our_step(build, folder)]
    theirs = blender_step(folder) if shutil.which("blender") else NOT_INSTALLED
    ours += [our_step(build, folder) for _ in range(2)]
    yield Row(work, ours, "Blender's particle system", theirs, 5)

    def peak_mebibytes(frame: int) -> float:
        return simulate(build, folder, frame, "count=300000", "lifetime=0.25").mebibytes

    peak_mebibytes(7)  # The driver compiles what drops the dead.
    yield Row("Peak memory with 300,000 alive, once 3,000,000 have lived", peak_mebibytes(60),
              "once 350,000 have", peak_mebibytes(7), 1.2, at_most=True, unit="MiB")
