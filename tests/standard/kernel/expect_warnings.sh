#!/bin/bash
# Usage: expect_warnings.sh FILE COMPILER... Passes if exactly the lines that end in "// warns" draw a warning.
set -euo pipefail
file=$1
shift
output=$(LC_ALL=C "$@" -std=c++20 -fsyntax-only -fdiagnostics-color=never "$file" 2>&1) || { echo "$output"; exit 1; }
expected=$(grep -n '// warns$' "$file" | cut -d: -f1)
warned=$(sed -n "s/.*$(basename "$file"):\([0-9]*\):[0-9]*: warning: .*nodiscard.*/\1/p" <<<"$output" | sort -nu)
[ "$expected" = "$warned" ] || { printf '%s\nexpected warnings on lines %s\n' "$output" "${expected//$'\n'/ }"; exit 1; }
