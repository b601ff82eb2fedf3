#!/bin/sh
# Notepad's toolbar test in shell:  splex reach notepad.uvl -- sh notepad.sh

enabled() {
    printf '%s\n' "$1" >>"${SPLEX_TRACE:-/dev/null}"
    grep -qxF -e "1 $1" "${SPLEX_CONFIG:-/dev/null}"
}

if enabled TOOLBAR; then
    echo '[new] [open] [save]'
    if enabled WORDCOUNT; then
        echo '[count words]'
    fi
fi
if enabled MENUBAR; then
    echo 'Notepad menu'
fi
