#!/usr/bin/env bash
# The README and the manual are true: their C compiles, their scripts and commands run, their JSON loads, and their
# names and links lead somewhere. Each fault is printed with its page and line.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

setting() { sed -n "s/^$1:[A-Z]*=//p" "$SINEW_BUILD/CMakeCache.txt"; }
if [[ $(setting CMAKE_C_FLAGS) == *-fsanitize=* ]] || ! "$sinew" render --help >/dev/null 2>&1 ||
    ! "$sinew" run --help >/dev/null 2>&1; then
    echo "skipped: it takes a build with every command, and sanitizers would only slow it"
    exit 77
fi
shopt -s nullglob
pages=("$SINEW_SOURCE/README.md" "$SINEW_SOURCE"/docs/*.md)
touch faults.txt
fault() { echo "$*" >>faults.txt; }

# Each fenced block becomes blocks/PAGE:LINE.LANGUAGE, and all else goes to prose.txt as PAGE:LINE TEXT.
mkdir blocks
awk 'FNR == 1 { page = FILENAME; sub(/.*\//, "", page) }
    /^```/ { if (block) { close(block); block = "" } else block = "blocks/" page ":" FNR + 1 "." substr($0, 4); next }
    { if (block) print >block; else print page ":" FNR, $0 >"prose.txt" }' "${pages[@]}"
place() { basename "${1%.*}"; }

# ---- C: a block is a piece of an example, or compiles with these names around it ----

cat "$SINEW_SOURCE"/examples/*.c | tr -d ' \n' >examples.txt
{
    printf '#include "%s"\n' "$SINEW_SOURCE"/include/sinew/*.h
    cat "$SINEW_SOURCE/tests/project/manual_names.txt"
    number=0
    for block in blocks/*.c; do
        ! grep -qF -- "$(tr -d ' \n' <"$block")" examples.txt || continue
        [[ $block != */README.md:* ]] || fault "$(place "$block"): the README's C is in no example"
        line=$(place "$block" | sed -E 's/(.*):(.*)/#line \2 "\1"/')
        if grep -qx '{' "$block"; then
            printf '%s\n%s\n' "$line" "$(<"$block")"
        else
            printf 'void block_%d(void) {\n%s\n%s\n}\n' $((number += 1)) "$line" "$(<"$block")"
        fi
    done
} >manual.c
"$(setting CMAKE_C_COMPILER)" -std=c11 -fsyntax-only -Wall -Wextra -Werror -Wno-unused -Wno-unused-parameter manual.c \
    2>>faults.txt || fault "A name that a block takes for granted is declared in tests/project/manual_names.txt."

# ---- Files that stand in for the reader's own ----

cp -r "$SINEW_SOURCE/examples" "$SINEW_SOURCE/examples/scripts/punch.luau" .
exits 0 "" convert r15 --clip wave --name Dance -o dance.rbxm
mkdir saves
cp dance.rbxm saves

# example_prints WORDS NAME ARGUMENT...
example_prints() {
    [ -x "$SINEW_BUILD/examples/$2" ] || return 0
    if ! "$SINEW_BUILD/examples/$2" "${@:3}" >out.txt 2>&1 || ! grep -qF -- "$1" out.txt; then
        fault "examples/$2.c printed: $(<out.txt)"
    fi
}
exits 0 "" convert r15 --clip attack -o hero.glb --add walk=r15
example_prints "the blow lands" game hero.glb attack hero.glb RightHand
example_prints "the prop is at" scene hero.glb hero.glb RightHand
example_prints "frame 90: walk, attack" character
example_prints "standing at x = 10.0" movement

for block in blocks/*.lua; do
    cp "$block" block.luau
    "$sinew" run block.luau --seconds 2 >/dev/null 2>err.txt || fault "$(place "$block"): $(<err.txt)"
done
for block in blocks/*.json; do
    cp "$block" block.json
    if ! jq -e . block.json >/dev/null 2>err.txt ||
        { grep -q '"nodes"' block.json && ! "$sinew" info block.json >/dev/null 2>err.txt; } || [ -s err.txt ]; then
        fault "$(place "$block"): $(<err.txt)"
    fi
done

# ---- Commands: one that draws nothing is run if its file is here. Any other must get as far as its file. ----

try_command() {
    local where=$1 status=0
    eval "set -- $2"
    if [[ (-e $2 || $2 == r15) && ! $* =~ ^(view|bench)|--view|\.(png|gif|webp|mp4|html) ]]; then
        "$sinew" "$@" >/dev/null 2>err.txt </dev/null || status=$?
        [[ $status == [03] ]] || fault "$where: sinew $*: $(<err.txt)"
    else
        "$sinew" "$1" absent "${@:3}" >/dev/null 2>err.txt </dev/null || status=$?
        [[ $status == 1 ]] || fault "$where: sinew $*: $(<err.txt)"
    fi
}
for block in blocks/*.sh blocks/*.console; do
    where=$(place "$block")
    # shellcheck disable=SC2162 # A backslash joins lines, as it does for the reader.
    while read line; do
        [[ ! $line =~ ^(\$ )?sinew\ ([a-z]+\ .*) ]] || try_command "$where" "${BASH_REMATCH[2]}"
    done <"$block"
done

# In prose, `sinew COMMAND --option` must be that command's, and a bare `--option` some command's.
mkdir help
for command in $("$sinew" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    "$sinew" "$command" --help | sed -n 's/^  \(-[-a-z]*\) .*/\1/p; 1s/.*/--help/p' >"help/$command"
done
options=$(cat help/*)
printf '%s\n' "$options" --version --static >help/COMMAND # The last is pkg-config's.
awk -F '`' '{
    split($1, start, " ")
    for (i = 2; i < NF; i += 2) {
        count = split($i, words, " ")
        if (words[1] ~ /^--[a-z]/ || (words[1] == "sinew" && words[2] ~ /^--/)) list = "help/COMMAND"
        else if (words[1] == "sinew" && count > 1) list = "help/" words[2]
        else continue
        while ((getline option <list) > 0) known[list, option]
        if (!((list, "--help") in known)) print start[1] ": there is no command " words[2]
        for (w = 1; w <= count; w++)
            if (words[w] ~ /^--[a-z-]+$/ && !((list, words[w]) in known)) print start[1] ": no option in `" $i "`"
    }
}' prose.txt >>faults.txt

# ---- Names, paths and links ----

check_names() {
    local name='\b(sinew_[a-z0-9_]+|SINEW_[A-Z0-9_]+)\b' page line path
    grep -ohE "$name" include/sinew/*.h CMakeLists.txt cmake/*.cmake web/CMakeLists.txt >"$scratch/names.txt"
    find include src tests fuzz -name '*.h' | sed -E 'p; s|^[a-z]+/||p; s|.*/||' >>"$scratch/names.txt"
    grep -noE "$name|\`[a-z_/]+\\.h\`" README.md docs/*.md | tr -d '`' |
        awk -F : 'NR == FNR { known[$0]; next } !($3 in known) { print $1 ":" $2 ": there is no " $3 }' "$scratch/names.txt" -
    while IFS=: read -r page line path; do
        [ -e "$path" ] || echo "$page:$line: there is no $path"
    done < <(grep -noE "\`(examples|tests|scripts|src|cli|fuzz)/[A-Za-z0-9_./-]+\`" README.md docs/*.md | tr -d '`')
}

# Anchors are as GitHub makes them.
check_links() {
    local page line link target
    while IFS=: read -r page line link; do
        link=${link:2:-1}
        target=${link%%#*}
        [ -n "$target" ] && target=${page%"${page##*/}"}$target || target=$page
        if [ ! -e "$target" ]; then
            echo "$page:$line: there is no $link"
        elif [[ $link == *#* ]]; then
            sed -nE '/^#+ /{s/^#+ //; s/[^A-Za-z0-9_ -]//g; s/ /-/g; p;}' "$target" | grep -ix -- "${link#*#}" >/dev/null ||
                echo "$page:$line: there is no heading for $link"
        fi
    done < <(grep -noE '\]\([^):]+\)' README.md docs/*.md)
    for page in docs/*.md; do
        grep -qF "($page)" README.md || echo "README.md does not lead to $page"
    done
}

(cd "$SINEW_SOURCE" && check_names && check_links) >>faults.txt
[ ! -s faults.txt ] || fail $'the manual is wrong:\n'"$(<faults.txt)"
