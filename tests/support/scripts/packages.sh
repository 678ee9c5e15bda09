# The Debian and Ubuntu packages that each job needs, and how they get installed. Sourced by ./dev and its helpers.
# shellcheck shell=bash disable=SC2034

library_packages=(g++ meson ninja-build pkg-config ocl-icd-opencl-dev libfmt-dev libxxhash-dev nlohmann-json3-dev
                  libcli11-dev)
example_packages=(libstb-dev)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libclblast-dev libboost-dev opencl-clhpp-headers)
spirv_packages=(clang-15 llvm-spirv-15)
namespace_packages=(util-linux iproute2)
mpi_packages=(libopenmpi-dev openmpi-bin)
bench_packages=(libbenchmark-dev opencl-clhpp-headers libboost-dev)
lint_packages=(clang-19 clang-format-19 shellcheck)
sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19)

say() { echo "dev: $*" >&2; }
die() { say "$*"; exit 1; }

# Installers fail rather than wait when they meet, and CI runs two ./dev commands at a time.
alone() { flock --close "${BASH_SOURCE[0]}" "$@"; }

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Installs those of the given packages that are missing. Where there is no apt, it only names them.
need_packages() {
    if ! has_apt; then
        say "this needs your system's equivalents of these Debian packages: $*"
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "installing the missing packages: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    # One unreachable source fails the update, and rarely matters to the install.
    alone "${as_root[@]}" apt-get update -qq >&2 || true
    alone "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2 ||
        die "could not install: ${missing[*]}"
}

# Installs PoCL on a machine that has no OpenCL device. One who names a driver has chosen already.
need_device() {
    [[ -z ${OCL_ICD_VENDORS-} ]] || return 0
    need_packages clinfo
    [[ $(clinfo --list 2>/dev/null) == *Device* ]] || need_packages pocl-opencl-icd
}

dev_home=${XDG_CACHE_HOME:-$HOME/.cache}/oclpp-dev

# conda_prefix NAME SPEC...: installs conda-forge packages into a prefix of their own, once.
conda_prefix() {
    local prefix=$dev_home/conda/$1
    shift
    [[ ! -e $prefix/installed ]] || return 0
    command -v micromamba >/dev/null ||
        die "$* comes from conda-forge and needs micromamba on PATH: see 'Micromamba Installation' at mamba.readthedocs.io"
    say "installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    alone micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
    touch "$prefix/installed"
}
