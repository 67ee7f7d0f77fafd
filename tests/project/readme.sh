#!/usr/bin/env bash
# The README's C is a piece of a real example, and the manual's links lead somewhere.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
cd "$SINEW_SOURCE"

shown=$(awk '/^```/ { inside = $0 == "```c"; next } inside' README.md | tr -d ' \n')
[[ -n $shown && $(tr -d ' \n' <examples/palette.c) == *"$shown"* ]] || fail "the README's C is not in examples/palette.c"

for page in README.md docs/*.md; do
    while read -r target; do
        [ -e "$(dirname "$page")/$target" ] || fail "$page links to $target, which is not there"
    done < <(grep -oE '\]\([^)#:]+[)#]' "$page" | sed -e 's/^](//' -e 's/.$//')
done
