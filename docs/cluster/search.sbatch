#!/bin/bash
#SBATCH --job-name=triline-search
#SBATCH --array=1-16
#SBATCH --cpus-per-task=1
#
# One seed for each task of the array. The first to finish copies its board to board.txt and cancels the rest, each of
# which leaves its best so far in seed-N.txt.
#
#   sbatch search.sbatch --size 44 --lines any
set -eu
best="seed-$SLURM_ARRAY_TASK_ID.txt"
triline no3 solve "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --seed "$SLURM_ARRAY_TASK_ID" -o "$best"
ln -f "$best" board.txt
scancel "$SLURM_ARRAY_JOB_ID"
