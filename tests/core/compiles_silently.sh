#!/bin/bash
# Usage: compiles_silently.sh FILE COMPILER... Passes if the compiler prints nothing, under each way of choosing an
# OpenCL version and of including opencl.hpp. -Werror alone would let notes and pragma messages through.
set -uo pipefail
file=$1
shift
target=-DCL_TARGET_OPENCL_VERSION
hpp='-DCL_HPP_MINIMUM_OPENCL_VERSION=110 -DCL_HPP_TARGET_OPENCL_VERSION'
status=0
while read -ra settings; do
    output=$("$@" -std=c++20 -Wall -Wextra -Wpedantic "${settings[@]}" -S -o - "$file" 2>&1 >/dev/null) &&
        [[ -z $output ]] && continue
    printf 'with %s:\n%s\n' "${settings[*]}" "$output"
    status=1
done <<END
$target=110
$target=120 -DOPENCL_HPP_FIRST $hpp=120
$target=200
$target=300 -DOPENCL_HPP_LAST $hpp=120
END
exit $status
