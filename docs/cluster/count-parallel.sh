#!/bin/bash
# Counts in PARTS shards with GNU parallel, and prints the total. Run it again to go on after a crash. It exits as
# triline does, with the highest status of its shards if any fails.
#
#   PARTS=16 ./count-parallel.sh --size 14 --lines any
#   PROBLEM=puzzle ./count-parallel.sh empty-12.txt
set -euo pipefail
parts=${PARTS:-16}
problem=${PROBLEM:-no3}
log=$(mktemp)
trap 'rm -f "$log"' EXIT
# GNU parallel exits with the number of failed jobs. Its log has each one's status, and any signal that ended it.
seq "$parts" | parallel --quote --joblog "$log" triline "$problem" count "$@" --threads 1 --shard "{}/$parts" -o 'part-{}.json' ||
    exit "$(awk 'NR > 1 { status = $8 ? 130 : $7; if (status > most) most = status } END { print most ? most : 2 }' "$log")"
mapfile -t files < <(seq -f 'part-%.0f.json' "$parts")
triline "$problem" merge "${files[@]}"
