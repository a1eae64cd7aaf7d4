#!/usr/bin/env bash
# Usage: slurm.sh [--only LIST] N COMMAND...
#
# Runs a fieldwork command as a Slurm job array of N shards, and then a job that merges them:
#
#     slurm.sh 16 render shot.lua -o shot.mp4 --frames 0:240
#
# It prints the numbers of the two jobs. --only submits some shards again, such as the 3,7-9 that a
# merge asks for. FIELDWORK names the program, if it is not on the PATH. Add #SBATCH lines for your
# cluster below, or set SBATCH_PARTITION, SBATCH_GRES, SBATCH_TIMELIMIT and the like.
#
#SBATCH --job-name=fieldwork
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

fieldwork=${FIELDWORK:-fieldwork}

fail() {
    echo "slurm.sh: $1" >&2
    exit 2
}

# Sets `output` to the command's -o.
find_output() {
    output=
    while (($# > 0)); do
        case $1 in
        -o | --output) output=${2-} ;;
        --output=*) output=${1#*=} ;;
        -o?*) output=${1#-o} ;;
        --shard | --shard=* | --parts | --parts=*) fail "the script sets ${1%%=*}; leave it out" ;;
        esac
        shift
    done
    [[ -n $output ]] || fail "the command has no output; add -o OUT"
}

use_what_slurm_gave() {
    if [[ -n ${SLURM_CPUS_PER_TASK-} ]]; then
        export FIELDWORK_THREADS=$SLURM_CPUS_PER_TASK LP_NUM_THREADS=$SLURM_CPUS_PER_TASK
    fi
    # Slurm lists the task's cards there, by their numbers among those that it can see.
    if [[ -z ${FIELDWORK_DEVICE-} && ${CUDA_VISIBLE_DEVICES-} =~ ^([0-9]+)(,|$) ]]; then
        export FIELDWORK_DEVICE=${BASH_REMATCH[1]}
    fi
}

run_shard() {
    local shards=$1
    shift
    find_output "$@"
    # Without a folder for its part, a biome's shard would also write its tile to the output.
    if [[ $1 == place ]]; then
        set -- "$@" --parts "$output.parts"
    fi
    use_what_slurm_gave
    exec "$fieldwork" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume
}

submit() {
    local only=
    if [[ ${1-} == --only && $# -ge 2 ]]; then
        only=$2
        shift 2
    fi
    [[ $# -ge 2 && $1 =~ ^[1-9][0-9]*$ ]] || fail "usage: slurm.sh [--only LIST] N COMMAND..."
    command -v "$fieldwork" >/dev/null || fail "there is no $fieldwork; set FIELDWORK to the program"
    find_output "${@:2}"
    local array merge
    array=$(sbatch --parsable --array="${only:-0-$(($1 - 1))}" "$0" --as-shard "$@")
    # After any ending, so that a merge that cannot be done says which shards are at fault.
    merge=$(env -u SBATCH_GRES -u SBATCH_GPUS sbatch --parsable --job-name=fieldwork-merge \
        --dependency="afterany:${array%%;*}" "$0" --as-merge "$output")
    echo "${array%%;*} ${merge%%;*}"
}

case ${1-} in
--as-shard) run_shard "${@:2}" ;;
--as-merge) exec "$fieldwork" merge --output "$2" ;;
*) submit "$@" ;;
esac
