#!/usr/bin/env bash
# What the shell tests share. Sourcing it moves to a scratch folder, which is removed afterwards.
set -euo pipefail

sinew=$SINEW_BUILD/sinew
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

need_shared() {
    if [ ! -d "$SINEW_SHARED" ]; then
        echo "skipped: there is no ../shared"
        exit 77
    fi
}

# exits STATUS WORDS ARGUMENT...: sinew ends with that status, and has WORDS on standard error.
exits() {
    local want=$1 words=$2 status=0
    shift 2
    "$sinew" "$@" >out.txt 2>err.txt || status=$?
    [ "$status" -eq "$want" ] || fail "sinew $*: exit status $status, want $want: $(cat err.txt)"
    [ -z "$words" ] || grep -qF -- "$words" err.txt || fail "sinew $*: no \"$words\" in: $(cat err.txt)"
}

# answers FILTER ARGUMENT...: with --json, sinew prints a document of which the jq filter is true.
answers() {
    local filter=$1
    shift
    exits 0 "" "$@" --json
    jq -e "$filter" out.txt >/dev/null || fail "sinew $*: not true: $filter"
}
