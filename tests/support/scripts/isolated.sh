#!/usr/bin/env bash
# isolated.sh SERVERS COMMAND...: runs a command in a network namespace of its own, where nothing that listens can
# be reached from outside, beside so many PoCL-Remote servers. Ends with status 77 where no namespace can be made.
#
# The command sees the servers' devices, after any that $POCL_DEVICES names, and their process ids in $OCLPP_SERVERS.
set -euo pipefail

# Runs only inside the namespace. Its children die with it, however it ends.
inside() {
    set -eu
    local servers=$1 index port ids=()
    shift
    # shellcheck disable=SC2046 # One word for each id.
    trap '{ kill -KILL $(jobs -p) || true; wait; } 2>&-' EXIT
    ip link set lo up
    export POCL_DISCOVERY=0
    for ((index = 0; index < servers; ++index)); do
        port=$((21000 + 10 * index))
        POCL_DEVICES=cpu setpriv --pdeathsig KILL env -u OPENCL_LAYERS pocld -a 127.0.0.1 -p "$port" &
        ids+=($!)
        export POCL_DEVICES="${POCL_DEVICES:+$POCL_DEVICES }remote"
        export "POCL_REMOTE${index}_PARAMETERS=127.0.0.1:$port/0"
    done
    # Each server listens on three ports.
    until (($(ss --listening --tcp --no-header | wc -l) >= 3 * servers)); do
        for index in "${ids[@]}"; do kill -0 "$index"; done
        sleep 0.02
    done
    OCLPP_SERVERS=${ids[*]} setpriv --pdeathsig KILL "$@"
}

PATH=$PATH:/usr/sbin:/sbin
unshare=(unshare -n)
((EUID == 0)) || unshare+=(-r)
if ! refusal=$("${unshare[@]}" ip link set lo up 2>&1); then
    echo "no private network namespace can be made here: $refusal"
    exit 77
fi
exec "${unshare[@]}" bash -c "$(declare -f inside); inside \"\$@\"" isolated.sh "$@"
