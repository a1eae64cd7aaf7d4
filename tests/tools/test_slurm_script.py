"""examples/farm/slurm.sh, with stand-ins for sbatch and the program. app/long_farms.c has it on a
real Slurm, which has no cards."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "examples/farm/slurm.sh"
JOB = ["render", "a shot.lua", "-o", "a shot.mp4"]

STAND_INS = {
    "sbatch": 'IFS="|"; echo "$*|${SBATCH_GRES-none}" >>"$0.log"; echo "7;cluster"',
    "fieldwork": 'IFS="|"; echo "${FIELDWORK_DEVICE-none}|${FIELDWORK_THREADS-none}|$*"',
}


class SlurmScript(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        for name, code in STAND_INS.items():
            (self.folder / name).write_text(f"#!/bin/sh\n{code}\n")
            (self.folder / name).chmod(0o755)

    def run_script(self, *words, **variables):
        return subprocess.run([SCRIPT, *words], capture_output=True, text=True,
                              env={"PATH": f"{self.folder}:{os.environ['PATH']}"} | variables)

    def run_shard(self, **variables):
        result = self.run_script("--as-shard", "4", *JOB, SLURM_ARRAY_TASK_ID="3", **variables)
        return result.stdout.rstrip("\n").split("|")

    def submitted(self):
        return [line.split("|") for line in (self.folder / "sbatch.log").read_text().splitlines()]

    def test_a_task_gets_its_shard_and_its_threads(self):
        self.assertEqual(self.run_shard(SLURM_CPUS_PER_TASK="6"),
                         ["none", "6", *JOB, "--shard", "3/4", "--resume"])

    def test_the_first_visible_card_is_the_device_unless_one_is_named(self):
        for cards, device in [("2", "2"), ("12,3", "12"), ("", "none"), ("-1", "none"),
                              ("NoDevFiles", "none"), ("GPU-8932f937", "none")]:
            with self.subTest(cards):
                self.assertEqual(self.run_shard(CUDA_VISIBLE_DEVICES=cards)[0], device)
        self.assertEqual(self.run_shard(CUDA_VISIBLE_DEVICES="2", FIELDWORK_DEVICE="0")[0], "0")

    def test_only_narrows_the_array_but_not_the_number_of_shards(self):
        result = self.run_script("--only", "3,7-9", "16", *JOB, SBATCH_GRES="gpu:1")
        self.assertEqual(result.stdout, "7 7\n")
        array, merge = self.submitted()
        self.assertEqual(array[1:], ["--array=3,7-9", str(SCRIPT), "--as-shard", "16", *JOB,
                                     "gpu:1"])
        self.assertEqual(merge[2:], ["--dependency=afterany:7", str(SCRIPT), "--as-merge",
                                     "a shot.mp4", "none"])

    def test_misuse_submits_nothing(self):
        for words in [JOB, ["--only", "3", *JOB], ["4", *JOB[:2]], ["4", *JOB, "--shard=0/4"]]:
            with self.subTest(words):
                self.assertEqual(self.run_script(*words).returncode, 2)
        self.assertFalse((self.folder / "sbatch.log").exists())


if __name__ == "__main__":
    unittest.main()
