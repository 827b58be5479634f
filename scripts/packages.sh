# shellcheck shell=bash
# What lode needs from the system, and how to get it. Source this, then call `need GROUP...`.
#
# A package counts as present when its probe finds it, wherever it came from, so libraries from
# conda-forge or modules never cause an install. On a machine that has everything, nothing runs.

# Group, Debian package, conda-forge package (- for none), probe. An `extra` package only enables
# more tests: it is installed where that is possible, and its tests skip where it is not.
# `grade`, the grader's sandbox and race detector, is optional in the same way.
# shellcheck disable=SC2016  # the probes are expanded when they run
readonly PACKAGES='
build  gcc                 c-compiler    has_program ${CC:-cc}
build  libc6-dev           c-compiler    has_header stdio.h
build  g++                 cxx-compiler  has_program ${CXX:-c++}
build  make                make          has_program make
build  cmake               cmake         has_program cmake
build  pkg-config          pkg-config    has_program pkg-config
build  libhwloc-dev        libhwloc      has_library hwloc
build  libjansson-dev      jansson       has_library jansson
build  libutf8proc-dev     libutf8proc   has_library libutf8proc
build  libseccomp-dev      libseccomp    has_library libseccomp
build  libarchive-dev      libarchive    has_library libarchive
build  libbenchmark-dev    benchmark     has_library benchmark
report python3-matplotlib  matplotlib    has_module matplotlib
results jq                 jq            has_program jq
baselines python3-numba    numba         has_module numba
calibrate git              git           has_program git
calibrate libsnappy-dev    snappy        has_header snappy-c.h
commands lz4               lz4-c         has_program lz4
commands hyperfine         hyperfine     has_program hyperfine
commands jq                jq            has_program jq
comment jq                 jq            has_program jq
comment curl               curl          has_program curl
test   libcmocka-dev       cmocka        has_library cmocka
test   python3-pytest      pytest        has_module pytest
test   python3-numpy       numpy         has_module numpy
test   python3-dev         python        has_python_headers
test   python3-scipy       scipy         has_module scipy
test   git                 git           has_program git
test   jq                  jq            has_program jq
test   curl                curl          has_program curl
extra  libopenmpi-dev      openmpi       has_library ompi-c
extra  openmpi-bin         openmpi       has_program mpirun
extra  libbenchmark-tools  -             test -e /usr/share/benchmark/compare.py
extra  bubblewrap          bubblewrap    has_program bwrap
extra  qemu-user           -             has_program qemu-x86_64
extra  dpkg-dev            -             has_program dpkg-shlibdeps
extra  linux-perf          linux-perf    has_program perf
extra  hyperfine           hyperfine     has_program hyperfine
extra  file                file          has_program file
extra  groff-base          groff         has_program groff
grade  bubblewrap          bubblewrap    has_program bwrap
grade  clang               clang         has_program clang
grade  libomp-dev          llvm-openmp   has_debian_package libomp-dev
grade  libclang-rt-dev     compiler-rt   has_debian_package libclang-rt-dev
lint   clang-format        clang-format  has_program clang-format
lint   clang-tidy          clang-tools   has_program clang-tidy
lint   libomp-dev          llvm-openmp   has_debian_package libomp-dev
lint   libsnappy-dev       snappy        has_header snappy-c.h
lint   flake8              flake8        has_module flake8
lint   mypy                mypy          has_module mypy
lint   shellcheck          shellcheck    has_program shellcheck
ci     clang               clang         has_program clang
ci     libclang-rt-dev     compiler-rt   has_debian_package libclang-rt-dev
ci     llvm                llvm-tools    has_program llvm-symbolizer
ci     ninja-build         ninja         has_program ninja
ci     chromium            -             has_program chromium
'

has_program() {
    command -v "$1"
}

has_header() {
    "${CC:-cc}" -E -x c - <<<"#include <$1>"
}

# Looks under CMAKE_PREFIX_PATH too, as CMake does.
has_library() {
    local prefix prefixes search=${PKG_CONFIG_PATH:-}
    IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}"
    for prefix in "${prefixes[@]}"; do
        search+=:$prefix/lib/pkgconfig:$prefix/lib64/pkgconfig:$prefix/share/pkgconfig
    done
    PKG_CONFIG_PATH=$search pkg-config --exists "$1"
}

# Prints a Python that has the module: Debian's, which apt installs for, or else the one on PATH.
python_with() {
    local python
    for python in /usr/bin/python3 python3; do
        if "$python" -c "import importlib.util as u; exit(not u.find_spec('$1'))" 2>/dev/null; then
            command -v "$python"
            return
        fi
    done
    return 1
}

has_module() {
    python_with "$1"
}

has_python_headers() {
    "$(python_with pytest)" -c 'import os, sysconfig as s; os.stat(s.get_path("include") + "/Python.h")'
}

# For what has no portable probe. Without dpkg it is taken on trust.
has_debian_package() {
    ! has_program dpkg-query || [[ $(dpkg-query -W -f '${db:Status-Status}' "$1") == installed ]]
}

# Whether apt can be run: as root, or through sudo for a user who may use it.
can_install() {
    has_program apt-get >/dev/null || return 1
    ((EUID == 0)) || sudo -n true 2>/dev/null || [[ -t 2 && " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]]
}

install_with_apt() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "Installing with apt: $*"
    # One unreachable repository fails the update, yet the others may hold all that is needed.
    "${apt[@]}" update || true
    # Ubuntu has perf under the name of each kernel, and one unknown name would fail them all.
    local name names=()
    for name; do
        [[ $name == linux-perf ]] && ! "${apt[@]}" install --simulate "$name" &>/dev/null ||
            names+=("$name")
    done
    "${apt[@]}" install -y --no-install-recommends "${names[@]}"
} </dev/null >&2

explain_missing() {
    cat >&2 <<END
These are missing, and cannot be installed from here: $1
  With root on Debian or Ubuntu:
    apt-get install $1
  Without root, from conda-forge (conda and mamba take the same arguments):
    micromamba create -n lode -c conda-forge $2
    micromamba activate lode && export CMAKE_PREFIX_PATH=\$CONDA_PREFIX
  On a cluster, find them with 'module avail', load them, and add their folders to
  CMAKE_PREFIX_PATH if the modules do not.
END
}

# need GROUP...: installs what the groups lack. Where it cannot, it says how and returns 2.
need() {
    local group debian conda probe wanted=() required=() from_conda=()
    while read -r group debian conda probe; do
        if [[ -z $group || " $* " != *" $group "* ]] || eval "$probe" &>/dev/null; then
            continue
        fi
        wanted+=("$debian")
        [[ $group == extra || $group == grade ]] && continue
        required+=("$debian")
        [[ $conda == - || " ${from_conda[*]} " == *" $conda "* ]] || from_conda+=("$conda")
    done <<<"$PACKAGES"

    if ((${#wanted[@]} == 0)) || { can_install && install_with_apt "${wanted[@]}"; }; then
        return 0
    elif ((${#required[@]} == 0)); then
        echo "Some tests and checks will be skipped for want of: ${wanted[*]}" >&2
        return 0
    fi
    # pkg-config rejects conda-forge's hwloc without this, which its package does not pull in.
    [[ " ${from_conda[*]} " != *" libhwloc "* ]] || from_conda+=(libxml2-devel)
    explain_missing "${required[*]}" "${from_conda[*]}"
    return 2
}
