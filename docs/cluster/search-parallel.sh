#!/bin/bash
# Searches with a different seed on each core, and prints the first board that is settled.
#
#   ./search-parallel.sh --size 40 --lines any
set -euo pipefail
seq "${SEEDS:-$(parallel --number-of-threads)}" |
    parallel --quote --halt now,success=1 triline no3 solve "$@" --threads 1 --seed '{}'
