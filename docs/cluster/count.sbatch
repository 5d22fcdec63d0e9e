#!/bin/bash
#SBATCH --job-name=triline-count
#SBATCH --array=1-16
#SBATCH --cpus-per-task=1
#SBATCH --mem=8G
#SBATCH --time=12:00:00
#SBATCH --requeue
#
# One shard for each task of the array, which must run from 1. A task that is run again goes on from its checkpoint.
#
#   sbatch --wait count.sbatch --size 15 --lines any && triline no3 merge part-*.json
#   PROBLEM=puzzle sbatch --wait count.sbatch empty-14.txt && triline puzzle merge part-*.json
#
# Flags of sbatch beat the lines above. After the time limit, submit the job again to go on.
set -eu
# The tables get three quarters of the task's memory, which Slurm gives in MiB, and not half of the node's.
# With --mem=0 the task has the whole node, and triline's own default applies.
memory=
if ((${SLURM_MEM_PER_NODE:-0} > 0)); then memory=--memory=$((SLURM_MEM_PER_NODE * 3 / 4))MiB; fi
exec triline ${memory:+"$memory"} "${PROBLEM:-no3}" count "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/${PARTS:-$SLURM_ARRAY_TASK_MAX}" -o "part-$SLURM_ARRAY_TASK_ID.json"
