#!/usr/bin/env bash
# A library that crashes on a file ends the command with a message, and not with a signal.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

# Every file known to crash one is refused before it gets that far, so this stands in for the library.
cat >crash.c <<'EOF'
#include "platform.c"

int main(int argc, char **argv)
{
    guard_reading("two\nlines.fbx");
    if (argc > 2) {
        guard_reading(NULL);
    }
    return raise(strcmp(argv[1], "abort") == 0 ? SIGABRT : SIGSEGV);
}
EOF
cc -I "$SINEW_SOURCE/cli" crash.c -o crash
sinew=./crash
ulimit -c 0
exits 1 "two lines.fbx: reading it crashed" abort
exits 1 "probably damaged" fault
exits 134 "" abort afterwards
