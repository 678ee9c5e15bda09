#!/usr/bin/env bash
# on_driver.sh DRIVER[+DRIVER...] COMMAND...: runs a command that sees only these OpenCL drivers, installing them first.
set -euo pipefail
# shellcheck source=tests/support/scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

# Sets `library` to the driver's ICD library, and exports what else the driver needs.
prepare() {
    case $1 in
    pocl | pocl-x3)
        [[ -e /etc/OpenCL/vendors/pocl.icd ]] || need_packages pocl-opencl-icd
        library=$(</etc/OpenCL/vendors/pocl.icd)
        [[ $1 == pocl ]] || export POCL_DEVICES="pthread pthread basic" ;;
    pocl7 | pocl7-x2)
        conda_prefix pocl7 pocl=7
        library=$(<"$dev_home/conda/pocl7/etc/OpenCL/vendors/pocl.icd")
        [[ $1 == pocl7 ]] || export POCL_DEVICES="cpu cpu" ;;
    pocl6 | pocl-remote)
        # PoCL 7.1's remote client hangs at start-up.
        conda_prefix pocl-remote pocl-cpu=6.0 pocl-remote=6.0
        library=$(<"$dev_home/conda/pocl-remote/etc/OpenCL/vendors/pocl.icd")
        PATH=$PATH:$dev_home/conda/pocl-remote/bin ;;
    intel)
        conda_prefix intel intel-opencl-rt
        library=$(cat "$dev_home"/conda/intel/etc/OpenCL/vendors/*.icd)
        # The runtime needs a newer libstdc++ than Debian's, and the program would load Debian's first.
        mkdir -p "$dev_home/conda/intel/cxx"
        [[ -e $dev_home/conda/intel/cxx/libstdc++.so.6 ]] || ln -s ../lib/libstdc++.so.6 "$dev_home/conda/intel/cxx/"
        export LD_LIBRARY_PATH=$dev_home/conda/intel/cxx${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} ;;
    rusticl)
        need_packages mesa-opencl-icd
        library=libRusticlOpenCL.so.1
        export RUSTICL_ENABLE=llvmpipe ;;
    clover)
        need_packages mesa-opencl-icd
        library=libMesaOpenCL.so.1
        export LP_CL=1 ;;
    oclgrind)
        # The `oclgrind` command would bypass the loader, and with it the test driver.
        need_packages oclgrind
        library=/usr/lib/oclgrind/liboclgrind-rt-icd.so
        export OCLGRIND_DATA_RACES=1 ;;
    nvidia) library=libnvidia-opencl.so.1 ;;
    *) die "there is no driver named '$1'; './dev help' lists them" ;;
    esac
}

(($# >= 2)) || die "usage: ./dev on DRIVER COMMAND..."
IFS=+ read -ra drivers <<<"$1"
export OCL_ICD_VENDORS=$dev_home/vendors/$1
shift
unset OCL_ICD_FILENAMES
for driver in "${drivers[@]}"; do
    prepare "$driver"
    icd=$OCL_ICD_VENDORS/$driver.icd
    mkdir -p "$OCL_ICD_VENDORS"
    [[ -e $icd && $(<"$icd") == "$library" ]] || echo "$library" >"$icd"
done
exec "$@"
