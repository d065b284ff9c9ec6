#!/bin/sh
# A one-node Slurm on the loopback interface, to test `--executor slurm` against.
# Needs root, and Debian's slurm-wlm and munge. All of its state is in FOLDER.
#
#   scripts/slurm.sh start FOLDER     then: export SLURM_CONF=FOLDER/slurm.conf
#   scripts/slurm.sh stop FOLDER
set -eu

fail() {
  echo "$1" >&2
  exit 1
}

[ $# -eq 2 ] || fail "Usage: $0 start|stop FOLDER"
state=$(realpath -m "$2")
case $state in *[!A-Za-z0-9_./-]*) fail "Slurm's configuration cannot hold $state. Choose a plainer path." ;; esac
port=${MEDALIST_SLURM_PORT:-16817}
case $port in '' | *[!0-9]*) fail "MEDALIST_SLURM_PORT is not a number." ;; esac
export SLURM_CONF="$state/slurm.conf"

# Polls for up to a minute.
wait_until() {
  for _ in $(seq 300); do
    if "$@"; then return; fi
    sleep 0.2
  done
  return 1
}

# A process id counts only while its command line names this folder, since ids are used again.
pid_of() {
  pid=$(cat "$state/$1.pid" 2>/dev/null) && grep -qsF "$state/" "/proc/$pid/cmdline" && echo "$pid"
}

has_ended() { ! pid_of "$1" >/dev/null; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }
node_is_idle() { [ "$(sinfo --noheader --partition=low --format=%T 2>/dev/null)" = idle ]; }

stop() {
  if pid_of slurmctld >/dev/null; then
    { scancel --me && wait_until queue_is_empty; } || echo "Some jobs did not end." >&2
  fi
  for daemon in slurmd slurmctld munged; do
    if pid=$(pid_of $daemon); then kill "$pid"; fi
    wait_until has_ended $daemon || fail "$daemon is still running."
  done
}

configure() {
  mkdir -p "$state/spool" "$state/saved"
  chmod 755 "$state"
  [ -f "$state/munge.key" ] || mungekey --keyfile="$state/munge.key"
  # Slurm wants a device file for each GPU. These let a request be scheduled; nothing can train on them.
  printf 'Name=gpu File=%s\n' /dev/null /dev/zero >"$state/gres.conf"
  echo CgroupPlugin=cgroup/v1 >"$state/cgroup.conf"
  cat >"$SLURM_CONF" <<CONF
ClusterName=medalist
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
# A requeued job waits for its old credential to expire.
AuthInfo=socket=$state/munge.socket,cred_expire=5
StateSaveLocation=$state/saved
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
SlurmctldLogFile=$state/slurmctld.log
SlurmdLogFile=$state/slurmd.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
GresTypes=gpu
# A job in "high" pre-empts those in "low".
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 Gres=gpu:2
PartitionName=low Nodes=localhost Default=YES PriorityTier=1
PartitionName=high Nodes=localhost PriorityTier=2
CONF
}

# Slurm listens on the address of the host's name, so its daemons get a name of their own.
as_localhost() { unshare --uts sh -c 'hostname localhost && exec "$@"' - "$@"; }

start() {
  [ "$(id -u)" -eq 0 ] || fail "Slurm's daemons need root."
  command -v slurmctld munged >/dev/null || fail "Install Slurm first: apt-get install slurm-wlm munge"
  grep -qs '^ClusterName=medalist$' "$SLURM_CONF" || [ -z "$(ls -A "$state" 2>/dev/null)" ] ||
    fail "$state holds other files. Choose an empty folder."
  has_ended munged || fail "It is already running in $state."
  configure
  trap stop EXIT
  munged --force --key-file="$state/munge.key" --socket="$state/munge.socket" --pid-file="$state/munged.pid" \
    --log-file="$state/munged.log" --seed-file="$state/munged.seed"
  as_localhost slurmctld -c -f "$SLURM_CONF"
  as_localhost slurmd -c -f "$SLURM_CONF"
  wait_until node_is_idle || fail "Slurm did not start. Its logs are in $state."
  trap - EXIT
  echo "export SLURM_CONF=$SLURM_CONF"
}

case $1 in
  start | stop) "$1" ;;
  *) fail "Usage: $0 start|stop FOLDER" ;;
esac
