#!/usr/bin/env bash
# Usage: one_node_slurm.sh COMMAND...
# Runs a command beside a Slurm of one node, whose files are all in ./slurm. The daemons have a
# network of their own, with only a loopback, and end with the command. So they need no
# authentication, and no other Slurm can meet them. The status is 77 where that cannot be had.
set -euo pipefail
export PATH=$PATH:/usr/sbin:/sbin

skip() {
    echo "$1" >&2
    exit 77
}

if [[ $1 != --within ]]; then
    for program in slurmctld slurmd sbatch unshare ip; do
        command -v "$program" >/dev/null || skip "there is no $program; tools/test --long installs it"
    done
    ((EUID == 0)) || skip "slurmd has to be root to start jobs"
    apart=(unshare --net --uts --pid --mount-proc --fork --kill-child)
    "${apart[@]}" ip link set lo up 2>/dev/null || skip "this system gives no private network"
    exec "${apart[@]}" "$BASH" "$0" --within "$@"
fi
shift

hostname localhost
ip link set lo up
# Slurm resolves no name, not even this one, on a host whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}"
home=$PWD/slurm
mkdir -p "$home/state" "$home/spool"
export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
AuthInfo=cred_expire=5
KillWait=1
MpiDefault=none
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
ReturnToService=2
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
END
slurmctld -D >"$home/slurmctld.log" 2>&1 &
slurmd -D >"$home/slurmd.log" 2>&1 &

for _ in {1..120}; do
    if [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; then
        # This is the first process of its namespace, so all the others end when it does.
        "$@"
        exit
    fi
    sleep 0.5
done
tail -n 20 "$home"/*.log >&2
echo "the node did not come up" >&2
exit 1
