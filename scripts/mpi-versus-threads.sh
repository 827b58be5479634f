#!/usr/bin/env bash
# Usage: scripts/mpi-versus-threads.sh [SIZE [WORKERS [ROUNDS]]]     (default: 32768x32768 2 3)
# Times Gold Mine on WORKERS ranks of one thread against one process of WORKERS threads, for both
# sweeps. The two take turns, so that a slow period of the machine hits both. Programs come from
# $LODE_BUILD (default: build/). Needs Open MPI.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${LODE_BUILD:-$root/build}
size=${1:-32768x32768} workers=${2:-2} rounds=${3:-3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

if [[ ! -x $build/lode-mpi ]]; then
    echo "mpi-versus-threads: $build/lode-mpi is missing: install MPI and build again" >&2
    exit 2
fi

# figure KEY FILE: the value of a key of the one case in a result file.
figure() {
    awk -v key="\"$1\":" '$1 == key { value = $2 + 0 } END { printf "%.9f", value }' "$2"
}

printf '%-6s %11s %9s %14s %7s %14s %14s\n' \
    sweep 'threads ms' 'ranks ms' 'speed of ranks' 'in MPI' 'rank peak MiB' 'even share MiB'
for sweep in down right; do
    for ((round = 0; round < rounds; round++)); do
        case=(bench gold --size "$size" --sweep "$sweep" --kernel auto)
        threads=$scratch/threads.json ranks=$scratch/ranks.json
        "$build/lode" "${case[@]}" --threads "$workers" --out "$threads" >/dev/null
        mpirun -q -n "$workers" --bind-to core "$build/lode-mpi" "${case[@]}" --threads 1 \
            --ranks "$workers" --scaling strong --out "$ranks" >/dev/null </dev/null
        echo "$sweep $(figure seconds "$threads") $(figure seconds "$ranks")" \
            "$(figure communication_seconds "$ranks") $(figure peak_bytes "$ranks")" \
            "$(figure bytes "$ranks") $workers" |
            awk '{ printf "%-6s %11.2f %9.2f %14.2f %6.1f%% %14.0f %14.0f\n", $1, 1e3 * $2,
                   1e3 * $3, $2 / $3, 100 * $4 / $3, $5 / 2^20, $6 / $7 / 2^20 }'
    done
done
