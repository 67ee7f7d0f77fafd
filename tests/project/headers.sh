#!/usr/bin/env bash
# Each public header stands alone in C11 and in C++, and sinew.h gathers all of the core's.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

flags=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I"$SINEW_SOURCE/include")
cc -std=c11 "${flags[@]}" -x c "$SINEW_SOURCE"/include/sinew/*.h
c++ -std=c++11 "${flags[@]}" -x c++ "$SINEW_SOURCE"/include/sinew/*.h

for header in "$SINEW_SOURCE"/include/sinew/*.h; do
    name=$(basename "$header")
    grep -qE 'libsinew-(formats|render|script)' "$header" || [ "$name" = sinew.h ] ||
        grep -qF "\"$name\"" "$SINEW_SOURCE/include/sinew/sinew.h" ||
        fail "$name is not in sinew.h, and does not name another library as its own"
done
