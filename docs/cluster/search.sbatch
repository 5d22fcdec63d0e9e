#!/bin/bash
#SBATCH --job-name=triline-search
#SBATCH --array=1-16
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=12:00:00
#SBATCH --requeue
#
# One shard for each task of the array, which must run from 1. The first to find a full board copies it to board.txt and
# cancels the rest, each of which leaves its best so far in best-N.txt. A task that is run again goes on from its
# checkpoint.
#
#   sbatch search.sbatch --size 56 --lines any
#
# Flags of sbatch beat the lines above. After the time limit, submit the job again to go on.
set -eu
# The tables get three quarters of the task's memory, which Slurm gives in MiB, and not half of the node's.
# With --mem=0 the task has the whole node, and triline's own default applies.
memory=
if ((${SLURM_MEM_PER_NODE:-0} > 0)); then memory=--memory=$((SLURM_MEM_PER_NODE * 3 / 4))MiB; fi
part=$SLURM_ARRAY_TASK_ID
# The checkpoint holds the best board of an earlier run, so this run's is at least as good, finished or not.
if [ -e "search-$part.json" ]; then rm -f "best-$part.txt"; fi
# Slurm ends a task as soon as this shell ends. So on a signal the shell passes it on, and waits for the board.
trap 'kill -TERM "${search-}" 2>/dev/null || true' TERM INT
triline ${memory:+"$memory"} no3 solve "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$part/${PARTS:-$SLURM_ARRAY_TASK_MAX}" --checkpoint "search-$part.json" -o "best-$part.txt" &
search=$!
# A signal cuts `wait` short with a status over 128, and the search may then still be writing.
until wait "$search"; do
    status=$?
    kill -0 "$search" 2>/dev/null || exit "$status"
done
ln -f "best-$part.txt" board.txt
scancel "$SLURM_ARRAY_JOB_ID"
