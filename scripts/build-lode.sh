# shellcheck shell=bash
# A lode for a script that may have been given none. It needs packages.sh, and an open scratch folder.
# shellcheck disable=SC2154  # $scratch is scratch.sh's

# find_lode [PATH]: sets $lode to that program, or else to one that it builds from this checkout.
find_lode() {
    if [[ ${1:-} ]]; then
        lode=$(has_program "$1") || die "cannot run the lode $1"
        lode=$(realpath "$lode")
        return
    fi
    need build
    say "building lode (naming one that is already built saves this)"
    # In a process group of its own, which an interrupt then stops as a whole.
    # shellcheck disable=SC2016  # it is expanded when it runs
    interruptible setsid env --chdir="$(dirname "${BASH_SOURCE[0]}")/.." bash -ec '
        cmake -S . -B "$0" -DLODE_TESTS=OFF
        cmake --build "$0" --target lode_program --parallel "$(nproc)"' "$scratch/lode" \
        >"$scratch/build.log" 2>&1 ||
        { tail -n 40 "$scratch/build.log" >&2 && die "the build of lode failed"; }
    lode=$scratch/lode/lode
}
