#!/usr/bin/env bash
# Usage: slurm_mishaps.sh SCRIPT COMMAND...
# Submits a video's 3 shards with the farm's script. It kills one task and requeues it, and requeues
# another while that runs. The output is farm.mp4. The merges' messages go to standard output.
set -euo pipefail

await() {
    local began=$SECONDS
    until "$@"; do
        if ((SECONDS - began > 300)); then
            echo "gave up waiting for: $*" >&2
            squeue --states=all >&2
            tail -n 20 slurm-*.out slurm/*.log >&2
            exit 1
        fi
        sleep 0.05
    done
}

is_in_state() {
    [[ $(squeue --noheader --states=all --jobs="$1" --format=%T) == "$2" ]]
}

# A requeued job would otherwise wait for minutes.
hasten() {
    scontrol update JobId="$1" StartTime=now+2
}

requeue() {
    scontrol requeue "$1"
    await is_in_state "$1" PENDING
    hasten "$1"
}

# A task that comes to a pipe in place of its part waits there.
mkdir farm.mp4.parts
mkfifo farm.mp4.parts/{0006,0008}.png
read -r array merge < <("$1" 3 "${@:2}" -o farm.mp4)

await test -e farm.mp4.parts/0003.png.receipt
scancel --batch --signal=KILL "${array}_0"
await test -e farm.mp4.parts/0005.png.receipt
scontrol requeuehold "${array}_2"
await is_in_state "${array}_2" PENDING
rm farm.mp4.parts/{0006,0008}.png
scontrol release "${array}_2"
hasten "${array}_2"

await is_in_state "$merge" FAILED
test ! -e farm.mp4
kept=$(stat --format=%i.%y farm.mp4.parts/0003.png)
requeue "${array}_0"
await is_in_state "${array}_0" COMPLETED
test "$(stat --format=%i.%y farm.mp4.parts/0003.png)" = "$kept"
requeue "$merge"
await is_in_state "$merge" COMPLETED
cat "slurm-$merge.out"
