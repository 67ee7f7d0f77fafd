#!/usr/bin/env bash
# Each script of cases/ checks itself, prints only "done", and leaves nothing waiting.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

for script in "$SINEW_SOURCE"/tests/script/cases/*.luau; do
    exits 0 "" run "$script" --seconds 60 --timeout 100
    [ "$(cat out.txt err.txt)" = "done" ] || fail "$script printed: $(cat out.txt err.txt)"
done
