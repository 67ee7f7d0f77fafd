#!/usr/bin/env bash
# The bytes of a web page. web/tests plays one in a browser.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

# carried ID PAGE: what the page holds in base64 under that id.
carried() {
    tr -d ' \n' <"$2" | sed -e "s/.*<scriptid=\"$1\"[^>]*>//" -e 's/<.*//' | base64 --decode
}

"$sinew" convert r6 --clip wave -o 'a <b> & c.sinew' >/dev/null
if ! "$sinew" convert 'a <b> & c.sinew' -o page.html >/dev/null 2>errors; then
    grep -q 'has no WebAssembly' errors || fail "$(cat errors)"
    [ -z "$(find . -name 'page.html*')" ] || fail "a page that was refused left a file"
    echo "skipped: this build has no WebAssembly"
    exit 77
fi
grep -qF '<title>a &lt;b> &amp; c.sinew</title>' page.html || fail "the title is not the input's name, as text"
if "$sinew" run --help >/dev/null 2>&1; then
    "$sinew" run "$SINEW_SOURCE/examples/scripts/punch.luau" -o punch.html >/dev/null 2>&1
    grep -qF '<title>punch.luau</title>' punch.html || fail "a script's page does not have its name"
fi
[ "$(carried core page.html | head -c 4 | tail -c 3)" = asm ] || fail "the page does not carry the core"
carried asset page.html >carried.sinew
"$sinew" convert 'a <b> & c.sinew' -o again.sinew >/dev/null
cmp carried.sinew again.sinew || fail "the page does not carry the same .sinew"

"$sinew" convert 'a <b> & c.sinew' --out-dir many --format html >/dev/null
cmp page.html 'many/a <b> & c.html' || fail "the same input gave another page"
