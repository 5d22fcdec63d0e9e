#!/bin/bash
# Searches a shard on each core, and prints the first full board. Run it again to go on after a crash. It exits as
# triline does: with 0 for a full board, and otherwise with the highest status of its shards.
#
#   ./search-parallel.sh --size 50 --lines any
set -euo pipefail
parts=${PARTS:-$(parallel --number-of-threads)}
log=$(mktemp)
trap 'rm -f "$log"' EXIT
# GNU parallel exits with the number of failed jobs. Its log has each one's status, and any signal that ended it.
seq "$parts" | parallel --quote --joblog "$log" --jobs "$parts" --halt now,success=1 \
    sh -c 'board=$("$@") && echo "$board"' - \
    triline no3 solve "$@" --threads 1 --shard "{}/$parts" --checkpoint 'search-{}.json' ||
    exit "$(awk 'NR > 1 { status = $8 ? 130 : $7; if (status > most) most = status } END { print most ? most : 2 }' "$log")"
